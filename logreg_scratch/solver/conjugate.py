"""Newton's step by conjugate gradients, which needs no factorization, only products H v.

The preconditioner is 1 / H's diagonal, and evens out the curvature of the coefficients. It is 0 for
a coefficient that is frozen.
"""

from collections.abc import Callable
from math import inf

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
