"""Which columns of a table are features, and what is said about those that are left out."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from ..errors import DataError, Names, Part, Setting, held_notices, notice
from ..tables.cells import Cell
from ..tables.columns import Column
from ..tables.identifiers import are_grouped_counts, share_to_suspect
from ..tables.inputs import features_and_labels
from ..tables.kinds import announce_dates, as_tick_boxes, leading_counters, read_column, read_each
from ..tables.numbers import Numbers, row_number
from ..tables.numerals import is_amount
from ..tables.table import Table, transpose
from .terms import Term

WHY_LEFT_OUT = {"identifier": "names the rows", "date": "holds dates", "empty": "is empty"}


def read_features(
    X: Table,
    labels: Sequence[Cell],
    rows: Sequence[int],
    as_categories: set[int],
    terms: list[Term] | None,
) -> tuple[list[Column], list[int]]:
    """The features of X, and the positions of its identifiers. Notices name what is left out.

    `rows` gives each row's position in the user's table, for an error.
    """
    columns = _read_columns(X, rows, as_categories, terms)
    identifiers = [column for column in columns if column.role == "identifier"]
    # In a table of grouped counts no category recurs much, so only a name can mark an identifier.
    doubtful = {c.position for c in identifiers if share_to_suspect(X.columns[c.position]) is None}
    if doubtful and are_grouped_counts(X, labels):
        columns = _read_columns(X, rows, as_categories | doubtful, terms)
        identifiers = [column for column in identifiers if column.position not in doubtful]

    features = [column for column in columns if column.role == "feature"]
    if columns and not features:
        raise DataError(
            "No column can serve as a feature: ",
            Names(f"{column.name} {WHY_LEFT_OUT[column.role]}" for column in columns),
            ". Add numbers, or categories that recur.",
            *_how_to_keep(X, identifiers),
            kind="no features",
        )
    for column in columns:
        if column.role == "identifier":
            announce_identifiers(X, [column])
        elif column.role == "date":
            announce_dates(column.name)
        elif column.role == "empty":
            names = Names([column.name])
            notice("Left out, because every cell is a gap: ", names, ".", kind="empty")
    return features, [column.position for column in identifiers]


def find_identifiers(dataset: Table) -> list[Column]:
    """The columns that name the rows, in a table of numbers whose last column is the label."""
    if _is_anonymous(dataset):
        return []
    X = features_and_labels(dataset)[0] if dataset.labelled else dataset
    with held_notices():
        columns = _read_columns(X, range(len(X)), as_categories=(), terms=None)
    return [column for column in columns if column.role == "identifier"]


def _read_columns(
    X: Table, rows: Sequence[int], as_categories: Collection[int], terms: list[Term] | None
) -> list[Column]:
    """Read every column or, if there are terms, only the columns that they use."""
    if terms is None:
        wanted = list(range(len(X.columns)))
        keep = {j for j, name in enumerate(X.columns) if name in X.keep}
    else:
        keep = {factor.column for term in terms for factor in term}
        wanted = sorted(keep)
    times_named = Counter(X.columns)
    cells = transpose(X)

    def read(j: int) -> Column:
        name = X.columns[j]
        before = X.known.get(name) if times_named[name] == 1 else None
        column = read_column(
            j,
            name,
            cells[j],
            before=before,
            keep=j in keep,
            categorical=j in as_categories,
            where=lambda i: row_number(rows[i]),
        )
        if column.role == "date" and j in keep:
            raise DataError(
                f"{column.name!r} holds dates, which cannot be a feature. Make it a number, or "
                "leave it out of the columns that you named.",
                kind="dates",
            )
        if before is not None and before.settled:
            return replace(column, gapless=before.gapless)
        return as_tick_boxes(column)

    try:
        columns = read_each(read, wanted)
    except DataError as error:
        only_words = all(isinstance(cell, str) and not is_amount(cell) for cell in X[0])
        if error.setting != "text" or not only_words:
            raise
        raise DataError(
            *error.parts,
            " If the first row is a header, leave it out: dataset[1:].",
            kind=error.kind,
        ) from None
    for counter in leading_counters(columns, keep):
        if _is_anonymous(X) and all(isinstance(c.reading, Numbers) for c in columns):
            _announce_kept_counter(counter)
        else:
            counter.role = "identifier"
    return columns


def _is_anonymous(table: Table) -> bool:
    """Is this a plain list of rows, with no names and no file behind it?

    If it holds only numbers, then all of them are used, as the eight tutorial modules use them.
    """
    return not table.named and not table.known


def _announce_kept_counter(column: Column) -> None:
    notice(
        "Used as a feature, though it counts up like a row number: ",
        Names([column.name]),
        ". If it only numbers the rows, remove it: in sorted rows it gives the label away.",
        kind="counter",
    )


def announce_identifiers(table: Table, columns: Sequence[Column]) -> None:
    notice(
        "Left out as identifiers, not features: ",
        Names(column.name for column in columns),
        ".",
        *_how_to_keep(table, columns),
        kind="identifiers",
    )


def _how_to_keep(table: Table, identifiers: Sequence[Column]) -> list[Part]:
    """Advice on how to make a feature of the first of some identifiers."""
    if not identifiers:
        return []
    first = identifiers[0]
    if table.from_file:
        keep = Setting("keep", [*table.keep, first.name])
        return [f" To use {first.name} as a feature too, load the file with ", keep, "."]
    keep = Setting("keep", [*table.keep, table.columns[first.position]])
    return [
        f" To use {first.name} as a feature too, give the rows as Table(rows, columns, ",
        keep,
        ").",
    ]
