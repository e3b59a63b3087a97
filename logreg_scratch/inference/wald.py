"""Wald's test: are some weighted sums of the coefficients, called contrasts, all zero?

A contrast's weights are a, and a.b is their dot product with the coefficients b. V is the
covariance of b. The table A has one row of weights for each contrast. A' is A turned on its side.

    one contrast a.b    std error = sqrt(a . V a)       statistic = (a.b / std error)^2
    several, A b        statistic = (A b) . (A V A')^-1 (A b)

If they are all zero, the statistic is like a sum of squares of so many standard normal numbers,
which is called chi-squared. It has one such degree of freedom (df) for each contrast that does not
follow from the others.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import TypeGuard, overload

from ..errors import DataError, is_finite
from ..models.model import Model
from ..models.summary import Summary, odds_ratio_of, ratio_figure
from ..models.uncertainty import ChiSquaredTest, critical_z
from ..output.layout import figure, listing
from ..prediction import dot
from ..solver.algebra import Vector
from ..solver.cholesky import Cholesky
from ..tables.table import columns_named

Contrast = Mapping[str, float]  # The weights, by the names of the summary's terms.

REDUNDANT = 1e-10  # A contrast follows from others if they leave it this share of its variance.


@dataclass(repr=False)
class ContrastTest(ChiSquaredTest):
    """The test of one contrast, with its size as a log-odds and as an odds ratio."""

    estimate: float
    std_error: float
    odds_ratio: float
    odds_interval: tuple[float, float]

    def __repr__(self) -> str:
        low, high = map(ratio_figure, self.odds_interval)
        return (
            f"Estimate {figure(self.estimate, digits=5)}, std error {figure(self.std_error)}, "
            f"odds ratio {ratio_figure(self.odds_ratio)} ({low} to {high})\n{super().__repr__()}"
        )


@overload
def wald_test(model: Model, contrasts: Contrast, level: float = 0.95) -> ContrastTest: ...
@overload
def wald_test(
    model: Model, contrasts: Sequence[Contrast], level: float = 0.95
) -> ChiSquaredTest: ...


def wald_test(
    model: Model, contrasts: Contrast | Sequence[Contrast], level: float = 0.95
) -> ChiSquaredTest:
    """Test one contrast, such as {"rank=2": 1, "rank=3": -1}, or a list of them at once.

    `level` is that of a single contrast's interval.
    """
    z = critical_z(level)
    summary = model.summary()
    summary.check_not_complete("Wald's test", firth_will_do=True)
    covariance = summary.known_uncertainty("Wald's test")
    listed = contrasts if isinstance(contrasts, list | tuple) and contrasts else [contrasts]
    A = [_as_row(contrast, summary) for contrast in listed]
    estimates = [dot(a, [b or 0.0 for b in summary.coef]) for a in A]
    V = covariance.of_sums(A)
    factor = Cholesky(V, tolerance=REDUNDANT)
    test = ChiSquaredTest("Wald", factor.variance(estimates), df=len(A) - len(factor.flat))
    if not isinstance(contrasts, Mapping):
        return test

    [estimate] = estimates
    error = sqrt(V[0][0])
    interval = odds_ratio_of(estimate - z * error), odds_ratio_of(estimate + z * error)
    odds_ratio = odds_ratio_of(estimate)
    return ContrastTest(test.name, test.statistic, test.df, estimate, error, odds_ratio, interval)


def _is_contrast(contrast: object) -> TypeGuard[Contrast]:
    """Is this a dict of weights that are all numbers, and not all 0?"""
    if not isinstance(contrast, Mapping):
        return False
    weights = contrast.values()
    return all(map(is_finite, weights)) and any(weights)


def _as_row(contrast: object, summary: Summary) -> Vector:
    """A contrast's weight for each of the summary's terms."""
    if not _is_contrast(contrast):
        raise DataError(
            f"A contrast is a dict from terms to weights, such as {{{summary.terms[-1]!r}: 1}}, "
            f"and not {contrast!r:.60}. To test several at once, give a list of such dicts."
        )
    row = [0.0] * len(summary.terms)
    for name, weight in contrast.items():
        found = columns_named(summary.terms, str(name))
        if len(found) != 1:
            raise DataError(
                f"No one term is named {name!r}. The terms are: {listing(summary.terms, most=60)}. "
                "A reference category has no term: its coefficient is 0. To test a whole column of "
                "categories, give a list with a dict for each of its terms.",
                kind="terms",
            )
        [j] = found
        if weight != 0 and summary.coef[j] is None:
            raise DataError(
                f"Wald's test cannot be found here: {name!r} has no estimate.",
                kind="does not apply",
            )
        row[j] += float(weight)
    if not any(row):
        raise DataError(f"The weights of {contrast!r:.60} cancel, so there is nothing to test.")
    return row
