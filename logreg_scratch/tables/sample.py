"""Which rows and columns a fit uses. Gaps are the hard part.

By default a fit uses the complete rows, as R does. Filled values would be taken as observed, and
make other columns look significant. But where that would lose over half the rows, or a whole
class, the gaps are filled and the fit gives no standard errors.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import compress

from ..errors import DataError, Names, Setting, check_choice, notice
from ..output.layout import plural
from .categories import Categories
from .cells import Cell, count_cells, loosely
from .columns import Variable, read_variables, usable
from .inputs import (
    Rows,
    Values,
    as_table,
    as_values,
    check_same_rows,
    declared_categories,
    row_weights,
)
from .labels import distinct, label_reading
from .table import columns_named, find_column, find_columns
from .terms import parse_terms

Columns = Iterable[str | int]
Reference = Mapping[str, Cell] | Mapping[int, Cell] | Cell


class Sample:
    """The rows that a fit uses: their positions in X, their variables, labels and frequencies."""

    def __init__(
        self,
        X: Rows,
        y: Values,
        sample_weight: Values | None,
        *,
        categorical: Columns | None,
        missing: str,
        terms: Columns | None,
        reference: Reference,
    ) -> None:
        check_choice("missing", missing, ("auto", "drop", "fill"))
        table, self.labels = as_table(X), as_values(y)
        check_same_rows(X, len(table), "y", y, len(self.labels))
        self.frequencies = row_weights(X, len(table), sample_weight)
        self.rows: Sequence[int] = range(len(table))
        self.columns, self.n_given = table.columns, len(table)
        self.label_name = str(getattr(y, "name", None) or table.label)
        self.label_spellings = table.spellings
        self.label_reading = declared_categories(y) or label_reading(table, table.label)
        self.terms = None if terms is None else parse_terms(terms, table.columns)
        self.references, self.reference_class = _references(
            reference, self.columns, self.label_name
        )

        if wanted := _rows_that_count(self.labels, self.frequencies, self.label_reading):
            table = table.with_rows(compress(table, wanted))
            self._keep(wanted)
        forced = find_columns(table.columns, () if categorical is None else categorical)
        self.all_variables = read_variables(
            table,
            categorical={*forced, *self.references},
            only=None if self.terms is None else {f.column for term in self.terms for f in term},
            weight=max(1.0, sum(self.frequencies) / len(table)),
            where=lambda i: f"Row {self.rows[i] + 1}",
        )
        self.variables = usable(self.all_variables, table)
        if self.terms is not None:  # A term of an empty column goes with it.
            used = {variable.position for variable in self.variables}
            self.terms = [term for term in self.terms if all(f.column in used for f in term)]

        with_gaps = [variable for variable in self.variables if variable.has_gaps]
        complete = _complete_rows(with_gaps, self.labels, self.frequencies, missing)
        self.n_dropped = complete.count(False)
        self.n_filled = 0 if complete else sum(v.cells.count(None) for v in with_gaps)
        if complete:
            self.variables = [_without_gaps(v.subset(complete)) for v in self.variables]
            self._keep(complete)

    def _keep(self, wanted: Sequence[bool]) -> None:
        if not any(wanted):
            problem = "No rows are left: each has a gap, no label or a weight of zero."
            raise DataError(problem, kind="rows")
        self.rows = list(compress(self.rows, wanted))
        self.labels = list(compress(self.labels, wanted))
        self.frequencies = list(compress(self.frequencies, wanted))


def _references(
    reference: Reference, columns: list[str], label_name: str
) -> tuple[dict[int, Cell], Cell]:
    """The reference category of some columns, and the reference class."""
    if not isinstance(reference, Mapping):
        return {}, reference
    levels, reference_class = {}, None
    for name, level in reference.items():
        if loosely(name) == loosely(label_name) and not columns_named(columns, str(name)):
            reference_class = level
        else:
            levels[find_column(columns, name)] = level
    return levels, reference_class


def _rows_that_count(labels: list[Cell], frequencies: list[float], known: Categories) -> list[bool]:
    """Which rows have a label and a weight; nothing, if all do."""
    gaps = {label for label in count_cells(labels) if known.is_gap(label)}
    if gaps:
        lost = plural(sum(label in gaps for label in labels), "row")
        notice(f"Left out {lost} without a label.", kind="unlabelled")
    if not gaps and all(frequencies):
        return []
    return [label not in gaps and weight > 0 for label, weight in zip(labels, frequencies)]


def _complete_rows(
    with_gaps: list[Variable], labels: list[Cell], frequencies: list[float], missing: str
) -> list[bool]:
    """Which rows have no gap; nothing, if there are no gaps or they are to be filled."""
    if not with_gaps or missing == "fill":
        return []
    # A column that never varies has no estimate, and so should cost no rows.
    costly = [variable for variable in with_gaps if len(set(variable.cells)) > 2]
    complete = [None not in cells for cells in zip(labels, *(v.cells for v in costly))]
    lost, total = sum(frequencies) - sum(compress(frequencies, complete)), sum(frequencies)
    names = Names(variable.name for variable in costly)
    lose_a_class = len(distinct(compress(labels, complete))) < len(distinct(labels))
    if missing == "auto" and (lost > total / 2 or lose_a_class):
        loss = "a whole class" if lose_a_class else "over half the rows"
        notice(
            f"Using complete rows alone would lose {loss}, so gaps are filled and there are no "
            "standard errors. To have them, leave out the columns with the most gaps: ",
            Names(v.name for v in sorted(costly, key=lambda v: -v.cells.count(None))),
            ".",
            kind="too many gaps",
        )
        return []
    if costly:
        notice(
            f"Rows with gaps were left out of the fit ({complete.count(False):,} of "
            f"{len(complete):,}). The gaps are in: ",
            names,
            ". To use every row, say ",
            Setting("missing", "fill"),
            ".",
            kind="gaps dropped",
        )
    return complete


def _without_gaps(variable: Variable) -> Variable:
    """In complete rows, only a column that never varies can still have gaps. They get its value."""
    if not variable.has_gaps:
        return variable
    value = next((cell for cell in variable.cells if cell is not None), None)
    if value is None:
        value = variable.reading.values[0] if isinstance(variable.reading, Categories) else 0.0
    return Variable(
        variable.position, variable.name, variable.reading, [value] * len(variable.cells)
    )
