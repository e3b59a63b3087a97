"""Step 5: learn the coefficients by stochastic gradient descent (SGD), one row at a time.

For a row with features x, label y and predicted probability p:

    b_j = b_j + rate * (y - p) * x_j        (x_0 = 1, for the intercept)

(y - p) * x_j is the downhill slope of that row's log loss; this folder's README derives it.
The rate says how far to step. An epoch is one pass over all the rows, which should be scaled.
"""

from collections.abc import Iterator, Sequence
from itertools import compress
from math import ceil

from .loading import Dataset, Row
from .prediction import dot, row_loss, score, sigmoid
from .splitting import shuffler

Example = tuple[Row, float, list[int]]


def as_example(row: Row) -> Example:
    """A row as x, y and the places where x is not 0: no other coefficient can change.

    >>> as_example([0.0, 0.7, 1])
    ([1.0, 0.0, 0.7], 1.0, [0, 2])
    """
    x = [1.0, *row[:-1]]
    return x, float(row[-1]), list(compress(range(len(x)), x))


def run_epoch(b: list[float], examples: list[Example], rate: float, loss: str = "log") -> None:
    """Step the coefficients b downhill, in place, once for each example.

    >>> b = [0.0, 0.0]
    >>> run_epoch(b, [as_example([2.0, 1])], rate=0.1)  # p = 0.5, so the step is 0.1 * (1 - 0.5)
    >>> b
    [0.05, 0.1]
    """
    squared = loss == "squared"
    for x, y, nonzero in examples:
        p = sigmoid(dot(b, x))
        step = rate * (y - p)
        if squared:  # Descending (y - p)^2 / 2 instead gives this extra factor.
            step *= p * (1.0 - p)
        for j in nonzero:
            b[j] += step * x[j]


def choose_rate(examples: list[Example], bold: bool) -> float:
    """A step moves its own row's score by rate * (y - p) * dot(x, x): large rows need a low rate.

    A bold rate overshoots at first, but covers far more ground, and then has to settle down.

    >>> rows = [as_example([1.0, 0]), as_example([5.0, 1]), as_example([1.0, 1])]  # 2, 26 and 2.
    >>> choose_rate(rows, bold=True), choose_rate(rows, bold=False)
    (1.2, 0.05)
    """
    mean_size = sum(dot(x, x) for x, _, _ in examples) / len(examples)
    return (12 if bold else 0.5) / mean_size


def choose_epochs(n_rows: int) -> int:
    """Enough epochs for 27,000 steps, which most tables need, and at least 5 to lower the rate in.

    >>> choose_epochs(20), choose_epochs(20_000)
    (1350, 5)
    """
    return max(5, ceil(27_000 / n_rows))


def epoch_rates(
    examples: list[Example], l_rate: float | None, n_epoch: int | None, decay: bool
) -> list[float]:
    """The rate in each epoch. With `decay`, it is l_rate * (the share of the run that is left)^2.

    A rate that is ours to choose starts boldly if it has time to fall, and then falls faster.

    >>> epoch_rates([as_example([1.0, 0])], l_rate=16.0, n_epoch=4, decay=True)
    [16.0, 9.0, 4.0, 1.0]
    """
    enough = choose_epochs(len(examples))
    if n_epoch is None:
        n_epoch = enough
    bold = l_rate is None and decay and n_epoch >= enough
    if l_rate is None:
        l_rate = choose_rate(examples, bold)
    if not decay:
        return [l_rate] * n_epoch
    power = 4 if bold else 2
    return [l_rate * (1 - epoch / n_epoch) ** power for epoch in range(n_epoch)]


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
    """Start with all coefficients at 0, and yield them after each epoch.

    Shuffling and a falling rate keep the last rows of a sorted file from having the last word.
    """
    examples = [as_example(row) for row in train]
    mix = shuffler(seed)
    b = [0.0] * len(train[0])
    for rate in epoch_rates(examples, l_rate, n_epoch, decay):
        if shuffle:
            mix(examples)
        run_epoch(b, examples, rate, loss)
        yield b.copy()


def coefficients_sgd(
    train: Dataset, l_rate: float | None = None, n_epoch: int | None = None, **options: object
) -> list[float]:
    """The coefficients after the last epoch. The options are those of sgd_epochs.

    >>> train = [[0, 0], [0, 0], [0, 1], [1, 0], [1, 1], [1, 1]]  # Odds of 1:2, then 2:1.
    >>> [round(b, 2) for b in coefficients_sgd(train)]  # log(1/2) and log(4)
    [-0.69, 1.39]
    """
    *_, last = sgd_epochs(train, l_rate, n_epoch, **options)  # type: ignore[arg-type]
    return last


def mean_loss(dataset: Dataset, coefficients: Sequence[float]) -> float:
    """The mean of the rows' log losses: the number that SGD makes small.

    >>> round(mean_loss([[5.0, 0], [2.0, 1]], [0.0, 0.0]), 3)  # Guessing costs log(2).
    0.693
    """
    losses = [row_loss(score(row[:-1], coefficients), row[-1]) for row in dataset]
    return sum(losses) / len(losses)
