"""A model keeps no training rows, but a few sums over them: its fingerprints.

They tell whether two models were fitted on the same rows, and whether some rows are those that a
model was fitted on. The order of the rows makes no difference to a sum.
"""

from math import isclose, isfinite
from zlib import crc32

from ..encoding.encoder import multiply
from ..encoding.sample import Sample
from ..encoding.terms import Factor
from ..prediction import dot
from ..solver.algebra import Vector
from ..tables.cells import Cell, is_gap, loosely
from ..tables.numerals import read_number


def fingerprints(sample: Sample) -> Vector:
    """A checksum of the labels, and then one of each term together with the labels."""
    class_marks = [1 + _checksum(loosely(label)) for label in sample.classes]
    row_marks = [class_marks[code] * w for code, w in zip(sample.codes, sample.frequencies)]
    sums = [sum(row_marks)]
    for term in sample.encoder.terms:
        column = multiply(_as_numbers(sample, factor) for factor in term)
        sums.append(dot(row_marks, column))
    return [x if isfinite(x) else 0.0 for x in sums]


def same_fingerprint(a: float, b: float) -> bool:
    return isclose(a, b, rel_tol=1e-9, abs_tol=1e-9)


def _as_numbers(sample: Sample, factor: Factor) -> Vector:
    """One factor of a term in each row, with a number standing in for each category."""
    feature = sample.encoder.features[factor.column]
    values = sample.values[factor.column]
    if feature.levels:
        stand_ins = list(map(_stand_in, feature.levels))
        values = [stand_ins[int(k)] for k in values]
    return factor.apply(values, feature.name, sample.rows)


def _stand_in(level: Cell) -> float:
    """A number stands for itself, even as a category. Text and gaps get a number each."""
    text = "" if is_gap(level) else loosely(level)
    number = read_number(text)
    return _checksum(text) if number is None else number


def _checksum(text: str) -> float:
    """A number from 0 to 1 that depends on the text alone."""
    return crc32(text.encode(errors="replace")) / 2**32
