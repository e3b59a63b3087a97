"""The design matrix X: the features in standard units, stored column by column.

Fitting needs three products: X b (the scores), X'v (the gradient) and X'WX (the Hessian).
"""

from collections.abc import Callable, Sequence
from copy import copy
from itertools import compress, repeat
from math import dist, hypot, sqrt
from operator import itemgetter, mul, ne

from ..normalization import rescale
from ..prediction import dot
from .algebra import Matrix, Vector

Values = Sequence[float]


def _sample(values: Values) -> Values:
    return values[:: len(values) // 101 + 1]


class ScaledColumn:
    """(value - offset) / divisor for each row. Where that is mostly 0, only the rest is stored.

    `rows` are the rows that are stored, and `pick(v)` takes those rows from any vector.
    """

    def __init__(self, values: Values, offset: float = 0.0) -> None:
        self.size, self.offset, self.divisor = len(values), offset, 1.0
        sample = _sample(values)
        self.sparse = sample.count(offset) > len(sample) / 2
        self.rows: Sequence[int] = range(len(values))
        if self.sparse:
            differs = map(ne, values, repeat(offset)) if offset else values
            self.rows = list(compress(self.rows, differs))
        self.pick = _picker(self.rows)
        self.values = [value - offset for value in self.pick(values)]

    def over(self, divisor: float) -> "ScaledColumn":
        column = copy(self)
        column.divisor, column.values = divisor, rescale(self.values, repeat(0.0), repeat(divisor))
        return column

    def dot(self, vector: Values) -> float:
        return dot(self.values, self.pick(vector))


def _picker(rows: Sequence[int]) -> Callable[[Values], Values]:
    if isinstance(rows, range):
        return lambda vector: vector
    # itemgetter is quick, but gives a sequence only for two or more indices.
    return itemgetter(*rows) if len(rows) > 1 else lambda vector: [vector[i] for i in rows]


def standardize(columns: Sequence[Values], frequencies: Vector) -> list[ScaledColumn]:
    """Each column over its standard deviation, which is 0 for a constant one.

    The offset is a middle value, not the mean. The intercept absorbs either, but this one keeps
    the zeros of a word count or a category at zero, and a wild outlier cannot drag it away.
    """
    total = sum(frequencies)
    shares = [frequency / total for frequency in frequencies]
    roots = list(map(sqrt, shares))
    standardized = []
    for values in columns:
        sample = sorted(_sample(values))
        offset = sample[len(sample) // 2]
        centred = ScaledColumn(values, offset)
        # hypot is the root of a sum of squares that neither overflows nor underflows.
        root_mean_square = hypot(*map(mul, centred.values, centred.pick(roots)))
        spread = 0.0
        if root_mean_square > 1e-15 * abs(offset):
            mean = centred.dot(shares) / root_mean_square
            spread = root_mean_square * sqrt(max(1 - mean * mean, 1e-16))
        standardized.append(centred.over(spread))
    return standardized


class Design:
    """Columns side by side."""

    def __init__(self, columns: Sequence[ScaledColumn]) -> None:
        self.columns, self.n_rows = columns, columns[0].size
        self._dense = [j for j, column in enumerate(columns) if not column.sparse]
        self._sparse = [j for j, column in enumerate(columns) if column.sparse]

    def scores(self, b: Values) -> Vector:
        """X b: each row's score."""
        dense = [j for j in self._dense if b[j]]
        rows = zip(*(self.columns[j].values for j in dense))
        scores = list(map(dot, rows, repeat([b[j] for j in dense]))) or [0.0] * self.n_rows
        for j in self._sparse:
            if b_j := b[j]:
                column = self.columns[j]
                for i, x in zip(column.rows, column.values):
                    scores[i] += b_j * x
        return scores

    def rows(self) -> Matrix:
        """X, row by row."""
        rows = [[0.0] * len(self.columns) for _ in range(self.n_rows)]
        for j, column in enumerate(self.columns):
            for i, x in zip(column.rows, column.values):
                rows[i][j] = x
        return rows

    def totals(self, vector: Values) -> Vector:
        """X'v: for each column, the sum over the rows of x * v."""
        return [column.dot(vector) for column in self.columns]

    def diagonal(self, weights: Values) -> Vector:
        """The diagonal of X'WX alone."""
        return [dot(map(mul, c.values, c.values), c.pick(weights)) for c in self.columns]

    def gram(self, weights: Values) -> Matrix:
        """X'WX: for each pair of columns, the sum over the rows of weight * x_j * x_k.

        No weight may be negative.
        """
        matrix = [[0.0] * len(self.columns) for _ in self.columns]
        roots = list(map(sqrt, weights))
        dense = [tuple(map(mul, self.columns[j].values, roots)) for j in self._dense]
        for j, products in zip(self._dense, all_dot_products(dense)):
            for k, product in zip(self._dense, products):
                matrix[j][k] = matrix[k][j] = product

        # Sparse columns seldom meet, so each row lists the ones that it has had so far.
        met: list[list[tuple[int, float]]] = [[] for _ in range(self.n_rows * bool(self._sparse))]
        for j in self._sparse:
            column, sums = self.columns[j], matrix[j]
            values = list(map(mul, column.values, column.pick(roots)))
            for k, other in zip(self._dense, dense):
                sums[k] = dot(values, column.pick(other))
            for i, x in zip(column.rows, values):
                for k, other_x in met[i]:
                    sums[k] += x * other_x
                met[i].append((j, x))
            sums[j] = dot(values, values)
            for k in compress(range(len(sums)), sums):
                matrix[k][j] = sums[k]
        return matrix


def all_dot_products(vectors: Sequence[tuple[float, ...]]) -> Matrix:
    """Each vector's dot product with those before it and with itself, by the law of cosines:

        a.b = (|a|^2 + |b|^2 - |a - b|^2) / 2

    math.dist finds |a - b| three times as fast as Python 3.11 finds a.b. The formula is exact only
    for vectors of like length, so one that is far shorter than the longest is stretched first.

    >>> [round(x, 9) for x in all_dot_products([(3.0, 4.0), (0.01, 0.02)])[1]]
    [0.11, 0.0005]
    """
    lengths = [hypot(*vector) for vector in vectors]
    longest = max(lengths, default=0.0)
    scales = [1.0 if 4 * length >= longest else length / longest for length in lengths]
    even = [
        vector if scale == 1 else tuple(rescale(vector, repeat(0.0), repeat(scale)))
        for vector, scale in zip(vectors, scales)
    ]
    squares = [(length if scale == 1 else longest) ** 2 for length, scale in zip(lengths, scales)]
    return [
        [
            scales[j] * scales[k] * (squares[j] + squares[k] - dist(a, even[k]) ** 2) / 2
            for k in range(j + 1)
        ]
        for j, a in enumerate(even)
    ]
