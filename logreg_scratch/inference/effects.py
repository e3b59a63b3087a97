"""Average marginal effects: what a feature does to the probability, rather than to the odds.

    a number      the mean over the rows of dp/dx = p(1 - p) * dz/dx
    a category    the mean of (p with every row put in it) - (p with every row put in the reference)

A column of 0 and 1 counts as a category. dz/dx follows the feature through every term that uses it.
An effect is a function of the coefficients, so its variance is about g' V g, where g is its
gradient and V their covariance. That is called the delta method.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ..encoding.counts import Outcomes, read_counts, reusable
from ..encoding.encoder import Encoder, multiply
from ..encoding.terms import Factor
from ..errors import DataError, notice, notices_once
from ..models.collinearity import is_estimable
from ..models.model import Model, fitted
from ..output.layout import Report, plural
from ..output.progress import progress
from ..prediction import dot, sigmoid
from ..solver.algebra import Matrix, Vector, along, minus, plus
from ..tables.cells import Cell
from ..tables.inputs import Rows, Values, as_table, row_weights


class Figure(NamedTuple):
    """A figure that depends on the coefficients, and its slope along each of them."""

    value: float
    gradient: Vector


class Effect(NamedTuple):
    """An effect, and the positions of the coefficients through which its feature acts."""

    name: str
    figure: Figure
    coefficients: set[int]


def marginal_effects(model: Model, X: Rows, sample_weight: Outcomes | None = None) -> Report:
    """A line for each number and each category but the reference, from the complete rows.

    For a table of counts, give its pairs as the weights. Then the mean is over all the trials.
    An effect is None if it acts through a coefficient that has no estimate.
    """
    fit = fitted(model)
    summary = model.summary()
    what = "A marginal effect"
    uncertainty = summary.prediction_uncertainty(what)
    limit = fit.maximum_likelihood(what)
    running_off = {k for k, way in enumerate(summary.runaway) if way != 0}
    report = Report()
    with notices_once(), progress("Finding the marginal effects"):
        average = Average(fit.encoder, X, _as_weights(X, sample_weight), limit.coefficients)
        for name, (effect, gradient), coefficients in average.effects():
            error = uncertainty.std_error_of([summary.intercept_sign * gradient[0], *gradient[1:]])
            is_finite = running_off.isdisjoint(coefficients) and is_estimable(
                gradient, limit.runaway
            )
            if error > 0 and is_finite and is_estimable(gradient, fit.dependencies, slack=0):
                report.append({"term": name, "effect": effect, "std_error": error})
            else:
                report.append({"term": name, "effect": None, "std_error": None})
    return report


def _as_weights(X: Rows, weights_or_pairs: Outcomes | None) -> Values | None:
    if weights_or_pairs is None:
        return None
    given = reusable(weights_or_pairs)
    counts = read_counts(given, X=X)
    return given if counts is None else counts.trials()


class Average:
    """Weighted means over the complete rows of X, under the coefficients b."""

    def __init__(self, encoder: Encoder, X: Rows, sample_weight: Values | None, b: Vector) -> None:
        self.encoder = encoder
        self.b = b
        table = as_table(X)
        cells = encoder.read(table)
        weights = row_weights(X, len(table), sample_weight)
        self.rows = _complete_rows(cells.values(), weights)
        complete = {j: [column[i] for i in self.rows] for j, column in cells.items()}
        self.values = encoder.complete(complete)
        total = sum(weights[i] for i in self.rows)
        self.shares = [weights[i] / total for i in self.rows]
        self.columns, self.p = self._predict(self.values)

    def effects(self) -> Iterator[Effect]:
        """One effect for each number, and one for each category but the reference."""
        for j, feature in self.encoder.features.items():
            if feature.levels:
                base = self.probability(j, level=0)
                for level in range(1, len(feature.levels)):
                    name = self.encoder.part_name((Factor(j), level))
                    change = _difference(self.probability(j, level), base)
                    yield Effect(name, change, self._coefficients_of(j, levels={0, level}))
                continue
            if feature.binary and set(self.values[j]) <= {0, 1}:
                change = _difference(self.probability(j, level=1), self.probability(j, level=0))
            else:
                change = self.slope(j)
            yield Effect(feature.name, change, self._coefficients_of(j, levels={None}))

    def _coefficients_of(self, feature: int, levels: set[int | None]) -> set[int]:
        """The positions in b of the columns that use a number, or some levels of a category."""
        return {
            k
            for k, parts in enumerate(self.encoder.parts, start=1)
            if any(factor.column == feature and level in levels for factor, level in parts)
        }

    def _predict(self, values: Mapping[int, Vector]) -> tuple[Matrix, Vector]:
        """The encoded columns, after a column of ones, and each row's probability."""
        columns = [[1.0] * len(self.rows), *self.encoder.expand(values, self.rows)]
        return columns, [sigmoid(dot(self.b, x)) for x in zip(*columns)]

    def _spread(self, p: Vector) -> Vector:
        """Each row's share of the mean, times dp/dz."""
        return [share * p_i * (1 - p_i) for share, p_i in zip(self.shares, p)]

    def probability(self, feature: int, level: int) -> Figure:
        """The mean probability, with every row put in one level of a category."""
        columns, p = self._predict(self.values | {feature: [level] * len(self.rows)})
        spread = self._spread(p)
        return Figure(dot(self.shares, p), [dot(spread, column) for column in columns])

    def slope(self, feature: int) -> Figure:
        """The mean of p(1 - p) * dz/dx. A coefficient moves both factors: the product rule."""
        derivatives = self._derivatives(feature)
        dz_dx = [0.0] * len(self.rows)
        for k, derivative in derivatives.items():
            dz_dx = along(dz_dx, self.b[k], derivative)
        spread = self._spread(self.p)
        through_p = [s * (1 - 2 * p) * d for s, p, d in zip(spread, self.p, dz_dx)]
        gradient = [dot(through_p, column) for column in self.columns]
        for k, derivative in derivatives.items():
            gradient[k] += dot(spread, derivative)
        return Figure(dot(spread, dz_dx), gradient)

    def _derivatives(self, feature: int) -> dict[int, Vector]:
        """d(column)/dx for the columns that use a feature, by their coefficients' positions."""
        column_of = self.encoder.part_columns(self.values, self.rows)
        derivatives: dict[int, Vector] = {}
        for k, parts in enumerate(self.encoder.parts, start=1):
            for part in parts:
                factor, _level = part
                if factor.column == feature:  # The product rule: this factor's slope * the others.
                    own_slope = list(map(factor.slope, self.values[feature]))
                    others = [column_of(other) for other in parts if other is not part]
                    so_far = derivatives.get(k, [0.0] * len(self.rows))
                    derivatives[k] = plus(so_far, multiply([own_slope, *others]))
        return derivatives


def _difference(figure: Figure, base: Figure) -> Figure:
    return Figure(figure.value - base.value, minus(figure.gradient, base.gradient))


def _complete_rows(columns: Iterable[list[Cell]], weights: Vector) -> list[int]:
    """The positions of the rows that have a weight and no gap."""
    with_gaps = {i for i, cells in enumerate(zip(*columns)) if None in cells}
    weighed = [i for i, weight in enumerate(weights) if weight > 0]
    complete = [i for i in weighed if i not in with_gaps]
    if not complete:
        raise DataError("Every row has a gap, so there is nothing to average.", kind="rows")
    n_lost = len(weighed) - len(complete)
    if n_lost:
        notice(f"Left out of the mean, for gaps: {plural(n_lost, 'row')}.", kind="gaps dropped")
    return complete
