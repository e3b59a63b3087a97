"""Step 1: from a CSV file to rows.

A dataset is a list of rows. A row is a list of features with the label last.
For a tidy file of numbers, loading is one line:

    [[float(cell) for cell in cells] for cells in csv.reader(file)]

Real files need judgement, which is left to tables/: the separator, the header, and odd cells.
"""

import csv
import os
from collections.abc import Iterable
from io import TextIOBase

from .tables.cells import Cell
from .tables.encoder import to_number
from .tables.lines import check_encoding, find_delimiter, read_lines
from .tables.memory import makes_rows
from .tables.problems import DataError, notices_once
from .tables.sheet import Sheet
from .tables.table import Dataset, Table, as_table, find_column, like


@notices_once
@makes_rows
def load_csv(
    path: str | os.PathLike[str] | TextIOBase,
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

    >>> from io import StringIO
    >>> dataset = load_csv(StringIO("passed,hours\nno,0.5\nyes,4\nno,?"), label="passed")
    >>> dataset.columns, dataset
    (['hours', 'passed'], [[0.5, 'no'], [4.0, 'yes'], [None, 'no']])
    """
    if isinstance(path, str | os.PathLike):
        check_encoding(encoding)
        with open(path, encoding=encoding) as file:
            lines = read_lines(file)
    else:
        lines = read_lines(path)
    lines, delimiter = find_delimiter(lines, delimiter, labelled=label is not False)
    sheet = Sheet(split_cells(lines, delimiter), header)  # The table, without titles and blanks.
    sheet.settle(delimiter, decimal, text)
    order = sheet.choose(label, features)
    columns = [sheet.read(column) for column in order]  # Here text becomes floats.
    return sheet.table(order, columns, chosen=features is not None)


def split_cells(lines: list[str], delimiter: str) -> dict[int, list[str]]:
    """Each row's cells under its line number, which is kept for error messages."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, line = {}, 1
    try:
        for cells in reader:
            rows[line] = cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise DataError(f"Line {line} has an unclosed or stray quote ({error}).") from None
    return rows


def features_and_labels(dataset: Dataset) -> tuple[Table, list[Cell]]:
    """Part the rows into X, the features, and y, the labels.

    >>> features_and_labels([[0.5, 21.0, "no"], [4.0, 19.0, "yes"]])
    ([[0.5, 21.0], [4.0, 19.0]], ['no', 'yes'])
    """
    table = as_table(dataset)
    X = like(table, [row[:-1] for row in table])
    X.columns = table.columns[:-1]
    return X, [row[-1] for row in table]


def str_column_to_float(dataset: Dataset, column: str | int) -> None:
    """Turn one column into floats, in place. Rows from load_csv have no need of this."""
    names = as_table(dataset).columns
    j = find_column(names, column)
    numbers = [to_number(row[j], i, names[j]) for i, row in enumerate(dataset)]
    for row, number in zip(dataset, numbers):
        row[j] = number
