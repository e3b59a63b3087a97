"""From a sheet of text to a Table of numbers, words and gaps."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import compress

from ..errors import DataError, Setting, held_notices, notice
from ..output.layout import listing, plural
from ..tables.categories import Categories
from ..tables.cells import Cell, spell
from ..tables.columns import Column
from ..tables.identifiers import is_called_id
from ..tables.kinds import announce_dates, leading_counters, read_column, read_each
from ..tables.numbers import Numbers, plain_numbers
from ..tables.numerals import DASHES, FLOAT_DIGITS, decimal_mark, has_leading_zero
from ..tables.table import Table, find_column, find_columns
from .rows import PERHAPS_NO_TABLE
from .sheet import Sheet

MOST_SPELLINGS = 200  # A table remembers this many of the ways in which its labels were written.


def read_sheet(
    sheet: Sheet,
    label: str | int | None,
    features: Iterable[str | int] | None,
    text: Iterable[str | int],
    *,
    exclude: Iterable[str | int] = (),
    keep: Iterable[str | int] = (),
) -> Table:
    """Find the columns that load_csv's arguments name, and read them. The label goes last."""
    label_position = _find_label(sheet.names, label)
    positions, chosen = _find_features(sheet.names, label_position, features, exclude, keep)
    verbatim = find_columns(sheet.names, text)

    if label_position is not None:
        sheet, labels = _read_label(sheet, label_position, verbatim=label_position in verbatim)
    read = _read_new_column if label_position is None else _read_column
    columns = read_each(
        lambda j: read(sheet, j, verbatim=j in verbatim, keep=j in chosen), positions
    )
    for counter in leading_counters(columns, keep=chosen):
        counter.role = "identifier"

    keep = [sheet.names[j] for j in positions if j in chosen]
    if label_position is None:
        table = _as_table(sheet, columns, keep)
        table.labelled = False
    else:
        table = _as_table(sheet, [*columns, labels], keep)
        table.label = sheet.names[label_position]
        spellings = list(dict.fromkeys(sheet.column(label_position)))
        table.spellings = [spell(cell) for cell in spellings[:MOST_SPELLINGS]]
    return table


def _find_label(names: list[str], label: str | int | None) -> int | None:
    """The position of the label: by default the last column. With label=False there is none."""
    if label is False:
        return None
    position = find_column(names, -1 if label is None else label)
    if len(names) == 1:
        raise DataError(
            "The file has one column, but a label needs features. Name its separator with ",
            Setting("delimiter"),
            ".",
            PERHAPS_NO_TABLE,
            kind="columns",
        )
    return position


def _find_features(
    names: list[str],
    label_position: int | None,
    features: Iterable[str | int] | None,
    exclude: Iterable[str | int],
    keep: Iterable[str | int],
) -> tuple[list[int], set[int]]:
    """The positions of the features, and of those among them that the user chose by name.

    By default every column but the label is a feature. A chosen one is never left out.
    """
    listed = [] if features is None else find_columns(names, features)
    kept = find_columns(names, keep)
    excluded = set(find_columns(names, exclude))
    if label_position is not None and label_position in {*listed, *kept, *excluded}:
        verb = "be excluded" if label_position in excluded else "be a feature too"
        raise DataError(
            f"The label {names[label_position]!r} cannot {verb}. Choose another label with ",
            Setting("label"),
            kind="columns",
        )
    both = [names[j] for j in kept if j in excluded]
    if both:
        raise DataError(f"{listing(both)} cannot be both kept and excluded.", kind="columns")
    wanted = range(len(names)) if features is None else dict.fromkeys([*listed, *kept])
    positions = [j for j in wanted if j != label_position and j not in excluded]
    return positions, {*listed, *kept}


def _as_table(sheet: Sheet, columns: list[Column], keep: list[str]) -> Table:
    """Turn columns into rows. The table remembers what was found about each column."""
    rows = map(list, zip(*(_cells_for_table(column, sheet) for column in columns)))
    table = Table(rows, [sheet.names[column.position] for column in columns], keep=keep)
    for name, column in zip(table.columns, columns):
        table.known[name] = replace(column, cells=[])
        if column.role == "date":
            announce_dates(name)
    return table


def _read_column(sheet: Sheet, j: int, *, verbatim: bool, keep: bool) -> Column:
    """Read column j. A `verbatim` one stays text, and one to `keep` is never an identifier."""
    name = sheet.headers[j]  # That a column has no name is a sign of an identifier.
    texts = sheet.column(j)
    floats = [] if verbatim else _plain_floats(texts, sheet.decimal)
    if verbatim:
        before = Column(j, name, Categories(verbatim=True))
    elif floats:
        before = Column(j, name, Numbers(unit="", decimal=sheet.decimal or "."))
    else:
        before = None
    return read_column(
        j, name, floats or texts, before=before, keep=keep, where=sheet.place, decimal=sheet.decimal
    )


def _plain_floats(texts: list[str], decimal: str | None) -> list[float]:
    """The cells as floats, or an empty list if they need a closer look.

    Whole numbers need one if they may be codes: if one has a leading zero, as 0420 does, or more
    digits than a float holds.
    """
    floats = plain_numbers(texts, decimal)
    if not floats or not all(map(float.is_integer, floats)):
        return floats
    # One search of "(12)(0)(0420)" is much quicker than a look at each cell.
    joined = "(" + ")(".join(texts) + ")"
    n_leading_zeros = joined.count("(0") - joined.count("(0)") - joined.count("(0.")
    may_be_codes = n_leading_zeros > 0 or max(floats) >= 10**FLOAT_DIGITS
    return [] if may_be_codes else floats


def _read_new_column(sheet: Sheet, j: int, *, verbatim: bool, keep: bool) -> Column:
    """Read a column of new rows. A few rows cannot show what a column is: only training rows can.

    So plain numbers become floats, and anything else stays as the file spells it, for the model to
    read: "01", "2 years", "NA" among words.
    """
    if not verbatim:
        with held_notices(), suppress(DataError):
            column = _read_column(sheet, j, verbatim=False, keep=keep)
            plain = isinstance(column.reading, Numbers) and not column.reading.unit
            if plain and column.role != "empty" and not _needs_training_rows(sheet, j):
                return column
    return _read_column(sheet, j, verbatim=True, keep=keep)


def _needs_training_rows(sheet: Sheet, j: int) -> bool:
    """Could these numbers be codes, or mean something else under another decimal mark?"""
    texts = {spell(cell) for cell in set(sheet.column(j))}
    if any(text in DASHES or has_leading_zero(text) for text in texts):
        return True
    has_point = any("." in text for text in texts)
    has_comma = any("," in text for text in texts)
    if not has_point and not has_comma:
        return False
    if is_called_id(sheet.names[j]):
        return True  # The ids 1.1 and 1.10 differ.
    if not has_comma and len(sheet.names) > 1:
        return False  # Among several columns, a point with no comma beside it is a decimal point.
    return decimal_mark(texts) is None


def _read_label(sheet: Sheet, j: int, *, verbatim: bool) -> tuple[Sheet, Column]:
    """Read the label. The rows that have none are left out of it, and out of the sheet."""
    name = sheet.names[j]
    label = _read_column(sheet, j, verbatim=verbatim, keep=True)
    if not label.count_gaps():
        return sheet, label
    has_label = [cell is not None for cell in label.cells]
    if not any(has_label):
        raise DataError(
            f"No row has a {name!r}. Choose another label with ", Setting("label"), kind="label"
        )
    lost = [str(line) for line, cell in zip(sheet.lines, label.cells) if cell is None]
    notice(
        f"Left out {plural(len(lost), 'row')} without a label in {name!r} "
        f"(line {listing(lost, most=3)}).",
        kind="unlabelled",
    )
    return sheet.subset(has_label), replace(label, cells=list(compress(label.cells, has_label)))


def _cells_for_table(column: Column, sheet: Sheet) -> list[Cell]:
    """A column's values, with an identifier's spelling kept.

    An identifier is written out again beside the predictions, so 601 must not become 601.0, nor
    0013 become 13. It becomes whole numbers where those print as the file did, and otherwise text.
    """
    if column.role != "identifier" or not isinstance(column.reading, Numbers):
        return column.cells
    written = sheet.column(column.position)
    texts: list[Cell] = [None if x is None else spell(w) for x, w in zip(column.cells, written)]
    wholes: list[Cell] = [None if x is None else int(x) for x in column.cells]
    print_alike = all(whole is None or str(whole) == text for whole, text in zip(wholes, texts))
    return wholes if print_alike else texts
