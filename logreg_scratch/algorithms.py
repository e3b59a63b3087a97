"""Step 6: whole algorithms. Each takes training rows and test rows, and predicts the test labels.

Logistic regression is four moves: scale, learn, predict, classify. The scale and the coefficients
come from the training rows alone, so nothing about the test rows can leak into them.
"""

from typing import Any

from .loading import Dataset
from .normalization import dataset_minmax, normalize_rows
from .prediction import predict
from .sgd import coefficients_sgd


def scale_by_train(train: Dataset, test: Dataset) -> tuple[Dataset, Dataset]:
    """The first move: scale both sets of rows, by the ranges of the training rows alone.

    >>> scale_by_train([[20, 0], [40, 1]], [[50, None]])
    ([[0.0, 0], [1.0, 1]], [[1.5, None]])
    """
    minmax = dataset_minmax(train)
    return normalize_rows(train, minmax), normalize_rows(test, minmax)


def logistic_probabilities(
    train: Dataset,
    test: Dataset,
    l_rate: float | None = None,
    n_epoch: int | None = None,
    *,
    loss: str = "log",
    shuffle: bool = True,
    decay: bool = True,
    seed: int | None = 0,
) -> list[float]:
    """Each test row's probability of a 1, which is what log_loss and roc_auc judge.

    >>> train = [[0, 0], [0, 0], [0, 1], [1, 0], [1, 1], [1, 1]]
    >>> [round(p, 2) for p in logistic_probabilities(train, [[0, None], [1, None]], 0.5, 200)]
    [0.33, 0.67]
    """
    if l_rate is not None:  # With no rate, SGD scales the columns for itself.
        train, test = scale_by_train(train, test)
    b = coefficients_sgd(train, l_rate, n_epoch, loss=loss, shuffle=shuffle, decay=decay, seed=seed)
    return [predict(row, b) for row in test]


def classify(p: float, threshold: float = 0.5) -> int:
    """The last move: 1 if the probability reaches the threshold, and 0 if not.

    >>> classify(0.49), classify(0.5)  # round(0.5) would give 0.
    (0, 1)
    """
    return 1 if p >= threshold else 0


def logistic_regression(
    train: Dataset,
    test: Dataset,
    l_rate: float | None = None,
    n_epoch: int | None = None,
    *,
    threshold: float = 0.5,
    **options: Any,
) -> list[int]:
    """Each test row's predicted label. The options are those of logistic_probabilities.

    >>> train = [[1, 0], [2, 0], [4, 1], [5, 1]]
    >>> logistic_regression(train, [[1.5, None], [4.5, None]], l_rate=0.5, n_epoch=100)
    [0, 1]
    """
    probabilities = logistic_probabilities(train, test, l_rate, n_epoch, **options)
    return [classify(p, threshold) for p in probabilities]


def zero_rule(train: Dataset, test: Dataset) -> list[float]:
    """The baseline to beat: ignore the features, and always predict the commonest label.

    >>> zero_rule([[1, 0], [2, 0], [3, 1]], [[4, None], [5, None]])
    [0, 0]
    """
    labels = [row[-1] for row in train]
    commonest = max(sorted(set(labels)), key=labels.count)
    return [commonest] * len(test)
