"""The encoder: learn from training rows how cells become numbers, then apply it to any row."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from math import prod
from operator import mul
from typing import Any, cast

from ..errors import DataError, Names, Setting, check_size, notice, notices_once
from ..output.layout import plural
from ..solver.algebra import Vector
from ..tables.cells import Cell, spell
from ..tables.columns import Column, unit_of
from ..tables.inputs import as_table, features_and_labels
from ..tables.numbers import all_finite
from ..tables.table import Table, are_named, find_column, is_unnamed, transpose
from ..tables.typical import BLOCK, Range, all_within, within_reach
from .terms import Factor, Term

Piece = tuple[Factor, int | None]  # A factor and, if it is categorical, which of its levels.
Encoded = Sequence[Sequence[float]]  # Rows of numbers, one for each encoded column.

ROWS_ASSUMED = 100  # A term is refused at once if it would pass the limit in even so few rows.


class Encoder:
    """Turns a row's cells into the numbers that the coefficients multiply.

    A number stays a number. A column of categories becomes a 0/1 column for each category (level),
    which is called one-hot encoding. Those are dummy variables. The first level, the reference,
    gets none: the intercept stands for it, and the others are measured against it.

    columns   the names of the training rows' columns
    features  what was learned of each column that is used, by its position
    terms     what is fitted: each term is one factor, such as Age, or a product, such as Sex:Age
    parts     for each encoded column, the pieces that it is the product of
    term_of   for each encoded column, the position of the term that it belongs to
    names     the names of the encoded columns
    positions the position of each encoded column, by the set of its pieces

    >>> rows = Table([[1.0, "red"], [3.0, "blue"], [2.0, "red"]], ["size", "colour"])
    >>> from .sample import read_sample
    >>> encoder = read_sample(rows, [0, 1, 1]).encoder
    >>> encoder.names, encoder.encode(rows)
    (['size', 'colour=red'], [(1.0, 1.0), (3.0, 0.0), (2.0, 1.0)])
    """

    def __init__(
        self, columns: list[str], features: Sequence[Column], terms: list[Term] | None = None
    ) -> None:
        self.columns = list(columns)
        self.named = are_named(columns)
        self.features = {feature.position: feature for feature in features}
        self.terms = [[Factor(j)] for j in self.features] if terms is None else terms
        self.parts: list[tuple[Piece, ...]] = []
        self.term_of: list[int] = []
        all_terms = {frozenset(), *map(frozenset, self.terms)}  # The empty one is the intercept.
        for t, term in enumerate(self.terms):
            for pieces in self._columns_of(term, all_terms):
                self.parts.append(pieces)
                self.term_of.append(t)
        self.names = [":".join(map(self.part_name, pieces)) for pieces in self.parts]
        self._ranges = self._ranges_to_watch()
        self.positions = {frozenset(pieces): k for k, pieces in enumerate(self.parts)}
        self._changes_nothing = self.plain_columns() == list(range(len(columns)))

    def _ranges_to_watch(self) -> list[tuple[int, Range, Range]]:
        """The position, usual range and reach of each column in which a value can be far off.

        A logarithm tames far-off values, and a constant column has no slope for them to act on.
        """
        unlogged = {factor.column for term in self.terms for factor in term if not factor.logged}
        ranges = []
        for j in sorted(unlogged):
            usual = self.features[j].usual
            if usual is not None and usual[0] < usual[1]:
                ranges.append((j, usual, within_reach(usual)))
        return ranges

    def plain_columns(self) -> list[int] | None:
        """The positions of the encoded columns in X, if each is a column of X as it stands."""
        positions = []
        for (factor, level), *others in self.parts:
            if others or level is not None or not factor.plain:
                return None
            positions.append(factor.column)
        return positions

    def _columns_of(self, term: Term, all_terms: set[frozenset[Factor]]) -> list[tuple[Piece, ...]]:
        """A term's encoded columns: one for each way to take a piece from each of its factors."""
        choices = [self._pieces_of(factor, term, all_terms) for factor in reversed(term)]
        n_columns = prod(map(len, choices))
        check_size(ROWS_ASSUMED * n_columns, f"The term {self.term_name(term)}")
        # Reversed twice, so that the first factor's levels change fastest, as they do in R.
        return [tuple(reversed(pieces)) for pieces in product(*choices)]

    def _pieces_of(
        self, factor: Factor, term: Term, all_terms: set[frozenset[Factor]]
    ) -> list[Piece]:
        """A number is one piece. A column of categories has a piece for each level.

        The reference level is left out if the rest of the term is a term too, and so stands for it.
        Beside the term Age, the term Sex:Age needs only Sex=male:Age.
        """
        feature = self.features[factor.column]
        if not feature.levels:
            return [(factor, None)]
        if not factor.plain:
            raise DataError(
                f"{feature.name!r} holds categories, so {factor.label(feature.name)} means "
                "nothing. Change ",
                Setting("terms"),
                kind="terms",
            )
        rest_of_term = frozenset(term) - {factor}
        first_level = 1 if rest_of_term in all_terms else 0
        return [(factor, k) for k in range(first_level, len(feature.levels))]

    def part_name(self, part: Piece) -> str:
        factor, k = part
        feature = self.features[factor.column]
        if k is None:
            return factor.label(feature.name)
        level = feature.levels[k]
        return f"{feature.name}={'(gap)' if level is None else spell(level)}"

    def term_name(self, term: Term) -> str:
        return ":".join(self.part_name((factor, None)) for factor in term)

    def align(self, table: Table, by_name: bool = False) -> Table:
        """Put new rows' cells where the training rows had them: by name, if both have names."""
        if table.columns == self.columns:
            return table
        if by_name or (table.named and self.named):
            names = self.names_among(table.columns)
            source = {j: find_column(table.columns, names[j]) for j in self.features}
            places = [source.get(j) for j in range(len(self.columns))]
            rows = [[None if j is None else row[j] for j in places] for row in table]
        else:
            self._check_positions(table)
            source = {j: j for j in self.features}
            rows = table
        aligned = Table(rows, self.columns)
        for j, place in source.items():
            if table.columns[place] in table.known:
                aligned.known[self.columns[j]] = table.known[table.columns[place]]
        return aligned

    def names_among(self, new_columns: list[str]) -> list[str]:
        """What the training columns are called in new rows.

        Those without a name are matched in order. Where the label is gone, their places shift.
        """
        unnamed = [j for j, name in enumerate(self.columns) if is_unnamed(name)]
        new_names = list(filter(is_unnamed, new_columns))
        renamed = dict(zip(unnamed, new_names)) if len(unnamed) == len(new_names) else {}
        return [renamed.get(j, name) for j, name in enumerate(self.columns)]

    def _check_positions(self, table: Table) -> None:
        """Columns that cannot be matched by name must be as many as the training rows had."""
        if len(table.columns) != len(self.columns):
            raise DataError(
                f"The training rows had {plural(len(self.columns), 'feature')}, but these have "
                f"{len(table.columns)}. Give the same columns, in the same order.",
                kind="columns",
            )
        if table.named:
            notice(
                "The training rows had no column names, so these are matched by position.",
                kind="names",
            )

    def read(self, table: Table) -> dict[int, list[Cell]]:
        """Each feature's cells in some new rows, read as the training rows were."""
        table = self.align(table)
        columns = transpose(table)
        return {
            j: feature.read(columns[j], table.known.get(self.columns[j]))
            for j, feature in self.features.items()
        }

    def complete(self, cells: Mapping[int, list[Cell]]) -> dict[int, Vector]:
        """Each feature's values with the gaps filled, for training rows and new rows alike."""
        values = {j: feature.complete(cells[j]) for j, feature in self.features.items()}
        self._announce_far_values(values)
        return values

    def _announce_far_values(self, values: Mapping[int, Vector]) -> None:
        """Give a notice if some feature's values, by its position, lie far outside its range."""
        far = {}
        for j, (low, high), (lowest, highest) in self._ranges:
            smallest = min(values[j])
            largest = max(values[j])
            if smallest < lowest or largest > highest:
                name = self.features[j].name
                value = largest if largest > highest else smallest
                far[name] = f"{name} has {value:.10g} (usually {low:.6g} to {high:.6g})"
        if far:
            notice(
                "Some values lie far outside the usual range of the training rows: ",
                Names(far),
                ". They are used as they are, and can sway a fit or a prediction. Look for a "
                "typing slip, a code for a missing value, other units, or rows not scaled alike.",
                kind="far value",
            )

    def part_columns(
        self, values: Mapping[int, Vector], rows: Sequence[int]
    ) -> Callable[[Piece], Vector]:
        """A function that gives any piece's column of numbers. Each factor is worked out once."""
        check_size(len(rows) * len(self.parts), "With a column for each category, the table")
        made: dict[Factor, list[Vector]] = {}

        def column(part: Piece) -> Vector:
            factor, level = part
            if factor not in made:
                feature = self.features[factor.column]
                cells = values[factor.column]
                if feature.levels:
                    made[factor] = _one_hot(cells, len(feature.levels))
                else:
                    made[factor] = [factor.apply(cells, feature.name, rows)]
            return made[factor][0 if level is None else level]

        return column

    def expand(self, values: Mapping[int, Vector], rows: Sequence[int]) -> list[Vector]:
        """The encoded columns, from each feature's complete values. `rows` are their positions."""
        column = self.part_columns(values, rows)
        encoded = [multiply(map(column, parts)) for parts in self.parts]
        for name, parts, numbers in zip(self.names, self.parts, encoded):
            if len(parts) > 1 and not all_finite(numbers):
                raise DataError(f"The product {name} overflows. Use larger units.", kind="terms")
        return encoded

    def encode(self, X: object) -> Encoded:
        """New rows as numbers. Rows that hold nothing but the numbers already are left alone."""
        if isinstance(X, list) and not X:
            return []
        if type(X) is list and self._need_no_work(X):
            return X
        table = self.align(as_table(X))
        has_units = any(map(unit_of, table.known.values()))  # They must be checked against ours.
        if not has_units and self._need_no_work(table):
            return cast(Encoded, table)
        with notices_once():
            columns = self.expand(self.complete(self.read(table)), range(len(table)))
        return list(zip(*columns)) if columns else [()] * len(table)

    def _need_no_work(self, rows: Sequence[Any]) -> bool:
        """Are these rows the encoded numbers already, all finite, and none of them far off?"""
        if not self._changes_nothing:
            return False
        are_plain = set(map(type, rows)) <= {list, tuple}
        if not are_plain:
            return False
        widths = set(map(len, rows))
        if widths != {len(self.columns)}:
            return False
        rows = list(rows)  # A Table's slices are slow to make.
        for start in range(0, len(rows), BLOCK):
            columns = list(zip(*rows[start : start + BLOCK]))
            if not all(map(all_finite, columns)):
                return False
            if not all(all_within(columns[j], reach) for j, _usual, reach in self._ranges):
                return False
        return True

    def encode_test_rows(self, test: object) -> Encoded:
        """The same for an algorithm's test rows, which end in their label or in None.

        Rows that were loaded with label=False have no such cell. Rows whose names differ from the
        training rows' are matched by name, so it does not matter where their label is.
        """
        if isinstance(test, list) and not test:
            return []
        table = as_table(test)
        by_name = table.named and self.named and table.columns[:-1] != self.columns
        if by_name or not table.labelled:
            return self.encode(table)
        X, _labels = features_and_labels(table)
        return self.encode(X)


def _one_hot(codes: Vector, n_levels: int) -> list[Vector]:
    """A column for each level, with 1 in that level's rows and 0 in the others."""
    columns = [[0.0] * len(codes) for _ in range(n_levels)]
    for i, code in enumerate(codes):
        columns[code][i] = 1.0  # type: ignore[call-overload]
    return columns


def multiply(columns: Iterable[Vector]) -> Vector:
    """The product of some columns, row by row."""
    result, *others = columns
    for other in others:
        result = list(map(mul, result, other))
    return result
