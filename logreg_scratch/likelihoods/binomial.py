"""The likelihood of two classes.

X is the table of features, with a first column of ones, and X' is X transposed. The gradient lists
the loss's slopes, and the Hessian its curvature. With p = sigmoid(X b):

    loss      = sum of weight * row_loss
    gradient  = X' weight (p - y)           minus SGD's (y - p) * x, added up over all the rows
    Hessian   = X' weight p(1 - p) X        rows near p = 0.5 curve the loss most

The code works with |p - y|, the chance given to the wrong class. That stays exact when it is tiny,
where 1 - p would round to 0. In solver/design.py, X.scores is X b, X.totals is X'v, and X.gram is
X'WX.
"""

from collections.abc import Iterable
from copy import copy
from functools import cached_property
from itertools import repeat
from operator import mul
from typing import Self

from ..prediction import dot, row_loss, sigmoid
from ..solver.algebra import Matrix, Vector
from ..solver.design import Design
from ..solver.likelihood import Likelihood


class Binomial(Likelihood):
    """`signs` holds each row's sign of p - y: 1 where the label is 0, and -1 where it is 1."""

    def __init__(self, X: Design, signs: Vector, weights: Vector, b: Vector) -> None:
        self.X, self.signs, self.weights = X, signs, weights
        self.wrong = list(map(mul, signs, X.scores(b)))  # How far each score leans from its label.
        self.misses = list(map(sigmoid, self.wrong))
        self.loss = dot(weights, map(row_loss, self.wrong, repeat(0)))

    def gradient(self) -> Vector:
        errors = map(mul, self.signs, self.misses)  # p - y for each row.
        return self.X.totals(list(map(mul, self.weights, errors)))

    @cached_property
    def curvatures(self) -> Vector:
        # The 1e-16 leaves some curvature, and so some step, for a row that is hopelessly wrong.
        return [w * miss * (1.0 - miss + 1e-16) for w, miss in zip(self.weights, self.misses)]

    def hessian(self) -> Matrix:
        return self.X.gram(self.curvatures)

    # The rest serves wide tables and the check for separation. Skip it on a first reading.

    def hessian_times(self, v: Vector) -> Vector:
        return self.X.totals(list(map(mul, self.curvatures, self.X.scores(v))))

    def hessian_diagonal(self) -> Vector:
        return self.X.diagonal(self.curvatures)

    def without_certainties(self, doubt: float) -> Self | None:
        costs = list(map(mul, self.weights, self.misses))
        if min(costs) >= doubt:
            return None
        rest = copy(self)
        rest.curvatures = [0.0 if cost < doubt else c for cost, c in zip(costs, self.curvatures)]
        return rest


def signs_of(labels: Iterable[float]) -> Vector:
    return [-1.0 if label else 1.0 for label in labels]
