"""The two distributions that p-values and intervals come from."""

from math import erfc, exp, inf, lgamma, log, sqrt

from ..arguments import check_between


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
    if x in (0, inf):
        return 0.0 if x else 1.0
    h = x / 2
    powers = [k / 2 for k in range(df % 2, df, 2)]
    tail = sum(exp(a * log(h) - h - lgamma(a + 1)) for a in powers)
    return min(1.0, tail + normal_tails(sqrt(x)) if df % 2 else tail)


class ChiSquaredTest:
    """A `statistic` that by chance alone is chi-squared on `df` degrees of freedom."""

    def __init__(self, name: str, statistic: float, df: int) -> None:
        self.name, self.statistic, self.df = name, statistic, df
        self.p_value = chi_squared_tail(statistic, df)

    def __repr__(self) -> str:
        return f"{self.name} {self.statistic:.3f} on {self.df} df, p-value {self.p_value:.3g}"
