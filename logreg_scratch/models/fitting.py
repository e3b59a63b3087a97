"""Which fit to make. Where no finite fit exists, predictions come from the fit with l2=1."""

from collections.abc import Callable, Iterable

from ..errors import DataError, DataWarning, Names, Part, Setting, notice
from ..solver.vectors import Vector
from ..tables.encoder import announce_constant
from .estimation import Estimate, check_width, constant, firth, maximum_likelihood, penalized
from .problem import Problem
from .separation import counted_directions, lone_separators, separates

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


def diagnose(outcome: Outcome) -> list[DataWarning]:
    """Give a notice for each thing that is wrong with the fit."""
    estimate, problem = outcome.reported, outcome.reported.problem
    notices = []
    if unchanging := _names(problem, sorted(constant(problem))):
        notices.append(announce_constant(unchanging))
    if redundant := _names(problem, sorted(estimate.dropped - constant(problem))):
        cause = "Redundant, because earlier columns already say the same, so there is no estimate"
        notices.append(notice(f"{cause} for: ", Names(redundant), ".", kind="redundant"))
    if outcome.separated and not estimate.is_firth:
        notices.append(_announce_separation(estimate, outcome.used))
    if not outcome.used.converged or not (estimate.converged or estimate.separated):
        largest_first = sorted(range(len(estimate.b)), key=lambda j: -abs(estimate.b[j]))
        notices.append(
            notice(
                "The fit did not converge, so do not rely on its coefficients, least of all for ",
                Names(_names(problem, largest_first)[:1]),
                ". Look for extreme values there, or try ",
                Setting("l2", 1),
                ".",
                kind="not converged",
            )
        )
    return notices


def _culprits(estimate: Estimate) -> list[str]:
    """The encoded columns whose coefficients run off, the furthest first."""
    problem = estimate.problem
    if estimate.separated:
        positions = [j for j in range(len(estimate.b)) if estimate.runs_off({j: 1.0})]
    else:  # Counting showed it, and there was no search.
        positions = [j for direction in counted_directions(problem) for j in direction]
    positions.sort(key=lambda j: -abs(estimate.b[j]))
    return _names(problem, [j for j in positions if j not in estimate.dropped])


def _names(problem: Problem, positions: Iterable[int]) -> list[str]:
    """The encoded columns that some coefficients belong to."""
    columns = (problem.columns[j] for j in positions)
    return [problem.data.encoder.names[column] for column in columns if column is not None]


def _announce_separation(estimate: Estimate, used: Estimate) -> DataWarning:
    data = estimate.problem.data
    whose = "every row's" if estimate.complete else "some rows'"
    cause: list[Part] = [Names(_culprits(estimate)), f" can tell {whose} class perfectly."]
    if estimate.complete and (lone := lone_separators(data)):
        cause = [Names(lone), " alone can tell every row's class. Does it give the label away?"]
    remedy: list[Part] = []
    if estimate.complete and used.loss > 0.6 * used.problem.null_loss:
        remedy += [" That fit is poor even on these rows, so try ", Setting("l2", 0.001), "."]
    if len(data.classes) == 2 and estimate.problem.kind == "logistic":
        remedy += [" For finite estimates with standard errors, say ", Setting("firth", True), "."]
    return notice(
        "The classes are separated: ",
        *cause,
        " Larger coefficients would always fit better, so no finite fit exists. Predictions use ",
        Setting("l2", 1),
        " instead.",
        *remedy,
        kind="separation",
    )
