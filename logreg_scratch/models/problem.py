"""A fit as the solver sees it: a likelihood, and what each of its coefficients stands for.

The solver's coefficients b are in standard units. Each coefficient that a user reads is a weighted
sum a.b of them, which statisticians call a contrast:

    b0 + b1 (x - offset) / sd  =  (b0 - b1 offset / sd) + (b1 / sd) x
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from math import isfinite, log, log1p
from zlib import crc32

from ..errors import DataError, Names, Setting, check_weights, notice
from ..likelihoods.binomial import Binomial, signs_of
from ..likelihoods.cumulative import Cumulative
from ..likelihoods.softmax import Softmax
from ..prediction import dot
from ..solver.algebra import Matrix, Vector, along
from ..solver.design import Column, Design, standardize
from ..solver.likelihood import Likelihood
from ..tables.cells import Cell, is_gap, loosely, spell
from ..tables.encoder import Encoder, multiply
from ..tables.labels import code_labels
from ..tables.numbers import read_number
from ..tables.sample import Sample
from .uncertainty import Contrast


class Coefficient:
    """One line of the summary. A slope has the position of its encoded column."""

    def __init__(self, name: str, contrast: Contrast, column: int | None = None) -> None:
        self.name, self.contrast, self.column = name, contrast, column


def value(contrast: Contrast, b: Sequence[float]) -> float:
    return sum([a * b[j] for j, a in contrast.items()], 0.0)


class Problem:
    """Each kind of model fills in the methods, and these:

    null      the best fit without features, where the search starts
    columns   for each b[j], the encoded column that it multiplies, or None for an intercept
    pinned    the coefficients that stay at 0, because the others can make up for them
    """

    kind: str
    null: Vector
    columns: list[int | None]
    pinned: frozenset[int] = frozenset()

    def __init__(self, data: Training) -> None:
        self.data = data
        rest = [sum(data.counts[:k]) + sum(data.counts[k + 1 :]) for k in range(len(data.counts))]
        self.null_loss = sum(count * log1p(r / count) for count, r in zip(data.counts, rest))
        # The loss of one row, by which the solver judges what is next to nothing.
        self.unit = max(min(data.weights), 1e-9 * self.null_loss / len(data.weights))
        # More rows make the loss steeper, so a looser tolerance finds the same digits.
        self.tolerance = self.unit * min(1e-14 + 1e-16 * len(data.weights) ** 2, 3e-9)

    def likelihood(self, b: Vector) -> Likelihood:
        raise NotImplementedError

    def coefficients(self) -> list[Coefficient]:
        """The lines of the summary."""
        raise NotImplementedError

    def to_data_units(self, b: Vector) -> tuple[Vector, Matrix]:
        """The intercepts and the slopes."""
        raise NotImplementedError

    def from_data_units(self, intercepts: Vector, slopes: Matrix) -> Vector:
        raise NotImplementedError

    def ways_to_rule_out(self, group: Group) -> Iterator[Contrast]:
        """Directions that take probability from the classes that a group lacks, and hurt no row."""
        raise NotImplementedError

    def slope_contrasts(self, first: int) -> list[Contrast]:
        """The slopes in the data's units, if the first one is b[first]."""
        columns = enumerate(self.data.columns, first)
        return [{j: 1 / column.divisor} if column.divisor else {} for j, column in columns]

    def shift_contrast(self, first: int) -> Contrast:
        """What those slopes add to a score where every feature is 0."""
        columns = enumerate(self.data.columns, first)
        return {j: -c.offset / c.divisor for j, c in columns if c.divisor and c.offset}

    def standardized(self, slopes: Vector) -> tuple[Vector, float]:
        """The other way: slopes in standard units, and the score at the columns' offsets."""
        pairs = list(zip(slopes, self.data.columns))
        return [w * c.divisor for w, c in pairs], sum(w * c.offset for w, c in pairs)


ClassWeight = Mapping[Cell, float] | str | None


class Group:
    """Rows that a direction can single out: `intercept` + `slopes`.x is 1 or more in these rows,
    and 0 in all others. `classes` are the codes that occur among them.
    """

    def __init__(self, classes: set[int], intercept: float, slopes: dict[int, float]) -> None:
        self.classes, self.intercept, self.slopes = classes, intercept, slopes


class Training:
    """A sample in numbers: its encoded columns in standard units, its codes and its weights."""

    def __init__(self, sample: Sample, classes: list[Cell], class_weight: ClassWeight) -> None:
        self.sample, self.classes = sample, classes
        self.frequencies = sample.frequencies
        self.encoder = Encoder.learn(
            sample.columns, sample.variables, self.frequencies, sample.terms, sample.references
        )
        self.values = self.encoder.complete({v.position: v.cells for v in sample.variables})
        self.encoded = self.encoder.expand(self.values, sample.rows)
        self.columns = standardize(self.encoded, self.frequencies)
        if not all(isfinite(column.divisor) for column in self.columns):
            raise DataError("A column's values are so large that they overflow. Use larger units.")

        self.codes = code_labels(sample.labels, classes)
        counts = [0.0] * len(classes)
        for code, frequency in zip(self.codes, self.frequencies):
            counts[code] += frequency
        if len(counts) > 2 and sum(counts) >= 20 and 1 in counts:
            lone = Names(spell(label) for label, count in zip(classes, counts) if count == 1)
            question = ". Is it a slip, or a line of totals?"
            notice("Only one row has the label ", lone, question, kind="lone label")
        factors = _class_factors(class_weight, classes, counts)
        self.reweighted = any(factor != 1 for factor in factors)
        self.weights = self.frequencies
        if self.reweighted:
            self.weights = [w * factors[code] for w, code in zip(self.frequencies, self.codes)]
        self.counts = [count * factor for count, factor in zip(counts, factors)]
        if len(classes) > 2 and max(self.counts) > 1e9 * min(self.counts):
            raise DataError(
                "With three or more classes, none may outweigh another a billion times. Change ",
                Setting("class_weight"),
                kind="limit",
            )

    def groups(self) -> Iterator[Group]:
        """The rows of each sparse column that has one sign, and of each reference category."""
        for j, column in enumerate(self.columns):
            if column.sparse and column.divisor:
                low, high = min(column.values), max(column.values)
                if low > 0 or high < 0:
                    nearest = low if low > 0 else high
                    yield Group(set(column.pick(self.codes)), 0.0, {j: 1 / nearest})  # type: ignore[arg-type]
        for t, (factor, *others) in enumerate(self.encoder.terms):
            if not others and len(self.encoder.features[factor.column].levels) > 1:
                levels = self.values[factor.column]
                classes = {code for code, level in zip(self.codes, levels) if level == 0}
                own = {
                    j: self.columns[j] for j, term in enumerate(self.encoder.term_of) if term == t
                }
                intercept = 1 - sum(column.offset for column in own.values())
                yield Group(classes, intercept, {j: -c.divisor for j, c in own.items()})

    @cached_property
    def fingerprints(self) -> Vector:
        """Checksums of the labels, then of each term with its labels, in any row order."""
        marks = [1 + _checksum(loosely(label)) for label in self.classes]
        mixed = [marks[code] * w for code, w in zip(self.codes, self.frequencies)]
        prints = [sum(mixed)]
        for term in self.encoder.terms:
            factors = []
            for factor in term:
                feature, values = self.encoder.features[factor.column], self.values[factor.column]
                if feature.levels:
                    stand_ins = dict(enumerate(map(_as_number, feature.levels)))
                    values = list(map(stand_ins.__getitem__, values))  # type: ignore[arg-type]
                factors.append(factor.apply(values, feature.name, self.sample.rows))
            prints.append(dot(mixed, multiply(factors)))
        return [x if isfinite(x) else 0.0 for x in prints]


def _class_factors(class_weight: ClassWeight, classes: Sequence[Cell], counts: Vector) -> Vector:
    factors = [1.0] * len(counts)
    name = Setting("class_weight", bare=True)
    if isinstance(class_weight, Mapping):
        given = check_weights("class_weight", class_weight.values())
        for code, factor in zip(code_labels(list(class_weight), classes), given):
            factors[code] = factor
        if not all(factors):
            raise DataError("A ", name, " of 0 removes a class. Leave out its rows instead.")
    elif class_weight == "balanced":
        factors = [sum(counts) / (len(counts) * count) for count in counts]
    elif class_weight is not None:
        raise DataError(name, f" must be 'balanced' or a dict, not {class_weight!r}.")
    return factors


def _checksum(text: str) -> float:
    return crc32(text.encode(errors="replace")) / 2**32


def _as_number(level: Cell) -> float:
    """A number stands for itself, even as a category. Text and gaps get a number each."""
    key = "" if is_gap(level) else loosely(level)
    number = read_number(key)
    return _checksum(key) if number is None else number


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


class OrdinalProblem(Problem):
    """b is the thresholds, and then the slopes."""

    kind = "ordinal"

    def __init__(self, data: Training) -> None:
        super().__init__(data)
        self.cuts = cuts = range(len(data.classes) - 1)
        # Row i is asked "is y <= j?" at the threshold above its class, and at the one below.
        asked = [(i, j) for i, y in enumerate(data.codes) for j in (y, y - 1) if j in cuts]
        columns = [Column([float(j == cut) for _, j in asked]) for cut in cuts]
        for values, column in zip(data.encoded, data.columns):
            columns.append(
                Column([values[i] for i, _ in asked], column.offset).over(-column.divisor)
            )
        self.X = Design(columns)
        self.signs = signs_of([data.codes[i] <= j for i, j in asked])
        self.weights = [data.weights[i] for i, _ in asked]
        odds = [sum(data.counts[: j + 1]) / sum(data.counts[j + 1 :]) for j in cuts]
        self.null = list(map(log, odds)) + [0.0] * len(data.columns)
        self.columns = [*(None for _ in cuts), *range(len(data.columns))]

    def likelihood(self, b: Vector) -> Likelihood:
        return Cumulative(self.X, self.signs, self.weights, self.data.counts, b)

    def coefficients(self) -> list[Coefficient]:
        n_cuts = len(self.cuts)
        shift = {j: -a for j, a in self.shift_contrast(n_cuts).items()}
        between = [f"{spell(a)}|{spell(b)}" for a, b in pairwise(self.data.classes)]
        contrasts = [{j: 1.0} | shift for j in self.cuts] + self.slope_contrasts(n_cuts)
        return list(map(Coefficient, between + self.data.encoder.names, contrasts, self.columns))

    def to_data_units(self, b: Vector) -> tuple[Vector, Matrix]:
        values = [value(line.contrast, b) for line in self.coefficients()]
        return values[: len(self.cuts)], [values[len(self.cuts) :]]

    def from_data_units(self, intercepts: Vector, slopes: Matrix) -> Vector:
        standardized, shift = self.standardized(slopes[0])
        return [threshold - shift for threshold in intercepts] + standardized

    def ways_to_rule_out(self, group: Group) -> Iterator[Contrast]:
        """A group can be pushed up or down for ever only if it lies wholly in an end class."""
        for end, sign in (0, -1), (len(self.cuts), 1):
            if group.classes == {end}:
                slopes = {len(self.cuts) + j: sign * a for j, a in group.slopes.items()}
                yield dict.fromkeys(self.cuts, -sign * group.intercept) | slopes
