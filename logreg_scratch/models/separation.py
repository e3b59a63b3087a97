"""Are the classes separated?

They are if some weighted sum of the features predicts some rows perfectly, and hurts no other row.
Then larger coefficients always fit better, and no finite maximum-likelihood fit exists. Separation
is called complete if every row is predicted perfectly, and quasi-complete if only some are. A
direction in which the coefficients can grow for ever is called a runaway direction here.

There are two ways to find it. Counting finds the commonest kind at once: a category in which some
class never occurs, which is called a pure subset here. Any other kind shows at the end of Newton's
search. prior.py says what predicts in place of the fit that does not exist.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from ..encoding.terms import Term
from ..solver.algebra import Matrix, Vector, along
from ..solver.cholesky import Cholesky
from ..solver.likelihood import Likelihood, Restricted
from ..solver.newton import newton
from ..tables.cells import spell
from .collinearity import NOISE, without_noise
from .dummies import ColumnSum, as_column_sum
from .problem import Problem
from .uncertainty import Contrast

FAR = 40.0  # A score so large that its row has no say in the fit any more.
FIRST_ROWS = 100  # So many rows are looked at before a whole column is searched.
ENLARGED = 1e6  # Coefficients times this are as good as infinite.

# These are losses, as shares of one row's weight.
CERTAIN = 3e-8  # An outcome that costs less counts as predicted perfectly.
ROUGH_TOLERANCE = 1e-6  # The search that confirms a runaway direction needs no more digits.
ROUGHLY_CERTAIN = 1e-4  # After that rough search, this counts as predicted perfectly.


@dataclass
class PureSubset:
    """Some rows, such as those of one category, among which a class never occurs."""

    name: str
    n_rows: float
    features: set[int]  # The positions of the columns of X that pick out the subset.
    directions: list[Contrast]  # The runaway directions that it opens.
    is_reference: bool = False  # Is it the category that its column's others are measured against?


@dataclass(frozen=True)
class Separation:
    """What is known of a table whose classes are separated."""

    subsets: Sequence[PureSubset]
    complete: bool = False  # Then nothing has an estimate. Otherwise, the search has found these:
    runaway: Sequence[Contrast] = ()  # The directions that run off.
    factor: Cholesky | None = None  # The Hessian of the rows that are not predicted perfectly.

    def moves(self, contrast: Contrast) -> bool:
        """Does some runaway direction change this weighted sum of the coefficients?"""
        if self.complete:
            return True
        for direction in self.runaway:
            parts = [contrast[j] * direction[j] for j in contrast.keys() & direction.keys()]
            if abs(sum(parts)) > NOISE * sum(map(abs, parts)):
                return True
        return False


def find_pure_subsets(problem: Problem) -> list[PureSubset]:
    """Separation that counting shows. The reference category is tried like any other."""
    encoder = problem.sample.encoder
    subsets: list[PureSubset] = []
    for term in encoder.terms:
        if all(encoder.features[factor.column].levels for factor in term):
            subsets += _pure_categories(problem, term)
    for k, pieces in enumerate(encoder.parts):
        [(_factor, level), *other_pieces] = pieces
        if level is None and not other_pieces:
            subsets += _pure_numbers(problem, k)
    return [subset for subset in subsets if subset.directions]


def _pure_categories(problem: Problem, term: Term) -> Iterator[PureSubset]:
    """Try each category of a column or, in a product such as Sex:Class, each combination."""
    sample = problem.sample
    rows_with: defaultdict[tuple[float, ...], list[int]] = defaultdict(list)
    for i, levels in enumerate(zip(*(sample.values[factor.column] for factor in term))):
        rows_with[levels].append(i)
    for levels, rows in sorted(rows_with.items()):
        if _lacks_a_class(problem, rows):
            pieces = tuple(zip(term, map(int, levels)))
            name = ":".join(map(sample.encoder.part_name, pieces))
            features = {factor.column for factor in term}
            subset = _subset(problem, name, rows, features, as_column_sum(sample.encoder, pieces))
            if levels == (0,):  # The first category of a single column.
                subset.is_reference = True
            yield subset


def _pure_numbers(problem: Problem, k: int) -> Iterator[PureSubset]:
    """Yield the pure subsets that encoded column k, which holds numbers, can pick out.

    A subset is the rows that differ from a base value, which is the column's lowest or its highest.
    In a column of counts that are mostly 0, it is the rows above 0. A base is tried if most rows
    hold it, or if the column has only two values.
    """
    values = problem.sample.encoded[k]
    # A class with two different values has a row away from any base. The first rows often show it.
    n_values = Counter(code for code, _x in set(zip(problem.sample.codes[:FIRST_ROWS], values)))
    if all(n_values[code] > 1 for code in range(len(problem.sample.classes))):
        return
    low = min(values)
    high = max(values)
    n_rows_at = {end: values.count(end) for end in (low, high)}
    has_two_values = sum(n_rows_at.values()) == len(values)
    for base, side in (low, "above"), (high, "below"):
        if low == high or not (has_two_values or n_rows_at[base] > len(values) / 2):
            continue
        rows = [i for i, x in enumerate(values) if x != base]
        if _lacks_a_class(problem, rows):
            nearest = min((values[i] for i in rows), key=lambda x: abs(x - base))
            column = problem.sample.encoder.names[k]
            name = f"{column}={spell(nearest)}" if has_two_values else f"{column} {side} {base:g}"
            # (x - base) / (nearest - base) is 0 at the base, and 1 or more in the subset.
            marker = ColumnSum(-base / (nearest - base), {k: 1 / (nearest - base)})
            yield _subset(problem, name, rows, problem.features_of(k), marker)


def _lacks_a_class(problem: Problem, rows: list[int]) -> bool:
    codes = problem.sample.codes
    return len({codes[i] for i in rows}) < len(problem.sample.classes)


def _subset(
    problem: Problem, name: str, rows: list[int], features: set[int], marker: ColumnSum
) -> PureSubset:
    """`marker` is 1 or more in the subset's rows, and 0 in all the others."""
    sample = problem.sample
    b0 = marker.constant + sum(a * problem.scaled[k].offset for k, a in marker.weights.items())
    slopes = {k: a * problem.scaled[k].divisor for k, a in marker.weights.items()}
    directions = problem.ways_to_rule_out({sample.codes[i] for i in rows}, b0, slopes)
    return PureSubset(name, sum(sample.frequencies[i] for i in rows), features, list(directions))


def head_start(
    b: Vector, subsets: Sequence[PureSubset], left_out: Collection[int], flat: dict[int, Vector]
) -> Vector:
    """Go far along the subsets' runaway directions, to spare Newton's method the long walk there.

    The coefficients that are `left_out` stay at 0, and so do those of the collinear columns, whose
    `flat` directions let other columns do their work.
    """
    ahead = b.copy()
    for subset in subsets:
        for direction in subset.directions:
            if direction.keys().isdisjoint(left_out):
                for j, size in direction.items():
                    ahead[j] += FAR * size
    for j, flat_direction in flat.items():
        if ahead[j] != 0:
            ahead = along(ahead, -ahead[j], flat_direction)
    return ahead


def separates_completely(problem: Problem, b: Vector) -> bool:
    """Would these coefficients, made large enough, predict every row perfectly?"""
    return problem.likelihood([ENLARGED * x for x in b]).loss <= problem.weights.separating_loss


def find_separation(
    problem: Problem, subsets: Sequence[PureSubset], end: Likelihood, dropped: Collection[int]
) -> Separation | None:
    """The verdict at the `end` of a maximum-likelihood search. None means a finite fit.

    Set aside the rows that are predicted perfectly. If the other rows leave a direction flat,
    nothing stops the fit from running off along it.
    """
    if end.loss <= problem.weights.separating_loss:
        return Separation(subsets, complete=True)
    rest = end.without_certainties(CERTAIN * problem.weights.unit)
    if rest is not None:
        factor = Cholesky(rest.hessian(), dropped, rest.hessian_times)
        flat = list(factor.flat.values())
        if flat and (subsets or _really_run_off(problem, flat)):
            return Separation(subsets, runaway=list(map(without_noise, flat)), factor=factor)
    return Separation(subsets) if subsets else None


def _really_run_off(problem: Problem, flat: Matrix) -> bool:
    """Do these flat directions separate the classes by themselves?

    They might only move rows that a steep but finite fit has made certain. So start again without
    features, move along them alone, and see whether any row becomes certain once more.
    """
    directions = []
    for direction in flat:
        largest = max(map(abs, direction))
        directions.append([x / largest for x in direction])
    along_them = partial(Restricted, problem.likelihood, problem.null, directions)
    solution = newton(
        along_them, [0.0] * len(flat), tolerance=ROUGH_TOLERANCE * problem.weights.unit
    )
    end = along_them(solution.coefficients).whole
    return end.without_certainties(ROUGHLY_CERTAIN * problem.weights.unit) is not None
