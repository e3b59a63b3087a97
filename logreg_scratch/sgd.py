"""Step 5: learn the coefficients by stochastic gradient descent (SGD), one row at a time.

For a row with features x, label y and predicted probability p:

    b_j = b_j + rate * (y - p) * x_j        (x_0 = 1, for the intercept)

(y - p) * x_j is the downhill slope of that row's log loss; this folder's README derives it.
The rate says how far to step. An epoch is one pass over all the rows.
"""

from collections.abc import Callable, Iterator, Sequence
from math import ceil, hypot
from typing import Any

from .loading import Dataset, Row
from .normalization import centres_and_spreads, rescale
from .prediction import dot, row_loss, score, sigmoid
from .splitting import shuffler

Example = tuple[Row, float]
Mix = Callable[[list[Example]], None] | None  # A function such as random.shuffle, or None.


def as_example(row: Row) -> Example:
    """A row as x and y, with the intercept's 1 in front of the features."""
    return [1.0, *row[:-1]], float(row[-1])


def run_epoch(b: list[float], examples: list[Example], rate: float, loss: str = "log") -> None:
    """Step the coefficients b downhill, in place, once for each example.

    >>> b = [0.0, 0.0]
    >>> run_epoch(b, [as_example([2.0, 1])], rate=0.1)  # p = 0.5, so the step is 0.1 * (1 - 0.5)
    >>> b
    [0.05, 0.1]
    """
    positions = range(len(b))
    for x, y in examples:
        p = sigmoid(dot(b, x))
        step = rate * (y - p)
        if loss == "squared":  # Descending (y - p)^2 / 2 instead gives this extra factor.
            step *= p * (1.0 - p)
        for j in positions:
            b[j] += step * x[j]


def descend(
    examples: list[Example], l_rate: float, n_epoch: int, loss: str, decay: bool, mix: Mix
) -> Iterator[list[float]]:
    """The whole loop: start with all coefficients at 0, and yield them after each epoch.

    Mixing the rows and lowering the rate keep the end of a sorted file from having the last word.
    """
    first_x, _ = examples[0]
    b = [0.0] * len(first_x)
    for epoch in range(n_epoch):
        if mix:
            mix(examples)
        rate = l_rate * (1 - epoch / n_epoch) ** 2 if decay else l_rate
        run_epoch(b, examples, rate, loss)
        yield b.copy()


def mean_loss(dataset: Dataset, coefficients: Sequence[float]) -> float:
    """The mean of the rows' log losses: the number that SGD makes small.

    >>> round(mean_loss([[5.0, 0], [2.0, 1]], [0.0, 0.0]), 3)  # Guessing costs log(2).
    0.693
    """
    losses = [row_loss(score(row[:-1], coefficients), row[-1]) for row in dataset]
    return sum(losses) / len(losses)


# That is all of SGD. What follows chooses the rate and the epochs, if you have given none.


def shortened(x: Row, typical: float) -> Row:
    """At most five times the typical length, so that a typing error cannot throw b far off."""
    length = hypot(*x)  # The root of x0^2 + x1^2 + ...
    return [x_j * 5 * typical / length for x_j in x] if length > 5 * typical else x


def descend_centred(
    train: Dataset, n_epoch: int, loss: str, decay: bool, mix: Mix
) -> Iterator[list[float]]:
    """The same loop on centred columns of like spread, where one rule for the rate suits all.

    A step moves its own row's score by rate * (y - p) * length^2, so the rate is 0.7 / length^2
    for the median row. Many rows need less haste: it is at most 400 / rows.
    """
    centres, spreads = centres_and_spreads(train)
    examples = [as_example([*rescale(row[:-1], centres, spreads), row[-1]]) for row in train]
    typical = sorted(hypot(*x) for x, _ in examples)[len(examples) // 2]  # The median length.
    examples = [(shortened(x, typical), y) for x, y in examples]
    l_rate = min(0.7 / typical**2, 400 / len(train))
    l_rate = l_rate if decay else l_rate / 20  # A steady rate must be low, or b never settles.
    for b in descend(examples, l_rate, n_epoch, loss, decay, mix):
        # Convert back: b * (x - centre) / spread = slope * x - slope * centre.
        slopes = [b_j / spread for b_j, spread in zip(b[1:], spreads)]
        yield [b[0] - dot(slopes, centres), *slopes]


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
    """The coefficients after each epoch. With a given rate, the rows should be scaled first."""
    if n_epoch is None:
        n_epoch = min(max(4, ceil(12_000 / len(train))), 200)  # 12,000 steps, in 4 to 200 epochs.
    mix = shuffler(seed) if shuffle else None
    if l_rate is None:
        return descend_centred(train, n_epoch, loss, decay, mix)
    return descend([as_example(row) for row in train], l_rate, n_epoch, loss, decay, mix)


def coefficients_sgd(
    train: Dataset, l_rate: float | None = None, n_epoch: int | None = None, **options: Any
) -> list[float]:
    """The coefficients after the last epoch. The options are those just above.

    >>> train = [[0, 0], [0, 0], [0, 1], [1, 0], [1, 1], [1, 1]]  # Odds of 1:2, then 2:1.
    >>> [round(b, 1) for b in coefficients_sgd(train)]  # log(1/2) and log(4)
    [-0.7, 1.4]
    """
    history = list(sgd_epochs(train, l_rate, n_epoch, **options))
    return history[-1]
