"""Step 8, for raw rows: the folds keep their column names, and are all read alike."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from inspect import signature
from itertools import count
from typing import Any

from .. import evaluation
from ..errors import DataError, Setting, held_notices, notices_once
from ..models.estimators import ModelAlgorithm
from ..output.progress import progress
from ..tables.cells import Cell, spell
from ..tables.inputs import Rows, as_table, features_and_labels
from ..tables.labels import code_labels, find_classes, label_reading, positive_last
from ..tables.probabilities import flag_order
from ..tables.sample import Sample, read_sample, without_gaps
from ..tables.scoring import paired
from ..tables.table import Table
from .learning import logistic_probabilities, logistic_regression
from .metrics import accuracy_metric
from .preparing import check_n_folds, deal

Algorithm = Callable[..., Iterable[object]]
Folds = Iterable[Iterable[int]]
Split = tuple[list[int], list[list[int]]]  # The rows' order, and each fold's places in that order.


def split_table(table: Table, n_folds: int, seed: int | None, folds: Folds | None) -> Split:
    if folds is not None:
        return list(range(len(table))), _checked(folds, len(table))
    check_n_folds(n_folds, len(table))
    labels = [row[-1] for row in table]
    with held_notices():
        classes = find_classes(labels, label_reading(table))
    codes = code_labels(labels, classes)
    for code, size in Counter(codes).items():
        if size == 1:
            raise DataError(
                f"Class {spell(classes[code])} has a single row, which cannot be both learned "
                "from and tested. Add more such rows, or correct or remove that one.",
                kind="label",
            )
    return deal(codes, n_folds, seed)


def _checked(folds: Folds, n_rows: int) -> list[list[int]]:
    if not isinstance(folds, Iterable):
        problem = " takes lists of row indices. For a count, say "
        raise DataError(Setting("folds"), problem, Setting("n_folds", folds), ".")
    listed = [list(fold) if isinstance(fold, Iterable) else [] for fold in folds]
    for fold in listed or [[]]:
        whole = all(hasattr(i, "__index__") and not isinstance(i, Iterable) for i in fold)
        if not whole or not 0 < len({i for i in fold if 0 <= i < n_rows}) == len(fold) < n_rows:
            raise DataError(
                Setting("folds"),
                f" must be lists of row indices from 0 to {n_rows - 1}. Each must name at "
                "least one row, name none twice, and leave some rows to train on.",
            )
    return listed


def _read(
    table: Table, algorithm: Algorithm, options: Mapping[str, Any]
) -> tuple[Table | Sample, list[Cell]]:
    """Settle on the whole table what each column is, so that no fold reads one another way.

    Our own algorithms take their rows from a Sample, which saves reading them again. Any other
    gets them as they are, from a Table. Also gives the classes, in the algorithm's order.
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
        sample = algorithm.read(table)
        without_gaps(sample, algorithm.model.missing)  # So that the notice counts all the rows.
        return sample, sample.classes
    X, labels = features_and_labels(table)
    positive = {**getattr(algorithm, "keywords", {}), **options}.get("positive")
    if algorithm in (logistic_regression, logistic_probabilities):
        sample = read_sample(X, labels)
        return sample, positive_last(sample.classes, positive)
    with held_notices(), suppress(DataError):  # A user's own rule may read rows that we cannot.
        sample = read_sample(X, labels)
        table = table.settled(sample.features, sample.identifiers)
    return table, positive_last(label_reading(table).learn(labels).values, positive)


def _told_the_classes(metric: Callable[..., Any], classes: list[Cell]) -> Callable[..., Any]:
    """A fold may lack a class, and a fit may have its own positive one.

    So a score that has classes=None or positive=None among its arguments is told them.
    """
    if not callable(metric):
        problem = f" takes a function, such as accuracy_metric, not {metric!r}."
        raise DataError(Setting("metric"), problem)
    facts = {"classes": classes, "positive": classes[1] if len(classes) == 2 else None}
    with suppress(ValueError):  # A built-in function may have no signature.
        unset = {name for name, p in signature(metric).parameters.items() if p.default is None}
        metric = partial(metric, **{name: facts[name] for name in unset & facts.keys()})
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
    order, folds = split
    turns = count(1)
    with notices_once(), progress("Cross-validating") as task:
        source, classes = _read(table, algorithm, options)
        rows: list[Any] = list(table)
        if isinstance(source, Sample):  # Each row's position stands in for its features.
            code_labels([row[-1] for row in rows], classes)  # Refuses a row without a label.
            rows = [[i, row[-1]] for i, row in enumerate(rows)]

        def part(rows: list[Any]) -> Table | Sample:
            if isinstance(source, Sample):
                return source.subset([i for i, _ in rows])
            return source.with_rows(rows)

        def one_fold(train: list[Any], test: list[Any]) -> Iterable[object]:
            task.description = f"Cross-validating, fold {next(turns)} of {len(folds)}"
            return algorithm(part(train), part(test), *args, **options)

        rows, metric = [rows[i] for i in order], _told_the_classes(metric, classes)
        return evaluation.evaluate_algorithm(rows, one_fold, metric=metric, folds=folds)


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
    """Cross-validate: one `metric` score for each of n_folds folds. See evaluation.py.

    Each fold calls algorithm(train, test, *args, **options) on copies of the rows as they are, with
    None for the test labels. A `seed` repeats the split, and `folds` gives your own, by position.

    >>> evaluate_algorithm([[1, "fail"], [5, "pass"]] * 4, n_folds=2)
    [100.0, 100.0]
    """
    table = as_table(dataset)
    return _run(table, split_table(table, n_folds, seed, folds), algorithm, metric, args, options)


def held_out_predictions(
    dataset: Rows,
    algorithm: Algorithm = logistic_regression,
    n_folds: int = 5,
    *args: object,
    seed: int | None = None,
    folds: Folds | None = None,
    **options: object,
) -> list[Any]:
    """Each row's prediction by the fold that held it back. The arguments are evaluate_algorithm's.

    >>> held_out_predictions([[1, "fail"], [5, "pass"]] * 2, n_folds=2)  # See evaluation.py.
    ['fail', 'pass', 'fail', 'pass']
    """
    table = as_table(dataset)
    split = order, places = split_table(table, n_folds, seed, folds)
    positions = [order[place] for fold in places for place in fold]
    if sorted(positions) != list(range(len(table))):
        raise DataError(Setting("folds"), " must hold back every row exactly once here.")
    by_fold = _run(table, split, algorithm, _predictions, args, options)
    in_order = dict(zip(positions, (p for fold in by_fold for p in fold)))
    return flag_order([in_order[i] for i in range(len(table))], getattr(by_fold[0], "classes", []))


def _predictions(actual: list[Cell], predicted: Iterable[object]) -> Iterable[object]:
    """In place of a score, the predictions themselves."""
    _, listed = paired(actual, predicted)
    return flag_order(listed, getattr(predicted, "classes", []))
