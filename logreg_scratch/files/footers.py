"""What stands below a table's rows: totals, means and comments.

A row is left out only if it cannot be data.
"""

from math import isclose, sqrt

from ..tables.cells import is_gap, loosely, spell
from ..tables.numerals import read_number, split_unit
from .header import Vote, column_votes, is_value
from .rows import Cells, filled_width

MOST_FOOTERS = 10
ROUNDED_BY_HAND = 0.03  # A total or a mean may have been rounded by this share of its size.
STATISTICS = {
    "sum": ["total", "totals", "grand total", "subtotal", "sum"],
    "mean": ["mean", "average", "class average", "overall average"],
    "median": ["median"],
    "sd": ["sd", "std", "stdev"],
}


def may_be_footer(row: Cells, width: int) -> bool:
    """Is this row a comment, or does it start with a word such as Total?"""
    return _is_comment(row, width) or _statistic_named(row) is not None


def count_footers(rows: list[Cells], width: int, *, labelled: bool = True) -> int:
    """How many rows at the end are comments, or summaries of the others.

    >>> count_footers([["CA", "5"], ["NY", "6"], ["Total", "11"]], width=2)
    1
    >>> count_footers([["CA", "5"], ["NY", "6"], ["SD", "4"]], width=2)  # South Dakota.
    0
    """
    earliest = max(1, len(rows) - MOST_FOOTERS)
    first_suspect = len(rows)
    while first_suspect > earliest and may_be_footer(rows[first_suspect - 1], width):
        first_suspect -= 1
    for i in range(first_suspect, len(rows)):
        if _is_comment(rows[i], width) or _cannot_be_data(rows[i], rows[:i], labelled):
            return len(rows) - i
    return 0


def _is_comment(row: Cells, width: int) -> bool:
    return row[0].startswith(("# ", "```")) and filled_width(row) < width


def _statistic_named(row: Cells) -> str | None:
    """The statistic that a row's first words name. The last cell is the label, and is not asked.

    >>> _statistic_named(["", "Total (n=4):", "13"])
    'sum'
    """
    cells = row[:-1] or row
    first = next((cell for cell in cells if cell.strip()), "")
    words = loosely(first).partition("(")[0].rstrip(": ")
    for statistic, names in STATISTICS.items():
        if words in names:
            return statistic
    return None


def _cannot_be_data(row: Cells, above: list[Cells], labelled: bool) -> bool:
    """Is this row too short, or are its cells of the wrong kinds, or does it sum up those above?"""
    votes = column_votes(row, above)
    if len(row) < filled_width(above[0]) or Vote.WORD_ABOVE_NUMBERS in votes.values():
        return True
    if Vote.KNOWN_WORD in votes.values():
        return False
    if any(vote is Vote.NEW_CATEGORY and is_value(row[j]) for j, vote in votes.items()):
        return True  # A number stands in a column of categories.

    statistic = _statistic_named(row)
    number_columns = [j for j, vote in votes.items() if vote is Vote.NUMBER]
    if statistic is None or not number_columns:
        return False
    if not labelled and statistic != "sum":
        return False  # One of a few new rows could match their mean by chance.
    for j in number_columns:
        column = [other[j] for other in above if j < len(other)]
        if not isclose(_number(row[j]), _summarize(column, statistic), rel_tol=ROUNDED_BY_HAND):
            return False
    return True


def _number(cell: str) -> float:
    """The number in a cell, with either decimal mark, or 0 if it holds none."""
    text, _unit = split_unit(spell(cell))
    return read_number(text, ".") or read_number(text, ",") or 0.0


def _summarize(cells: Cells, statistic: str) -> float:
    """One of the STATISTICS of a column. "sd" is the standard deviation."""
    numbers = sorted(_number(cell) for cell in cells if not is_gap(cell)) or [0.0]
    n = len(numbers)
    if statistic == "sum":
        return sum(numbers)
    if statistic == "median":
        return (numbers[n // 2] + numbers[(n - 1) // 2]) / 2
    mean = sum(numbers) / n
    if statistic == "mean":
        return mean
    return sqrt(sum((x - mean) * (x - mean) for x in numbers) / max(n - 1, 1))
