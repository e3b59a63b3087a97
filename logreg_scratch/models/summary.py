"""The table that statistics courses teach.

z = coefficient / standard error         p = P(|Z| >= |z|) for a standard normal Z
odds ratio = e^coefficient               95% interval = e^(coefficient +- 1.96 standard errors)
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, floor, inf, log10

from ..errors import DataError, Setting
from ..output import layout
from ..output.layout import Lines, Report, figure, html_table, paragraph, plural, printable
from ..tables.cells import Cell, spell
from .uncertainty import Covariance, normal_tails

Z_95 = 1.959963984540054
Figures = list[float | None]


@dataclass(repr=False, eq=False)
class Summary:
    """Lists with an entry for each term (None where there is none), and the fit's figures."""

    kind: str
    classes: list[Cell]
    terms: list[str]
    coef: Figures
    std_error: Figures
    standardized: Figures  # The change in log-odds for one standard deviation of the column.
    coef_in_use: Figures  # What predictions use: under separation, a ridge fit.
    runaway: list[int]  # 1 or -1 for a term that runs off to plus or minus infinity, else 0.
    n_rows: float
    gaps_filled: int
    rows_dropped: int
    n_parameters: int
    log_likelihood: float
    null_deviance: float
    separated: bool
    firth: bool
    obstacle: str | None  # Why the usual theory does not hold, if it does not.
    notes: list[str]
    fingerprints: list[float]
    uncertainty: Covariance | None

    @property
    def z(self) -> Figures:
        return [
            b / se if se and b is not None else None for b, se in zip(self.coef, self.std_error)
        ]

    @property
    def p_value(self) -> Figures:
        return [None if z is None else normal_tails(z) for z in self.z]

    @property
    def odds_ratio(self) -> Figures:
        return [None if b is None else _exp(b) for b in self._log_odds_ratios()]

    @property
    def odds_interval(self) -> list[tuple[float, float] | None]:
        return [
            (_exp(b - Z_95 * se), _exp(b + Z_95 * se)) if se and b is not None else None
            for b, se in zip(self._log_odds_ratios(), self.std_error)
        ]

    def _log_odds_ratios(self) -> Figures:
        """A threshold between two ranks has no odds ratio."""
        n_thresholds = len(self.classes) - 1 if self.kind == "ordinal" else 0
        return [None if j < n_thresholds else b for j, b in enumerate(self.coef)]

    @property
    def importance(self) -> list[tuple[str, float]]:
        """(term, standardized coefficient in use), the largest in size first."""
        pairs = [(term, b) for term, b in zip(self.terms, self.standardized) if b is not None]
        return sorted(pairs, key=lambda pair: -abs(pair[1]))

    @property
    def deviance(self) -> float:
        return 0.0 - 2 * self.log_likelihood

    @property
    def aic(self) -> float | None:
        return None if self.obstacle else self.deviance + 2 * self.n_parameters

    @property
    def mcfadden_r2(self) -> float:
        return 1 - self.deviance / self.null_deviance

    @property
    def covariance(self) -> list[Figures]:
        """The covariance of each pair of coefficients, in the data's own units."""
        return self.known_uncertainty("The covariance").in_data_units()

    def known_uncertainty(self, what: str) -> Covariance:
        """The covariance, or an error that says why `what` cannot be found."""
        if self.uncertainty:
            return self.uncertainty
        cause = self.obstacle or "the classes are separated"
        if any(self.std_error):
            cause = "the model was saved in format version 1, without its covariance. Fit it again"
        raise DataError(f"{what} cannot be found here: {cause}.", kind="does not apply")

    def check_two_classes(self, what: str) -> None:
        if len(self.classes) > 2:
            problem = f"{what} needs two classes, but there are {len(self.classes)}."
            raise DataError(problem, kind="does not apply")

    def check_finite(self, what: str) -> None:
        """Some questions need a summary of the very coefficients that predict."""
        if self.separated and not self.firth:
            problem = f"{what} cannot be found here: the classes are separated. Try "
            raise DataError(problem, Setting("firth", True), ".", kind="does not apply")

    def prediction_uncertainty(self, what: str) -> Covariance:
        self.check_two_classes(what)
        self.check_finite(what)
        return self.known_uncertainty(what)

    @property
    def intercept_sign(self) -> float:
        """A log-odds adds an intercept, but takes away a threshold."""
        return -1.0 if self.kind == "ordinal" else 1.0

    def rows(self) -> Report:
        """The table, with a dict for each term."""
        intervals = [interval or (None, None) for interval in self.odds_interval]
        columns: dict[str, Sequence[object]] = {
            "term": self.terms,
            "coef": self.coef,
            "std_error": self.std_error,
            "z": self.z,
            "p_value": self.p_value,
            "odds_ratio": self.odds_ratio,
            "odds_low": [low for low, _ in intervals],
            "odds_high": [high for _, high in intervals],
        }
        if self.coef_in_use != self.coef:
            columns["coef_in_use"] = self.coef_in_use
        return Report(dict(zip(columns, row)) for row in zip(*columns.values()))

    def _above(self) -> list[str]:
        method = "Firth's logistic regression" if self.firth else "Logistic regression"
        rows = plural(self.n_rows, "row")
        gaps = plural(self.gaps_filled, "gap"), plural(self.rows_dropped, "row")
        names = list(map(spell, self.classes))
        if self.kind == "ordinal":
            title = f"Ordinal regression: {' < '.join(names)}. Odds are those of a higher class."
        elif len(names) == 2:
            title = f"{method}. Positive class: {names[1]} (against {names[0]})."
        else:
            title = f"Softmax regression. Each class is set against the first, {names[0]}."
        return [title, f"{rows} used, {gaps[0]} filled, {gaps[1]} dropped for gaps."]

    def _below(self, notes: Sequence[str]) -> list[str]:
        aic = "" if self.aic is None else f", AIC {self.aic:.2f}"
        return [
            f"Log-likelihood {self.log_likelihood:.2f}, deviance {self.deviance:.2f}, "
            f"null deviance {self.null_deviance:.2f}{aic}",
            f"McFadden's R-squared {self.mcfadden_r2:.4f}",
            *notes,
        ]

    def as_text(self, notes: Sequence[str]) -> str:
        """The table between its paragraphs. A name too long for its column gets its own line."""
        lines = table_lines(self.rows(), self.runaway)
        _, *others = zip(*lines)
        room = layout.WIDTH - sum(max(map(len, column)) + 2 for column in others)
        alone, rows = [], []
        for term, *figures in lines:
            name = printable(" ".join(term.split()))
            alone.append(layout.wrap(name) if len(name) > max(room, 12) else [])
            rows.append(["" if alone[-1] else name, *figures])
        texts = layout.text_table(rows).split("\n")
        table = ["\n".join([*name, text]) for name, text in zip(alone, texts)]
        above, below = (map(paragraph, texts) for texts in (self._above(), self._below(notes)))
        return "\n".join([*above, "", *table, "", *below])

    def __repr__(self) -> str:
        return self.as_text(self.notes)

    def _repr_html_(self) -> str:
        lines = table_lines(self.rows(), self.runaway)
        return html_table(lines, self._above(), self._below(self.notes))


def _exp(x: float) -> float:
    return exp(x) if x < 709 else inf


HEADER = ["term", "coef", "std error", "z", "p-value", "odds ratio", "95% low", "95% high"]
NO_ESTIMATE = {1: "no estimate (+inf)", -1: "no estimate (-inf)"}


def ratio_figure(ratio: float | None) -> str:
    """Four digits, or as many as it takes to show two digits of the difference from 1.

    >>> ratio_figure(2.5), ratio_figure(1.0000312), ratio_figure(0.99987)
    ('2.500', '1.000031', '0.99987')
    """
    if ratio is None or not 1e-10 < abs(ratio - 1) < 0.001:
        return figure(ratio)
    return f"{ratio:.{1 - floor(log10(abs(ratio - 1)))}f}"


def table_lines(rows: Report, runaway: Sequence[int]) -> Lines:
    """The header, then a line for each term. Under separation, empty columns make room for one."""
    separated = "coef_in_use" in rows[0]
    lines = [HEADER + ["in use"] * separated]
    for row, way in zip(rows, runaway):
        z, p = row["z"], row["p_value"]
        test = ["-", "-"] if z is None else [f"{z:.2f}", figure(p, 3) if p else "<1e-300"]
        odds = [ratio_figure(row[key]) for key in ("odds_ratio", "odds_low", "odds_high")]
        coef = NO_ESTIMATE[way] if way else figure(row["coef"], 5)
        in_use = [figure(row["coef_in_use"], 5)] if separated else []
        lines.append([row["term"], coef, figure(row["std_error"]), *test, *odds, *in_use])
    if separated:
        columns = [column for column in zip(*lines) if set(column[1:]) != {"-"}]
        return list(zip(*columns))
    return lines
