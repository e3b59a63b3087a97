"""The dummy column that a reference category does not get, written in terms of those that exist.

If a colour is blue, green or red, and blue is the reference, then

    colour=blue  =  1 - colour=green - colour=red

A plain fit has no need of that column. But to treat every category alike, both the search for
separation and the prior that follows it must look at the reference too.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from ..encoding.encoder import Encoder, Piece, multiply
from ..encoding.sample import Sample
from ..encoding.terms import Term
from ..solver.algebra import Vector

Pieces = tuple[Piece, ...]  # An encoded column is the product of its pieces.


class ColumnSum(NamedTuple):
    """constant + the sum of weight * column. The weights go by the encoded columns' positions."""

    constant: float
    weights: dict[int, float]


def every_column_of(encoder: Encoder, term: Term) -> Iterator[Pieces]:
    """The columns that a term would have if no reference category were left out."""
    choices: list[list[Piece]] = []
    for factor in term:
        n_levels = len(encoder.features[factor.column].levels)
        choices.append([(factor, level) for level in range(n_levels)] or [(factor, None)])
    return product(*choices)


def as_column_sum(encoder: Encoder, pieces: Pieces) -> ColumnSum:
    """Any one of a term's columns, as a sum of the columns that the encoder makes."""
    constant = 0.0
    weights: defaultdict[int, float] = defaultdict(float)
    for part, sign in _in_encoded_columns(encoder, frozenset(pieces), sign=1.0):
        if part:
            weights[encoder.positions[part]] += sign
        else:  # The product of no pieces is 1.
            constant += sign
    return ColumnSum(constant, dict(weights))


def _in_encoded_columns(
    encoder: Encoder, pieces: frozenset[Piece], sign: float
) -> Iterator[tuple[frozenset[Piece], float]]:
    """Replace a reference category by (1 - the other categories), until no column is missing."""
    if not pieces or pieces in encoder.positions:
        yield pieces, sign
        return
    factors = {factor for factor, _level in pieces}
    terms = [set(), *map(set, encoder.terms)]
    # The encoder leaves a reference out only where the rest of the term is a term too.
    factor = next(f for f, level in pieces if level == 0 and factors - {f} in terms)
    rest = pieces - {(factor, 0)}
    yield from _in_encoded_columns(encoder, rest, sign)
    for level in range(1, len(encoder.features[factor.column].levels)):
        yield from _in_encoded_columns(encoder, rest | {(factor, level)}, -sign)


def reference_columns(sample: Sample) -> dict[Pieces, Vector]:
    """The dummy columns that the encoder leaves out, but for any that is the same in every row.

    A lone column of two categories is passed over. Its one dummy treats both categories alike.
    """
    encoder = sample.encoder
    column_of = encoder.part_columns(sample.values, sample.rows)
    columns = {}
    for term in encoder.terms:
        is_yes_or_no = len(term) == 1 and len(encoder.features[term[0].column].levels) == 2
        for pieces in every_column_of(encoder, term):
            if not is_yes_or_no and frozenset(pieces) not in encoder.positions:
                columns[pieces] = multiply(map(column_of, pieces))
    return {pieces: column for pieces, column in columns.items() if min(column) < max(column)}
