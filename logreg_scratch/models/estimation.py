"""Run Newton's method on a problem: with a penalty, by maximum likelihood, or by Firth's method."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import compress

from ..errors import DataError, Setting
from ..likelihoods.firth import Firth
from ..solver.algebra import Cholesky, Vector
from ..solver.newton import Solution, newton
from .problem import Problem
from .separation import (
    CERTAIN,
    confirmed,
    counted_directions,
    head_start,
    separates,
    separating_loss,
)
from .uncertainty import Contrast

MAX_UNPENALIZED = 1000


@dataclass
class Estimate:
    """Where the search ended."""

    problem: Problem
    solution: Solution
    dropped: set[int]  # The coefficients held at 0, as their columns are constant or redundant.
    separated: bool = False  # No finite maximum-likelihood fit exists.
    complete: bool = False  # Every row can be predicted perfectly, so nothing has an estimate.
    runaway: list[Contrast] = field(default_factory=list)  # Or else, the directions that run off.
    fallback: Estimate | None = None  # The fit that predicts in place of a separated one.

    @property
    def b(self) -> Vector:
        return self.solution.coefficients

    @property
    def loss(self) -> float:
        """Under complete separation, the search stops early on its way to a loss of 0."""
        return 0.0 if self.complete else self.solution.likelihood.loss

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


def find_estimate(problem: Problem, l2: float, l1: float, firth: bool, quick: bool) -> Estimate:
    """The fit that the settings ask for. A `quick` one need only predict, and has no summary."""
    if l2 or l1:
        return penalized(problem, l2, l1)
    if len(problem.null) > MAX_UNPENALIZED:
        size = f"This fit has {len(problem.null):,} coefficients"
        limit = f", and the limit without a penalty is {MAX_UNPENALIZED:,}. Try "
        raise DataError(size, limit, Setting("l2", 1), ".", kind="limit")
    if firth:
        return firths_fit(problem)
    # Two shortcuts show separation without the search for a fit that does not exist.
    if quick and any(counted_directions(problem)):
        return replace(penalized(problem, 1.0, 0.0), separated=True)
    # With more than one column for every two rows, separation is the rule, and H is costly.
    early = penalized(problem, 1.0, 0.0) if 2 * len(problem.scaled) > len(problem.weights) else None
    if early and separates(early.problem, early.b):
        return replace(early, separated=True, complete=True)
    exact = maximum_likelihood(problem)
    if exact.separated:
        exact.fallback = early or penalized(problem, 1.0, 0.0)
    return exact


def constant(problem: Problem) -> set[int]:
    columns = problem.scaled
    return {j for j, c in enumerate(problem.columns) if c is not None and not columns[c].divisor}


def penalized(problem: Problem, l2: float, l1: float) -> Estimate:
    problem = problem.with_penalty()
    is_slope = [column is not None for column in problem.columns]
    solution = newton(
        problem.likelihood,
        problem.null,
        l2=[l2 * slope for slope in is_slope],
        l1=[l1 * slope for slope in is_slope],
        frozen=constant(problem) | problem.pinned,
        tolerance=problem.tolerance,
    )
    return Estimate(problem, solution, constant(problem))


def maximum_likelihood(
    problem: Problem, start: Vector | None = None, left_out: Collection[int] = ()
) -> Estimate:
    """The fit without a penalty, and without the coefficients that are `left_out`."""
    dropped = constant(problem) | set(left_out)
    b = start or problem.null
    first = problem.likelihood(b)
    if start and first.loss > problem.null_loss:
        return maximum_likelihood(problem, None, left_out)  # Worse than no start at all.
    # The first Hessian shows which columns are redundant: those that earlier ones explain.
    factorize = partial(Cholesky, first.hessian(), dropped, first.hessian_times, tolerance=1e-12)
    factor = factorize()
    if start and factor.flat:
        return maximum_likelihood(problem, None, left_out)  # It may hold redundant coefficients.
    if factor.flat and factor.apart:
        factor = factorize(in_order=True)
    dropped |= factor.flat.keys()

    ahead = head_start(problem, b, dropped)
    solution = newton(
        lambda point: first if point == b else problem.likelihood(point),
        ahead,
        frozen=dropped,
        tolerance=problem.tolerance,
        low_enough=separating_loss(problem),
        factor=factor if ahead == b else None,
    )
    estimate = Estimate(problem, solution, dropped)
    if estimate.loss <= separating_loss(problem):
        estimate.separated = estimate.complete = True
    elif rest := solution.likelihood.without_certainties(CERTAIN * problem.unit):
        # Set aside the rows that are predicted perfectly. If the others leave a direction flat,
        # nothing stops the fit from running off along it.
        factor = Cholesky(rest.hessian(), dropped, rest.hessian_times)
        flat = list(factor.flat.values())
        if flat and (ahead != b or confirmed(problem, flat)):
            estimate.factor, estimate.runaway = factor, list(map(_without_noise, flat))
            estimate.separated = True
    return estimate


def _without_noise(direction: Vector) -> Contrast:
    floor = 1e-6 * max(map(abs, direction))
    return {j: x for j, x in compress(enumerate(direction), direction) if abs(x) > floor}


def firths_fit(problem: Problem) -> Estimate:
    """It leaves out the columns that the usual fit does."""
    if (n_classes := len(problem.counts)) > 2:
        raise DataError(Setting("firth", True), f" needs two classes, but there are {n_classes}.")
    usual = maximum_likelihood(problem)
    solution = newton(
        partial(Firth, problem.likelihood, usual.dropped),
        problem.null if usual.separated else usual.b,
        frozen=usual.dropped,
        tolerance=problem.tolerance / 100,  # Its Hessian is only close, so go further.
    )
    return Estimate(problem, solution, usual.dropped, usual.separated)
