"""The likelihood of ranked classes: proportional odds, logit P(y <= j) = t_j - x.w.

A row of class j lies between two thresholds. With upper = t_j - x.w and lower = t_(j-1) - x.w,

    P(y = j) = sigmoid(upper) - sigmoid(lower)
             = sigmoid(upper) * (1 - sigmoid(lower)) * (1 - e^-(t_j - t_(j-1)))

The first two factors are a two-class likelihood: "is y <= j? yes", and "is y <= j - 1? no". So X
holds each row once for each question, and only the third factor, the gap's, is new here.
"""

from math import exp, expm1, inf, log

from .binomial import Binomial
from .design import Design, Matrix, Vector


class Cumulative(Binomial):
    """b starts with the thresholds. `counts` is the total weight of each class."""

    def __init__(self, X: Design, y: Vector, weights: Vector, counts: Vector, b: Vector) -> None:
        super().__init__(X, y, weights, b)
        self.gaps = []  # For each middle class j: j, and the slope and bend of its gap's loss.
        self.counts = counts
        for j in range(1, len(counts) - 1):
            gap = b[j] - b[j - 1]
            if gap <= 0:  # Thresholds out of order are impossible, so Newton's step is halved.
                self.loss = inf
                return
            share = -expm1(-gap)
            self.loss -= counts[j] * log(share)
            slope = -counts[j] * exp(-gap) / share
            self.gaps.append((j, slope, -slope / share))

    def gradient(self) -> Vector:
        gradient = super().gradient()
        for j, slope, _ in self.gaps:
            gradient[j] += slope
            gradient[j - 1] -= slope
        return gradient

    def hessian(self) -> Matrix:
        hessian = super().hessian()
        for j, _, bend in self.gaps:
            for k, m in (j, j - 1), (j - 1, j):
                hessian[k][k] += bend
                hessian[k][m] -= bend
        return hessian

    def hessian_times(self, v: Vector) -> Vector:
        product = super().hessian_times(v)
        for j, _, bend in self.gaps:
            product[j] += bend * (v[j] - v[j - 1])
            product[j - 1] -= bend * (v[j] - v[j - 1])
        return product

    def forget_certainties(self, doubt: float) -> bool:
        self.gaps = [
            (j, slope, bend) for j, slope, bend in self.gaps if bend > doubt * self.counts[j]
        ]
        return super().forget_certainties(doubt)
