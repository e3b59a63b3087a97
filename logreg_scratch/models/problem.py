"""A fit as the solver sees it: a likelihood, and what each of its coefficients stands for.

The solver's coefficients b are in standard units. Each coefficient that a user reads is a weighted
sum a.b of them, which statisticians call a contrast:

    b0 + b1 (x - offset) / sd  =  (b0 - b1 offset / sd) + (b1 / sd) x
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import log
from typing import Self

from ..encoding.sample import Sample
from ..likelihoods.binomial import Binomial, signs_of
from ..likelihoods.cumulative import Cumulative
from ..likelihoods.softmax import Softmax
from ..solver.algebra import Matrix, Vector, minus
from ..solver.design import Design, ScaledColumn, standardize
from ..solver.likelihood import Likelihood
from ..tables.cells import spell
from .dummies import Pieces, as_column_sum
from .uncertainty import Contrast, value
from .weights import Weights

FEW_COEFFICIENTS = 50  # With no more than these, the Hessian is always cheap.
PRODUCTS_PER_STEP = 50  # About so many products H v do the work of one Hessian.


@dataclass
class Coefficient:
    """One line of the summary. A slope has the position of its encoded column."""

    name: str
    contrast: Contrast
    column: int | None


class Problem:
    """A sample in standard units, with its weights. It never changes once it is made.

    encoded     the encoded columns, and then any `references`: dummies of reference categories
    scaled      the same in standard units
    parts       what each of them is the product of
    references  how each of the added dummies follows from the encoded columns

    A subclass adds the methods that raise NotImplementedError here.
    """

    kind: str

    def __init__(
        self,
        sample: Sample,
        weights: Weights,
        *,
        penalized: bool = False,
        references: Mapping[Pieces, Vector] | None = None,
    ) -> None:
        added = references or {}
        self.sample = sample
        self.weights = weights
        self.penalized = penalized
        self.encoded = [*sample.encoded, *added.values()]
        self.scaled = sample.scaled + standardize(list(added.values()), sample.frequencies)
        self.parts = [*sample.encoder.parts, *added]
        self.references = [as_column_sum(sample.encoder, pieces) for pieces in added]

    def for_a_penalty(self, references: Mapping[Pieces, Vector] | None = None) -> Self:
        """The problem as a penalty states it, which can give every class and category a slope."""
        return type(self)(self.sample, self.weights, penalized=True, references=references)

    @cached_property
    def X(self) -> Design:
        """The design matrix."""
        raise NotImplementedError

    @cached_property
    def null(self) -> Vector:
        """The best fit without features, where the search starts."""
        raise NotImplementedError

    @cached_property
    def columns(self) -> list[int | None]:
        """For each b[j], the encoded column that it multiplies, or None for an intercept."""
        raise NotImplementedError

    def features_of(self, k: int) -> set[int]:
        """The positions of the columns of the user's table that encoded column k is made from."""
        return {factor.column for factor, _level in self.parts[k]}

    def per_coefficient(self, by_column: Vector) -> Vector:
        """From a figure for each encoded column to one for each coefficient. Intercepts get 0."""
        return [0.0 if k is None else by_column[k] for k in self.columns]

    def constant(self) -> set[int]:
        """The coefficients of the columns that are the same in every row."""
        unchanging = {k for k, column in enumerate(self.scaled) if column.divisor == 0}
        return {j for j, column in enumerate(self.columns) if column in unchanging}

    def frozen(self) -> set[int]:
        """The coefficients that stay where they start, even in a penalized fit."""
        return self.constant()

    def is_wide(self) -> bool:
        """Do the Hessian and its factor take more work than the products H v that stand in?"""
        n_coefficients = len(self.null)
        n_sets = n_coefficients / len(self.X.columns)  # Softmax has a set for each class.
        n_cells = n_sets * sum(len(column.values) for column in self.X.columns)
        work_of_product = 2 * n_cells
        work_of_hessian = n_cells**2 / self.X.n_rows / 4 + n_coefficients**3 / 6
        if n_coefficients <= FEW_COEFFICIENTS:
            return False
        return work_of_hessian > PRODUCTS_PER_STEP * work_of_product

    def likelihood(self, b: Vector) -> Likelihood:
        raise NotImplementedError

    def coefficients(self) -> list[Coefficient]:
        """The lines of the summary."""
        raise NotImplementedError

    def to_data_units(self, b: Vector) -> tuple[Vector, Matrix]:
        """The intercepts and the slopes."""
        raise NotImplementedError

    def ways_to_rule_out(self, codes: set[int], b0: float, w: Contrast) -> Iterator[Contrast]:
        """Directions that take probability from the classes that some rows lack, and hurt none.

        Those rows hold the classes `codes`. b0 + w.x is 1 or more in them, and 0 in all the others.
        """
        raise NotImplementedError

    def slope_contrasts(self, first: int) -> list[Contrast]:
        """The slopes of the encoder's columns in the data's units, if the first one is b[first]."""
        n_columns = len(self.sample.encoded)
        columns = enumerate(self.scaled[:n_columns], start=first)
        slopes = [{j: 1 / column.divisor} if column.divisor else {} for j, column in columns]
        for k, reference in enumerate(self.references, start=n_columns):
            for other, weight in reference.weights.items():  # Its slope passes to these columns.
                slopes[other][first + k] = weight / self.scaled[k].divisor
        return slopes

    def shift_contrast(self, first: int) -> Contrast:
        """What the slopes add to a score where each of the encoder's columns is 0."""
        values = [0.0] * len(self.sample.encoded) + [dummy.constant for dummy in self.references]
        shift = {}
        for j, (x, column) in enumerate(zip(values, self.scaled), start=first):
            if column.divisor != 0 and x != column.offset:
                shift[j] = (x - column.offset) / column.divisor
        return shift


class LogisticProblem(Problem):
    """b is an intercept and its slopes for each `free` class, end to end.

    The first class scores 0 and is not free, unless a penalty must treat several classes alike.
    """

    kind = "logistic"

    @cached_property
    def free(self) -> range:
        n_classes = len(self.sample.classes)
        return range(0 if self.penalized and n_classes > 2 else 1, n_classes)

    @cached_property
    def starts(self) -> dict[int, int]:
        """Where each free class's coefficients start in b."""
        return {k: turn * (1 + len(self.scaled)) for turn, k in enumerate(self.free)}

    @cached_property
    def X(self) -> Design:
        return Design([ScaledColumn([1.0] * len(self.sample.rows)), *self.scaled])

    @cached_property
    def null(self) -> Vector:
        totals = self.weights.of_classes
        b = []
        for k in self.free:
            b += [log(totals[k] / totals[0])] + [0.0] * len(self.scaled)
        return b

    @cached_property
    def columns(self) -> list[int | None]:
        return [None, *range(len(self.scaled))] * len(self.free)

    def frozen(self) -> set[int]:
        """Intercepts have no penalty to place them. So if every class is free, the first's is 0."""
        return self.constant() | ({0} if 0 in self.free else set())

    @cached_property
    def signs(self) -> Vector:
        return signs_of(self.sample.codes)

    def likelihood(self, b: Vector) -> Likelihood:
        if len(self.sample.classes) == 2:
            return Binomial(self.X, self.signs, self.weights.of_rows, b)
        return Softmax(self.X, self.sample.codes, self.weights.of_rows, self.free, b)

    def _contrasts(self, k: int) -> list[Contrast]:
        """Class k's intercept and slopes in the data's units."""
        if k not in self.free:
            return [{} for _ in range(1 + len(self.sample.encoded))]
        first = self.starts[k]
        return [{first: 1.0} | self.shift_contrast(first + 1), *self.slope_contrasts(first + 1)]

    def coefficients(self) -> list[Coefficient]:
        """Each class is set against the first."""
        classes = self.sample.classes
        names = ["Intercept", *self.sample.encoder.names]
        reference = self._contrasts(0)
        lines = []
        for k in range(1, len(classes)):
            prefix = f"{spell(classes[k])}: " if len(classes) > 2 else ""
            for name, own, base, column in zip(names, self._contrasts(k), reference, self.columns):
                contrast = own | {j: -a for j, a in base.items()}
                lines.append(Coefficient(prefix + name, contrast, column))
        return lines

    def to_data_units(self, b: Vector) -> tuple[Vector, Matrix]:
        """Two classes get one row. More get one each, centred where that is a free choice."""
        classes = range(len(self.sample.classes))
        rows = [[value(contrast, b) for contrast in self._contrasts(k)] for k in classes]
        if len(rows) == 2:
            rows = rows[1:]
        else:
            means = [sum(column) / len(rows) for column in zip(*rows)]
            if self.penalized:  # The penalty has placed the slopes.
                means[1:] = [0.0] * len(self.sample.encoded)
            rows = [minus(row, means) for row in rows]
        return [row[0] for row in rows], [row[1:] for row in rows]

    def ways_to_rule_out(self, codes: set[int], b0: float, w: Contrast) -> Iterator[Contrast]:
        """Lower the rows' score for a class that they lack or, for the first, raise all others."""
        for absent in set(range(len(self.sample.classes))) - codes:
            moves = {absent: -1} if absent in self.free else dict.fromkeys(self.free, 1)
            direction = {}
            for k, sign in moves.items():
                direction[self.starts[k]] = sign * b0
                direction |= {self.starts[k] + 1 + j: sign * a for j, a in w.items()}
            yield direction


class OrdinalProblem(Problem):
    """b is the thresholds, and then the slopes."""

    kind = "ordinal"

    @cached_property
    def cuts(self) -> range:
        """The positions of the thresholds in b."""
        return range(len(self.sample.classes) - 1)

    @cached_property
    def questions(self) -> list[tuple[int, int]]:
        """Row i is asked "is y <= j?" at the threshold above its class, and at the one below."""
        questions = []
        for i, y in enumerate(self.sample.codes):
            for j in (y, y - 1):
                if j in self.cuts:  # The top class has none above it, and the lowest none below.
                    questions.append((i, j))
        return questions

    @cached_property
    def X(self) -> Design:
        columns = []
        for cut in self.cuts:
            columns.append(ScaledColumn([1.0 if j == cut else 0.0 for _, j in self.questions]))
        for values, column in zip(self.encoded, self.scaled):  # In t - x.w, x has a minus sign.
            repeated = [values[i] for i, _ in self.questions]
            columns.append(ScaledColumn(repeated, column.offset).divided_by(-column.divisor))
        return Design(columns)

    @cached_property
    def null(self) -> Vector:
        totals = self.weights.of_classes
        odds = [sum(totals[: j + 1]) / sum(totals[j + 1 :]) for j in self.cuts]
        return list(map(log, odds)) + [0.0] * len(self.scaled)

    @cached_property
    def columns(self) -> list[int | None]:
        return [*(None for _ in self.cuts), *range(len(self.scaled))]

    @cached_property
    def answers(self) -> tuple[Vector, Vector]:
        """The sign and the weight of each question's answer."""
        signs = signs_of([self.sample.codes[i] <= j for i, j in self.questions])
        return signs, [self.weights.of_rows[i] for i, _ in self.questions]

    def likelihood(self, b: Vector) -> Likelihood:
        signs, weights = self.answers
        return Cumulative(self.X, signs, weights, self.weights.of_classes, b)

    def coefficients(self) -> list[Coefficient]:
        n_cuts = len(self.cuts)
        shift = {j: -a for j, a in self.shift_contrast(n_cuts).items()}
        between = [f"{spell(a)}|{spell(b)}" for a, b in pairwise(self.sample.classes)]
        contrasts = [{j: 1.0} | shift for j in self.cuts] + self.slope_contrasts(n_cuts)
        return list(map(Coefficient, between + self.sample.encoder.names, contrasts, self.columns))

    def to_data_units(self, b: Vector) -> tuple[Vector, Matrix]:
        values = [value(line.contrast, b) for line in self.coefficients()]
        return values[: len(self.cuts)], [values[len(self.cuts) :]]

    def ways_to_rule_out(self, codes: set[int], b0: float, w: Contrast) -> Iterator[Contrast]:
        """Rows can be pushed up or down for ever only if they lie wholly in an end class."""
        for end, sign in (0, -1), (len(self.cuts), 1):
            if codes == {end}:
                moves = {len(self.cuts) + j: sign * a for j, a in w.items()}
                yield dict.fromkeys(self.cuts, -sign * b0) | moves
