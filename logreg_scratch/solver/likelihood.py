"""What Newton's method needs to know about a model at one set of coefficients."""

from __future__ import annotations

from collections.abc import Callable

from .vectors import Matrix, Vector, along, times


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

    def without_certainties(self, doubt: float) -> Likelihood | None:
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
