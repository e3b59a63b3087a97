"""Logistic regression by maximum likelihood: the fit that R's glm gives, and SGD heads for."""

from collections.abc import Iterator
from math import log

from ..inference.covariance import Contrast
from ..solver.design import Column, Design
from ..solver.likelihood import Likelihood
from ..solver.vectors import Matrix, Vector, along
from ..tables.categories import sort_key
from ..tables.cells import Cell, spell
from ..tables.labels import code_labels, find_classes, positive_last
from .binomial import Binomial, signs_of
from .fit import Fit
from .model import Model
from .problem import Coefficient, Problem, value
from .sample import Columns, Reference, Sample
from .softmax import Softmax
from .training import ClassWeight, Group, Training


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


class LogisticProblem(Problem):
    """b is an intercept and its slopes for each `free` class, end to end.

    The first class scores 0 and is not free, unless a penalty must treat several classes alike.
    """

    kind = "logistic"

    def __init__(self, data: Training, penalized: bool) -> None:
        super().__init__(data)
        n_classes, n_slopes = len(data.classes), len(data.columns)
        self.free = range(0 if penalized and n_classes > 2 else 1, n_classes)
        self.starts = {k: turn * (n_slopes + 1) for turn, k in enumerate(self.free)}
        self.X = Design([Column([1.0] * len(data.codes)), *data.columns])
        self.signs = signs_of(data.codes)
        self.null = []
        for k in self.free:
            self.null += [log(data.counts[k] / data.counts[0])] + [0.0] * n_slopes
        self.columns = [None, *range(n_slopes)] * len(self.free)
        if 0 in self.free:
            self.pinned = frozenset([0])  # Intercepts have no penalty, so one must still be held.

    def likelihood(self, b: Vector) -> Likelihood:
        if len(self.data.classes) == 2:
            return Binomial(self.X, self.signs, self.data.weights, b)
        return Softmax(self.X, self.data.codes, self.data.weights, self.free, b)

    def _contrasts(self, k: int) -> list[Contrast]:
        """Class k's intercept and slopes in the data's units."""
        if k not in self.free:
            return [{} for _ in self.X.columns]
        first = self.starts[k]
        return [{first: 1.0} | self.shift_contrast(first + 1), *self.slope_contrasts(first + 1)]

    def coefficients(self) -> list[Coefficient]:
        """Each class is set against the first."""
        classes, lines = self.data.classes, []
        names, reference = ["Intercept", *self.data.encoder.names], self._contrasts(0)
        for k in range(1, len(classes)):
            prefix = f"{spell(classes[k])}: " if len(classes) > 2 else ""
            for name, own, base, column in zip(names, self._contrasts(k), reference, self.columns):
                contrast = own | {j: -a for j, a in base.items()}
                lines.append(Coefficient(prefix + name, contrast, column))
        return lines

    def to_data_units(self, b: Vector) -> tuple[Vector, Matrix]:
        """Two classes get one row. More get one each, centred where that is a free choice."""
        classes = range(len(self.data.classes))
        rows = [[value(contrast, b) for contrast in self._contrasts(k)] for k in classes]
        if len(rows) == 2:
            rows = rows[1:]
        else:
            means = [sum(column) / len(rows) for column in zip(*rows)]
            if 0 in self.free:  # The penalty has placed the slopes already.
                means[1:] = [0.0] * len(self.data.columns)
            rows = [along(row, -1, means) for row in rows]
        return [row[0] for row in rows], [row[1:] for row in rows]

    def from_data_units(self, intercepts: Vector, slopes: Matrix) -> Vector:
        rows = []
        for intercept, row in zip(intercepts, slopes):
            standardized, shift = self.standardized(row)
            rows.append([intercept + shift, *standardized])
        if len(rows) == 1:
            return rows[0]
        base = [rows[0][0]] + [0.0] * len(self.data.columns) if 0 in self.free else rows[0]
        return [x for k in self.free for x in along(rows[k], -1, base)]

    def ways_to_rule_out(self, group: Group) -> Iterator[Contrast]:
        """Lower the group's score for a class that it lacks or, for the first, raise all others."""
        for absent in set(range(len(self.data.classes))) - group.classes:
            moves = {absent: -1} if absent in self.free else dict.fromkeys(self.free, 1)
            direction = {}
            for k, sign in moves.items():
                direction[self.starts[k]] = sign * group.intercept
                direction |= {self.starts[k] + 1 + j: sign * a for j, a in group.slopes.items()}
            yield direction
