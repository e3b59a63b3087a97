"""Columns that name a row instead of describing it. In a sorted file they leak the label."""

import re
from collections.abc import Sequence

from .cells import Cell

MOST_CATEGORIES = 1000
FEWEST_COUNTED_ROWS = 50

_WHO = {"row", "case", "record", "serial", "student", "patient", "subject", "participant", "obs"}
_WHO |= {"respondent", "person", "customer", "employee", "passenger", "user", "observation"}
_COUNTERS = {"no", "nr", "num", "number"}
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
    words = words_in(name)
    whole = "".join(words)
    if {"id", "uuid", "guid"} & {*words[:1], *words[-1:]} or whole in {f"{w}id" for w in _WHO}:
        return 0.0  # A patient_id is one however many visits each patient has.
    if any(whole.removesuffix(counter) in _WHO for counter in ("", *_COUNTERS)):
        return 0.2
    numeral = not words and re.search(r"^\d", name)  # A year or a wavelength.
    if (whole in _ROW_NAMES and not numeral) or name == "level_0" or _COUNTERS & {*words[-1:]}:
        return 0.9
    return None


def seldom_repeats(n_values: int, n_rows: float, share: float, least: int = 3) -> bool:
    """Ten values or more, in over this share of the rows. A tiny table has one in every row."""
    return n_values > share * n_rows and (n_values >= 10 or n_values >= max(n_rows, least))


def text_names_rows(name: str, n_values: int, n_rows: float, suspected: bool) -> bool:
    """Names and tickets: text that mostly differs, has too many values, or is called an id."""
    share = share_to_suspect(name)
    shares = [0.1 if suspected else 0.5, 1.0 if share is None else share]
    return n_values > MOST_CATEGORIES or seldom_repeats(n_values, n_rows, min(shares), least=4)


def numbers_name_rows(
    name: str, cells: Sequence[Cell], weight: float, first: bool, suspected: bool
) -> bool:
    """Whole numbers that seldom repeat under a name such as id, or that count the rows.

    Only the `first` of several columns can count the rows, and it may do so in any order and with
    half of them missing, as in a fold. `weight` is how many rows each one stands for.

    >>> numbers_name_rows("PassengerId", [1.0, 2.0, 3.0], 1, first=True, suspected=False)
    True
    """
    share = 0.9 if suspected and share_to_suspect(name) is None else share_to_suspect(name)
    if share is None and not first:
        return False
    if not all(cell is None or float(cell).is_integer() for cell in cells[:5]):
        return False  # The common case, and much quicker than the full look that follows.
    numbers = [float(cell) for cell in set(cells) if cell is not None]
    if not all(map(float.is_integer, numbers)):
        return False
    n_values, n_rows = len(numbers), (len(cells) - cells.count(None)) * weight
    if share is not None and seldom_repeats(n_values, n_rows, share):
        return True
    sizeable = first and n_values >= max(n_rows, FEWEST_COUNTED_ROWS)
    return sizeable and max(numbers) - min(numbers) < 2 * n_values
