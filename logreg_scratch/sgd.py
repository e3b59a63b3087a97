"""Step 5: learn the coefficients by stochastic gradient descent (SGD), one row at a time.

For a row with features x, label y and predicted probability p:

    b_j = b_j + rate * (y - p) * x_j        (x_0 = 1, for the intercept)

(y - p) * x_j is the downhill slope of that row's log loss; this folder's README derives it.
The learning rate says how far to step. An epoch is one pass over all the rows.

This file leaves out how to choose the rate and the number of epochs. If you give none, tuning.py
chooses them, and you may skip that file.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from . import tuning
from .loading import Dataset, Row
from .prediction import dot, row_loss, score, sigmoid
from .splitting import shuffler

Example = tuple[Row, float]


def as_example(row: Row) -> Example:
    """A row as x and y, with the intercept's 1 in front of the features.

    >>> as_example([2.0, 1])
    ([1.0, 2.0], 1.0)
    """
    return [1.0, *row[:-1]], float(row[-1])


def update(b: list[float], x: Row, y: float, p: float, rate: float, loss: str = "log") -> None:
    """Take one step, in place: b_j = b_j + rate * (y - p) * x_j.

    >>> b = [0.0, 0.0]
    >>> update(b, x=[1.0, 2.0], y=1, p=0.5, rate=0.1)  # The step is 0.1 * (1 - 0.5) = 0.05.
    >>> b
    [0.05, 0.1]
    """
    step = rate * (y - p)
    if loss == "squared":  # Descending (y - p)^2 / 2 instead gives this extra factor.
        step *= p * (1.0 - p)
    for j, x_j in enumerate(x):
        b[j] += step * x_j


def run_epoch(b: list[float], examples: list[Example], rate: float, loss: str = "log") -> None:
    """Predict each example in turn, and update the coefficients b from its error.

    >>> b = [0.0, 0.0]
    >>> run_epoch(b, [as_example([2.0, 1]), as_example([0.0, 0])], rate=0.1)
    >>> [round(b_j, 4) for b_j in b]
    [-0.0012, 0.1]
    """
    for x, y in examples:
        p = sigmoid(dot(b, x))
        update(b, x, y, p, rate, loss)


def falling_rate(l_rate: float, epoch: int, n_epoch: int) -> float:
    """l_rate * (the share of the epochs that is left)^2: long steps first, and short ones last.

    >>> [falling_rate(0.8, epoch, 4) for epoch in range(4)]
    [0.8, 0.45, 0.2, 0.05]
    """
    return l_rate * (1 - epoch / n_epoch) ** 2


def plan_epochs(
    train: Dataset, l_rate: float, n_epoch: int, shuffle: bool, decay: bool, seed: int | None
) -> Iterator[tuple[list[Example], float]]:
    """For each epoch, the examples in the order in which to take them, and the rate.

    Shuffling the rows and letting the rate fall (decay) keep the end of a sorted file from having
    the last word.
    """
    examples = [as_example(row) for row in train]
    shuffle_in_place = shuffler(seed)
    for epoch in range(n_epoch):
        if shuffle:
            shuffle_in_place(examples)
        rate = falling_rate(l_rate, epoch, n_epoch) if decay else l_rate
        yield examples, rate


def descend(
    train: Dataset,
    l_rate: float,
    n_epoch: int,
    loss: str,
    shuffle: bool,
    decay: bool,
    seed: int | None,
) -> Iterator[list[float]]:
    """The whole loop: start with all coefficients at 0, and yield them after each epoch."""
    n_features = len(train[0]) - 1
    b = [0.0] * (1 + n_features)
    for examples, rate in plan_epochs(train, l_rate, n_epoch, shuffle, decay, seed):
        run_epoch(b, examples, rate, loss)
        yield b.copy()


def descend_tuned(
    train: Dataset, n_epoch: int, loss: str, shuffle: bool, decay: bool, seed: int | None
) -> Iterator[list[float]]:
    """The same update, where tuning.py scales the rows and gives each step a rate of its own."""
    scaling = tuning.Scaling(train)
    n_features = len(train[0]) - 1
    b = [0.0] * (1 + n_features)
    how_wrong = partial(tuning.wrongness, b)
    for steps in tuning.plan_steps(train, scaling, how_wrong, n_epoch, shuffle, decay, seed):
        for x, y, rate in steps:
            p = sigmoid(dot(b, x))
            update(b, x, y, p, rate, loss)
        yield scaling.convert_back(b)


def sgd_epochs(
    train: Dataset,
    l_rate: float | None = None,
    n_epoch: int | None = None,
    *,
    loss: str = "log",
    shuffle: bool = True,
    decay: bool = True,
    seed: int | None = 0,
) -> Iterator[list[float]]:
    """The coefficients after each epoch. If you give a learning rate, scale the rows first."""
    if n_epoch is None:
        n_epoch = tuning.choose_epochs(train)
    if l_rate is None:
        return descend_tuned(train, n_epoch, loss, shuffle, decay, seed)
    return descend(train, l_rate, n_epoch, loss, shuffle, decay, seed)


def coefficients_sgd(
    train: Dataset, l_rate: float | None = None, n_epoch: int | None = None, **options: Any
) -> list[float]:
    """The coefficients after the last epoch. The options are those of sgd_epochs.

    >>> train = [[0, 0], [0, 0], [0, 1], [1, 0], [1, 1], [1, 1]]  # Odds of 1:2, then 2:1.
    >>> [round(b, 1) for b in coefficients_sgd(train, 0.5, 200)]  # log(1/2) and log(4)
    [-0.7, 1.4]
    """
    history = list(sgd_epochs(train, l_rate, n_epoch, **options))
    return history[-1]


def mean_loss(dataset: Dataset, coefficients: Sequence[float]) -> float:
    """The mean of the rows' log losses: the number that SGD makes small.

    >>> round(mean_loss([[5.0, 0], [2.0, 1]], [0.0, 0.0]), 3)  # Guessing costs log(2).
    0.693
    """
    losses = [row_loss(score(row[:-1], coefficients), row[-1]) for row in dataset]
    return sum(losses) / len(losses)
