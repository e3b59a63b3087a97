"""The table inside a file: its names, and its cells as text, each with the line it came from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, pairwise
from typing import Self

from ..errors import DataError, Names, Setting, check_choice, notice
from ..output.layout import plural
from ..tables.cells import spell
from ..tables.numbers import could_be_choices
from ..tables.numerals import decimal_mark, is_number, split_unit
from ..tables.table import numbered_columns
from .footers import count_footers, may_be_footer
from .header import TOP_ROWS, find_start, has_row_names, is_second_header
from .rows import (
    JOINT,
    PERHAPS_NO_TABLE,
    Cells,
    PackedRows,
    filled_width,
    is_blank,
    split_rows,
    unpack,
)
from .separators import declared_delimiter, find_delimiter

HEADER_SAMPLE_CELLS = 100_000  # The header is compared with about this many cells below it.
BLOCK_CELLS = 20_000  # Rows are turned into columns in blocks of about this many cells,
FEWEST_BLOCK_ROWS = 50  # and of at least this many rows.
MARK_SAMPLE_CELLS = 2000  # The file's decimal mark is judged from about this many cells,
FEWEST_MARK_ROWS = 10  # from at least this many rows,
MARKED_CELLS = 20  # and in each column from the first so many cells that have a point or a comma.


@dataclass
class Sheet:
    """A table whose cells are still text."""

    headers: list[str]  # As the file has them, so a column without a name has "".
    packed: list[str]  # Each column's cells, joined into one string as rows.py describes.
    lines: list[int]  # The number of each row's line in the file.
    decimal: str | None  # The file's decimal mark, or None if that is in doubt.

    @cached_property
    def names(self) -> list[str]:
        """A column without a name is called by its place in the file, such as "column 4".

        The first stays as it is, since that is how R and pandas write the names of the rows.
        """
        first, *others = self.headers
        numbered = numbered_columns(len(self.headers))[1:]
        return [first, *(header or name for header, name in zip(others, numbered))]

    def column(self, j: int) -> Cells:
        return self.packed[j].split(JOINT)

    def place(self, i: int) -> str:
        """Where row i is in the file, for a message."""
        return f"Line {self.lines[i]}"

    def subset(self, wanted: Sequence[bool]) -> Self:
        """The sheet with only the rows for which `wanted` is true."""
        packed = [JOINT.join(compress(self.column(j), wanted)) for j in range(len(self.names))]
        return replace(self, packed=packed, lines=list(compress(self.lines, wanted)))


def find_sheet(
    lines: list[str],
    header: bool | None,
    delimiter: str | None,
    decimal: str | None,
    labelled: bool,
) -> Sheet:
    """Find the table in a file's lines. Titles, totals and empty last columns are cut away.

    `header`, `delimiter` and `decimal` are what the user said, or None. Rows of empty cells are cut
    away too, unless the file is not `labelled`: then it holds new rows, which all need predicting.
    """
    check_choice("header", header, (None, True, False))
    check_choice("decimal", decimal, (None, ".", ","))
    declared = declared_delimiter(lines)
    if declared:
        lines = ["", *lines[1:]]  # The line is blanked, so that the others keep their numbers.
    if delimiter is None:
        delimiter = declared or find_delimiter(lines, labelled=labelled)
    rows = split_rows(lines, delimiter, keep_empty=not labelled)
    filled_lines = _filled_lines(rows, labelled)
    n_sampled = _sample_height(rows, filled_lines)

    # Where does the table start? Its first row is the header, if it has one.
    top = unpack(rows, filled_lines[:n_sampled])
    if header is not False and len(top) > 1:
        second_line = lines[filled_lines[1] - 1]
        if has_row_names(top, delimiter, quoted=second_line.startswith('"')):
            top[0].insert(0, "")
            header = True
    start, has_header = find_start(top, header)
    if not labelled and not has_header:
        start = _first_new_row(top, start)
    first_row = top[start]
    first_line = filled_lines[start]

    # Which lines hold its data?
    first_data_line = first_line + 1 if has_header else first_line
    if labelled:
        data_lines = [line for line in filled_lines if line >= first_data_line]
    else:
        data_lines = _lines_of_new_rows(rows, first_data_line, len(first_row))
    _check_has_rows(data_lines)
    data_lines = _without_footers(rows, data_lines, filled_width(first_row), labelled)

    # What are its columns? A last column counts, though it has no name, if the data has it too.
    sample = unpack(rows, data_lines[:n_sampled])
    width = max(filled_width(first_row), min(len(first_row), len(sample[0])))
    columns = _as_columns(_even_rows(rows, data_lines, width, first_line), width)
    if has_header and labelled:
        _check_no_second_header(sample, width, data_lines[0])
    names = _column_names(first_row[:width] if has_header else None, columns)
    decimal = decimal or _file_decimal_mark(sample, len(names), delimiter)
    return Sheet(names, columns[: len(names)], data_lines, decimal)


def _filled_lines(rows: PackedRows, labelled: bool) -> list[int]:
    """The numbers of the lines that hold something. A labelled file's rows all do."""
    filled_lines = [line for line, row in rows.items() if labelled or not is_blank(row)]
    if not filled_lines:
        raise DataError("The file is empty: it has no rows.", kind="rows")
    return filled_lines


def _sample_height(rows: PackedRows, filled_lines: list[int]) -> int:
    """How many rows to judge the header from. The wider the table is, the fewer they are."""
    [middle_row] = unpack(rows, [filled_lines[len(filled_lines) // 2]])
    return max(TOP_ROWS, HEADER_SAMPLE_CELLS // len(middle_row))


def _first_new_row(top: list[Cells], start: int) -> int:
    """Where new rows without a header start. One with gaps, such as "red,,", looks like a title."""
    for i, row in enumerate(top[:start]):
        if len(row) >= len(top[start]) and not row[0].startswith("#"):
            return i
    return start


def _lines_of_new_rows(rows: PackedRows, first_line: int, width: int) -> list[int]:
    """The numbers of the lines that each need a prediction.

    In a file of one column, a blank line is a row with a gap, unless every other line is blank.
    """
    lines = [line for line in rows if line >= first_line]
    if width > 1:
        return [line for line in lines if rows[line].strip()]
    double_spaced = len(lines) > 2 and all(below - above == 2 for above, below in pairwise(lines))
    has_tall_cells = any("\n" in rows[line] for line in lines)
    if not lines or double_spaced or has_tall_cells:
        return lines
    return list(range(first_line, lines[-1] + 1))


def _check_has_rows(data_lines: list[int]) -> None:
    if not data_lines:
        raise DataError(
            "The file has a header but no rows. If that line is data, say ",
            Setting("header", value=False),
            ".",
            PERHAPS_NO_TABLE,
            kind="rows",
        )


def _without_footers(rows: PackedRows, lines: list[int], width: int, labelled: bool) -> list[int]:
    """Leave out the totals and notes at the end, with a notice."""
    [last_row] = unpack(rows, lines[-1:])
    if not may_be_footer(last_row, width):
        return lines  # This is the usual case, and it saves unpacking every row.
    n_footers = count_footers(unpack(rows, lines), width, labelled=labelled)
    if n_footers == 0:
        return lines
    places = Names(f"line {line}" for line in lines[-n_footers:])
    notice("Left out as a total or a note, not a row: ", places, ".", kind="totals")
    return lines[:-n_footers]


def _even_rows(rows: PackedRows, lines: list[int], width: int, first_line: int) -> list[str]:
    """The packed rows on these lines, each of `width` cells. Empty cells past that are cut off."""
    even = [rows.get(line, "") for line in lines]
    for i, packed in enumerate(even):
        if packed.count(JOINT) == width - 1:
            continue
        row = packed.split(JOINT)
        if len(row) < width or filled_width(row) > width:
            raise DataError(
                f"Line {lines[i]} has {plural(len(row), 'cell')}, but line {first_line} has "
                f"{width}. Look for a missing separator or name, text that needs quotes, or too "
                "many title lines above the table.",
                PERHAPS_NO_TABLE,
                kind="rows",
            )
        even[i] = JOINT.join(row[:width])
    return even


def _as_columns(rows: list[str], width: int) -> list[str]:
    """Turn packed rows into packed columns. To save memory, one block at a time is unpacked."""
    height = max(FEWEST_BLOCK_ROWS, BLOCK_CELLS // width)
    blocks = []
    for start in range(0, len(rows), height):
        cells = JOINT.join(rows[start : start + height]).split(JOINT)
        blocks.append([JOINT.join(cells[j::width]) for j in range(width)])
    return [JOINT.join(pieces) for pieces in zip(*blocks)]


def _check_no_second_header(sample: list[Cells], width: int, line: int) -> None:
    if is_second_header(sample[0][:width], sample[1:]):
        raise DataError(
            f"Line {line} is likely a second header, or a line of units: its cells are "
            "unlike those below it. Delete it or, if it is data, move it further down.",
            kind="header",
        )


def _column_names(header: Cells | None, columns: list[str]) -> list[str]:
    """A name for each column, but for those at the end that have neither a name nor any cells.

    A separator at the end of every line makes such a column.
    """
    names = [spell(name) for name in header] if header else [""] * len(columns)
    while len(names) > 1 and not names[-1] and is_blank(columns[len(names) - 1]):
        names.pop()
    return names if header else numbered_columns(len(names))


def _file_decimal_mark(sample: list[Cells], width: int, delimiter: str) -> str | None:
    """The decimal mark for a column that does not show its own, or None if that is in doubt.

    3,700 can be 3700 or 3.7. The other columns may settle which: 17,1 shows a decimal comma.
    """
    rows = sample[: max(FEWEST_MARK_ROWS, MARK_SAMPLE_CELLS // width)]
    if delimiter != ";" and not any("," in "".join(row) for row in rows):
        return "."
    shown_marks = set()
    undecided = ""  # The numbers of the columns that show no mark, run together.
    has_choices = False
    for cells in zip(*rows):
        numbers = _marked_numbers(cells)
        mark = decimal_mark(numbers)
        if could_be_choices(numbers):
            has_choices = True
        elif mark:
            shown_marks.add(mark)
        else:
            undecided += "".join(numbers)

    if len(shown_marks) > 1:
        return None
    if shown_marks == {","} and delimiter == ",":
        return None  # Between commas, an unquoted 3.700 may be 3.7 whatever other columns show.
    if shown_marks:
        return shown_marks.pop()
    if delimiter == ";":  # Those who separate with semicolons write 1,2 for one and a fifth.
        return "," if has_choices and "." not in undecided else None
    if delimiter != "," and "," in undecided:
        return None
    return "."


def _marked_numbers(cells: Sequence[str]) -> list[str]:
    """A column's first numbers that have a point or a comma, without their units."""
    marked = [spell(cell) for cell in cells if "." in cell or "," in cell][:MARKED_CELLS]
    return [number for number, _unit in map(split_unit, marked) if is_number(number)]
