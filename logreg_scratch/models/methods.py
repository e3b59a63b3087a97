"""Which method finds the coefficients? This is the way from a model's `fit` to Newton's method.

    Model.fit -> Sample -> Problem -> find_estimate -> newton       the fit that the summary reports
                                   -> estimate_in_use               the fit that predicts

The two fits are the same, unless the classes are separated.
"""

from dataclasses import replace

from ..errors import DataError, Setting
from .estimation import Estimate, firth_estimate, maximum_likelihood, regularized
from .prior import Prior
from .problem import Problem
from .separation import Separation, find_pure_subsets, separates_completely
from .warm_start import warm_start

MAX_UNPENALIZED = 1000  # The most coefficients in a fit without a penalty.


def find_estimate(
    problem: Problem, *, l2: float, l1: float, standardize: bool, firth: bool, only_to_predict: bool
) -> Estimate:
    """The fit that a model's settings ask for. A fold of a cross-validation is only to predict."""
    if l2 or l1:
        return regularized(problem, l2, l1, standardize)
    _check_size(problem)
    subsets = find_pure_subsets(problem)
    if firth:
        return firth_estimate(problem, subsets)
    if subsets and only_to_predict:  # Separation is certain, so the prior will predict in any case.
        return replace(Prior(problem).fit(), separation=Separation(subsets))

    # With many columns, complete separation is the rule, and the search for it is costly. A fit
    # with a faint ridge shows it sooner.
    if problem.is_wide() or 2 * len(problem.scaled) > len(problem.sample.rows):
        rough = Prior(problem).rough_fit()
        if separates_completely(rough.problem, rough.b):
            return replace(
                rough, method="likelihood", separation=Separation(subsets, complete=True)
            )
    return maximum_likelihood(problem, subsets, near=None if subsets else warm_start(problem))


def estimate_in_use(problem: Problem, estimate: Estimate) -> Estimate:
    """The same fit or, if its coefficients would grow without end, the fit with the prior."""
    if estimate.method == "likelihood" and estimate.separation:
        return Prior(problem).fit()
    return estimate


def _check_size(problem: Problem) -> None:
    """A fit without a penalty needs the whole Hessian, which limits its size."""
    if len(problem.null) > MAX_UNPENALIZED:
        raise DataError(
            f"This fit has {len(problem.null):,} coefficients, and the limit without a penalty is "
            f"{MAX_UNPENALIZED:,}. Try ",
            Setting("l2", 1),
            ".",
            kind="limit",
        )
