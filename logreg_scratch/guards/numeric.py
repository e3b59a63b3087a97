"""Steps 2, 4 and 5 work on numbers alone. These forms check that they are given numbers."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, TypeVar, Unpack

from .. import normalization, prediction, sgd
from ..arguments import is_finite
from ..errors import DataError
from ..loading import Dataset, Row
from ..normalization import MinMax
from ..output.layout import listing, plural
from ..output.progress import progress
from ..tables.categories import Categories
from ..tables.cells import Cell
from ..tables.inputs import Rows, as_table
from ..tables.labels import find_classes, looks_continuous
from ..tables.numbers import all_finite
from .diagnosis import Loss, SgdOptions, check_options, check_run, sample_of

AnyCell = TypeVar("AnyCell", bound=Cell)


def _numbers(cells: Sequence[Cell], where: str = "The row") -> Row:
    """The same cells, once they are known to be finite numbers."""
    if not all_finite(cells):
        for j, cell in enumerate(cells, 1):
            if not is_finite(cell):
                raise DataError(
                    f"{where} has {cell!r} in column {j}, where a finite number is needed. Correct "
                    "it, or use logistic_regression, which fills gaps and encodes text.",
                    kind="cell",
                )
    return cells  # type: ignore[return-value]


def _features(cells: Sequence[Cell], width: int, advice: str) -> Row:
    if len(cells) != width:
        problem = f"Expected {plural(width, 'feature')}, not {len(cells)}. {advice}"
        raise DataError(problem, kind="columns")
    return _numbers(cells)


def _numeric_rows(dataset: Rows, coded: bool) -> Dataset:
    """The rows, once their features are known to be numbers and, if `coded`, labels 0 or 1."""
    table = as_table(dataset)
    labels = {row[-1] for row in table}
    if coded and (others := labels - {0, 1}):
        raise DataError(
            f"The labels must be 0 and 1 here, not {listing(sorted(map(repr, others)))}. "
            "Recode them, or use logistic_regression, which takes any labels.",
            kind="label",
        )
    measured = all_finite(labels) and looks_continuous(list(labels), len(table))
    if not coded and (measured or not table.labelled):
        raise DataError(
            "The last column is a feature, but a dataset's rows end in their labels. Give the "
            "rows with their labels, or with None in their place: [[*row, None] for row in X].",
            kind="label",
        )
    if not all_finite(chain.from_iterable(row[:-1] for row in table)):
        for i, row in enumerate(table, 1):
            _numbers(row[:-1], f"Row {i}")
    return table  # type: ignore[return-value]


def dataset_minmax(dataset: Rows) -> list[tuple[float, float]]:
    """The (min, max) of each feature, in rows that end in their labels."""
    return normalization.dataset_minmax(_numeric_rows(dataset, coded=False))


def normalize_row(row: Sequence[AnyCell], minmax: MinMax) -> list[AnyCell | float]:
    """A new row with its features scaled. The label, if it has one, is untouched."""
    cells: list[Any] = list(row)
    features = cells if len(cells) == len(minmax) else cells[:-1]
    _features(features, len(minmax), "Give a row like those that dataset_minmax saw.")
    scaled = normalization.normalize_row(cells, minmax)
    if not all(map(is_finite, scaled[: len(minmax)])):
        raise DataError(f"The row {features} is too extreme to scale: it overflows.", kind="cell")
    return list(scaled)


def normalize_dataset(dataset: list[list[Any]], minmax: MinMax) -> None:
    """Scale every row, in place."""
    scaled = [normalize_row(row, minmax) for row in dataset]  # An error leaves no row half done.
    for row, new_row in zip(dataset, scaled):
        row[:] = new_row


def probability(features: Sequence[Cell], coefficients: Sequence[float]) -> float:
    """The probability of class 1. The coefficients are the intercept, then one for each feature."""
    advice = "predict takes a row that ends in its label or None; probability takes features alone."
    numbers = _features(features, len(coefficients) - 1, advice)
    p = prediction.probability(numbers, _numbers(coefficients, "The list of coefficients"))
    if not is_finite(p):
        raise DataError(f"The row {numbers} is too extreme to score: it overflows.", kind="cell")
    return p


def predict(row: Sequence[Cell], coefficients: Sequence[float]) -> float:
    """The probability of class 1, for a row that ends in its label or in None."""
    return probability(row[:-1], coefficients)


def mean_loss(dataset: Rows, coefficients: Sequence[float]) -> float:
    """The mean log loss of some coefficients on rows with 0/1 labels, exact at any score."""
    rows = _numeric_rows(dataset, coded=True)
    predict(rows[0], coefficients)  # Checks the coefficients against the rows' width.
    return sgd.mean_loss(rows, coefficients)


def sgd_epochs(
    train: Rows,
    l_rate: float | None = None,
    n_epoch: int | None = None,
    *,
    loss: Loss = "log",
    shuffle: bool = True,
    decay: bool = True,
    seed: int | None = 0,
) -> Iterator[list[float]]:
    """Yield the coefficients after each epoch. Needs scaled numbers, and labels of 0 and 1."""
    check_options(l_rate, n_epoch, {"loss": loss})
    rows = _numeric_rows(train, coded=True)
    find_classes([row[-1] for row in rows], Categories())
    for b in sgd.sgd_epochs(
        rows, l_rate, n_epoch, loss=loss, shuffle=shuffle, decay=decay, seed=seed
    ):
        yield b
    if l_rate is not None:
        sample = sample_of(rows)
        size = sum(prediction.dot(row[:-1], row[:-1]) for row in sample) / len(sample)
        advice = "Scale the rows with normalize_dataset, or lower l_rate."
        check_run(sample, [prediction.predict(row, b) for row in sample], l_rate * size, advice)
    elif not all_finite(b):
        raise DataError("A column's values are so extreme that its slope overflows. Rescale it.")


def coefficients_sgd(
    train: Rows,
    l_rate: float | None = None,
    n_epoch: int | None = None,
    **options: Unpack[SgdOptions],
) -> list[float]:
    """The coefficients after the last epoch. The options are those of sgd_epochs."""
    check_options(l_rate, n_epoch, options)
    with progress("Running SGD"):
        *_, last = sgd_epochs(train, l_rate, n_epoch, **options)
    return last
