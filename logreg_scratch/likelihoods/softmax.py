"""The likelihood of several classes. Each class k has its own coefficients and score z_k:

    p_k       = e^z_k / (e^z_1 + ... + e^z_K)
    loss      = sum of -w * log(p of the row's class)
    gradient  = X' w(p_k - y_k)                        for class k; y_k is 1 in its own rows
    Hessian   = X' w p_k(1[k = m] - p_m) X             for classes k and m

Adding one number to all the scores changes nothing, so the first class may be held at z = 0.
Scores and probabilities are stored class by class: p[k][i] is class k's probability in row i.
"""

from collections.abc import Sequence
from copy import copy
from itertools import combinations
from math import exp, log
from operator import mul, sub, truediv
from typing import Self

from ..prediction import dot
from ..solver.algebra import Matrix, Vector, minus, plus, transposed
from ..solver.design import Design
from ..solver.likelihood import Likelihood


def softmax(scores: Sequence[float]) -> Vector:
    """One row's scores as probabilities. Taking off the top score keeps e^z from overflowing.

    >>> [round(p, 2) for p in softmax([0.0, 0.0, log(2)])]
    [0.25, 0.25, 0.5]
    """
    top = max(scores)
    powers = [exp(z - top) for z in scores]
    total = sum(powers)
    return [power / total for power in powers]


def softmax_by_class(scores: Matrix) -> Matrix:
    """The same for many rows, whose scores and probabilities are stored class by class."""
    return transposed(map(softmax, zip(*scores)))


def _as_shares(columns: Matrix) -> Matrix:
    """Divide each row by its total."""
    totals = list(map(sum, zip(*columns)))
    return [list(map(truediv, column, totals)) for column in columns]


class Softmax(Likelihood):
    """b is the coefficients of each class in `free`, end to end. Any other class scores 0."""

    def __init__(self, X: Design, y: list[int], weights: Vector, free: range, b: Vector) -> None:
        self.X = X
        self.y = y
        self.weights = weights
        self.free = free
        scores = self._scores(b)
        self._set_probabilities(softmax_by_class(scores))
        # The probability of a row's own class may round to 0, but the likeliest class's cannot.
        # So use log(own p) = log(top p) + (own score - top score).
        log_top_p = map(log, map(max, *self.p))
        own_less_top = map(sub, self._own(scores), map(max, *scores))
        self.loss = -dot(weights, log_top_p) - dot(weights, own_less_top)

    def _scores(self, b: Vector) -> Matrix:
        width = len(self.X.columns)
        held = [[0.0] * len(self.y)] * self.free.start
        return held + [self.X.scores(b[j : j + width]) for j in range(0, len(b), width)]

    def _own(self, columns: Matrix) -> Vector:
        """Each row's entry for its own class."""
        return [columns[k][i] for i, k in enumerate(self.y)]

    def _set_probabilities(self, p: Matrix) -> None:
        self.p = p
        # 1 - p for each row's own class. As the sum of the others, it stays exact when it is tiny.
        self._misses = [sum(row[:y]) + sum(row[y + 1 :]) for row, y in zip(zip(*p), self.y)]

    def gradient(self) -> Vector:
        gradient = []
        for k in self.free:
            rows = zip(self.weights, self.p[k], self.y, self._misses)
            gradient += self.X.totals([w * (-miss if y == k else p) for w, p, y, miss in rows])
        return gradient

    def _curvatures(self, k: int) -> Vector:
        rows = zip(self.weights, self.p[k], self.y, self._misses)
        return [w * p * (miss if y == k else 1.0 - p) for w, p, y, miss in rows]

    def _blocks(self) -> dict[tuple[int, int], Matrix]:
        """For each k <= m, the part of the Hessian that joins class k's coefficients with m's.

        1 - p_k is the sum of the other classes' p. So a class's own block follows from the others.
        """
        width = len(self.X.columns)
        classes = range(len(self.p))
        blocks = {(k, k): [[0.0] * width for _ in range(width)] for k in classes}
        for k, m in combinations(classes, 2):
            gram = self.X.gram(list(map(mul, self.weights, map(mul, self.p[k], self.p[m]))))
            blocks[k, m] = [[-entry for entry in row] for row in gram]
            for own in k, m:
                blocks[own, own] = list(map(plus, blocks[own, own], gram))
        return blocks

    def hessian(self) -> Matrix:
        blocks = self._blocks()
        hessian = []
        for k in self.free:
            side_by_side = [blocks[min(k, m), max(k, m)] for m in self.free]
            for j in range(len(self.X.columns)):
                row = []
                for block in side_by_side:
                    row += block[j]
                hessian.append(row)
        return hessian

    # The rest serves wide tables and the check for separation. Skip it on a first reading.

    def hessian_times(self, v: Vector) -> Vector:
        moves = self._scores(v)
        # Only differences matter. Taken first, they come out exactly 0 where nothing changes.
        own = self._own(moves)
        moves = [minus(column, own) for column in moves]
        means = list(map(dot, zip(*self.p), zip(*moves)))
        product = []
        for k in self.free:
            rows = zip(map(mul, self.weights, self.p[k]), moves[k], means)
            product += self.X.totals([wp * (move - mean) for wp, move, mean in rows])
        return product

    def hessian_diagonal(self) -> Vector:
        return [entry for k in self.free for entry in self.X.diagonal(self._curvatures(k))]

    def without_certainties(self, doubt: float) -> Self | None:
        kept = []  # The probabilities, with 0 for a wrong class that is all but ruled out.
        for k, column in enumerate(self.p):
            rows = zip(column, self.weights, self.y)
            kept.append([p if y == k or w * p >= doubt else 0.0 for p, w, y in rows])
        if not any(0.0 in column for column in kept):
            return None
        rest = copy(self)
        rest._set_probabilities(_as_shares(kept))
        return rest
