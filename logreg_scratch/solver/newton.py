"""Newton's method: fit a bowl to the loss where we stand, jump to its lowest point, and repeat.

    repeat:
        step = -H^-1 g          g is the gradient at b, and H the Hessian
        stop if the step would gain next to nothing
        b = b + step            or as much of the step as lowers the loss

For logistic regression each jump is a weighted least-squares fit, so this is also known as
iteratively reweighted least squares (IRLS), or Fisher scoring. There is no learning rate.
steps.py solves for the step, and line_search.py decides how much of it to take.
"""

from collections.abc import Collection, Sequence
from math import inf

from .cholesky import Cholesky
from .likelihood import Likelihood, LikelihoodAt
from .line_search import line_search
from .objective import Objective, Point
from .steps import StepFinder
from .vectors import Vector, along

MAX_STEPS = 200
TOLERANCE = 1e-12  # The fall in loss that is too small to be worth another step.


class Solution:
    """Where Newton's method stopped, and the loss (with any penalty) at each step on the way."""

    def __init__(self, b: Vector, likelihood: Likelihood, losses: Vector, converged: bool) -> None:
        self.coefficients, self.likelihood = b, likelihood
        self.losses, self.converged = losses, converged


def newton(
    likelihood: LikelihoodAt,
    start: Sequence[float],
    *,
    l2: Sequence[float] = (),
    l1: Sequence[float] = (),
    frozen: Collection[int] = (),
    tolerance: float = TOLERANCE,
    low_enough: float = -inf,
    factor: Cholesky | None = None,
) -> Solution:
    """Minimize likelihood(b).loss + sum(l2 * b^2) / 2 + sum(l1 * |b|).

    The coefficients in `frozen` keep their starting values. The search gives up its hunt for a
    minimum once the loss is `low_enough`. `factor` is the first Hessian, if it is already at hand.
    """
    none = [0.0] * len(start)
    objective = Objective(likelihood, list(l2) or none, list(l1) or none, frozen)
    finder = StepFinder(objective, factor)
    here = Point(objective, list(start))
    losses = [here.value]
    while len(losses) <= MAX_STEPS and here.value > low_enough:
        step, decrement = finder.step_from(here)
        if decrement < tolerance:
            return Solution(along(here.b, 1, step), here.likelihood, losses, converged=True)
        here = line_search(here, step, decrement)
        losses.append(here.value)
    return Solution(here.b, here.likelihood, losses, converged=False)
