"""The training rows, read once. SGD, the exact fit and every fold take their numbers from here.

Gaps are the hard part. By default the exact fit uses the complete rows, as R does: filled values
would be taken as observed, and make other columns look significant. But where that would lose over
half of any class, the gaps are filled and the fit gives no standard errors.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from ..errors import DataError, Names, Part, Setting, notice
from ..output.layout import listing, plural
from ..solver.algebra import Matrix, Vector
from . import inputs
from .cells import Cell, count_cells, loosely, spell
from .columns import Column, announce_dates, as_tick_boxes, mark_counters, read_column, read_each
from .encoder import Encoded, Encoder
from .identifiers import are_grouped_counts, share_to_suspect
from .inputs import Rows, Values, as_table, as_values, features_and_labels, row_weights
from .labels import code_labels, find_classes, label_reading, several
from .numbers import row_number
from .probabilities import flag_order
from .table import Table, columns_named, find_column, find_columns, transpose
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
    n_dropped: int = 0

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
        totals = dict.fromkeys(self.label.levels, 0.0)
        for label, frequency in zip(self.label.cells, self.frequencies):
            totals[label] += frequency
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


def read_sample(
    X: Rows,
    y: Values,
    sample_weight: Values | None = None,
    categorical: Columns | None = (),
    terms: Columns | None = None,
    reference: Reference = None,
) -> Sample:
    """Read the columns that are to be used, in the rows that have a label and a weight."""
    table, labels = as_table(X), as_values(y)
    inputs.check_same_rows(X, len(table), "y", y, len(labels))
    weights = row_weights(X, len(table), sample_weight)
    name = str(getattr(y, "name", None) or table.label)
    known = inputs.declared_categories(y) or label_reading(table, table.label)
    parsed = None if terms is None else parse_terms(terms, table.columns)
    references = _references(reference, table.columns, name)

    gaps = set(filter(known.is_gap, count_cells(labels)))
    rows = [i for i, label in enumerate(labels) if label not in gaps]
    counted = [place for place, i in enumerate(rows) if weights[i]]
    if not counted:
        raise DataError(NO_ROWS_LEFT, kind="rows")
    if n_lost := len(labels) - len(rows):
        notice(f"Left out {plural(n_lost, 'row')} without a label.", kind="unlabelled")
        table = table.with_rows([table[i] for i in rows])
    forced = {*find_columns(table.columns, () if categorical is None else categorical), *references}
    chosen = None if parsed is None else {factor.column for term in parsed for factor in term}
    columns = _read_columns(table, rows, forced, chosen)
    ids = [column.position for column in columns if column.role == "identifier"]
    doubtful = {j for j in ids if share_to_suspect(table.columns[j]) is None}
    if doubtful and are_grouped_counts(table, [labels[i] for i in rows]):
        columns = _read_columns(table, rows, forced | doubtful, chosen)
        ids = [j for j in ids if j not in doubtful]
    features = _usable(columns, from_file=bool(table.spellings))
    if len(counted) < len(rows):
        features, rows = [f.subset(counted) for f in features], [rows[place] for place in counted]
    if parsed is not None:  # A term of an empty column goes with it.
        used = {feature.position for feature in features}
        parsed = [term for term in parsed if all(factor.column in used for factor in term)]

    labels, weights = [labels[i] for i in rows], [weights[i] for i in rows]
    classes = find_classes(labels, known, name)
    cells = [classes[k] for k in code_labels(labels, classes)]
    label = Column(len(table.columns), name, known, cells=cells, levels=classes)
    return Sample(
        table.columns, features, ids, label, table.spellings, weights, rows, parsed, references
    )


def _references(reference: Reference, columns: list[str], label: str) -> dict[int | None, Cell]:
    """The reference category of some columns and, under None, the reference class."""
    levels: dict[int | None, Cell] = {}
    for name, level in reference.items() if isinstance(reference, Mapping) else ():
        is_label = loosely(name) == loosely(label) and not columns_named(columns, str(name))
        levels[None if is_label else find_column(columns, name)] = level
    return levels if isinstance(reference, Mapping | None) else {None: reference}


def _read_columns(
    table: Table, rows: list[int], categorical: Collection[int | None], chosen: set[int] | None
) -> list[Column]:
    """Read every column, or only those that the terms have `chosen`."""
    keep = chosen or {j for j, name in enumerate(table.columns) if name in table.keep}
    repeats, cells = Counter(table.columns), transpose(table)

    def read(j: int) -> Column:
        name = table.columns[j]
        before = table.known.get(name) if repeats[name] == 1 else None
        column = read_column(
            j, name, cells[j], before, j in keep, j in categorical, lambda i: row_number(rows[i])
        )
        if column.role == "date" and j in keep:
            problem = f"{column.name!r} holds dates. Make it a number, or leave it out of "
            raise DataError(problem, Setting("terms" if chosen else "features"), kind="dates")
        return column if before and before.role == "settled" else as_tick_boxes(column)

    columns = read_each(read, range(len(cells)) if chosen is None else sorted(chosen))
    mark_counters(columns, keep)
    return columns


def _usable(columns: Sequence[Column], from_file: bool) -> list[Column]:
    """The features among some columns. The others are named in notices."""
    features = [column for column in columns if column.role == "feature"]
    remedy: list[Part] = ["give the rows as Table(rows, columns, keep=[its name])."]
    if from_file:
        remedy = ["list it in ", Setting("features"), " when loading."]
    if columns and not features:
        roles = {"identifier": "names the rows", "date": "holds dates", "empty": "is empty"}
        why = Names(f"{column.name} {roles[column.role]}" for column in columns)
        cure = ". Add numbers, or categories that recur. To use one as it is, ", *remedy
        raise DataError("No column can serve as a feature: ", why, *cure, kind="no features")
    for column in columns:
        names = Names([column.name])
        if column.role == "identifier":
            advice = ". To keep one, ", *remedy
            notice("Left out as identifiers, not features: ", names, *advice, kind="identifiers")
        elif column.role == "date":
            announce_dates(column.name)
        elif column.role == "empty":
            notice("Left out, because every cell is a gap: ", names, ".", kind="empty")
    return features


def without_gaps(sample: Sample, missing: str) -> Sample:
    """The complete rows or, if the gaps are to be filled, all the rows."""
    with_gaps = [feature for feature in sample.features if feature.count_gaps()]
    if not with_gaps or missing == "fill":
        return sample
    # A column that never varies has no estimate, and so should cost no rows.
    costly = [feature for feature in with_gaps if len(set(feature.cells)) > 2]
    rows = zip(sample.rows, *(feature.cells for feature in costly))
    complete = sample.subset([place for place, cells in enumerate(rows) if None not in cells])
    n_rows, n_dropped = len(sample.rows), len(sample.rows) - len(complete.rows)
    kept = complete.class_totals()
    if missing == "auto" and any(kept[k] < n / 2 for k, n in sample.class_totals().items()):
        cause = "Using complete rows alone would lose over half of a class, so gaps are filled and"
        cure = " there are no standard errors. To have them, leave out the columns with most gaps: "
        worst = Names(f.name for f in sorted(costly, key=Column.count_gaps, reverse=True))
        notice(cause, cure, worst, ".", kind="too many gaps")
        return sample
    if not complete.rows:
        raise DataError(NO_ROWS_LEFT, kind="rows")
    if costly:
        problem = f"Rows with gaps were left out of the fit ({n_dropped:,} of {n_rows:,})."
        names = Names(feature.name for feature in costly)
        advice = ". To use every row, say ", Setting("missing", "fill"), "."
        notice(f"{problem} The gaps are in: ", names, *advice, kind="gaps dropped")
    for whole, feature in zip(sample.features, complete.features):
        if feature.count_gaps():  # It never varies, so its gaps get its one value.
            value = next((cell for cell in whole.cells if cell is not None), 0.0)
            feature.cells = [value] * len(feature.cells)
    return replace(complete, n_dropped=n_dropped)


def encode_test_rows(test: object, encoder: Encoder) -> Encoded:
    """An algorithm's test rows end in their label or in None, unless they were loaded without one.

    Where they and the training rows have names, the encoder picks the columns by name.
    """
    if isinstance(test, Sample):  # A fold of rows that have been read.
        return encoder.as_rows({f.position: f.cells for f in test.features}, test.rows)
    if isinstance(test, list) and not test:
        return []
    table = as_table(test)
    by_name = table.named and encoder.named and table.columns[:-1] != encoder.columns
    return encoder.encode(table if by_name or not table.labelled else features_and_labels(table)[0])


def whole_chances(chances: list[Any], classes: list[Cell], train: object) -> list[Any]:
    """An algorithm's probabilities. A fold's must be for all the classes, or they would shift."""
    if isinstance(train, Sample) and (lost := set(train.label.levels) - set(classes)):
        cause = f"A fold has no complete training row of class {listing(map(spell, lost))}, and so"
        raise DataError(cause, " no probability for it. Add rows, or fill the gaps.", kind="label")
    return flag_order(chances, classes)
