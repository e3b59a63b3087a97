"""What Newton's method needs to know about a model at one set of coefficients."""

from ..prediction import dot
from .design import Matrix, Vector


class Likelihood:
    """Set `loss`, and write `gradient` and `hessian`. The other methods are optional."""

    loss: float  # Minus the log-likelihood.

    def gradient(self) -> Vector:
        """The loss's slope along each coefficient."""
        raise NotImplementedError

    def hessian(self) -> Matrix:
        """How the gradient changes with each coefficient, or the expected value of that."""
        raise NotImplementedError

    def hessian_times(self, v: Vector) -> Vector:
        """H v. A model with thousands of coefficients finds this without building H."""
        return [dot(row, v) for row in self.hessian()]

    def hessian_diagonal(self) -> Vector:
        return [row[j] for j, row in enumerate(self.hessian())]

    def forget_certainties(self, doubt: float) -> bool:
        """Take out of the Hessian each outcome that is less likely than `doubt`. Was there any?"""
        return False
