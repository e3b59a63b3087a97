"""Newton's method: fit a bowl to the loss where we stand, jump to its lowest point, and repeat.

    repeat:
        g, H = the gradient and the Hessian at b
        step = -H^-1 g
        b = b + step
    until the step promises next to nothing

For logistic regression each jump is a weighted least-squares fit, so this is also known as
iteratively reweighted least squares (IRLS), or Fisher scoring. There is no learning rate.
The code adds two things: a step that overshoots is shortened (damping.py), and since H is the
costly part, an old one is kept for as long as it makes good progress (steps.py).
"""

from collections.abc import Callable, Collection, Sequence
from math import inf
from operator import mul

from ..prediction import dot
from .damping import Place, damp, stride
from .design import Vector
from .likelihood import Likelihood
from .steps import Stepper, along, is_iterative, make_stepper

MAX_STEPS = 200
TOLERANCE = 1e-9  # The fall in loss that is too small to be worth another step.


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
    tolerance: float = TOLERANCE,
    stepper: Stepper | None = None,
) -> Solution:
    """Minimize likelihood(b).loss + sum(l2 * b^2) / 2 + sum(l1 * |b|).

    The coefficients in `frozen` keep their starting values. `stepper` spares the first Hessian
    for a caller who has already built it.
    """
    b = list(start)
    ridge, lasso = (list(penalty) or [0.0] * len(b) for penalty in (l2, l1))

    def visit(b: Vector) -> Place:
        here = likelihood(b)
        return here.loss + dot(ridge, map(mul, b, b)) / 2 + dot(lasso, map(abs, b)), b, here

    loss, b, here = visit(b)
    losses, last_promise = [loss], inf
    good_progress = 3 if len(b) > 20 else 10  # The larger H is, the more patience it deserves.
    if is_iterative(ridge, lasso):
        good_progress = 1000  # These methods save little by keeping H, and cannot correct it.
    for _ in range(MAX_STEPS):
        gradient = [g + r * x for g, r, x in zip(here.gradient(), ridge, b)]
        new_hessian = stepper is None
        stepper = stepper or make_stepper(here, ridge, lasso, frozen)
        step = stepper(b, gradient)
        # How far the loss would fall, if its slope held for the whole step.
        promise = -dot(gradient, step) + dot(lasso, (abs(x) - abs(x + s) for x, s in zip(b, step)))
        if promise < tolerance / 10_000 and max(map(abs, step)) < 1e-6:
            return Solution(along(b, 1, step), here, losses, converged=True)  # Too small to check.

        size, place = damp(visit, (loss, b, here), step, promise)
        # A true bowl delivers half the promise. More than that means a long, flat tail.
        if new_hessian and size == 1 and loss - place[0] > 0.6 * promise and not any(lasso):
            size, place = stride(visit, b, step, place, worth=tolerance / 10)
        loss, b, here = place
        losses.append(loss)

        # An exact step doubles the number of right digits. Any other kind must go further.
        exact = new_hessian and not any(ridge) and not any(lasso)
        if promise < (tolerance if exact else tolerance / 10_000):
            return Solution(b, here, losses, converged=True)
        if new_hessian and not size:
            return Solution(b, here, losses, converged=promise < tolerance)
        if size != 1 or promise > last_promise / good_progress:
            stepper = None
        last_promise = promise
    return Solution(b, here, losses, converged=False)
