"""The likelihood of two classes.

X is the table of features, with a first column of ones, and X' is X transposed. The gradient lists
the loss's slopes, and the Hessian its second derivatives. With p = sigmoid(X b):

    loss      = sum of weight * row_loss
    gradient  = X' weight (p - y)           minus SGD's (y - p) * x, added up over all the rows
    Hessian   = X' weight p(1 - p) X        rows near p = 0.5 bend the loss most
"""

from functools import cached_property
from operator import mul

from ..prediction import dot, row_loss, sigmoid
from .design import Design, Matrix, Vector
from .likelihood import Likelihood


class Binomial(Likelihood):
    def __init__(self, X: Design, y: Vector, weights: Vector, b: Vector) -> None:
        self.X, self.y, self.weights = X, y, weights
        scores = X.scores(b)
        self.p = list(map(sigmoid, scores))
        self.loss = dot(weights, map(row_loss, scores, y))

    def gradient(self) -> Vector:
        return self.X.totals([w * (p - y) for w, p, y in zip(self.weights, self.p, self.y)])

    @cached_property
    def bends(self) -> Vector:
        return [w * p * (1.0 - p) for w, p in zip(self.weights, self.p)]

    def hessian(self) -> Matrix:
        return self.X.gram(self.bends)

    # The rest serves wide tables and the check for separation. Skip it on a first reading.

    def hessian_times(self, v: Vector) -> Vector:
        return self.X.totals(list(map(mul, self.bends, self.X.scores(v))))

    def hessian_diagonal(self) -> Vector:
        return self.X.diagonal(self.bends)

    def forget_certainties(self, doubt: float) -> bool:
        certain = [i for i, (p, y) in enumerate(zip(self.p, self.y)) if -doubt < p - y < doubt]
        for i in certain:
            self.bends[i] = 0.0
        return bool(certain)
