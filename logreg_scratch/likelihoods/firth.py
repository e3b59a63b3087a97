"""Firth's likelihood, whose fit is always finite and has less bias where an outcome is rare.

    loss      = the usual loss - log(det H) / 2         H is the usual Hessian
    gradient  = X' (weight (p - y) + h (p - 1/2))       h is each row's leverage

So each row is joined by an imaginary one, of weight h, that is half in each class. A row's
leverage, from 0 to 1, says how unusual its features are. det H is the determinant of H.
"""

from collections.abc import Collection
from functools import cached_property
from math import inf, log

from ..solver.algebra import Matrix, Vector, plus
from ..solver.cholesky import Cholesky
from ..solver.likelihood import Likelihood, LikelihoodAt
from .binomial import Binomial


class Firth(Likelihood):
    """The `usual` likelihood with Firth's penalty, which ignores the `dropped` coefficients."""

    def __init__(self, usual: LikelihoodAt, dropped: Collection[int], b: Vector) -> None:
        here = usual(b)
        assert isinstance(here, Binomial)
        self.usual = here
        self.factor = Cholesky(here.hessian(), dropped, here.hessian_times)
        # H = L L', so log(det H) / 2 is the sum of the logs of L's diagonal.
        half_log_det = sum(log(pivot) for pivot in self.factor.pivots if pivot < inf)
        # A flat direction makes det H zero, and so the penalty infinite.
        self.loss = inf if self.factor.flat else here.loss - half_log_det

    @cached_property
    def leverages(self) -> Vector:
        rows = zip(self.usual.curvatures, self.usual.X.rows())
        return [curvature * self.factor.variance(x) for curvature, x in rows]

    def gradient(self) -> Vector:
        rows = zip(self.leverages, self.usual.signs, self.usual.misses)
        imaginary = self.usual.X.totals([h * sign * (miss - 0.5) for h, sign, miss in rows])
        return plus(self.usual.gradient(), imaginary)

    def hessian(self) -> Matrix:
        """The Hessian of the real and the imaginary rows, as if the leverages stood still."""
        rows = zip(self.usual.curvatures, self.leverages, self.usual.misses)
        return self.usual.X.gram([c + h * miss * (1 - miss) for c, h, miss in rows])
