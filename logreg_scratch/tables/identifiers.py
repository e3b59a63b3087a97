"""Columns that name a row instead of describing it. In a sorted file they leak the label."""

from collections.abc import Sequence

from .cells import Cell, category_key

_WHO = {"row", "case", "record", "serial", "student", "patient", "subject", "participant", "id"}
_WHO |= {"respondent", "person", "customer", "employee", "passenger", "user", "obs", "observation"}
_COUNTERS = ("", "no", "nr", "num", "number")
_ROW_NUMBERS = {who + counter for who in _WHO for counter in _COUNTERS} | {*_COUNTERS[1:], "sn"}
_ROW_NUMBERS |= {"index", "idx", "rowname", "rownames", "unnamed", "sno", "srno", "slno", "rollno"}
_NO_IDS = ("acid", "lipid", "paid", "fluid", "liquid", "solid", "oid", "humid", "valid", "grid")


class RowNumber(float):
    """Marks a loaded identifier, so that it is known even in rows that have lost their names."""


def is_row_number(name: str, cells: Sequence[Cell]) -> bool:
    """Whole numbers that seldom repeat, under a name such as id, PassengerId or none.

    >>> is_row_number("PassengerId", [1.0, 2.0, 3.0]), is_row_number("dose", [1.0, 2.0, 3.0])
    (True, False)
    """
    key = category_key(name)
    letters = "".join(filter(str.isalpha, key))
    ends_in_id = letters.endswith("id") and not letters.endswith(_NO_IDS) and key != "bid"
    nameless = key in ("", "#", "...1", "level_0")
    if not (nameless or ends_in_id or letters in _ROW_NUMBERS or key.startswith("id_")):
        return False
    numbers = [cell for cell in cells if cell is not None]
    whole = all(isinstance(number, int | float) and number % 1 == 0 for number in numbers)
    return whole and is_mostly_distinct(len(set(numbers)), len(numbers), share=0.4, least=3)


def is_mostly_distinct(categories: int, rows: float, share: float = 0.5, least: int = 4) -> bool:
    """Names and tickets: a new "category" in most rows or, in a tiny table, in every row."""
    return categories > share * rows and (categories >= 10 or categories >= max(rows, least))
