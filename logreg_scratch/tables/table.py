"""A list of rows that remembers its column names."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from .cells import Cell, category_key
from .memory import makes_rows
from .problems import DataError, listing, plural

Row = list[Cell]
Dataset = list[Row]


class Table(Dataset):
    """Rows, and what is known of their columns. Slices, copies and sums are Tables too."""

    columns: list[str]
    named = False  # Are the names the user's own, rather than "column 1", "column 2"...?
    chosen = False  # Did the user pick the columns with features=?
    text: Sequence[str] = ()  # The columns that are settled as text.

    def __init__(self, rows: Iterable[Row] = (), columns: Sequence[str] | None = None) -> None:
        super().__init__(rows)
        self.named = columns is not None
        self.columns = list(columns or numbered_columns(len(self[0]) if self else 0))

    def __getitem__(self, index: Cell) -> Cell:
        found = super().__getitem__(index)
        return like(self, found) if isinstance(index, slice) else found

    def __add__(self, rows: Cell) -> Cell:
        return like(self, [*self, *rows])

    def copy(self) -> Table:
        return like(self, self)


def numbered_columns(width: int) -> list[str]:
    return [f"column {j + 1}" for j in range(width)]


def like(dataset: Dataset, rows: Iterable[Row]) -> Table:
    """Other rows under the same column names."""
    table = Table(rows)
    if isinstance(dataset, Table):
        vars(table).update(vars(dataset), columns=list(dataset.columns))
    return table


@makes_rows
def copy_rows(dataset: Dataset, indices: Iterable[int]) -> Table:
    """Copies of some rows, so that changing them leaves the dataset as it was."""
    rows = list(dataset)
    return like(dataset, [list(rows[i]) for i in indices])


def copy_parts(dataset: Dataset, parts: Iterable[Iterable[int]]) -> list[Table]:
    """copy_rows for parts that share no row. Copying in file order is quicker on a large table."""
    copies = list(copy_rows(dataset, range(len(dataset))))
    return [like(dataset, [copies[i] for i in part]) for part in parts]


def transpose(rows: Sequence[Sequence[Cell]]) -> list[list[Cell]]:
    """The columns of some rows. On a tall table this is much quicker than zip(*rows)."""
    cells: list[Cell] = []
    for row in rows:
        cells.extend(row)
    width = len(rows[0])
    return [cells[j::width] for j in range(width)]


def as_table(rows: Cell) -> Table:
    """Check that there are rows, and that they all have one width."""
    if isinstance(rows, str) or not isinstance(rows, Iterable):
        raise DataError(f"Expected a list of rows, not {rows!r}. To read a file, use load_csv.")
    if hasattr(rows, "iloc"):
        raise DataError("Expected a list of rows: Table(frame.values.tolist(), list(frame)).")
    listed = rows if isinstance(rows, list) else list(rows)
    if not listed:
        raise DataError("There are no rows. Give at least one.")
    for kind in set(map(type, listed)):
        if issubclass(kind, str | Mapping) or not hasattr(kind, "__len__") or hasattr(kind, "iloc"):
            raise DataError(
                f"Each row must be a list of cells, not a {kind.__name__}. "
                "One row is [[1, 2]], and one column is [[1], [2]]."
            )
    table = listed if isinstance(listed, Table) else Table(listed)
    width = len(table.columns)
    if set(map(len, table)) != {width}:
        i, row = next((i, row) for i, row in enumerate(table, 1) if len(row) != width)
        other = "row 1" if i > 1 else "the list of names, .columns,"
        raise DataError(
            f"Row {i} has {plural(len(row), 'cell')}, but {other} has {width}. "
            "Give every row the same columns."
        )
    return table


def find_column(columns: Sequence[str], wanted: str | int) -> int:
    """The position of a column, given its name or its position.

    >>> find_column(["Age", "Sex"], " sex"), find_column(["Age", "Sex"], -1)
    (1, 1)
    """
    if not isinstance(wanted, str) and hasattr(wanted, "__index__"):
        if not -len(columns) <= wanted < len(columns):
            raise DataError(f"There is no column {wanted}: they run from 0 to {len(columns) - 1}.")
        return int(wanted) % len(columns)
    found = [j for j, name in enumerate(columns) if name == wanted] or [
        j for j, name in enumerate(columns) if category_key(name) == category_key(wanted)
    ]
    if not found and f"column {wanted}" in columns:  # Text from a command line: "3" is "column 3".
        return columns.index(f"column {wanted}")
    if len(found) > 1:
        raise DataError(f"{len(found)} columns are named {wanted!r}. Rename one of them.")
    if not found:
        raise DataError(f"No column is named {wanted!r}. The columns are: {listing(columns, 60)}.")
    return found[0]


def find_columns(columns: Sequence[str], wanted: Iterable[str | int] | str | int) -> list[int]:
    """The positions of several columns, or of one."""
    several = [wanted] if isinstance(wanted, str | int) else wanted
    return list(dict.fromkeys(find_column(columns, one) for one in several))
