"""Whatever holds a user's rows becomes a Table: lists, dicts, arrays or data frames.

Other libraries are recognized by their methods, and none is imported.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import prod
from typing import Any, Protocol

from ..errors import DataError, Names, check_size, check_weights, notice
from ..output.layout import plural
from .categories import Categories
from .cells import Cell
from .columns import Column
from .table import Table


class Array(Protocol):
    """A NumPy array, a sparse matrix, or a data frame or series."""

    @property
    def shape(self) -> tuple[int, ...]: ...


PlainRows = Sequence[Sequence[Cell]] | Sequence[Mapping[str, Cell]]
Rows = PlainRows | Array
Values = Iterable[Cell] | Array


def as_table(rows: Any) -> Table:
    """Any kind of rows as a Table, once it is known that there are some, all of one width."""
    if not isinstance(rows, list):
        rows = _as_list(rows)
    if not rows:
        raise DataError("There are no rows. Give at least one.", kind="rows")
    kinds = set(map(type, rows))
    if kinds != {list}:
        rows = _plain_rows(rows, kinds)
    widths = set(map(len, rows))
    if len(widths) > 1:
        raise _ragged_error(rows)
    if not isinstance(rows, Table):
        return Table(rows)
    if widths == {len(rows.columns)}:
        return rows
    if rows.identifiers:  # Cells were added or removed, and nothing says where.
        notice(
            "The rows no longer fit their names, so these identifiers may become features: ",
            Names(rows.identifiers),
            ". Change .columns with the rows.",
            kind="names",
        )
    return Table(rows)


def _ragged_error(rows: list[Any]) -> DataError:
    """The error for the first row whose width is not that of row 1."""
    widths = list(map(len, rows))
    i = next(i for i, width in enumerate(widths) if width != widths[0])
    return DataError(
        f"Row {i + 1} has {plural(widths[i], 'cell')}, but row 1 has {widths[0]}. "
        "Give every row the same columns.",
        kind="rows",
    )


def _is_frame(data: object) -> bool:
    """Is this a data frame? A Table has columns too, but no shape."""
    return hasattr(data, "columns") and hasattr(data, "shape")


def _as_list(rows: Any) -> list[Any]:
    """A list of the rows of a data frame, a sparse matrix, an array or any other iterable."""
    check_size(prod(getattr(rows, "shape", ())), "The table")
    if _is_frame(rows):
        return _from_frame(rows)
    if hasattr(rows, "toarray"):
        rows = rows.toarray()
    elif hasattr(rows, "__array__") and not hasattr(rows, "tolist"):
        rows = rows.__array__()
    if isinstance(rows, str | Mapping) or not isinstance(rows, Iterable):
        cure = "Put one row in a list" if isinstance(rows, Mapping) else "For a file, use load_csv"
        raise DataError(f"Expected a list of rows, not {rows!r:.60}. {cure}.")
    return list(rows.tolist() if hasattr(rows, "tolist") else rows)


def _plain_rows(rows: list[Any], kinds: set[type]) -> list[Any]:
    """Rows that are dicts, tuples or arrays, as lists. `kinds` holds the types of the rows."""
    if all(issubclass(kind, Mapping) for kind in kinds):
        names = list(dict.fromkeys(name for row in rows for name in row))
        if any(len(row) < len(names) for row in rows):
            notice(
                "A key that a dict lacks is taken as a gap. If it stands for 0, as in word counts, "
                "write the zeros: [{key: row.get(key, 0) for key in keys} for row in rows].",
                kind="absent keys",
            )
        return Table([[row.get(name) for name in names] for row in rows], names)
    for kind in kinds:
        if issubclass(kind, str | Mapping) or not hasattr(kind, "__len__") or hasattr(kind, "iloc"):
            raise DataError(
                f"Each row must be a list of cells, but one is of type {kind.__name__}. "
                "One row is [[1, 2]], and one column is [[1], [2]].",
                kind="rows",
            )
    listed = [row.tolist() if hasattr(row, "tolist") else list(row) for row in rows]
    return rows.with_rows(listed) if isinstance(rows, Table) else listed


def _frame_columns(frame: Any) -> tuple[list[Any], list[Any]]:
    """A data frame's column names, and its columns."""
    if hasattr(frame, "column_names"):  # pyarrow
        return frame.column_names, frame.columns
    if hasattr(frame, "get_columns"):  # polars
        return frame.columns, frame.get_columns()
    return list(frame.columns), [column for _name, column in frame.items()]  # pandas


def _from_frame(frame: Any) -> Table:
    names, series = _frame_columns(frame)
    named = any(isinstance(name, str) for name in names)
    if series:
        rows = [list(row) for row in zip(*map(as_values, series))]
    else:
        rows = [[] for _ in range(len(frame))]
    table = Table(rows, names if named else None)
    for j, name in enumerate(table.columns):
        declared = declared_categories(series[j])
        if declared:
            table.known[name] = Column(j, name, declared)
    return table


def as_series(values: Any) -> Any:
    """The one column of an array or a frame that has only one, such as df[["y"]].

    Anything else is returned as it is.
    """
    if tuple(getattr(values, "shape", ()))[1:] != (1,):
        return values
    if hasattr(values, "columns"):
        _names, [series] = _frame_columns(values)
        return series
    return [cell for [cell] in _as_list(values)]


def as_values(values: Any) -> list[Cell]:
    """Plain Python values from a list, an array or a series, or from a table of one column."""
    values = as_series(values)
    if hasattr(values, "cat") and hasattr(values, "iloc"):  # tolist would respell pd.cut's ranges.
        categories = [*values.cat.categories.tolist(), None]  # A gap has the code -1.
        values = [categories[code] for code in values.cat.codes]
    for method in "to_pylist", "tolist", "to_list":
        if hasattr(values, method) and len(getattr(values, "shape", [0])) == 1:
            values = getattr(values, method)()
    if hasattr(values, "__array__") and not isinstance(values, Iterable):
        values = values.__array__()
    is_one_value = isinstance(values, str) or not isinstance(values, Iterable)
    if is_one_value or _is_frame(values):
        raise DataError(f"Expected a list of values, but this is of type {type(values).__name__}.")
    listed = list(values)
    if any(hasattr(kind, "tolist") for kind in set(map(type, listed))):
        listed = [value.tolist() if hasattr(value, "tolist") else value for value in listed]
    if all(isinstance(value, list) and len(value) == 1 for value in listed):
        return [value for [value] in listed]
    return listed


def declared_categories(series: Any) -> Categories | None:
    """The categories of a pandas Categorical or a polars Enum, in the order that the user gave."""
    dtype = getattr(as_series(series), "dtype", None)
    if type(dtype).__name__ not in ("CategoricalDtype", "Enum"):
        return None
    return Categories(as_values(dtype.categories), ordered=True)  # type: ignore[union-attr]


def check_same_rows(X: Any, n_rows: int, name: str, values: Any, n_values: int) -> None:
    """Rows are paired with values by position, so the two must be as long, and indexed alike."""
    if n_values != n_rows:
        raise DataError(f"X has {plural(n_rows, 'row')}, but {name} has {n_values}.", kind="rows")
    if hasattr(X, "iloc") and hasattr(values, "iloc") and not X.index.equals(values.index):
        raise DataError(
            f"X and {name} have different indexes, so their rows may not belong together. "
            f"Line them up with {name}.loc[X.index], or pass {name}.to_numpy() if they do.",
            kind="rows",
        )


def row_weights(X: Any, n_rows: int, sample_weight: Values | None) -> list[float]:
    """How many rows each row stands for: 1, unless there are sample weights."""
    if sample_weight is None:
        return [1.0] * n_rows
    weights = check_weights("sample_weight", as_values(sample_weight))
    check_same_rows(X, n_rows, "sample_weight", sample_weight, len(weights))
    if not any(weights):
        raise DataError("Every sample weight is zero, so no rows are left.", kind="rows")
    return weights


def features_and_labels(dataset: Rows) -> tuple[Table, list[Cell]]:
    """Split the rows into X, the features under their names, and y, the labels.

    >>> features_and_labels([[0.5, 21.0, "no"], [4.0, 19.0, "yes"]])
    ([[0.5, 21.0], [4.0, 19.0]], ['no', 'yes'])
    """
    table = as_table(dataset)
    if not table.columns:
        raise DataError("The rows are empty. Each needs features and then a label.", kind="rows")
    X = table.with_rows([row[:-1] for row in table])
    X.labelled = False
    last = X.columns.pop()
    if last != X.label:
        X.label = last
        X.spellings = []  # They belonged to another label.
    return X, [row[-1] for row in table]
