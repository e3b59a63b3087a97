"""Step 8: k-fold cross-validation, which puts the other steps together.

Each fold takes one turn as the test rows, while the algorithm learns from all the others.
"""

from collections.abc import Callable, Iterable

from .algorithms import logistic_regression
from .metrics import accuracy_metric
from .splitting import deal_folds, shuffled
from .tables.cells import Cell
from .tables.checks import check_algorithm, check_folds
from .tables.labels import check_learnable
from .tables.problems import notices_once
from .tables.table import Dataset, as_table, copy_rows


@notices_once
def evaluate_algorithm(
    dataset: Dataset,
    algorithm: Callable[..., Iterable[Cell]] = logistic_regression,
    n_folds: int = 5,
    *args: Cell,
    metric: Callable[..., Cell] = accuracy_metric,
    seed: int | None = None,
    folds: Iterable[Iterable[int]] | None = None,
    **options: Cell,
) -> list[Cell]:
    """One score for each fold, from `algorithm(train, test, *args, **options)`.

    `folds` gives the test rows' positions, in place of a random split.

    >>> def above_four(train, test):
    ...     return [int(row[0] > 4) for row in test]
    >>> dataset = [[1, 0], [2, 0], [3, 1], [4, 0], [5, 1], [6, 1]]
    >>> evaluate_algorithm(dataset, above_four, folds=[[0, 5], [1, 2], [3, 4]])
    [100.0, 50.0, 100.0]
    """
    check_algorithm(algorithm, metric)
    table = as_table(dataset)
    if folds is None:
        positions = shuffled(len(table), seed)
        folds = deal_folds(table, positions, n_folds)
        check_learnable([row[-1] for row in table])
    else:
        positions = list(range(len(table)))
        folds = check_folds(folds, len(table))

    scores = []
    for fold in folds:
        held_back = set(fold)
        train = copy_rows(table, [i for i in positions if i not in held_back])
        test = copy_rows(table, fold)
        actual = [row[-1] for row in test]
        for row in test:
            row[-1] = None  # The algorithm cannot peek.
        predicted = algorithm(train, test, *args, **options)
        scores.append(metric(actual, predicted))
    return scores
