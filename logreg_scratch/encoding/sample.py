"""The training rows, once they have been read. SGD and the exact fit take their numbers here."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import isfinite
from typing import Self

from ..errors import DataError, Names, Setting, notice, repeat_notices
from ..output.layout import plural
from ..solver.algebra import Matrix, Vector
from ..solver.design import ScaledColumn, standardize
from ..tables import inputs
from ..tables.categories import Categories
from ..tables.cells import Cell, count_cells, loosely
from ..tables.columns import Column
from ..tables.inputs import Rows, Values, as_table, as_values, row_weights
from ..tables.table import columns_named, find_column, find_columns
from .counts import Counts
from .encoder import Encoder
from .features import read_features
from .labels import code_labels, find_classes, label_reading, several
from .terms import Term, parse_terms

Columns = Iterable[str | int]
Reference = Mapping[str, Cell] | Mapping[int, Cell] | Cell
NO_ROWS_LEFT = "No rows are left: each has a gap, no label or a weight of zero."


@dataclass
class Sample:
    """Some rows, column by column. What training learns from them is worked out on first use."""

    names: list[str]  # Of all the columns of X.
    features: list[Column]
    identifiers: list[int]
    label: Column  # Its levels are the classes, in the order that the fit gives them.
    spellings: list[str]  # How the file wrote the labels.
    frequencies: Vector  # How many rows each row stands for.
    rows: Sequence[int]  # The rows' positions in X.
    terms: list[Term] | None
    references: dict[int | None, Cell]  # By column. The label's is under None.
    from_file: bool
    n_dropped: int = 0
    counts: Counts | None = None  # If y held pairs of counts. Then a row of X is here up to twice.

    def subset(self, places: Sequence[int]) -> Self:
        return replace(
            self,
            features=[feature.subset(places) for feature in self.features],
            label=self.label.subset(places),
            frequencies=[self.frequencies[i] for i in places],
            rows=[self.rows[i] for i in places],
        )

    def in_order(self, classes: list[Cell]) -> Self:
        return replace(self, label=replace(self.label, levels=classes))

    def class_totals(self) -> dict[Cell, float]:
        """How many rows each class has, counted by their frequencies."""
        return self.totals(self.label, self.label.levels)

    def totals(self, column: Column, values: Iterable[Cell]) -> dict[Cell, float]:
        """How many rows have each of a column's values, counted by their frequencies."""
        totals = dict.fromkeys(values, 0.0)
        for cell, frequency in zip(column.cells, self.frequencies):
            totals[cell] += frequency
        return totals

    @cached_property
    def classes(self) -> list[Cell]:
        """Those that occur in these rows."""
        present = set(self.label.cells)
        return several([label for label in self.label.levels if label in present])

    @cached_property
    def codes(self) -> list[int]:
        return code_labels(self.label.cells, self.classes)

    @cached_property
    def encoder(self) -> Encoder:
        learned = [
            f.learn(self.frequencies, self.references.get(f.position)) for f in self.features
        ]
        return Encoder(self.names, learned, self.terms)

    @cached_property
    def values(self) -> dict[int, Vector]:
        """Each feature's numbers, or its levels' positions, with the gaps filled."""
        return self.encoder.complete({f.position: f.cells for f in self.features})

    @cached_property
    def encoded(self) -> Matrix:
        """The columns of numbers that the coefficients multiply."""
        return self.encoder.expand(self.values, self.rows)

    @cached_property
    def scaled(self) -> list[ScaledColumn]:
        """The same columns in standard units, as the exact fit takes them."""
        scaled = standardize(self.encoded, self.frequencies)
        if not all(isfinite(column.divisor) for column in scaled):
            raise DataError("A column's values are so large that they overflow. Use larger units.")
        return scaled


def read_sample(
    X: Rows,
    y: Values,
    sample_weight: Values | None = None,
    categorical: Columns | None = (),
    terms: Columns | None = None,
    reference: Reference = None,
) -> Sample:
    """Read the columns that are to be used, in the rows that have a label and a weight."""
    table = as_table(X)
    y = inputs.as_series(y)
    labels = as_values(y)
    inputs.check_same_rows(X, len(table), "y", y, len(labels))
    weights = row_weights(X, len(table), sample_weight)
    label_name = str(getattr(y, "name", None) or table.label)
    known_classes = inputs.declared_categories(y) or label_reading(table, table.label)
    parsed_terms = None if terms is None else parse_terms(terms, table.columns)
    references = _references(reference, table.columns, label_name)
    repeat_notices(table.notices)

    rows = _labelled_rows(labels, known_classes, weights)
    if len(rows) < len(labels):
        table = table.with_rows([table[i] for i in rows])
        labels = [labels[i] for i in rows]
        weights = [weights[i] for i in rows]

    as_categories = set(find_columns(table.columns, () if categorical is None else categorical))
    as_categories |= {j for j in references if j is not None}
    features, identifiers = read_features(table, labels, rows, as_categories, parsed_terms)
    if parsed_terms is not None:  # A term of an empty column is left out along with it.
        used = {feature.position for feature in features}
        parsed_terms = [term for term in parsed_terms if all(f.column in used for f in term)]

    if not all(weights):
        weighed = [place for place, weight in enumerate(weights) if weight > 0]
        features = [feature.subset(weighed) for feature in features]
        rows = [rows[place] for place in weighed]
        labels = [labels[place] for place in weighed]
        weights = [weights[place] for place in weighed]

    classes = find_classes(labels, known_classes, label_name)
    cells = [classes[k] for k in code_labels(labels, classes)]
    return Sample(
        names=table.columns,
        features=features,
        identifiers=identifiers,
        label=Column(len(table.columns), label_name, known_classes, cells=cells, levels=classes),
        spellings=table.spellings,
        frequencies=weights,
        rows=rows,
        terms=parsed_terms,
        references=references,
        from_file=table.from_file,
    )


def read_sample_of_counts(
    X: Rows, counts: Counts, categorical: Columns, terms: Columns | None, reference: Reference
) -> Sample:
    """The same for a table of counts, where each row is there once for each class that it has."""
    table = as_table(X)
    expanded = table.with_rows(counts.twice(table))
    labels = counts.labels()
    sample = read_sample(expanded, labels, counts.frequencies(), categorical, terms, reference)
    positions = counts.twice(range(len(table)))
    sample = replace(sample, rows=[positions[i] for i in sample.rows], counts=counts)
    _announce_counts_among_features(sample, counts)
    return sample


def _announce_counts_among_features(sample: Sample, counts: Counts) -> None:
    """The columns of counts are easily left in X. But in a small table they can match by chance."""
    outcomes = [[column[i] for i in sample.rows] for column in (counts.successes, counts.failures)]
    names = [feature.name for feature in sample.features if feature.cells in outcomes]
    if names:
        notice(
            "Used as a feature, though it equals the successes or the failures in every row: ",
            Names(names),
            ". If it holds those counts, it gives the outcome away. Leave it out of X, or of ",
            Setting("terms"),
            kind="counts",
        )


def _labelled_rows(labels: list[Cell], classes: Categories, weights: Vector) -> list[int]:
    """The positions of the rows that have a label."""
    gaps = set(filter(classes.is_gap, count_cells(labels)))
    rows = [i for i, label in enumerate(labels) if label not in gaps]
    if not any(weights[i] for i in rows):
        raise DataError(NO_ROWS_LEFT, kind="rows")
    n_lost = len(labels) - len(rows)
    if n_lost:
        notice(f"Left out {plural(n_lost, 'row')} without a label.", kind="unlabelled")
    return rows


def _references(reference: Reference, columns: list[str], label: str) -> dict[int | None, Cell]:
    """The reference category of some columns, by position, and under None the reference class."""
    if reference is None:
        return {}
    if not isinstance(reference, Mapping):
        return {None: reference}
    levels: dict[int | None, Cell] = {}
    for name, level in reference.items():
        if loosely(name) == loosely(label) and not columns_named(columns, str(name)):
            levels[None] = level
        else:
            levels[find_column(columns, name)] = level
    return levels
