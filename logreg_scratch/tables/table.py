"""A list of rows that knows its columns."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, SupportsIndex, overload

from ..errors import DataError, DataWarning
from ..output.layout import html_table, listing, plural, text_table
from .categories import Categories
from .cells import Cell, loosely, spell
from .columns import Column, Reading, unit_of

Row = list[Cell]

SHOWN_ROWS = 5  # A notebook shows this many rows of a table,
SHOWN_COLUMNS = 12  # this many columns,
SHOWN_LETTERS = 40  # and this much of each cell.


class Table(list[Row]):
    """Rows, and what is known of their columns. Slices, copies and sums are Tables too.

    columns    the names; "column 1", "column 2"... where the user gave none
    keep       the columns that are features even if they look like identifiers
    known      for some names, what was found when that column was read
    labelled   False if the last column is known to be a feature
    label      the name of the label, and `spellings` how the file wrote it
    notices    in a fold, what there was to say about the whole table; a fit repeats them
    """

    def __init__(
        self,
        rows: Iterable[Sequence[Cell]] = (),
        columns: Iterable[str] | None = None,
        *,
        keep: Iterable[str] = (),
    ) -> None:
        super().__init__(rows)  # type: ignore[arg-type]
        width = len(self[0]) if self else 0
        self.columns = numbered_columns(width) if columns is None else list(map(str, columns))
        if self and len(self.columns) != width:
            raise DataError(
                f"Row 1 has {plural(width, 'cell')}, but there are "
                f"{plural(len(self.columns), 'name')}. Give one name for each column."
            )
        self.keep = list(keep)
        self.known: dict[str, Column] = {}
        self.labelled = True
        self.label = "label"
        self.spellings: list[str] = []
        self.notices: list[DataWarning] = []

    @property
    def named(self) -> bool:
        return are_named(self.columns)

    @property
    def from_file(self) -> bool:
        """Did load_csv read these rows, so that advice on how to load them makes sense?"""
        return bool(self.spellings)

    @property
    def readings(self) -> dict[str, Reading]:
        """Each column's unit and decimal mark, or its categories."""
        return {name: column.reading for name, column in self.known.items()}

    @property
    def identifiers(self) -> list[str]:
        """The columns that name the rows."""
        return [name for name, column in self.known.items() if column.role == "identifier"]

    def settled(
        self,
        features: Iterable[Column],
        identifiers: Iterable[int],
        notices: Iterable[DataWarning] = (),
    ) -> Table:
        """A copy of the table, any part of which will be read just as the whole was.

        Reading the whole found these `features` and `identifiers`, and gave these `notices`.
        """
        table = self.copy()
        table.notices = list(notices)
        for j in identifiers:
            name = self.columns[j]
            table.known[name] = Column(j, name, Categories(), "identifier", settled=True)
        for column in features:
            name = self.columns[column.position]
            table.known[name] = replace(
                column, cells=[], settled=True, gapless=not column.count_gaps()
            )
            table.keep.append(name)
        return table

    def with_rows(self, rows: Iterable[Sequence[Cell]]) -> Table:
        """Other rows with the same columns."""
        table = Table(rows)
        for name, value in vars(self).items():
            setattr(table, name, value.copy() if isinstance(value, list | dict) else value)
        return table

    def copy(self) -> Table:
        return self.with_rows(self)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> Table: ...

    def __getitem__(self, index: SupportsIndex | slice) -> Row | Table:
        if isinstance(index, slice):
            return self.with_rows(super().__getitem__(index))
        return super().__getitem__(index)

    def extend(self, rows: Iterable[Row]) -> None:
        """Add rows. Those of another table are matched by name, if both have names."""
        if isinstance(rows, Table) and rows.named and self.named:
            rows = self._matched(rows)
        super().extend(rows)

    def _matched(self, other: Table) -> list[Row]:
        """Another table's rows, with their cells in this table's order."""
        if sorted(map(loosely, other.columns)) != sorted(map(loosely, self.columns)):
            raise DataError(
                f"These tables have different columns: {listing(self.columns, most=20)} against "
                f"{listing(other.columns, most=20)}. Load both with the same features=.",
                kind="columns",
            )
        if other.columns == self.columns:
            places = list(range(len(self.columns)))
        else:
            places = [find_column(other.columns, name) for name in self.columns]
        for name, j in zip(self.columns, places):
            our_unit = unit_of(self.known.get(name))
            their_unit = unit_of(other.known.get(other.columns[j]))
            if our_unit and their_unit and our_unit != their_unit:
                units = listing(sorted([our_unit, their_unit]))
                raise DataError(f"{name!r} is in {units}. Convert one table.")
        if other.columns == self.columns:
            return other
        return [[row[j] for j in places] for row in other]

    def __iadd__(self, rows: Iterable[Row]) -> Table:  # type: ignore[override]
        self.extend(rows)
        return self

    def __add__(self, rows: Iterable[Row]) -> Table:  # type: ignore[override]
        return self.copy().__iadd__(rows)

    def __radd__(self, rows: list[Row]) -> Table:
        """sum(folds, []) starts with [] + a table, which must not lose the names."""
        return self.copy() if rows == [] else NotImplemented

    def _first_lines(self) -> list[list[str]]:
        top = self[:SHOWN_ROWS]
        width = min([SHOWN_COLUMNS, len(self.columns), *map(len, top)])
        more = ["..."] if width < len(self.columns) else []
        rows = [[spell(cell)[:SHOWN_LETTERS] for cell in row[:width]] for row in top]
        return [line + more for line in [self.columns[:width], *rows]]

    def _size(self) -> str:
        return f"{plural(len(self), 'row')} of {plural(len(self.columns), 'column')}"

    def _repr_html_(self) -> str:
        return html_table(self._first_lines(), below=[self._size()])

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """What IPython shows as text, in place of every row."""
        printer.text(f"{text_table(self._first_lines()) if self.columns else ''}\n{self._size()}")


def numbered_columns(width: int) -> list[str]:
    return [f"column {j + 1}" for j in range(width)]


def are_named(columns: Sequence[str]) -> bool:
    """Are these names the user's own, rather than "column 1", "column 2"...?"""
    return not all(is_unnamed(name) for name in columns)


def is_unnamed(name: str) -> bool:
    """Is this no name, or one such as "column 4" that stands in for a name?"""
    word, _space, number = name.partition(" ")
    return name == "" or (word == "column" and number.isdigit())


def transpose(rows: Sequence[Sequence[Cell]]) -> list[list[Cell]]:
    """The columns of some rows. On a tall table this is much quicker than zip(*rows)."""
    cells: list[Cell] = []
    for row in rows:
        cells.extend(row)
    width = len(rows[0])
    return [cells[j::width] for j in range(width)]


def find_column(columns: Sequence[str], wanted: str | int) -> int:
    """The position of a column, given its name or its position.

    >>> find_column(["Age", "Sex"], " sex"), find_column(["Age", "Sex"], -1)
    (1, 1)
    """
    if not isinstance(wanted, str) and hasattr(wanted, "__index__"):
        if not -len(columns) <= wanted < len(columns):
            raise DataError(
                f"There is no column {wanted}: they run from 0 to {len(columns) - 1}.",
                kind="columns",
            )
        return int(wanted) % len(columns)
    found = columns_named(columns, str(wanted))
    if len(found) == 1:
        return found[0]
    if found:
        problem = f"{len(found)} columns are named {wanted!r}. Rename one of them."
    else:
        problem = f"No column is named {wanted!r}. {describe_columns(columns)}"
    raise DataError(problem, kind="columns")


def describe_columns(columns: Sequence[str]) -> str:
    """The end of an error's message, which lists the columns."""
    words = f"The columns are: {listing(columns, most=60)}."
    if are_named(columns):
        return words
    return (
        f"{words} If a comprehension has lost the names, give its rows to dataset.with_rows or, "
        "if it has changed the columns, name them with Table(rows, names)."
    )


def columns_named(columns: Sequence[str], wanted: str) -> list[int]:
    """The columns with just this name or, failing that, with this name in any case.

    In a table without names, "3" stands for "column 3", as one would type it on a command line.
    """
    exact = [j for j, name in enumerate(columns) if name == wanted]
    if exact:
        return exact
    in_any_case = [j for j, name in enumerate(columns) if loosely(name) == loosely(wanted)]
    if in_any_case:
        return in_any_case
    called = [name or number for name, number in zip(columns, numbered_columns(len(columns)))]
    return [j for j, name in enumerate(called) if name in (wanted, f"column {wanted}")]


def find_columns(columns: Sequence[str], wanted: Iterable[str | int] | str | int) -> list[int]:
    """The positions of several columns, or of one."""
    if isinstance(wanted, Mapping):
        raise DataError("Give a list of columns, not a dict. To choose a category, see reference=.")
    several = [wanted] if isinstance(wanted, str | int) else wanted
    return list(dict.fromkeys(find_column(columns, one) for one in several))
