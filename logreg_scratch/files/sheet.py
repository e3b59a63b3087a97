"""The table inside a file: its names, and its cells as text, each with the line it came from."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress, pairwise

from ..errors import DataError, Names, Setting, check_choice, notice
from ..output.layout import plural
from ..tables.cells import spell
from ..tables.numbers import could_be_choices, decimal_mark, is_number, split_unit
from ..tables.table import numbered_columns
from .lines import declared_delimiter, find_delimiter, split_rows
from .margins import count_footers, filled_width, find_start, is_header, is_second_header, is_value


class Sheet:
    """`cells` runs row after row. `decimal` is the file's decimal mark, if it shows one."""

    def __init__(
        self, names: list[str], cells: list[str], lines: list[int], decimal: str | None
    ) -> None:
        self.names, self.cells, self.lines, self.decimal = names, cells, lines, decimal

    def column(self, j: int) -> list[str]:
        return self.cells[j :: len(self.names)]

    def place(self, i: int) -> str:
        return f"Line {self.lines[i]}"

    def subset(self, wanted: Sequence[bool]) -> Sheet:
        cells = compress(self.cells, (keep for keep in wanted for _ in self.names))
        return Sheet(self.names, list(cells), list(compress(self.lines, wanted)), self.decimal)


def find_sheet(
    lines: list[str],
    header: bool | None,
    delimiter: str | None,
    decimal: str | None,
    labelled: bool,
) -> Sheet:
    """Cut away titles, totals and empty columns, and refuse ragged rows.

    Rows of empty cells are cut away too, unless these are new rows, which each need a prediction.
    """
    check_choice("header", header, (None, True, False))
    check_choice("decimal", decimal, (None, ".", ","))
    if declared := declared_delimiter(lines):
        lines = ["", *lines[1:]]
    if delimiter is None:
        delimiter = declared or find_delimiter(lines, labelled)
    rows = split_rows(lines, delimiter, blanks=not labelled)
    filled = list(rows) if labelled else [line for line in rows if filled_width(rows[line])]
    if not filled:
        raise DataError("The file is empty: it has no rows.", kind="rows")

    top = [rows[line] for line in filled[:100]]
    if header is not False and _has_row_names(
        top, lines[filled[min(1, len(top) - 1)] - 1], delimiter
    ):
        top[0].insert(0, "")
        header = True
    start, named = find_start([rows[line] for line in filled], header)
    if not labelled and not named:  # A new row with gaps can look like a title.
        wide = (i for i, row in enumerate(top[:start]) if len(row) >= len(top[start]))
        start = next((i for i in wide if not top[i][0].startswith("#")), start)
    first_line = filled[start]
    numbers = filled[start + named :]
    if not labelled:
        numbers = _new_rows(rows, first_line + named, len(rows[first_line]))
    body = [rows.get(line, [""]) for line in numbers]
    if footers := count_footers(body, filled_width(rows[first_line]), labelled):
        places = Names(f"line {line}" for line in numbers[-footers:])
        notice("Left out as a total or a note, not a row: ", places, ".", kind="totals")
        del numbers[-footers:], body[-footers:]
    if not body:
        problem = "The file has a header but no rows. If that line is data, say "
        raise DataError(problem, Setting("header", False), ".", kind="rows")

    width = _width(rows[first_line], first_line, body, numbers)
    if named and labelled and is_second_header(body[0][:width], body[1:]):
        raise DataError(
            f"Line {numbers[0]} is likely a second header, or a line of units: its cells "
            "are unlike those below it. Delete it or, if it is data, move it further down.",
            kind="header",
        )
    names = [spell(name) for name in rows[first_line][:width]] if named else [""] * width
    while len(names) > 1 and not names[-1] and not any(row[len(names) - 1].strip() for row in body):
        names.pop()  # A separator at the end of every line.
    width = len(names)
    cells: list[str] = []
    for row in body:
        cells += row[:width]
    decimal = decimal or _file_mark(cells, width, delimiter)
    return Sheet(names if named else numbered_columns(width), cells, numbers, decimal)


def _has_row_names(rows: list[list[str]], second_line: str, delimiter: str) -> bool:
    """R's write.table starts each row with a name of its own, and leaves that out of the header."""
    top, *below = rows
    if {len(row) for row in below} != {len(top) + 1} or not any(row[-1] for row in below):
        return False
    names = [row[0] for row in below]
    counted, quoted = all(map(str.isdigit, names)), second_line.startswith('"')
    # Any one sign could be a title, or a header that has lost a name. Two together are not.
    named = not any(map(is_value, names))
    signs = [counted and (delimiter != "," or len(names) >= 10), quoted or named, len(top) > 1]
    if len(set(names)) < len(names) or sum(signs) < 2 or is_second_header(below[0], below[1:]):
        return False
    return is_header(top, [row[1:] for row in below], promised=True)


def _new_rows(rows: dict[int, list[str]], first: int, width: int) -> list[int]:
    """The lines of new rows. In a file of one column, a blank line is a row with a gap."""
    lines = [
        line
        for line, row in rows.items()
        if line >= first and (len(row) > 1 or width == 1 or row[0].strip())
    ]
    spaced = len(lines) > 2 and all(b - a == 2 for a, b in pairwise(lines))
    if width > 1 or spaced or not lines or any("\n" in rows[line][0] for line in lines):
        return lines
    return list(range(first, lines[-1] + 1))


def _width(top: list[str], top_line: int, body: list[list[str]], lines: list[int]) -> int:
    width = max(filled_width(top), min(len(top), len(body[0])))
    if set(map(len, body)) != {width}:
        for line, row in zip(lines, body):
            if len(row) < width or filled_width(row) > width:
                raise DataError(
                    f"Line {line} has {plural(len(row), 'cell')}, but line {top_line} has "
                    f"{width}. Look for a missing separator or name, or text that needs quotes.",
                    kind="rows",
                )
    return width


def _file_mark(cells: list[str], width: int, delimiter: str) -> str | None:
    """What 3,700 or 3.700 means in a column that gives no sign of its own: None if in doubt."""
    top = cells[: max(10, 2000 // width) * width]
    if delimiter != ";" and "," not in "".join(top):
        return "."
    marks, points, commas, choices = set[str](), False, False, False
    for j in range(width):
        marked = [spell(cell) for cell in top[j::width] if "." in cell or "," in cell][:20]
        numbers = [number for number, _ in map(split_unit, marked) if is_number(number)]
        if could_be_choices(numbers):
            choices = True
        elif mark := decimal_mark(numbers):
            marks.add(mark)
        else:
            points |= any("." in number for number in numbers)
            commas |= any("," in number for number in numbers)
    if marks:  # Between commas, an unquoted 3.700 may well be 3.7 whatever other columns show.
        return marks.pop() if len(marks) == 1 and (delimiter, marks) != (",", {","}) else None
    if delimiter == ";":
        return "," if choices and not points else None
    return None if commas and delimiter != "," else "."
