"""The table inside a file: its names, and its cells as text, each with the line it came from."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, compress

from .cells import Cell, category_key, decimal_mark, spell, split_unit
from .columns import read_column, read_text
from .header import find_start, reach
from .identifiers import RowNumber, is_row_number
from .problems import DataError, listing, notice, plural
from .table import Table, find_column, find_columns, numbered_columns

_TOTAL = r"((grand |sub-?)?totals?|sum|average|mean|summe|gesamt):?"


class Sheet:
    """Cuts away blank rows, titles, totals and empty columns, and refuses ragged rows."""

    def __init__(self, rows: dict[int, list[str]], header: bool | None) -> None:
        lines = [line for line, row in rows.items() if row and (row[0].strip() or reach(row))]
        if not lines:
            raise DataError("The file is empty: it has no rows.")
        start, self.named = find_start([rows[line] for line in lines], header)
        self.lines = lines[start + self.named :]
        top = rows[lines[start]]
        while self.lines and _is_footer(rows, self.lines):
            notice("Left out as a total or a note, not a row: {}.", f"line {self.lines.pop()}")
        if not self.lines:
            raise DataError("The file has a header but no rows.")
        body = [rows[line] for line in self.lines]
        width = max(reach(top), min(len(top), len(body[0])))
        if set(map(len, body)) != {width}:
            for line, row in zip(self.lines, body):
                if len(row) < width or reach(row) > width:
                    raise DataError(
                        f"Line {line} has {plural(len(row), 'cell')}, but line {lines[start]} has "
                        f"{width}. Look for a missing separator, or text that needs quotes."
                    )
            body = [row[:width] for row in body]
        cells = list(chain.from_iterable(body))
        names = [spell(name) for name in top[:width]] if self.named else [""] * width
        self.columns = [cells[j::width] for j in range(width)]
        while not names[-1] and not any(map(str.strip, self.columns[-1])):
            del names[-1], self.columns[-1]  # A separator at the end of every line.
        self.names = names if self.named else numbered_columns(len(names))
        self.text: list[int] = []
        self.decimal: str | None = "."

    def settle(self, delimiter: str, decimal: str | None, text: Iterable[str | int]) -> None:
        """Note which columns are text, and what "3,700" means where its column gives no sign."""
        if decimal not in (None, ".", ","):
            raise DataError(f"decimal= must be '.' or ',', not {decimal!r}.")
        self.text = find_columns(self.names, text)
        marks = {_first_mark(column[:100]) for column in self.columns} - {None}
        commas = delimiter != "," and any("," in "".join(c[:100]) for c in self.columns)
        unsigned = None if marks or delimiter == ";" or commas else "."
        self.decimal = decimal or (marks.pop() if len(marks) == 1 else unsigned)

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
            self.columns = [list(compress(column, labelled)) for column in self.columns]
        return [*(j for j in chosen if j != last), last]

    def read(self, column: int) -> list[Cell]:
        """One column as floats or words, with None for the gaps."""
        cells, name = self.columns[column], self.names[column]
        if column in self.text:
            return read_text(cells, name)
        return read_column(cells, name, lambda i: f"Line {self.lines[i]}", self.decimal)

    def table(self, order: Sequence[int], columns: Sequence[list[Cell]], chosen: bool) -> Table:
        """Put the columns that were read side by side, under their names."""
        names = [self.names[j] for j in order]
        for name, cells in zip(names[:-1], columns):
            if self.named and not chosen and is_row_number(name, cells):
                cells[:] = [None if cell is None else RowNumber(cell) for cell in cells]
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
    above = ("".join(rows[line][j : j + 1]) for line in lines[:-1])
    return bool(re.fullmatch(_TOTAL, word)) and word not in map(category_key, above)
