"""What the two models share: the steps of a fit, and prediction from raw rows."""

from collections.abc import Iterable, Mapping, Sequence
from math import inf
from operator import eq, neg
from typing import Any, Self

from ..collector import collector_paused
from ..errors import DataError, Setting, check_between, check_choice, notices_once
from ..likelihoods.softmax import softmax
from ..output.layout import Report
from ..output.progress import progress
from ..output.writing import FilePath
from ..prediction import dot, sigmoid
from ..solver.algebra import Matrix
from ..tables.categories import sort_key
from ..tables.cells import Cell, spell
from ..tables.gaps import without_gaps
from ..tables.inputs import Rows, Values, as_values, check_same_rows, row_weights
from ..tables.numbers import all_finite, read_number
from ..tables.probabilities import decide, flag_order, never_certain
from ..tables.sample import Sample, read_sample
from ..tables.scoring import code_predictions
from .diagnosis import diagnose, summarize
from .ecosystem import Estimator, array_order, as_array, is_array
from .estimation import Estimate, find_estimate
from .fit import Fit
from .problem import ClassWeight, Problem
from .saving import save_fit
from .summary import Summary
from .uncertainty import critical_z


class Model(Estimator):
    """The attributes and answers are lists, or arrays of the same shape where arrays went in."""

    l2: float
    class_weight: ClassWeight
    missing: str
    firth = False
    classes_: list[Cell]
    _problem: type[Problem]

    def _arrange(self, sample: Sample) -> list[Cell]:
        """The classes, in the order that the fit is to give them."""
        raise NotImplementedError

    def _read(self, X: Rows, y: Values, sample_weight: Values | None = None) -> Sample:
        """Check the settings, and read the rows."""
        settings = self.get_params()
        for name, penalty in ("l2", self.l2), ("l1", self.l1):
            if penalty != 0:
                check_between(name, penalty, 0, inf, 1.0)
        check_choice("missing", self.missing, ("auto", "drop", "fill"))
        for name in "firth", "standardize":
            check_choice(name, getattr(self, name), (True, False))
        if self.firth and (self.l2 or self.l1):
            raise DataError(Setting("firth", True), " is a penalty itself. Leave out l2 and l1.")
        choices = (settings[name] for name in ("categorical", "terms", "reference"))
        sample = read_sample(X, y, sample_weight, *choices)
        return sample.in_order(self._arrange(sample))

    def _estimate(self, sample: Sample, quick: bool = False) -> Estimate:
        problem = self._problem(without_gaps(sample, self.missing), self.class_weight)
        return find_estimate(problem, self.get_params(), quick)

    def _learn(self, sample: Sample, quick: bool = False) -> Fit:
        """Solve for the coefficients. A `quick` fit has no summary."""
        estimate = self._estimate(sample, quick)
        notices, used = diagnose(estimate), estimate.fallback or estimate
        sample = used.problem.sample
        intercepts, slopes = used.problem.to_data_units(used.b)
        if not all(map(all_finite, [intercepts, *slopes])):
            raise DataError("A column's values are so small that its slope overflows. Rescale it.")
        return Fit(
            settings={name: _snapshot(value) for name, value in self.get_params().items()},
            encoder=sample.encoder,
            identifiers=sample.identifiers,
            label=sample.label.name,
            classes=sample.classes,
            spellings=_spellings(sample.classes, sample.spellings),
            intercepts=intercepts,
            slopes=slopes,
            steps=len(used.solution.losses) - 1,
            ties=estimate.ties(),
            summary=None if quick else summarize(estimate, self.l2, self.l1, notices),
        )

    def fit(self, X: Rows, y: Values, sample_weight: Values | None = None) -> Self:
        """Fit to raw rows X and their labels y. A sample weight of 3 counts a row three times."""
        with notices_once(), collector_paused(), progress("Fitting"):
            fit = self._learn(self._read(X, y, sample_weight))
        arrays = self._cloned or is_array(X) or is_array(y)
        listed = fit.classes if fit.ranked else sorted(fit.classes, key=sort_key)
        listed = array_order(listed) if arrays else listed
        return self._adopt(fit, [fit.classes.index(label) for label in listed], arrays)

    def _adopt(self, fit: Fit, order: list[int], arrays: bool = False) -> Self:
        """Take on a fit, just made or read from a file. `order` arranges its classes."""
        self._fit, self._order, encoder = fit, order, fit.encoder
        self.terms_, self.n_features_in_ = list(encoder.names), len(encoder.columns)
        self.features_ = [feature.name for feature in encoder.features.values()]
        self.separated_, self.n_iter_ = self.summary().separated, fit.steps
        attributes: dict[str, list[Any]] = {"classes_": [fit.classes[k] for k in order]}
        slopes, sources = fit.slopes, encoder.plain_columns()
        if arrays and sources is not None:  # X @ coef_.T needs a 0 for each column left out.
            self.terms_, known = list(encoder.columns), [dict(zip(sources, w)) for w in slopes]
            slopes = [[w.get(j, 0.0) for j in range(self.n_features_in_)] for w in known]
        if fit.ranked:
            attributes |= {"coef_": list(slopes[0]), "thresholds_": list(fit.intercepts)}
        else:  # As in scikit-learn, these follow classes_: of two, they are for the last one.
            sign, rows = (-1, [0]) if order == [1, 0] else (1, order if len(order) > 2 else [0])
            attributes["coef_"] = [[sign * w for w in slopes[k]] for k in rows]
            attributes["intercept_"] = [sign * fit.intercepts[k] for k in rows]
        for name, value in attributes.items():
            setattr(self, name, as_array(value) if arrays else value)
        vars(self).pop("feature_names_in_", None)
        if encoder.named:
            names = list(encoder.columns)
            self.feature_names_in_: list[str] = as_array(names, object) if arrays else names
        return self

    def summary(self) -> Summary:
        """The table of coefficients, with the figures of the whole fit. Print it."""
        summary = fitted(self).summary
        assert summary is not None
        return summary

    def save(self, path: FilePath) -> None:
        """Write the fitted model as JSON, for load_model."""
        save_fit(fitted(self), self._order, path)

    def _answer(self, values: list[Any], X: Rows) -> list[Any]:
        """Array in, array out."""
        return as_array(values) if self._cloned or is_array(X) else values

    def predict(self, X: Rows, threshold: float | None = None) -> list[Cell]:
        """Each row's likeliest class or, of two, the positive one where p >= threshold."""
        fit = fitted(self)
        return self._answer(decide(fit.chances(fit.encode(X)), fit.classes, threshold), X)

    def predict_proba(self, X: Rows) -> list[list[float]]:
        """For each row, the probability of each class, in the order of `classes_`."""
        fit = fitted(self)
        with collector_paused():
            scores = self._scores(X)
            if len(scores) > 1:
                columns = softmax(scores)
            else:  # Near p = 1, sigmoid(-z) keeps the digits that 1 - p would lose.
                columns = [list(map(sigmoid, z)) for z in (map(neg, scores[0]), scores[0])]
            chances = list(map(list, zip(*map(never_certain, columns))))
        return self._answer(flag_order(chances, [fit.classes[k] for k in self._order]), X)

    def decision_function(self, X: Rows) -> list[float] | list[list[float]]:
        """Each row's log-odds of the last of `classes_` or, with more classes, a score for each."""
        scores = self._scores(X)
        return self._answer(scores[0] if len(scores) == 1 else list(map(list, zip(*scores))), X)

    def _scores(self, X: Rows) -> Matrix:
        """The fit's scores, following `classes_`."""
        scores = fitted(self).scores(self._fit.encode(X))
        if len(scores) > 1:
            return [scores[k] for k in self._order]
        return scores if self._order == [0, 1] else [list(map(neg, scores[0]))]

    def predict_interval(self, X: Rows, level: float = 0.95) -> list[tuple[float, float]]:
        """(low, high) for each row's probability of the positive class: sigmoid(z -+ 1.96 se).

        This is Wald's interval, made on the log-odds z so that it stays between 0 and 1. A row
        that leans on a coefficient with no estimate gets (None, None).
        """
        fit, width = fitted(self), critical_z(level)
        uncertainty = self.summary().prediction_uncertainty("An interval for a probability")
        rows = fit.encode(X)
        [scores] = fit.scores(rows)
        one = self.summary().intercept_sign
        intervals: list[Any] = []
        for z, row in zip(scores, rows):
            margin = width * uncertainty.std_error_of([one, *row])
            ends = sigmoid(z - margin), sigmoid(z + margin)
            intervals.append(ends if fit.can_estimate([1.0, *row]) else (None, None))
        return self._answer(intervals, X)

    def explain(self, row: Sequence[Cell] | Mapping[str, Cell]) -> Report:
        """Why one row gets its answer: each term's value, and that times its coefficient.

        These contributions add up to the log-odds of the positive class. It needs two classes.
        """
        fit, summary = fitted(self), self.summary()
        summary.check_two_classes("An explanation")
        rows: Any = [row.to_dict() if hasattr(row, "to_dict") else row]
        [x] = fit.encode(rows)
        b = [summary.intercept_sign * fit.intercepts[0], *fit.slopes[0]]
        return Report(
            {"term": term, "value": value, "contribution": value * b_j + 0.0}
            for term, value, b_j in zip(["Intercept", *fit.encoder.names], [1.0, *x], b)
        )

    def score(self, X: Rows, y: Values, sample_weight: Values | None = None) -> float:
        """The fraction of rows, or of their weight, that is predicted right."""
        _, truth, guesses = code_predictions(y, self.predict(X))
        check_same_rows(X, len(guesses), "y", y, len(truth))
        weights = row_weights(X, len(truth), sample_weight)
        return dot(weights, map(eq, truth, guesses)) / sum(weights)


def fitted(model: Model) -> Fit:
    if not hasattr(model, "_fit"):
        raise DataError("This model has not been fitted yet. Call model.fit(X, y) first.")
    return model._fit


def _snapshot(setting: object) -> object:
    """A copy of a setting, which a later change to the user's list or dict cannot reach."""
    if isinstance(setting, str | tuple) or not isinstance(setting, Iterable):
        return setting
    return dict(setting) if isinstance(setting, Mapping) else as_values(setting)


def _spellings(classes: Sequence[Cell], in_file: Sequence[str]) -> list[str]:
    """Each class as the training file first wrote it. Only a number can have lost its spelling."""
    written = {read_number(text, "."): text for text in reversed(in_file)}
    return [written.get(c, spell(c)) if isinstance(c, float) else spell(c) for c in classes]
