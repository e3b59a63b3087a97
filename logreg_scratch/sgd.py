"""Step 5: learn the coefficients by stochastic gradient descent, one row at a time.

For a row with features x, label y and predicted probability p:

    b_j = b_j + rate * (y - p) * x_j        (x_0 = 1, for the intercept)

(y - p) * x_j is the downhill slope of that row's log loss; this folder's README derives it.
Left to algorithms.py: scaling, text, gaps, and labels other than 0 and 1.
"""

from collections.abc import Iterator, Sequence

from .prediction import dot, row_loss, score, sigmoid
from .splitting import shuffler
from .tables.cells import Cell
from .tables.checks import check_progress, check_training, numeric_rows
from .tables.table import Dataset, Row

Example = tuple[list[float], float, list[int]]


def as_example(row: Row) -> Example:
    """A row as x, y and the places where x is not 0: no other coefficient can change."""
    x = [1.0, *row[:-1]]
    return x, float(row[-1]), [j for j, x_j in enumerate(x) if x_j]


def update(b: list[float], examples: list[Example], rate: float, loss: str = "log") -> None:
    """Step the coefficients b downhill, in place, once for each example.

    >>> b = [0.0, 0.0]
    >>> update(b, [as_example([2.0, 1])], rate=0.1)  # p = 0.5, so the step is 0.1 * (1 - 0.5)
    >>> b
    [0.05, 0.1]
    """
    squared = loss == "squared"
    for x, y, nonzero in examples:
        p = sigmoid(dot(b, x))
        step = rate * (y - p)
        if squared:  # The popular tutorial descends (y - p)^2 / 2, which has this extra factor.
            step *= p * (1.0 - p)
        for j in nonzero:
            b[j] += step * x[j]


def sgd_epochs(
    train: Dataset,
    l_rate: float = 0.1,
    n_epoch: int = 100,
    *,
    loss: str = "log",
    shuffle: bool = True,
    decay: bool = True,
    seed: int | None = 0,
) -> Iterator[list[float]]:
    """Yield the coefficients after each epoch, which is one pass over the rows.

    Shuffling and a falling rate keep the last rows of a sorted file from having the last word.
    """
    check_training(train, l_rate, n_epoch, loss)
    examples = [as_example(row) for row in train]
    b = [0.0] * len(train[0])
    mix = shuffler(seed)
    for epoch in range(n_epoch):
        if shuffle:
            mix(examples)
        rate = l_rate * (1 - epoch / n_epoch) ** 2 if decay else l_rate
        update(b, examples, rate, loss)
        yield b.copy()
    final_loss = sum(row_loss(dot(b, x), y) for x, y, _ in examples) / len(examples)
    check_progress(train, l_rate, final_loss)


def coefficients_sgd(
    train: Dataset, l_rate: float = 0.1, n_epoch: int = 100, **options: Cell
) -> list[float]:
    """The coefficients after the last epoch.

    >>> train = [[0, 0], [0, 0], [0, 1], [1, 0], [1, 1], [1, 1]]  # Odds of 1:2, then 2:1.
    >>> [round(b, 1) for b in coefficients_sgd(train, l_rate=1.0)]  # log(1/2) and log(4)
    [-0.7, 1.4]
    """
    *_, last = sgd_epochs(train, l_rate, n_epoch, **options)
    return last


def mean_loss(dataset: Dataset, coefficients: Sequence[float]) -> float:
    """The mean log loss of some coefficients on rows with 0/1 labels: what SGD makes small."""
    rows = numeric_rows(dataset, labels=True)
    return sum(row_loss(score(row[:-1], coefficients), row[-1]) for row in rows) / len(rows)
