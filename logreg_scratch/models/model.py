"""What the two models share: the steps of a fit, and prediction from raw rows."""

from __future__ import annotations

import os
from math import inf

from ..algorithms import decide
from ..metrics import accuracy_metric
from ..prediction import dot, sigmoid
from ..tables.cells import Cell
from ..tables.checks import check_between
from ..tables.encoder import Encoder
from ..tables.memory import makes_rows
from ..tables.predictions import Probabilities
from ..tables.problems import DataError, notices_once
from .design import Matrix, Vector
from .ecosystem import Estimator, namespace, to_list, to_table
from .estimation import Estimate, Problem
from .summary import Summary, Term, summarize
from .training import Training

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Self


class Model(Estimator):
    """A subclass poses the problem, names its terms, and turns scores into probabilities."""

    l2: float
    l1: float
    class_weight: Cell
    categorical: Cell
    missing: str
    _summarize = True  # Cross-validation reads no summary, and so can spare a Hessian.

    def _find_classes(self, labels: list[Cell]) -> list[Cell]:
        raise NotImplementedError

    def _pose(self, data: Training) -> Problem:
        raise NotImplementedError

    def _interpret(self, data: Training, fit: Estimate) -> tuple[list[Term], Vector, Matrix]:
        """The summary's terms, and the intercepts and slopes in the data's own units."""
        raise NotImplementedError

    def _probabilities(self, scores: Matrix) -> Probabilities:
        raise NotImplementedError

    def _attributes(self) -> dict[str, Cell]:
        raise NotImplementedError

    @notices_once
    @makes_rows
    def fit(self, X: Cell, y: Cell, sample_weight: Cell = None) -> Self:
        """Fit to raw rows. A sample weight of 3 counts a row three times."""
        for name, penalty in ("l2", self.l2), ("l1", self.l1):
            if penalty != 0:
                check_between(name, penalty, 0, inf, 1.0)
        weights = None if sample_weight is None else to_list(sample_weight)
        data = Training(to_table(X), to_list(y), weights)
        data.encode(self.categorical, self.missing)
        data.weigh(self._find_classes, self.class_weight)
        fit = Estimate(self._pose(data), data, float(self.l2), float(self.l1))
        terms, intercepts, slopes = self._interpret(data, fit)
        summary = summarize(self, data, fit, terms) if self._summarize else None
        arrays = namespace(X, y)
        sorts = self._cloned or arrays is not None
        self._adopt(data.encoder, data.classes, intercepts, slopes, summary, sorts, arrays)
        self.separated_, self.n_iter_ = fit.separated, fit.steps
        return self

    def _adopt(
        self,
        encoder: Encoder,
        classes: list[Cell],
        intercepts: Vector,
        slopes: Matrix,
        summary: Summary | None,
        sorts: bool,
        arrays: Cell = None,
    ) -> None:
        """Take on the result of a fit, whether just made or read from a file."""
        self._encoder, self._classes, self._summary = encoder, classes, summary
        self._intercepts, self._slopes = intercepts, slopes
        self._sorts = sorts
        self.terms_, self.n_features_in_ = list(encoder.terms), len(encoder.columns)
        self.features_ = [encoder.name(feature["column"]) for feature in encoder.features]
        attributes = {"classes_": [classes[k] for k in self._order(classes)], **self._attributes()}
        for name, value in attributes.items():
            setattr(self, name, self._answer(value, arrays))

    def _check_fitted(self) -> None:
        if not hasattr(self, "_encoder"):
            raise DataError("This model has not been fitted yet. Call model.fit(X, y) first.")

    def _scores(self, X: Cell) -> Matrix:
        """For each set of slopes, each row's x.w."""
        self._check_fitted()
        rows = [] if isinstance(X, list) and not X else self._encoder.encode(to_table(X))
        return [[dot(slopes, row) for row in rows] for slopes in self._slopes]

    def _chances(self, X: Cell) -> Probabilities:
        return self._probabilities(self._scores(X))

    def predict_proba(self, X: Cell) -> Cell:
        """For each row, the probability of each class, in the order of `classes_`."""
        chances = self._chances(X)
        if len(self._classes) == 2:  # sigmoid(-z) is 1 - p, but stays exact where p rounds to 1.
            rows = [[sigmoid(-z), p] for z, p in zip(chances.scores, chances)]
            chances = Probabilities(rows, self._classes, chances.scores)
        return self._answer(self._sorted(chances, self._classes), namespace(X))

    def decision_function(self, X: Cell) -> Cell:
        """Each row's score, which rises toward the last of `classes_`; for softmax, one a class."""
        scores = self._scores(X)
        if len(scores) > 1:
            return self._answer(
                self._sorted(list(map(list, zip(*scores))), self._classes), namespace(X)
            )
        sign = -1 if list(self._order(self._classes)) == [1, 0] else 1
        return self._answer([sign * z for z in scores[0]], namespace(X))

    def predict(self, X: Cell, threshold: float | None = None) -> Cell:
        """Each row's likeliest class or, of two, the positive one where p >= threshold."""
        return self._answer(decide(self._chances(X), threshold), namespace(X))

    def score(self, X: Cell, y: Cell) -> float:
        """The fraction of rows that are predicted right."""
        return accuracy_metric(to_list(y), self.predict(X)) / 100

    def summary(self) -> Summary:
        """The table of coefficients, with the figures of the whole fit. Print it."""
        self._check_fitted()
        assert self._summary is not None
        return self._summary

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the fitted model as JSON, for load_model."""
        from .saving import save_model  # It imports the models, and json is slow to import.

        self._check_fitted()
        save_model(self, path)
