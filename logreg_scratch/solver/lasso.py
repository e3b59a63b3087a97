"""The lowest point of Newton's bowl with a lasso penalty: g.s + s'Hs / 2 + sum(l1 * |b + s|).

g is the gradient and H the Hessian at the coefficients b, and s is the step from there. The penalty
has a corner at zero, which is what sets coefficients to exactly zero.

There are two methods. FISTA (the fast iterative shrinkage-thresholding algorithm) is quick on a
round bowl and crawls along a narrow one. There the active-set method finishes the job.
"""

from collections.abc import Collection, Sequence
from math import copysign, sqrt
from operator import mul

from ..prediction import dot
from .algebra import Matrix, Product, Vector, along, minus, plus, times
from .cholesky import Cholesky

NO_MOVE = 1e-28  # The squared length of a move that is nothing but rounding.
FLAT_ENOUGH = 1e-4  # FISTA stops when the squared slope has fallen to this share of the first.
SLOWER = 1.5  # What a rate that proves too high is divided by.
CLEARLY = 1.000001  # A slope outweighs its penalty if it is so many times as large.
TRACE_OF_RIDGE = 1e-12  # Added to the curvature, it turns a flat direction into a long step.


def fista(
    hessian_times: Product,
    preconditioner: Vector,
    gradient: Vector,
    b: Vector,
    l1: Sequence[float],
    most_rounds: int,
) -> tuple[Vector, bool]:
    """Step downhill, then shrink toward zero and stop there; repeat with momentum.

    The preconditioner gives each coefficient a rate of its own. The answer is the point that was
    reached, and whether that is close enough to the bowl's lowest.
    """
    best, best_slope = b, gradient
    ahead, slope = b, gradient  # Where momentum has carried us, and the bowl's slope there.
    scale = [sqrt(1 / own_rate) if own_rate else 0.0 for own_rate in preconditioner]
    rate = 1.0
    first_steepness = 0.0
    downhill_rounds = 0
    for _ in range(most_rounds):
        new = [
            soft_threshold(x - rate * own_rate * g, rate * own_rate * penalty)
            for x, own_rate, g, penalty in zip(ahead, preconditioner, slope, l1)
        ]
        new_slope = plus(gradient, hessian_times(minus(new, b)))
        move = minus(new, ahead)
        scaled_move = list(map(mul, scale, move))
        squared_length = dot(scaled_move, scaled_move)
        if squared_length <= NO_MOVE:
            return new, True
        curvature = dot(move, minus(new_slope, slope))
        if rate * curvature > squared_length:  # At this rate the move overshoots.
            rate /= SLOWER
            continue

        steepness = squared_length / rate**2
        first_steepness = first_steepness or steepness
        if steepness <= FLAT_ENOUGH * first_steepness:
            return new, True

        # Momentum builds up while it leads downhill, and starts afresh when it does not.
        progress = minus(new, best)
        went_downhill = dot(scaled_move, map(mul, scale, progress)) > 0
        downhill_rounds = downhill_rounds + 1 if went_downhill else 0
        momentum = downhill_rounds / (downhill_rounds + 3)
        ahead = along(new, momentum, progress)
        slope = along(new_slope, momentum, minus(new_slope, best_slope))
        best, best_slope = new, new_slope
    return best, False


def soft_threshold(x: float, amount: float) -> float:
    """Move x toward zero, but not past it: the source of the lasso's exact zeros.

    >>> soft_threshold(3.0, 1.0), soft_threshold(-0.5, 1.0)
    (2.0, 0.0)
    """
    if x > amount:
        return x - amount
    if x < -amount:
        return x + amount
    return 0.0


def active_set(
    H: Matrix, gradient: Vector, b: Vector, l1: Sequence[float], frozen: Collection[int], x: Vector
) -> Vector:
    """While no coefficient changes its sign the penalty is a straight line, so solve exactly.

    The active coefficients are those that may differ from zero. From x, move them toward that exact
    answer until one of them reaches zero. A zero becomes active when its slope outweighs its
    penalty.

    >>> [round(x, 6) for x in active_set([[1, 0], [0, 1]], [-3, 0.5], [0, 0], [1, 1], (), [0, 0])]
    [2.0, 0.0]
    """
    free = [j for j in range(len(b)) if j not in frozen]
    arrived = False
    for _ in range(10 * len(b)):
        slope = plus(gradient, times(H, minus(x, b)))
        zeros = {j for j in free if l1[j] > 0 and x[j] == 0}
        entering = {j for j in zeros if abs(slope[j]) > CLEARLY * l1[j]}
        if arrived and not entering:
            break
        active = [j for j in free if j not in zeros or j in entering]
        signs = {j: copysign(1, x[j] if x[j] != 0 else -slope[j]) for j in active}
        move = _exact_move(H, slope, l1, signs, entering)

        # How much of the move takes each coefficient to zero, if it is heading there.
        to_zero = {j: -x[j] / move[j] for j in move if l1[j] > 0 and x[j] * move[j] < 0}
        size = min([1.0, *to_zero.values()])
        x = [x_j + size * move.get(j, 0.0) for j, x_j in enumerate(x)]
        for j in to_zero:
            if to_zero[j] == size:
                x[j] = 0.0
        arrived = size == 1
    return x


def _exact_move(
    H: Matrix, slope: Vector, l1: Sequence[float], signs: dict[int, float], entering: set[int]
) -> dict[int, float]:
    """The move to the lowest point, if the active coefficients keep their `signs`.

    An entering coefficient that would set off with the wrong sign stays at zero after all.
    """
    active = list(signs)
    while True:
        block = [[H[j][k] for k in active] for j in active]
        for place in range(len(active)):
            block[place][place] *= 1 + TRACE_OF_RIDGE
        downhill = [-slope[j] - l1[j] * signs[j] for j in active]
        move = dict(zip(active, Cholesky(block).solve(downhill)))
        wrong_way = {j for j in active if j in entering and move[j] * signs[j] <= 0}
        if not wrong_way:
            return move
        active = [j for j in active if j not in wrong_way]
