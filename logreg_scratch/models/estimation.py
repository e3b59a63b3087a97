"""Run Newton's method on a problem: with a penalty, by maximum likelihood, or by Firth's method."""

from collections.abc import Callable, Collection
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


class Estimate:
    """Where the search ended.

    dropped    the coefficients held at 0, as their columns are constant or redundant
    complete   True if every row can be predicted perfectly, so that no coefficient has an estimate
    runaway    otherwise, the directions along which the fit runs off for ever
    factor     the Hessian there, which gives the standard errors
    """

    def __init__(self, problem: Problem, solution: Solution, dropped: Collection[int]) -> None:
        self.problem, self.dropped = problem, set(dropped)
        self.b, self.converged = solution.coefficients, solution.converged
        self.steps = len(solution.losses) - 1
        self.loss = solution.likelihood.loss
        self.complete = self.is_firth = False
        self.runaway: list[Contrast] = []

    @property
    def separated(self) -> bool:
        return self.complete or bool(self.runaway)

    @property
    def lowest_loss(self) -> float:
        """Under complete separation, the search stops early on its way to a loss of 0."""
        return 0.0 if self.complete else self.loss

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
        here = self.problem.likelihood(self.b)
        return Cholesky(here.hessian(), self.dropped, here.hessian_times)


def constant(problem: Problem) -> set[int]:
    columns = problem.data.columns
    return {j for j, c in enumerate(problem.columns) if c is not None and not columns[c].divisor}


def penalized(problem: Problem, l2: float, l1: float, start: Vector | None = None) -> Estimate:
    is_slope = [column is not None for column in problem.columns]
    solution = newton(
        problem.likelihood,
        start or problem.null,
        l2=[l2 * slope for slope in is_slope],
        l1=[l1 * slope for slope in is_slope],
        frozen=constant(problem) | problem.pinned,
        tolerance=problem.tolerance,
    )
    return Estimate(problem, solution, constant(problem))


def check_width(problem: Problem) -> None:
    if len(problem.null) > MAX_UNPENALIZED:
        raise DataError(
            f"This fit has {len(problem.null):,} coefficients, and the limit without a penalty is "
            f"{MAX_UNPENALIZED:,}. Try ",
            Setting("l2", 1),
            ".",
            kind="limit",
        )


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
        return maximum_likelihood(problem, None, left_out)  # The start could show in the answer.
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
        estimate.complete = True
    elif rest := solution.likelihood.without_certainties(CERTAIN * problem.unit):
        # Set aside the rows that are predicted perfectly. If the others leave a direction flat,
        # nothing stops the fit from running off along it.
        factor = Cholesky(rest.hessian(), dropped, rest.hessian_times)
        flat = list(factor.flat.values())
        if flat and (ahead != b or confirmed(problem, flat)):
            estimate.factor, estimate.runaway = factor, list(map(_without_noise, flat))
    return estimate


def _without_noise(direction: Vector) -> Contrast:
    floor = 1e-6 * max(map(abs, direction))
    return {j: x for j, x in compress(enumerate(direction), direction) if abs(x) > floor}


def firth(problem: Problem, usual: Estimate) -> Estimate:
    """Firth's fit. It leaves out the columns that the `usual` fit did."""
    solution = newton(
        partial(Firth, problem.likelihood, usual.dropped),
        problem.null if usual.separated else usual.b,
        frozen=usual.dropped,
        tolerance=problem.tolerance / 100,  # Its Hessian is only close, so go further.
    )
    estimate = Estimate(problem, solution, usual.dropped)
    estimate.loss, estimate.is_firth = problem.likelihood(estimate.b).loss, True
    return estimate


Start = Callable[[Problem], Vector | None]  # A guess at a problem's coefficients, if there is one.


class Outcome:
    """`reported` is the fit that the summary shows, and `used` the one that predicts."""

    def __init__(self, reported: Estimate, used: Estimate, separated: bool) -> None:
        self.reported, self.used, self.separated = reported, used, separated


def fit_penalized(problem: Problem, l2: float, l1: float, start: Start) -> Outcome:
    # A lasso alone can have many equally good fits, and a start would choose among them.
    estimate = penalized(problem, l2, l1, start(problem) if l2 else None)
    return Outcome(estimate, estimate, separated=False)


def fit_firth(problem: Problem) -> Outcome:
    if (n_classes := len(problem.data.classes)) > 2:
        raise DataError(Setting("firth", True), f" needs two classes, but there are {n_classes}.")
    check_width(problem)
    usual = maximum_likelihood(problem)
    estimate = firth(problem, usual)
    return Outcome(estimate, estimate, usual.separated)


def fit_exact(
    problem: Problem, with_penalty: Callable[[], Problem], start: Start, predictions_only: bool
) -> Outcome:
    """The maximum-likelihood fit. Two shortcuts show separation without the search for it."""
    check_width(problem)

    def ridge() -> Estimate:
        other = with_penalty()
        return penalized(other, 1.0, 0.0, start(other))

    if predictions_only and any(counted_directions(problem)):
        fallback = ridge()
        return Outcome(fallback, fallback, separated=True)
    # With more than one column for every two rows, separation is the rule, and H is costly.
    early = ridge() if 2 * len(problem.data.columns) > len(problem.data.codes) else None
    if early and separates(early.problem, early.b):
        early.complete = True
        return Outcome(early, early, separated=True)
    exact = maximum_likelihood(problem, start(problem))
    return Outcome(exact, (early or ridge()) if exact.separated else exact, exact.separated)
