"""The two models: as a user makes them, opens them from a file, and cross-validates them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ..collector import collector_paused
from ..encoding.gaps import without_gaps
from ..encoding.labels import code_labels, positive_last
from ..encoding.probabilities import decide, flag_order
from ..encoding.sample import Columns, Reference, Sample
from ..errors import DataError, Setting, is_finite, notices_once
from ..output.layout import listing
from ..output.writing import FilePath
from ..tables.categories import Categories
from ..tables.cells import Cell, spell
from ..tables.inputs import Rows, as_values, features_and_labels
from .ecosystem import array_order, explaining_settings
from .model import Model
from .problem import LogisticProblem, OrdinalProblem
from .saving import read_fit
from .weights import ClassWeight


@explaining_settings
@dataclass(eq=False, repr=False)
class LogisticRegression(Model):
    """The exact fit, by maximum likelihood. With three or more classes it is softmax regression.

    l2, l1        regularization: add the ridge penalty l2/2 * sum(w^2) and the lasso penalty
                  l1 * sum(|w|) to the sum of the rows' losses, where w are the slopes
    standardize   True: the penalties act on standardized features. False: in the data's own units
    class_weight  "balanced", or a dict from class to weight
    positive      the class that the summary is about; by default the later one, sorted
    categorical   the columns of numbers that stand for categories, and so get dummy (0/1) columns
    missing       for rows with gaps: "drop" them, "fill" (impute) the gaps, or "auto", which drops
                  them unless too many would go
    terms         what to fit, such as ["Sex", "Age^2", "Sex:Age", "log(Fare)"]; by default all
    reference     the category to measure the others from, such as {"rank": 4}, or the class
    firth         True gives Firth's fit, which is always finite, and suits a rare outcome

    >>> X, y = [[0], [0], [0], [1], [1], [1]], ["no", "no", "yes", "no", "yes", "yes"]
    >>> model = LogisticRegression().fit(X, y)  # Odds of 1:2, then 2:1.
    >>> round(model.intercept_[0], 4), round(model.coef_[0][0], 4)  # log(1/2) and log(4)
    (-0.6931, 1.3863)
    >>> model.predict([[1]]), round(model.predict_proba([[1]])[0][1], 4)
    (['yes'], 0.6667)
    """

    coef_: list[list[float]] = field(init=False)
    intercept_: list[float] = field(init=False)
    _problem = LogisticProblem

    l2: float = 0.0
    l1: float = 0.0
    class_weight: ClassWeight = None
    positive: Cell = None
    categorical: Columns = ()
    missing: str = "auto"
    terms: Columns | None = None
    reference: Reference = None
    firth: bool = False
    standardize: bool = True

    def _arrange(self, sample: Sample) -> list[Cell]:
        classes = sample.classes
        reference_class = sample.references.get(None)
        if reference_class is not None:
            [k] = code_labels([reference_class], classes)
            classes = [classes[k], *classes[:k], *classes[k + 1 :]]
        if self._recoded(classes, [self.positive]):
            return classes  # Such tools ask only for what is the same either way.
        return positive_last(classes, self.positive)


@explaining_settings
@dataclass(eq=False, repr=False)
class OrdinalRegression(Model):
    """Proportional odds: logit P(y <= j) = threshold_j - x.w. A positive w raises the rank.

    `order` lists the classes from the lowest up. The other settings are LogisticRegression's.

    >>> X = [[0], [0], [0], [0], [1], [1], [1], [1]]
    >>> y = ["low", "low", "mid", "high", "low", "mid", "high", "high"]
    >>> model = OrdinalRegression(order=["low", "mid", "high"]).fit(X, y)
    >>> round(model.coef_[0], 4), model.predict([[0], [1]])  # The odds triple: log(3).
    (1.0986, ['low', 'high'])
    """

    coef_: list[float] = field(init=False)
    thresholds_: list[float] = field(init=False)
    _problem = OrdinalProblem

    order: Iterable[Cell] | None = None
    l2: float = 0.0
    l1: float = 0.0
    class_weight: ClassWeight = None
    categorical: Columns = ()
    missing: str = "auto"
    terms: Columns | None = None
    reference: Reference = None
    standardize: bool = True

    def _arrange(self, sample: Sample) -> list[Cell]:
        if None in sample.references:
            raise DataError(
                Setting("reference"),
                " takes a dict from columns to categories. Ranks have no reference class.",
            )
        classes = sample.classes
        reading = sample.label.reading
        declared = isinstance(reading, Categories) and reading.ordered
        if self.order is None and (declared or all(map(is_finite, classes))):
            return classes
        order = as_values(() if self.order is None else self.order)
        if self._recoded(classes, order):
            order = list(map(array_order(order).index, order))
        ranks = code_labels(order, classes)
        if sorted(ranks) != list(range(len(classes))):
            raise DataError(
                Setting("order"),
                " must name each class once, from the lowest to the highest. "
                f"The classes are: {listing(map(spell, classes), most=30)}.",
            )
        return [classes[k] for k in ranks]


def load_model(path: FilePath) -> LogisticRegression | OrdinalRegression:
    """Read a model that `save` wrote. The file is data: nothing in it is run."""
    fit, order = read_fit(path)
    kind = OrdinalRegression if fit.ranked else LogisticRegression
    return kind(**fit.settings)._adopt(fit, order)


@dataclass(eq=False)
class ModelAlgorithm:
    """Fits the model's settings to the training rows, and predicts the test rows."""

    model: Model
    probabilities: bool
    threshold: float | None

    def read_whole(self, dataset: Rows) -> Sample:
        """All the rows of a cross-validation, so that the notice about gaps can count them all."""
        sample = self.model._read(*features_and_labels(dataset))
        without_gaps(sample, self.model.missing)
        return sample

    def __call__(self, train: Rows, test: Rows) -> list[Any]:
        with notices_once(), collector_paused():
            sample = self.model._read(*features_and_labels(train))
            fit = self.model._learn_to_predict(sample)
            chances = fit.chances(fit.encoder.encode_test_rows(test))
        if not self.probabilities:
            return decide(chances, fit.classes, self.threshold)
        lost = [spell(label) for label in sample.classes if label not in fit.classes]
        if lost:  # Its probabilities would shift to other classes.
            raise DataError(
                f"There is no complete training row of class {listing(lost)}, and so no "
                "probability for it. Add such rows, or fill the gaps.",
                kind="label",
            )
        return flag_order(chances, fit.classes)


def as_algorithm(
    model: Model, *, probabilities: bool = False, threshold: float | None = None
) -> ModelAlgorithm:
    """A function for evaluate_algorithm, which fits each fold and leaves the model as it is."""
    if not isinstance(model, Model):
        raise DataError(f"as_algorithm needs a model such as LogisticRegression(), not {model!r}.")
    return ModelAlgorithm(model, probabilities, threshold)
