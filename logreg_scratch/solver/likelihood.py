"""What Newton's method needs to know of a model: its likelihood, and the penalties on top."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import mul
from typing import Self

from ..prediction import dot
from .algebra import Matrix, Vector, along, times


class Likelihood:
    """Set `loss`, and write `gradient` and `hessian`. The other methods are optional."""

    loss: float  # Minus the log-likelihood.

    def gradient(self) -> Vector:
        """The loss's slope along each coefficient."""
        raise NotImplementedError

    def hessian(self) -> Matrix:
        """The curvature: how the gradient changes with each coefficient, or is expected to."""
        raise NotImplementedError

    def hessian_times(self, v: Vector) -> Vector:
        """H v. A model with thousands of coefficients finds this without building H."""
        return times(self.hessian(), v)

    def hessian_diagonal(self) -> Vector:
        return [row[j] for j, row in enumerate(self.hessian())]

    def without_certainties(self, doubt: float) -> Self | None:
        """A copy whose Hessian lacks the outcomes that cost less than `doubt`, if there are any."""
        return None


LikelihoodAt = Callable[[Vector], Likelihood]


class Restricted(Likelihood):
    """A likelihood that may move only along some directions: b = origin + sum of c_k * d_k."""

    def __init__(self, at: LikelihoodAt, origin: Vector, directions: Matrix, c: Vector) -> None:
        b = origin
        for size, direction in zip(c, directions):
            b = along(b, size, direction)
        self.b, self.directions, self.whole = b, directions, at(b)
        self.loss = self.whole.loss

    def gradient(self) -> Vector:
        return times(self.directions, self.whole.gradient())

    def hessian(self) -> Matrix:
        H = self.whole.hessian()
        return [times(self.directions, times(H, direction)) for direction in self.directions]


@dataclass
class Objective:
    """likelihood(b).loss + sum(l2 * b^2) / 2 + sum(l1 * |b|), with some coefficients frozen."""

    likelihood: LikelihoodAt
    l2: Sequence[float]
    l1: Sequence[float]
    frozen: Collection[int]
    wide: bool  # H would cost too much to build, so use only its products.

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
        return along(self.likelihood.gradient(), 1, list(map(mul, self.objective.l2, self.b)))

    def hessian(self) -> Matrix:
        H = self.likelihood.hessian()
        for j, l2 in enumerate(self.objective.l2):
            H[j][j] += l2
        return H

    def hessian_diagonal(self) -> Vector:
        return along(self.likelihood.hessian_diagonal(), 1, self.objective.l2)

    def hessian_times(self, v: Vector) -> Vector:
        return along(self.likelihood.hessian_times(v), 1, list(map(mul, self.objective.l2, v)))
