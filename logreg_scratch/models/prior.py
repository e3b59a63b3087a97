"""What predicts where the classes are separated: a fit with one prior on every slope.

    minimize   the rows' total loss + the sum over the slopes of log(1 + (w / s)^2)

w is the effect on the log-odds of a typical change in the slope's column. s is 2.5, the scale of
the Cauchy prior of Gelman, Jakulin, Pittau and Su (2008), which R has as bayesglm. With fewer than
ten rows for each slope, chance alone makes large effects, so there s is narrower:

    s = 2.5 * sqrt(min(1, rows / (10 * slopes)))

Every category gets a dummy column, the reference too, so no prediction depends on their names.

This penalty is not a bowl, and can have several low points. A search from zero can miss a signal
that needs large slopes, such as the difference of two near-equal columns. So the search starts
from a fit with next to no penalty.
"""

from functools import partial
from math import inf, sqrt

from ..likelihoods.cauchy import WithCauchyPrior
from ..solver.algebra import Vector
from ..solver.design import ScaledColumn, standardize
from ..solver.newton import newton
from ..tables.typical import usual_range
from .dummies import missing_references
from .estimation import Estimate
from .problem import Problem

SCALE = 2.5
ROWS_PER_SLOPE = 10
FAINT_RIDGE = 0.001  # The penalty of the fit that the search starts from.

# The gain in loss at which each of the two searches stops.
ROUGH_TOLERANCE = 1.0
TOLERANCE = 1e-8


def rough_fit(problem: Problem) -> Estimate:
    """Where the search with the prior starts: a fit with a faint ridge, on every dummy."""
    problem = problem.with_references(missing_references(problem.sample.encoder)).with_penalty()
    changes = _changes(problem)
    ridge = [_one_row(problem) * FAINT_RIDGE * change**2 for change in changes]
    solution = newton(
        problem.likelihood,
        problem.null,
        l2=problem.per_coefficient(ridge),
        frozen=problem.frozen(),
        tolerance=_tolerance(ROUGH_TOLERANCE, problem, changes),
        wide=problem.is_wide(),
    )
    return Estimate(problem, solution, dropped=problem.constant())


def fit_with_prior(rough: Estimate) -> Estimate:
    problem = rough.problem
    changes = _changes(problem)
    frequencies = problem.sample.frequencies
    n_rows = max(sum(frequencies), len(frequencies))
    n_slopes = sum(change > 0 for change in changes)
    s = SCALE * sqrt(min(1, n_rows / (ROWS_PER_SLOPE * n_slopes)))
    scales = [s / change if change > 0 else inf for change in problem.per_coefficient(changes)]
    solution = newton(
        partial(WithCauchyPrior, problem.likelihood, scales, _one_row(problem)),
        rough.b,
        frozen=problem.frozen(),
        tolerance=_tolerance(TOLERANCE, problem, changes),
        wide=problem.is_wide(),
    )
    return Estimate(problem, solution, dropped=problem.constant())


def _changes(problem: Problem) -> Vector:
    columns = zip(problem.encoded, problem.scaled)
    return [typical_change(*column, problem.sample.frequencies) for column in columns]


def _one_row(problem: Problem) -> float:
    return min(1.0, sum(problem.weights) / len(problem.weights))


def _tolerance(wanted: float, problem: Problem, changes: Vector) -> float:
    smallest = min(1.0, *(change for change in changes if change > 0))
    return max(wanted * _one_row(problem) * smallest, problem.tolerance)


def typical_change(values: Vector, scaled: ScaledColumn, frequencies: Vector) -> float:
    """The change in a column whose effect is w, in the solver's units.

    In a column of two values it is the step from the one to the other. In any other column it is
    two standard deviations, without the values that are far off.
    """
    different = {0.0, *scaled.values}  # A sparse column does not store its zeros.
    if len(different) <= 2:
        return max(different) - min(different)
    low, high = usual_range(sorted(values))
    usual = [i for i, x in enumerate(values) if low <= x <= high]
    if len(usual) == len(values):
        return 2.0
    values = [values[i] for i in usual]
    frequencies = [frequencies[i] for i in usual]
    [rest] = standardize([values], frequencies)
    return typical_change(values, rest, frequencies) * rest.divisor / scaled.divisor
