"""The line search: how much of Newton's step to take. Far from the answer the bowl is a poor guide.

The decrement is how far the loss would fall if its slope held for the whole step. On a true bowl
the loss falls by half of that.
"""

from .objective import Point
from .vectors import Vector, along

LONGEST = 16  # Times Newton's own step.


def line_search(here: Point, step: Vector, decrement: float) -> Point:
    """Halve a step that overshoots, and double one that falls short."""

    def at(size: float) -> Point:
        return Point(here.objective, along(here.b, size, step))

    limit = 10 + 2 * max(map(abs, here.b))  # Where the loss is flat, a step can be astronomical.
    size = limit / max(limit, *map(abs, step))
    rounding = 1e-12 * abs(here.value)
    for _ in range(60):
        there = at(size)
        if there.value <= here.value - 1e-4 * size * decrement + rounding:
            break  # Armijo's rule: a sliver of the expected fall will do.
        size /= 2
    else:
        return here

    # A fall of well over half the decrement means a long, flat tail, as under separation.
    if size == 1 and here.value - there.value > 0.6 * decrement and not any(here.objective.l1):
        while size < LONGEST and (further := at(2 * size)).value < there.value - rounding:
            size, there = 2 * size, further
    return there
