"""From a dataset to the points of a picture."""

from collections.abc import Sequence
from typing import Any

from ..errors import DataError, is_finite
from ..tables.cells import Cell, spell
from ..tables.inputs import as_table
from ..tables.labels import code_labels, distinct
from .chart import Chart


def drawable(
    dataset: Sequence[Sequence[Cell]], n_features: int
) -> tuple[list[list[Any]], list[str], bool]:
    """The rows, the columns' names, and whether those are the user's own.

    A row with a gap has no place to be drawn, and is left out.
    """
    table = as_table(dataset)
    if len(table.columns) != n_features + 1:
        wanted = "one feature" if n_features == 1 else "two features"
        raise DataError(f"This picture needs rows of {wanted} and a label. Choose {wanted}.")
    rows = [row for row in table if None not in row]
    if not rows or not all(is_finite(cell) for row in rows for cell in row[:-1]):
        raise DataError("A picture needs at least one row, and features that are finite numbers.")
    return rows, list(table.columns), table.named


def two_classes(labels: Sequence[Cell]) -> list[Cell]:
    """The classes that 0 and 1 stand for."""
    pair: list[Cell] = [0, 1] if set(labels) <= {0, 1} else distinct(labels)
    if len(pair) != 2:
        raise DataError(f"This picture needs two classes, not {len(pair)}.")
    return pair


def scatter(chart: Chart, rows: Sequence[Sequence[Any]], classes: Sequence[Cell]) -> None:
    """Draw rows of (x, y, label), each class in a colour and a shape of its own."""
    codes = code_labels([label for _, _, label in rows], classes)
    for k, label in enumerate(classes):
        chart.dots([(x, y) for (x, y, _), code in zip(rows, codes) if code == k], k, spell(label))
