"""How the coefficients would vary together, from one sample of rows to the next.

The covariance of the solver's coefficients b is H^-1, the inverse of the Hessian at the fit. So
any weighted sum a.b, called a contrast, has the variance a' H^-1 a.
"""

from collections.abc import Sequence
from functools import cached_property
from math import sqrt

from ..prediction import dot
from ..solver.cholesky import Cholesky
from ..solver.vectors import Matrix, Vector, times

Contrast = dict[int, float]  # The weights a, by position in b. Those left out are 0.


class Covariance:
    """`contrasts` makes each of the summary's coefficients from b; None where it has no estimate.

    The matrix stays in the solver's standard units, where large offsets cannot cancel its digits.
    It comes as a factor of H from a fit, and as H^-1 itself from a saved model.
    """

    def __init__(self, contrasts: list[Contrast | None], source: Cholesky | Matrix) -> None:
        self.contrasts, self._source = contrasts, source

    @cached_property
    def inverse(self) -> Matrix:
        if not isinstance(self._source, Cholesky):
            return self._source
        return [self._source.solve(self._dense({j: 1.0})) for j in range(len(self.contrasts))]

    def _dense(self, contrast: Contrast) -> Vector:
        a = [0.0] * len(self.contrasts)
        for j, weight in contrast.items():
            a[j] = weight
        return a

    def std_errors(self) -> list[float | None]:
        """The root of each coefficient's variance. The factor gives them without the inverse."""
        assert isinstance(self._source, Cholesky)
        errors: list[float | None] = []
        for contrast in self.contrasts:
            size = max(map(abs, contrast.values())) if contrast else 0.0  # Lest a square overflow.
            a = self._dense({j: weight / size for j, weight in (contrast or {}).items()})
            errors.append(size * sqrt(self._source.variance(a)) if contrast else None)
        return errors

    def std_error_of(self, weights: Sequence[float]) -> float:
        """The standard error of a weighted sum of the summary's coefficients."""
        a = [0.0] * len(self.contrasts)
        for weight, contrast in zip(weights, self.contrasts):
            for j, part in (contrast or {}).items():
                a[j] += weight * part
        return sqrt(max(dot(a, times(self.inverse, a)), 0.0))

    def in_data_units(self) -> list[list[float | None]]:
        """The covariance of each pair of the summary's coefficients."""

        def between(one: Contrast | None, other: Contrast | None) -> float | None:
            if not one or not other:
                return None
            return sum(a * c * self.inverse[j][k] for j, a in one.items() for k, c in other.items())

        return [[between(one, other) for other in self.contrasts] for one in self.contrasts]
