"""What the two models share: the steps of a fit, and prediction from raw rows."""

from collections.abc import Iterable, Mapping, Sequence
from math import inf
from typing import Any, Self, TypeVar, cast

from ..collector import collector_paused
from ..encoding.counts import Outcomes, read_counts, reusable
from ..encoding.gaps import without_gaps
from ..encoding.probabilities import decide, flag_order
from ..encoding.sample import Columns, Reference, Sample, read_sample, read_sample_of_counts
from ..encoding.scoring import code_predictions
from ..errors import DataError, Setting, check_between, check_choice, notices_once
from ..output.layout import Report
from ..output.progress import progress
from ..output.writing import FilePath
from ..prediction import score, sigmoid
from ..solver.algebra import Matrix, transposed
from ..tables.categories import sort_key
from ..tables.cells import Cell, spell
from ..tables.inputs import Rows, Values, as_values, check_same_rows, row_weights
from ..tables.numbers import all_finite
from ..tables.numerals import read_number
from .collinearity import find_dependencies, is_estimable
from .diagnosis import diagnose, find_limit, summarize
from .ecosystem import Estimator, array_order, as_array, is_array
from .estimation import Estimate
from .fit import Fit, Predictor, class_probabilities
from .methods import estimate_in_use, find_estimate
from .problem import Problem
from .saving import save_fit
from .summary import Summary
from .uncertainty import critical_z
from .weights import ClassWeight, Weights

T = TypeVar("T")
Interval = tuple[float, float] | tuple[None, None]


class Model(Estimator):
    """The attributes and answers are lists, or arrays of the same shape where arrays went in."""

    l2: float
    class_weight: ClassWeight
    categorical: Columns
    missing: str
    terms: Columns | None
    reference: Reference
    standardize: bool
    firth = False
    classes_: list[Cell]
    _problem: type[Problem]

    def _arrange(self, sample: Sample) -> list[Cell]:
        """The classes, in the order that the fit is to give them."""
        raise NotImplementedError

    def _check_settings(self) -> None:
        for name, penalty in ("l2", self.l2), ("l1", self.l1):
            if penalty != 0:
                check_between(name, penalty, low=0, high=inf, example=1.0)
        check_choice("missing", self.missing, ("auto", "drop", "fill"))
        check_choice("firth", self.firth, (True, False))
        check_choice("standardize", self.standardize, (True, False))
        if self.firth and (self.l2 or self.l1):
            raise DataError(Setting("firth", True), " is a penalty itself. Leave out l2 and l1.")

    def _read(self, X: Rows, y: Outcomes, sample_weight: Values | None = None) -> Sample:
        """Check the settings, and read the rows."""
        self._keep_iterators()
        self._check_settings()
        y = reusable(y)
        counts = read_counts(y, sample_weight, X)
        if counts is None:
            sample = read_sample(X, y, sample_weight, self.categorical, self.terms, self.reference)
        else:
            sample = read_sample_of_counts(X, counts, self.categorical, self.terms, self.reference)
        return sample.in_order(self._arrange(sample))

    def _pose(self, sample: Sample) -> Problem:
        """The problem for the solver. It may have lost the rows with gaps."""
        sample = without_gaps(sample, self.missing)
        return self._problem(sample, Weights(sample, self.class_weight))

    def _estimate(self, problem: Problem, *, only_to_predict: bool = False) -> Estimate:
        return find_estimate(
            problem,
            l2=float(self.l2),
            l1=float(self.l1),
            standardize=self.standardize,
            firth=self.firth,
            only_to_predict=only_to_predict,
        )

    def _learn_to_predict(self, sample: Sample) -> Predictor:
        """The coefficients alone, for a fold of a cross-validation."""
        problem = self._pose(sample)
        estimate = self._estimate(problem, only_to_predict=True)
        in_use = estimate_in_use(problem, estimate)
        diagnose(estimate, in_use)
        return _predictor(estimate, in_use)

    def _learn(self, sample: Sample) -> Fit:
        """The coefficients, their summary, and all else that a model keeps."""
        problem = self._pose(sample)
        estimate = self._estimate(problem)
        in_use = estimate_in_use(problem, estimate)
        notices = diagnose(estimate, in_use)
        return Fit(
            **vars(_predictor(estimate, in_use)),
            settings={name: _snapshot(value) for name, value in self.get_params().items()},
            identifiers=sample.identifiers,
            label=sample.label.name,
            spellings=_spellings(problem.sample.classes, sample.spellings),
            steps=len(in_use.solution.losses) - 1,
            limit=find_limit(estimate),
            summary=summarize(estimate, in_use, self.l2, self.l1, notices),
        )

    def fit(self, X: Rows, y: Outcomes, sample_weight: Values | None = None) -> Self:
        """Fit to raw rows X and their labels y. A sample weight of 3 counts a row three times.

        For a table of counts, y holds a pair for each row: (successes, failures).
        """
        with notices_once(), collector_paused(), progress("Fitting"):
            fit = self._learn(self._read(X, y, sample_weight))
        arrays = self._cloned or is_array(X) or is_array(y)
        if arrays:
            listed = array_order(fit.classes)
        elif fit.ranked:
            listed = fit.classes
        else:
            listed = sorted(fit.classes, key=sort_key)
        return self._adopt(fit, [fit.classes.index(label) for label in listed], arrays)

    def _adopt(self, fit: Fit, order: list[int], arrays: bool = False) -> Self:
        """Take on a fit, just made or read from a file, and set the attributes that end in _.

        `order` holds the position of each of `classes_` among the fit's classes.
        """
        self._fit = fit
        self._order = order
        encoder = fit.encoder
        self.terms_ = list(encoder.names)
        self.features_ = [feature.name for feature in encoder.features.values()]
        self.n_features_in_ = len(encoder.columns)
        self.separated_ = self.summary().separated
        self.n_iter_ = fit.steps

        slopes = fit.slopes
        sources = encoder.plain_columns()
        if arrays and sources is not None:  # X @ coef_.T needs a 0 for each column left out.
            self.terms_ = list(encoder.columns)
            by_column = [dict(zip(sources, row)) for row in slopes]
            slopes = [[row.get(j, 0.0) for j in range(self.n_features_in_)] for row in by_column]

        attributes: dict[str, Sequence[object]] = {"classes_": [fit.classes[k] for k in order]}
        if fit.ranked:
            attributes["coef_"] = slopes[0]
            attributes["thresholds_"] = fit.intercepts
        else:
            attributes["coef_"] = self._following_classes(slopes)
            intercepts = self._following_classes([[b0] for b0 in fit.intercepts])
            attributes["intercept_"] = [b0 for [b0] in intercepts]
        for name, values in attributes.items():
            setattr(self, name, as_array(list(values)) if arrays else list(values))

        vars(self).pop("feature_names_in_", None)
        if encoder.named:
            names = list(encoder.columns)
            self.feature_names_in_: list[str] = as_array(names, object) if arrays else names
        return self

    def _following_classes(self, lists: Matrix) -> Matrix:
        """The fit's coefficients or scores, a list for each class, in the order of `classes_`.

        Two classes have a single list, for the fit's positive class. As in scikit-learn, ours is
        for the last of `classes_`, so its signs turn if that is the other class.
        """
        if len(lists) > 1:
            return [list(lists[k]) for k in self._order]
        if self._order == [0, 1]:
            return [list(lists[0])]
        return [[-x for x in lists[0]]]

    def summary(self) -> Summary:
        """The table of coefficients, with the figures of the whole fit. Print it."""
        return fitted(self).summary

    def save(self, path: FilePath) -> None:
        """Write the fitted model as JSON, for load_model."""
        save_fit(fitted(self), self._order, path)

    def _answer(self, values: list[T], X: Rows) -> list[T]:
        """Array in, array out."""
        return as_array(values) if self._cloned or is_array(X) else values

    def _listed_classes(self) -> list[Cell]:
        """`classes_` as a plain list."""
        return [fitted(self).classes[k] for k in self._order]

    def _scores(self, X: Rows) -> Matrix:
        fit = fitted(self)
        return self._following_classes(fit.scores(fit.encode(X)))

    def predict(self, X: Rows, threshold: float | None = None) -> list[Cell]:
        """Each row's likeliest class or, of two, the positive one where p >= threshold."""
        fit = fitted(self)
        chances = fit.chances(fit.encode(X))
        return self._answer(decide(chances, fit.classes, threshold), X)

    def predict_proba(self, X: Rows) -> list[list[float]]:
        """For each row, the probability of each class, in the order of `classes_`."""
        with collector_paused():
            chances = class_probabilities(self._scores(X))
        return self._answer(flag_order(chances, self._listed_classes()), X)

    def decision_function(self, X: Rows) -> list[float] | list[list[float]]:
        """Each row's log-odds of the last of `classes_` or, with more classes, a score for each."""
        scores = self._scores(X)
        by_row: list[Any] = scores[0] if len(scores) == 1 else transposed(scores)
        return self._answer(flag_order(by_row, self._listed_classes()), X)

    def predict_interval(self, X: Rows, level: float = 0.95) -> list[Interval]:
        """(low, high) for each row's probability of the positive class: sigmoid(z -+ 1.96 se).

        This is Wald's interval, made on the log-odds z so that it stays between 0 and 1. se is the
        standard error of z. A row whose z the training rows cannot estimate gets (None, None).
        Under separation, z is the maximum-likelihood fit's, and not that of the prior in use.
        """
        fit = fitted(self)
        summary = self.summary()
        width = critical_z(level)
        what = "An interval for a probability"
        uncertainty = summary.prediction_uncertainty(what)
        limit = fit.maximum_likelihood(what)
        rows = fit.encode(X)
        fit.scores(rows)  # For its notices and errors about the rows.
        intervals: list[Interval] = []
        for row in rows:
            if is_estimable([1.0, *row], fit.dependencies + limit.runaway):
                z = score(row, limit.coefficients)
                margin = width * uncertainty.std_error_of([summary.intercept_sign, *row])
                intervals.append((sigmoid(z - margin), sigmoid(z + margin)))
            else:
                intervals.append((None, None))
        return self._answer(intervals, X)

    def explain(self, row: Sequence[Cell] | Mapping[str, Cell]) -> Report:
        """Why one row gets its answer: each term's value, and that times its coefficient.

        These contributions add up to the log-odds of the positive class. It needs two classes.
        """
        fit = fitted(self)
        self.summary().check_two_classes("An explanation")
        cells = row.to_dict() if hasattr(row, "to_dict") else row  # A row of a pandas frame.
        [x] = fit.encode(cast(Rows, [cells]))
        terms = ["Intercept", *fit.encoder.names]
        report = Report()
        for term, value, b in zip(terms, [1.0, *x], fit.log_odds_coefficients):
            contribution = value * b + 0.0  # Adding 0 turns -0.0 into 0.0.
            report.append({"term": term, "value": value, "contribution": contribution})
        return report

    def score(self, X: Rows, y: Outcomes, sample_weight: Values | None = None) -> float:
        """The fraction of rows that is predicted right or, for pairs of counts, of trials."""
        predicted = self.predict(X)
        y = reusable(y)
        counts = read_counts(y, sample_weight, X)
        if counts is None:
            classes = fitted(self).classes  # Of several, y may lack the one that is called 0.
            _, truth, guesses = code_predictions(
                y, predicted, classes if len(classes) > 2 else None
            )
            check_same_rows(X, len(guesses), "y", y, len(truth))
            weights = row_weights(X, len(truth), sample_weight)
        else:
            _, truth, guesses = code_predictions(counts.labels(), counts.twice(predicted))
            weights = counts.frequencies()
        right = [weight for weight, a, b in zip(weights, truth, guesses) if a == b]
        return sum(right) / sum(weights)


def fitted(model: Model) -> Fit:
    """What a model has learned, or an error if it has not been fitted."""
    if not hasattr(model, "_fit"):
        raise DataError("This model has not been fitted yet. Call model.fit(X, y) first.")
    return model._fit


def _predictor(estimate: Estimate, in_use: Estimate) -> Predictor:
    """From the solver's units back to the data's own."""
    problem = in_use.problem
    intercepts, slopes = problem.to_data_units(in_use.b)
    if not all(map(all_finite, [intercepts, *slopes])):
        raise DataError("A column's values are so small that its slope overflows. Rescale it.")
    return Predictor(
        encoder=problem.sample.encoder,
        classes=problem.sample.classes,
        ranked=problem.kind == "ordinal",
        intercepts=intercepts,
        slopes=slopes,
        dependencies=find_dependencies(estimate.problem, estimate.flat),
    )


def _snapshot(setting: object) -> object:
    """A copy of a setting, which a later change to the user's list or dict cannot reach."""
    if isinstance(setting, str | tuple) or not isinstance(setting, Iterable):
        return setting
    return dict(setting) if isinstance(setting, Mapping) else as_values(setting)


def _spellings(classes: Sequence[Cell], in_file: Sequence[str]) -> list[str]:
    """Each class as the training file first wrote it. Only a number can have lost its spelling."""
    written = {read_number(text, decimal="."): text for text in reversed(in_file)}
    return [written.get(c, spell(c)) if isinstance(c, float) else spell(c) for c in classes]
