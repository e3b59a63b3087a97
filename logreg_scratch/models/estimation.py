"""Run Newton's method on a problem: with a penalty, by maximum likelihood, or by Firth's method."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property

from ..errors import DataError, Setting
from ..likelihoods.firth import Firth
from ..solver.algebra import Matrix, Vector
from ..solver.cholesky import Cholesky
from ..solver.likelihood import Likelihood
from ..solver.newton import Solution, newton
from .collinearity import NOISE, without_noise
from .problem import Problem
from .separation import (
    PureGroup,
    factor_without_certainties,
    find_pure_groups,
    head_start,
    really_run_off,
)
from .uncertainty import Contrast

MAX_UNPENALIZED = 1000  # The most coefficients in a fit without a penalty.
SMALLEST_SPREAD = 1e-100  # The square of 1 / spread must not overflow.
COLLINEAR = 1e-12  # A column is collinear if earlier ones explain all but this share of it.
FIRTH_PATIENCE = 100  # Firth's Hessian is only close, so his search gets a tighter tolerance.


@dataclass
class Estimate:
    """Where the search ended, and what it found on the way. separation.py explains the words."""

    problem: Problem
    solution: Solution
    dropped: set[int]  # The coefficients held at 0, as their columns are constant or collinear.
    flat: Matrix = field(default_factory=list)  # For each collinear column, its flat direction.
    firth: bool = False
    separated: bool = False  # No finite maximum-likelihood fit exists.
    complete: bool = False  # Every row can be predicted perfectly, so nothing has an estimate.
    runaway: list[Contrast] = field(default_factory=list)  # Or else, the directions that run off.
    groups: list[PureGroup] = field(default_factory=list)
    fallback: Estimate | None = None  # The fit that predicts in place of a separated one.
    ridge: dict[int, float] = field(default_factory=dict)  # A fallback's penalty, by column of X.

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

    @cached_property
    def factor(self) -> Cholesky:
        """The Hessian here, which gives the standard errors."""
        here = self.problem.likelihood(self.b)
        return Cholesky(here.hessian(), self.dropped, here.hessian_times)

    def likelihood(self, b: Vector) -> Likelihood:
        usual = self.problem.likelihood
        return Firth(usual, self.dropped, b) if self.firth else usual(b)

    def without(self, left_out: Collection[int]) -> Estimate:
        """The same kind of fit, with some more coefficients held at 0."""
        start = [0.0 if j in left_out else b for j, b in enumerate(self.b)]
        if not self.firth:
            return maximum_likelihood(self.problem, self.groups, start, left_out)
        if self.separated:  # Then b may be far off.
            start = self.problem.null
        held = self.dropped | set(left_out)
        tolerance = self.problem.tolerance / FIRTH_PATIENCE
        solution = newton(self.likelihood, start, frozen=held, tolerance=tolerance)
        return replace(self, solution=solution, dropped=held)

    def runs_off(self, contrast: Contrast) -> bool:
        """Does some runaway direction change this weighted sum of the coefficients?"""
        if self.complete:
            return True
        for direction in self.runaway:
            parts = [contrast[j] * direction[j] for j in contrast.keys() & direction.keys()]
            if abs(sum(parts)) > NOISE * sum(map(abs, parts)):
                return True
        return False


def regularized(problem: Problem, l2: float, l1: float, standardize: bool) -> Estimate:
    """The fit with the user's penalties, on standardized columns or in the data's own units."""
    problem = problem.with_penalty()
    spreads = [1.0 if standardize else column.divisor for column in problem.scaled]
    sizes = problem.per_coefficient([1 / max(spread, SMALLEST_SPREAD) for spread in spreads])
    ridge = [l2 * size * size for size in sizes]
    lasso = [l1 * size for size in sizes]
    return penalized(problem, problem.null, ridge, lasso, problem.tolerance)


def penalized(
    problem: Problem, start: Vector, l2: Vector, l1: Vector, tolerance: float
) -> Estimate:
    """The fit with a penalty of its own for each coefficient."""
    solution = newton(
        problem.likelihood,
        start,
        l2=l2,
        l1=l1,
        frozen=problem.frozen(),
        tolerance=tolerance,
        wide=problem.is_wide(),
    )
    return Estimate(problem, solution, dropped=problem.constant())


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
    usual = maximum_likelihood(problem, find_pure_groups(problem))  # It finds collinear columns.
    return replace(usual, firth=True, complete=False, runaway=[]).without(left_out=[])


def maximum_likelihood(
    problem: Problem,
    groups: list[PureGroup],
    start: Vector | None = None,
    left_out: Collection[int] = (),
    confirm: bool = True,
) -> Estimate:
    """The fit without a penalty, and without the coefficients that are `left_out`.

    `groups` are the problem's pure groups. `start` is where to begin, if that proves a good place.
    Unless it is to `confirm` them, the search trusts the runaway directions that it finds.
    """
    b = start or problem.null
    first = problem.likelihood(b)
    if start and first.loss > problem.null_loss:  # That is worse than no start at all.
        return maximum_likelihood(problem, groups, left_out=left_out)
    held = problem.constant() | set(left_out)
    factor = _first_factor(first, held)
    if start and factor.flat:  # The start may not be 0 at the collinear columns.
        return maximum_likelihood(problem, groups, left_out=left_out)
    dropped = held | factor.flat.keys()

    ahead = head_start(b, groups, left_out, factor.flat)
    had_head_start = ahead != b
    solution = newton(
        lambda point: first if point == b else problem.likelihood(point),
        ahead,
        frozen=dropped,
        tolerance=problem.tolerance,
        low_enough=problem.separating_loss,
        factor=None if had_head_start else factor,
    )

    estimate = Estimate(problem, solution, dropped, list(factor.flat.values()), groups=groups)
    if estimate.loss <= problem.separating_loss:
        estimate.separated = True
        estimate.complete = True
        return estimate
    last_factor = factor_without_certainties(problem, solution.likelihood, dropped)
    if last_factor and last_factor.flat:
        directions = list(last_factor.flat.values())
        if had_head_start or not confirm or really_run_off(problem, directions):
            estimate.separated = True
            estimate.runaway = list(map(without_noise, directions))
            estimate.factor = last_factor
    return estimate


def _first_factor(first: Likelihood, held: set[int]) -> Cholesky:
    """The first Hessian, whose flat directions show the columns that earlier ones explain."""
    H = first.hessian()
    factor = Cholesky(H, held, first.hessian_times, tolerance=COLLINEAR)
    if factor.flat and factor.disjoint:  # It took the columns out of order, but the later must go.
        factor = Cholesky(H, held, first.hessian_times, tolerance=COLLINEAR, in_order=True)
    return factor
