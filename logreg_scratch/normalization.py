"""Step 2: put every feature on the same scale.

    scaled = (value - min) / (max - min)

Training uses one learning rate for all the features, so they must be of like size. Take min and
max from the training rows alone. A test row may then land outside 0 to 1, which does no harm.
"""

from collections.abc import Iterable, Sequence

from .loading import Dataset, Row

MinMax = Sequence[tuple[float, float]]


def dataset_minmax(dataset: Dataset) -> list[tuple[float, float]]:
    """The (min, max) of each feature.

    >>> dataset_minmax([[50, 30, 0], [20, 90, 1], [30, 60, 1]])
    [(20, 50), (30, 90)]
    """
    *features, _labels = zip(*dataset)  # zip(*rows) gives the columns.
    return [(min(column), max(column)) for column in features]


def rescale(values: Iterable[float], offsets: Iterable[float], divisors: Iterable[float]) -> Row:
    """(value - offset) / divisor. A feature that never changes has a divisor of 0, and becomes 0.

    >>> rescale([35, 7], offsets=[20, 7], divisors=[30, 0])
    [0.5, 0.0]
    """
    return [
        (value - offset) / divisor if divisor else 0.0
        for value, offset, divisor in zip(values, offsets, divisors)
    ]


def normalize_rows(rows: Dataset, minmax: MinMax) -> Dataset:
    """New rows with their n features scaled. The label, which follows them, is left as it is."""
    lows = [low for low, _high in minmax]
    spans = [high - low for low, high in minmax]
    n = len(minmax)
    return [rescale(row[:n], lows, spans) + row[n:] for row in rows]


def normalize_row(row: Row, minmax: MinMax) -> Row:
    """The same for one row.

    >>> normalize_row([35, 45, 1], [(20, 50), (30, 90)])
    [0.5, 0.25, 1]
    """
    return normalize_rows([row], minmax)[0]
