"""The tutorial functions' checks on their arguments, kept here so that the lessons stay short."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from math import inf, isfinite, log

from .cells import Cell
from .labels import find_classes
from .problems import DataError, listing, notice, plural
from .table import Dataset, Table, as_table


def is_finite(value: Cell) -> bool:
    try:
        return isfinite(value)
    except (TypeError, OverflowError):
        return False


def check_numbers(cells: Sequence[Cell], where: str = "The row") -> None:
    for j, cell in enumerate(cells, 1):
        if not is_finite(cell):
            raise DataError(
                f"{where} has {cell!r} in column {j}, where a finite number is needed. Correct it, "
                "or use logistic_regression, which fills gaps and encodes text."
            )


def numeric_rows(dataset: Dataset, labels: bool = False) -> Table:
    """The dataset, once its features are known to be finite numbers, and its labels 0 or 1."""
    table = as_table(dataset)
    if labels and (others := {row[-1] for row in table} - {0, 1}):
        raise DataError(
            f"The labels must be 0 and 1 here, not {listing(sorted(map(repr, others)))}. "
            "Recode them, or use logistic_regression, which takes any labels."
        )
    try:
        if isfinite(sum(chain.from_iterable(row[:-1] for row in table))):
            return table
    except (TypeError, OverflowError):
        pass
    for i, row in enumerate(table, 1):
        check_numbers(row[:-1], f"Row {i}")
    return table


def _check_row(features: Sequence[Cell], width: int, advice: str) -> None:
    if len(features) != width:
        raise DataError(f"Expected {plural(width, 'feature')}, not {len(features)}. {advice}")
    check_numbers(features)


def check_scalable(features: Sequence[Cell], minmax: Sequence[Cell]) -> None:
    _check_row(features, len(minmax), "Give a row like those that dataset_minmax saw.")


def check_scorable(features: Sequence[Cell], coefficients: Sequence[float]) -> None:
    advice = "predict takes a row that ends in its label or None; probability takes features alone."
    _check_row(features, len(coefficients) - 1, advice)


def check_count(name: str, value: Cell, least: int) -> None:
    if isinstance(value, bool) or not hasattr(value, "__index__") or value < least:
        raise DataError(f"{name} must be a whole number of at least {least}, not {value!r}.")


def check_between(name: str, value: Cell, low: float, high: float, example: float) -> None:
    if not is_finite(value) or not low < value < high:
        span = f"above {low}" if high == inf else f"between {low} and {high}"
        raise DataError(f"{name} must be a number {span}, such as {example}, not {value!r:.40}.")


def check_threshold(threshold: float | None, classes: Sequence[Cell]) -> float:
    if threshold is None:
        return 0.5
    if len(classes) > 2:
        raise DataError(f"threshold= needs two classes, but there are {len(classes)}.")
    if threshold not in (0, 1):
        check_between("threshold", threshold, 0, 1, 0.5)
    return float(threshold)


def check_training(train: Dataset, l_rate: float, n_epoch: int, loss: str) -> None:
    check_between("l_rate", l_rate, 0, inf, 0.1)
    check_count("n_epoch", n_epoch, 1)
    if loss not in ("log", "squared"):
        raise DataError(f"loss must be 'log' or 'squared', not {loss!r}.")
    find_classes([row[-1] for row in numeric_rows(train, labels=True)])


def check_progress(train: Dataset, l_rate: float, loss: float) -> None:
    """SGD has diverged if it ends worse than guessing, or if a step can swing a score by 100."""
    advice = "Scale the rows with normalize_dataset, or lower l_rate."
    if not isfinite(loss):
        raise DataError(f"SGD diverged: its coefficients overflowed. {advice}")
    swing = l_rate * sum(x * x for row in train[:100] for x in row[:-1]) / len(train[:100])
    if loss > 1.1 * log(2) or swing > 100:
        notice(f"SGD diverged or overshot: its steps are too large for these rows. {advice}")


def check_n_folds(n_folds: int, n_rows: int) -> None:
    check_count("n_folds", n_folds, 2)
    if n_folds > n_rows:
        raise DataError(
            f"{n_folds} folds need at least {n_folds} rows, but there are {n_rows}. "
            "Use fewer folds, or more rows."
        )


def check_folds(folds: Iterable[Iterable[int]], n_rows: int) -> list[list[int]]:
    if not isinstance(folds, Iterable):
        raise DataError(f"folds= takes lists of row indices. For a count, say n_folds={folds}.")
    listed = [list(fold) if isinstance(fold, Iterable) else [] for fold in folds]
    for fold in listed or [[]]:
        valid = all(hasattr(i, "__index__") and 0 <= i < n_rows for i in fold)
        if not valid or not 0 < len(set(fold)) == len(fold) < n_rows:
            raise DataError(
                f"folds= must be lists of row indices from 0 to {n_rows - 1}. Each must name at "
                "least one row, name none twice, and leave some rows to train on."
            )
    return listed


def check_algorithm(algorithm: Callable[..., Cell], metric: Callable[..., Cell]) -> None:
    if not callable(metric):
        raise DataError(f"metric= takes a function, such as accuracy_metric, not {metric!r}.")
    if hasattr(algorithm, "fit") or not callable(algorithm):
        raise DataError(
            f"The algorithm must be a function of (train, test), not {algorithm!r}. "
            "Wrap a model like this: as_algorithm(LogisticRegression())."
        )


def check_two_classes(labels: Sequence[int], rows: Sequence[Sequence[float]]) -> None:
    if len(rows[0]) != 2 or len(set(labels)) != 2:
        raise DataError(
            "A ROC curve needs exactly two classes, and rows of both. "
            "If a fold lacks one, use fewer folds."
        )
