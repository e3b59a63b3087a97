"""What the two models share: the steps of a fit, and prediction from raw rows."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from functools import partial
from itertools import repeat
from math import inf
from operator import eq, neg
from typing import Any, Self, TypeVar

from ..errors import DataError, Setting, check_between, check_choice, notices_once
from ..output.progress import progress
from ..output.writing import FilePath
from ..prediction import dot, sigmoid
from ..solver.algebra import Matrix, Vector
from ..tables.cells import Cell, spell
from ..tables.columns import identifiers_among
from ..tables.inputs import (
    Rows,
    Values,
    as_table,
    check_same_rows,
    features_of_test_rows,
    row_weights,
    split_off_labels,
)
from ..tables.labels import chances_from, decide, flag_order, never_certain, unsorted
from ..tables.numbers import all_finite, read_number
from ..tables.sample import Columns, Reference, Sample
from ..tables.scoring import code_predictions
from ..tables.table import collector_paused
from .diagnosis import diagnose, find_obstacle, summarize
from .ecosystem import Estimator, as_array, is_array
from .estimation import Outcome, Start, fit_exact, fit_firth, fit_penalized
from .problem import ClassWeight, Problem, Training
from .saving import Fit, save_fit
from .summary import Summary
from .uncertainty import critical_z

Answer = TypeVar("Answer")


class Model(Estimator):
    """A subclass finds the classes, states the problem, and gives each class its score.

    The attributes and answers are lists, or arrays of the same shape where arrays went in.
    """

    l2: float
    l1: float
    class_weight: ClassWeight
    categorical: Columns
    missing: str
    terms: Columns | None
    reference: Reference
    firth = False

    classes_: list[Cell]

    def find_classes(self, sample: Sample) -> list[Cell]:
        raise NotImplementedError

    def problem(self, data: Training, penalized: bool) -> Problem:
        raise NotImplementedError

    def list_order(self, classes: list[Cell]) -> list[Cell]:
        """The order of `classes_` after a fit on plain lists."""
        raise NotImplementedError

    def class_scores(self, fit: Fit, products: Matrix) -> Matrix:
        """From each row's x.w: the log-odds of the last of two classes, or each class's score."""
        raise NotImplementedError

    def coefficient_attributes(self, fit: Fit, order: list[int]) -> dict[str, object]:
        raise NotImplementedError

    # Fitting.

    def fit(self, X: Rows, y: Values, sample_weight: Values | None = None) -> Self:
        """Fit to raw rows. A sample weight of 3 counts a row three times."""
        with notices_once(), collector_paused(), progress("Fitting"):
            fit = self.learn(self.training(X, y, sample_weight))
        arrays = self._cloned or is_array(X) or is_array(y)
        listed = _array_order(fit.classes) if arrays else self.list_order(fit.classes)
        return self.adopt(fit, [fit.classes.index(label) for label in listed], arrays)

    def training(
        self, X: Rows, y: Values, sample_weight: Values | None = None, classes: Sequence[Cell] = ()
    ) -> Training:
        """Check the settings, choose the rows, and turn them into numbers."""
        for name, penalty in ("l2", self.l2), ("l1", self.l1):
            if penalty != 0:
                check_between(name, penalty, 0, inf, 1.0)
        check_choice("firth", self.firth, (True, False))
        if self.firth and (self.l2 or self.l1):
            raise DataError(Setting("firth", True), " is a penalty itself. Leave out l2 and l1.")
        sample = Sample(
            X,
            y,
            sample_weight,
            categorical=self.categorical,
            missing=self.missing,
            terms=self.terms,
            reference=self.reference,
        )
        return Training(sample, list(classes) or self.find_classes(sample), self.class_weight)

    def learn(
        self, data: Training, start: Fit | None = None, predictions_only: bool = False
    ) -> Fit:
        """Solve for the coefficients. A fit on similar rows can be the `start` of the search."""
        l2, l1 = float(self.l2), float(self.l1)
        problem = self.problem(data, penalized=bool(l2 or l1))
        guess: Start = start.start_for if start else lambda problem: None
        outcome: Outcome
        if l2 or l1:
            outcome = fit_penalized(problem, l2, l1, guess)
        elif self.firth:
            outcome = fit_firth(problem)
        else:
            with_penalty = partial(self.problem, data, penalized=True)
            outcome = fit_exact(problem, with_penalty, guess, predictions_only)
        notices = diagnose(outcome)
        intercepts, slopes = outcome.used.problem.to_data_units(outcome.used.b)
        if not all(map(all_finite, [intercepts, *slopes])):
            raise DataError("A column's values are so small that its slope overflows. Rescale it.")
        obstacle = find_obstacle(outcome, l2, l1)
        return Fit(
            settings=self.get_params(),
            encoder=data.encoder,
            identifiers=identifiers_among(data.sample.all_variables),
            label=data.sample.label_name,
            classes=data.classes,
            spellings=_spellings(data.classes, data.sample.label_spellings),
            intercepts=intercepts,
            slopes=slopes,
            steps=outcome.used.steps,
            summary=None if predictions_only else summarize(outcome, obstacle, notices),
        )

    def adopt(self, fit: Fit, order: list[int], arrays: bool = False) -> Self:
        """Take on a fit, just made or read from a file. `order` arranges its classes."""
        self._fit, self._order = fit, order
        self._unsorted = unsorted([fit.classes[k] for k in order])
        encoder = fit.encoder
        self.terms_, self.n_features_in_ = list(encoder.names), len(encoder.columns)
        self.features_ = [feature.name for feature in encoder.features.values()]
        self.separated_, self.n_iter_ = self.summary().separated, fit.steps
        attributes = {"classes_": [fit.classes[k] for k in order]}
        for name, value in (attributes | self.coefficient_attributes(fit, order)).items():
            setattr(self, name, as_array(value) if arrays else value)
        vars(self).pop("feature_names_in_", None)
        if encoder.named:
            names = list(encoder.columns)
            self.feature_names_in_: list[str] = as_array(names, object) if arrays else names
        return self

    def fitted(self) -> Fit:
        if not hasattr(self, "_fit"):
            raise DataError("This model has not been fitted yet. Call model.fit(X, y) first.")
        return self._fit

    def summary(self) -> Summary:
        """The table of coefficients, with the figures of the whole fit. Print it."""
        summary = self.fitted().summary
        assert summary is not None
        return summary

    def save(self, path: FilePath) -> None:
        """Write the fitted model as JSON, for load_model."""
        save_fit(self.fitted(), self._order, path)

    # Predicting.

    def scores(self, fit: Fit, X: Rows) -> Matrix:
        """The class_scores of raw rows, a column at a time."""
        return self._scores_of_encoded(fit, fit.encoder.encode(X))

    def _scores_of_encoded(self, fit: Fit, rows: Sequence[Sequence[float]]) -> Matrix:
        products = [list(map(dot, repeat(slopes), rows)) for slopes in fit.slopes]
        for column in products:
            if not all_finite(column):
                i = max(range(len(rows)), key=lambda i: max(map(abs, rows[i])))
                raise DataError(f"Row {i + 1} is too extreme to score: it overflows.", kind="cell")
        return self.class_scores(fit, products)

    def chances(self, fit: Fit, X: Rows) -> list[Any]:
        """For each row, the probability of the last of two classes, or a list of each class's."""
        return chances_from(self.scores(fit, X))

    def _answer(self, values: Answer, X: Rows) -> Answer:
        """Array in, array out."""
        answer: Answer = as_array(values) if self._cloned or is_array(X) else values
        return answer

    def predict(self, X: Rows, threshold: float | None = None) -> list[Cell]:
        """Each row's likeliest class or, of two, the positive one where p >= threshold."""
        fit = self.fitted()
        return self._answer(decide(self.chances(fit, X), fit.classes, threshold), X)

    def predict_proba(self, X: Rows) -> list[list[float]]:
        """For each row, the probability of each class, in the order of `classes_`."""
        scores = self._listed_scores(X)
        with collector_paused():
            rows = _both_chances(scores[0]) if len(scores) == 1 else chances_from(scores)
        return self._answer(flag_order(rows, self._unsorted), X)

    def decision_function(self, X: Rows) -> list[float] | list[list[float]]:
        """Each row's log-odds of the last of `classes_` or, with more classes, a score for each."""
        scores = self._listed_scores(X)
        return self._answer(scores[0] if len(scores) == 1 else list(map(list, zip(*scores))), X)

    def _listed_scores(self, X: Rows) -> Matrix:
        """The scores, following `classes_`."""
        scores = self.scores(self.fitted(), X)
        if len(scores) > 1:
            return [scores[k] for k in self._order]
        return scores if self._order == [0, 1] else [list(map(neg, scores[0]))]

    def predict_interval(self, X: Rows, level: float = 0.95) -> list[tuple[float, float]]:
        """(low, high) for each row's probability of the positive class: sigmoid(z -+ 1.96 se).

        This is Wald's interval, made on the log-odds z so that it stays between 0 and 1.
        """
        fit, width = self.fitted(), critical_z(level)
        uncertainty = self.summary().prediction_uncertainty("An interval for a probability")
        rows = fit.encoder.encode(X)
        [scores] = self._scores_of_encoded(fit, rows)
        one = self.summary().intercept_sign
        margins = [width * uncertainty.std_error_of([one, *row]) for row in rows]
        intervals = [(sigmoid(z - m), sigmoid(z + m)) for z, m in zip(scores, margins)]
        return self._answer(intervals, X)

    def score(self, X: Rows, y: Values, sample_weight: Values | None = None) -> float:
        """The fraction of rows, or of their weight, that is predicted right."""
        _, truth, guesses = code_predictions(y, self.predict(X))
        check_same_rows(X, len(guesses), "y", y, len(truth))
        weights = row_weights(X, len(truth), sample_weight)
        return dot(weights, map(eq, truth, guesses)) / sum(weights)


def _both_chances(scores: Vector) -> Matrix:
    """[1 - p, p] for each row. Near p = 1, sigmoid(-z) keeps the digits that 1 - p would lose."""
    return [
        [1.0 - p, p] if 0.0 < (p := sigmoid(z)) < 0.9999 else never_certain([sigmoid(-z), p])
        for z in scores
    ]


def _array_order(classes: Sequence[Cell]) -> list[Cell]:
    """NumPy's order, which scikit-learn's scorers assume: numbers by size, text by code point."""
    return sorted(classes, key=lambda label: (isinstance(label, str), label))


def _spellings(classes: Sequence[Cell], in_file: Sequence[str]) -> list[str]:
    """Each class as the training file first wrote it. Only a number can have lost its spelling."""
    written = {read_number(text, "."): text for text in reversed(in_file)}
    return [written.get(c, spell(c)) if isinstance(c, float) else spell(c) for c in classes]


class ModelAlgorithm:
    """Fits the model's settings to the training rows, and predicts the test rows."""

    def __init__(self, model: Model, probabilities: bool, threshold: float | None) -> None:
        self.model, self.probabilities, self.threshold = model, probabilities, threshold
        self.start: Fit | None = None

    def starting_from(self, start: Fit) -> ModelAlgorithm:
        """The same algorithm, but quicker: each search begins at a fit on similar rows.

        A search still ends at its own rows' one optimum, so the start cannot show in the answer.
        """
        quicker = copy(self)
        quicker.start = start
        return quicker

    def __call__(self, train: Rows, test: Rows) -> list[Any]:
        with notices_once(), collector_paused():
            X, y = split_off_labels(as_table(train))
            fit = self.model.learn(self.model.training(X, y), self.start, predictions_only=True)
            chances = self.model.chances(fit, features_of_test_rows(test, X))
        if self.probabilities:
            return flag_order(chances, unsorted(fit.classes))
        return decide(chances, fit.classes, self.threshold)


def as_algorithm(
    model: Model, *, probabilities: bool = False, threshold: float | None = None
) -> ModelAlgorithm:
    """A function for evaluate_algorithm, which fits each fold and leaves the model as it is."""
    if not isinstance(model, Model):
        raise DataError(f"as_algorithm needs a model such as LogisticRegression(), not {model!r}.")
    return ModelAlgorithm(model, probabilities, threshold)
