"""Which sign separates a file's cells. Python's csv module calls that sign the delimiter."""

import csv
import re
from collections import Counter

from ..tables.cells import spell
from ..tables.numerals import is_amount, is_number

SEPARATORS = "\t;|,"  # Of two that fit equally well, the earlier wins: it is rarer inside cells.

# The separator is judged from a sample of the file, which has fewer lines if they are very long.
MOST_SAMPLE_LINES = 100
FEWEST_SAMPLE_LINES = 10
SAMPLE_CHARACTERS = 100_000
# Within that sample, only a corner of the table is searched for cells that are badly split.
CORNER_ROWS = 3
CORNER_COLUMNS = 50


def declared_delimiter(lines: list[str]) -> str | None:
    """The separator that the first line declares, if it does, in the way that Excel knows.

    >>> declared_delimiter(["sep=;", "mass;sex"])
    ';'
    """
    if not lines or "=" not in lines[0]:
        return None
    match = re.fullmatch(r'"?[sS][eE][pP]=(.)"?[,;\s]*', lines[0])
    return match[1] if match else None


def find_delimiter(lines: list[str], *, labelled: bool) -> str:
    """The separator that best explains the first lines of a file.

    A file of new rows is not `labelled`, and so it may have one column and no separator at all.

    >>> find_delimiter(["mass;sex", "3,5;f", "4,1;m"], labelled=True)
    ';'
    """
    sample = _sample_lines(lines)
    candidates = [sign for sign in SEPARATORS if any(sign in line for line in sample)]
    # Where every line has as many tabs as the others, a space is part of a cell: "May 3, 2024".
    if any(" " in line or "\t" in line for line in sample) and not splits_evenly(sample, "\t"):
        candidates.append(" ")  # This one stands for any run of spaces and tabs.
    scores = {sign: _score_delimiter(sample, sign) for sign in candidates}
    delimiter = max(scores, key=lambda sign: scores[sign]) if any(scores.values()) else ","
    if not labelled and _is_one_column(sample, delimiter):
        return "\t"  # These lines have no tab, so each stays whole.
    return delimiter


def _sample_lines(lines: list[str]) -> list[str]:
    """The first lines that are neither blank nor comments."""
    sample = [line for line in lines[:MOST_SAMPLE_LINES] if line.strip() and line[0] != "#"]
    if not sample:
        sample = lines[-MOST_SAMPLE_LINES:]
    longest = max(map(len, sample), default=1)
    sample = sample[: max(FEWEST_SAMPLE_LINES, SAMPLE_CHARACTERS // longest)]
    with_tabs = [line for line in sample if "\t" in line]
    if len(with_tabs) > len(sample) / 2 and splits_evenly(with_tabs, "\t"):
        return with_tabs  # The other lines are titles, whose spaces must not outvote the tabs.
    return sample


def _score_delimiter(sample: list[str], delimiter: str) -> float:
    """How well a separator fits some lines, from 0 to 2.

    The right separator gives rows of one width, and leaves no other separator inside the cells.
    """
    rows = [row for row in _trial_split(sample, delimiter) if len(row) > 1]
    if not rows:
        return 0.0
    [(usual_width, _)] = Counter(map(len, rows)).most_common(1)
    usual_rows = [row for row in rows if len(row) == usual_width]
    corner = [cell.strip() for row in usual_rows[-CORNER_ROWS:] for cell in row[:CORNER_COLUMNS]]
    clean = [cell for cell in corner if _is_one_value(cell)]
    return len(usual_rows) / len(sample) * (1 + len(clean) / len(corner))


def _is_one_value(cell: str) -> bool:
    """Is this cell free of separators, but for the comma in a number such as 3,5?"""
    return set(cell).isdisjoint(SEPARATORS) or is_amount(cell.strip('"'))


def _trial_split(sample: list[str], delimiter: str) -> list[list[str]]:
    """The rows that a separator would give, or no rows if the lines cannot be split by it."""
    quotes_are_text = delimiter == "\t" and splits_evenly(sample, "\t")
    reader = csv.reader(
        without_padding(sample, delimiter),
        delimiter=delimiter,
        skipinitialspace=True,
        quotechar=None if quotes_are_text else '"',
    )
    try:
        return list(reader)
    except csv.Error:
        return []


def _is_one_column(sample: list[str], delimiter: str) -> bool:
    """Is this one name above values such as 3,5 or 36 kg or New York, and not a table?"""
    if delimiter not in (",", " ") or len(sample) < 2 or any("\t" in line for line in sample):
        return False
    top, *below = sample
    all_amounts = all(is_amount(spell(line)) for line in below)
    if delimiter == ",":
        return "," not in top and all_amounts
    if '"' in top:
        return False  # Quoted names between spaces are how R writes a table.
    word_counts = {len(line.split()) for line in sample}
    if len(word_counts) > 1:
        return True  # "New York" above "Rome".
    if all_amounts and not all(is_number(word) for line in below for word in line.split()):
        return True  # "36 kg", but not "3 100", which can be two numbers.
    return not re.search(r"\d", "".join(below))  # "New York" above "San Diego".


def splits_evenly(lines: list[str], delimiter: str) -> bool:
    """Does each line that is not blank hold the same number of separators, and at least one?"""
    counts = {line.count(delimiter) for line in lines if line.strip()}
    return len(counts) == 1 and counts != {0}


def without_padding(lines: list[str], delimiter: str) -> list[str]:
    """Take out the spaces that `csv.reader` would read as cells, or refuse after a closing quote.

    >>> without_padding(['"Oslo"  ,3'], ",")
    ['"Oslo",3']
    """
    if delimiter == " ":
        return [line.strip().replace("\t", " ") + "\n" for line in lines]
    padded_quote = rf'" +(?={re.escape(delimiter)}|$)'
    # Most lines have no quote at all, and one character is the quickest thing to look for.
    return [
        re.sub(padded_quote, '"', line) if '"' in line and '" ' in line else line for line in lines
    ]
