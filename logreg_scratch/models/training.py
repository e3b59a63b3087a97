"""From the user's X, y and weights to the numbers that a likelihood needs."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from math import isfinite
from zlib import crc32

from ..arguments import check_weights
from ..errors import DataError, Names, Setting, notice
from ..prediction import dot
from ..solver.design import standardize
from ..solver.vectors import Vector
from ..tables.cells import Cell, is_gap, loosely, spell
from ..tables.encoder import Encoder, multiply
from ..tables.labels import code_labels
from ..tables.notation import read_number
from .sample import Sample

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
