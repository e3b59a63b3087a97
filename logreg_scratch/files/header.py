"""What stands above a table's rows: perhaps some titles, and then perhaps a header of names.

To tell a header from a row of data, each column compares the row's cell with the cells below it,
and gives a vote. A row is left out only if it cannot be data.
"""

from collections import Counter
from enum import Enum, auto

from ..errors import DataError, Setting, notice
from ..tables.cells import is_date, is_gap, loosely, spell
from ..tables.numerals import DASHES, is_amount, is_number
from .rows import Cells, filled_width

TOP_ROWS = 100  # Titles are looked for among this many rows.
NEAR_ROWS = 20  # This many cells show whether a column holds numbers or words.
EDGE_COLUMNS = 30  # In a very wide table, only about this many columns at each side have a vote.


class Vote(Enum):
    """How one cell compares with the other cells of its column."""

    NUMBER = auto()  # 1.1 above 1.5 and 0.5: a sign of data.
    KNOWN_WORD = auto()  # "dead" above "dead" and "alive": a sign of data.
    WORD_ABOVE_NUMBERS = auto()  # "dose" above 1.5 and 0.5: a strong sign of a name.
    NEW_CATEGORY = auto()  # "outcome" above "dead" and "alive", many times each: a sign of a name.
    NEW_WORD = auto()  # "town" above words that mostly differ: a weak sign of a name.


def find_start(rows: list[Cells], header: bool | None) -> tuple[int, bool]:
    """How many title rows come first, and whether a header follows them.

    `header` is what the user said about that, or None.

    >>> find_start([["Field report"], ["dose", "dead"], ["1.5", "1"], ["0.5", "0"]], None)
    (1, True)
    """
    start = _first_full_row(rows)
    if header is not False and is_header(rows[start], rows[start + 1 :], promised=bool(header)):
        return start, True
    # The short rows above may be data, or a header that lacks a name, so only titles are skipped.
    n_titles = 0
    while n_titles < start and _is_title(rows[n_titles]):
        n_titles += 1
    if header is None:
        header = n_titles < start and is_header(rows[n_titles], rows[n_titles + 1 :])
    return n_titles, header


def _first_full_row(rows: list[Cells]) -> int:
    """The position of the first row that is as wide as most rows are, and is no comment."""
    top = rows[:TOP_ROWS]
    widths = Counter(map(filled_width, top))
    usual_width = max(widths, key=lambda width: (widths[width], width))
    start = next(i for i, row in enumerate(top) if filled_width(row) >= usual_width)
    # A comment can be as wide as the table by chance. But "# x,y" right above data is the header.
    while top[start][0].startswith("#") and start + 2 < len(top):
        below = top[start + 1]
        if len(top[start]) == len(below) and not is_header(below, rows[start + 2 :]):
            break
        start += 1
    return start


def _is_title(row: Cells) -> bool:
    """Is this row a comment, or some words alone in its first cell?"""
    return row[0].startswith("#") or (filled_width(row) == 1 and not is_value(row[0]))


def is_value(cell: str) -> bool:
    """Is this cell a number, an amount such as 36 mm, or a date? A vote calls all three numbers."""
    text = spell(cell)
    return is_number(text) or is_amount(text) or is_date(text)


def column_votes(row: Cells, others: list[Cells]) -> dict[int, Vote]:
    """How each cell of a row compares with its column in the other rows. A gap has no vote."""
    votes = {}
    for j, cell in enumerate(row):
        far_from_the_edges = EDGE_COLUMNS < j < len(row) - EDGE_COLUMNS
        if far_from_the_edges or is_gap(cell) or spell(cell) in DASHES:
            continue
        near = [other for other in _column(others[:NEAR_ROWS], j) if not is_gap(other)]
        values = [other for other in near if is_value(other)]
        if len(values) > len(near) / 2:
            votes[j] = Vote.NUMBER if is_value(cell) else Vote.WORD_ABOVE_NUMBERS
        elif _recurs(cell, j, others):
            votes[j] = Vote.KNOWN_WORD
        elif near:
            has_categories = len(set(near)) <= len(near) / 2
            votes[j] = Vote.NEW_CATEGORY if has_categories else Vote.NEW_WORD
    return votes


def _column(rows: list[Cells], j: int) -> Cells:
    return [row[j] for row in rows if j < len(row)]


def _recurs(cell: str, j: int, rows: list[Cells]) -> bool:
    """Does this cell come again in column j? The nearest rows usually settle that."""
    for some_rows in (rows[:NEAR_ROWS], rows):
        if loosely(cell) in map(loosely, set(_column(some_rows, j))):
            return True
    return False


def is_header(first: Cells, rows: list[Cells], *, promised: bool = False) -> bool:
    """Is the first row the names of the columns, and not one more row of data?

    If the votes leave that in doubt, it is an error, unless the user has `promised` a header.

    >>> is_header(["dose", "outcome"], [["1.5", "dead"], ["0.5", "alive"]])
    True
    >>> is_header(["1.1", "dead"], [["1.5", "dead"], ["0.5", "alive"]])
    False
    """
    votes = Counter(column_votes(first, rows).values())
    if not votes:
        return not any(map(is_value, first))
    if _numbers_the_columns(first, rows[0]):
        return True
    if votes[Vote.WORD_ABOVE_NUMBERS] > votes[Vote.NUMBER]:
        return _words_are_names(first, votes)

    n_known = votes[Vote.KNOWN_WORD]
    n_new = votes[Vote.NEW_CATEGORY]
    if votes[Vote.NUMBER]:
        in_doubt = _numbers_could_be_names(first, rows, votes)
    elif n_known == 0 or n_new > n_known:
        return n_new > 0 or votes[Vote.NEW_WORD] > 0
    else:
        in_doubt = n_known <= 3 * n_new  # Data must win by more than three votes to one.
    if not in_doubt:
        return False
    if promised:
        return True
    raise DataError(
        f"The first row ({', '.join(first[:8])}) could be names or data. Say ",
        Setting("header", value=True),
        " or ",
        Setting("header", value=False),
        ", or rename the columns.",
        kind="header",
    )


def _whole_numbers(row: Cells) -> Cells:
    return [cell.strip() for cell in row if cell.strip().isdigit()]


def _numbers_the_columns(first: Cells, second: Cells) -> bool:
    """Is the first row 0, 1, 2... above decimals? That is how pandas writes nameless columns."""
    numerals = _whole_numbers(first)
    if len(numerals) < 2 or numerals != [str(j) for j in range(len(numerals))]:
        return False
    decimals = [cell for cell in second if "." in cell]
    n_needed = 2 if numerals == ["0", "1"] else 1  # 0,1 is a likely row of data, too.
    return len(decimals) >= n_needed


def _words_are_names(first: Cells, votes: Counter[Vote]) -> bool:
    """Words stand above columns of numbers. Are they names, or bad cells in a row of data?"""
    for_names = votes[Vote.WORD_ABOVE_NUMBERS] + votes[Vote.NEW_CATEGORY]
    for_data = votes[Vote.KNOWN_WORD]
    if for_names > for_data:
        return True
    one_odd_cell = for_names == 1 and for_data > 2
    has_digits = any(map(str.isdigit, "".join(first)))
    if one_odd_cell or has_digits or "inf" in first:
        return False  # The reader of that column will name the bad cell.
    notice(
        "The first row was taken as names. If it is data, say ",
        Setting("header", value=False),
        ".",
        kind="header",
    )
    return True


def _numbers_could_be_names(first: Cells, rows: list[Cells], votes: Counter[Vote]) -> bool:
    """Years or wavelengths can be names too. But then the label's name is a word of its own."""
    if votes[Vote.KNOWN_WORD] or not votes[Vote.NEW_CATEGORY]:
        return False
    if len(_whole_numbers(first)) >= votes[Vote.NUMBER]:
        return True
    last = filled_width(first) - 1
    return not _recurs(first[last], last, rows)


def is_second_header(first: Cells, rows: list[Cells]) -> bool:
    """Is the first row below a header unlike the rest, as units or a survey's questions are?

    >>> is_second_header(["mm", "g"], [["39.1", "3750"], ["39.5", "3800"]])
    True
    """
    if any(map(is_number, first)) or not first[-1].strip():
        return False
    votes = Counter(column_votes(first, rows).values())
    for_names = votes[Vote.WORD_ABOVE_NUMBERS] + votes[Vote.NEW_CATEGORY]
    for_data = votes[Vote.KNOWN_WORD]
    if votes[Vote.NUMBER] or for_names < 2:
        return False
    # A ticked box holds its own name. So a name may come again, if others stand above numbers.
    return for_data < for_names and for_data <= votes[Vote.WORD_ABOVE_NUMBERS]


def has_row_names(rows: list[Cells], delimiter: str, *, quoted: bool) -> bool:
    """Does each row start with a name of its own, for which the header has no cell?

    R's write.table writes such files. `quoted` says that the second row starts with a quote.
    """
    top, *below = rows[:TOP_ROWS]
    one_cell_wider = {len(row) for row in below} == {len(top) + 1}
    if not one_cell_wider or not any(row[-1] for row in below):
        return False
    names = [row[0] for row in below]
    if len(set(names)) < len(names):
        return False
    # Any one sign could be a title, or a header that has lost a name. Two together are not.
    signs = [
        all(map(str.isdigit, names)) and (delimiter != "," or len(names) >= 10),  # Row numbers.
        quoted or not any(map(is_value, names)),  # Names that are written as text.
        len(top) > 1,  # A first row of several cells, which a title seldom has.
    ]
    if signs.count(True) < 2 or is_second_header(below[0], below[1:]):
        return False
    return is_header(top, [row[1:] for row in below], promised=True)
