"""The table that statistics courses teach.

z = coefficient / standard error         p = P(|Z| >= |z|) for a standard normal Z
odds ratio = e^coefficient               95% interval = e^(coefficient +- 1.96 standard errors)
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, floor, inf, log10

from ..errors import DataError, Part, Setting
from ..output import layout
from ..output.layout import Lines, Report, figure, html_table, paragraph, plural, printable
from ..tables.cells import Cell, spell
from .uncertainty import Covariance, chi_squared_tail, normal_tails

Z_95 = 1.959963984540054
LARGEST_EXPONENT = 709  # e to any higher power is too large for a float.
NARROWEST_NAMES = 12  # The column of the terms' names should have room for so many characters.
HEADER = ["term", "coef", "std error", "z", "p-value", "odds ratio", "95% low", "95% high"]
NO_ESTIMATE = {1: "no estimate (+inf)", -1: "no estimate (-inf)"}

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
    coef_in_use: Figures  # What predictions use: under separation, the fit with the prior.
    runaway: list[int]  # 1 or -1 for a term that runs off to plus or minus infinity, else 0.
    n_rows: float
    n_trials: float | None  # For a table of counts: all its successes and failures.
    gaps_filled: int
    rows_dropped: int
    n_parameters: int
    log_likelihood: float
    saturated_log_likelihood: float  # The highest possible. It is 0 but for a table of counts.
    null_deviance: float  # The deviance of a model without features.
    separated: bool
    firth: bool
    obstacle: str | None  # Why the usual theory does not hold, if it does not.
    notes: list[str]
    fingerprints: list[float]  # Checksums of the training rows: see fingerprints.py.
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
        return [None if b is None else odds_ratio_of(b) for b in self._log_odds_ratios()]

    @property
    def odds_interval(self) -> list[tuple[float, float] | None]:
        return [
            (odds_ratio_of(b - Z_95 * se), odds_ratio_of(b + Z_95 * se))
            if se and b is not None
            else None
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
        """Twice the log-likelihood by which the fit falls short of the highest possible."""
        return max(0.0, 2 * (self.saturated_log_likelihood - self.log_likelihood))

    @property
    def residual_df(self) -> float:
        """The deviance's degrees of freedom: the rows less the coefficients."""
        df = float(self.n_rows - self.n_parameters)
        return int(df) if df.is_integer() else df

    @property
    def aic(self) -> float | None:
        """Akaike's information criterion, which charges for each coefficient. Lower is better."""
        return None if self.obstacle else 2 * self.n_parameters - 2 * self.log_likelihood

    @property
    def mcfadden_r2(self) -> float:
        """The share of the log-likelihood of a model without features that the features gain."""
        null_log_likelihood = self.saturated_log_likelihood - self.null_deviance / 2
        return 1 - self.log_likelihood / null_log_likelihood

    @property
    def lr_df(self) -> int:
        """How many coefficients the model has beyond its intercepts."""
        return self.n_parameters - (len(self.classes) - 1)

    @property
    def lr_statistic(self) -> float | None:
        """The likelihood-ratio test of the whole model: the deviance that its features take off."""
        if self.obstacle or self.firth:
            return None
        return max(0.0, self.null_deviance - self.deviance) if self.lr_df else 0.0

    @property
    def lr_p_value(self) -> float | None:
        if self.lr_statistic is None or self.lr_df == 0:
            return None
        return chi_squared_tail(self.lr_statistic, self.lr_df)

    @property
    def covariance(self) -> list[Figures]:
        """The covariance of each pair of coefficients, in the data's own units."""
        known = [b is not None for b in self.coef]
        return self.known_uncertainty("The covariance").in_data_units(known)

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
            raise DataError(
                f"{what} needs two classes, but there are {len(self.classes)}.",
                kind="does not apply",
            )

    def check_not_complete(self, what: str, *, firth_will_do: bool = False) -> None:
        """Under complete separation, no row and no term has an estimate to ask about."""
        has_estimates = self.uncertainty or any(self.std_error)
        if not self.separated or self.obstacle or has_estimates:
            return
        advice: list[Part] = []
        if firth_will_do and self.kind == "logistic" and len(self.classes) == 2:
            advice = [" Try ", Setting("firth", True), "."]
        raise DataError(
            f"{what} cannot be found here: the classes are completely separated.",
            *advice,
            kind="does not apply",
        )

    def prediction_uncertainty(self, what: str) -> Covariance:
        self.check_two_classes(what)
        self.check_not_complete(what, firth_will_do=True)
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
        names = list(map(spell, self.classes))
        if self.kind == "ordinal":
            title = f"Ordinal regression: {' < '.join(names)}. Odds are those of a higher class."
        elif len(names) == 2:
            title = f"{method}. Positive class: {names[1]} (against {names[0]})."
        else:
            title = f"Softmax regression. Each class is set against the first, {names[0]}."
        used = plural(self.n_rows, "row")
        if self.n_trials is not None:
            used += f" of counts ({plural(self.n_trials, 'trial')})"
        filled = plural(self.gaps_filled, "gap")
        dropped = plural(self.rows_dropped, "row")
        return [title, f"{used} used, {filled} filled, {dropped} dropped for gaps."]

    def _below(self, notes: Sequence[str]) -> list[str]:
        aic = "" if self.aic is None else f", AIC {self.aic:.2f}"
        # Only for counts is the deviance a test of fit, to be set beside its degrees of freedom.
        df = "" if self.n_trials is None else f" on {self.residual_df:,.12g} df"
        whole_model = []
        if self.lr_p_value is not None:
            whole_model.append(
                f"Likelihood ratio against the intercept alone {self.lr_statistic:.2f} on "
                f"{self.lr_df} df, p-value {_p_value_figure(self.lr_p_value)}"
            )
        return [
            f"Log-likelihood {self.log_likelihood:.2f}, deviance {self.deviance:.2f}{df}, "
            f"null deviance {self.null_deviance:.2f}{aic}",
            f"McFadden's R-squared {self.mcfadden_r2:.4f}",
            *whole_model,
            *notes,
        ]

    def as_text(self, notes: Sequence[str]) -> str:
        """The table between its paragraphs, with a blank line above it and one below."""
        above = map(paragraph, self._above())
        below = map(paragraph, self._below(notes))
        table = _text_lines(table_lines(self.rows(), self.runaway))
        return "\n".join([*above, "", *table, "", *below])

    def __repr__(self) -> str:
        return self.as_text(self.notes)

    def _repr_html_(self) -> str:
        lines = table_lines(self.rows(), self.runaway)
        return html_table(lines, self._above(), self._below(self.notes))


def odds_ratio_of(log_odds: float) -> float:
    return exp(log_odds) if log_odds < LARGEST_EXPONENT else inf


def ratio_figure(ratio: float | None) -> str:
    """Four digits, or as many as it takes to show two digits of the difference from 1.

    >>> ratio_figure(2.5), ratio_figure(1.0000312), ratio_figure(0.99987)
    ('2.500', '1.000031', '0.99987')
    """
    if ratio is None or not 1e-10 < abs(ratio - 1) < 0.001:
        return figure(ratio)
    decimals = 1 - floor(log10(abs(ratio - 1)))
    return f"{ratio:.{decimals}f}"


def _p_value_figure(p: float | None) -> str:
    return "<1e-300" if p == 0 else figure(p, digits=3)


def table_lines(rows: Report, runaway: Sequence[int]) -> Lines:
    """The table's cells as text: the header, and then a line for each term."""
    lines = [list(HEADER)]
    for row, way in zip(rows, runaway):
        coef = NO_ESTIMATE[way] if way else figure(row["coef"], digits=5)
        z = "-" if row["z"] is None else f"{row['z']:.2f}"
        test = [figure(row["std_error"]), z, _p_value_figure(row["p_value"])]
        odds = [ratio_figure(row[key]) for key in ("odds_ratio", "odds_low", "odds_high")]
        lines.append([row["term"], coef, *test, *odds])
    if "coef_in_use" not in rows[0]:
        return lines

    # Under separation the coefficients in use get a column, and any empty column makes room.
    columns = [column for column in zip(*lines) if set(column[1:]) != {"-"}]
    in_use = ["in use", *(figure(row["coef_in_use"], digits=5) for row in rows)]
    return list(zip(*columns, in_use))


def _room_for_names(lines: Lines) -> int:
    _, *figure_columns = zip(*lines)
    return layout.WIDTH - sum(max(map(len, column)) + 2 for column in figure_columns)


def _text_lines(lines: Lines) -> list[str]:
    """The table laid out in columns. A name too long for its column goes above its figures."""
    if _room_for_names(lines) < NARROWEST_NAMES:  # z can be spared: it is coef / std error.
        columns = [column for column in zip(*lines) if column[0] != "z"]
        lines = list(zip(*columns))
    room = max(_room_for_names(lines), len(HEADER[0]))
    names = [printable(" ".join(line[0].split())) for line in lines]
    cells = [["" if len(name) > room else name, *line[1:]] for name, line in zip(names, lines)]
    texts = []
    for name, text in zip(names, layout.text_table(cells).split("\n")):
        if len(name) > room:
            texts += layout.wrap(name)
        texts.append(text)
    return texts
