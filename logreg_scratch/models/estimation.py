"""Run Newton's method on a problem: by maximum likelihood, with a penalty, or by Firth's method."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from ..errors import DataError, Setting
from ..likelihoods.firth import Firth
from ..solver.algebra import Matrix, Vector
from ..solver.cholesky import Cholesky
from ..solver.likelihood import Likelihood
from ..solver.newton import Solution, newton
from .problem import Problem
from .separation import PureSubset, Separation, find_separation, head_start
from .uncertainty import Contrast

SMALLEST_SPREAD = 1e-100  # The square of 1 / spread must not overflow.
COLLINEAR = 1e-12  # A column is collinear if earlier ones explain all but this share of it.
FIRTH_PATIENCE = 100  # Firth's Hessian is only close, so his search gets a tighter tolerance.


@dataclass(frozen=True)
class Estimate:
    """Where a search ended, and what it found on the way."""

    problem: Problem
    method: Literal["likelihood", "penalty", "firth"]
    solution: Solution
    dropped: set[int]  # The coefficients held at 0, as their columns are constant or collinear.
    flat: Matrix = field(default_factory=list)  # For each collinear column, its flat direction.
    separation: Separation | None = None  # If no finite maximum-likelihood fit exists.

    @property
    def b(self) -> Vector:
        return self.solution.coefficients

    @property
    def completely_separated(self) -> bool:
        return self.separation is not None and self.separation.complete

    @property
    def loss(self) -> float:
        """Under complete separation, the search stops early on its way to a loss of 0."""
        return 0.0 if self.completely_separated else self.solution.likelihood.loss

    @cached_property
    def factor(self) -> Cholesky:
        """The Hessian here, which gives the standard errors."""
        if self.separation and self.separation.factor:
            return self.separation.factor
        here = self.problem.likelihood(self.b)
        return Cholesky(here.hessian(), self.dropped, here.hessian_times)

    def likelihood(self, b: Vector) -> Likelihood:
        usual = self.problem.likelihood
        return Firth(usual, self.dropped, b) if self.method == "firth" else usual(b)

    def runs_off(self, contrast: Contrast) -> bool:
        """Does this weighted sum of the coefficients grow without end?"""
        return self.separation is not None and self.separation.moves(contrast)

    def without(self, left_out: Collection[int]) -> "Estimate":
        """The same kind of fit, with some more coefficients held at 0."""
        if self.method == "firth":
            return _firth_search(self, left_out)
        subsets = self.separation.subsets if self.separation else []
        return maximum_likelihood(self.problem, subsets, left_out)


def maximum_likelihood(
    problem: Problem,
    subsets: Sequence[PureSubset],
    left_out: Collection[int] = (),
    near: Vector | None = None,
) -> Estimate:
    """The fit without a penalty, and without the coefficients that are `left_out`.

    The search starts from the fit without features, or from a point that is `near` the answer.
    """
    first = near or problem.null
    at_first = problem.likelihood(first)
    if near and not at_first.loss < problem.weights.null_loss:  # A far-off value has spoiled it.
        first = problem.null
        at_first = problem.likelihood(first)
    held = problem.constant() | set(left_out)
    factor = _first_factor(at_first, held)
    dropped = held | factor.flat.keys()

    start = head_start(first, subsets, left_out, factor.flat)
    solution = newton(
        lambda b: at_first if b == first else problem.likelihood(b),
        start,
        frozen=dropped,
        tolerance=problem.weights.tolerance,
        low_enough=problem.weights.separating_loss,
        factor=factor if start == first else None,
    )
    separation = find_separation(problem, subsets, solution.likelihood, dropped)
    return Estimate(
        problem, "likelihood", solution, dropped, list(factor.flat.values()), separation
    )


def _first_factor(first: Likelihood, held: set[int]) -> Cholesky:
    """The first Hessian, whose flat directions show the columns that earlier ones explain."""
    H = first.hessian()
    factor = Cholesky(H, held, first.hessian_times, tolerance=COLLINEAR)
    if factor.flat and factor.disjoint:  # Out of order, it may blame the first of two copies.
        factor = Cholesky(H, held, first.hessian_times, tolerance=COLLINEAR, in_order=True)
    return factor


def regularized(problem: Problem, l2: float, l1: float, standardize: bool) -> Estimate:
    """The fit with the user's penalties, on standardized columns or in the data's own units."""
    problem = problem.for_a_penalty()
    spreads = [1.0 if standardize else column.divisor for column in problem.scaled]
    sizes = problem.per_coefficient([1 / max(spread, SMALLEST_SPREAD) for spread in spreads])
    solution = newton(
        problem.likelihood,
        problem.null,
        l2=[l2 * size * size for size in sizes],
        l1=[l1 * size for size in sizes],
        frozen=problem.frozen(),
        tolerance=problem.weights.tolerance,
        wide=problem.is_wide(),
    )
    return Estimate(problem, "penalty", solution, dropped=problem.constant())


def firth_estimate(problem: Problem, subsets: Sequence[PureSubset]) -> Estimate:
    """Firth's fit, which is finite even if the classes are separated."""
    n_classes = len(problem.sample.classes)
    if n_classes > 2:
        raise DataError(Setting("firth", True), f" needs two classes, but there are {n_classes}.")
    usual = maximum_likelihood(problem, subsets)  # It finds the collinear columns.
    separation = Separation(subsets) if usual.separation else None  # Here nothing runs off.
    return _firth_search(replace(usual, method="firth", separation=separation), left_out=[])


def _firth_search(before: Estimate, left_out: Collection[int]) -> Estimate:
    """Start from an earlier fit, unless separation may have taken that far off."""
    b = before.problem.null if before.separation else before.b
    start = [0.0 if j in left_out else b_j for j, b_j in enumerate(b)]
    held = before.dropped | set(left_out)
    tolerance = before.problem.weights.tolerance / FIRTH_PATIENCE
    solution = newton(before.likelihood, start, frozen=held, tolerance=tolerance)
    return replace(before, solution=solution, dropped=held)
