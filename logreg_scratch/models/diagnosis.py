"""From the solver's answer to what a user reads: the notices and the summary."""

from collections.abc import Iterable
from itertools import pairwise

from ..errors import DataWarning, Names, Part, Setting, notice
from ..solver.algebra import Vector
from ..tables.cells import spell
from ..tables.columns import announce_constant
from ..tables.sample import Sample
from .estimation import Estimate, counted_directions
from .fingerprints import fingerprints
from .groups import find_groups
from .problem import Problem
from .summary import Figures, Summary
from .uncertainty import Covariance, value


def _obstacle(estimate: Estimate, l2: float, l1: float, n_filled: int) -> str | None:
    """Why standard errors and tests would not be true, if they would not."""
    if l2 or l1:
        return f"a penalty (l2={spell(l2)}, l1={spell(l1)}) shrinks the coefficients"
    if estimate.problem.reweighted:
        return "class weights make the rows count for more or less than they are"
    if n_filled:
        return "filled gaps would be taken for observed values"
    if not estimate.solution.converged and not estimate.separated:
        return "the fit did not converge"
    return None


def _values(estimate: Estimate) -> Figures:
    """Each coefficient where the search ended; None for a constant or redundant column."""
    contrasts = (coefficient.contrast for coefficient in estimate.problem.coefficients())
    return [None if a.keys() <= estimate.dropped else value(a, estimate.b) for a in contrasts]


def _count_gaps(sample: Sample) -> int:
    """How many cells of X are gaps. A row of counts is in the sample twice, and counts once."""
    n_gaps = 0
    for feature in sample.features:
        if feature.count_gaps():
            n_gaps += len({i for i, cell in zip(sample.rows, feature.cells) if cell is None})
    return n_gaps


def summarize(estimate: Estimate, l2: float, l1: float, notices: list[DataWarning]) -> Summary:
    problem, sample = estimate.problem, estimate.problem.sample
    lines, n_filled = problem.coefficients(), _count_gaps(sample)
    obstacle = _obstacle(estimate, l2, l1, n_filled)
    loss = problem.likelihood(estimate.b).loss if estimate.firth else estimate.loss
    ends, in_use = _values(estimate), _values(estimate.in_use)
    runaway = [
        (1 if end > 0 else -1) if end is not None and estimate.runs_off(line.contrast) else 0
        for line, end in zip(lines, ends)
    ]
    coef = [None if way else end for end, way in zip(ends, runaway)]
    uncertainty = None
    std_errors: Figures = [None] * len(lines)
    if not obstacle and not estimate.complete:
        contrasts = [None if b is None else line.contrast for line, b in zip(lines, coef)]
        uncertainty = Covariance(contrasts, estimate.factor)
        std_errors = [uncertainty.std_error(a) if a else None for a in contrasts]
    notes = list(map(str, notices))
    if obstacle:
        notes.append(f"No standard errors or AIC: {obstacle}, so the usual formulas do not hold.")
    elif estimate.firth:
        notes.append("These Wald figures can mislead. Prefer term_tests and profile_intervals.")
    groups = find_groups(problem)
    return Summary(
        kind=problem.kind,
        classes=sample.classes,
        terms=[line.name for line in lines],
        coef=coef,
        std_error=std_errors,
        standardized=[
            None if b is None or line.column is None else b * problem.scaled[line.column].divisor
            for line, b in zip(lines, in_use)
        ],
        coef_in_use=in_use,
        runaway=runaway,
        n_rows=groups.n_rows,
        n_trials=groups.n_trials,
        gaps_filled=n_filled,
        rows_dropped=sample.n_dropped,
        n_parameters=sum(end is not None for end in ends),
        log_likelihood=groups.log_orders - loss,
        saturated_log_likelihood=groups.log_orders - groups.saturated_loss,
        null_deviance=max(0.0, 2 * (problem.null_loss - groups.saturated_loss)),
        separated=estimate.separated,
        firth=estimate.firth,
        obstacle=obstacle,
        notes=notes,
        fingerprints=[] if obstacle else fingerprints(sample),
        uncertainty=uncertainty,
    )


def diagnose(estimate: Estimate) -> list[DataWarning]:
    """Give a notice for each thing that is wrong with the fit."""
    problem, used = estimate.problem, estimate.in_use
    notices = []
    if unchanging := _names(problem, sorted(problem.constant())):
        notices.append(announce_constant(unchanging))
    if redundant := _names(problem, sorted(estimate.dropped - problem.constant())):
        cause = "Redundant, because earlier columns already say the same, so there is no estimate"
        notices.append(notice(f"{cause} for: ", Names(redundant), ".", kind="redundant"))
    if estimate.separated and not estimate.firth:
        notices.append(_announce_separation(estimate, used))
    if not used.solution.converged or not (estimate.solution.converged or estimate.separated):
        largest_first = sorted(range(len(estimate.b)), key=lambda j: -abs(estimate.b[j]))
        cause = "The fit did not converge, so do not rely on its coefficients, least of all for "
        worst = Names(_names(problem, largest_first)[:1])
        advice = ". Look for extreme values there, or try ", Setting("l2", 1), "."
        notices.append(notice(cause, worst, *advice, kind="not converged"))
    return notices


def _culprits(estimate: Estimate) -> list[str]:
    """The encoded columns whose coefficients run off, the furthest first."""
    problem = estimate.problem
    if estimate.complete or estimate.runaway:
        positions = [j for j in range(len(estimate.b)) if estimate.runs_off({j: 1.0})]
    else:  # Counting showed it, and there was no search.
        positions = [j for direction in counted_directions(problem) for j in direction]
    positions.sort(key=lambda j: -abs(estimate.b[j]))
    return _names(problem, [j for j in positions if j not in estimate.dropped])


def _names(problem: Problem, positions: Iterable[int]) -> list[str]:
    """The encoded columns that some coefficients belong to."""
    columns = (problem.columns[j] for j in positions)
    return [problem.sample.encoder.names[column] for column in columns if column is not None]


def _announce_separation(estimate: Estimate, used: Estimate) -> DataWarning:
    sample = estimate.problem.sample
    whose = "every row's" if estimate.complete else "some rows'"
    cause: list[Part] = [Names(_culprits(estimate)), f" can tell {whose} class perfectly."]
    if estimate.complete and (lone := lone_separators(sample)):
        cause = [Names(lone), " alone can tell every row's class. Does it give the label away?"]
    remedy: list[Part] = [" To choose one yourself, give ", Setting("l2"), "."]
    if len(sample.classes) == 2 and estimate.problem.kind == "logistic":
        remedy += [" For finite estimates with standard errors, say ", Setting("firth", True), "."]
    result = (
        " Larger coefficients would always fit better, so no finite fit exists. "
        f"Predictions use a ridge penalty of {used.ridge:g} instead."
    )
    return notice("The classes are separated: ", *cause, result, *remedy, kind="separation")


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
