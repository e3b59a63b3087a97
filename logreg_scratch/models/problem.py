"""A fit as the solver sees it: a likelihood, and what each of its coefficients stands for.

The solver's coefficients b are in standard units. Each coefficient that a user reads is a weighted
sum a.b of them, which statisticians call a contrast:

    b0 + b1 (x - offset) / sd  =  (b0 - b1 offset / sd) + (b1 / sd) x
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import pairwise
from math import isfinite, log, log1p
from typing import Self

from ..encoding.encoder import multiply
from ..encoding.labels import code_labels
from ..encoding.sample import Sample
from ..errors import DataError, Names, Setting, check_weights, notice
from ..likelihoods.binomial import Binomial, signs_of
from ..likelihoods.cumulative import Cumulative
from ..likelihoods.softmax import Softmax
from ..solver.algebra import Matrix, Vector, minus
from ..solver.design import Design, ScaledColumn, standardize
from ..solver.likelihood import Likelihood
from ..tables.cells import Cell, spell
from .dummies import ColumnSum, Pieces, as_column_sum
from .uncertainty import Contrast, value

ClassWeight = Mapping[Cell, float] | str | None

MOST_IMBALANCE = 1e9  # Past this ratio of weights, the lighter side is lost in rounding.
FEW_COEFFICIENTS = 50  # With no more than these, the Hessian is always cheap.
PRODUCTS_PER_STEP = 50  # About so many products H v do the work of one Hessian.


@dataclass
class Coefficient:
    """One line of the summary. A slope has the position of its encoded column."""

    name: str
    contrast: Contrast
    column: int | None


class Problem:
    """A sample in standard units, with its weights. A subclass adds the methods, and these:

    X         the design matrix
    null      the best fit without features, where the search starts
    columns   for each b[j], the encoded column that it multiplies, or None for an intercept
    pinned    the coefficients that stay at 0, because the others can make up for them

    `encoded` holds the encoded columns, `scaled` the same in standard units, and `parts` what each
    is the product of. `references` says how any dummies added at the end follow from the others.
    """

    kind: str
    X: Design
    null: Vector
    columns: list[int | None]
    pinned: frozenset[int] = frozenset()

    def __init__(self, sample: Sample, class_weight: ClassWeight) -> None:
        self.sample = sample
        self.encoded = sample.encoded
        self.parts = sample.encoder.parts
        self.references: list[ColumnSum] = []
        self.scaled = standardize(sample.encoded, sample.frequencies)
        if not all(isfinite(column.divisor) for column in self.scaled):
            raise DataError("A column's values are so large that they overflow. Use larger units.")

        totals = sample.class_totals()
        sizes = [totals[label] for label in sample.classes]
        _announce_lone_labels(sample.classes, sizes)
        factors = _class_factors(class_weight, sample.classes, sizes)
        self.reweighted = any(factor != 1 for factor in factors)
        self.weights = [w * factors[code] for w, code in zip(sample.frequencies, sample.codes)]
        self.counts = [size * factor for size, factor in zip(sizes, factors)]
        _check_balance(self.counts)

        n_rows = len(self.weights)
        self.null_loss = _null_loss(self.counts)
        # The weight of one row, by which the solver judges what loss is next to nothing.
        self.unit = max(min(self.weights), self.null_loss / n_rows / MOST_IMBALANCE)
        # Below this loss every row gives its own class over half: that proves complete separation.
        self.separating_loss = 0.99 * log(2) * min(self.weights)
        # More rows make the loss steeper, so a looser tolerance finds the same digits.
        self.tolerance = self.unit * min(1e-14 + 1e-16 * n_rows**2, 3e-9)
        self._lay_out()

    def _lay_out(self) -> None:
        """Set X, null and columns, from the scaled columns."""
        raise NotImplementedError

    def features_of(self, k: int) -> set[int]:
        """The positions of the columns of the user's table that encoded column k is made from."""
        return {factor.column for factor, _level in self.parts[k]}

    def pieces_at(self, positions: Iterable[int]) -> set[Pieces]:
        """The encoded columns that some coefficients multiply."""
        columns = (self.columns[j] for j in positions)
        return {self.parts[k] for k in columns if k is not None}

    def per_coefficient(self, by_column: Vector) -> Vector:
        """From a figure for each encoded column to one for each coefficient. Intercepts get 0."""
        return [0.0 if k is None else by_column[k] for k in self.columns]

    def without_features(self, features: set[int]) -> Self:
        """A smaller problem, without the terms that use some columns of the user's table."""
        if not features:
            return self
        kept = [k for k in range(len(self.parts)) if self.features_of(k).isdisjoint(features)]
        problem = copy(self)
        problem.encoded = [self.encoded[k] for k in kept]
        problem.scaled = [self.scaled[k] for k in kept]
        problem.parts = [self.parts[k] for k in kept]
        problem._lay_out()
        return problem

    def with_references(self, references: list[Pieces]) -> Self:
        """A larger problem, with dummies for some reference categories too. It needs a penalty."""
        sample = self.sample
        column_of = sample.encoder.part_columns(sample.values, sample.rows)
        columns = {pieces: multiply(map(column_of, pieces)) for pieces in references}
        added = {pieces: column for pieces, column in columns.items() if min(column) < max(column)}
        problem = copy(self)
        problem.encoded = [*self.encoded, *added.values()]
        problem.scaled = self.scaled + standardize(list(added.values()), sample.frequencies)
        problem.parts = [*self.parts, *added]
        problem.references = [as_column_sum(sample.encoder, pieces) for pieces in added]
        problem._lay_out()
        return problem

    def constant(self) -> set[int]:
        """The coefficients of the columns that are the same in every row."""
        unchanging = {k for k, column in enumerate(self.scaled) if column.divisor == 0}
        return {j for j, column in enumerate(self.columns) if column in unchanging}

    def frozen(self) -> set[int]:
        """The coefficients that stay at 0 even in a penalized fit."""
        return self.constant() | self.pinned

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

    def with_penalty(self, exempt: Collection[int] = (), held: Collection[int] = ()) -> Self:
        """The problem as a penalized fit states it.

        Some encoded columns may be `exempt` from the penalty, and some `held` at 0.
        """
        problem = copy(self)
        problem.pinned = frozenset(j for j, k in enumerate(self.columns) if k in held)
        return problem

    def likelihood(self, b: Vector) -> Likelihood:
        raise NotImplementedError

    def coefficients(self) -> list[Coefficient]:
        """The lines of the summary."""
        raise NotImplementedError

    def to_data_units(self, b: Vector) -> tuple[Vector, Matrix]:
        """The intercepts and the slopes."""
        raise NotImplementedError

    def ways_to_rule_out(self, codes: set[int], b0: float, w: Contrast) -> Iterator[Contrast]:
        """Directions that take probability from the classes that a group lacks, and hurt no row.

        Its rows hold the classes `codes`. b0 + w.x is 1 or more in them, and 0 in all the others.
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

    def _lay_out(self) -> None:
        sample = self.sample
        self.X = Design([ScaledColumn([1.0] * len(sample.rows)), *self.scaled])
        self.signs = signs_of(sample.codes)
        self._set_free(range(1, len(sample.classes)))

    def _set_free(self, free: range) -> None:
        n_slopes = len(self.scaled)
        self.free = free
        self.null = []
        for k in free:
            self.null += [log(self.counts[k] / self.counts[0])] + [0.0] * n_slopes
        # Where each free class's coefficients start in b.
        self.starts = {k: turn * (n_slopes + 1) for turn, k in enumerate(free)}
        self.columns = [None, *range(n_slopes)] * len(free)

    def with_penalty(self, exempt: Collection[int] = (), held: Collection[int] = ()) -> Self:
        if len(self.counts) == 2:
            return super().with_penalty(exempt, held)
        problem = copy(self)
        problem._set_free(range(len(self.counts)))
        # Where no penalty places the coefficients, as with the intercepts, the first class's is 0.
        unplaced = {0, *(1 + k for k in exempt)}
        problem.pinned = frozenset(j for j, k in enumerate(problem.columns) if k in held) | unplaced
        return problem

    def likelihood(self, b: Vector) -> Likelihood:
        if len(self.sample.classes) == 2:
            return Binomial(self.X, self.signs, self.weights, b)
        return Softmax(self.X, self.sample.codes, self.weights, self.free, b)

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
            for j in range(1, len(means)):
                if 0 in self.free and j not in self.pinned:  # The penalty has placed these slopes.
                    means[j] = 0.0
            rows = [minus(row, means) for row in rows]
        return [row[0] for row in rows], [row[1:] for row in rows]

    def ways_to_rule_out(self, codes: set[int], b0: float, w: Contrast) -> Iterator[Contrast]:
        """Lower the group's score for a class that it lacks or, for the first, raise all others."""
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

    def _lay_out(self) -> None:
        sample = self.sample
        cuts = range(len(sample.classes) - 1)
        self.cuts = cuts  # The positions of the thresholds in b.
        # Row i is asked "is y <= j?" at the threshold above its class, and at the one below.
        asked = [(i, j) for i, y in enumerate(sample.codes) for j in (y, y - 1) if j in cuts]
        columns = [ScaledColumn([1.0 if j == cut else 0.0 for _, j in asked]) for cut in cuts]
        for values, column in zip(self.encoded, self.scaled):  # In t - x.w, x has a minus sign.
            repeated = [values[i] for i, _ in asked]
            columns.append(ScaledColumn(repeated, column.offset).divided_by(-column.divisor))
        self.X = Design(columns)
        self.signs = signs_of([sample.codes[i] <= j for i, j in asked])
        self.asked_weights = [self.weights[i] for i, _ in asked]
        odds = [sum(self.counts[: j + 1]) / sum(self.counts[j + 1 :]) for j in cuts]
        self.null = list(map(log, odds)) + [0.0] * len(self.scaled)
        self.columns = [*(None for _ in cuts), *range(len(self.scaled))]

    def likelihood(self, b: Vector) -> Likelihood:
        return Cumulative(self.X, self.signs, self.asked_weights, self.counts, b)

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
        """A group can be pushed up or down for ever only if it lies wholly in an end class."""
        for end, sign in (0, -1), (len(self.cuts), 1):
            if codes == {end}:
                moves = {len(self.cuts) + j: sign * a for j, a in w.items()}
                yield dict.fromkeys(self.cuts, -sign * b0) | moves


def _announce_lone_labels(classes: Sequence[Cell], sizes: Vector) -> None:
    lone = [spell(label) for label, size in zip(classes, sizes) if size == 1]
    if lone and len(classes) > 2 and sum(sizes) >= 20:
        notice(
            "Only one row has the label ",
            Names(lone),
            ". Is it a slip, or a line of totals?",
            kind="lone label",
        )


def _class_factors(class_weight: ClassWeight, classes: Sequence[Cell], sizes: Vector) -> Vector:
    """What the weight of each class's rows is multiplied by."""
    factors = [1.0] * len(classes)
    name = Setting("class_weight", bare=True)
    if isinstance(class_weight, Mapping):
        given = check_weights("class_weight", class_weight.values())
        for code, factor in zip(code_labels(list(class_weight), classes), given):
            factors[code] = factor
        if 0 in factors:
            raise DataError("A ", name, " of 0 removes a class. Leave out its rows instead.")
    elif class_weight == "balanced":
        factors = [sum(sizes) / (len(sizes) * size) for size in sizes]
    elif class_weight is not None:
        raise DataError(name, f" must be 'balanced' or a dict, not {class_weight!r}.")
    return factors


def _check_balance(counts: Vector) -> None:
    if len(counts) > 2 and max(counts) > MOST_IMBALANCE * min(counts):
        raise DataError(
            "With three or more classes, none may outweigh another a billion times. Change ",
            Setting("class_weight"),
            kind="limit",
        )


def _null_loss(counts: Vector) -> float:
    """The loss without features, where each class's probability is its share of the rows."""
    loss = 0.0
    for k, count in enumerate(counts):
        others = sum(counts[:k]) + sum(counts[k + 1 :])
        loss += count * log1p(others / count)  # -log(share), exact even for a share near 1.
    return loss
