"""Step 2: put every feature on the same scale.

    scaled = (value - min) / (max - min)

SGD has one learning rate for all features, so it needs them to be of one size. Take min and max
from the training rows alone: a test row may then land outside 0 to 1, and that is as it should be.
"""

from collections.abc import Iterable, Sequence

from .tables.checks import check_scalable, numeric_rows
from .tables.table import Dataset, Row

MinMax = Sequence[tuple[float, float]]


def rescale(
    values: Iterable[float], offsets: Iterable[float], divisors: Iterable[float]
) -> list[float]:
    """(value - offset) / divisor. A constant feature has a divisor of 0, and becomes 0."""
    return [
        (value - offset) / divisor if divisor else 0.0
        for value, offset, divisor in zip(values, offsets, divisors)
    ]


def dataset_minmax(dataset: Dataset) -> list[tuple[float, float]]:
    """The (min, max) of each feature.

    >>> dataset_minmax([[50, 30, 0], [20, 90, 1], [30, 60, 1]])
    [(20, 50), (30, 90)]
    """
    *features, _labels = zip(*numeric_rows(dataset))
    return [(min(column), max(column)) for column in features]


def normalize_row(row: Row, minmax: MinMax) -> Row:
    """A new row with its features scaled. The label, if it has one, is untouched.

    >>> normalize_row([35, 45, "yes"], [(20, 50), (30, 90)])
    [0.5, 0.25, 'yes']
    """
    features, label = (row, []) if len(row) == len(minmax) else (row[:-1], row[-1:])
    check_scalable(features, minmax)
    lows = [low for low, _ in minmax]
    spans = [high - low for low, high in minmax]
    return [*rescale(features, lows, spans), *label]


def normalize_dataset(dataset: Dataset, minmax: MinMax) -> None:
    """Scale every row, in place."""
    scaled = [normalize_row(row, minmax) for row in dataset]  # An error leaves no row half done.
    for row, new_row in zip(dataset, scaled):
        row[:] = new_row
