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
from ..tables.sample import Sample
from .problem import Group, Problem
from .uncertainty import Contrast

CERTAIN = 3e-8  # An outcome with less doubt than this counts as predicted perfectly.
FAR = 40.0  # A score so large that its row has no say in the fit any more.


def separating_loss(problem: Problem) -> float:
    """Below this loss every row gives its own class over half, which proves complete separation."""
    return 0.99 * log(2) * min(problem.weights)


def separates(problem: Problem, b: Vector) -> bool:
    """Would these coefficients, made large enough, predict every row perfectly?"""
    return problem.likelihood([1e6 * x for x in b]).loss <= separating_loss(problem)


def counted_directions(problem: Problem) -> Iterator[Contrast]:
    """Separation that counting shows at once: a category in which some class never occurs."""
    for group in _groups(problem):
        yield from problem.ways_to_rule_out(group)


def _groups(problem: Problem) -> Iterator[Group]:
    """The rows of each sparse column that has one sign, and of each reference category."""
    sample, encoder = problem.sample, problem.sample.encoder
    for j, column in enumerate(problem.scaled):
        if column.sparse and column.divisor:
            low, high = min(column.values), max(column.values)
            if low > 0 or high < 0:
                classes = {sample.codes[i] for i in column.rows}
                yield Group(classes, 0.0, {j: 1 / (low if low > 0 else high)})
    for t, (factor, *others) in enumerate(encoder.terms):
        if not others and len(encoder.features[factor.column].levels) > 1:
            levels = sample.values[factor.column]
            classes = {code for code, level in zip(sample.codes, levels) if level == 0}
            own = {j: problem.scaled[j] for j, term in enumerate(encoder.term_of) if term == t}
            intercept = 1 - sum(column.offset for column in own.values())
            yield Group(classes, intercept, {j: -c.divisor for j, c in own.items()})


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


def lone_separators(sample: Sample) -> list[str]:
    """The features that tell every class from every other without help."""
    names = []
    for j, feature in sample.encoder.features.items():
        by_class: list[Vector] = [[] for _ in sample.classes]
        for code, x in zip(sample.codes, sample.values[j]):
            by_class[code].append(x)
        if feature.levels:
            alone = sum(len(set(levels)) for levels in by_class) == len(feature.levels)
        else:
            ranges = sorted((min(values), max(values)) for values in by_class)
            alone = all(lower[1] < upper[0] for lower, upper in pairwise(ranges))
        if alone:
            names.append(feature.name)
    return names
