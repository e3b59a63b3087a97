"""Average marginal effects: what a feature does to the probability, rather than to the odds.

    a number      the mean over the rows of dp/dx = p(1 - p) * dz/dx
    a category    the mean of (p with every row put in it) - (p with every row put in the reference)

dz/dx follows the feature through every term that uses it. An effect is a function of the
coefficients, so its variance is about g' V g, where g is its gradient and V their covariance.
That is called the delta method.
"""

from collections.abc import Mapping
from itertools import compress

from ..errors import DataError, notice, notices_once
from ..models.model import Model, fitted
from ..output.layout import Report, plural
from ..output.progress import progress
from ..prediction import dot, sigmoid
from ..solver.algebra import Matrix, Vector, along
from ..tables.encoder import Encoder, multiply
from ..tables.inputs import Rows, Values, as_table, row_weights
from ..tables.terms import Factor

Figure = tuple[float, Vector]  # A figure, and its gradient: its slope along each coefficient.


def marginal_effects(model: Model, X: Rows, sample_weight: Values | None = None) -> Report:
    """A line for each number and each category but the reference, from the complete rows."""
    summary, fit = model.summary(), fitted(model)
    uncertainty = summary.prediction_uncertainty("A marginal effect")
    encoder, report = fit.encoder, Report()
    with notices_once(), progress("Finding the marginal effects"):
        average = Average(
            encoder, X, sample_weight, summary.intercept_sign * fit.intercepts[0], fit.slopes[0]
        )
        for j, feature in encoder.features.items():
            effects: dict[str, Figure] = {}
            if not feature.levels:
                effects[feature.name] = average.slope(j)
            base, base_gradient = average.probability(j, 0) if feature.levels else (0.0, [])
            for k in range(1, len(feature.levels)):
                p, gradient = average.probability(j, k)
                effects[encoder.part_name((Factor(j), k))] = (
                    p - base,
                    along(gradient, -1, base_gradient),
                )
            for name, (effect, (for_intercept, *for_slopes)) in effects.items():
                error = uncertainty.std_error_of(
                    [summary.intercept_sign * for_intercept, *for_slopes]
                )
                # An error of exactly 0 means that no coefficient of this feature has an estimate.
                report.append(
                    {"term": name, "effect": effect if error else None, "std_error": error or None}
                )
    return report


class Average:
    """Weighted means over the complete rows of X, under the intercept b0 and the slopes w."""

    def __init__(
        self, encoder: Encoder, X: Rows, sample_weight: Values | None, b0: float, w: Vector
    ) -> None:
        table = as_table(X)
        cells, weights = encoder.read(table), row_weights(X, len(table), sample_weight)
        wanted = [weight > 0 and None not in row for weight, *row in zip(weights, *cells.values())]
        if not any(wanted):
            raise DataError(
                "Every row has a gap, so there is nothing to average over.", kind="rows"
            )
        if n_gaps := sum(map(bool, weights)) - sum(wanted):
            notice(
                f"Left out of the average, for gaps: {plural(n_gaps, 'row')}.", kind="gaps dropped"
            )
        self.encoder, self.b = encoder, [b0, *w]
        self.rows = list(compress(range(len(table)), wanted))
        self.values = encoder.complete({j: list(compress(c, wanted)) for j, c in cells.items()})
        total = sum(compress(weights, wanted))
        self.shares = [weight / total for weight in compress(weights, wanted)]
        self.columns, self.p = self._predict(self.values)

    def _predict(self, values: Mapping[int, Vector]) -> tuple[Matrix, Vector]:
        columns = [[1.0] * len(self.rows), *self.encoder.expand(values, self.rows)]
        return columns, [sigmoid(dot(self.b, x)) for x in zip(*columns)]

    def _spread(self, p: Vector) -> Vector:
        """Each row's share of the mean, times dp/dz."""
        return [share * p_i * (1 - p_i) for share, p_i in zip(self.shares, p)]

    def probability(self, feature: int, level: int) -> Figure:
        """The mean probability, with every row put in one level of a category."""
        columns, p = self._predict(self.values | {feature: [level] * len(self.rows)})
        spread = self._spread(p)
        return dot(self.shares, p), [dot(spread, column) for column in columns]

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
        return dot(spread, dz_dx), gradient

    def _derivatives(self, feature: int) -> dict[int, Vector]:
        """d(column)/dx for the columns that use a feature, by their coefficients' positions."""
        column_of = self.encoder.part_columns(self.values, self.rows)
        derivatives: dict[int, Vector] = {}
        for k, parts in enumerate(self.encoder.parts, 1):
            for part in parts:
                if part[0].column == feature:
                    own = list(map(part[0].slope, self.values[feature]))
                    product = multiply([own, *(column_of(p) for p in parts if p is not part)])
                    derivatives[k] = along(derivatives.get(k, [0.0] * len(own)), 1, product)
        return derivatives
