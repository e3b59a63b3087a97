"""How the coefficients would vary together, from one sample of rows to the next.

The covariance of the solver's coefficients b is H^-1, the inverse of the Hessian at the fit. So
any weighted sum a.b, called a contrast, has the variance a' H^-1 a.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import erfc, exp, inf, lgamma, log, sqrt

from ..errors import check_between
from ..solver.algebra import Matrix, Vector, times
from ..solver.cholesky import Cholesky

Contrast = dict[int, float]  # The weights a, by position in b. Those left out are 0.


def value(contrast: Contrast, b: Sequence[float]) -> float:
    """The weighted sum a.b."""
    return sum([a * b[j] for j, a in contrast.items()], 0.0)


class Covariance:
    """`contrasts` makes each of the summary's coefficients from b; None for a dropped column.

    The matrix stays in the solver's standard units, where large offsets cannot cancel its digits.
    It comes as a factor of H from a fit, and as H^-1 itself from a saved model.
    """

    def __init__(self, contrasts: list[Contrast | None], source: Cholesky | Matrix) -> None:
        self.contrasts = contrasts
        self._source = source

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

    def std_error(self, contrast: Contrast) -> float:
        """The root of one contrast's variance. The factor gives that without the inverse."""
        assert isinstance(self._source, Cholesky)
        size = max(map(abs, contrast.values()))  # Divide by it, lest a square overflow.
        a = self._dense({j: weight / size for j, weight in contrast.items()})
        return size * sqrt(self._source.variance(a))

    def of_sums(self, sums: Sequence[Sequence[float]]) -> Matrix:
        """The covariance of each pair of some weighted sums of the summary's coefficients."""
        rows = list(map(self._in_solvers_units, sums))
        return [times(rows, times(self.inverse, a)) for a in rows]

    def std_error_of(self, weights: Sequence[float]) -> float:
        """The standard error of one such sum."""
        [[variance]] = self.of_sums([weights])
        return sqrt(max(variance, 0.0))

    def _in_solvers_units(self, weights: Sequence[float]) -> Vector:
        a = [0.0] * len(self.contrasts)
        for weight, contrast in zip(weights, self.contrasts):
            for j, part in (contrast or {}).items():
                a[j] += weight * part
        return a

    def in_data_units(self, known: list[bool]) -> list[list[float | None]]:
        """The covariance of each pair of the summary's coefficients, if both are `known`."""

        def between(one: Contrast | None, other: Contrast | None) -> float | None:
            if not one or not other:
                return None
            return sum(a * c * self.inverse[j][k] for j, a in one.items() for k, c in other.items())

        contrasts = [a if is_known else None for a, is_known in zip(self.contrasts, known)]
        return [[between(one, other) for other in contrasts] for one in contrasts]


def normal_tails(z: float) -> float:
    """P(|Z| >= |z|) for a standard normal Z.

    >>> round(normal_tails(1.96), 3)
    0.05
    """
    return erfc(abs(z) / sqrt(2))


def critical_z(level: float) -> float:
    """The z for which P(|Z| < z) is `level`.

    >>> round(critical_z(0.95), 3)
    1.96
    """
    from statistics import NormalDist  # Slow to import.

    check_between("level", level, 0, 1, 0.95)
    return -NormalDist().inv_cdf((1 - level) / 2)


def chi_squared_tail(x: float, df: int) -> float:
    """P(chi-squared > x). Each two degrees of freedom add a term h^a e^-h / a!, where h = x/2.

    >>> round(chi_squared_tail(3.841, 1), 3), round(chi_squared_tail(5.991, 2), 3)
    (0.05, 0.05)
    """
    if x == 0:
        return 1.0
    if x == inf:
        return 0.0
    h = x / 2
    powers = [k / 2 for k in range(df % 2, df, 2)]
    tail = sum(exp(a * log(h) - h - lgamma(a + 1)) for a in powers)
    if df % 2 == 1:  # Chi-squared on one degree of freedom is the square of a standard normal.
        tail += normal_tails(sqrt(x))
    return min(1.0, tail)


@dataclass
class ChiSquaredTest:
    """A `statistic` that by chance alone is chi-squared on `df` degrees of freedom."""

    name: str
    statistic: float
    df: int

    @property
    def p_value(self) -> float:
        return chi_squared_tail(self.statistic, self.df)

    def __repr__(self) -> str:
        return f"{self.name} {self.statistic:.3f} on {self.df} df, p-value {self.p_value:.3g}"
