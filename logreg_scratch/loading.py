"""Step 1: from a CSV file to rows of numbers.

A dataset is a list of rows. A row is a list of features (the measurements) with its label last.
The label is the class that we want to predict: 0 or 1.

This file reads a tidy table: perhaps a line of names, then nothing but numbers. The load_csv that
you import from logreg_scratch is built from the same pieces, and copes with untidy files too.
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


def is_header(cells: list[str]) -> bool:
    """Is a file's first line its header, which names the columns? Not if it is all numbers.

    >>> is_header(["hours", "passed"]), is_header(["0.5", "0"])
    (True, False)
    """
    try:
        to_floats(cells)
    except ValueError:
        return True
    return False


def load_csv(path: str) -> Dataset:
    """A file's rows, without its header if it has one. Blank lines are skipped."""
    with open(path, encoding="utf-8-sig", newline="") as file:  # "-sig" suits Excel's files too.
        lines = [cells for cells in split_cells(file) if cells]
    if is_header(lines[0]):
        lines = lines[1:]
    return [to_floats(cells) for cells in lines]
