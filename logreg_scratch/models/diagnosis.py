"""From the solver's answer to what a user reads: the notices and the summary."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from ..encoding.sample import Sample
from ..errors import DataWarning, Names, Part, Setting, notice
from ..output.layout import listing, plural
from ..solver.algebra import Vector
from ..tables.cells import Cell, spell
from ..tables.columns import announce_constant
from .estimation import Estimate
from .fingerprints import fingerprints
from .fit import Limit
from .groups import find_groups
from .problem import Coefficient, Problem
from .separation import Separation
from .summary import Figures, Summary
from .uncertainty import Covariance, value


def _obstacle(estimate: Estimate, l2: float, l1: float, n_filled: int) -> str | None:
    """Why standard errors and tests would not be true, if they would not."""
    if l2 or l1:
        return f"a penalty (l2={spell(l2)}, l1={spell(l1)}) shrinks the coefficients"
    if estimate.problem.weights.reweighted:
        return "class weights make the rows count for more or less than they are"
    if n_filled:
        return "filled gaps would be taken for observed values"
    if not estimate.solution.converged and not estimate.separation:
        return "the fit did not converge"
    return None


def _values(estimate: Estimate) -> Figures:
    """Each coefficient where the search ended; None for a constant or collinear column."""
    contrasts = (coefficient.contrast for coefficient in estimate.problem.coefficients())
    return [None if a.keys() <= estimate.dropped else value(a, estimate.b) for a in contrasts]


def _way_off(estimate: Estimate, line: Coefficient, end: float | None) -> int:
    """1 or -1 for a coefficient that runs off to plus or minus infinity, and otherwise 0."""
    if end is None or not estimate.runs_off(line.contrast):
        return 0
    return 1 if end > 0 else -1


def _count_gaps(sample: Sample) -> int:
    """How many cells of X are gaps. A row of counts is in the sample twice, and counts once."""
    n_gaps = 0
    for feature in sample.features:
        if feature.count_gaps():
            n_gaps += len({i for i, cell in zip(sample.rows, feature.cells) if cell is None})
    return n_gaps


def summarize(
    estimate: Estimate, in_use: Estimate, l2: float, l1: float, notices: list[DataWarning]
) -> Summary:
    """The table of coefficients and the figures of the whole fit, with the notices as notes."""
    problem = estimate.problem
    sample = problem.sample
    lines = problem.coefficients()
    ends = _values(estimate)
    coef_in_use = _values(in_use)
    runaway = [_way_off(estimate, line, end) for line, end in zip(lines, ends)]
    coef = [None if way else end for end, way in zip(ends, runaway)]
    firth = estimate.method == "firth"
    loss = problem.likelihood(estimate.b).loss if firth else estimate.loss

    n_filled = _count_gaps(sample)
    obstacle = _obstacle(estimate, l2, l1, n_filled)
    uncertainty = None
    std_errors: Figures = [None] * len(lines)
    if not obstacle and not estimate.completely_separated:
        # A coefficient that runs off keeps its contrast, since a sum of several may stay finite.
        contrasts = [None if end is None else line.contrast for line, end in zip(lines, ends)]
        uncertainty = Covariance(contrasts, estimate.factor)
        for j, line in enumerate(lines):
            if coef[j] is not None:
                std_errors[j] = uncertainty.std_error(line.contrast)

    notes = list(map(str, notices))
    if obstacle:
        notes.append(f"No standard errors or AIC: {obstacle}, so the usual formulas do not hold.")
    elif firth:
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
            for line, b in zip(lines, coef_in_use)
        ],
        coef_in_use=coef_in_use,
        runaway=runaway,
        n_rows=groups.n_rows,
        n_trials=groups.n_trials,
        gaps_filled=n_filled,
        rows_dropped=sample.n_dropped,
        n_parameters=sum(end is not None for end in ends),
        log_likelihood=groups.log_orders - loss,
        saturated_log_likelihood=groups.log_orders - groups.saturated_loss,
        null_deviance=max(0.0, 2 * (problem.weights.null_loss - groups.saturated_loss)),
        separated=estimate.separation is not None,
        firth=firth,
        obstacle=obstacle,
        notes=notes,
        fingerprints=[] if obstacle else fingerprints(sample),
        uncertainty=uncertainty,
    )


def find_limit(estimate: Estimate) -> Limit | None:
    """What a separated fit of two classes can still estimate, in the data's units."""
    problem = estimate.problem
    runaway = estimate.separation.runaway if estimate.separation else []
    if not runaway or len(problem.sample.classes) > 2:
        return None
    contrasts = [line.contrast for line in problem.coefficients()]
    if problem.kind == "ordinal":  # A threshold is minus the intercept of the log-odds.
        contrasts[0] = {j: -a for j, a in contrasts[0].items()}
    directions = []
    for direction in runaway:
        largest = max(map(abs, direction.values()))
        b = [direction.get(j, 0.0) / largest for j in range(len(estimate.b))]
        moves = (value(contrast, b) for contrast in contrasts)
        directions.append({j: move for j, move in enumerate(moves) if move != 0})
    return Limit([value(contrast, estimate.b) for contrast in contrasts], directions)


def diagnose(estimate: Estimate, in_use: Estimate) -> list[DataWarning]:
    """Give a notice for each thing that is wrong with the fit."""
    problem = estimate.problem
    constant = problem.constant()
    collinear = estimate.dropped - constant
    notices = []
    if constant:
        notices.append(announce_constant(_names(problem, sorted(constant))))
    if collinear:
        notices.append(_announce_collinear(_names(problem, sorted(collinear))))
    if estimate.separation and estimate.method != "firth":
        notices.append(_announce_separation(estimate, estimate.separation))
    if not in_use.solution.converged:
        notices.append(_announce_no_convergence(in_use))
    return notices


def _names(problem: Problem, positions: Iterable[int]) -> list[str]:
    """The names of the encoded columns that some coefficients belong to."""
    columns = (problem.columns[j] for j in positions)
    name_of = problem.sample.encoder.part_name
    return [":".join(map(name_of, problem.parts[k])) for k in columns if k is not None]


def _announce_collinear(names: list[str]) -> DataWarning:
    return notice(
        "Redundant (collinear), because earlier columns already say the same, so there is no "
        "estimate for: ",
        Names(names),
        ".",
        kind="redundant",
    )


def _announce_no_convergence(estimate: Estimate) -> DataWarning:
    largest_first = sorted(range(len(estimate.b)), key=lambda j: -abs(estimate.b[j]))
    return notice(
        "The fit did not converge, so do not rely on its coefficients, least of all for ",
        Names(_names(estimate.problem, largest_first)[:1]),
        ". Look for extreme values there, or try ",
        Setting("l2", 1),
        ".",
        kind="not converged",
    )


def _announce_separation(estimate: Estimate, separation: Separation) -> DataWarning:
    problem = estimate.problem
    firth: list[Part] = []
    suits_firth = len(problem.sample.classes) == 2 and problem.kind == "logistic"
    if suits_firth and not _obstacle(estimate, 0, 0, _count_gaps(problem.sample)):
        firth = [" For finite estimates with standard errors, say ", Setting("firth", True), "."]
    reference: list[Part] = []
    better = {} if separation.complete else _better_references(problem.sample, separation)
    if better:
        reference = [
            " The categories that are measured against a reference at fault have no estimate "
            "either. Choose another with ",
            Setting("reference", better),
            ".",
        ]
    return notice(
        f"The classes are separated: {_cause_of_separation(estimate, separation)} Larger "
        "coefficients would always fit better, so no finite fit exists. Predictions use a prior, "
        "which is a gentle penalty on every slope. To choose a penalty yourself, try ",
        Setting("l2", 1),
        ".",
        *firth,
        *reference,
        kind="separation",
    )


def _better_references(sample: Sample, separation: Separation) -> dict[str, Cell]:
    """For each column whose reference category lacks a class, the first category that has all."""
    better: dict[str, Cell] = {}
    for subset in separation.subsets:
        if subset.is_reference:
            [j] = subset.features
            feature = sample.encoder.features[j]
            n_classes = Counter(level for level, _code in set(zip(sample.values[j], sample.codes)))
            for k, level in enumerate(feature.levels):
                if level is not None and n_classes[k] == len(sample.classes):
                    better.setdefault(feature.name, level)
    return better


def _cause_of_separation(estimate: Estimate, separation: Separation) -> str:
    """A sentence that names the pure subsets with their sizes, and any other columns at fault."""
    sample = estimate.problem.sample
    lone = lone_separators(sample) if separation.complete else []
    if lone:
        return f"{listing(lone)} alone can tell every row's class. Does it give the label away?"
    subsets = separation.subsets
    noun = "row" if sample.counts is None else "trial"
    culprits = [f"{subset.name} ({plural(subset.n_rows, noun)})" for subset in subsets]
    named = {feature for subset in subsets for feature in subset.features}
    others = [sample.encoder.features[j].name for j in _running_off(estimate) if j not in named]
    if separation.complete:
        return f"{listing(others + culprits)} can tell every row's class perfectly."
    if len(sample.classes) > 2:
        return f"{listing(culprits + others)} can rule out a class for some rows."
    return f"{listing(culprits + others)} can tell some rows' class perfectly."


def _running_off(estimate: Estimate) -> list[int]:
    """The positions of the columns of X that have a slope which runs off."""
    problem = estimate.problem
    features: set[int] = set()
    for j, k in enumerate(problem.columns):
        if k is not None and j not in estimate.dropped and estimate.runs_off({j: 1.0}):
            features |= problem.features_of(k)
    return sorted(features)


def lone_separators(sample: Sample) -> list[str]:
    """The features that tell every class from every other without help."""
    names = []
    for j, feature in sample.encoder.features.items():
        by_class: list[Vector] = [[] for _ in sample.classes]
        for code, x in zip(sample.codes, sample.values[j]):
            by_class[code].append(x)
        if feature.levels:  # Does each category occur in only one class?
            alone = sum(len(set(levels)) for levels in by_class) == len(feature.levels)
        else:  # Do the classes' ranges not overlap?
            ranges = sorted((min(values), max(values)) for values in by_class)
            alone = all(lower[1] < upper[0] for lower, upper in pairwise(ranges))
        if alone:
            names.append(feature.name)
    return names
