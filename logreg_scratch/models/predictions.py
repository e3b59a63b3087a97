"""Predictions as a CSV file: each row's identifiers, its predicted label, and the probabilities."""

import csv
import io
import os
import re
from collections.abc import Iterable
from typing import IO

from ..encoding.probabilities import decide
from ..encoding.sample import Columns
from ..errors import Names, Setting, notice, notices_once
from ..output.layout import printable
from ..output.writing import FilePath, write_to_stream, write_whole
from ..tables.cells import spell
from ..tables.identifiers import share_to_suspect
from ..tables.inputs import Rows, as_table
from ..tables.numerals import read_number
from ..tables.table import Table, columns_named, find_columns
from .fit import Fit
from .model import Model, fitted

# A formula starts with -, =, + or @, or with the full-width form of one of them.
_BEFORE_A_FORMULA = r'(^|;)(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])'
LONGEST_HEADER = 1_000_000  # No more characters than this are read of a file's first line.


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
    With `escape`, text that a spreadsheet would run as a formula gets an apostrophe in front.
    """
    fit = fitted(model)
    table = as_table(X)
    with notices_once():
        chances = fit.chances(fit.encode(table))
    if identifiers is None:
        front = _identifier_columns(fit, table)[:1]
    else:
        front = find_columns(table.columns, identifiers)

    header = [*(table.columns[j] for j in front), fit.label]
    if probabilities:
        header += [f"P({name})" for name in fit.spellings]
    spelling = dict(zip(fit.classes, fit.spellings))
    labels = decide(chances, fit.classes, threshold)
    rows = [[*(spell(row[j]) for j in front), spelling[label]] for row, label in zip(table, labels)]
    if escape:
        header, *rows = _escaped([header, *rows])
    if probabilities:
        for row, p in zip(rows, chances):
            for_each_class = p if isinstance(p, list) else [1 - p, p]
            row.extend(map(repr, for_each_class))
    _write_csv([header, *rows], path)


def may_hold_predictions(path: FilePath) -> bool:
    """Is this file empty, or does its header end as ours does, in names such as P(no),P(yes)?"""
    with open(path, "rb") as file:
        header = file.readline(LONGEST_HEADER)
    ends_in_bracket = header.rstrip(b'"\r\n').endswith(b")")
    return not header or (ends_in_bracket and len(re.findall(rb'[,;]"?P\(', header)) >= 2)


def _write_csv(lines: list[list[str]], path: FilePath | IO[str]) -> None:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(lines)
    if isinstance(path, str | os.PathLike):
        write_whole(path, text.getvalue())
    else:
        write_to_stream(path, text.getvalue())


def _identifier_columns(fit: Fit, table: Table) -> list[int]:
    """The columns that the model does not use, and that name rows here or did so in training."""
    both_have_names = table.named and fit.encoder.named
    if not both_have_names and len(table.columns) == len(fit.encoder.columns):
        return fit.identifiers

    new_names = fit.encoder.names_among(table.columns)

    def positions_here(training_positions: Iterable[int]) -> set[int]:
        names = [new_names[j] for j in training_positions]
        return {position for name in names for position in columns_named(table.columns, name)}

    by_name = {j for j, name in enumerate(table.columns) if share_to_suspect(name) is not None}
    by_cells = {j for j, name in enumerate(table.columns) if name in table.identifiers}
    from_training = positions_here(fit.identifiers)
    in_use = positions_here(fit.encoder.features) | set(columns_named(table.columns, fit.label))
    return sorted((by_name | by_cells | from_training) - in_use)


def _escaped(lines: list[list[str]]) -> list[list[str]]:
    """The same lines with every cell made safe for a spreadsheet, and a notice if any changed."""
    safe = {cell: as_text(cell) for line in lines for cell in line}
    changed = [cell for cell, text in safe.items() if cell != text]
    if changed:
        notice(
            "Escaped, so that a spreadsheet will take them as text: ",
            Names(changed),
            ". For a program to read them as they are, say ",
            Setting("escape", value=False),
            ".",
            kind="escaped",
        )
    return [[safe[cell] for cell in line] for line in lines]


def as_text(cell: str) -> str:
    """Put an apostrophe before a formula, so that a spreadsheet will show it and not run it.

    Some spreadsheets split a line at semicolons, so a formula can start after one of those too.

    >>> as_text("=1+1"), as_text("a;=1+1"), as_text("-1"), as_text("+")
    ("'=1+1", "a;'=1+1", '-1', '+')
    """
    if len(cell) < 2 or read_number(cell) is not None:
        return printable(cell)
    return printable(re.sub(_BEFORE_A_FORMULA, r"\1'", cell))
