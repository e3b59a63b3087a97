"""Newton's step s: the lowest point of the bowl g.s + s'Hs / 2.

Where H is cheap, solve H s = -g outright. On a wide table with a ridge penalty, use conjugate
gradients. A lasso penalty has a corner at zero, and needs a method of its own.
"""

from collections.abc import Collection
from functools import partial
from math import inf

from ..prediction import dot
from .algebra import Cholesky, Product, Vector, along, times
from .lasso import active_set, fista
from .likelihood import Objective, Point

FAST = 300, 10  # By how many times a step must cut the decrement, for a small and a large H.


class StepFinder:
    """The Hessian is the costly part, so an old one serves for as long as it converges fast."""

    def __init__(self, objective: Objective, factor: Cholesky | None = None) -> None:
        self.objective, self.factor = objective, factor
        self.last_decrement = inf
        self.last_aim: Vector | None = None

    def step_from(self, here: Point) -> tuple[Vector, float]:
        """The step, and its decrement: how far the loss would fall if its slope held."""
        objective = self.objective
        if any(objective.l1) or objective.wide:
            step = self._iterate(here)
            lasso_rise = objective.lasso(along(here.b, 1, step)) - objective.lasso(here.b)
            return step, -dot(here.gradient, step) - lasso_rise

        small, large = FAST
        fast = large if len(here.b) > 30 else small  # A larger H deserves more patience.
        if self.last_aim and here.b != self.last_aim:
            self.factor = None  # The line search changed the last step, so H was a poor guide.
        step = self.factor.solve(here.gradient) if self.factor else []
        if not step or not dot(here.gradient, step) < self.last_decrement / fast:
            self.factor = Cholesky(here.hessian(), objective.frozen, here.hessian_times, 1e-12)
            step = self.factor.solve(here.gradient)
        self.last_decrement, self.last_aim = dot(here.gradient, step), along(here.b, -1, step)
        return [-x for x in step], self.last_decrement

    def _iterate(self, here: Point) -> Vector:
        l1, frozen = self.objective.l1, self.objective.frozen
        if self.objective.wide:
            inverse = _preconditioner(here.hessian_diagonal(), frozen)
            if not any(l1):
                return conjugate_gradients(here.hessian_times, inverse, here.gradient)
            lowest, _ = fista(here.hessian_times, inverse, here.gradient, here.b, l1, 10_000)
        else:
            H = here.hessian()
            inverse = _preconditioner([row[j] for j, row in enumerate(H)], frozen)
            lowest, done = fista(partial(times, H), inverse, here.gradient, here.b, l1, 300)
            if not done:
                lowest = active_set(H, here.gradient, here.b, l1, frozen, lowest)
        return along(lowest, -1, here.b)


def _preconditioner(diagonal: Vector, frozen: Collection[int]) -> Vector:
    floor = 1e-12 * max(diagonal) or 1e-12
    return [0.0 if j in frozen else 1 / max(h, floor) for j, h in enumerate(diagonal)]


def conjugate_gradients(times: Product, preconditioner: Vector, gradient: Vector) -> Vector:
    """Solve H s = -g by going downhill along directions that never undo one another.

    This needs no factorization, only products H v. The preconditioner is 1 / H's diagonal, and
    evens out the curvature of the coefficients. It is 0 for a coefficient that is frozen.

    >>> conjugate_gradients(lambda v: [2 * v[0], 4 * v[1]], [0.5, 0.25], [2.0, -4.0])
    [-1.0, 1.0]
    """
    step, residual = [0.0] * len(gradient), gradient
    direction, previous, first = step, inf, 0.0
    for _ in range(10 * len(gradient)):
        downhill = [-m * g for m, g in zip(preconditioner, residual)]
        error = -dot(downhill, residual)
        first = first or error
        if error <= 1e-3 * first:  # Newton's next step will see to the rest.
            break
        direction = along(downhill, error / previous, direction)
        product = times(direction)
        if (curvature := dot(direction, product)) <= 0:
            break
        step = along(step, error / curvature, direction)
        residual = along(residual, error / curvature, product)
        previous = error
    return step
