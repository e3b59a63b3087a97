"""Batch and mini-batch gradient descent: the slope of sgd.py, averaged over many rows.

The rows that one step looks at are a batch. For a batch of m rows, out of n training rows:

    g_j = (the sum over the batch of (p - y) * x_j) / m        (x_0 = 1, for the intercept)
    b_j = b_j - rate * (g_j + l2 * b_j / n)                    (with no l2 term for the intercept)

g is the gradient of the mean log loss. It points uphill, so the step goes against it. The l2 term
is the slope of a ridge penalty, which holds the coefficients back. It is Andrew Ng's lambda.

The rate stays constant, and the rows are used as they are, so scale them first. Like the eight
tutorial modules, this file trusts its input.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from .loading import Dataset
from .prediction import dot, sigmoid
from .sgd import as_example
from .splitting import shuffler


def gradient(dataset: Dataset, coefficients: Sequence[float]) -> list[float]:
    """The slope of mean_loss along each coefficient, the intercept's first.

    >>> gradient([[1.0, 0], [3.0, 1]], [0.0, 0.0])  # p - y is 0.5, and then -0.5.
    [0.0, -0.5]
    """
    sums = [0.0] * len(coefficients)
    for row in dataset:
        x, y = as_example(row)
        p = sigmoid(dot(coefficients, x))
        for j in range(len(sums)):
            sums[j] += (p - y) * x[j]
    return [total / len(dataset) for total in sums]


def batch_epochs(
    train: Dataset,
    l_rate: float,
    n_epoch: int,
    *,
    batch_size: int | None = None,
    l2: float = 0.0,
    seed: int | None = 0,
) -> Iterator[list[float]]:
    """Start with all coefficients at 0, and yield them after each epoch.

    With no batch_size, an epoch is one step on all the rows. Otherwise each epoch shuffles the
    rows and cuts them into batches of that size. The last batch takes whatever is left.

    >>> list(batch_epochs([[1.0, 0], [3.0, 1]], l_rate=0.1, n_epoch=1))  # 0 - 0.1 * -0.5
    [[0.0, 0.05]]
    """
    rows = list(train)
    n = len(rows)
    if batch_size is None:
        batch_size = n
    n_features = len(rows[0]) - 1
    b = [0.0] * (1 + n_features)
    shuffle_in_place = shuffler(seed)
    for _ in range(n_epoch):
        if batch_size < n:  # The order does not matter to a batch of all the rows.
            shuffle_in_place(rows)
        for first in range(0, n, batch_size):
            g = gradient(rows[first : first + batch_size], b)
            b[0] -= l_rate * g[0]
            for j in range(1, len(b)):
                b[j] -= l_rate * (g[j] + l2 * b[j] / n)
        yield b.copy()


def coefficients_batch(train: Dataset, l_rate: float, n_epoch: int, **options: Any) -> list[float]:
    """The coefficients after the last epoch. The options are those of batch_epochs.

    >>> train = [[0, 0], [0, 0], [0, 1], [1, 0], [1, 1], [1, 1]]  # Odds of 1:2, then 2:1.
    >>> [round(b, 3) for b in coefficients_batch(train, 2.0, 200)]  # log(1/2) and log(4)
    [-0.693, 1.386]
    """
    history = list(batch_epochs(train, l_rate, n_epoch, **options))
    return history[-1]
