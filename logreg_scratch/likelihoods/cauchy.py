"""A likelihood with a Cauchy prior on its slopes, whose fit is always finite.

A prior says which coefficients were plausible before the rows were seen. It acts as a penalty:

    loss      = the usual loss + the sum over the slopes of log(1 + (w / s)^2)
    gradient  = the usual gradient + ridge * w          where ridge = 2 / (s^2 + w^2)
    Hessian   = the usual Hessian + ridge               as if the ridge stood still

s is the prior's scale. A slope well below s is pulled toward 0, as a ridge penalty would pull it.
Above s the ridge fades. So the prior calms weak evidence, and yields to strong evidence.
"""

from math import log1p
from operator import mul

from ..solver.algebra import Matrix, Vector, plus
from ..solver.likelihood import Likelihood, LikelihoodAt


class WithCauchyPrior(Likelihood):
    """`scales` holds each coefficient's s. An intercept's is infinite, which leaves it free.

    The prior counts `weight` times, which is 1 unless the rows' weights are only shares.
    """

    def __init__(self, usual: LikelihoodAt, scales: Vector, weight: float, b: Vector) -> None:
        self.usual = usual(b)
        self.b = b
        penalty = sum(log1p((w / s) * (w / s)) for w, s in zip(b, scales))
        self.loss = self.usual.loss + weight * penalty
        self.ridge = [weight * 2 / (s * s + w * w) for w, s in zip(b, scales)]

    def _ridge_times(self, v: Vector) -> Vector:
        return list(map(mul, self.ridge, v))

    def gradient(self) -> Vector:
        return plus(self.usual.gradient(), self._ridge_times(self.b))

    def hessian(self) -> Matrix:
        H = self.usual.hessian()
        for j, ridge in enumerate(self.ridge):
            H[j][j] += ridge
        return H

    def hessian_times(self, v: Vector) -> Vector:
        return plus(self.usual.hessian_times(v), self._ridge_times(v))

    def hessian_diagonal(self) -> Vector:
        return plus(self.usual.hessian_diagonal(), self.ridge)
