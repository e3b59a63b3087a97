"""The command's cross-validation, and the figures that it is judged by."""

from argparse import Namespace
from collections import Counter
from dataclasses import dataclass
from math import log
from typing import Any

from ..models.estimators import LogisticRegression, as_algorithm
from ..public.evaluation import evaluate_algorithm, split_table
from ..public.metrics import log_loss
from ..tables.cells import Cell
from ..tables.table import Table

Folds = list[list[int]]  # The positions of each fold's rows.


@dataclass
class FoldResult:
    """A fold's test rows: their true labels, and the probabilities that they were given."""

    actual: list[Cell]
    probabilities: list[Any]


def deal(args: Namespace, dataset: Table) -> Folds:
    order, places = split_table(dataset, args.folds, args.seed, folds=None)
    # The file's own order is all the same to an exact fit, and is quicker to walk through.
    return [sorted(order[place] for place in fold) for fold in places]


def cross_validate(model: LogisticRegression, dataset: Table, folds: Folds) -> list[FoldResult]:
    """Each fold's labels and probabilities. They are kept, so that one run gives every score."""
    algorithm = as_algorithm(model, probabilities=True)
    return evaluate_algorithm(dataset, algorithm, metric=FoldResult, folds=folds)


def mean(values: list[float]) -> float:
    return sum(values) / len(values)


def mean_log_loss(folds: list[FoldResult], classes: list[Cell]) -> float:
    return mean([log_loss(fold.actual, fold.probabilities, classes=classes) for fold in folds])


def guessing_loss(dataset: Table) -> float:
    """The log loss of giving every row each class's share of the table."""
    sizes = Counter(row[-1] for row in dataset).values()
    return sum(size * log(len(dataset) / size) for size in sizes) / len(dataset)
