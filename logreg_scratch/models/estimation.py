"""Run Newton's method on a problem: with a penalty, by maximum likelihood, or by Firth's method.

The hard case is separation: some mix of the features predicts some rows perfectly, and hurts no
other row. Then larger coefficients always fit better, and no finite maximum-likelihood fit exists.
It is called complete if every row is predicted perfectly, and quasi-complete if only some are.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from ..errors import DataError, Setting
from ..likelihoods.firth import Firth
from ..solver.algebra import Matrix, Vector
from ..solver.cholesky import Cholesky
from ..solver.likelihood import Likelihood, Objective, Point, Restricted
from ..solver.newton import Solution, newton
from ..solver.steps import StepFinder
from .collinearity import without_noise
from .problem import Problem
from .uncertainty import Contrast

MAX_UNPENALIZED = 1000
SMALLEST_SPREAD = 1e-100  # The square of 1 / spread must not overflow.
CERTAIN = 3e-8  # An outcome with less doubt than this counts as predicted perfectly.
FAR = 40.0  # A score so large that its row has no say in the fit any more.


@dataclass
class Estimate:
    """Where the search ended."""

    problem: Problem
    solution: Solution
    dropped: set[int]  # The coefficients held at 0, as their columns are constant or redundant.
    separated: bool = False  # No finite maximum-likelihood fit exists.
    complete: bool = False  # Every row can be predicted perfectly, so nothing has an estimate.
    runaway: list[Contrast] = field(default_factory=list)  # Or else, the directions that run off.
    firth: bool = False
    ridge: float = 0.0  # The strength of the penalty that stands in for a separated fit.
    redundant: Matrix = field(default_factory=list)  # The directions that change no row's score.
    fallback: Estimate | None = None  # The fit that predicts in place of a separated one.

    @property
    def b(self) -> Vector:
        return self.solution.coefficients

    @property
    def loss(self) -> float:
        """Under complete separation, the search stops early on its way to a loss of 0."""
        return 0.0 if self.complete else self.solution.likelihood.loss

    @property
    def in_use(self) -> Estimate:
        """The fit that predicts."""
        return self.fallback or self

    def likelihood(self, b: Vector) -> Likelihood:
        usual = self.problem.likelihood
        return Firth(usual, self.dropped, b) if self.firth else usual(b)

    def without(self, left_out: Collection[int]) -> Estimate:
        """The same kind of fit, with some more coefficients held at 0."""
        start = [0.0 if j in left_out else b for j, b in enumerate(self.b)]
        if not self.firth:
            return maximum_likelihood(self.problem, start, left_out)
        held = self.dropped | set(left_out)
        tolerance = self.problem.tolerance / 100  # Firth's Hessian is only close, so go further.
        start = self.problem.null if self.separated else start
        solution = newton(self.likelihood, start, frozen=held, tolerance=tolerance)
        return replace(self, solution=solution, dropped=held)

    def runs_off(self, contrast: Contrast) -> bool:
        """Does some runaway direction change this weighted sum of the coefficients?"""
        for direction in self.runaway:
            if shared := contrast.keys() & direction.keys():
                parts = [contrast[j] * direction[j] for j in shared]
                if abs(sum(parts)) > 1e-6 * sum(map(abs, parts)):
                    return True
        return self.complete

    @cached_property
    def factor(self) -> Cholesky:
        """The Hessian here, which gives the standard errors."""
        here = self.problem.likelihood(self.b)
        return Cholesky(here.hessian(), self.dropped, here.hessian_times)


def regularized(problem: Problem, l2: float, l1: float, standardize: bool) -> Estimate:
    """The fit with the user's penalties, on standardized columns or in the data's own units."""
    spreads = [1.0 if standardize else column.divisor for column in problem.scaled]
    units = [1 / max(spread, SMALLEST_SPREAD) for spread in spreads]
    return penalized(problem.with_penalty(), l2, l1, units)


def check_size(problem: Problem) -> None:
    """A fit without a penalty needs the whole Hessian, which limits its size."""
    if len(problem.null) > MAX_UNPENALIZED:
        raise DataError(
            f"This fit has {len(problem.null):,} coefficients, and the limit without a penalty is "
            f"{MAX_UNPENALIZED:,}. Try ",
            Setting("l2", 1),
            ".",
            kind="limit",
        )


def firth_estimate(problem: Problem) -> Estimate:
    """Firth's fit, which is finite even if the classes are separated."""
    n_classes = len(problem.counts)
    if n_classes > 2:
        raise DataError(Setting("firth", True), f" needs two classes, but there are {n_classes}.")
    usual = maximum_likelihood(problem)  # It shows which columns are collinear.
    return replace(usual, firth=True, complete=False, runaway=[]).without(left_out=[])


def find_estimate(problem: Problem, quick: bool) -> Estimate:
    """The fit without a penalty. A `quick` one need only predict, and has no summary."""
    # Two shortcuts show separation without the search for a fit that does not exist.
    if quick and any(counted_directions(problem)):
        return strongest_ridge(problem)
    # With more than one column for every two rows, separation is the rule, and H is costly.
    early = strongest_ridge(problem) if 2 * len(problem.scaled) > len(problem.weights) else None
    if early and separates(early.problem, early.b):
        return replace(early, complete=True)
    exact = maximum_likelihood(problem)
    if exact.separated:
        exact.fallback = early or strongest_ridge(problem)
    return exact


def penalized(
    problem: Problem, l2: float, l1: float, units: Vector, start: Vector | None = None
) -> Estimate:
    """The penalties act on each slope times its column's entry in `units`."""
    sizes = [0.0 if j is None else units[j] for j in problem.columns]
    solution = newton(
        problem.likelihood,
        start or problem.null,
        l2=[l2 * size * size for size in sizes],
        l1=[l1 * size for size in sizes],
        frozen=problem.frozen(),
        tolerance=problem.tolerance,
        wide=problem.is_wide(),
    )
    return Estimate(problem, solution, problem.constant())


def strongest_ridge(problem: Problem) -> Estimate:
    """What predicts where no finite fit exists: a ridge as strong as the rows allow, up to 1.

    It is divided by 10 for as long as it costs more loss than there are coefficients, which is
    more than they could gain by chance. Newton's decrement tells that cost. A column of two values
    is penalized as 0 and 1, since standardizing would let a rare category off lightly.
    """
    problem = problem.with_penalty()
    others = [set(column.values) - {0.0} for column in problem.scaled]
    units = [abs(values.pop()) if len(values) == 1 else 1.0 for values in others]
    row = min(1.0, sum(problem.weights) / len(problem.weights))  # Weights may be only shares.
    allowed, b = row * len(problem.null), None
    slight = [row * 1e-7 * (j is not None) for j in problem.columns]
    frozen = problem.frozen()
    unpenalized = Objective(problem.likelihood, slight, [], frozen, problem.is_wide())
    for power in range(8):
        estimate = penalized(problem, row / 10**power, 0.0, units, b)
        b = estimate.b
        if estimate.loss <= allowed:
            break
        _, decrement = StepFinder(unpenalized).step_from(Point(unpenalized, b))
        if decrement <= allowed:
            break
    return replace(estimate, separated=True, ridge=1 / 10**power)


def maximum_likelihood(
    problem: Problem, start: Vector | None = None, left_out: Collection[int] = ()
) -> Estimate:
    """The fit without a penalty, and without the coefficients that are `left_out`."""
    dropped = problem.constant() | set(left_out)
    b = start or problem.null
    first = problem.likelihood(b)
    if start and first.loss > problem.null_loss:
        return maximum_likelihood(problem, None, left_out)  # Worse than no start at all.
    # The first Hessian shows which columns are redundant: those that earlier ones explain.
    factorize = partial(Cholesky, first.hessian(), dropped, first.hessian_times, tolerance=1e-12)
    factor = factorize()
    if start and factor.flat:
        return maximum_likelihood(problem, None, left_out)  # It may hold redundant coefficients.
    if factor.flat and factor.disjoint:
        factor = factorize(in_order=True)
    dropped |= factor.flat.keys()

    ahead, low_enough = head_start(problem, b, dropped), problem.separating_loss
    solution = newton(
        lambda point: first if point == b else problem.likelihood(point),
        ahead,
        frozen=dropped,
        tolerance=problem.tolerance,
        low_enough=low_enough,
        factor=factor if ahead == b else None,
    )
    estimate = Estimate(problem, solution, dropped, redundant=list(factor.flat.values()))
    if estimate.loss <= low_enough:
        estimate.separated = estimate.complete = True
    elif rest := solution.likelihood.without_certainties(CERTAIN * problem.unit):
        # Set aside the rows that are predicted perfectly. If the others leave a direction flat,
        # nothing stops the fit from running off along it.
        factor = Cholesky(rest.hessian(), dropped, rest.hessian_times)
        flat = list(factor.flat.values())
        if flat and (ahead != b or confirmed(problem, flat)):
            estimate.factor, estimate.runaway = factor, list(map(without_noise, flat))
            estimate.separated = True
    return estimate


def separates(problem: Problem, b: Vector) -> bool:
    """Would these coefficients, made large enough, predict every row perfectly?"""
    return problem.likelihood([1e6 * x for x in b]).loss <= problem.separating_loss


def counted_directions(problem: Problem) -> Iterator[Contrast]:
    """Separation that counting shows at once: a category in which some class never occurs.

    The groups tried are the rows of each sparse column of one sign, and each reference category.
    """
    sample, encoder = problem.sample, problem.sample.encoder
    for j, column in enumerate(problem.scaled):
        if column.sparse and column.divisor:
            low, high = min(column.values), max(column.values)
            if nearest := max(low, 0) or min(high, 0):  # To 0, if all are on one side of it.
                classes = {sample.codes[i] for i in column.rows}
                yield from problem.ways_to_rule_out(classes, 0.0, {j: 1 / nearest})
    for t, (factor, *others) in enumerate(encoder.terms):
        if not others and len(encoder.features[factor.column].levels) > 1:
            levels = sample.values[factor.column]
            classes = {code for code, level in zip(sample.codes, levels) if level == 0}
            own = {j: problem.scaled[j] for j, term in enumerate(encoder.term_of) if term == t}
            b0 = 1 - sum(column.offset for column in own.values())
            yield from problem.ways_to_rule_out(classes, b0, {j: -own[j].divisor for j in own})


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
