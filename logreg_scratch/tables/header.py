"""Where a table starts, and whether its first row holds names."""

from collections import Counter
from collections.abc import Sequence

from .cells import DASHES, category_key, is_date, is_gap, is_number, spell, split_unit
from .problems import DataError


def reach(cells: Sequence[str]) -> int:
    """A row's width without the empty cells at its end."""
    return next((j + 1 for j in reversed(range(len(cells))) if cells[j].strip()), 0)


def find_start(rows: list[Sequence[str]], header: bool | None) -> tuple[int, bool]:
    """How many title rows come first, and whether a header follows them."""
    sample = rows[:100]
    reaches = Counter(map(reach, sample))
    usual = max(reaches, key=lambda width: (reaches[width], width))
    start = next(i for i, row in enumerate(sample) if reach(row) >= usual)
    while sample[start][0].startswith("#") and start + 2 < len(sample):
        below = sample[start + 1]  # A comment can be as wide as the table by chance.
        if len(sample[start]) == len(below) and not is_header(below, rows[start + 2 :]):
            break
        start += 1
    if header is not False and is_header(rows[start], rows[start + 1 :]):
        return start, True
    # Short rows above may be data, or a header that lacks a name, so only titles are skipped.
    start = next(i for i, row in enumerate(sample) if i == start or not _is_title(row))
    return start, is_header(rows[start], rows[start + 1 :]) if header is None else header


def _is_title(row: Sequence[str]) -> bool:
    return row[0].startswith("#") or (reach(row) == 1 and not _is_value(row[0]))


def _is_value(cell: str) -> bool:
    text = spell(cell)
    if not any(map(str.isdigit, text)):
        return False
    return is_number(text) or is_number(split_unit(text)[0]) or is_date(text)


def is_header(first: Sequence[str], rows: list[Sequence[str]]) -> bool:
    """Each column votes: a word above numbers is a name, and a word that comes again is not.

    >>> is_header(["dose", "outcome"], [["1.5", "dead"], ["0.5", "alive"]])
    True
    >>> is_header(["1.1", "dead"], [["1.5", "dead"], ["0.5", "alive"]])
    False
    """
    if not rows:
        return not any(map(_is_value, first))
    votes: Counter[str] = Counter()
    for j, cell in enumerate(first):
        if 30 < j < len(first) - 30 or is_gap(cell) or spell(cell) in DASHES:
            continue
        below = [row[j] for row in rows[:20] if j < len(row) and not is_gap(row[j])]
        if sum(map(_is_value, below)) > len(below) / 2:
            votes["number" if _is_value(cell) else "word above numbers"] += 1
        elif category_key(cell) in map(category_key, {row[j] for row in rows if j < len(row)}):
            votes["known word"] += 1
        elif below:
            votes["new category" if len(set(below)) <= len(below) / 2 else "new word"] += 1
    numerals = [cell.strip() for cell in first if cell.strip().isdigit()]
    counting = len(numerals) > 2 and numerals == [str(j) for j in range(len(numerals))]
    if counting and any("." in cell for cell in rows[0]):
        return True  # pandas calls nameless columns 0, 1, 2...
    if not votes["number"]:
        if votes["word above numbers"]:
            return votes["word above numbers"] + votes["new category"] > votes["known word"]
        return votes["new category"] + votes["new word"] > votes["known word"]
    if votes["word above numbers"] > votes["number"]:
        return True
    if votes["new category"] and not votes["known word"] and len(numerals) >= votes["number"]:
        raise DataError(
            f"The first row ({', '.join(first[:8])}) could be names or data. "
            "Say header=True or header=False."
        )
    return False
