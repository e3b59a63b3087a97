"""What SGD chooses when it is given no learning rate. A reader may skip this file.

The update stays the one in sgd.py. This file decides what the update is fed, by four rules:

1. Every column is centred on its median and given a like spread, so that one rate suits them all.
2. A column that nearly repeats earlier columns is replaced by what it adds to them.
3. The rate starts at the largest one that is safe for the median row, and falls with the cube of
   the share of steps that is left. No row ever steps faster than is safe for that row.
   With decay=False the rate does not fall, and is a hundredth of that first rate throughout.
4. A run takes about 12,000 steps, or fewer if there are few rows for each coefficient.

Rules 1 and 2 only change the units. The coefficients are converted back at the end.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from math import ceil, hypot

from .loading import Dataset, Row
from .normalization import rescale
from .prediction import dot
from .splitting import shuffled

STEPS = 12_000
FEWEST_EPOCHS = 4
MOST_EPOCHS = 200
STEADY_SHARE = 0.01  # A rate that may not fall must be low, or the coefficients never settle.
SLIP = 5  # A row that is so many times as long as every other row may hold a typing slip.

ROWS_FOR_SPREADS = 1000  # A sample of this many rows shows where a column lies.
ROWS_FOR_REPEATS = 200  # A sample of this many rows shows which columns repeat others.
NEARLY_REPEATS = 0.2  # The share of its spread that a column adds, at a correlation of 0.98.
ADDS_NOTHING = 1e-6  # A column that adds less than this share adds only rounding errors.

Step = tuple[Row, float, float]  # x, y and a rate.


def choose_epochs(train: Dataset) -> int:
    """Enough epochs for 12,000 steps, but at most (rows / coefficients)^2, and from 4 to 200.

    On a small, wide table a long run would learn the rows by heart, which is called overfitting.

    >>> choose_epochs([[0.0] * 10] * 1000), choose_epochs([[0.0] * 50] * 100)
    (12, 4)
    """
    n_rows = len(train)
    n_coefficients = len(train[0])  # One for each feature, and the intercept.
    for_the_steps = ceil(STEPS / n_rows)
    before_overfitting = n_rows**2 // n_coefficients**2
    return max(FEWEST_EPOCHS, min(for_the_steps, before_overfitting, MOST_EPOCHS))


def wrongness(b: list[float], x: Row, y: float) -> float:
    """How far the score b.x leans away from the label y. It is below 0 if it leans towards it.

    >>> wrongness([1.0, 2.0], [1.0, 1.0], y=0), wrongness([1.0, 2.0], [1.0, 1.0], y=1)
    (3.0, -3.0)
    """
    return -dot(b, x) if y else dot(b, x)


def safe_rate(x: Row, wrong: float = 0.0) -> float:
    """(4 + wrong) / (x.x): the largest rate at which a step cannot overshoot on this row.

    A step moves the row's own score by rate * (y - p) * x.x, and log loss curves by at most 1/4.
    `wrong` is how far the score leans away from the label. Until it has come back to 0, no step has
    gone too far.

    >>> safe_rate([1.0, 0.0]), safe_rate([1.0, 1.0, 1.0, 1.0]), safe_rate([1.0, 0.0], wrong=6)
    (4.0, 1.0, 10.0)
    """
    length = hypot(*x)  # The root of x.x.
    return (4 + wrong) / length / length


def median(values: Sequence[float]) -> float:
    """The middle value, or the higher of the middle two."""
    return sorted(values)[len(values) // 2]


def sample_rows(rows: Dataset, size: int) -> Dataset:
    """At most `size` rows. They are picked at random, but in the same way every time."""
    if len(rows) <= size:
        return rows
    return random.Random(0).sample(rows, size)


def centres_and_spreads(dataset: Dataset) -> tuple[Row, Row]:
    """Each feature's median, and the distance from it that holds 9 in 10 of its other values.

    Unlike min and max, these ignore a wild value.

    >>> centres_and_spreads([[1, 0], [2, 0], [3, 1], [4, 1], [999, 1]])
    ([3], [2])
    """
    *features, _labels = zip(*sample_rows(dataset, ROWS_FOR_SPREADS))
    centres, spreads = [], []
    for j, column in enumerate(features):
        centre = median(column)
        others = [value for value in column if value != centre]
        if len(others) < len(column) / 10:  # A sample may miss the few rows of a rare flag.
            others = [row[j] for row in dataset if row[j] != centre]
        distances = sorted([abs(value - centre) for value in others])
        centres.append(centre)
        spreads.append(distances[int(0.9 * (len(distances) - 1))] if distances else 1.0)
    return centres, spreads


def minus(a: Sequence[float], size: float, b: Sequence[float]) -> Row:
    """a - size * b, entry by entry, for as long as the shorter list lasts."""
    return [a_i - size * b_i for a_i, b_i in zip(a, b)]


def typical_rows(train: Dataset) -> Dataset:
    """A sample without its most extreme tenth, in which one wild cell could hide a correlation."""
    sample = sample_rows(train, ROWS_FOR_REPEATS)
    centres, spreads = centres_and_spreads(sample)
    nearest_first = sorted(sample, key=lambda row: hypot(*rescale(row, centres, spreads)))
    return nearest_first[: ceil(0.9 * len(sample))]


def find_repeats(train: Dataset) -> dict[int, Row]:
    """For each column that earlier ones nearly explain, the weights that give what it adds.

    Such columns are called nearly collinear, and SGD would take ages to learn their difference.
    This is Gram and Schmidt's method: take from each column its part along every earlier one, and
    see what is left. A column that adds nothing at all is left as it is. In the example, the second
    column is twice the first, but for 0.1 up or down.

    >>> rows = [[x, 2 * x + (-1) ** x / 10, 0] for x in range(20)]
    >>> [round(weight, 1) for weight in find_repeats(rows)[1]]
    [-2.0, 1.0]
    """
    rows = typical_rows(train)
    *features, _labels = zip(*rows)
    # Each column is set against only the first few. As many columns as there are rows would explain
    # anything by chance, so stay well below that. And the wider the table, the fewer are used,
    # which keeps this check from costing much more than the run itself.
    rows_per_coefficient = len(train) / len(train[0])
    most_compared = min(len(rows) // 3, int(5 * rows_per_coefficient))
    # For each of those: what it added, scaled to a length of 1, and the weights that make that.
    earlier: list[tuple[Row, Row]] = []
    repeats = {}
    for j, column in enumerate(features):
        mean = sum(column) / len(column)
        added = [value - mean for value in column]
        spread = hypot(*added)
        weights = [0.0] * len(features)
        weights[j] = 1.0
        for direction, its_weights in earlier:
            part = dot(added, direction)
            added = minus(added, part, direction)
            weights[: len(its_weights)] = minus(weights, part, its_weights)
        length = hypot(*added)
        if length <= ADDS_NOTHING * spread or min(column) == max(column):
            continue
        if length < NEARLY_REPEATS * spread:
            repeats[j] = weights[: j + 1]
        if len(earlier) < most_compared:
            earlier.append(([a / length for a in added], [w / length for w in weights[: j + 1]]))
    return repeats


class Scaling:
    """The change of units of rules 1 and 2, as it is learned from the training rows."""

    def __init__(self, train: Dataset) -> None:
        self.repeats = find_repeats(train)
        self.centres, self.spreads = centres_and_spreads(self.without_repeats(train))

    def without_repeats(self, rows: Dataset) -> Dataset:
        """The rows, with what each nearly repeated column adds in place of that column."""
        if not self.repeats:
            return rows
        replaced = []
        for row in rows:
            new_row = list(row)
            for j, weights in self.repeats.items():
                new_row[j] = dot(weights, row)
            replaced.append(new_row)
        return replaced

    def apply(self, rows: Dataset) -> Dataset:
        """Each row's x in the new units: the intercept's 1, and then the features."""
        rows = self.without_repeats(rows)
        return [[1.0, *rescale(row, self.centres, self.spreads)] for row in rows]

    def convert_back(self, b: list[float]) -> list[float]:
        """The coefficients that give the rows, in their own units, the scores that b gives x."""
        # b * (value - centre) / spread = slope * value - slope * centre
        slopes = [b_j / spread for b_j, spread in zip(b[1:], self.spreads)]
        intercept = b[0] - dot(slopes, self.centres)
        for j, weights in self.repeats.items():  # Its slope is shared out among its parts.
            for k in range(j):
                slopes[k] += slopes[j] * weights[k]
        return [intercept, *slopes]


def plan_steps(
    train: Dataset,
    scaling: Scaling,
    how_wrong: Callable[[Row, float], float],
    n_epoch: int,
    shuffle: bool,
    decay: bool,
    seed: int | None,
) -> Iterator[Iterator[Step]]:
    """For each epoch, its steps by rule 3: every row's x and y, with the rate to use on it.

    `how_wrong(x, y)` says how far a row's score leans away from its label just now.
    """
    examples = [(x, float(row[-1]), safe_rate(x)) for x, row in zip(scaling.apply(train), train)]
    safe_rates = sorted([safe for _x, _y, safe in examples])
    first_rate = median(safe_rates)
    # A code for a missing value comes again, and a typing slip does not. One row that is far longer
    # than all the others is taken for a slip. However wrong it is, it may not undo their work.
    rate_of_a_slip = min(safe_rates[1:], default=0.0) / SLIP**2
    n_steps = n_epoch * len(examples)

    def steps_of(epoch: int) -> Iterator[Step]:
        for step, (x, y, safe) in enumerate(examples, start=epoch * len(examples)):
            left = 1 - step / n_steps
            rate = first_rate * left * left * left if decay else first_rate * STEADY_SHARE
            if rate > safe:
                wrong = how_wrong(x, y) if safe >= rate_of_a_slip else 0.0
                rate = min(rate, safe_rate(x, wrong)) if wrong > 0 else safe
            yield x, y, rate

    order = shuffled(len(examples), seed) if shuffle else range(len(examples))
    for epoch in range(n_epoch):
        # The same shuffle is applied again to the shuffled list. That is much quicker than drawing
        # a new shuffle. The orders come round again in time: for ten rows, after about ten epochs.
        examples = [examples[i] for i in order]
        yield steps_of(epoch)
