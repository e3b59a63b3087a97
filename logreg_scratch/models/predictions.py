"""Predictions as a CSV file: each row's identifiers, its predicted label, and the probabilities."""

import csv
import io
import os
from collections.abc import Iterable
from typing import IO

from ..errors import notices_once
from ..output.layout import printable
from ..output.writing import FilePath, write_whole
from ..tables.cells import spell
from ..tables.identifiers import share_to_suspect
from ..tables.inputs import Rows, as_table
from ..tables.labels import decide
from ..tables.numbers import read_number
from ..tables.table import Table, columns_named
from .fit import Fit
from .model import Model, fitted


def write_predictions(
    model: Model,
    X: Rows,
    path: FilePath | IO[str],
    *,
    threshold: float | None = None,
    probabilities: bool = True,
) -> None:
    """Write a line for each row of X, to a path or an open file."""
    fit, table = fitted(model), as_table(X)
    with notices_once():
        chances = fit.chances(fit.encoder.encode(table))
    spelling = dict(zip(fit.classes, map(as_text, fit.spellings)))
    identifiers = _identifier_columns(fit, table)
    header = [*(table.columns[j] for j in identifiers), fit.label]
    labels = decide(chances, fit.classes, threshold)
    lines: list[list[object]] = [
        [*(as_text(spell(row[j])) for j in identifiers), spelling[label]]
        for row, label in zip(table, labels)
    ]
    if probabilities:
        header += [f"P({name})" for name in fit.spellings]
        for line, p in zip(lines, chances):
            line += p if isinstance(p, list) else [1 - p, p]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([map(as_text, header), *lines])
    if isinstance(path, str | os.PathLike):
        write_whole(path, text.getvalue())
    else:
        path.write(text.getvalue())


def _identifier_columns(fit: Fit, table: Table) -> list[int]:
    """The columns that the model does not use, and that name rows here or did so in training."""
    if not (table.named and fit.encoder.named):
        return fit.identifiers

    def find(columns: Iterable[int]) -> set[int]:
        return {k for j in columns for k in columns_named(table.columns, fit.encoder.columns[j])}

    found = find(fit.identifiers)
    for j, name in enumerate(table.columns):
        if name in table.identifiers or share_to_suspect(name) is not None:
            found.add(j)
    return sorted(found - find(fit.encoder.features) - {*columns_named(table.columns, fit.label)})


def as_text(cell: str) -> str:
    """A cell that a spreadsheet would run as a formula gets an apostrophe, which keeps it text.

    >>> as_text("=1+1"), as_text("-1"), as_text("+")
    ("'=1+1", '-1', '+')
    """
    is_formula = len(cell) > 1 and cell[0] in "=+-@" and read_number(cell) is None
    return printable(f"'{cell}" if is_formula else cell)
