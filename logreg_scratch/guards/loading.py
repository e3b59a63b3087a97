"""Step 1, for files as people really save them."""

from collections.abc import Iterable
from typing import IO, Any

from ..errors import notices_once
from ..files.lines import read_lines
from ..files.reading import read_sheet
from ..files.sheet import find_sheet
from ..output.writing import FilePath
from ..tables.cells import Cell
from ..tables.inputs import Rows, as_table, split_off_labels
from ..tables.memory import collector_paused
from ..tables.numbers import Numbers
from ..tables.table import Table, find_column


def load_csv(
    path: FilePath | IO[str],
    *,
    label: str | int | None = None,
    features: Iterable[str | int] | None = None,
    header: bool | None = None,
    delimiter: str | None = None,
    encoding: str = "utf-8-sig",
    decimal: str | None = None,
    text: Iterable[str | int] = (),
) -> Table:
    r"""Read a path or an open file: numbers become floats, gaps None, and the label goes last.

    `label=False` reads new rows, which have none.

    >>> from io import StringIO
    >>> dataset = load_csv(StringIO("passed,hours\nno,0.5\nyes,4\nno,?"), label="passed")
    >>> dataset.columns, dataset
    (['hours', 'passed'], [[0.5, 'no'], [4.0, 'yes'], [None, 'no']])
    """
    with notices_once(), collector_paused():
        sheet = find_sheet(
            read_lines(path, encoding), header, delimiter, decimal, label is not False
        )
        return read_sheet(sheet, label, features, text)


def features_and_labels(dataset: Rows) -> tuple[Table, list[Cell]]:
    """Part the rows into X, the features, and y, the labels.

    >>> features_and_labels([[0.5, 21.0, "no"], [4.0, 19.0, "yes"]])
    ([[0.5, 21.0], [4.0, 19.0]], ['no', 'yes'])
    """
    return split_off_labels(as_table(dataset))


def str_column_to_float(dataset: list[list[Any]], column: str | int) -> None:
    """Turn one column into floats, in place. Rows from load_csv have no need of this."""
    names = as_table(dataset).columns
    j = find_column(names, column)
    numbers = Numbers().read([row[j] for row in dataset], names[j])
    for row, number in zip(dataset, numbers):
        row[j] = None if number is None else float(number)
