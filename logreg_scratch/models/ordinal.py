"""Ordinal regression: one slope for each feature, and a threshold between each two ranks."""

from functools import partial
from itertools import accumulate, pairwise
from math import expm1, inf, log

from ..prediction import sigmoid
from ..tables.cells import Cell, spell
from ..tables.checks import is_finite
from ..tables.labels import code_labels, find_classes
from ..tables.predictions import Probabilities
from ..tables.problems import DataError, listing
from .cumulative import Cumulative
from .design import Column, Design, Matrix, Vector
from .ecosystem import to_list
from .estimation import Estimate, Problem
from .model import Model
from .summary import Term, linear_terms
from .training import Training


class OrdinalRegression(Model):
    """Proportional odds: logit P(y <= j) = threshold_j - x.w. A positive w raises the rank.

    >>> X = [[0], [0], [0], [0], [1], [1], [1], [1]]
    >>> y = ["low", "low", "mid", "high", "low", "mid", "high", "high"]
    >>> model = OrdinalRegression(order=["low", "mid", "high"]).fit(X, y)
    >>> round(model.coef_[0], 4), model.predict([[0], [1]])  # The odds triple: log(3).
    (1.0986, ['low', 'high'])
    """

    classes_: Cell
    coef_: Cell
    thresholds_: Cell

    def __init__(
        self,
        order: Cell = None,
        l2: float = 0.0,
        l1: float = 0.0,
        class_weight: Cell = None,
        categorical: Cell = (),
        missing: str = "fill",
    ) -> None:
        self.order, self.l2, self.l1 = order, l2, l1
        self.class_weight, self.categorical, self.missing = class_weight, categorical, missing

    def _find_classes(self, labels: list[Cell]) -> list[Cell]:
        classes = find_classes(labels)
        if self.order is None and all(map(is_finite, classes)):
            return classes
        ranks = [] if self.order is None else code_labels(to_list(self.order), classes)
        if sorted(ranks) != list(range(len(classes))):
            raise DataError(
                "order= must name each class once, from the lowest to the highest. "
                f"The classes are: {listing(map(spell, classes), 30)}."
            )
        return [classes[k] for k in ranks]

    def _pose(self, data: Training) -> Problem:
        cuts = range(len(data.classes) - 1)
        # Row i is asked "is y <= j?" at the threshold above its class, and at the one below.
        asked = [(i, j) for i, y in enumerate(data.codes) for j in (y, y - 1) if j in cuts]
        columns = [Column([float(j == cut) for _, j in asked]) for cut in cuts]
        for values, column in zip(data.encoded, data.columns):
            stacked = Column([values[i] for i, _ in asked], column.offset)
            columns.append(stacked.divide(-column.divisor))
        answers = [float(data.codes[i] <= j) for i, j in asked]
        weights = [data.weights[i] for i, _ in asked]
        *below, total = accumulate(data.counts)
        start = [log(count / (total - count)) for count in below] + [0.0] * len(data.columns)
        likelihood = partial(Cumulative, Design(columns), answers, weights, data.counts)
        return Problem(likelihood, start, [*(None for _ in cuts), *range(len(data.columns))])

    def _interpret(self, data: Training, fit: Estimate) -> tuple[list[Term], Vector, Matrix]:
        cuts = {f"{spell(a)}|{spell(b)}": j for j, (a, b) in enumerate(pairwise(data.classes))}
        terms = linear_terms(data, cuts, len(cuts), sign=-1)
        values = [fit.value(term.recipe) for term in terms]
        return terms, values[: len(cuts)], [values[len(cuts) :]]

    def _attributes(self) -> dict[str, Cell]:
        return {"coef_": list(self._slopes[0]), "thresholds_": list(self._intercepts)}

    def _probabilities(self, scores: Matrix) -> Probabilities:
        if len(self._classes) == 2:
            odds = [z - self._intercepts[0] for z in scores[0]]
            return Probabilities(map(sigmoid, odds), self._classes, odds)
        # The product form in cumulative.py: a difference of two sigmoids near 1 would round to 0.
        bands = list(pairwise([-inf, *self._intercepts, inf]))
        rows = (
            [
                sigmoid(upper - z) * sigmoid(z - lower) * -expm1(lower - upper)
                for lower, upper in bands
            ]
            for z in scores[0]
        )
        return Probabilities(rows, self._classes)
