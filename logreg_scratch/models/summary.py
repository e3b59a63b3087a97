"""The table that statistics courses teach.

z = coefficient / standard error         p = P(|Z| >= |z|) for a standard normal Z
odds ratio = e^coefficient               95% interval = e^(coefficient +- 1.96 standard errors)
"""

from __future__ import annotations

from math import erfc, exp, inf, sqrt

from ..tables.cells import Cell, spell
from .estimation import Estimate, Recipe
from .report import as_html, as_text
from .training import Training

Z_95 = 1.959963984540054
Figures = list[float | None]


class Term:
    """One line of the table. A slope has the `spread` (standard deviation) of its column."""

    def __init__(self, name: str, position: int, recipe: Recipe, spread: float | None) -> None:
        self.name, self.position, self.recipe, self.spread = name, position, recipe, spread

    def against(self, other: Term) -> Term:
        recipe = self.recipe | {j: -a for j, a in other.recipe.items()}
        return Term(self.name, self.position, recipe, self.spread)


def linear_terms(
    data: Training, intercepts: dict[str, int], first: int, sign: int = 1
) -> list[Term]:
    """Undo the standard units: b0 + b(x - offset)/sd  =  (b0 - b offset/sd) + (b/sd) x."""
    slopes, shift = [], {}
    for j, (name, column) in enumerate(zip(data.encoder.terms, data.columns), first):
        offset, sd = column.offset, column.divisor
        slopes.append(Term(name, j, {j: 1 / sd} if sd else {}, sd))
        if sd and offset:
            shift[j] = -sign * offset / sd
    return [Term(name, j, {j: 1.0} | shift, None) for name, j in intercepts.items()] + slopes


class Summary:
    """Lists with an entry for each term (None where there is none), and the fit's figures."""

    kind: str
    classes: list[Cell]
    terms: list[str]
    coef: Figures
    std_error: Figures
    standardized: Figures  # The change in log-odds for one standard deviation of the column.
    n_rows: float
    gaps_filled: int
    rows_dropped: int
    n_parameters: int
    log_likelihood: float
    null_deviance: float
    separated: bool
    obstacle: str | None  # Why the usual theory does not hold, if it does not.
    notes: list[str]
    fingerprints: list[float]

    def __init__(self, **facts: Cell) -> None:
        for name in Summary.__annotations__:
            setattr(self, name, facts[name])

    @property
    def z(self) -> Figures:
        return [
            b / se if se and b is not None else None for b, se in zip(self.coef, self.std_error)
        ]

    @property
    def p_value(self) -> Figures:
        return [None if z is None else erfc(abs(z) / sqrt(2)) for z in self.z]

    @property
    def odds_ratio(self) -> Figures:
        return [None if b is None else _exp(b) for b in self.coef]

    @property
    def odds_interval(self) -> list[tuple[float, float] | None]:
        return [
            (_exp(b - Z_95 * se), _exp(b + Z_95 * se)) if se and b is not None else None
            for b, se in zip(self.coef, self.std_error)
        ]

    @property
    def importance(self) -> list[tuple[str, float]]:
        """(term, standardized coefficient), the largest in size first."""
        pairs = [(term, b) for term, b in zip(self.terms, self.standardized) if b is not None]
        return sorted(pairs, key=lambda pair: -abs(pair[1]))

    @property
    def deviance(self) -> float:
        return -2 * self.log_likelihood

    @property
    def aic(self) -> float | None:
        return None if self.obstacle else self.deviance + 2 * self.n_parameters

    @property
    def mcfadden_r2(self) -> float:
        return 1 - self.deviance / self.null_deviance

    def __repr__(self) -> str:
        return as_text(self)

    def _repr_html_(self) -> str:
        return as_html(self)


def _exp(x: float) -> float:
    return exp(x) if x < 709 else inf


def summarize(model: Cell, data: Training, fit: Estimate, terms: list[Term]) -> Summary:
    obstacle = None
    if model.l2 or model.l1:
        obstacle = (
            f"a penalty (l2={spell(model.l2)}, l1={spell(model.l1)}) shrinks the coefficients"
        )
    elif data.weights != data.frequencies:
        obstacle = "class weights make the rows count for more or less than they are"
    elif not fit.converged and not fit.separated:
        obstacle = "the fit did not converge"
    notes = list(fit.notes)
    if obstacle:
        notes.append(f"No standard errors or AIC: {obstacle}, so the usual formulas do not hold.")
    elif fit.separated:
        notes.append("A term that is caught up in the separation has no standard error.")
    coef = [None if t.position in fit.dropped else fit.value(t.recipe) for t in terms]
    return Summary(
        kind="ordinal" if hasattr(model, "order") else "logistic",
        classes=data.classes,
        terms=[term.name for term in terms],
        coef=coef,
        std_error=[
            None if obstacle or b is None else fit.std_error(t.recipe) for t, b in zip(terms, coef)
        ],
        standardized=[
            b * t.spread if t.spread and b is not None else None for t, b in zip(terms, coef)
        ],
        n_rows=sum(data.frequencies),
        gaps_filled=data.filled,
        rows_dropped=data.dropped,
        n_parameters=sum(b is not None for b in coef),
        log_likelihood=-fit.loss,
        null_deviance=2 * fit.null_loss,
        separated=fit.separated,
        obstacle=obstacle,
        notes=notes,
        fingerprints=[] if obstacle else data.fingerprints(),
    )
