"""Which questions can the training rows answer, if some columns are constant or collinear?

Columns are collinear if one is a weighted sum of the others, as when a table has a temperature in
both Celsius and Fahrenheit. Then

    32 + 1.8 * celsius - fahrenheit = 0

in every training row. Such a sum is called a linear dependency. A constant column gives one too:
year - 2020 = 0. Adding a dependency's weights to the coefficients changes no training row's score,
so the rows cannot tell the one fit from the other.

A new row that obeys every dependency gets the same score from all of those fits, and its score is
called estimable. The score of a row at 0 Celsius and 100 Fahrenheit is not estimable.
"""

from collections.abc import Iterable, Sequence

from ..solver.algebra import Matrix, Vector
from .problem import Problem
from .uncertainty import Contrast

Dependency = dict[int, float]  # Its weights, by position in [1, x1, x2, ...].

NOISE = 1e-6  # A part of a direction under this share of the largest part is only rounding.
SLACK = 1e-4  # By how many standard deviations a row may miss a dependency, as a rounded copy does.
LEFT_BY_CANCELLING = 1e-9  # The share of a sum's parts that may be left over when they cancel.


def without_noise(direction: Vector) -> Contrast:
    """The parts of a direction that are more than rounding, by position."""
    floor = NOISE * max(map(abs, direction))
    return {j: x for j, x in enumerate(direction) if abs(x) > floor}


def is_estimable(
    weights: Sequence[float], dependencies: Iterable[Dependency], slack: float = SLACK
) -> bool:
    """Do the training rows settle this weighted sum of the intercept and the slopes?

    The score of a row x is such a sum, with the weights [1, *x].

    >>> temperatures = [{0: 32, 1: 1.8, 2: -1}]
    >>> is_estimable([1, 100, 212], temperatures), is_estimable([1, 0, 100], temperatures)
    (True, False)
    """
    for dependency in dependencies:
        parts = [weights[j] * a for j, a in dependency.items()]
        if abs(sum(parts)) > slack + LEFT_BY_CANCELLING * sum(map(abs, parts)):
            return False
    return True


def find_dependencies(problem: Problem, flat: Matrix) -> list[Dependency]:
    """A dependency for each constant column, and for each of the Hessian's `flat` directions."""
    slopes = []  # Each dependency's weights, by encoded column.
    for k, column in enumerate(problem.scaled):
        if column.divisor == 0:  # It has no spread, so a millionth of its value stands in for one.
            slopes.append({k: 1e6 / (abs(column.offset) or 1)})
    for direction in flat:
        moves = {problem.columns[j]: x for j, x in without_noise(direction).items()}
        slopes.append({k: x / problem.scaled[k].divisor for k, x in moves.items() if k is not None})

    dependencies = []
    for weights in slopes:
        in_first_row = sum(a * problem.sample.encoded[k][0] for k, a in weights.items())
        dependencies.append({k + 1: a for k, a in weights.items()} | {0: -in_first_row})
    return dependencies
