"""Newton's step without a factorization: these methods need only products H v.

Each is given a preconditioner, 1 / H's diagonal, which evens out the curvature of the coefficients.
It is 0 for a coefficient that is frozen.
"""

from collections.abc import Callable, Sequence
from math import inf, sqrt
from operator import mul, sub

from ..prediction import dot
from .vectors import Vector, along

Product = Callable[[Vector], Vector]


def conjugate_gradients(times: Product, preconditioner: Vector, gradient: Vector) -> Vector:
    """Solve H s = -g by going downhill along directions that never undo one another.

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


def lasso_step(
    times: Product, preconditioner: Vector, gradient: Vector, b: Vector, l1: Sequence[float]
) -> Vector:
    """Step downhill, then shrink toward zero and stop there; repeat with momentum (FISTA)."""
    best, best_slope = ahead, slope = b, gradient
    scale = [sqrt(1 / r) if r else 0.0 for r in preconditioner]
    rate, first, run = 1.0, 0.0, 0
    for _ in range(10_000):
        new = [
            soft_threshold(x - rate * r * g, rate * r * penalty)
            for x, r, g, penalty in zip(ahead, preconditioner, slope, l1)
        ]
        new_slope = along(gradient, 1.0, times(list(map(sub, new, b))))
        move = list(map(sub, new, ahead))
        scaled = list(map(mul, scale, move))
        length = dot(scaled, scaled)
        if rate * dot(move, map(sub, new_slope, slope)) > length > 1e-28:
            rate /= 1.5  # The curvature is too great for this rate.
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


def soft_threshold(x: float, amount: float) -> float:
    """Move x toward zero, but not past it: the source of the lasso's exact zeros.

    >>> soft_threshold(3.0, 1.0), soft_threshold(-0.5, 1.0)
    (2.0, 0.0)
    """
    return x - amount if x > amount else x + amount if x < -amount else 0.0
