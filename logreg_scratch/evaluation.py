"""Step 8: k-fold cross-validation, which puts the other steps together.

Each fold takes one turn as the test rows, while the algorithm learns from all the others. So every
row is predicted once, by coefficients that have never seen it.
"""

from collections.abc import Callable, Iterable

from .algorithms import logistic_regression
from .loading import Dataset
from .metrics import accuracy_metric
from .splitting import deal_folds, shuffled


def evaluate_algorithm(
    dataset: Dataset,
    algorithm: Callable[..., object] = logistic_regression,
    n_folds: int = 5,
    *args: object,
    metric: Callable[..., float] = accuracy_metric,
    seed: int | None = None,
    folds: Iterable[list[int]] | None = None,
    **options: object,
) -> list[float]:
    """One score for each fold, from `algorithm(train, test, *args, **options)`.

    `folds` gives each fold's rows by position, in place of a random split.

    >>> def above_four(train, test):
    ...     return [int(row[0] > 4) for row in test]
    >>> dataset = [[1, 0], [2, 0], [3, 1], [4, 0], [5, 1], [6, 1]]
    >>> evaluate_algorithm(dataset, above_four, folds=[[0, 5], [1, 2], [3, 4]])
    [100.0, 50.0, 100.0]
    """
    if folds is None:
        dataset = [dataset[i] for i in shuffled(len(dataset), seed)]
        folds = deal_folds([row[-1] for row in dataset], n_folds)

    scores = []
    for fold in folds:
        held_back = set(fold)
        train = [list(row) for i, row in enumerate(dataset) if i not in held_back]
        test = [[*dataset[i][:-1], None] for i in fold]  # No label, so the algorithm cannot peek.
        actual = [dataset[i][-1] for i in fold]
        predicted = algorithm(train, test, *args, **options)
        scores.append(metric(actual, predicted))
    return scores
