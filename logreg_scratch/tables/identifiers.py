"""Identifiers: the columns that name a row instead of describing it, such as a patient's number.

They must not be features. In a file that is sorted by its label, a row's number gives the label
away, and the model scores well without having learned anything. That is called leakage.

A column is judged by its name, and by its "variety": the number of its different values, divided by
the number of its rows. The more the name suggests an identifier, the less variety it takes.
"""

from collections.abc import Collection, Sequence
from math import gcd

from .cells import Cell

# A column is an identifier if its variety is above one of these.
VARIETY_OF_ID = 0.0  # A patient_id is one however many visits each patient has.
VARIETY_OF_PERSON = 0.02  # "Student" is one if it has fewer than 50 rows to a value.
VARIETY_OF_COUNTER = 0.8  # "index" or "policy_number" is one if it seldom repeats.
VARIETY_OF_TEXT = 0.5  # Text is one if most of it differs,
VARIETY_OF_NAMED_TEXT = 0.2  # or sooner under any of those names,
VARIETY_OF_SUSPECTED_TEXT = 0.1  # or sooner still if it was one when its file was loaded.

MOST_CATEGORIES = 1000
FEWEST_VALUES = 10  # An identifier has this many different values, unless the table is tiny.
FEWEST_COUNTED_ROWS = 50
CHANCE_REPEATS = 12
AGES = range(10, 111)
YEARS = range(1700, 2101)

_ID_WORDS = {"id", "uuid", "guid"}
_ROW_WORDS = {"id", "row", "case", "record", "serial", "obs", "observation", "sample"}
_STUDIED_PEOPLE = {"person", "student", "patient", "subject", "participant", "respondent"}
_SERVED_PEOPLE = {"customer", "cust", "client", "employee", "passenger", "user", "member"}
_PEOPLE_AND_ROWS = _ROW_WORDS | _STUDIED_PEOPLE | _SERVED_PEOPLE
_THINGS = {"order", "account", "policy", "item", "product"}
_IDS_IN_ONE_WORD = {f"{owner}id" for owner in _PEOPLE_AND_ROWS | _THINGS}  # Such as "userid".
_NUMBER_WORDS = {"no", "nr", "nro", "nbr", "nmbr", "num", "numb", "number", "nº"}
_INDEX_NAMES = {"", "index", "idx", "rowname", "rownames", "unnamed", "sn", "sno", "srno", "slno"}


def words_in(name: str) -> list[str]:
    """The words of a column's name, in lower case. Digits count only as part of a word.

    >>> words_in("PassengerId"), words_in("NO2"), words_in("Unnamed: 0")
    (['passenger', 'id'], ['no2'], ['unnamed'])
    """
    spaced = ""
    for character in name:
        if character.isupper() and spaced[-1:].islower():
            spaced += " "  # A capital after a small letter starts a new word.
        spaced += character
    words = "".join(c if c.isalnum() else " " for c in spaced.casefold()).split()
    return [word for word in words if not word.isdigit()]


def share_to_suspect(name: str) -> float | None:
    """The variety above which a column of this name is an identifier. None is an ordinary name.

    >>> [share_to_suspect(name) for name in ["patient_id", "Case No.", "Ticket #", "age"]]
    [0.0, 0.02, 0.8, None]
    """
    words = words_in(name.replace("#", " no "))
    first, last = (words[0], words[-1]) if words else ("", "")
    joined = "".join(words)
    if first in _ID_WORDS or last in _ID_WORDS or joined in _IDS_IN_ONE_WORD:
        return VARIETY_OF_ID
    if any(joined.removesuffix(ending) in _PEOPLE_AND_ROWS for ending in ("", *_NUMBER_WORDS)):
        return VARIETY_OF_PERSON
    if name == "NO" or (not words and name[:1].isdigit()):  # A gas, a year or a wavelength.
        return None
    if joined in _INDEX_NAMES or name == "level_0" or last in _NUMBER_WORDS:
        return VARIETY_OF_COUNTER
    return None


def is_called_id(name: str) -> bool:
    """Does this name say outright that its column is an identifier, as patient_id does?"""
    return share_to_suspect(name) == VARIETY_OF_ID


def _has_variety(n_values: int, n_rows: float, variety: float, *, fewest_rows: int) -> bool:
    """Do so many different values, in so many rows, have more than this variety?

    A few values are categories, unless the table is so tiny that every row has its own.
    """
    enough_values = n_values >= FEWEST_VALUES or n_values >= max(n_rows, fewest_rows)
    return enough_values and n_values > variety * n_rows


def text_names_rows(name: str, n_values: int, n_rows: float, suspected: bool) -> bool:
    """Is a column of text an identifier, as names and tickets are?

    It is `suspected` if it was one when its file was loaded.

    >>> text_names_rows("ticket", n_values=80, n_rows=100, suspected=False)
    True
    """
    if n_values > MOST_CATEGORIES:
        return True
    variety = VARIETY_OF_SUSPECTED_TEXT if suspected else VARIETY_OF_TEXT
    by_name = share_to_suspect(name)
    if by_name is not None:
        variety = min(variety, by_name, VARIETY_OF_NAMED_TEXT)
    return _has_variety(n_values, n_rows, variety, fewest_rows=4)


def numbers_name_rows(name: str, cells: Sequence[Cell], suspected: bool) -> bool:
    """Is a column of numbers an identifier? Measurements differ too, so its name must suggest it.

    >>> numbers_name_rows("PassengerId", [1.0, 2.0, 3.0], suspected=False)
    True
    """
    variety = share_to_suspect(name)
    if variety is None and suspected:
        variety = VARIETY_OF_COUNTER
    if variety is None:
        return False
    values: Collection[Cell] = _whole_values(cells)
    if not values and is_called_id(name):  # Fractions are one only if they seldom repeat.
        values = set(cells) - {None}
        variety = VARIETY_OF_COUNTER
    n_rows = len(cells) - cells.count(None)
    return _has_variety(len(values), n_rows, variety, fewest_rows=3)


def counts_rows(cells: Sequence[Cell]) -> bool:
    """Do these whole numbers count the rows, in any order and perhaps with many rows missing?

    They do if they never repeat, although chance would make so many numbers in so short a range
    repeat a dozen times. Ages, years, and doses in even steps above 1 are spared.

    >>> counts_rows(range(1, 51)), counts_rows(range(1950, 2020)), counts_rows(range(0, 500, 5))
    (True, False, False)
    """
    values = _whole_values(cells)
    if len(values) < FEWEST_COUNTED_ROWS or len(values) < len(cells) - cells.count(None):
        return False
    low, high = min(values), max(values)
    if (low in AGES and high in AGES) or (low in YEARS and high in YEARS):
        return False
    n_pairs = len(values) ** 2 / 2  # By chance, one pair in every (high - low) would be equal.
    if n_pairs < CHANCE_REPEATS * (high - low):
        return False
    step = gcd(*(value - low for value in values))
    return step == 1


def are_grouped_counts(X: Sequence[Sequence[Cell]], labels: Sequence[Cell]) -> bool:
    """Is this a table of counts, in which each group has one row for each class?

    There, even a true category comes only once or twice, so its variety says nothing.

    >>> are_grouped_counts([["north"], ["north"], ["south"]], [0, 1, 1])
    True
    """
    rows = [tuple(row) for row in X]
    many_rows_repeat = len(set(rows)) <= 0.75 * len(rows)
    return many_rows_repeat and len(set(zip(rows, labels))) == len(rows)


def _whole_values(cells: Sequence[Cell]) -> set[int]:
    """The different values if all are whole numbers, and otherwise an empty set."""
    if any(float(cell) % 1 for cell in cells[:5] if cell is not None):
        return set()  # The first few are usually enough to say no.
    numbers = [float(cell) for cell in set(cells) if cell is not None]
    if not all(map(float.is_integer, numbers)):
        return set()
    return set(map(int, numbers))
