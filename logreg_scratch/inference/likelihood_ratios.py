"""Tests and intervals that compare the fit with one in which some coefficients are held.

    statistic = deviance with them held - deviance of the fit

A likelihood-ratio test holds some terms at 0. If they have no real effect, the statistic is
chi-squared, with a degree of freedom (df) for each coefficient. A 95% profile interval, which is
what R's confint prints, has the values of one coefficient at which the statistic is under 1.96^2.
Wald's interval, coefficient +- 1.96 standard errors, is the same if the loss is a perfect bowl.
After Firth's fit, both use his penalized deviance, with the whole model's penalty throughout.
"""

from functools import partial
from math import inf, sqrt

from ..encoding.counts import Outcomes
from ..encoding.terms import Term
from ..errors import DataError
from ..models.estimation import Estimate
from ..models.fingerprints import same_fingerprint
from ..models.model import Model
from ..models.problem import Problem
from ..models.summary import Summary
from ..models.uncertainty import ChiSquaredTest, Contrast, chi_squared_tail, critical_z, value
from ..output.layout import Report
from ..output.progress import progress
from ..prediction import dot
from ..solver.algebra import Matrix, Vector, along
from ..solver.likelihood import Restricted
from ..solver.newton import newton
from ..tables.inputs import Rows, Values
from .refitting import check_likelihood, refit

DEVIANCE_SLACK = 1e-6  # Rounding alone may put a larger model's deviance so far above a smaller's.
MOST_ROUNDS = 100  # Of the search for one bound of an interval.
CLOSE_ENOUGH = 1e-4  # That search ends on so small a change. The error left is about its square.
TOLERANCE = 1e-9  # Of each fit within that search.
FAR_OVER = 3  # A fit that overshoots the bound by so many times is no place to start the next.
TINY = 1e-300  # Stands in for 0 in a divisor.


def likelihood_ratio_test(smaller: Model, larger: Model) -> ChiSquaredTest:
    """Test the terms that one fitted model has beyond another's."""
    for model in smaller, larger:
        check_likelihood(model, "The likelihood-ratio test")
    small, large = smaller.summary(), larger.summary()
    same_labels = same_fingerprint(small.fingerprints[0], large.fingerprints[0])
    same_groups = same_fingerprint(small.saturated_log_likelihood, large.saturated_log_likelihood)
    if not (same_labels and same_groups):
        raise DataError(
            f"The models were fitted on different rows ({small.n_rows:g} and {large.n_rows:g}). "
            "Fit both on the same rows, with the same labels and weights, or use term_tests.",
            kind="rows",
        )
    statistic = 2 * (large.log_likelihood - small.log_likelihood)
    df = large.n_parameters - small.n_parameters
    if df <= 0:
        raise DataError("The second model must be the larger: it needs more terms than the first.")
    if not _is_nested(small, large) or statistic < -DEVIANCE_SLACK:
        raise DataError(
            "The models are not nested term by term, or were fitted on different rows. The larger "
            "must be of the same kind, and have each of the smaller one's terms, on the same rows. "
            "If you know that its other terms cover them, subtract the deviances yourself.",
            kind="rows",
        )
    return ChiSquaredTest("Likelihood ratio", max(statistic, 0.0), df)


def _is_nested(small: Summary, large: Summary) -> bool:
    """Is each of the smaller model's terms among the larger one's, on the same rows?"""
    return small.kind == large.kind and all(
        any(same_fingerprint(a, b) for b in large.fingerprints) for a in small.fingerprints
    )


def term_tests(model: Model, X: Rows, y: Outcomes, sample_weight: Values | None = None) -> Report:
    """Test each term by fitting the same rows without it. A category's columns go together.

    A term takes along those that are built on it. So the line for Age tests the whole variable:
    Age, Age^2 and Age:Sex at once.
    """
    with progress("Testing the terms"):
        whole = refit(model, X, y, sample_weight, "The term tests")
        encoder = whole.problem.sample.encoder
        report = Report()
        for term in encoder.terms:
            rest = whole.without(_coefficients_built_on(term, whole.problem))
            df = len(rest.dropped) - len(whole.dropped)
            statistic = max(2 * (rest.loss - whole.loss), 0.0) if df else 0.0
            p_value = chi_squared_tail(statistic, df) if df else None
            name = encoder.term_name(term)
            report.append({"term": name, "statistic": statistic, "df": df, "p_value": p_value})
    return report


def _coefficients_built_on(term: Term, problem: Problem) -> list[int]:
    encoder = problem.sample.encoder
    columns = {k for k, t in enumerate(encoder.term_of) if _is_built_on(encoder.terms[t], term)}
    return [j for j, column in enumerate(problem.columns) if column in columns]


def _is_built_on(other: Term, term: Term) -> bool:
    if len(term) == 1 and term[0].plain:
        return any(factor.column == term[0].column for factor in other)
    return set(term) <= set(other)


def profile_intervals(
    model: Model, X: Rows, y: Outcomes, level: float = 0.95, sample_weight: Values | None = None
) -> Report:
    """Each coefficient's interval, on the scale of the summary's `coef`; None without one."""
    z = critical_z(level)
    model.summary().check_not_complete("Profile intervals", firth_will_do=True)
    with progress("Profiling the coefficients"):
        fit = refit(model, X, y, sample_weight, "Profile intervals")
        report = Report()
        for line in fit.problem.coefficients():
            low = high = None
            if not line.contrast.keys() <= fit.dropped and not fit.runs_off(line.contrast):
                low, high = _bound(fit, line.contrast, -z), _bound(fit, line.contrast, z)
            report.append({"term": line.name, "low": low, "high": high})
    return report


def _bound(fit: Estimate, contrast: Contrast, z: float) -> float:
    """The value of a coefficient a.b at which the deviance has risen by z^2."""
    size = max(map(abs, contrast.values()))
    a = [contrast.get(j, 0.0) / size for j in range(len(fit.b))]
    # On a perfect bowl, b + wald is the bound: a.b has moved by z standard errors, at least cost.
    wald = [z * x / sqrt(fit.factor.variance(a)) for x in fit.factor.solve(a)]
    others = _directions_that_keep(a, fit.dropped)
    distance = 1.0  # How far the bound is, as a multiple of Wald's.
    too_near = 0.0
    too_far = inf
    moves = [0.0] * len(others)
    for _ in range(MOST_ROUNDS):
        # Hold a.b at this distance, and let the other coefficients find their best values.
        held = partial(Restricted, fit.likelihood, along(fit.b, distance, wald), others)
        solution = newton(held, moves, tolerance=TOLERANCE) if others else None
        best = held(solution.coefficients if solution else [])
        root = sqrt(2 * max(best.loss - fit.loss, TINY))
        if root < abs(z):
            too_near = distance
        else:
            too_far = distance
        if solution and root < FAR_OVER * abs(z):  # The next round can start from here.
            moves = solution.coefficients

        # The root of the rise is nearly a straight line in the distance, so follow its tangent.
        slope = dot(best.whole.gradient(), wald) / root
        change = (abs(z) - root) / max(slope, TINY)
        if abs(change) < CLOSE_ENOUGH * distance:
            distance += change
            break
        distance = min(distance + change, 4 * distance)
        if not too_near < distance < too_far:  # The tangent misleads, so halve what is left.
            distance = (too_near + too_far) / 2
    return value(contrast, along(fit.b, distance, wald))


def _directions_that_keep(a: Vector, dropped: set[int]) -> Matrix:
    """The ways to move b that leave a.b as it is: each other coefficient, with one to make up."""
    free = [j for j in range(len(a)) if j not in dropped]
    pivot = max(free, key=lambda j: abs(a[j]))
    directions = []
    for j in free:
        if j != pivot:
            direction = [0.0] * len(a)
            direction[j], direction[pivot] = 1.0, -a[j] / a[pivot]
            directions.append(direction)
    return directions
