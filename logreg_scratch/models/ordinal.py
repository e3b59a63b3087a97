"""Ordinal regression: one slope for each feature, and a threshold between each two ranks."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import expm1, inf, log

from ..arguments import is_finite
from ..errors import DataError, Setting
from ..inference.covariance import Contrast
from ..output.layout import listing
from ..prediction import row_loss
from ..solver.design import Column, Design
from ..solver.likelihood import Likelihood
from ..solver.vectors import Matrix, Vector
from ..tables.cells import Cell, spell
from ..tables.inputs import as_values
from ..tables.labels import code_labels, find_classes
from .binomial import signs_of
from .cumulative import Cumulative
from .fit import Fit
from .model import Model
from .problem import Coefficient, Problem, value
from .sample import Columns, Reference, Sample
from .training import ClassWeight, Group, Training


class OrdinalRegression(Model):
    """Proportional odds: logit P(y <= j) = threshold_j - x.w. A positive w raises the rank.

    >>> X = [[0], [0], [0], [0], [1], [1], [1], [1]]
    >>> y = ["low", "low", "mid", "high", "low", "mid", "high", "high"]
    >>> model = OrdinalRegression(order=["low", "mid", "high"]).fit(X, y)
    >>> round(model.coef_[0], 4), model.predict([[0], [1]])  # The odds triple: log(3).
    (1.0986, ['low', 'high'])
    """

    coef_: list[float]
    thresholds_: list[float]

    def __init__(
        self,
        order: Iterable[Cell] | None = None,
        l2: float = 0.0,
        l1: float = 0.0,
        class_weight: ClassWeight = None,
        categorical: Columns = (),
        missing: str = "auto",
        terms: Columns | None = None,
        reference: Reference = None,
    ) -> None:
        self.order, self.l2, self.l1 = order, l2, l1
        self.class_weight, self.categorical, self.missing = class_weight, categorical, missing
        self.terms, self.reference = terms, reference

    def find_classes(self, sample: Sample) -> list[Cell]:
        if sample.reference_class is not None:
            problem = " takes a dict from columns to categories. Ranks have no reference class."
            raise DataError(Setting("reference"), problem)
        classes = find_classes(sample.labels, sample.label_reading, sample.label_name)
        if self.order is None and (sample.label_reading.ordered or all(map(is_finite, classes))):
            return classes
        ranks = [] if self.order is None else code_labels(as_values(self.order), classes)
        if sorted(ranks) != list(range(len(classes))):
            raise DataError(
                Setting("order"),
                " must name each class once, from the lowest to the highest. "
                f"The classes are: {listing(map(spell, classes), 30)}.",
            )
        return [classes[k] for k in ranks]

    def problem(self, data: Training, penalized: bool) -> Problem:
        return OrdinalProblem(data)

    def list_order(self, classes: list[Cell]) -> list[Cell]:
        return classes

    def class_scores(self, fit: Fit, products: Matrix) -> Matrix:
        """With more than two ranks, the log of each one's probability, as cumulative.py has it."""
        if len(fit.classes) == 2:
            return [[z - fit.intercepts[0] for z in products[0]]]
        return [
            [
                log(-expm1(lower - upper)) - row_loss(upper - z, 1) - row_loss(lower - z, 0)
                for z in products[0]
            ]
            for lower, upper in pairwise([-inf, *fit.intercepts, inf])
        ]

    def coefficient_attributes(self, fit: Fit, order: list[int]) -> dict[str, object]:
        return {"coef_": list(fit.slopes[0]), "thresholds_": list(fit.intercepts)}


class OrdinalProblem(Problem):
    """b is the thresholds, and then the slopes."""

    kind = "ordinal"

    def __init__(self, data: Training) -> None:
        super().__init__(data)
        self.cuts = cuts = range(len(data.classes) - 1)
        # Row i is asked "is y <= j?" at the threshold above its class, and at the one below.
        asked = [(i, j) for i, y in enumerate(data.codes) for j in (y, y - 1) if j in cuts]
        columns = [Column([float(j == cut) for _, j in asked]) for cut in cuts]
        for values, column in zip(data.encoded, data.columns):
            columns.append(
                Column([values[i] for i, _ in asked], column.offset).over(-column.divisor)
            )
        self.X = Design(columns)
        self.signs = signs_of([data.codes[i] <= j for i, j in asked])
        self.weights = [data.weights[i] for i, _ in asked]
        odds = [sum(data.counts[: j + 1]) / sum(data.counts[j + 1 :]) for j in cuts]
        self.null = list(map(log, odds)) + [0.0] * len(data.columns)
        self.columns = [*(None for _ in cuts), *range(len(data.columns))]

    def likelihood(self, b: Vector) -> Likelihood:
        return Cumulative(self.X, self.signs, self.weights, self.data.counts, b)

    def coefficients(self) -> list[Coefficient]:
        n_cuts = len(self.cuts)
        shift = {j: -a for j, a in self.shift_contrast(n_cuts).items()}
        between = [f"{spell(a)}|{spell(b)}" for a, b in pairwise(self.data.classes)]
        contrasts = [{j: 1.0} | shift for j in self.cuts] + self.slope_contrasts(n_cuts)
        return list(map(Coefficient, between + self.data.encoder.names, contrasts, self.columns))

    def to_data_units(self, b: Vector) -> tuple[Vector, Matrix]:
        values = [value(line.contrast, b) for line in self.coefficients()]
        return values[: len(self.cuts)], [values[len(self.cuts) :]]

    def from_data_units(self, intercepts: Vector, slopes: Matrix) -> Vector:
        standardized, shift = self.standardized(slopes[0])
        return [threshold - shift for threshold in intercepts] + standardized

    def ways_to_rule_out(self, group: Group) -> Iterator[Contrast]:
        """A group can be pushed up or down for ever only if it lies wholly in an end class."""
        for end, sign in (0, -1), (len(self.cuts), 1):
            if group.classes == {end}:
                slopes = {len(self.cuts) + j: sign * a for j, a in group.slopes.items()}
                yield dict.fromkeys(self.cuts, -sign * group.intercept) | slopes
