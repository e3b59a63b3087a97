"""From a path or an open file to its lines, and from each line to its cells.

An oversized file is refused before it is all read.
"""

import csv
import io
import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from ..errors import DataError, Setting, check_size
from ..loading import split_cells
from ..output.writing import FilePath
from ..tables.cells import spell
from ..tables.numbers import is_amount, is_number

SEPARATORS = "\t;|,"  # The rarer a sign is inside cells, the earlier it wins a tie.
MAX_CHARACTERS, MAX_LINES = 500_000_000, 10_000_000


JOINT = "\0"  # No text file holds it. Cells that are joined by it take a fifth of the memory.


def read_lines(source: FilePath | IO[str], encoding: str) -> list[str]:
    if isinstance(source, str | os.PathLike):
        try:
            "a".encode(encoding)
        except (LookupError, ValueError):
            problem = f"There is no text encoding named {encoding!r}. Try "
            raise DataError(problem, Setting("encoding", "cp1252"), kind="encoding") from None
        with open(source, encoding=encoding) as file:
            return read_lines(file, encoding)
    if not hasattr(source, "read"):
        raise DataError(f"load_csv needs a path or an open file, not a {type(source).__name__}.")
    try:
        text = "".join(_blocks(source)).removeprefix("\N{BYTE ORDER MARK}")
    except UnicodeError as error:
        raise _not_text(getattr(error, "encoding", "Unicode").upper()) from None
    return io.StringIO(text, newline=None).readlines()


def _blocks(file: IO[str]) -> list[str]:
    blocks, cells, lines, characters = [], 0, 0, 0
    while block := file.read(1 << 20):
        if not isinstance(block, str):
            raise DataError("The file is open in binary mode. Give its path, or open it as text.")
        if "\0" in block:
            raise _not_text("plain UTF-8")
        bare = re.sub(r'"[^"\n]*"', "_", block) if '"' in block else block
        separators = max(bare.count(sign) if sign in bare else 0 for sign in SEPARATORS)
        ends = bare.count("\n") or bare.count("\r")
        cells += separators + ends if separators >= max(ends / 2, 1) else len(bare.split())
        lines, characters = lines + ends, characters + len(block)
        check_size(cells, "The file")
        if lines > MAX_LINES or characters > MAX_CHARACTERS:
            limit = f"{MAX_LINES:,} lines and {MAX_CHARACTERS:,} characters"
            raise DataError(f"The file is past the limit of {limit}.", kind="limit")
        blocks.append(block)
    return blocks


def _not_text(name: str) -> DataError:
    problem = f"The file is not {name} text. Save it as CSV UTF-8, or name its encoding, such as "
    usual = Setting("encoding", "cp1252"), " or ", Setting("encoding", "utf-16")
    return DataError(problem, *usual, ".", kind="encoding")


NumberedRows = Iterator[tuple[int, list[str]]]  # Each row's first line, from 1, and its cells.


def declared_delimiter(lines: list[str]) -> str | None:
    """The separator that Excel's first line, such as sep=; declares."""
    if lines and "=" in lines[0] and (m := re.fullmatch(r'"?[sS][eE][pP]=(.)"?[,;\s]*', lines[0])):
        return m[1]
    return None


def find_delimiter(lines: list[str], labelled: bool = True) -> str:
    """The separator that best explains the first 100 lines.

    >>> find_delimiter(["mass;sex", "3,5;f", "4,1;m"])
    ';'
    """
    sample = [line for line in lines[:100] if line.strip() and line[0] != "#"] or lines[-100:]
    sample = sample[: max(10, 100_000 // max(map(len, sample), default=1))]
    tabbed = [line for line in sample if "\t" in line]  # A title's spaces must not outvote tabs.
    sample = tabbed if len(tabbed) > len(sample) / 2 and _is_even(tabbed, "\t") else sample
    seen = [sign for sign in SEPARATORS + " " if any(sign in line for line in sample)]
    scores = {sign: _fit(sample, sign) for sign in seen + [" "] * ("\t" in seen)}
    delimiter = max(scores, key=scores.__getitem__) if any(scores.values()) else ","
    return "\t" if not labelled and _is_one_column(sample, delimiter) else delimiter


def _fit(sample: list[str], delimiter: str) -> float:
    """The right separator gives rows of one width, and leaves no other separator in the cells."""
    quote = None if delimiter == "\t" and _is_even(sample, "\t") else '"'
    lines = _without_padding(sample, delimiter)
    try:
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, quotechar=quote)
        rows = [row for row in reader if len(row) > 1]
    except csv.Error:
        return 0.0
    if not rows:
        return 0.0
    width, count = Counter(map(len, rows)).most_common(1)[0]
    cells = [cell.strip() for row in [r for r in rows if len(r) == width][-3:] for cell in row[:50]]
    clean = sum(set(cell).isdisjoint(SEPARATORS) or is_amount(cell) for cell in cells)
    return count / len(sample) * (1 + clean / len(cells))


def _is_one_column(sample: list[str], delimiter: str) -> bool:
    """One name above values such as 3,5 or 36 kg or New York, rather than a table."""
    if delimiter not in ", " or len(sample) < 2 or any("\t" in line for line in sample):
        return False
    top, *below = sample
    amounts = all(is_amount(spell(line)) for line in below)
    if delimiter == ",":
        return "," not in top and amounts
    if '"' in top:
        return False
    numbers = [all(map(is_number, line.split())) for line in below]
    even = len({len(line.split()) for line in sample}) == 1
    return not even or (amounts and not all(numbers)) or not re.search(r"\d", "".join(below))


def _is_even(lines: list[str], delimiter: str) -> bool:
    """Does each line that is not blank hold the same number of separators, and at least one?"""
    counts = {line.count(delimiter) for line in lines if line.strip()}
    return len(counts) == 1 and counts != {0}


def _without_padding(lines: list[str], delimiter: str) -> list[str]:
    """Take out the padding that `csv.reader` would read as cells, or refuse after a quote."""
    if delimiter == " ":
        return [line.strip().replace("\t", " ") + "\n" for line in lines]
    padded = rf'" +(?={re.escape(delimiter)}|$)'
    return [re.sub(padded, '"', line) if '"' in line and '" ' in line else line for line in lines]


def split_rows(lines: list[str], delimiter: str, blanks: bool) -> dict[int, str]:
    """Each row's joined cells under its line number. Empty rows are kept only as `blanks`."""
    if not isinstance(delimiter, str) or len(delimiter) != 1 or delimiter in '"\r\n':
        problem = f" must be one character, such as ';', not {delimiter!r}."
        raise DataError(Setting("delimiter"), problem)

    def wanted(rows: NumberedRows) -> dict[int, str]:
        return {
            line: JOINT.join(row)
            for line, row in rows
            if row and (blanks or row[0].strip() or any(map(str.strip, row)))
        }

    try:
        return wanted(_quoted_rows(lines, delimiter))
    except DataError as error:
        # Tab-separated text is often written with no quoting at all. Then a quote is just a quote.
        tabbed = [line for line in lines if "\t" in line]
        if error.kind != "quote" or delimiter != "\t" or not _is_even(tabbed, "\t"):
            raise
        return wanted(enumerate((line.rstrip("\n").split("\t") for line in lines), 1))


def first_row(lines: list[str], delimiter: str | None) -> list[str]:
    """The cells on the first line of some new rows."""
    delimiter = find_delimiter(lines, labelled=False) if delimiter is None else delimiter
    with suppress(DataError):  # The reader of the whole file will say what is wrong.
        return split_rows(lines[:1], delimiter, blanks=True).get(1, "").split(JOINT)
    return []


def _quoted_rows(lines: list[str], delimiter: str) -> NumberedRows:
    reader = split_cells(_without_padding(lines, delimiter), delimiter)
    line = 1
    try:
        for row in reader:
            end: int = reader.line_num  # type: ignore[attr-defined]
            if end > line and _swallows_rows(lines[line - 1 : end], delimiter, len(row)):
                raise csv.Error(f"it runs on to line {end}")
            yield line, row
            line = end + 1
    except csv.Error as error:
        if len(lines[line - 1]) > csv.field_size_limit() and "limit" in str(error):
            problem = f"a cell of more than {csv.field_size_limit():,} characters, the limit"
            raise DataError(f"Line {line} has {problem}.", kind="limit") from None
        problem = f"an unclosed or stray quote ({error})"
        raise DataError(f"Line {line} has {problem}.", kind="quote") from None


def _swallows_rows(lines: list[str], delimiter: str, width: int) -> bool:
    """Is each line of a quoted stretch a whole row? Then two stray quotes have joined them."""
    whole = _is_even(lines, delimiter) and lines[0].count(delimiter) == width - 1
    return whole and delimiter != " " and (width > 2 or len(lines) > 2 or delimiter == "\t")
