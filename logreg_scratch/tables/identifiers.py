"""Columns that name a row instead of describing it. In a sorted file they leak the label."""

import re
from collections.abc import Sequence

from .cells import Cell, category_key

_ROW_NUMBER = (
    r"|#|no|nr|index|idx|key|obs|rows?|row.?names?|serial|unnamed: \d+|id[\W_].*|.*id"
    r"|(row|case|record|serial|sample|patient|customer|subject|id|sr?|sl)[\W_]*(no|nr|num|number)"
)
_ENDS_IN_ID = r".*(acid|lipid|paid|fluid|liquid|solid|oid|humid|valid|grid|\bbid|_bid|\baid|_aid)"


class RowNumber(float):
    """Marks a loaded identifier, so that it is known even in rows that have lost their names."""


def is_row_number(name: str, cells: Sequence[Cell]) -> bool:
    """Whole numbers that hardly ever repeat, under a name such as id, PassengerId or none.

    >>> is_row_number("PassengerId", [1.0, 2.0, 3.0]), is_row_number("dose", [1.0, 2.0, 3.0])
    (True, False)
    """
    numbers = (cell for cell in cells if cell is not None)
    if not all(isinstance(number, int | float) and number % 1 == 0 for number in numbers):
        return False
    if len(set(cells)) <= 0.9 * (len(cells) - cells.count(None)):
        return False
    key = category_key(name).rstrip(".")
    return bool(re.fullmatch(_ROW_NUMBER, key)) and not re.fullmatch(_ENDS_IN_ID, key)


def is_mostly_distinct(categories: int, rows: float) -> bool:
    """Names and tickets: a new "category" in most rows or, in a tiny table, in every row."""
    return categories > rows / 2 and (categories >= 10 or categories >= max(rows, 4))
