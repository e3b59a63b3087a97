"""Newton's method: fit a bowl to the loss where we stand, jump to its lowest point, and repeat.

    repeat:
        step = -H^-1 g          g is the gradient at b, and H the Hessian
        stop if the step would gain next to nothing
        b = b + step            or as much of the step as lowers the loss

For logistic regression each jump is a weighted least-squares fit, so this is also known as
iteratively reweighted least squares (IRLS), or Fisher scoring. There is no learning rate.
steps.py solves for the step, and the line search decides how much of it to take.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import inf

from .algebra import Cholesky, Vector, along
from .likelihood import Likelihood, LikelihoodAt, Objective, Point
from .steps import StepFinder

MAX_STEPS = 200
TOLERANCE = 1e-12  # The fall in loss that is too small to be worth another step.


@dataclass
class Solution:
    """Where Newton's method stopped, and the loss (with any penalty) at each step on the way."""

    coefficients: Vector
    likelihood: Likelihood
    losses: Vector
    converged: bool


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
    wide: bool = False,
) -> Solution:
    """Minimize likelihood(b).loss + sum(l2 * b^2) / 2 + sum(l1 * |b|).

    The coefficients in `frozen` keep their starting values. The search gives up its hunt for a
    minimum once the loss is `low_enough`. `factor` is the first Hessian, if it is already at hand.
    A `wide` problem, which needs a penalty, is solved without building the Hessian.
    """
    none = [0.0] * len(start)
    objective = Objective(likelihood, list(l2) or none, list(l1) or none, frozen, wide)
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


LONGEST = 16  # Times Newton's own step.


def line_search(here: Point, step: Vector, decrement: float) -> Point:
    """Halve a step that overshoots, and double one that falls short.

    Far from the answer the bowl is a poor guide. The decrement is how far the loss would fall if
    its slope held for the whole step. On a true bowl the loss falls by half of that.
    """

    def at(size: float) -> Point:
        return Point(here.objective, along(here.b, size, step))

    limit = 10 + 2 * max(map(abs, here.b))  # Where the loss is flat, a step can be astronomical.
    size = limit / max(limit, *map(abs, step))
    rounding = 1e-12 * abs(here.value)
    for _ in range(60):
        there = at(size)
        if there.value <= here.value - 1e-4 * size * decrement + rounding:
            break  # Armijo's rule: a sliver of the expected fall will do.
        size /= 2
    else:
        return here

    # A fall of well over half the decrement means a long, flat tail, as under separation.
    if size == 1 and here.value - there.value > 0.6 * decrement and not any(here.objective.l1):
        while size < LONGEST and (further := at(2 * size)).value < there.value - rounding:
            size, there = 2 * size, further
    return there
