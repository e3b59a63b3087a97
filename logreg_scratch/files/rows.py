"""From a file's lines to its rows of cells.

A row is kept "packed": its cells are joined into one string, which takes a fifth of the memory that
a list of strings would. Each row keeps the number of its line, counted from 1, for messages.
"""

import csv
from collections.abc import Iterable, Iterator

from ..errors import DataError, Setting
from ..loading import split_cells
from .separators import find_delimiter, splits_evenly, without_padding

JOINT = "\0"  # What stands between packed cells. No text file holds this character.

# Any error about a file's shape ends with this. A link to a table often leads to a page about it.
PERHAPS_NO_TABLE = " If the file is a saved web page, not the table itself, download the raw CSV."

Cells = list[str]
PackedRows = dict[int, str]  # From a line's number to the packed row that starts on that line.


def split_rows(lines: list[str], delimiter: str, *, keep_empty: bool) -> PackedRows:
    """Split the lines into cells. A row whose cells are all empty is kept only if asked for."""
    if not isinstance(delimiter, str) or len(delimiter) != 1 or delimiter in '"\r\n':
        raise DataError(
            Setting("delimiter"), f" must be one character, such as ';', not {delimiter!r}."
        )
    try:
        return _pack(_quoted_rows(lines, delimiter), keep_empty)
    except DataError as error:
        if error.kind != "quote" or delimiter != "\t":
            raise
        if not splits_evenly([line for line in lines if "\t" in line], "\t"):
            raise
    # Tab-separated text is often written with no quoting at all. Then a quote is just a quote.
    rows = (line.rstrip("\n").split("\t") for line in lines)
    return _pack(enumerate(rows, start=1), keep_empty)


def _pack(rows: Iterable[tuple[int, Cells]], keep_empty: bool) -> PackedRows:
    return {
        line: JOINT.join(row)
        for line, row in rows
        if row and (keep_empty or row[0].strip() or any(map(str.strip, row)))
    }


def unpack(rows: PackedRows, line_numbers: Iterable[int]) -> list[Cells]:
    """The cells of the rows on some lines. A blank line has one empty cell."""
    return [rows.get(line, "").split(JOINT) for line in line_numbers]


def is_blank(packed: str) -> bool:
    """Are all of these packed cells empty?"""
    return not packed.replace(JOINT, "").strip()


def filled_width(row: Cells) -> int:
    """A row's width without the empty cells at its end.

    >>> filled_width(["Oslo", "", "3", "", ""])
    3
    """
    width = len(row)
    while width > 0 and not row[width - 1].strip():
        width -= 1
    return width


def first_row(lines: list[str], delimiter: str | None) -> Cells:
    """The cells on the first line of a file of new rows."""
    if delimiter is None:
        delimiter = find_delimiter(lines, labelled=False)
    try:
        rows = split_rows(lines[:1], delimiter, keep_empty=True)
    except DataError:
        return []  # The reader of the whole file will say what is wrong.
    return rows.get(1, "").split(JOINT)


def _quoted_rows(lines: list[str], delimiter: str) -> Iterator[tuple[int, Cells]]:
    """Each row with the number of its first line. A cell in quotes may run over several lines."""
    reader = split_cells(without_padding(lines, delimiter), delimiter)
    first = 1
    try:
        for row in reader:
            last: int = reader.line_num  # type: ignore[attr-defined]
            if last > first and _swallows_rows(lines[first - 1 : last], delimiter, len(row)):
                raise csv.Error(f"it runs on to line {last}")
            yield first, row
            first = last + 1
    except csv.Error as error:
        limit = csv.field_size_limit()
        if len(lines[first - 1]) > limit and "limit" in str(error):
            raise DataError(
                f"Line {first} has a cell of more than {limit:,} characters, the limit.",
                PERHAPS_NO_TABLE,
                kind="limit",
            ) from None
        raise DataError(
            f"Line {first} has an unclosed or stray quote ({error}).",
            PERHAPS_NO_TABLE,
            kind="quote",
        ) from None


def _swallows_rows(lines: list[str], delimiter: str, width: int) -> bool:
    """Have two stray quotes joined several rows into one?

    They have if each line between them has just the separators of a whole row. But honest text can
    have that by chance: any text has spaces, and two lines may well have one comma each.
    """
    if delimiter == " ":
        return False
    if width <= 2 and len(lines) <= 2 and delimiter != "\t":
        return False
    return splits_evenly(lines, delimiter) and lines[0].count(delimiter) == width - 1
