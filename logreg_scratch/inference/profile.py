"""Profile intervals, which are what R's confint prints.

Hold one coefficient at a value, and refit all the others. The value is in the 95% interval if

    deviance with it held - deviance of the fit <= 1.96^2

Wald's interval, coefficient +- 1.96 standard errors, is the same if the loss is a perfect bowl.
"""

from functools import partial
from math import sqrt

from ..errors import DataError
from ..models.estimation import Estimate
from ..models.model import Model
from ..models.problem import value
from ..models.uncertainty import Contrast, critical_z
from ..output.layout import Report
from ..output.progress import progress
from ..prediction import dot
from ..solver.algebra import Matrix, Vector, along
from ..solver.likelihood import Restricted
from ..solver.newton import newton
from ..tables.inputs import Rows, Values
from .tests import refit


def profile_intervals(
    model: Model, X: Rows, y: Values, level: float = 0.95, sample_weight: Values | None = None
) -> Report:
    """Each coefficient's interval, on the scale of the summary's `coef`."""
    z = critical_z(level)
    with progress("Profiling the coefficients"):
        fit = refit(model, X, y, sample_weight, "Profile intervals")
        if fit.separated:
            problem = "Profile intervals cannot be found here: the classes are separated."
            raise DataError(problem, kind="does not apply")
        report = Report()
        for line in fit.problem.coefficients():
            low = high = None
            if not line.contrast.keys() <= fit.dropped:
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
    distance, moves = 1.0, [0.0] * len(others)
    for _ in range(100):
        held = partial(Restricted, fit.problem.likelihood, along(fit.b, distance, wald), others)
        moves = newton(held, moves, tolerance=1e-9).coefficients if others else []
        best = held(moves)
        # The root of the rise is nearly a straight line in the distance, so follow its tangent.
        root = sqrt(2 * max(best.loss - fit.loss, 1e-300))
        slope = dot(best.whole.gradient(), wald) / root
        change = (abs(z) - root) / slope
        distance = min(max(distance + change, distance / 4), 4 * distance)
        if abs(change) < 1e-4 * distance:  # The error that is left is about its square.
            break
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
