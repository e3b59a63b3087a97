"""What Newton's method needs to know of a model: its likelihood, and the penalties on top.

A penalty on large coefficients is called regularization. The ridge penalty, l2, is on their
squares, and the lasso penalty, l1, is on their sizes.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import mul
from typing import Self

from ..prediction import dot
from .algebra import Matrix, Vector, along, diagonal, plus, times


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
        return diagonal(self.hessian())

    def without_certainties(self, doubt: float) -> Self | None:
        """A copy whose Hessian leaves out the outcomes that are predicted all but perfectly.

        Those are the outcomes that cost less loss than `doubt`. If there are none, this is None.
        """
        return None


LikelihoodAt = Callable[[Vector], Likelihood]


class Restricted(Likelihood):
    """A likelihood that may move from an origin only along some directions.

    Its own coefficients are the `sizes` of the moves: b = origin + the sum of size * direction.
    """

    def __init__(self, at: LikelihoodAt, origin: Vector, directions: Matrix, sizes: Vector) -> None:
        self.directions = directions
        self.whole = at(self._moved(origin, sizes))
        self.loss = self.whole.loss

    def _moved(self, b: Vector, sizes: Vector) -> Vector:
        for size, direction in zip(sizes, self.directions):
            b = along(b, size, direction)
        return b

    def gradient(self) -> Vector:
        return times(self.directions, self.whole.gradient())

    def hessian(self) -> Matrix:
        H = self.whole.hessian()
        return [times(self.directions, times(H, direction)) for direction in self.directions]

    def hessian_times(self, v: Vector) -> Vector:
        move = self._moved([0.0] * len(self.directions[0]), v)
        return times(self.directions, self.whole.hessian_times(move))


@dataclass
class Objective:
    """likelihood(b).loss + sum(l2 * b^2) / 2 + sum(l1 * |b|), with some coefficients frozen."""

    likelihood: LikelihoodAt
    l2: Sequence[float]
    l1: Sequence[float]
    frozen: Collection[int]
    wide: bool  # The Hessian would cost too much to build, so use only its products H v.

    def ridge_slope(self, b: Vector) -> Vector:
        """The ridge penalty's gradient at b."""
        return list(map(mul, self.l2, b))

    def lasso(self, b: Vector) -> float:
        return dot(self.l1, map(abs, b))


class Point:
    """The objective at one set of coefficients."""

    def __init__(self, objective: Objective, b: Vector) -> None:
        self.objective = objective
        self.b = b
        self.likelihood = objective.likelihood(b)
        ridge = dot(objective.ridge_slope(b), b) / 2
        self.value = self.likelihood.loss + ridge + objective.lasso(b)

    @cached_property
    def gradient(self) -> Vector:
        """The slope of the loss and the ridge. The lasso is left out: it has no slope at 0."""
        return plus(self.likelihood.gradient(), self.objective.ridge_slope(self.b))

    def hessian(self) -> Matrix:
        H = self.likelihood.hessian()
        for j, l2 in enumerate(self.objective.l2):
            H[j][j] += l2
        return H

    def hessian_diagonal(self) -> Vector:
        return plus(self.likelihood.hessian_diagonal(), self.objective.l2)

    def hessian_times(self, v: Vector) -> Vector:
        return plus(self.likelihood.hessian_times(v), self.objective.ridge_slope(v))
