"""From the solver's answer to the summary that a user reads."""

from ..errors import DataWarning
from ..inference.covariance import Covariance
from ..inference.summary import Figures, Summary
from ..tables.cells import spell
from .estimation import Estimate
from .fitting import Outcome
from .problem import value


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
