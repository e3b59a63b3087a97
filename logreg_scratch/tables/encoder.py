"""The encoder: learn from training rows how cells become numbers, then apply it to any row."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from math import prod
from operator import mul
from typing import Any

from ..errors import DataError, Names, Setting, check_size, notice, notices_once
from ..output.layout import plural
from ..solver.algebra import Vector
from .cells import Cell, spell
from .columns import Column, unit_of
from .inputs import as_table, features_and_labels
from .numbers import all_finite
from .table import Table, are_named, find_column, transpose
from .terms import Factor, Term

Piece = tuple[Factor, int | None]  # A factor and, if it is categorical, which of its levels.
Encoded = Sequence[Sequence[float]]  # Rows of numbers, one for each encoded column.


class Encoder:
    """A number stays a number. A category becomes 0/1 columns, one for each level but the first.

    `terms` are products of factors, and `parts` says what each encoded column is the product of.

    >>> rows = Table([[1.0, "red"], [3.0, "blue"], [2.0, "red"]], ["size", "colour"])
    >>> from .sample import read_sample
    >>> encoder = read_sample(rows, [0, 1, 1]).encoder
    >>> encoder.names, encoder.encode(rows)
    (['size', 'colour=red'], [(1.0, 1.0), (3.0, 0.0), (2.0, 1.0)])
    """

    def __init__(
        self, columns: list[str], features: Sequence[Column], terms: list[Term] | None = None
    ) -> None:
        self.columns, self.named = list(columns), are_named(columns)
        self.features = {feature.position: feature for feature in features}
        self.terms = [[Factor(j)] for j in self.features] if terms is None else terms
        written = {frozenset(), *map(frozenset, self.terms)}  # The intercept is always a term.
        self.parts: list[tuple[Piece, ...]] = []
        self.term_of: list[int] = []  # For each encoded column, the term that it belongs to.
        for t, term in enumerate(self.terms):
            choices = [self._parts_of(factor, term, written) for factor in reversed(term)]
            check_size(100 * prod(map(len, choices)), f"The term {self.term_name(term)}")
            self.parts += [parts[::-1] for parts in product(*choices)]  # The first varies fastest.
            self.term_of += [t] * (len(self.parts) - len(self.term_of))
        self.names = [":".join(map(self.part_name, parts)) for parts in self.parts]
        self._unlogged = sorted({f.column for term in self.terms for f in term if not f.logged})
        self._copies = self.plain_columns() == list(range(len(columns)))

    def plain_columns(self) -> list[int] | None:
        """The positions of the encoded columns in X, if each is a column of X as it stands."""
        sources = [parts[0][0].column for parts in self.parts]
        return sources if self.parts == [((Factor(j), None),) for j in sources] else None

    def _parts_of(self, factor: Factor, term: Term, written: set[frozenset[Factor]]) -> list[Piece]:
        """A reference level is left out only if the rest of its term is a term too."""
        feature = self.features[factor.column]
        if not feature.levels:
            return [(factor, None)]
        if not factor.plain:
            cause = f"{feature.name!r} holds categories, so {factor.label(feature.name)} means"
            raise DataError(cause, " nothing. Change ", Setting("terms"), kind="terms")
        rest = frozenset(term) - {factor}
        return [(factor, k) for k in range(rest in written, len(feature.levels))]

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
            source = {j: find_column(table.columns, self.columns[j]) for j in self.features}
            places = [source.get(j) for j in range(len(self.columns))]
            rows = [[None if j is None else row[j] for j in places] for row in table]
        else:
            if len(table.columns) != len(self.columns):
                raise DataError(
                    f"The training rows had {plural(len(self.columns), 'feature')}, but these have "
                    f"{len(table.columns)}. Give the same columns, in the same order.",
                    kind="columns",
                )
            if table.named:
                message = "The training rows had no column names, so these are matched by position."
                notice(message, kind="names")
            source, rows = {j: j for j in self.features}, table
        aligned = Table(rows, self.columns)
        for j, place in source.items():
            if known := table.known.get(table.columns[place]):
                aligned.known[self.columns[j]] = known
        return aligned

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

    def _announce_far_values(self, values: Mapping[int, Sequence[Any]]) -> None:
        far = {}
        for j in self._unlogged:  # A logarithm is the usual cure for a long tail.
            words = self.features[j].describe_far_value(values[j])
            if words:
                far[self.features[j].name] = words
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
        """A function that gives any part's column. Each factor is worked out once."""
        check_size(len(rows) * len(self.parts), "With a column for each category, the table")
        made: dict[Factor, list[Vector]] = {}

        def column(part: Piece) -> Vector:
            factor, level = part
            if factor not in made:
                feature, cells = self.features[factor.column], values[factor.column]
                if feature.levels:
                    made[factor] = _indicators(cells, len(feature.levels))
                else:
                    made[factor] = [factor.apply(cells, feature.name, rows)]
            return made[factor][level or 0]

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
        if type(X) is list and self._copies and _are_numbers(X, len(self.columns)):
            return self._as_they_are(X)
        table = self.align(as_table(X))
        has_units = any(map(unit_of, table.known.values()))  # They must be checked against ours.
        if self._copies and not has_units and _are_numbers(table, len(self.columns)):
            return self._as_they_are(table)
        with notices_once():
            columns = self.expand(self.complete(self.read(table)), range(len(table)))
        return list(zip(*columns)) if columns else [()] * len(table)

    def _as_they_are(self, rows: Sequence[Any]) -> Encoded:
        self._announce_far_values(dict(enumerate(transpose(rows))))
        return rows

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


def _are_numbers(rows: Sequence[Sequence[Any]], width: int) -> bool:
    """Are these rows of finite numbers, so many in each? Then there is nothing to encode."""
    plain = set(map(type, rows)) <= {list, tuple} and set(map(len, rows)) <= {width}
    return plain and all_finite(map(sum, rows))


def _indicators(codes: Vector, n_levels: int) -> list[Vector]:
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
