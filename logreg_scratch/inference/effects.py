"""Average marginal effects: what a feature does to the probability, rather than to the odds.

    a number      the mean over the rows of dp/dx = p(1 - p) * dz/dx
    a category    the mean of (p with every row put in it) - (p with every row put in the reference)

A column of 0 and 1 counts as a category. dz/dx follows the feature through every term that uses it.
An effect is a function of the coefficients, so its variance is about g' V g, where g is its
gradient and V their covariance. That is called the delta method.
"""

from collections.abc import Iterator, Mapping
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
    sign, report = summary.intercept_sign, Report()
    with notices_once(), progress("Finding the marginal effects"):
        average = Average(fit.encoder, X, sample_weight, [sign * fit.intercepts[0], *fit.slopes[0]])
        for name, (effect, gradient) in average.effects():
            error = uncertainty.std_error_of([sign * gradient[0], *gradient[1:]])
            if error and fit.can_estimate(gradient, noise=0):
                report.append({"term": name, "effect": effect, "std_error": error})
            else:
                report.append({"term": name, "effect": None, "std_error": None})
    return report


class Average:
    """Weighted means over the complete rows of X, under the coefficients b."""

    def __init__(self, encoder: Encoder, X: Rows, sample_weight: Values | None, b: Vector) -> None:
        table = as_table(X)
        cells, weights = encoder.read(table), row_weights(X, len(table), sample_weight)
        wanted = [weight > 0 and None not in row for weight, *row in zip(weights, *cells.values())]
        if not any(wanted):
            raise DataError("Every row has a gap, so there is nothing to average.", kind="rows")
        if n_gaps := sum(map(bool, weights)) - sum(wanted):
            notice(f"Left out of the mean, for gaps: {plural(n_gaps, 'row')}.", kind="gaps dropped")
        self.encoder, self.b = encoder, b
        self.rows = list(compress(range(len(table)), wanted))
        self.values = encoder.complete({j: list(compress(c, wanted)) for j, c in cells.items()})
        total = sum(compress(weights, wanted))
        self.shares = [weight / total for weight in compress(weights, wanted)]
        self.columns, self.p = self._predict(self.values)

    def effects(self) -> Iterator[tuple[str, Figure]]:
        for j, feature in self.encoder.features.items():
            binary = feature.binary and set(self.values[j]) <= {0, 1}
            if not feature.levels and not binary:
                yield feature.name, self.slope(j)
                continue
            base, base_gradient = self.probability(j, 0)
            for k in range(1, len(feature.levels) or 2):
                p, gradient = self.probability(j, k)
                name = self.encoder.part_name((Factor(j), k if feature.levels else None))
                yield name, (p - base, along(gradient, -1, base_gradient))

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
