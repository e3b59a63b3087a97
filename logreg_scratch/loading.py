"""Step 1: from a CSV file to rows of numbers.

A dataset is a list of rows. A row is a list of features (the measurements) with its label last.
The label is the class that we want to predict: 0 or 1.

This file reads a tidy table: one line of names, then nothing but numbers. The load_csv that you
import from logreg_scratch is built from the same pieces, and copes with untidy files too.
"""

import csv
from collections.abc import Iterable, Iterator

Row = list[float]
Dataset = list[Row]


def split_cells(lines: Iterable[str], delimiter: str = ",") -> Iterator[list[str]]:
    """Cut each line into its cells, which are still text.

    >>> list(split_cells(["hours,passed", "0.5,0"]))
    [['hours', 'passed'], ['0.5', '0']]
    """
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)


def to_floats(cells: Iterable[str]) -> Row:
    """Turn text into numbers that we can do arithmetic with.

    >>> to_floats(["0.5", "0"])
    [0.5, 0.0]
    """
    return list(map(float, cells))


def load_csv(path: str) -> Dataset:
    """The rows below the line of names, which is called the header. Blank lines are skipped."""
    with open(path, encoding="utf-8", newline="") as file:
        _header, *rows = split_cells(file)
    return [to_floats(cells) for cells in rows if cells]
