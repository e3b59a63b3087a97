"""The table inside a file: its names, and its cells as text, each with the line it came from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress, pairwise
from typing import Self

from ..errors import DataError, Names, Setting, check_choice, notice
from ..output.layout import plural
from ..tables.cells import spell
from ..tables.numbers import could_be_choices, decimal_mark, is_number, split_unit
from ..tables.table import numbered_columns
from . import margins
from .lines import JOINT, declared_delimiter, find_delimiter, split_rows
from .margins import filled_width, is_header, is_second_header, is_value


@dataclass
class Sheet:
    """Each column is packed into one string. `decimal` is the file's mark, if it shows one."""

    names: list[str]
    packed: list[str]
    lines: list[int]
    decimal: str | None

    def column(self, j: int) -> list[str]:
        return self.packed[j].split(JOINT)

    def place(self, i: int) -> str:
        return f"Line {self.lines[i]}"

    def subset(self, wanted: Sequence[bool]) -> Self:
        packed = [JOINT.join(compress(self.column(j), wanted)) for j in range(len(self.names))]
        return replace(self, packed=packed, lines=list(compress(self.lines, wanted)))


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
    filled = list(rows) if labelled else [i for i in rows if rows[i].replace(JOINT, "").strip()]
    if not filled:
        raise DataError("The file is empty: it has no rows.", kind="rows")

    def unpack(numbers: list[int]) -> list[list[str]]:
        return [rows.get(line, "").split(JOINT) for line in numbers]

    n_judged = max(100, 100_000 // (rows[filled[len(filled) // 2]].count(JOINT) + 1))
    top = unpack(filled[:n_judged])
    second_line = lines[filled[min(1, len(top) - 1)] - 1]
    if header is not False and _has_row_names(top[:100], second_line, delimiter):
        top[0], header = ["", *top[0]], True
    start, named = margins.find_start(top, header)
    if not labelled and not named:  # A new row with gaps can look like a title.
        wide = (i for i, row in enumerate(top[:start]) if len(row) >= len(top[start]))
        start = next((i for i in wide if not top[i][0].startswith("#")), start)
    first, first_line, numbers = top[start], filled[start], filled[start + named :]
    if not labelled:
        numbers = _new_rows(rows, first_line + named, len(first))
    if not numbers:
        problem = "The file has a header but no rows. If that line is data, say "
        raise DataError(problem, Setting("header", False), ".", kind="rows")
    width = filled_width(first)
    doubt = margins.may_be_footer(unpack(numbers[-1:])[0], width)
    if footers := doubt and margins.count_footers(unpack(numbers), width, labelled):
        places = Names(f"line {line}" for line in numbers[-footers:])
        notice("Left out as a total or a note, not a row: ", places, ".", kind="totals")
        del numbers[-footers:]

    body = unpack(numbers[:n_judged])
    width = max(width, min(len(first), len(body[0])))
    columns = _columns([rows.get(line, "") for line in numbers], numbers, width, first_line)
    if named and labelled and is_second_header(body[0][:width], body[1:]):
        raise DataError(
            f"Line {numbers[0]} is likely a second header, or a line of units: its cells are "
            "unlike those below it. Delete it or, if it is data, move it further down.",
            kind="header",
        )
    names = [spell(name) for name in first[:width]] if named else [""] * width
    while len(names) > 1 and not names[-1] and not columns[-1].replace(JOINT, "").strip():
        del names[-1], columns[-1]  # A separator at the end of every line.
    decimal = decimal or _file_mark(body[: max(10, 2000 // len(names))], delimiter)
    return Sheet(names if named else numbered_columns(len(names)), columns, numbers, decimal)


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


def _new_rows(rows: dict[int, str], first: int, width: int) -> list[int]:
    """The lines of new rows. In a file of one column, a blank line is a row with a gap."""
    lines = [line for line, row in rows.items() if line >= first and (width == 1 or row.strip())]
    spaced = len(lines) > 2 and all(b - a == 2 for a, b in pairwise(lines))
    if width > 1 or spaced or not lines or any("\n" in rows[line] for line in lines):
        return lines
    return list(range(first, lines[-1] + 1))


def _columns(rows: list[str], lines: list[int], width: int, top_line: int) -> list[str]:
    """Turn packed rows into packed columns, a block at a time, and refuse a ragged row."""
    for i, packed in enumerate(rows):
        if packed.count(JOINT) != width - 1:
            row = packed.split(JOINT)
            if len(row) < width or filled_width(row) > width:
                raise DataError(
                    f"Line {lines[i]} has {plural(len(row), 'cell')}, but line {top_line} has "
                    f"{width}. Look for a missing separator or name, or text that needs quotes.",
                    kind="rows",
                )
            rows[i] = JOINT.join(row[:width])
    blocks, height = [], max(50, 20_000 // width)
    for start in range(0, len(rows), height):
        cells = JOINT.join(rows[start : start + height]).split(JOINT)
        blocks.append([JOINT.join(cells[j::width]) for j in range(width)])
    return list(map(JOINT.join, zip(*blocks)))


def _file_mark(top: list[list[str]], delimiter: str) -> str | None:
    """What 3,700 or 3.700 means in a column that gives no sign of its own: None if in doubt."""
    if delimiter != ";" and "," not in "".join(map("".join, top)):
        return "."
    marks, points, commas, choices = set[str](), False, False, False
    for cells in zip(*top):
        marked = [spell(cell) for cell in cells if "." in cell or "," in cell][:20]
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
