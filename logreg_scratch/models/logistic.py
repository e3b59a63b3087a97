"""Logistic regression by maximum likelihood: the fit that R's glm gives, and SGD heads for."""

from functools import partial
from math import log

from ..prediction import sigmoid
from ..tables.cells import Cell, spell
from ..tables.labels import find_classes
from ..tables.predictions import Probabilities
from .binomial import Binomial
from .design import Column, Design, Matrix, Vector
from .estimation import Estimate, Problem
from .model import Model
from .softmax import Softmax, softmax
from .summary import Term, linear_terms
from .training import Training


class LogisticRegression(Model):
    """Minimizes  sum of row losses + l2/2 * sum(w^2) + l1 * sum(|w|),  on standardized features.

    >>> X, y = [[0], [0], [0], [1], [1], [1]], ["no", "no", "yes", "no", "yes", "yes"]
    >>> model = LogisticRegression().fit(X, y)  # Odds of 1:2, then 2:1.
    >>> round(model.intercept_[0], 4), round(model.coef_[0][0], 4)  # log(1/2) and log(4)
    (-0.6931, 1.3863)
    >>> model.predict([[1]]), round(model.predict_proba([[1]])[0][1], 4)
    (['yes'], 0.6667)
    """

    classes_: Cell
    coef_: Cell
    intercept_: Cell

    def __init__(
        self,
        l2: float = 0.0,
        l1: float = 0.0,
        class_weight: Cell = None,
        positive: Cell = None,
        categorical: Cell = (),
        missing: str = "fill",
    ) -> None:
        self.l2, self.l1, self.class_weight = l2, l1, class_weight
        self.positive, self.categorical, self.missing = positive, categorical, missing

    def _find_classes(self, labels: list[Cell]) -> list[Cell]:
        return find_classes(labels, self.positive)

    def _free(self, data: Training) -> range:
        """The classes that get coefficients. A penalty must treat all of several classes alike."""
        return range(0 if len(data.classes) > 2 and (self.l2 or self.l1) else 1, len(data.classes))

    def _pose(self, data: Training) -> Problem:
        X = Design([Column([1.0] * len(data.codes)), *data.columns])
        free, slopes = self._free(data), range(len(data.columns))
        # Start from the best fit without features: the log-odds of each class against the first.
        start = [
            x for k in free for x in [log(data.counts[k] / data.counts[0])] + [0.0] * len(slopes)
        ]
        owners = [None, *slopes] * len(free)
        if len(data.classes) == 2:
            y = list(map(float, data.codes))
            return Problem(partial(Binomial, X, y, data.weights), start, owners)
        problem = Problem(partial(Softmax, X, data.codes, data.weights, free), start, owners)
        if 0 in free:
            problem.frozen.add(0)  # Intercepts have no penalty, so one of them must still be held.
        return problem

    def _interpret(self, data: Training, fit: Estimate) -> tuple[list[Term], Vector, Matrix]:
        free, width = self._free(data), len(data.columns) + 1
        blocks = [linear_terms(data, {"Intercept": j}, j + 1) for j in range(0, len(fit.b), width)]
        table = [[fit.value(term.recipe) for term in block] for block in blocks]
        if len(data.classes) > 2:
            if 0 in free:
                first, *blocks = blocks
                blocks = [list(map(Term.against, block, first)) for block in blocks]
            for label, block in zip(data.classes[1:], blocks):
                for term in block:
                    term.name = f"{spell(label)}: {term.name}"
            # As in scikit-learn, coef_ has a row for every class, centred where that is free.
            table = [[0.0] * width] * free.start + table
            means = [sum(column) / len(table) for column in zip(*table)]
            means[1:] = [0.0] * (width - 1) if 0 in free else means[1:]
            table = [[x - mean for x, mean in zip(row, means)] for row in table]
        terms = [term for block in blocks for term in block]
        return terms, [row[0] for row in table], [row[1:] for row in table]

    def _attributes(self) -> dict[str, Cell]:
        order = self._order(self._classes) if len(self._slopes) > 1 else [0]
        return {
            "coef_": [list(self._slopes[k]) for k in order],
            "intercept_": [self._intercepts[k] for k in order],
        }

    def _scores(self, X: Cell) -> Matrix:
        return [[b0 + z for z in zs] for zs, b0 in zip(super()._scores(X), self._intercepts)]

    def _probabilities(self, scores: Matrix) -> Probabilities:
        if len(scores) == 1:
            return Probabilities(map(sigmoid, scores[0]), self._classes, scores[0])
        return Probabilities(map(softmax, zip(*scores)), self._classes)
