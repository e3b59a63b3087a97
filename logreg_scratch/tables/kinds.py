"""What kind of column some cells make: numbers, categories, dates, or a name for each row.

One function decides this for load_csv and for every fit, so a list of strings is read as its file
would be. The rule: take a reading only where it is certain. Otherwise keep what the cells say and
give a notice, or refuse and name the cause.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from ..errors import DataError, Names, Setting, notice
from .categories import Categories
from .cells import Cell, count_cells, is_date, loosely, spell
from .columns import Column, Reading, Role
from .identifiers import counts_rows, numbers_name_rows, text_names_rows
from .numbers import Numbers, Where, all_finite, learn_numbers, row_number
from .numerals import read_number

BLANK = "(blank)"
FEWEST_BOXES = 5  # Tick boxes need at least this many ticks, and as many blanks,
LEAST_SHARE_OF_BOXES = 0.05  # and each must make up this share of the rows.
DATES_JUDGED = 200  # A column holds dates if most of its first so many values are dates.
MOST_FAULTS_NAMED = 9


def read_column(
    j: int,
    header: str,
    cells: list[Any],
    *,
    before: Column | None = None,
    keep: bool = False,
    categorical: bool = False,
    where: Where = row_number,
    decimal: str | None = ".",
) -> Column:
    """Decide what column j is, and read its cells.

    before       what was found when this column was last read, if it has been
    keep         use the column even if it looks like an identifier
    categorical  take even numbers as categories
    where        names the place of a cell, for an error
    decimal      the decimal mark to assume if the column shows none

    >>> read_column(0, "size", ["13,5", "?", "0,25"]).cells
    [13.5, None, 0.25]
    """
    name = header or f"column {j + 1}"
    known = before.reading if before else None
    was_identifier = before is not None and before.role == "identifier"
    if before is not None and before.settled and was_identifier and not keep:
        return replace(before, position=j, cells=cells)

    try:
        numbers = None if categorical else _read_as_numbers(cells, name, known, where, decimal)
    except DataError:
        if keep or not numbers_name_rows(header, _readable_numbers(cells), was_identifier):
            raise
        # No fit will use an identifier, so a word among its numbers does no harm.
        spellings = _spellings(cells, Categories())
        return Column(j, name, Categories(), "identifier", list(map(spellings.get, cells)))

    if numbers is None:
        return _read_text(j, header, cells, before, keep=keep, categorical=categorical)

    notation, values = numbers
    role: Role
    if all(value is None for value in values):
        role = "empty"
    elif keep:
        role = "feature"
    elif was_identifier and isinstance(known, Numbers):
        role = "identifier"  # It may have been scaled since, but it still names the rows.
    elif numbers_name_rows(header, values, suspected=was_identifier):
        role = "identifier"
    else:
        role = "feature"
    return Column(j, name, notation, role, values)


def _read_as_numbers(
    cells: list[Any], name: str, known: Reading | None, where: Where, decimal: str | None
) -> tuple[Numbers, list[Any]] | None:
    """How the column's numbers are written, and their values. None if it holds categories."""
    if isinstance(known, Categories) and (known.ordered or _has_text(cells)):
        return None
    if isinstance(known, Numbers):
        values = cells if all_finite(cells) else known.try_read(cells, name)
        if values is not None:
            return known, values
    plain = Numbers(decimal=decimal or ".")
    if all_finite(cells):
        return plain, cells
    notation = learn_numbers(cells, name, decimal) if _has_text(cells) else plain
    if notation is None:
        return None
    return notation, notation.read(cells, name, where)


def _readable_numbers(cells: list[Any]) -> list[Cell]:
    """The cells as plain numbers, with None for any that is not one."""
    numbers = {cell: read_number(spell(cell)) for cell in count_cells(cells)}
    return [numbers[cell] for cell in cells]


def _read_text(
    j: int, header: str, cells: list[Any], before: Column | None, *, keep: bool, categorical: bool
) -> Column:
    """A column that is not numbers. If it is no feature, its cells keep their spellings."""
    name = header or f"column {j + 1}"
    known = before.reading if before else None
    categories = known if isinstance(known, Categories) else Categories(notation=known)
    was_identifier = before is not None and before.role == "identifier"
    spellings = _spellings(cells, categories)
    texts = list(map(spellings.get, cells))
    role: Role
    if not spellings:
        role = "empty"
    elif not categorical and not categories.verbatim and _are_dates(spellings.values()):
        role = "date"
    elif not categorical and not keep and _text_is_identifier(header, texts, was_identifier):
        role = "identifier"
    else:
        return _column_of_categories(j, name, cells, categories)
    return Column(j, name, Categories(verbatim=categories.verbatim), role, texts)


def _spellings(cells: list[Any], categories: Categories) -> dict[Cell, str]:
    """How each different cell is spelled, leaving out the gaps."""
    return {cell: spell(cell) for cell in count_cells(cells) if not categories.is_gap(cell)}


def _text_is_identifier(header: str, texts: list[str | None], suspected: bool) -> bool:
    n_values = len(set(texts) - {None})
    n_rows = len(texts) - texts.count(None)
    return text_names_rows(header, n_values, n_rows, suspected)


def _column_of_categories(j: int, name: str, cells: list[Any], known: Categories) -> Column:
    """A feature whose cells become the categories that they stand for."""
    found = known.learn(cells, name)
    values = [v if isinstance(v, int | float | tuple) else spell(v) for v in found.values]
    if known.blank:
        values = list(dict.fromkeys([known.blank, *values]))
    categories = found.with_values(values)
    return Column(j, name, categories, "feature", categories.read(cells))


def _has_text(cells: Sequence[Cell]) -> bool:
    return not set(map(type, cells)) <= {float, int, bool, type(None)}


def _are_dates(texts: Collection[str]) -> bool:
    sample = list(islice(texts, DATES_JUDGED))
    dates = [text for text in sample if is_date(text)]
    return len(dates) > len(sample) / 2


def read_each(read: Callable[[int], Column], positions: Iterable[int]) -> list[Column]:
    """Read several columns. One error names all those that have text among their numbers."""
    columns = []
    faults = []
    for j in positions:
        try:
            columns.append(read(j))
        except DataError as error:
            if error.setting != "text":
                raise
            faults.append(error)
    if faults:
        raise _one_error(faults)
    return columns


def _one_error(faults: list[DataError]) -> DataError:
    """The first error, with every faulty column in its text=, and then the places of a few more.

    Each error's parts are its place, its cause, the setting text= and a full stop.
    """
    *place_and_cause, _setting, full_stop = faults[0].parts
    remedy = Setting("text", [fault.about for fault in faults])
    places = [str(fault.parts[0]).strip() for fault in faults[1:MOST_FAULTS_NAMED]]
    others = [f" The same goes for {place}." for place in places]
    return DataError(*place_and_cause, remedy, full_stop, *others, kind="cell")


def leading_counters(columns: Iterable[Column], keep: Collection[int] = ()) -> list[Column]:
    """The features at the left of a table that count its rows, as 1, 2, 3... does.

    The last feature is never among them, so that something is left to learn from.
    """
    features = [column for column in columns if column.role == "feature"]
    counters = []
    for column in features[:-1]:
        is_text = isinstance(column.reading, Categories)
        if column.position in keep or is_text or not counts_rows(column.cells):
            break
        counters.append(column)
    return counters


def as_tick_boxes(column: Column) -> Column:
    """Read one value among many gaps, such as Yes or nothing, as two categories.

    A 0 is no tick. It, and any other column, is returned as it is.
    """
    if column.role != "feature" or not column.count_gaps():
        return column
    counts = count_cells(column.cells)
    enough = max(FEWEST_BOXES, LEAST_SHARE_OF_BOXES * len(column.cells))
    if len(counts) != 2:  # The one value, and the gaps.
        return column
    is_too_rare = min(counts.values()) < enough
    is_zero = "0" in map(loosely, counts)
    if is_too_rare or is_zero:
        return column
    notice(
        "A single value and many gaps were read as ticked and blank boxes in: ",
        Names([column.name]),
        ".",
        kind="tick boxes",
    )
    boxes = Categories([BLANK, *(counts.keys() - {None})], ordered=True, blank=BLANK)
    return replace(column, reading=boxes, cells=boxes.read(column.cells))


def announce_dates(name: str) -> None:
    notice(
        "Dates and times are not used as features: ",
        Names([name]),
        ". To use one, turn it into a number.",
        kind="dates",
    )
