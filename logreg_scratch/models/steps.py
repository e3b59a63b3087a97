"""Three ways to find Newton's step s: the lowest point of the bowl g.s + s'Hs / 2.

Few coefficients: solve H s = -g outright. Many: conjugate gradients, which needs only products
H v. A lasso penalty has a corner at zero, so it takes shrinking steps instead.
"""

from collections.abc import Callable, Collection
from math import inf, sqrt
from operator import mul, sub

from ..prediction import dot
from .cholesky import Cholesky
from .design import Vector
from .likelihood import Likelihood

Product = Callable[[Vector], Vector]
Stepper = Callable[[Vector, Vector], Vector]  # From the coefficients and the gradient to the step.

WIDE = 150  # Past this many coefficients, building a penalized Hessian costs more than it saves.


def is_iterative(l2: Vector, l1: Vector) -> bool:
    return any(l1) or (any(l2) and len(l2) > WIDE)


def make_stepper(here: Likelihood, l2: Vector, l1: Vector, frozen: Collection[int]) -> Stepper:
    """Choose the method, and do the part of its work that can serve for several steps."""

    def times(v: Vector) -> Vector:
        return [h + r * x for h, r, x in zip(here.hessian_times(v), l2, v)]

    if len(l2) > WIDE and is_iterative(l2, l1):
        diagonal = [h + r for h, r in zip(here.hessian_diagonal(), l2)]
        product = times
    else:
        H = here.hessian()
        for j, r in enumerate(l2):
            H[j][j] += r
        if not any(l1):
            return direct(Cholesky(H, frozen, times, creep=True))
        diagonal = [row[j] for j, row in enumerate(H)]

        def product(v: Vector) -> Vector:
            return [dot(row, v) for row in H]

    reach = [0.0 if j in frozen else 1 / max(h, 1e-12) for j, h in enumerate(diagonal)]
    if any(l1):
        return lambda b, gradient: lasso_step(product, reach, gradient, b, l1)
    return lambda b, gradient: conjugate_gradients(product, reach, gradient)


def direct(factor: Cholesky) -> Stepper:
    """Solve H s = -g. As H grows stale, correct it by how the gradient has changed since (BFGS)."""
    visited: list[tuple[Vector, Vector]] = []
    changes: list[tuple[Vector, Vector, float]] = []

    def solve(v: Vector, n_changes: int) -> Vector:
        if not n_changes:
            return factor.solve(v)
        moved, turned, bend = changes[n_changes - 1]
        share = dot(moved, v) / bend
        x = solve(along(v, -share, turned), n_changes - 1)
        return along(x, share - dot(turned, x) / bend, moved)

    def step(b: Vector, gradient: Vector) -> Vector:
        if visited:
            moved, turned = (list(map(sub, *pair)) for pair in zip((b, gradient), visited.pop()))
            if (bend := dot(moved, turned)) > 0:
                changes.append((moved, turned, bend))
        visited.append((b, gradient))
        return solve([-g for g in gradient], len(changes))

    return step


def along(start: Vector, size: float, direction: Vector) -> Vector:
    return [x + size * d for x, d in zip(start, direction)]


def conjugate_gradients(times: Product, reach: Vector, gradient: Vector) -> Vector:
    """Go downhill along directions that never undo one another. `reach` is 1 / H's diagonal."""
    step, slope = [0.0] * len(gradient), gradient
    direction, previous, first = step, inf, 0.0
    for _ in range(10 * len(gradient)):
        downhill = [-r * g for r, g in zip(reach, slope)]
        steepness = -dot(downhill, slope)
        first = first or steepness
        if steepness <= 1e-3 * first:  # Newton's next step will see to the rest.
            break
        direction = along(downhill, steepness / previous, direction)
        bent = times(direction)
        if (bend := dot(direction, bent)) <= 0:
            break
        step, slope = along(step, steepness / bend, direction), along(slope, steepness / bend, bent)
        previous = steepness
    return step


def lasso_step(times: Product, reach: Vector, gradient: Vector, b: Vector, l1: Vector) -> Vector:
    """Step downhill, then shrink toward zero and stop there; repeat with momentum (FISTA)."""
    best, best_slope = ahead, slope = b, gradient
    scale = [sqrt(1 / r) if r else 0.0 for r in reach]
    rate, first, run = 1.0, 0.0, 0
    for _ in range(10_000):
        new = [
            shrink(x - rate * r * g, rate * r * pull)
            for x, r, g, pull in zip(ahead, reach, slope, l1)
        ]
        new_slope = along(gradient, 1.0, times(list(map(sub, new, b))))
        move = list(map(sub, new, ahead))
        scaled = list(map(mul, scale, move))
        length = dot(scaled, scaled)
        if rate * dot(move, map(sub, new_slope, slope)) > length > 1e-28:
            rate /= 1.5  # The bowl bends more than this rate allows.
            continue
        first = first or length / rate**2
        if length / rate**2 <= 1e-4 * first or length <= 1e-28:
            return list(map(sub, new, b))
        progress = list(map(sub, new, best))
        run = run + 1 if dot(scaled, map(mul, scale, progress)) > 0 else 0  # Uphill: start afresh.
        momentum = run / (run + 3)
        ahead = along(new, momentum, progress)
        slope = along(new_slope, momentum, list(map(sub, new_slope, best_slope)))
        best, best_slope = new, new_slope
    return list(map(sub, best, b))


def shrink(x: float, amount: float) -> float:
    """Move x toward zero, but not past it: the source of the lasso's exact zeros.

    >>> shrink(3.0, 1.0), shrink(-0.5, 1.0)
    (2.0, 0.0)
    """
    return x - amount if x > amount else x + amount if x < -amount else 0.0
