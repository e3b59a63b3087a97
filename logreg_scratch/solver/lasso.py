"""The lowest point of Newton's bowl with a lasso penalty: g.s + s'Hs / 2 + sum(l1 * |b + s|).

The penalty has a corner at zero, which is what sets coefficients to exactly zero. FISTA is quick
on a round bowl and crawls along a narrow one, where the active-set method finishes the job.
"""

from collections.abc import Collection, Sequence
from math import copysign, sqrt
from operator import mul, sub

from ..prediction import dot
from .algebra import Cholesky, Matrix, Product, Vector, along, times


def fista(
    product: Product,
    preconditioner: Vector,
    gradient: Vector,
    b: Vector,
    l1: Sequence[float],
    most_rounds: int,
) -> tuple[Vector, bool]:
    """Step downhill, then shrink toward zero and stop there; repeat with momentum.

    Gives the point reached, and whether that is close enough to the bowl's lowest.
    """
    best, best_slope = ahead, slope = b, gradient
    scale = [sqrt(1 / r) if r else 0.0 for r in preconditioner]
    rate, first, run = 1.0, 0.0, 0
    for _ in range(most_rounds):
        new = [
            soft_threshold(x - rate * r * g, rate * r * penalty)
            for x, r, g, penalty in zip(ahead, preconditioner, slope, l1)
        ]
        new_slope = along(gradient, 1.0, product(list(map(sub, new, b))))
        move = list(map(sub, new, ahead))
        scaled = list(map(mul, scale, move))
        length = dot(scaled, scaled)
        if rate * dot(move, map(sub, new_slope, slope)) > length > 1e-28:
            rate /= 1.5  # The curvature is too great for this rate.
            continue
        first = first or length / rate**2
        if length / rate**2 <= 1e-4 * first or length <= 1e-28:
            return new, True
        progress = list(map(sub, new, best))
        run = run + 1 if dot(scaled, map(mul, scale, progress)) > 0 else 0  # Uphill: start afresh.
        momentum = run / (run + 3)
        ahead = along(new, momentum, progress)
        slope = along(new_slope, momentum, list(map(sub, new_slope, best_slope)))
        best, best_slope = new, new_slope
    return best, False


def soft_threshold(x: float, amount: float) -> float:
    """Move x toward zero, but not past it: the source of the lasso's exact zeros.

    >>> soft_threshold(3.0, 1.0), soft_threshold(-0.5, 1.0)
    (2.0, 0.0)
    """
    return x - amount if x > amount else x + amount if x < -amount else 0.0


def active_set(
    H: Matrix, gradient: Vector, b: Vector, l1: Sequence[float], frozen: Collection[int], x: Vector
) -> Vector:
    """While no coefficient changes its sign the penalty is a straight line, so solve exactly.

    From x, move the active coefficients toward that answer until one of them reaches zero. A zero
    becomes active when its slope outweighs its penalty.

    >>> [round(x, 6) for x in active_set([[1, 0], [0, 1]], [-3, 0.5], [0, 0], [1, 1], (), [0, 0])]
    [2.0, 0.0]
    """
    arrived = False
    for _ in range(10 * len(b)):
        slope = along(gradient, 1.0, times(H, list(map(sub, x, b))))
        free = [j for j in range(len(b)) if j not in frozen]
        entering = {j for j in free if l1[j] and not x[j] and abs(slope[j]) > 1.000001 * l1[j]}
        if arrived and not entering:
            break
        signs = {
            j: copysign(1, x[j] or -slope[j]) for j in free if x[j] or not l1[j] or j in entering
        }
        while True:
            move = _solve_among(H, {j: -slope[j] - l1[j] * sign for j, sign in signs.items()})
            if not (backward := {j for j in entering & signs.keys() if move[j] * signs[j] <= 0}):
                break
            signs = {j: sign for j, sign in signs.items() if j not in backward}
        to_zero = {j: -x[j] / move[j] for j in signs if l1[j] and x[j] * move[j] < 0}
        size = min([1.0, *to_zero.values()])
        x = [
            0.0 if to_zero.get(j) == size else x[j] + size * move.get(j, 0.0) for j in range(len(x))
        ]
        arrived = size == 1
    return x


def _solve_among(H: Matrix, v: dict[int, float]) -> dict[int, float]:
    """Solve H x = v for some coefficients. A trace of ridge makes a flat direction a long step."""
    block = [[H[j][k] * (1 + 1e-12 * (j == k)) for k in v] for j in v]
    return dict(zip(v, Cholesky(block).solve(list(v.values()))))
