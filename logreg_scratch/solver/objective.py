"""The objective: the loss with its penalties, which is what Newton's method makes small."""

from collections.abc import Collection, Sequence
from functools import cached_property
from operator import mul

from ..prediction import dot
from .likelihood import LikelihoodAt
from .vectors import Matrix, Vector, along


class Objective:
    """likelihood(b).loss + sum(l2 * b^2) / 2 + sum(l1 * |b|), with some coefficients frozen."""

    def __init__(
        self,
        likelihood: LikelihoodAt,
        l2: Sequence[float],
        l1: Sequence[float],
        frozen: Collection[int],
    ) -> None:
        self.likelihood, self.l2, self.l1, self.frozen = likelihood, l2, l1, frozen

    def lasso(self, b: Vector) -> float:
        return dot(self.l1, map(abs, b))


class Point:
    """The objective at one set of coefficients."""

    def __init__(self, objective: Objective, b: Vector) -> None:
        self.objective, self.b = objective, b
        self.likelihood = objective.likelihood(b)
        ridge = dot(objective.l2, map(mul, b, b)) / 2
        self.value = self.likelihood.loss + ridge + objective.lasso(b)

    @cached_property
    def gradient(self) -> Vector:
        """Of all but the lasso penalty, which has no slope at 0."""
        return self._with_ridge(self.likelihood.gradient(), self.b)

    def hessian(self) -> Matrix:
        H = self.likelihood.hessian()
        for j, l2 in enumerate(self.objective.l2):
            H[j][j] += l2
        return H

    def hessian_diagonal(self) -> Vector:
        return along(self.likelihood.hessian_diagonal(), 1, self.objective.l2)

    def hessian_times(self, v: Vector) -> Vector:
        return self._with_ridge(self.likelihood.hessian_times(v), v)

    def _with_ridge(self, values: Vector, v: Vector) -> Vector:
        return [value + l2 * x for value, l2, x in zip(values, self.objective.l2, v)]
