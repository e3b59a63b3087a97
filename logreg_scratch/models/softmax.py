"""The likelihood of several classes. Each class k has its own coefficients and score z_k:

    p_k       = e^z_k / (e^z_1 + ... + e^z_K)
    loss      = sum of -w * log(p of the row's class)
    gradient  = X' w(p_k - y_k)                        for class k; y_k is 1 in its own rows
    Hessian   = X' w p_k(1[k = m] - p_m) X             for classes k and m

Adding one number to all the scores changes nothing, so the first class may be held at z = 0.
"""

from collections.abc import Sequence
from itertools import chain
from math import exp, log
from operator import mul, sub

from ..prediction import dot
from .design import Design, Matrix, Vector
from .likelihood import Likelihood


def softmax(scores: Sequence[float]) -> Vector:
    """Scores to probabilities. Taking off the top score first keeps e^z from overflowing.

    >>> [round(p, 2) for p in softmax([0.0, 0.0, log(2)])]
    [0.25, 0.25, 0.5]
    """
    top = max(scores)
    powers = [exp(z - top) for z in scores]
    total = sum(powers)
    return [power / total for power in powers]


class Softmax(Likelihood):
    """b is the coefficients of each class in `free`, end to end. Any other class scores 0."""

    def __init__(self, X: Design, y: list[int], weights: Vector, free: range, b: Vector) -> None:
        self.X, self.y, self.weights, self.free = X, y, weights, free
        scores = list(zip(*self._scores(b)))
        rows = list(map(softmax, scores))
        self.p: list[Sequence[float]] = list(zip(*rows))  # p[class][row]
        # log(p_y), found by way of the likeliest class, whose probability cannot round to 0.
        logs = [log(max(p)) + z[k] - max(z) for p, z, k in zip(rows, scores, y)]
        self.loss = -dot(weights, logs)

    def _scores(self, b: Vector) -> Matrix:
        width = len(self.X.columns)
        held = [[0.0] * len(self.y)] * self.free.start
        return held + [self.X.scores(b[j : j + width]) for j in range(0, len(b), width)]

    def gradient(self) -> Vector:
        gradient = []
        for k in self.free:
            rows = zip(self.weights, self.p[k], self.y)
            gradient += self.X.totals([w * (p - 1.0 if y == k else p) for w, p, y in rows])
        return gradient

    def _bends(self, k: int, m: int) -> Vector:
        if k == m:
            return [w * p * (1.0 - p) for w, p in zip(self.weights, self.p[k])]
        return [-w * p * q for w, p, q in zip(self.weights, self.p[k], self.p[m])]

    def hessian(self) -> Matrix:
        pairs = [(k, m) for k in self.free for m in self.free if k <= m]
        blocks = {pair: self.X.gram(self._bends(*pair)) for pair in pairs}
        return [
            list(chain.from_iterable(pieces))
            for k in self.free
            for pieces in zip(*(blocks[min(k, m), max(k, m)] for m in self.free))
        ]

    def hessian_times(self, v: Vector) -> Vector:
        moves = self._scores(v)
        # Only differences matter. Taken first, they come out exactly 0 where nothing changes.
        own = [moves[k][i] for i, k in enumerate(self.y)]
        moves = [list(map(sub, column, own)) for column in moves]
        means = list(map(dot, zip(*self.p), zip(*moves)))
        product = []
        for k in self.free:
            rows = zip(map(mul, self.weights, self.p[k]), moves[k], means)
            product += self.X.totals([wp * (move - mean) for wp, move, mean in rows])
        return product

    def hessian_diagonal(self) -> Vector:
        return [entry for k in self.free for entry in self.X.diagonal(self._bends(k, k))]

    def forget_certainties(self, doubt: float) -> bool:
        if min(map(min, self.p)) >= doubt:
            return False
        kept = [
            [0.0 if p < doubt and y != k else p for p, y in zip(column, self.y)]
            for k, column in enumerate(self.p)
        ]
        totals = list(map(sum, zip(*kept)))
        self.p = [[p / total for p, total in zip(column, totals)] for column in kept]
        return True
