"""Newton's method: fit a bowl to the loss where we stand, jump to its lowest point, and repeat.

    step = -H^-1 g          g is the gradient and H the Hessian

For logistic regression each jump is a weighted least-squares fit, so this is also known as
iteratively reweighted least squares (IRLS), or Fisher scoring. The bowl sets the length of the
step, so there is no learning rate. Left to steps.py: the linear algebra.
"""

from collections.abc import Callable, Collection, Sequence
from math import inf
from operator import mul

from ..prediction import dot
from .design import Vector
from .likelihood import Likelihood
from .steps import Stepper, along, make_stepper

MAX_STEPS = 200


class Solution:
    """Where Newton's method stopped, and the loss (with any penalty) at each step on the way."""

    def __init__(self, b: Vector, likelihood: Likelihood, losses: Vector, converged: bool) -> None:
        self.coefficients, self.likelihood = b, likelihood
        self.losses, self.converged = losses, converged


def newton(
    likelihood: Callable[[Vector], Likelihood],
    start: Sequence[float],
    *,
    l2: Sequence[float] = (),
    l1: Sequence[float] = (),
    frozen: Collection[int] = (),
    tolerance: float = 1e-9,
    stepper: Stepper | None = None,
) -> Solution:
    """Minimize likelihood(b).loss + sum(l2 * b^2) / 2 + sum(l1 * |b|).

    The coefficients in `frozen` keep their starting values. `stepper` spares the first Hessian
    for a caller who has already built it.
    """
    b = list(start)
    ridge, lasso = (list(penalty) or [0.0] * len(b) for penalty in (l2, l1))

    def visit(b: Vector) -> tuple[float, Vector, Likelihood]:
        here = likelihood(b)
        return here.loss + dot(ridge, map(mul, b, b)) / 2 + dot(lasso, map(abs, b)), b, here

    loss, b, here = visit(b)
    losses, last_promise = [loss], inf
    for _ in range(MAX_STEPS):
        gradient = [g + r * x for g, r, x in zip(here.gradient(), ridge, b)]
        fresh = stepper is None
        stepper = stepper or make_stepper(here, ridge, lasso, frozen)
        step = stepper(b, gradient)
        # How far the loss would fall, if its slope held for the whole step.
        promise = -dot(gradient, step) + dot(lasso, (abs(x) - abs(x + s) for x, s in zip(b, step)))

        # Damping: far from the answer the bowl is a poor guide, so halve a step that overshoots.
        longest = 10 + 2 * max(map(abs, b))
        size = longest / max(longest, *map(abs, step))
        rounding = 1e-12 * abs(loss)
        for _ in range(60):
            trial = visit(along(b, size, step))
            if trial[0] <= loss - 1e-4 * size * promise + rounding:
                break
            size /= 2
        else:
            if fresh:
                return Solution(b, here, losses, converged=promise < tolerance)
            trial = loss, b, here
        # A true bowl delivers half the promise. More means a long, flat tail: stride down it.
        if fresh and size == 1 and loss - trial[0] > 0.6 * promise and not any(lasso):
            while size < 16 and trial[0] > tolerance:
                further = visit(along(b, 2 * size, step))
                if not further[0] < trial[0] - tolerance / 10:
                    break
                size, trial = 2 * size, further

        loss, b, here = trial
        losses.append(loss)
        # An exact step doubles the number of right digits. Any other kind must go further.
        exact = fresh and not any(ridge) and not any(lasso)
        if promise < (tolerance if exact else tolerance / 10_000):
            return Solution(b, here, losses, converged=True)
        if size != 1 or promise > last_promise / (3 if len(b) > 20 else 10):
            stepper = None  # The Hessian is the costly part, so it is kept while it works well.
        last_promise = promise
    return Solution(b, here, losses, converged=False)
