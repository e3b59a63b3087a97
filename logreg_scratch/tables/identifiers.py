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
    if not all(map(_is_whole, cells[:10])) or len(set(cells[:200]) - {None}) <= 0.7 * _filled(
        cells[:200]
    ):
        return False  # Most columns are ruled out by their first rows.
    key = category_key(name).rstrip(".")
    if not re.fullmatch(_ROW_NUMBER, key) or re.fullmatch(_ENDS_IN_ID, key):
        return False
    return all(map(_is_whole, cells)) and len(set(cells) - {None}) > 0.9 * _filled(cells)


def _is_whole(cell: Cell) -> bool:
    return cell is None or (isinstance(cell, int | float) and cell % 1 == 0)


def _filled(cells: Sequence[Cell]) -> int:
    return len(cells) - cells.count(None)


def is_mostly_distinct(categories: int, rows: float) -> bool:
    """Names and tickets: a new "category" in most rows or, in a tiny table, in every row."""
    return categories > rows / 2 and (categories >= 10 or categories >= max(rows, 4))
