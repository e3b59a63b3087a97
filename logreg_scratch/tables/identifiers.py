"""Columns that name a row instead of describing it. In a sorted file they leak the label."""

from collections.abc import Collection, Sequence
from math import gcd

from .cells import Cell

MOST_CATEGORIES = 1000
FEWEST_COUNTED_ROWS = 50

_WHO = {"row", "case", "record", "serial", "student", "patient", "subject", "participant", "obs"}
_WHO |= {"respondent", "person", "customer", "employee", "passenger", "user", "observation", "id"}
_WHO |= {"sample", "member", "client", "cust"}
_GLUED = {f"{owner}id" for owner in (*_WHO, "order", "account", "policy", "item", "product")}
_COUNTERS = {"no", "nr", "nro", "nbr", "nmbr", "num", "numb", "number", "nº"}
_ROW_NAMES = {"index", "idx", "rowname", "rownames", "unnamed", "sn", "sno", "srno", "slno", ""}


def words_in(name: str) -> list[str]:
    """The words of a name, in lower case. Digits stay with their word, or else do not count.

    >>> words_in("PassengerId"), words_in("NO2"), words_in("Unnamed: 0")
    (['passenger', 'id'], ['no2'], ['unnamed'])
    """
    spaced = "".join(
        f" {b}" if a.islower() and b.isupper() else b for a, b in zip(f" {name}", name)
    )
    words = "".join(c if c.isalnum() else " " for c in spaced.casefold()).split()
    return [word for word in words if not word.isdigit()]


def share_to_suspect(name: str) -> float | None:
    """What share of the rows must differ for a column of this name to be an identifier."""
    words = words_in(name.replace("#", " no "))
    whole = "".join(words)
    if {"id", "uuid", "guid"} & {*words[:1], *words[-1:]} or whole in _GLUED:
        return 0.0  # A patient_id is one however many visits each patient has.
    if any(whole.removesuffix(counter) in _WHO for counter in ("", *_COUNTERS)):
        return 0.02
    if name == "NO" or (not words and name[:1].isdigit()):  # A gas, a year or a wavelength.
        return None
    if whole in _ROW_NAMES or name == "level_0" or _COUNTERS & {*words[-1:]}:
        return 0.8
    return None


def seldom_repeats(n_values: int, n_rows: float, share: float, least: int = 3) -> bool:
    """Ten values or more, in over this share of the rows. A tiny table has one in every row."""
    return n_values > share * n_rows and (n_values >= 10 or n_values >= max(n_rows, least))


def text_names_rows(name: str, n_values: int, n_rows: float, suspected: bool) -> bool:
    """Names and tickets: text that mostly differs, has too many values, or is called an id."""
    share = share_to_suspect(name)
    shares = [0.1 if suspected else 0.5, 1.0 if share is None else min(share, 0.2)]
    return n_values > MOST_CATEGORIES or seldom_repeats(n_values, n_rows, min(shares), least=4)


def numbers_name_rows(name: str, cells: Sequence[Cell], suspected: bool) -> bool:
    """Numbers that seldom repeat, under a name such as id.

    >>> numbers_name_rows("PassengerId", [1.0, 2.0, 3.0], suspected=False)
    True
    """
    share = 0.8 if suspected and share_to_suspect(name) is None else share_to_suspect(name)
    if share is None:
        return False
    values: Collection[Cell] = _whole_values(cells)
    if not values and share == 0:  # Fractions under the name id must mostly differ, too.
        values, share = set(cells) - {None}, 0.8
    return seldom_repeats(len(values), len(cells) - cells.count(None), share)


def counts_rows(cells: Sequence[Cell]) -> bool:
    """Do these whole numbers count rows, in any order and perhaps with many rows missing?

    They do if they never repeat, although so many in so short a range would by chance repeat 12
    times or more. Ages, years, and doses in even steps above 1 are spared.

    >>> counts_rows(range(1, 51)), counts_rows(range(1950, 2020)), counts_rows(range(0, 500, 5))
    (True, False, False)
    """
    values = _whole_values(cells)
    if len(values) < max(len(cells) - cells.count(None), FEWEST_COUNTED_ROWS):
        return False
    low, high = min(values), max(values)
    if (low >= 10 and high <= 110) or (low >= 1700 and high <= 2100):
        return False
    return len(values) ** 2 / 2 >= 12 * (high - low) and gcd(*(x - low for x in values)) == 1


def are_grouped_counts(X: Sequence[Sequence[Cell]], labels: Sequence[Cell]) -> bool:
    """Does each group of equal rows have one row for each class? Then no category can recur much.

    >>> are_grouped_counts([["north"], ["north"], ["south"]], [0, 1, 1])
    True
    """
    rows = list(map(tuple, X))
    return len(set(rows)) <= 0.75 * len(rows) and len(set(zip(rows, labels))) == len(rows)


def _whole_values(cells: Sequence[Cell]) -> set[int]:
    """The different values, if all are whole numbers; otherwise none."""
    if any(float(cell) % 1 for cell in cells[:5] if cell is not None):
        return set()  # The first few are usually enough to say no.
    numbers = [float(cell) for cell in set(cells) if cell is not None]
    return set(map(int, numbers)) if all(map(float.is_integer, numbers)) else set()
