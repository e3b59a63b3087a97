"""Separation: some mix of the features predicts some rows perfectly, and hurts no other row.

Then larger coefficients always fit better, and no finite maximum-likelihood fit exists. It is
called complete if every row is predicted perfectly, and quasi-complete if only some are.
"""

from collections.abc import Collection, Iterator
from functools import partial
from itertools import pairwise
from math import log

from ..solver.algebra import Matrix, Vector
from ..solver.likelihood import Restricted
from ..solver.newton import newton
from .problem import Problem, Training
from .uncertainty import Contrast

CERTAIN = 3e-8  # An outcome with less doubt than this counts as predicted perfectly.
FAR = 40.0  # A score so large that its row has no say in the fit any more.


def separating_loss(problem: Problem) -> float:
    """Below this loss every row gives its own class over half, which proves complete separation."""
    return 0.99 * log(2) * min(problem.data.weights)


def separates(problem: Problem, b: Vector) -> bool:
    """Would these coefficients, made large enough, predict every row perfectly?"""
    return problem.likelihood([1e6 * x for x in b]).loss <= separating_loss(problem)


def counted_directions(problem: Problem) -> Iterator[Contrast]:
    """Separation that counting shows at once: a category in which some class never occurs."""
    for group in problem.data.groups():
        yield from problem.ways_to_rule_out(group)


def head_start(problem: Problem, b: Vector, dropped: Collection[int]) -> Vector:
    """Go far along the counted directions, to spare Newton's method the long walk there."""
    ahead = b.copy()
    for direction in counted_directions(problem):
        if not any(j in dropped for j in direction):
            for j, size in direction.items():
                ahead[j] += FAR * size
    return ahead


def confirmed(problem: Problem, flat: Matrix) -> bool:
    """Do these directions separate by themselves?

    They might only move rows that a steep but finite fit has made certain. So start again without
    features, move along them alone, and see whether any row becomes certain once more.
    """
    directions = [[x / max(map(abs, d)) for x in d] for d in flat]
    along_them = partial(Restricted, problem.likelihood, problem.null, directions)
    solution = newton(along_them, [0.0] * len(flat), tolerance=1e-6 * problem.unit)
    end = along_them(solution.coefficients).whole
    return end.without_certainties(1e-4 * problem.unit) is not None


def lone_separators(data: Training) -> list[str]:
    """The features that tell every class from every other without help."""
    names = []
    for j, feature in data.encoder.features.items():
        by_class: list[Vector] = [[] for _ in data.classes]
        for code, x in zip(data.codes, data.values[j]):
            by_class[code].append(x)
        if feature.levels:
            alone = sum(len(set(levels)) for levels in by_class) == len(feature.levels)
        else:
            ranges = sorted((min(values), max(values)) for values in by_class)
            alone = all(lower[1] < upper[0] for lower, upper in pairwise(ranges))
        if alone:
            names.append(feature.name)
    return names
