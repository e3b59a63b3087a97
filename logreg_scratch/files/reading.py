"""From a sheet of text to a Table of numbers, words and gaps."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import compress

from ..errors import DataError, Setting, held_notices, notice
from ..output.layout import listing, plural
from ..tables.categories import Categories
from ..tables.cells import Cell, spell
from ..tables.columns import Column, announce_dates, mark_counters, read_column, read_each
from ..tables.identifiers import share_to_suspect
from ..tables.numbers import DASHES, Numbers, decimal_mark, has_leading_zero, plain_numbers
from ..tables.table import Table, find_column, find_columns
from .sheet import Sheet


def read_sheet(
    sheet: Sheet,
    label: str | int | None,
    features: Iterable[str | int] | None,
    text: Iterable[str | int],
) -> Table:
    """Find the columns that load_csv's arguments name, and read them."""
    names = sheet.names
    last = None if label is False else find_column(names, -1 if label is None else label)
    if last is not None and len(names) == 1:
        problem = "The file has one column, but a label needs features. Name its separator with "
        raise DataError(problem, Setting("delimiter"), kind="columns")
    wanted = [j for j in range(len(names)) if j != last]
    if features is not None:
        wanted = find_columns(names, features)
    if last is not None and last in wanted:
        raise DataError(f"The label {names[last]!r} cannot be a feature too.", kind="columns")
    verbatim, chosen = find_columns(names, text), features is not None
    if last is not None:
        sheet, labels = _read_label(sheet, last, last in verbatim)
    read = _read_new_column if last is None else _read_column
    columns = read_each(lambda j: read(sheet, j, j in verbatim, chosen), wanted)
    if not chosen:
        mark_counters(columns)
    if last is not None:
        columns.append(labels)

    rows = map(list, zip(*(_spelled(column, sheet) for column in columns)))
    keep = [names[j] for j in wanted if chosen]
    table = Table(rows, [names[column.position] for column in columns], keep=keep)
    for name, column in zip(table.columns, columns):
        table.known[name] = replace(column, cells=[])
        if column.role == "date":
            announce_dates(name)
    table.labelled = last is not None
    if last is not None:
        spellings = list(dict.fromkeys(sheet.column(last)))[:200]
        table.label, table.spellings = names[last], list(map(spell, spellings))
    return table


def _read_column(sheet: Sheet, j: int, verbatim: bool, keep: bool) -> Column:
    name, cells, before = sheet.names[j], sheet.column(j), None
    floats = [] if verbatim else plain_numbers(cells, sheet.decimal)
    if floats and all(map(float.is_integer, floats)) and _may_be_codes(cells, floats):
        floats = []
    if floats or verbatim:
        reading = Numbers("", sheet.decimal or ".") if floats else Categories(verbatim=True)
        before = Column(j, name, reading)
    return read_column(j, name, floats or cells, before, keep, False, sheet.place, sheet.decimal)


def _may_be_codes(cells: list[str], floats: list[float]) -> bool:
    """Does some whole number have a leading zero, or more digits than a float holds?"""
    joined = f"({')('.join(cells)})"
    return joined.count("(0") > joined.count("(0)") + joined.count("(0.") or max(floats) >= 1e15


def _read_new_column(sheet: Sheet, j: int, verbatim: bool, keep: bool) -> Column:
    """A few new rows cannot show what a column is. Only the training rows can.

    So plain numbers become floats, and anything else stays as the file spells it, for the model to
    read: "01", "2 years", "NA" among words.
    """
    if not verbatim:
        with held_notices(), suppress(DataError):
            column = _read_column(sheet, j, False, keep)
            plain = isinstance(column.reading, Numbers) and not column.reading.unit
            if plain and column.role != "empty" and not _needs_training_rows(sheet, j):
                return column
    return _read_column(sheet, j, True, keep)


def _needs_training_rows(sheet: Sheet, j: int) -> bool:
    """Could these numbers be codes, or mean something else under another decimal mark?"""
    texts = set(map(spell, set(sheet.column(j))))
    if any(text in DASHES or has_leading_zero(text) for text in texts):
        return True
    marks = {mark for mark in ".," if any(mark in text for text in texts)}
    if marks and share_to_suspect(sheet.names[j]) == 0:  # The ids 1.1 and 1.10 differ.
        return True
    # Between separators a lone point is a decimal point. A comma, or a file of one column, is open.
    doubtful = "," in marks or (marks and len(sheet.names) == 1)
    return bool(doubtful) and not decimal_mark(texts)


def _read_label(sheet: Sheet, j: int, verbatim: bool) -> tuple[Sheet, Column]:
    """The sheet without the rows that have no label, and the label."""
    name, label = sheet.names[j], _read_column(sheet, j, verbatim, keep=True)
    if not label.count_gaps():
        return sheet, label
    labelled = [cell is not None for cell in label.cells]
    if not any(labelled):
        problem = f"No row has a {name!r}. Choose another label with "
        raise DataError(problem, Setting("label"), kind="label")
    lost = [str(line) for line, kept in zip(sheet.lines, labelled) if not kept]
    rows = f"{plural(len(lost), 'row')} without a label in {name!r}"
    notice(f"Left out {rows} (line {listing(lost, 3)}).", kind="unlabelled")
    return sheet.subset(labelled), replace(label, cells=list(compress(label.cells, labelled)))


def _spelled(column: Column, sheet: Sheet) -> list[Cell]:
    """An identifier is written out again, so 601 must not become 601.0, nor 0013 become 13."""
    if column.role != "identifier" or not isinstance(column.reading, Numbers):
        return column.cells
    written = zip(column.cells, sheet.column(column.position))
    texts = [None if x is None else spell(text) for x, text in written]
    whole: list[Cell] = [None if x is None else int(x) for x in column.cells]
    same = all(x is None or str(x) == text for x, text in zip(whole, texts))
    return whole if same else list(texts)
