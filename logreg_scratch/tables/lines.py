"""From an open file to lines that `csv.reader` can split, and the separator to split them by."""

import csv
import io
import re
from collections import Counter

from .cells import Cell, is_number, spell, split_unit
from .problems import DataError, check_size

SEPARATORS = "\t;|,"  # The rarer a sign is inside cells, the earlier it wins a tie.
MAX_CHARACTERS = 500_000_000
NOT_TEXT = (
    "The file is not {} text. Save it as CSV UTF-8, or name its encoding: "
    "encoding='cp1252' and encoding='utf-16' are the usual ones on Windows."
)


def check_encoding(encoding: str) -> None:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise DataError(f"There is no text encoding named {encoding!r}. Try 'cp1252'.") from None


def read_lines(file: Cell) -> list[str]:
    """The lines of an open text file. An oversized one is refused before it has all been read."""
    if not hasattr(file, "read"):
        raise DataError(f"load_csv needs a path or an open file, not a {type(file).__name__}.")
    blocks, cells, characters = [], 0, 0
    try:
        while block := file.read(1 << 20):
            if not isinstance(block, str):
                raise DataError(
                    "The file is open in binary mode. Give its path, or open it as text."
                )
            if "\0" in block:
                raise DataError(NOT_TEXT.format("plain UTF-8"))
            bare = re.sub(r'"[^"\n]*"', "_", block) if '"' in block else block
            separators = max(bare.count(sign) if sign in bare else 0 for sign in SEPARATORS)
            ends = bare.count("\n") or bare.count("\r")
            cells += separators + ends if separators >= max(ends / 2, 1) else len(bare.split())
            check_size(cells, "The file")
            if (characters := characters + len(block)) > MAX_CHARACTERS:
                raise DataError(f"The file is past the limit of {MAX_CHARACTERS:,} characters.")
            blocks.append(block)
    except UnicodeError as error:
        raise DataError(NOT_TEXT.format(getattr(error, "encoding", "Unicode").upper())) from None
    text = "".join(blocks).removeprefix("\N{BYTE ORDER MARK}")
    return io.StringIO(text, newline=None).readlines()


def find_delimiter(
    lines: list[str], delimiter: str | None, labelled: bool = True
) -> tuple[list[str], str]:
    """The separator, and the lines made ready for it. No line changes its number.

    >>> find_delimiter(["mass;sex", "3,5;f", "4,1;m"], None)[1]
    ';'
    """
    if (
        lines
        and "=" in lines[0]
        and (excel := re.fullmatch(r'"?sep=(.)"?[,;\s]*', lines[0], re.IGNORECASE))
    ):
        lines, delimiter = ["", *lines[1:]], delimiter or excel[1]
    if delimiter is None:
        sample = [line for line in lines[:100] if line.strip() and line[0] != "#"] or lines[-100:]
        sample = sample[: max(10, 100_000 // max(map(len, sample), default=1))]
        seen = [sign for sign in SEPARATORS + " " if any(sign in line for line in sample)]
        scores = {sign: _fit(sample, sign) for sign in seen + [" "] * ("\t" in seen)}
        delimiter = max(scores, key=scores.__getitem__) if any(scores.values()) else ","
        if not labelled and delimiter in ", " and _is_one_column(sample, delimiter):
            delimiter = "\t"
    if not isinstance(delimiter, str) or len(delimiter) != 1 or delimiter in '"\r\n':
        raise DataError(f"delimiter= must be one character, such as ';', not {delimiter!r}.")
    return _prepare(lines, delimiter), delimiter


def _is_one_column(sample: list[str], delimiter: str) -> bool:
    """One name above values such as 3,5 or 36 kg, rather than a title above a table."""
    if len(sample) < 2 or not set(sample[0]).isdisjoint(SEPARATORS) or "\t" in sample[1]:
        return False
    numbers = all(is_number(split_unit(spell(line))[0]) for line in sample[1:])
    return numbers and (delimiter == "," or len(sample[0].split()) != len(sample[1].split()))


def _prepare(lines: list[str], delimiter: str) -> list[str]:
    """Take out the padding that `csv.reader` would read as cells, or refuse after a quote."""
    if delimiter == " ":
        return [line.strip().replace("\t", " ") + "\n" for line in lines]
    padded = rf'" +(?={re.escape(delimiter)}|$)'
    return [re.sub(padded, '"', line) if '"' in line and '" ' in line else line for line in lines]


def _fit(sample: list[str], delimiter: str) -> float:
    """The right separator gives rows of one width, and leaves no other separator in the cells."""
    try:
        reader = csv.reader(_prepare(sample, delimiter), delimiter=delimiter, skipinitialspace=True)
        rows = [row for row in reader if len(row) > 1]
    except csv.Error:
        return 0.0
    if not rows:
        return 0.0
    width, count = Counter(map(len, rows)).most_common(1)[0]
    cells = [cell.strip() for row in [r for r in rows if len(r) == width][-3:] for cell in row[:50]]
    clean = sum(set(cell).isdisjoint(SEPARATORS) or is_number(cell) for cell in cells)
    return count / len(sample) * (1 + clean / len(cells))
