"""The two models that a user fits, and the way to open a saved one."""

from collections.abc import Iterable
from itertools import pairwise
from math import expm1, inf, log

from ..errors import DataError, Setting, is_finite
from ..output.layout import listing
from ..output.writing import FilePath
from ..prediction import row_loss
from ..solver.algebra import Matrix
from ..tables.categories import sort_key
from ..tables.cells import Cell, spell
from ..tables.encoder import Encoder
from ..tables.inputs import as_values
from ..tables.labels import code_labels, find_classes, positive_last
from ..tables.sample import Columns, Reference, Sample
from ..tables.terms import Factor
from .model import Model
from .problem import ClassWeight, LogisticProblem, OrdinalProblem, Problem, Training
from .saving import FORMAT, VERSION, Fit, Json, _cell, _feature, _from_version_1, _setting, checksum
from .summary import Summary
from .uncertainty import Covariance


class LogisticRegression(Model):
    """Minimizes  sum of row losses + l2/2 * sum(w^2) + l1 * sum(|w|),  on standardized features.

    >>> X, y = [[0], [0], [0], [1], [1], [1]], ["no", "no", "yes", "no", "yes", "yes"]
    >>> model = LogisticRegression().fit(X, y)  # Odds of 1:2, then 2:1.
    >>> round(model.intercept_[0], 4), round(model.coef_[0][0], 4)  # log(1/2) and log(4)
    (-0.6931, 1.3863)
    >>> model.predict([[1]]), round(model.predict_proba([[1]])[0][1], 4)
    (['yes'], 0.6667)
    """

    coef_: list[list[float]]
    intercept_: list[float]

    def __init__(
        self,
        l2: float = 0.0,
        l1: float = 0.0,
        class_weight: ClassWeight = None,
        positive: Cell = None,
        categorical: Columns = (),
        missing: str = "auto",
        terms: Columns | None = None,
        reference: Reference = None,
        firth: bool = False,
    ) -> None:
        self.l2, self.l1, self.class_weight = l2, l1, class_weight
        self.positive, self.categorical, self.missing = positive, categorical, missing
        self.terms, self.reference, self.firth = terms, reference, firth

    def find_classes(self, sample: Sample) -> list[Cell]:
        classes = find_classes(sample.labels, sample.label_reading, sample.label_name)
        if sample.reference_class is not None:
            [k] = code_labels([sample.reference_class], classes)
            classes = [classes[k], *classes[:k], *classes[k + 1 :]]
        return positive_last(classes, self.positive)

    def problem(self, data: Training, penalized: bool) -> Problem:
        return LogisticProblem(data, penalized)

    def list_order(self, classes: list[Cell]) -> list[Cell]:
        return sorted(classes, key=sort_key)

    def class_scores(self, fit: Fit, products: Matrix) -> Matrix:
        return [[b0 + z for z in column] for b0, column in zip(fit.intercepts, products)]

    def coefficient_attributes(self, fit: Fit, order: list[int]) -> dict[str, object]:
        """As in scikit-learn, these follow `classes_`: of two, they are for the last one."""
        sign, rows = (-1, [0]) if order == [1, 0] else (1, order if len(order) > 2 else [0])
        return {
            "coef_": [[sign * w for w in fit.slopes[k]] for k in rows],
            "intercept_": [sign * fit.intercepts[k] for k in rows],
        }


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


def load_model(path: FilePath) -> LogisticRegression | OrdinalRegression:
    """Read a model that `save` wrote. The file is data: nothing in it is run."""
    import json  # Slow to import, and most programs never need it.

    def refuse(problem: str) -> DataError:
        return DataError(f"{path} {problem}", kind="saved model")

    try:
        with open(path, encoding="utf-8-sig") as file:
            content = json.load(file)
    except (ValueError, RecursionError):
        raise refuse("is damaged, or is not a saved model: it is not JSON.") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise refuse("is not a model that logreg_scratch saved.")
    if isinstance(version := content.get("version"), int) and version > VERSION:
        raise refuse(f"has the newer format version {version}. Upgrade logreg_scratch.")
    if content.pop("checksum", None) != checksum(content):
        raise refuse("is damaged: it has changed since it was saved. Save it again.")
    return _model(_from_version_1(content) if version == 1 else content)


def _model(content: Json) -> LogisticRegression | OrdinalRegression:
    figures, encoder = content["summary"], content["encoder"]
    figures["classes"] = list(map(_cell, figures["classes"]))
    if saved := figures["uncertainty"]:
        contrasts = [
            {int(j): a for j, a in pairs} if pairs else None for pairs in saved["contrasts"]
        ]
        figures["uncertainty"] = Covariance(contrasts, saved["inverse"])
    features = [_feature(entry, encoder["columns"]) for entry in encoder["features"]]
    terms = [[Factor(*key) for key in term] for term in encoder["terms"]]
    settings = {name: _setting(name, value) for name, value in content["settings"].items()}
    model = (OrdinalRegression if figures["kind"] == "ordinal" else LogisticRegression)(**settings)
    fit = Fit(
        settings=model.get_params(),
        encoder=Encoder(encoder["columns"], features, terms),
        identifiers=content["identifiers"],
        label=content["label"],
        classes=figures["classes"],
        spellings=content["spellings"],
        intercepts=content["intercepts"],
        slopes=content["slopes"],
        steps=content["steps"],
        summary=Summary(**figures),
    )
    return model.adopt(fit, content["order"])
