"""Lines of totals and notes below a table. A row is left out only if it cannot be data."""

from collections.abc import Sequence
from math import isclose, sqrt

from ..tables.cells import is_gap, loosely, spell
from ..tables.notation import read_number, split_unit
from .header import count_votes, filled_width, is_value

_TITLES = dict.fromkeys(["total", "totals", "grand total", "subtotal", "sum"], "sum")
_TITLES |= dict.fromkeys(["mean", "average", "class average", "overall average"], "mean")
_TITLES |= dict.fromkeys(["sd", "std", "stdev"], "sd") | {"median": "median"}


def count_footers(rows: Sequence[list[str]], width: int, labelled: bool = True) -> int:
    """How many rows at the end are comments, or summaries of the others.

    >>> count_footers([["CA", "5"], ["NY", "6"], ["Total", "11"]], 2)
    1
    >>> count_footers([["CA", "5"], ["NY", "6"], ["SD", "4"]], 2)  # South Dakota.
    0
    """
    end = len(rows)
    while end > max(1, len(rows) - 10) and (
        _is_comment(rows[end - 1], width) or _title(rows[end - 1])
    ):
        end -= 1
    for i in range(end, len(rows)):
        if _is_comment(rows[i], width) or _cannot_be_data(rows[i], list(rows[:i]), labelled):
            return len(rows) - i
    return 0


def _is_comment(row: list[str], width: int) -> bool:
    return row[0].startswith(("# ", "```")) and filled_width(row) < width


def _title(row: list[str]) -> str | None:
    """The statistic that the first thing in the row, but for a label, is the name of."""
    first = next((cell for cell in row[: max(1, len(row) - 1)] if cell.strip()), "")
    return _TITLES.get(loosely(first).partition("(")[0].rstrip(": "))


def _cannot_be_data(row: list[str], above: list[list[str]], labelled: bool) -> bool:
    """It is too short, or has words and numbers in the wrong columns, or sums up the rows above.

    A few new rows could match their mean by chance, so among those only a sum counts.
    """
    votes, title = count_votes(row, above), _title(row)
    if len(row) < filled_width(above[0]) or "word above numbers" in votes.values():
        return True
    if "known word" in votes.values():
        return False
    if any(vote == "new category" and is_value(row[j]) for j, vote in votes.items()):
        return True
    numbers = [j for j, vote in votes.items() if vote == "number"]
    if not title or not numbers or not (labelled or title == "sum"):
        return False
    figures = [_summaries([r[j] for r in above if j < len(r)])[title] for j in numbers]
    return all(isclose(_number(row[j]), x, rel_tol=0.03) for j, x in zip(numbers, figures))


def _number(cell: str) -> float:
    text, _ = split_unit(spell(cell))
    return read_number(text, ".") or read_number(text, ",") or 0.0


def _summaries(cells: list[str]) -> dict[str, float]:
    numbers = sorted(_number(cell) for cell in cells if not is_gap(cell)) or [0.0]
    n = len(numbers)
    mean = sum(numbers) / n
    spread = sqrt(sum((x - mean) * (x - mean) for x in numbers) / max(n - 1, 1))
    median = (numbers[n // 2] + numbers[(n - 1) // 2]) / 2
    return {"sum": n * mean, "mean": mean, "median": median, "sd": spread}
