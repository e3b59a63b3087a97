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

LEAST_DOUBT = 1e-16  # This leaves some curvature, and so some step, for a hopelessly wrong row.


class Binomial(Likelihood):
    """`signs` holds each row's sign of p - y: 1 where the label is 0, and -1 where it is 1."""

    def __init__(self, X: Design, signs: Vector, weights: Vector, b: Vector) -> None:
        self.X = X
        self.signs = signs
        self.weights = weights
        wrong = list(map(mul, signs, X.scores(b)))  # How far each score leans from its label.
        self.misses = list(map(sigmoid, wrong))  # |p - y| for each row.
        # With its sign turned in this way, every row costs what a row with the label 0 would.
        self.loss = dot(weights, map(row_loss, wrong, repeat(0)))

    def gradient(self) -> Vector:
        errors = map(mul, self.signs, self.misses)  # p - y for each row.
        return self.X.totals(list(map(mul, self.weights, errors)))

    @cached_property
    def curvatures(self) -> Vector:
        """weight * p(1 - p) for each row."""
        rows = zip(self.weights, self.misses)
        return [weight * miss * (1.0 - miss + LEAST_DOUBT) for weight, miss in rows]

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
        rows = zip(costs, self.curvatures)
        rest.curvatures = [0.0 if cost < doubt else curvature for cost, curvature in rows]
        return rest


def signs_of(labels: Iterable[float]) -> Vector:
    """The sign of p - y for each of some labels of 0 and 1."""
    return [-1.0 if label else 1.0 for label in labels]
