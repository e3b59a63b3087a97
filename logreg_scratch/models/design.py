"""The design matrix X: the features in standard units, stored column by column.

Fitting needs three products: X b (the scores), X'v (the gradient) and X'WX (the Hessian).
"""

from collections.abc import Callable, Sequence
from itertools import repeat
from math import hypot, sqrt
from operator import itemgetter, mul

from ..normalization import rescale
from ..prediction import dot

Vector = list[float]
Matrix = list[Vector]


def _sample(values: Sequence[float]) -> Sequence[float]:
    return values[:: len(values) // 101 + 1]


class Column:
    """(value - offset) / divisor for each row. Where that is mostly 0, only the rest is stored.

    The offset is a middle value, not the mean. The intercept absorbs either, but this one keeps
    the zeros of a word count or a category at zero, and a wild outlier cannot drag it away.
    """

    def __init__(self, values: Sequence[float], offset: float = 0.0) -> None:
        self.size = len(values)
        self.rows: Sequence[int] = range(self.size)
        self.pick: Callable[[Sequence[float]], Sequence[float]] = lambda vector: vector
        self.sparse = (sample := _sample(values)).count(offset) > len(sample) / 2
        if self.sparse:
            self.rows = rows = [i for i, value in enumerate(values) if value != offset]
            # itemgetter gives a sequence for two or more indices, and for a slice.
            short = slice(rows[0], rows[0] + 1) if rows else slice(0)
            self.pick = itemgetter(*rows) if len(rows) > 1 else itemgetter(short)
        self.offset, self.divisor = offset, 1.0
        self.values = [value - offset for value in self.pick(values)]
        self.level = len(set(self.values[:20])) == 1 and min(self.values) == max(self.values)

    def divide(self, divisor: float) -> "Column":
        self.divisor, self.values = divisor, rescale(self.values, repeat(0.0), repeat(divisor))
        return self

    def dot(self, vector: Sequence[float]) -> float:
        if self.level:  # One value throughout, as in the intercept or a category.
            return self.values[0] * sum(self.pick(vector))
        return dot(self.values, self.pick(vector))

    def times(self, weights: Sequence[float]) -> Vector:
        """The whole column, each row multiplied by its weight."""
        products = list(map(mul, self.values, self.pick(weights)))
        if not self.sparse:
            return products
        whole = [0.0] * self.size
        for i, product in zip(self.rows, products):
            whole[i] = product
        return whole


def standardize(columns: Sequence[Sequence[float]], frequencies: Vector) -> list[Column]:
    """Each column over its standard deviation, which is 0 for a constant one."""
    total = sum(frequencies)
    shares = [frequency / total for frequency in frequencies]
    roots = list(map(sqrt, shares))
    return [_standardize(values, shares, roots) for values in columns]


def _standardize(values: Sequence[float], shares: Vector, roots: Vector) -> Column:
    sample = sorted(_sample(values))
    column = Column(values, sample[len(sample) // 2])
    # hypot is the root of a sum of squares that neither overflows nor underflows.
    root_mean_square = hypot(*map(mul, column.values, column.pick(roots)))
    if root_mean_square <= 1e-15 * abs(column.offset):
        return column.divide(0.0)
    lean = column.dot(shares) / root_mean_square
    return column.divide(root_mean_square * sqrt(max(1 - lean * lean, 1e-16)))


class Design:
    """Columns side by side."""

    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = columns
        self._dense = [j for j, column in enumerate(columns) if not column.sparse]
        self._sparse = [j for j, column in enumerate(columns) if column.sparse]

    def scores(self, b: Sequence[float]) -> Vector:
        """X b: each row's score."""
        dense = [j for j in self._dense if b[j]]
        rows = zip(*(self.columns[j].values for j in dense))
        scores = list(map(dot, rows, repeat([b[j] for j in dense]))) or [0.0] * self.columns[0].size
        for j in self._sparse:
            if b_j := b[j]:
                column = self.columns[j]
                for i, x in zip(column.rows, column.values):
                    scores[i] += b_j * x
        return scores

    def totals(self, vector: Sequence[float]) -> Vector:
        """X'v: for each column, the sum over the rows of x * v."""
        return [column.dot(vector) for column in self.columns]

    def gram(self, weights: Sequence[float]) -> Matrix:
        """X'WX: for each pair of columns, the sum over the rows of weight * x_j * x_k."""
        columns = self.columns
        matrix = [[0.0] * len(columns) for _ in columns]
        # Of each pair, the column that is quicker to walk through does the walking.
        order = sorted(range(len(columns)), key=lambda j: (len(columns[j].rows), -columns[j].level))
        for done, j in enumerate(order, 1):
            weighted = columns[j].times(weights)
            for k in order[:done]:
                matrix[j][k] = matrix[k][j] = columns[k].dot(weighted)
        return matrix

    def diagonal(self, weights: Sequence[float]) -> Vector:
        """The diagonal of X'WX alone."""
        return [dot(map(mul, c.values, c.values), c.pick(weights)) for c in self.columns]
