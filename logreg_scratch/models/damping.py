"""How much of Newton's step to take. Far from the answer the bowl is a poor guide."""

from collections.abc import Callable

from .design import Vector
from .likelihood import Likelihood
from .steps import along

Place = tuple[float, Vector, Likelihood]  # The loss with its penalty, b, and the likelihood at b.


def damp(
    visit: Callable[[Vector], Place], start: Place, step: Vector, promise: float
) -> tuple[float, Place]:
    """Halve the step until the loss really falls. Give its size, or 0, and where it leads."""
    loss, b, _ = start
    longest = 10 + 2 * max(map(abs, b))  # Where the loss is flat, a step can be astronomical.
    size = longest / max(longest, *map(abs, step))
    rounding = 1e-12 * abs(loss)
    for _ in range(60):
        place = visit(along(b, size, step))
        if place[0] <= loss - 1e-4 * size * promise + rounding:  # A sliver of the promise will do.
            return size, place
        size /= 2
    return 0.0, start


def stride(
    visit: Callable[[Vector], Place], b: Vector, step: Vector, place: Place, worth: float
) -> tuple[float, Place]:
    """Double a full step while that gains more than `worth`, as it does under separation."""
    size = 1.0
    while size < 16 and place[0] > worth:
        further = visit(along(b, 2 * size, step))
        if not further[0] < place[0] - worth:
            break
        size, place = 2 * size, further
    return size, place
