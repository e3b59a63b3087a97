"""What stands around a table's rows: titles and a header above, totals and notes below.

A row is left out only if it cannot be data.
"""

from collections import Counter
from collections.abc import Sequence
from math import isclose, sqrt

from ..errors import DataError, Setting, notice
from ..tables.cells import is_date, is_gap, loosely, spell
from ..tables.numbers import DASHES, is_amount, is_number, read_number, split_unit


def filled_width(cells: Sequence[str]) -> int:
    """A row's width without the empty cells at its end."""
    return next((j + 1 for j in reversed(range(len(cells))) if cells[j].strip()), 0)


def find_start(rows: list[list[str]], header: bool | None) -> tuple[int, bool]:
    """How many title rows come first, and whether a header follows them."""
    sample = rows[:100]
    widths = Counter(map(filled_width, sample))
    usual = max(widths, key=lambda width: (widths[width], width))
    start = next(i for i, row in enumerate(sample) if filled_width(row) >= usual)
    while sample[start][0].startswith("#") and start + 2 < len(sample):
        below = sample[start + 1]  # A comment can be as wide as the table by chance.
        if len(sample[start]) == len(below) and not is_header(below, rows[start + 2 :]):
            break
        start += 1
    if header is not False and is_header(rows[start], rows[start + 1 :], promised=bool(header)):
        return start, True
    # Short rows above may be data, or a header that lacks a name, so only titles are skipped.
    top = next(i for i, row in enumerate(sample) if i == start or not _is_title(row))
    if header is None:
        header = top < start and is_header(rows[top], rows[top + 1 :])
    return top, header


def _is_title(row: Sequence[str]) -> bool:
    return row[0].startswith("#") or (filled_width(row) == 1 and not is_value(row[0]))


def is_value(cell: str) -> bool:
    text = spell(cell)
    return is_number(text) or is_amount(text) or is_date(text)


def count_votes(first: Sequence[str], rows: list[list[str]]) -> dict[int, str]:
    """How the first row's cell in each column stands to the cells below it."""
    votes = {}
    for j, cell in enumerate(first):
        if 30 < j < len(first) - 30 or is_gap(cell) or spell(cell) in DASHES:
            continue
        below = [row[j] for row in rows[:20] if j < len(row) and not is_gap(row[j])]
        if sum(map(is_value, below)) > len(below) / 2:
            votes[j] = "number" if is_value(cell) else "word above numbers"
        elif _recurs(cell, j, rows):
            votes[j] = "known word"
        elif below:
            votes[j] = "new category" if len(set(below)) <= len(below) / 2 else "new word"
    return votes


def _recurs(cell: str, j: int, rows: list[list[str]]) -> bool:
    def among(rows: list[list[str]]) -> bool:
        return loosely(cell) in map(loosely, {row[j] for row in rows if j < len(row)})

    return among(rows[:20]) or among(rows)


def is_header(first: Sequence[str], rows: list[list[str]], promised: bool = False) -> bool:
    """Each column votes: a word above numbers is a name, and a word that comes again is not.

    A doubtful vote is an error, unless the user has `promised` a header.

    >>> is_header(["dose", "outcome"], [["1.5", "dead"], ["0.5", "alive"]])
    True
    >>> is_header(["1.1", "dead"], [["1.5", "dead"], ["0.5", "alive"]])
    False
    """
    votes = Counter(count_votes(first, rows).values())
    if not votes:
        return not any(map(is_value, first))
    numerals = [cell.strip() for cell in first if cell.strip().isdigit()]
    if len(numerals) > 1 and numerals == [str(j) for j in range(len(numerals))]:
        decimals = sum("." in cell for cell in rows[0])
        if decimals >= (1 if len(numerals) > 2 else 2):
            return True  # pandas calls nameless columns 0, 1, 2...
    known, new = votes["known word"], votes["new category"]
    if votes["word above numbers"] > votes["number"]:
        if known >= votes["word above numbers"] + new:
            one_odd_cell = known > 2 and votes["word above numbers"] + new == 1
            if one_odd_cell or any(c.isdigit() for c in "".join(first)) or "inf" in first:
                return False  # Data with a bad cell, which will be named.
            message = "The first row was taken as names. If it is data, say "
            notice(message, Setting("header", False), ".", kind="header")
        return True
    if votes["number"]:  # Years or wavelengths can be names too, but then the label's is a word.
        last = filled_width(first) - 1
        label_recurs = len(numerals) < votes["number"] and _recurs(first[last], last, rows)
        doubtful = bool(new and not known and not label_recurs)
    elif not known or new > known:
        return bool(new or votes["new word"])
    else:
        doubtful = known <= 3 * new
    if doubtful and not promised:
        doubt = f"The first row ({', '.join(first[:8])}) could be names or data. Say "
        either = Setting("header", True), " or ", Setting("header", False)
        raise DataError(doubt, *either, ", or rename the columns.", kind="header")
    return doubtful


def is_second_header(first: Sequence[str], rows: list[list[str]]) -> bool:
    """Is the row below a header unlike the rest, as a survey's questions are?"""
    if any(map(is_number, first)):
        return False
    votes = Counter(count_votes(first, rows).values())
    odd = votes["word above numbers"] + votes["new category"]
    # A tick box holds its own name, so a name may come again, if others stand above numbers.
    known = votes["known word"] <= votes["word above numbers"] and votes["known word"] < odd
    return odd >= 2 and known and not votes["number"] and bool(first[-1].strip())


_TITLES = dict.fromkeys(["total", "totals", "grand total", "subtotal", "sum"], "sum")
_TITLES |= dict.fromkeys(["mean", "average", "class average", "overall average"], "mean")
_TITLES |= dict.fromkeys(["sd", "std", "stdev"], "sd") | {"median": "median"}


def may_be_footer(row: list[str], width: int) -> bool:
    return bool(_is_comment(row, width) or _title(row))


def count_footers(rows: list[list[str]], width: int, labelled: bool = True) -> int:
    """How many rows at the end are comments, or summaries of the others.

    >>> count_footers([["CA", "5"], ["NY", "6"], ["Total", "11"]], 2)
    1
    >>> count_footers([["CA", "5"], ["NY", "6"], ["SD", "4"]], 2)  # South Dakota.
    0
    """
    end = len(rows)
    while end > max(1, len(rows) - 10) and may_be_footer(rows[end - 1], width):
        end -= 1
    for i in range(end, len(rows)):
        if _is_comment(rows[i], width) or _cannot_be_data(rows[i], rows[:i], labelled):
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
