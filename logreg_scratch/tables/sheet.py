"""The table inside a file: its names, and its cells as text, each with the line it came from."""

from collections.abc import Iterable, Sequence
from itertools import compress

from .cells import Cell, category_key, decimal_mark, is_number, spell, split_unit
from .columns import plain_numbers, read_column, read_text
from .header import find_start, reach
from .identifiers import RowNumber, is_row_number
from .problems import DataError, listing, notice, plural
from .table import Table, find_column, find_columns, numbered_columns

_TOTALS = {"total", "totals", "grand total", "subtotal", "sum"}
_AVERAGES = {"average", "class average", "overall average", "mean", "median", "sd", "std", "stdev"}


class Sheet:
    """Cuts away blank rows, titles, totals and empty columns, and refuses ragged rows."""

    def __init__(self, rows: dict[int, list[str]], header: bool | None) -> None:
        if header not in (None, True, False):
            raise DataError(f"header= must be True or False, not {header!r}.")
        lines = [line for line, row in rows.items() if row and (row[0].strip() or reach(row))]
        if not lines:
            raise DataError("The file is empty: it has no rows.")
        start, self.named = find_start([rows[line] for line in lines], header)
        self.lines = lines[start + self.named :]
        top = rows[lines[start]]
        while self.lines and _is_footer(rows, self.lines):
            notice("Left out as a total or a note, not a row: {}.", f"line {self.lines.pop()}")
        if not self.lines:
            raise DataError(
                "The file has a header but no rows. If that line is data, say header=False."
            )
        body = [rows[line] for line in self.lines]
        width = max(reach(top), min(len(top), len(body[0])))
        if set(map(len, body)) != {width}:
            for line, row in zip(self.lines, body):
                if len(row) < width or reach(row) > width:
                    raise DataError(
                        f"Line {line} has {plural(len(row), 'cell')}, but line {lines[start]} has "
                        f"{width}. Look for a missing separator or name, or text that needs quotes."
                    )
        names = [spell(name) for name in top[:width]] if self.named else [""] * width
        while not names[-1] and not any(row[len(names) - 1].strip() for row in body):
            names.pop()  # A separator at the end of every line.
        self.names = names if self.named else numbered_columns(len(names))
        self.cells: list[str] = []  # Row after row.
        width = len(names)
        for row in body:
            self.cells += row[:width]
        self.numbers: list[float] = []  # The same as floats, if the whole table is plain numbers.
        self.text: list[int] = []
        self.decimal: str | None = "."

    def settle(self, delimiter: str, decimal: str | None, text: Iterable[str | int]) -> None:
        """Note which columns are text, and what "3,700" means where its column gives no sign."""
        if decimal not in (None, ".", ","):
            raise DataError(f"decimal= must be '.' or ',', not {decimal!r}.")
        self.text = find_columns(self.names, text)
        width = len(self.names)
        top = self.cells[: max(10, 2000 // width) * width]
        marks = {_first_mark(top[j::width]) for j in range(width)} - {None}
        commas = delimiter != "," and "," in "".join(top)
        unsigned = None if marks or delimiter == ";" or commas else "."
        self.decimal = decimal or (marks.pop() if len(marks) == 1 else unsigned)
        self.numbers = plain_numbers(self.cells, self.decimal)

    def choose(self, label: str | int | None, features: Iterable[str | int] | None) -> list[int]:
        """The positions of the features, then of the label. Rows without a label are left out."""
        everything = range(len(self.names))
        chosen = list(everything) if features is None else find_columns(self.names, features)
        if label is False:
            return chosen
        last = find_column(self.names, -1 if label is None else label)
        if features is not None and last in chosen:
            raise DataError(f"{self.names[last]!r} is the label, so it cannot be a feature too.")
        if len(self.names) == 1:
            raise DataError("The file has one column, but a label needs features. See delimiter=.")
        labelled = [cell is not None for cell in self.read(last)]
        if not any(labelled):
            raise DataError(f"No row has a {self.names[last]!r}. Choose another label with label=.")
        if not all(labelled):
            lost = [str(line) for line, kept in zip(self.lines, labelled) if not kept]
            notice(
                f"Left out {plural(len(lost), 'row')} without a label in {self.names[last]!r} "
                f"(line {listing(lost, 3)})."
            )
            self.lines = list(compress(self.lines, labelled))
            self.cells = list(compress(self.cells, (x for x in labelled for _ in self.names)))
            self.numbers = []
        return [*(j for j in chosen if j != last), last]

    def read(self, column: int) -> list[Cell]:
        """One column as floats or words, with None for the gaps."""
        if self.numbers and column not in self.text:
            return self.numbers[column :: len(self.names)]
        cells, name = self.cells[column :: len(self.names)], self.names[column]
        if column in self.text:
            return read_text(cells, name)
        return read_column(cells, name, lambda i: f"Line {self.lines[i]}", self.decimal)

    def table(self, order: Sequence[int], columns: Sequence[list[Cell]], chosen: bool) -> Table:
        """Put the columns that were read side by side, under their names."""
        names = [self.names[j] for j in order]
        for name, cells in zip(names[:-1], columns):
            if self.named and not chosen and is_row_number(name, cells):
                cells[:] = [None if cell is None else RowNumber(cell) for cell in cells]
        self.cells.clear()  # The text has served its turn, and takes more room than the numbers.
        self.numbers.clear()
        table = Table(map(list, zip(*columns)), names)
        table.named, table.chosen = self.named, chosen
        firsts = [next((cell for cell in column if cell is not None), None) for column in columns]
        table.text = [name for name, cell in zip(table.columns, firsts) if isinstance(cell, str)]
        return table


def _first_mark(cells: Sequence[str]) -> str | None:
    marked = (spell(cell) for cell in cells if "." in cell or "," in cell)
    signs = (decimal_mark(text) or decimal_mark(split_unit(text)[0]) for text in marked)
    return next(filter(None, signs), None)


def _is_footer(rows: dict[int, list[str]], lines: list[int]) -> bool:
    """Is the last row a comment, or does it start with "Total" where no other row does?"""
    last = rows[lines[-1]]
    j, word = next((j, category_key(cell)) for j, cell in enumerate(last) if cell.strip())
    if word.startswith("# ") and reach(last) < reach(rows[lines[0]]):
        return True
    if j and j == len(last) - 1:
        return False
    name = word.partition("(")[0].rstrip(": ")
    if name not in _TOTALS | _AVERAGES:
        return False
    above = {category_key("".join(rows[line][j : j + 1])) for line in lines[:-1]}
    rating = name == "average" and all(map(str.strip, last)) and not any(map(is_number, above))
    return word not in above and not (rating and len(above) < len(lines) / 2)
