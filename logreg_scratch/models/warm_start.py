"""Where the search starts on a tall table: at the fit to a few of its rows.

That is near the answer, so Newton's method takes its long first steps where they are cheap. The
answer is the same from any start, and a reader may skip this file.
"""

from ..errors import held_notices
from ..prediction import dot
from ..solver.algebra import Vector
from .estimation import maximum_likelihood
from .problem import LogisticProblem, Problem
from .separation import find_pure_subsets
from .weights import Weights

ROWS_PER_COEFFICIENT = 150  # So many rows find the coefficients roughly.
LEAST_STRIDE = 5  # Fitting more than one row in so many would cost what it saves.


def warm_start(problem: Problem) -> Vector | None:
    """The fit to every so-manyth row, or None if that would not be a like fit, or not pay."""
    if problem.kind != "logistic" or problem.weights.reweighted:
        return None
    whole = problem.sample
    stride = len(whole.rows) // (ROWS_PER_COEFFICIENT * len(problem.null))
    if stride < LEAST_STRIDE:
        return None
    if set(whole.codes[::stride]) != set(whole.codes):
        return None
    with held_notices():  # What there is to say is said of the whole table.
        part = whole.subset(range(0, len(whole.rows), stride))
        small = LogisticProblem(part, Weights(part, class_weight=None))
    if part.encoder.names != whole.encoder.names or find_pure_subsets(small):
        return None
    fit = maximum_likelihood(small, subsets=[])
    if fit.separation or fit.dropped:
        return None

    # From the standard units of the part to those of the whole.
    shifts = [new.offset - old.offset for new, old in zip(problem.scaled, small.scaled)]
    b = []
    for first in small.starts.values():
        intercept, *slopes = fit.b[first : first + 1 + len(small.scaled)]
        in_data_units = [slope / column.divisor for slope, column in zip(slopes, small.scaled)]
        b.append(intercept + dot(in_data_units, shifts))
        b += [slope * column.divisor for slope, column in zip(in_data_units, problem.scaled)]
    return b
