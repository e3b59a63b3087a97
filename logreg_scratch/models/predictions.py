"""Predictions as a CSV file: each row's identifiers, its predicted label, and the probabilities."""

import csv
import io
import os
import re
from collections.abc import Iterable
from typing import IO

from ..errors import Names, Setting, notice, notices_once
from ..output.layout import printable
from ..output.writing import FilePath, write_whole
from ..tables.cells import spell
from ..tables.identifiers import share_to_suspect
from ..tables.inputs import Rows, as_table
from ..tables.numbers import read_number
from ..tables.probabilities import decide
from ..tables.sample import Columns
from ..tables.table import Table, columns_named, find_columns
from .fit import Fit
from .model import Model, fitted


def write_predictions(
    model: Model,
    X: Rows,
    path: FilePath | IO[str],
    *,
    threshold: float | None = None,
    probabilities: bool = True,
    identifiers: Columns | None = None,
    escape: bool = True,
) -> None:
    """Write a line for each row of X, to a path or an open file.

    `identifiers` are the columns to copy in front: by default, the first that names the rows.
    With `escape`, text that a spreadsheet would run as a formula is kept from it by an apostrophe.
    """
    fit, table = fitted(model), as_table(X)
    with notices_once():
        chances = fit.chances(fit.encode(table))
    front = _identifier_columns(fit, table)[:1]
    if identifiers is not None:
        front = find_columns(table.columns, identifiers)
    spelling = dict(zip(fit.classes, fit.spellings))
    lines = [[*(table.columns[j] for j in front), fit.label]]
    for row, label in zip(table, decide(chances, fit.classes, threshold)):
        lines.append([*(spell(row[j]) for j in front), spelling[label]])
    if probabilities:
        lines[0] += [f"P({name})" for name in fit.spellings]
    if escape:
        lines = _escaped(lines)
    for line, p in zip(lines[1:], chances if probabilities else []):
        line += map(repr, p if isinstance(p, list) else [1 - p, p])
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(lines)
    if isinstance(path, str | os.PathLike):
        write_whole(path, text.getvalue())
    else:  # An unbuffered stream hides a write that falls short, but then fails on the line end.
        print(text.getvalue().removesuffix("\n"), file=path, flush=True)


def _identifier_columns(fit: Fit, table: Table) -> list[int]:
    """The columns that the model does not use, and that name rows here or did so in training."""
    if not (table.named and fit.encoder.named) and len(table.columns) == len(fit.encoder.columns):
        return fit.identifiers

    def find(columns: Iterable[int]) -> set[int]:
        return {k for j in columns for k in columns_named(table.columns, fit.encoder.columns[j])}

    by_name = {j for j, name in enumerate(table.columns) if share_to_suspect(name) is not None}
    by_cells = {j for j, name in enumerate(table.columns) if name in table.identifiers}
    used = find(fit.encoder.features) | {*columns_named(table.columns, fit.label)}
    return sorted((by_name | by_cells | find(fit.identifiers)) - used)


def _escaped(lines: list[list[str]]) -> list[list[str]]:
    safe = {cell: as_text(cell) for line in lines for cell in line}
    if changed := [cell for cell, text in safe.items() if cell != text]:
        cause = "Escaped, so that a spreadsheet will take them as text: "
        advice = ". For a program to read them as they are, say ", Setting("escape", False), "."
        notice(cause, Names(changed), *advice, kind="escaped")
    return [[safe[cell] for cell in line] for line in lines]


def as_text(cell: str) -> str:
    """Put an apostrophe before a formula, also after a semicolon, where some spreadsheets split.

    >>> as_text("=1+1"), as_text("a;=1+1"), as_text("-1"), as_text("+")
    ("'=1+1", "a;'=1+1", '-1', '+')
    """
    if len(cell) < 2 or read_number(cell) is not None:
        return printable(cell)
    return printable(re.sub(r'(^|;)(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])', r"\1'", cell))
