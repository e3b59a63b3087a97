"""Step 8, for raw rows: the folds keep their column names, and are all read alike."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, Unpack, overload

from .. import evaluation
from ..errors import DataError, Setting, held_notices, notices_once
from ..models.model import ModelAlgorithm
from ..output.progress import progress
from ..tables.cells import Cell
from ..tables.columns import described, identifiers_among, read_variables, usable
from ..tables.inputs import Rows, as_table, split_off_labels
from ..tables.labels import (
    check_learnable,
    code_labels,
    find_classes,
    flag_order,
    label_reading,
    positive_last,
)
from ..tables.scoring import NEEDS_PROBABILITIES, paired
from ..tables.table import Table
from .learning import EvaluationOptions, logistic_probabilities, logistic_regression, zero_rule
from .metrics import accuracy_metric, f1_score, log_loss, precision, recall, roc_auc, roc_curve
from .preparing import check_n_folds, deal

Score = TypeVar("Score")
Algorithm = Callable[..., Iterable[object]]
Folds = Iterable[Iterable[int]]


class Split:
    """The order in which the rows are handed over, and each fold's places in that order."""

    def __init__(self, table: Table, n_folds: int, seed: int | None, folds: Folds | None) -> None:
        if folds is not None:
            self.order, self.folds = list(range(len(table))), _checked(folds, len(table))
            return
        check_n_folds(n_folds, len(table))
        labels = [row[-1] for row in table]
        with held_notices():
            classes = find_classes(labels, label_reading(table))
        codes = code_labels(labels, classes)
        check_learnable(codes, classes)
        self.order, self.folds = deal(codes, n_folds, seed)

    def positions(self) -> list[list[int]]:
        """Each fold's rows, by their positions in the table."""
        return [[self.order[place] for place in fold] for fold in self.folds]


def _checked(folds: Folds, n_rows: int) -> list[list[int]]:
    if not isinstance(folds, Iterable):
        problem = " takes lists of row indices. For a count, say "
        raise DataError(Setting("folds"), problem, Setting("n_folds", folds), ".")
    listed = [list(fold) if isinstance(fold, Iterable) else [] for fold in folds]
    for fold in listed or [[]]:
        valid = all(hasattr(i, "__index__") and 0 <= i < n_rows for i in fold)
        if not valid or not 0 < len(set(fold)) == len(fold) < n_rows:
            raise DataError(
                Setting("folds"),
                f" must be lists of row indices from 0 to {n_rows - 1}. Each must name at "
                "least one row, name none twice, and leave some rows to train on.",
            )
    return listed


def _prepared(
    table: Table, algorithm: Algorithm, options: Mapping[str, Any]
) -> tuple[Table, Algorithm, list[Cell]]:
    """Settle on the whole table what each column is, so that no fold reads one another way.

    Gives the table with that written down, the algorithm, and the classes in the algorithm's order.
    """
    if hasattr(algorithm, "fit") or not callable(algorithm):
        raise DataError(
            f"The algorithm must be a function of (train, test), not {algorithm!r}. "
            "Wrap a model like this: as_algorithm(LogisticRegression())."
        )
    if isinstance(algorithm, ModelAlgorithm):
        if options:
            problem = " belongs in the model, as in as_algorithm(LogisticRegression(l2=1))."
            raise DataError(Setting(next(iter(options))), problem)
        model, whole = algorithm.model, algorithm.start
        whole = whole or model.learn(
            model.training(*split_off_labels(table)), predictions_only=True
        )
        return whole.describe(table), algorithm.starting_from(whole), whole.classes

    X, labels = split_off_labels(table)
    classes = label_reading(table).learn(labels).values
    if algorithm in (logistic_regression, logistic_probabilities):
        return _described(table, X), algorithm, positive_last(classes, options.get("positive"))
    if algorithm is not zero_rule:
        with held_notices(), suppress(DataError):  # A user's own rule may read rows that we cannot.
            table = _described(table, X)
    return table, algorithm, classes


def _described(table: Table, X: Table) -> Table:
    variables = read_variables(X)
    readings = {variable.position: variable.reading for variable in usable(variables, X)}
    return described(table, readings, identifiers_among(variables))


def _told_the_classes(
    metric: Callable[..., Any], algorithm: Algorithm, classes: list[Cell]
) -> Callable[..., Any]:
    """A fold may lack a class, and a fit may have its own positive one, so our scores are told."""
    if not callable(metric):
        problem = f" takes a function, such as accuracy_metric, not {metric!r}."
        raise DataError(Setting("metric"), problem)
    if metric in (log_loss, roc_auc, roc_curve):
        # The labels 0 and 1 could pass for probabilities.
        model_labels = isinstance(algorithm, ModelAlgorithm) and not algorithm.probabilities
        if model_labels or algorithm in (logistic_regression, zero_rule):
            raise DataError(NEEDS_PROBABILITIES, kind="predictions")
        return partial(metric, classes=classes)
    if metric in (precision, recall, f1_score) and len(classes) == 2:
        return partial(metric, positive=classes[1])
    return metric


def _run(
    table: Table,
    split: Split,
    algorithm: Algorithm,
    metric: Callable[..., Any],
    args: tuple[object, ...],
    options: Mapping[str, Any],
) -> list[Any]:
    """Hand the folds to the one fold loop."""
    with notices_once(), progress("Cross-validating") as task:
        table, algorithm, classes = _prepared(table, algorithm, options)
        turns = iter(range(1, len(split.folds) + 1))

        def with_names(train: list[list[Cell]], test: list[list[Cell]]) -> Iterable[object]:
            task.description = f"Cross-validating, fold {next(turns)} of {len(split.folds)}"
            return algorithm(table.with_rows(train), table.with_rows(test), *args, **options)

        rows: list[Any] = list(map(list(table).__getitem__, split.order))
        metric = _told_the_classes(metric, algorithm, classes)
        return evaluation.evaluate_algorithm(rows, with_names, metric=metric, folds=split.folds)


@overload
def evaluate_algorithm(
    dataset: Rows,
    *,
    n_folds: int = 5,
    metric: Callable[..., float] = accuracy_metric,
    folds: Folds | None = None,
    **options: Unpack[EvaluationOptions],
) -> list[float]: ...


@overload
def evaluate_algorithm(
    dataset: Rows,
    algorithm: Algorithm,
    n_folds: int = 5,
    *args: object,
    seed: int | None = None,
    folds: Folds | None = None,
    metric: Callable[..., float] = accuracy_metric,
    **options: object,
) -> list[float]: ...


@overload
def evaluate_algorithm(
    dataset: Rows,
    algorithm: Algorithm = logistic_regression,
    n_folds: int = 5,
    *args: object,
    metric: Callable[..., Score],
    seed: int | None = None,
    folds: Folds | None = None,
    **options: object,
) -> list[Score]: ...


def evaluate_algorithm(
    dataset: Rows,
    algorithm: Algorithm = logistic_regression,
    n_folds: int = 5,
    *args: object,
    metric: Callable[..., Any] = accuracy_metric,
    seed: int | None = None,
    folds: Folds | None = None,
    **options: object,
) -> list[Any]:
    """One score for each fold, from `algorithm(train, test, *args, **options)`.

    The algorithm gets copies of the rows as they are, with None for the test labels. `folds` gives
    the test rows' positions, in place of a random split.
    """
    table = as_table(dataset)
    return _run(table, Split(table, n_folds, seed, folds), algorithm, metric, args, options)


def held_out_predictions(
    dataset: Rows,
    algorithm: Algorithm = logistic_regression,
    n_folds: int = 5,
    *args: object,
    seed: int | None = None,
    folds: Folds | None = None,
    **options: object,
) -> list[Any]:
    """Each row's prediction by the fold that held it back, in the dataset's order.

    >>> held_out_predictions([[1, "a"], [2, "a"], [3, "b"]], zero_rule, folds=[[0, 1], [2]])
    ['b', 'b', 'a']
    """
    table = as_table(dataset)
    split = Split(table, n_folds, seed, folds)
    positions = [i for fold in split.positions() for i in fold]
    if sorted(positions) != list(range(len(table))):
        raise DataError(Setting("folds"), " must hold back every row exactly once here.")
    by_fold = _run(table, split, algorithm, _predictions, args, options)
    in_order = dict(zip(positions, (p for fold in by_fold for p in fold)))
    return flag_order([in_order[i] for i in range(len(table))], getattr(by_fold[0], "classes", []))


def _predictions(actual: list[Cell], predicted: Iterable[object]) -> Iterable[object]:
    """In place of a score, the predictions themselves."""
    _, listed = paired(actual, predicted)
    return flag_order(listed, getattr(predicted, "classes", []))
