"""What predicts where the classes are separated, and no finite maximum-likelihood fit exists.

A ridge penalty makes any fit finite. Only the columns that separate get one, so that the rest of
the fit stays close to R's.

1. A column with a pure group, such as a rare category of one class, is penalized.
2. If the other columns still separate the classes, those that do so are penalized too.

A dummy column is only ever 0 or 1, and its penalty is always 1. What suits a number depends
on how sharply the classes part, so its penalty is as strong as the training rows allow, up to 1.

The penalty on a column of categories is on a dummy for every category, the reference too. So no
prediction depends on what the categories are called.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ..solver.algebra import Vector
from ..solver.design import standardize
from ..solver.likelihood import Objective, Point
from ..solver.steps import StepFinder
from ..tables.typical import median_of_sorted, weighted_median
from .dummies import Pieces, every_column_of
from .estimation import Estimate, maximum_likelihood, penalized
from .problem import Problem
from .separation import PureGroup, find_pure_groups, separates_completely

FIRM = 1.0  # The penalty on a dummy column.
STRENGTHS = [1.0, 0.1, 0.01, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7]  # Those tried on a number, in turn.
MANY_COLUMNS = 100  # With more, and over one for every five rows, a search is not worth its cost.
TIGHTER = 10  # The last fit divides the usual tolerance by this, to get seven digits right.
MANY_COEFFICIENTS = 300  # A fit with more is large.
WILD = 20  # A value is wild if it lies so many times the typical distance from the median.

# The gain in loss at which Newton's method stops, as a share of one row's weight.
LARGE_TOLERANCE = 1e-5  # In a large fit, the last digits would add a third to the time.
ROUGH_TOLERANCE = 0.2  # Choosing a strength needs no more digits.


def find_estimate(problem: Problem, quick: bool) -> Estimate:
    """The maximum-likelihood fit, with its fallback if the classes are separated.

    A `quick` estimate need only predict. It may be the fallback alone, which has no summary.
    """
    groups = find_pure_groups(problem)

    # With more than one column for every two rows, complete separation is the rule, and the search
    # is costly. A ridge on every column shows it sooner.
    if 2 * len(problem.scaled) > len(problem.weights):
        fallback = ridge_fit(problem, set(problem.sample.encoder.features), collinear=set())
        if separates_completely(fallback.problem, fallback.b):
            return replace(fallback, complete=True, groups=groups)

    if not groups:
        exact = maximum_likelihood(problem, groups)
        if exact.separated:
            separating, collinear = _still_separating(exact)
            exact.fallback = ridge_fit(problem, separating, collinear)
        return exact

    fallback = _fallback_for_groups(problem, groups)
    if quick:
        return fallback
    exact = maximum_likelihood(problem, groups)
    exact.separated = True
    exact.fallback = fallback
    return exact


def _fallback_for_groups(problem: Problem, groups: list[PureGroup]) -> Estimate:
    """Penalize the columns of the pure groups, and any others that separate without them."""
    counted = {feature for group in groups for feature in group.features}
    rest = problem.without_features(counted)
    too_many_to_search = len(rest.scaled) > max(MANY_COLUMNS, len(problem.weights) / 5)
    if too_many_to_search:
        separating = set(problem.sample.encoder.features)
        collinear: set[Pieces] = set()
    else:  # Separation is certain by now, so a false alarm about a column would cost little.
        separating, collinear = _still_separating(maximum_likelihood(rest, [], confirm=False))
    return replace(ridge_fit(problem, counted | separating, collinear), groups=groups)


def _still_separating(search: Estimate) -> tuple[set[int], set[Pieces]]:
    """Find the columns of X whose coefficients grow without end in a maximum-likelihood search.

    The second result is the encoded columns that are collinear once those have been set aside.
    """
    separating: set[int] = set()
    while search.separated:
        problem = search.problem
        for coefficient, k in enumerate(problem.columns):
            if k is not None and search.runs_off({coefficient: 1.0}):
                separating |= problem.features_of(k)
        has_collinear_columns = bool(search.flat)
        if not has_collinear_columns:
            return separating, set()
        # If height in cm separates, so does height in inches, but it was held at 0 as collinear.
        # Search again without the columns found so far, to catch it too.
        search = maximum_likelihood(problem.without_features(separating), groups=[], confirm=False)
    return separating, search.problem.pieces_at(search.dropped)


def ridge_fit(problem: Problem, features: set[int], collinear: set[Pieces]) -> Estimate:
    """The fit with a penalty on every term that uses one of the `features`, which are columns of X.

    A penalty raises the total loss of the training rows. How much can we afford? By luck alone, a
    coefficient can lower that loss by up to about 1. So the budget is 1 for each intercept, and
    for each penalized coefficient of a number. The strength is divided by 10 until it fits that.

    The encoded columns in `collinear` that have no penalty are held at 0. Below, j is the position
    of a column of X, and k that of an encoded column.
    """
    problem = problem.with_references(_missing_references(problem, features))
    columns = range(len(problem.scaled))
    exempt = {k for k in columns if problem.features_of(k).isdisjoint(features)}
    numbers = {k for k in columns if k not in exempt and len(set(problem.encoded[k])) > 2}
    held = {k for k in exempt if problem.parts[k] in collinear}
    problem = problem.with_penalty(exempt, held)

    one_row = min(1.0, sum(problem.weights) / len(problem.weights))  # Weights may be only shares.
    affordable = one_row * sum(1 for k in problem.columns if k is None or k in numbers)
    units = [0.0 if k in exempt else _unit(problem, k) for k in columns]

    def penalties(strength: float) -> Vector:
        strengths = [strength if k in numbers else FIRM for k in columns]
        return problem.per_coefficient([one_row * s * u * u for s, u in zip(strengths, units)])

    strength = FIRM
    start = problem.null
    if numbers:
        strength, start = _strongest(problem, penalties, affordable)
    is_large = len(problem.null) > MANY_COEFFICIENTS and problem.is_wide()
    tolerance = _tolerance(problem, LARGE_TOLERANCE) if is_large else problem.tolerance / TIGHTER
    estimate = penalized(problem, start, l2=penalties(strength), l1=[], tolerance=tolerance)

    ridge = dict.fromkeys(sorted(features), FIRM)
    for k in numbers:
        for j in problem.features_of(k) & features:
            if not problem.sample.encoder.features[j].levels:
                ridge[j] = strength
    return replace(estimate, separated=True, ridge=ridge)


def _strongest(
    problem: Problem, penalties: Callable[[float], Vector], affordable: float
) -> tuple[float, Vector]:
    """The first of the strengths whose cost is affordable, and the rough fit that it gives.

    The cost is estimated by Newton's decrement for a step toward the weakest penalty.
    """
    frozen = problem.frozen()
    weakest = Objective(problem.likelihood, penalties(STRENGTHS[-1]), [], frozen, problem.is_wide())
    tolerance = _tolerance(problem, ROUGH_TOLERANCE)
    b = problem.null
    for strength in STRENGTHS:
        b = penalized(problem, b, l2=penalties(strength), l1=[], tolerance=tolerance).b
        here = Point(weakest, b)
        if here.likelihood.loss <= affordable:  # No penalty can cost more than all the loss.
            break
        _step, cost = StepFinder(weakest).step_from(here)
        if cost <= affordable:
            break
    return strength, b


def _tolerance(problem: Problem, wanted: float) -> float:
    """The `wanted` tolerance, unless a wild value dwarfs the rest of its column.

    Then Newton's steps gain next to nothing for a while, and a hasty search would end there.
    """
    for column in problem.scaled:
        distances = sorted(abs(x) for x in column.values if x != 0)  # In standard deviations.
        if distances and WILD * median_of_sorted(distances) < 1:
            return problem.tolerance
    return wanted * problem.unit


def _missing_references(problem: Problem, features: set[int]) -> list[Pieces]:
    """The dummy columns that were left out of the terms that use some columns of X."""
    encoder = problem.sample.encoder
    missing = []
    for term in encoder.terms:
        uses_them = any(factor.column in features for factor in term)
        # Of two categories, either one's dummy would get the same penalty. So one is enough.
        is_yes_or_no = len(term) == 1 and len(encoder.features[term[0].column].levels) == 2
        if uses_them and not is_yes_or_no:
            columns = every_column_of(encoder, term)
            missing += [pieces for pieces in columns if frozenset(pieces) not in encoder.positions]
    return missing


def _unit(problem: Problem, k: int) -> float:
    """The step in encoded column k whose effect is penalized, in standard deviations.

    For a dummy it is the step from 0 to 1, since standardizing would let a rare category off
    lightly. For a number it is one standard deviation of the values that are not wild.
    """
    values = problem.encoded[k]
    spread = problem.scaled[k].divisor
    if spread == 0:
        return 0.0
    if len(set(values)) == 2:
        return (max(values) - min(values)) / spread
    return _spread_of_tame_values(values, problem.sample.frequencies) / spread


def _spread_of_tame_values(values: Sequence[float], weights: Vector) -> float:
    """The standard deviation of a column, without the values that are wild."""
    median = weighted_median(values, weights)
    distances = [abs(x - median) for x in values]
    away = [i for i, distance in enumerate(distances) if distance > 0]
    typical = weighted_median([distances[i] for i in away], [weights[i] for i in away])
    tame = [i for i, distance in enumerate(distances) if distance <= WILD * typical]
    [column] = standardize([[values[i] for i in tame]], [weights[i] for i in tame])
    return column.divisor
