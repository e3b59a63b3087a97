"""From a sheet of text to a Table of numbers, words and gaps."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress

from ..errors import DataError, Setting, held_notices, notice
from ..output.layout import listing, plural
from ..tables.categories import Categories
from ..tables.cells import Cell, spell
from ..tables.columns import Variable, announce_dates, mark_counters, read_variable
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
        raise DataError(
            f"{names[last]!r} is the label, so it cannot be a feature too.", kind="columns"
        )
    return _read_table(sheet, wanted, last, find_columns(names, text), chosen=features is not None)


def _read_table(
    sheet: Sheet, features: Sequence[int], label: int | None, text: Collection[int], chosen: bool
) -> Table:
    """Read the features, and then the label if there is one. `text` columns are taken verbatim."""
    variables = {}
    # A table of plain numbers is turned into floats in one go, which is much the quickest.
    floats, width = plain_numbers(sheet.cells, sheet.decimal), len(sheet.names)
    if label is not None:
        sheet, variables[label] = _read_label(sheet, label, floats[label::width], label in text)
    read = _read_new_column if label is None else _read_column
    for j in features:
        variables[j] = read(sheet, j, floats[j::width], j in text, chosen)
    if not chosen:
        mark_counters([variables[j] for j in features])

    order = [*features] if label is None else [*features, label]
    names = [sheet.names[j] for j in order]
    rows = map(list, zip(*(_spelled(variables[j], sheet, j) for j in order)))
    table = Table(rows, names, keep=names[: len(features)] if chosen else ())
    for j, name in zip(order, names):
        table.readings[name] = variables[j].reading
        if variables[j].role == "identifier":
            table.identifiers.append(name)
        elif variables[j].role == "date":
            announce_dates(name)
    table.labelled = label is not None
    if label is not None:
        spellings = list(dict.fromkeys(sheet.column(label)))[:200]
        table.label, table.spellings = names[-1], list(map(spell, spellings))
    return table


def _read_column(sheet: Sheet, j: int, floats: list[float], verbatim: bool, keep: bool) -> Variable:
    """`floats` are the column's cells, if they are known to be plain numbers."""
    name = sheet.names[j]
    known = Table([], [name], keep=[name] if keep else ())
    if verbatim:
        known.readings[name] = Categories(verbatim=True)
    floats = [] if verbatim else floats or plain_numbers(sheet.column(j), sheet.decimal)
    if floats and all(map(float.is_integer, floats)) and _may_be_codes(sheet.column(j), floats):
        floats = []
    if floats:
        known.readings[name] = Numbers("", sheet.decimal or ".")
    cells: list[Cell] = floats or sheet.column(j)  # type: ignore[assignment]
    return read_variable(known, 0, cells, where=sheet.place, decimal=sheet.decimal)


def _may_be_codes(cells: list[str], floats: list[float]) -> bool:
    """Does some whole number have a leading zero, or more digits than a float holds?"""
    joined = f"({')('.join(cells)})"
    return joined.count("(0") > joined.count("(0)") + joined.count("(0.") or max(floats) >= 1e15


def _read_new_column(
    sheet: Sheet, j: int, floats: list[float], verbatim: bool, keep: bool
) -> Variable:
    """A few new rows cannot show what a column is. Only the training rows can.

    So plain numbers become floats, and anything else stays as the file spells it, for the model to
    read: "01", "2 years", "NA" among words.
    """
    if not verbatim:
        with held_notices(), suppress(DataError):
            variable = _read_column(sheet, j, floats, False, keep)
            plain = isinstance(variable.reading, Numbers) and not variable.reading.unit
            if plain and variable.role != "empty" and not _needs_training_rows(sheet, j):
                return variable
    return _read_column(sheet, j, [], True, keep)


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


def _read_label(
    sheet: Sheet, j: int, floats: list[float], verbatim: bool
) -> tuple[Sheet, Variable]:
    """The label, and the sheet without the rows that have none."""
    name = sheet.names[j]
    label = _read_column(sheet, j, floats, verbatim, keep=True)
    if not label.has_gaps:
        return sheet, label
    labelled = [cell is not None for cell in label.cells]
    if not any(labelled):
        problem = f"No row has a {name!r}. Choose another label with "
        raise DataError(problem, Setting("label"), kind="label")
    lost = [str(line) for line, kept in zip(sheet.lines, labelled) if not kept]
    notice(
        f"Left out {plural(len(lost), 'row')} without a label in {name!r} "
        f"(line {listing(lost, 3)}).",
        kind="unlabelled",
    )
    return sheet.subset(labelled), label.subset(labelled)


def _spelled(variable: Variable, sheet: Sheet, j: int) -> list[Cell]:
    """An identifier is written out again, so 601 must not become 601.0, nor 0013 become 13."""
    if variable.role != "identifier" or not isinstance(variable.reading, Numbers):
        return variable.cells
    texts = [None if x is None else spell(text) for x, text in zip(variable.cells, sheet.column(j))]
    whole: list[Cell] = [None if x is None else int(x) for x in variable.cells]
    same = all(x is None or str(x) == text for x, text in zip(whole, texts))
    return whole if same else list(texts)
