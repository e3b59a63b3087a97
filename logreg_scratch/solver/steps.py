"""Newton's step s: the lowest point of the bowl g.s + s'Hs / 2.

g is the gradient, and H the Hessian. Where H is cheap, solve H s = -g outright. On a wide table
with a ridge penalty, use conjugate gradients. A lasso penalty has a corner at zero, and needs the
methods of lasso.py.

Each step comes with its decrement: how far the loss would fall if its slope held for the whole
step. Near the answer, the decrement is twice the loss that is still to be gained.
"""

from collections.abc import Collection
from functools import partial
from math import dist, inf

from ..prediction import dot
from .algebra import Product, Vector, along, diagonal, minus, plus, times
from .cholesky import Cholesky
from .lasso import active_set, fista
from .likelihood import Objective, Point

# An old Hessian is kept while each step cuts the decrement by so many times. A large one is costly
# to build again, and so deserves more patience.
CUTS = {30: 300, 100: 10, inf: 3}  # By the number of coefficients: up to 30, up to 100, or more.
HARDLY_MOVED = 1e-3  # So near to where the old Hessian was built, a new one would be the same.

LEAST_CURVATURE = 1e-12  # As a share of the greatest. The preconditioner divides by it.
CLOSE_ENOUGH = 0.1  # The share of the error that conjugate gradients leave to the next step.


class StepFinder:
    """Finds one step after another. The Hessian is the costly part, so it is used again."""

    def __init__(self, objective: Objective, factor: Cholesky | None = None) -> None:
        self.objective = objective
        self.factor = factor
        self.last_decrement = inf
        self.last_aim: Vector | None = None
        self.built_at: Vector | None = None

    def step_from(self, here: Point) -> tuple[Vector, float]:
        """The step, and its decrement."""
        if any(self.objective.l1):
            step = self._lasso_step(here)
            lasso_rise = self.objective.lasso(plus(here.b, step)) - self.objective.lasso(here.b)
            return step, -dot(here.gradient, step) - lasso_rise
        if self.objective.wide:
            preconditioner = _preconditioner(here.hessian_diagonal(), self.objective.frozen)
            step = conjugate_gradients(here.hessian_times, preconditioner, here.gradient)
            return step, -dot(here.gradient, step)

        step = self._step_by_old_hessian(here) or self._step_by_new_hessian(here)
        self.last_decrement = -dot(here.gradient, step)
        self.last_aim = plus(here.b, step)
        return step, self.last_decrement

    def _step_by_new_hessian(self, here: Point) -> Vector:
        self.factor = Cholesky(here.hessian(), self.objective.frozen)
        self.built_at = here.b
        return [-x for x in self.factor.solve(here.gradient)]

    def _step_by_old_hessian(self, here: Point) -> Vector | None:
        """The step by the last Hessian, or None if that is no longer a good guide."""
        if self.factor is None:
            return None
        step = [-x for x in self.factor.solve(here.gradient)]
        if self.built_at is not None and dist(here.b, self.built_at) < HARDLY_MOVED:
            return step
        line_search_changed_step = self.last_aim is not None and here.b != self.last_aim
        if line_search_changed_step:
            return None
        decrement = -dot(here.gradient, step)
        cut = next(cut for most, cut in CUTS.items() if len(step) <= most)
        return step if decrement < self.last_decrement / cut else None

    def _lasso_step(self, here: Point) -> Vector:
        l1 = self.objective.l1
        frozen = self.objective.frozen
        if self.objective.wide:
            rates = _preconditioner(here.hessian_diagonal(), frozen)
            product: Product = here.hessian_times
            lowest, _ = fista(product, rates, here.gradient, here.b, l1, most_rounds=10_000)
        else:
            H = here.hessian()
            rates = _preconditioner(diagonal(H), frozen)
            product = partial(times, H)
            lowest, done = fista(product, rates, here.gradient, here.b, l1, most_rounds=300)
            if not done:
                lowest = active_set(H, here.gradient, here.b, l1, frozen, lowest)
        return minus(lowest, here.b)


def _preconditioner(curvatures: Vector, frozen: Collection[int]) -> Vector:
    """1 / curvature for each coefficient, which evens out the bowl. A frozen one gets 0."""
    floor = LEAST_CURVATURE * (max(curvatures) or 1.0)
    return [0.0 if j in frozen else 1 / max(h, floor) for j, h in enumerate(curvatures)]


def conjugate_gradients(hessian_times: Product, preconditioner: Vector, gradient: Vector) -> Vector:
    """Solve H s = -g by going downhill along directions that never undo one another.

    This needs no factorization, only products H v. The preconditioner is 1 / H's diagonal.

    >>> conjugate_gradients(lambda v: [2 * v[0], 4 * v[1]], [0.5, 0.25], [2.0, -4.0])
    [-1.0, 1.0]
    """
    step = [0.0] * len(gradient)
    direction = [0.0] * len(gradient)
    slope = gradient  # The bowl's slope at the end of the step so far.
    first_error = 0.0
    last_error = inf
    for _ in range(10 * len(gradient)):
        downhill = [-rate * g for rate, g in zip(preconditioner, slope)]
        error = -dot(downhill, slope)
        first_error = first_error or error
        if error <= CLOSE_ENOUGH * first_error:
            break
        direction = along(downhill, error / last_error, direction)
        change_of_slope = hessian_times(direction)
        curvature = dot(direction, change_of_slope)
        if curvature <= 0:
            break
        step = along(step, error / curvature, direction)
        slope = along(slope, error / curvature, change_of_slope)
        last_error = error
    return step
