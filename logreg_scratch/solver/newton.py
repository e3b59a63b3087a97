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

from .algebra import Vector, along, plus
from .cholesky import Cholesky
from .likelihood import Likelihood, LikelihoodAt, Objective, Point
from .steps import StepFinder

MAX_STEPS = 200
TOLERANCE = 1e-12  # The fall in loss that is too small to be worth another step.

MOST_HALVINGS = 60
LONGEST = 16  # The line search goes at most so many times as far as Newton's own step.
SLIVER = 1e-4  # Armijo's rule: a step will do if the loss falls by this share of the decrement.
WELL_OVER_HALF = 0.6
UNSEEN_CHANGE = 1e-12  # A change in the loss of less than this share may be only rounding.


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

    The coefficients in `frozen` keep their starting values. The search stops short of the
    minimum once the loss is `low_enough`. `factor` is the first Hessian's Cholesky factor, if that
    is already at hand. A `wide` problem, which needs a penalty, is solved without building the
    Hessian.
    """
    no_penalty = [0.0] * len(start)
    objective = Objective(likelihood, list(l2) or no_penalty, list(l1) or no_penalty, frozen, wide)
    finder = StepFinder(objective, factor)
    here = Point(objective, list(start))
    losses = [here.value]
    while len(losses) <= MAX_STEPS and here.value > low_enough:
        step, decrement = finder.step_from(here)
        if decrement < tolerance:
            return Solution(plus(here.b, step), here.likelihood, losses, converged=True)
        here = line_search(here, step, decrement)
        losses.append(here.value)
    return Solution(here.b, here.likelihood, losses, converged=False)


def line_search(here: Point, step: Vector, decrement: float) -> Point:
    """Halve a step that overshoots, and double one that falls short.

    Far from the answer the bowl is a poor guide. The decrement is how far the loss would fall if
    its slope held for the whole step. On a true bowl the loss falls by half of that.
    """

    def at(size: float) -> Point:
        return Point(here.objective, along(here.b, size, step))

    # Where the loss is flat a step can be astronomical, so limit how far any coefficient moves.
    longest_move = 10 + 2 * max(map(abs, here.b))
    size = longest_move / max(longest_move, *map(abs, step))
    rounding = UNSEEN_CHANGE * abs(here.value)
    for _ in range(MOST_HALVINGS):
        there = at(size)
        if there.value <= here.value - SLIVER * size * decrement + rounding:
            break
        size /= 2
    else:
        return here

    # A fall of well over half the decrement means a long, flat tail, as under separation.
    fell_short = size == 1 and here.value - there.value > WELL_OVER_HALF * decrement
    if fell_short and not any(here.objective.l1):  # A longer step would undo the lasso's zeros.
        while size < LONGEST:
            size *= 2
            further = at(size)
            if not further.value < there.value - rounding:
                break
            there = further
    return there
