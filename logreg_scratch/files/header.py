"""Where a table starts, and whether its first row holds names."""

from collections import Counter
from collections.abc import Sequence

from ..errors import DataError, Setting, notice
from ..tables.cells import is_date, is_gap, loosely, spell
from ..tables.notation import DASHES, is_amount, is_number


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
            if known > 2 or any(c.isdigit() for c in "".join(first)) or "inf" in first:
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
        raise DataError(
            f"The first row ({', '.join(first[:8])}) could be names or data. Say ",
            Setting("header", True),
            " or ",
            Setting("header", False),
            ", or rename the columns.",
            kind="header",
        )
    return doubtful


def is_second_header(first: Sequence[str], rows: list[list[str]]) -> bool:
    """Is the row below a header unlike the rest in every column, as a survey's questions are?"""
    if any(map(is_number, first)):
        return False
    votes = list(count_votes(first, rows).values())
    odd = votes.count("word above numbers") + votes.count("new category")
    return odd >= 2 and odd + votes.count("new word") == len(votes) and bool(first[-1].strip())
