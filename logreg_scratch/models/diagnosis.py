"""From the solver's answer to what a user reads: the notices and the summary."""

from collections.abc import Iterable

from ..errors import DataWarning, Names, Part, Setting, notice
from ..tables.cells import spell
from ..tables.encoder import announce_constant
from .estimation import Estimate, Outcome, constant
from .problem import Problem, value
from .separation import counted_directions, lone_separators
from .summary import Figures, Summary
from .uncertainty import Covariance


def find_obstacle(outcome: Outcome, l2: float, l1: float) -> str | None:
    """Why standard errors and tests would not be true, if they would not."""
    estimate = outcome.reported
    if l2 or l1:
        return f"a penalty (l2={spell(l2)}, l1={spell(l1)}) shrinks the coefficients"
    if estimate.problem.data.reweighted:
        return "class weights make the rows count for more or less than they are"
    if estimate.problem.data.sample.n_filled:
        return "filled gaps would be taken for observed values"
    if not estimate.converged and not estimate.separated:
        return "the fit did not converge"
    return None


def _values(estimate: Estimate) -> Figures:
    """Each coefficient where the search ended; None for a constant or redundant column."""
    contrasts = (coefficient.contrast for coefficient in estimate.problem.coefficients())
    return [None if a.keys() <= estimate.dropped else value(a, estimate.b) for a in contrasts]


def summarize(outcome: Outcome, obstacle: str | None, notices: list[DataWarning]) -> Summary:
    estimate, problem = outcome.reported, outcome.reported.problem
    data, lines = problem.data, problem.coefficients()
    ends, in_use = _values(estimate), _values(outcome.used)
    runaway = [
        (1 if end > 0 else -1) if end is not None and estimate.runs_off(line.contrast) else 0
        for line, end in zip(lines, ends)
    ]
    coef = [None if way else end for end, way in zip(ends, runaway)]
    uncertainty = None
    if not obstacle and not estimate.complete:
        contrasts = [None if b is None else line.contrast for line, b in zip(lines, coef)]
        uncertainty = Covariance(contrasts, estimate.factor)
    notes = list(map(str, notices))
    if obstacle:
        notes.append(f"No standard errors or AIC: {obstacle}, so the usual formulas do not hold.")
    return Summary(
        kind=problem.kind,
        classes=data.classes,
        terms=[line.name for line in lines],
        coef=coef,
        std_error=uncertainty.std_errors() if uncertainty else [None for _ in lines],
        standardized=[
            None if b is None or line.column is None else b * data.columns[line.column].divisor
            for line, b in zip(lines, in_use)
        ],
        coef_in_use=in_use,
        runaway=runaway,
        n_rows=sum(data.frequencies),
        gaps_filled=data.sample.n_filled,
        rows_dropped=data.sample.n_dropped,
        n_parameters=sum(end is not None for end in ends),
        log_likelihood=0.0 - estimate.lowest_loss,
        null_deviance=2 * problem.null_loss,
        separated=outcome.separated,
        firth=estimate.is_firth,
        obstacle=obstacle,
        notes=notes,
        fingerprints=[] if obstacle else data.fingerprints,
        uncertainty=uncertainty,
    )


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
