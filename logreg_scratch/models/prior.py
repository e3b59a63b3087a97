"""What predicts where the classes are separated: a fit with one prior on every slope.

    minimize   the rows' total loss + the sum over the slopes of log(1 + (w / s)^2)

w is the effect on the log-odds of a typical change in the slope's column. s is 2.5, the scale of
the Cauchy prior of Gelman, Jakulin, Pittau and Su (2008), which R has as bayesglm. With fewer than
ten rows for each slope, chance alone makes large effects, so there s is narrower:

    s = 2.5 * sqrt(min(1, rows / (10 * slopes)))

likelihoods/cauchy.py adds that penalty to a likelihood, and this file finds its w and s.
Every category gets a dummy column, the reference too, so no prediction depends on their names.

This penalty is not a bowl, and can have several low points. A search from zero can miss a signal
that needs large slopes, such as the difference of two near-equal columns. So the search starts
from a fit with next to no penalty.
"""

from dataclasses import replace
from functools import partial
from math import inf, sqrt

from ..likelihoods.cauchy import WithCauchyPrior
from ..solver.algebra import Vector
from ..solver.design import ScaledColumn, standardize
from ..solver.likelihood import LikelihoodAt
from ..solver.newton import newton
from ..tables.typical import usual_range
from .dummies import reference_columns
from .estimation import Estimate
from .problem import Problem

SCALE = 2.5
ROWS_PER_SLOPE = 10
FAINT_RIDGE = 0.001  # The penalty of the fit that the search starts from.

# The gain in loss at which each of the two searches stops.
ROUGH_TOLERANCE = 1.0
TOLERANCE = 1e-10  # For each row. This finds three or four digits.
PATIENCE = 1e5  # cauchy.py's Hessian is only close, so its search needs a tighter tolerance.
TINY_GAIN = 1e-8  # A search that gains less in a step is only finding those digits.
SMALL = 20_000  # Up to so many rows times coefficients, the other digits cost little.


class Prior:
    """The prior for one problem. `changes` holds each coefficient's typical change, or 0."""

    def __init__(self, problem: Problem) -> None:
        sample = problem.sample
        self.problem = problem.for_a_penalty(reference_columns(sample))
        columns = zip(self.problem.encoded, self.problem.scaled)
        changes = [typical_change(values, scaled, sample.frequencies) for values, scaled in columns]
        self.changes = self.problem.per_coefficient(changes)

        # Weights that are only shares, and add up to 1, do not make the rows any fewer.
        self.one_row = min(1.0, sum(problem.weights.of_rows) / len(sample.rows))
        n_rows = max(sum(sample.frequencies), len(sample.rows))
        n_slopes = sum(change > 0 for change in changes)
        self.scale = SCALE * sqrt(n_rows / max(n_rows, ROWS_PER_SLOPE * n_slopes))

    def fit(self) -> Estimate:
        scales = [self.scale / change if change > 0 else inf for change in self.changes]
        likelihood = partial(WithCauchyPrior, self.problem.likelihood, scales, self.one_row)
        n_rows = len(self.problem.sample.rows)
        tolerance = 0.0 if n_rows * len(scales) <= SMALL else TOLERANCE * n_rows
        return self._search(likelihood, self.rough_fit().b, ridge=[], tolerance=tolerance)

    def rough_fit(self) -> Estimate:
        """The fit with next to no penalty, from which the search starts."""
        ridge = [self.one_row * FAINT_RIDGE * change**2 for change in self.changes]
        lightest = min(1.0, self.problem.weights.unit / self.one_row)  # No row may be overlooked.
        return self._search(
            self.problem.likelihood, self.problem.null, ridge, ROUGH_TOLERANCE * lightest
        )

    def _search(
        self, likelihood: LikelihoodAt, start: Vector, ridge: Vector, tolerance: float
    ) -> Estimate:
        # A far-off value shrinks the rest of its column to next to nothing. Newton's steps then
        # gain as little for a while, so the tolerance must shrink too.
        shrunk_to = min([1.0, *(change for change in self.changes if change > 0)])
        finest = self.problem.weights.tolerance / PATIENCE
        solution = newton(
            likelihood,
            start,
            l2=ridge,
            frozen=self.problem.frozen(),
            tolerance=max(tolerance * self.one_row * shrunk_to, finest),
            wide=self.problem.is_wide(),
        )
        if not solution.converged and solution.losses[-2] - solution.losses[-1] < TINY_GAIN:
            solution = replace(solution, converged=True)  # It ran out of steps on the last digits.
        return Estimate(self.problem, "penalty", solution, dropped=self.problem.constant())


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
