"""The design matrix X: the features in standard units, stored column by column.

Fitting needs three products: X b (the scores), X'v (the gradient) and X'WX (the Hessian). X' is X
transposed, and W has a weight for each row.

A column that is mostly 0, as a dummy column or a word count is, is called sparse. Only its other
values are stored and multiplied. Any other column is called dense.
"""

from collections.abc import Callable, Sequence
from copy import copy
from functools import cached_property
from itertools import compress, repeat
from math import dist, hypot, sqrt
from operator import itemgetter, mul, ne
from typing import Self

from ..normalization import rescale
from ..prediction import dot
from .algebra import Matrix, Vector, along

Values = Sequence[float]
Entries = tuple[tuple[int, float], ...]  # Some of a row's values, each with its column's position.

SAMPLE_SIZE = 101  # So many values are enough to find a middle one, and to tell a sparse column.
CONSTANT = 1e-15  # A column that varies by less than this share of its size varies by rounding.
LEAST_VARIANCE = 1e-16  # As a share of the mean square. Rounding must not make it 0 or negative.
LIKE_LENGTH = 4  # Two vectors are of like length if neither is over so many times as long.


def _sample(values: Values) -> Values:
    """Some values, evenly spaced through a column. Their number is odd, so one is the middle."""
    stride = len(values) // SAMPLE_SIZE + 1
    sample = values[::stride]
    return sample if len(sample) % 2 == 1 else sample[:-1]


class ScaledColumn:
    """(value - offset) / divisor for each row. A sparse column stores only what is not 0.

    `rows` are the rows that are stored, and `pick(v)` takes those rows from any vector.
    """

    def __init__(self, values: Values, offset: float = 0.0) -> None:
        self.size = len(values)
        self.offset = offset
        self.divisor = 1.0
        sample = _sample(values)
        self.sparse = sample.count(offset) > len(sample) / 2
        self.rows: Sequence[int] = range(len(values))
        if self.sparse:
            differs = map(ne, values, repeat(offset)) if offset != 0 else values
            self.rows = list(compress(self.rows, differs))
        self.pick = _picker(self.rows)
        self.values = [value - offset for value in self.pick(values)]

    def divided_by(self, divisor: float) -> Self:
        column = copy(self)
        column.divisor = divisor
        column.values = _divided(self.values, divisor)
        return column

    def dot(self, vector: Values) -> float:
        return dot(self.values, self.pick(vector))


def _divided(values: Values, divisor: float) -> Vector:
    """Each value over the divisor, or 0 if the divisor is 0."""
    return rescale(values, repeat(0.0), repeat(divisor))


def _picker(rows: Sequence[int]) -> Callable[[Values], Values]:
    """A function that takes these rows from a vector."""
    if isinstance(rows, range):
        return lambda vector: vector
    if len(rows) < 2:  # itemgetter is quick, but gives a sequence only for two or more rows.
        return lambda vector: [vector[i] for i in rows]
    return itemgetter(*rows)


def standardize(columns: Sequence[Values], frequencies: Vector) -> list[ScaledColumn]:
    """Each column over its standard deviation, which is 0 for a constant column.

    The offset is a middle value, not the mean. The intercept absorbs either, but a middle value
    keeps a sparse column's zeros at zero, and an outlier cannot drag it away.
    """
    total = sum(frequencies)
    shares = [frequency / total for frequency in frequencies]
    roots = list(map(sqrt, shares))
    standardized = []
    for values in columns:
        sample = sorted(_sample(values))
        centred = ScaledColumn(values, offset=sample[len(sample) // 2])
        standardized.append(centred.divided_by(_standard_deviation(centred, shares, roots)))
    return standardized


def _standard_deviation(column: ScaledColumn, shares: Vector, roots: Vector) -> float:
    """The root of (mean square - mean^2). `shares` weigh the rows, and `roots` are their roots."""
    # hypot is the root of a sum of squares, and neither overflows nor underflows.
    root_mean_square = hypot(*map(mul, column.values, column.pick(roots)))
    if root_mean_square <= CONSTANT * abs(column.offset):
        return 0.0
    relative_mean = column.dot(shares) / root_mean_square
    return root_mean_square * sqrt(max(1 - relative_mean * relative_mean, LEAST_VARIANCE))


class Design:
    """Columns side by side."""

    def __init__(self, columns: Sequence[ScaledColumn]) -> None:
        self.columns = columns
        self.n_rows = columns[0].size
        self._dense = [j for j, column in enumerate(columns) if not column.sparse]
        self._sparse = [j for j, column in enumerate(columns) if column.sparse]

    def scores(self, b: Values) -> Vector:
        """X b: each row's score. A column whose coefficient is 0 is skipped."""
        scores = [0.0] * self.n_rows
        for coefficient, column in zip(b, self.columns):
            if coefficient != 0 and column.sparse:
                for i, x in zip(column.rows, column.values):
                    scores[i] += coefficient * x
            elif coefficient != 0:
                scores = along(scores, coefficient, column.values)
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
        return [
            dot(map(mul, column.values, column.values), column.pick(weights))
            for column in self.columns
        ]

    def gram(self, weights: Values) -> Matrix:
        """X'WX, the Gram matrix: for each pair of columns, the sum of weight * x_j * x_k.

        With every column multiplied by the roots of the weights, each sum is a dot product. So no
        weight may be negative.
        """
        matrix = [[0.0] * len(self.columns) for _ in self.columns]
        roots = list(map(sqrt, weights))
        dense = [tuple(map(mul, self.columns[j].values, roots)) for j in self._dense]
        for j, products in zip(self._dense, all_dot_products(dense)):
            for k, product in zip(self._dense, products):
                matrix[j][k] = matrix[k][j] = product

        for j, (dense_parts, neighbours) in self._beside_sparse.items():
            column = self.columns[j]
            weighted = list(map(mul, column.values, column.pick(weights)))
            sums = matrix[j]
            for k, part in zip(self._dense, dense_parts):
                sums[k] = dot(weighted, part)
            for x, in_this_row in zip(weighted, neighbours):
                for k, other_x in in_this_row:
                    sums[k] += x * other_x
            sums[j] = dot(weighted, column.values)
            for k in compress(range(len(sums)), sums):  # The matrix is symmetric.
                matrix[k][j] = sums[k]
        return matrix

    @cached_property
    def _beside_sparse(self) -> dict[int, tuple[list[Values], list[Entries]]]:
        """What each sparse column's rows hold: in the dense columns, and in earlier sparse ones.

        Sparse columns seldom share a row, so each row lists those that it has.
        """
        so_far: list[Entries] = [()] * self.n_rows
        beside = {}
        for j in self._sparse:
            column = self.columns[j]
            dense_parts = [column.pick(self.columns[k].values) for k in self._dense]
            beside[j] = dense_parts, [so_far[i] for i in column.rows]
            for i, x in zip(column.rows, column.values):
                so_far[i] = (*so_far[i], (j, x))
        return beside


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
    stretched = list(vectors)
    scales = [1.0] * len(vectors)  # Each vector is its scale times the stretched one.
    for j, length in enumerate(lengths):
        if LIKE_LENGTH * length < longest:
            scales[j] = length / longest
            stretched[j] = tuple(_divided(vectors[j], scales[j]))
            lengths[j] = longest

    def product(j: int, k: int) -> float:
        twice = lengths[j] ** 2 + lengths[k] ** 2 - dist(stretched[j], stretched[k]) ** 2
        return scales[j] * scales[k] * twice / 2

    return [[product(j, k) for k in range(j + 1)] for j in range(len(vectors))]
