"""The likelihood of ranked classes: proportional odds, logit P(y <= j) = t_j - x.w.

A row of class j lies between two thresholds. With upper = t_j - x.w and lower = t_(j-1) - x.w,

    P(y = j) = sigmoid(upper) - sigmoid(lower)
             = sigmoid(upper) * (1 - sigmoid(lower)) * (1 - e^-(t_j - t_(j-1)))

The first two factors are a two-class likelihood: "is y <= j? yes", and "is y <= j - 1? no". So X
holds each row once for each question, and only the third factor, the width's, is new here.
"""

from math import exp, expm1, inf, log
from typing import NamedTuple, Self

from ..prediction import row_loss
from ..solver.algebra import Matrix, Vector
from ..solver.design import Design
from .binomial import Binomial


def log_chance_between(lower: float, upper: float, z: float) -> float:
    """log P(y = j), for the thresholds around class j and the score z = x.w."""
    return log(-expm1(lower - upper)) - row_loss(upper - z, 1) - row_loss(lower - z, 0)


class Band(NamedTuple):
    """A middle class, between thresholds j - 1 and j, and how the loss changes with its width."""

    j: int
    slope: float
    curvature: float


class Cumulative(Binomial):
    """b starts with the thresholds. `counts` is the total weight of each class."""

    def __init__(
        self, X: Design, signs: Vector, weights: Vector, counts: Vector, b: Vector
    ) -> None:
        super().__init__(X, signs, weights, b)
        self.bands: list[Band] = []
        for j in range(1, len(counts) - 1):
            width = b[j] - b[j - 1]
            if width <= 0:  # Thresholds out of order are impossible, so Newton's step is halved.
                self.loss = inf
                return
            factor = -expm1(-width)  # 1 - e^-width, exact even for a narrow band.
            self.loss -= counts[j] * log(factor)
            slope = -counts[j] * exp(-width) / factor
            self.bands.append(Band(j, slope, curvature=-slope / factor))

    def gradient(self) -> Vector:
        gradient = super().gradient()
        for j, slope, _ in self.bands:
            gradient[j] += slope
            gradient[j - 1] -= slope
        return gradient

    def hessian(self) -> Matrix:
        hessian = super().hessian()
        for j, _, curvature in self.bands:
            hessian[j][j] += curvature
            hessian[j - 1][j - 1] += curvature
            hessian[j][j - 1] -= curvature
            hessian[j - 1][j] -= curvature
        return hessian

    def hessian_times(self, v: Vector) -> Vector:
        product = super().hessian_times(v)
        for j, _, curvature in self.bands:
            product[j] += curvature * (v[j] - v[j - 1])
            product[j - 1] -= curvature * (v[j] - v[j - 1])
        return product

    def hessian_diagonal(self) -> Vector:
        diagonal = super().hessian_diagonal()
        for j, _, curvature in self.bands:
            diagonal[j] += curvature
            diagonal[j - 1] += curvature
        return diagonal

    def without_certainties(self, doubt: float) -> Self | None:
        rest = super().without_certainties(doubt)
        if rest:
            rest.bands = [band for band in self.bands if band.curvature > doubt]
        return rest
