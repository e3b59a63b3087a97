"""What a whole column is: numbers, categories, dates, or a name for each row.

One function decides this for load_csv and for every fit, so a list of strings is read as its file
would be. The rule: take a reading only where it is certain. Otherwise keep what the cells say and
give a notice, or refuse and name the cause.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, Literal, Self

from ..errors import DataError, DataWarning, Names, Setting, held_notices, notice
from ..output.layout import listing
from .categories import Categories
from .cells import Cell, column_called, count_cells, is_date, is_gap, spell
from .identifiers import counts_rows, numbers_name_rows, text_names_rows
from .numbers import Numbers, Where, all_finite, learn_numbers, row_number
from .numerals import read_number, split_unit
from .typical import Range, median_of_sorted, usual_range, weighted_median, within_reach

Reading = Numbers | Categories
Role = Literal["feature", "identifier", "date", "empty"]
BLANK = "(blank)"
FEWEST_BOXES = 5  # Tick boxes need at least this many ticks, and as many blanks,
LEAST_SHARE_OF_BOXES = 0.05  # and each must make up this share of the rows.


@dataclass
class Column:
    """All that is known of one column. Tables and fitted models keep it without its cells.

    reading  how its numbers are written, or which categories it has
    role     whether it is a feature, or why it is left out
    cells    the values, once they have been read; None is a gap (a missing value)
    fill     what stands in for a gap: the training rows' median, or their commonest category
    usual    the range of the training rows' numbers, without any that are far off
    binary   True if the training rows' numbers are 0 and 1
    levels   the training rows' categories: the reference first, and None last if they had gaps
    settled  True in a fold: the whole table has decided what this column is
    """

    position: int
    name: str
    reading: Reading
    role: Role = "feature"
    cells: list[Any] = field(default_factory=list)
    fill: Any = None
    usual: Range | None = None
    binary: bool = False
    levels: list[Cell] = field(default_factory=list)
    settled: bool = False

    def count_gaps(self) -> int:
        return 0 if all_finite(self.cells) else self.cells.count(None)

    def subset(self, places: Iterable[int]) -> Self:
        return replace(self, cells=list(map(self.cells.__getitem__, places)))

    def learn(self, weights: Sequence[float], reference: Cell = None) -> Self:
        """What a model keeps of this training column, in place of its cells."""
        if isinstance(self.reading, Numbers):
            return self._learn_numbers(weights)
        return self._learn_categories(self.reading, weights, reference)

    def _learn_numbers(self, weights: Sequence[float]) -> Self:
        values = self.cells
        if self.count_gaps():
            weights = [weight for weight, cell in zip(weights, values) if cell is not None]
            values = [cell for cell in values if cell is not None]
        if not values:
            return replace(self, cells=[], fill=0.0)
        ordered = sorted(values)
        if weights.count(weights[0]) == len(weights):
            median = median_of_sorted(ordered)
        else:
            median = weighted_median(values, weights)
        usual = usual_range(ordered)
        binary = usual == (0, 1) and set(values) == {0, 1}
        return replace(self, cells=[], fill=median, usual=usual, binary=binary)

    def _learn_categories(
        self, categories: Categories, weights: Sequence[float], reference: Cell
    ) -> Self:
        totals = dict.fromkeys([*categories.values, None], 0.0)
        for cell, weight in zip(self.cells, weights):
            totals[cell] += weight
        levels = [level for level, total in totals.items() if total > 0]
        if len(levels) == 1:
            announce_constant([self.name])
        if reference is not None:
            first = self._find_reference(categories, reference)
            if first in levels:  # A fold's training rows may lack it.
                levels.remove(first)
                levels.insert(0, first)
        without_gap = [level for level in levels if level is not None]
        commonest = max(without_gap, key=lambda level: totals[level], default=None)
        return replace(self, cells=[], fill=commonest, levels=levels)

    def _find_reference(self, categories: Categories, reference: Cell) -> Cell:
        position = categories.find(reference)
        if position is None:
            raise DataError(
                Setting("reference", bare=True),
                f" names {reference!r}, which is not a category of {self.name!r}: "
                f"{listing(map(spell, categories.values), most=30)}.",
            )
        return categories.values[position]

    def read(self, cells: list[Cell], loaded_as: Column | None = None) -> list[Cell]:
        """Read new cells as the training cells were read.

        `loaded_as` is what load_csv made of them, if they come from a file.
        """
        unit = unit_of(loaded_as)
        if isinstance(self.reading, Numbers):
            problem = self.reading.clash(unit)
            if problem:
                raise DataError(f"The new rows' {column_called(self.name)} {problem}", kind="cell")
            return self.reading.read(cells, self.name)
        loaded_as_numbers = loaded_as is not None and isinstance(loaded_as.reading, Numbers)
        if loaded_as_numbers and None in cells and any(map(is_gap, self.reading.values)):
            raise DataError(
                f"In the new rows' {column_called(self.name)}, gaps may have been a category "
                "such as NA. Load it as the training rows were, with ",
                Setting("text", [self.name]),
                kind="cell",
            )
        if unit and not self.reading.notation:
            cells = _with_unit_restored(cells, unit, self.reading)
        return self.reading.read(cells)

    def knows(self, cell: Cell) -> bool:
        """Could this cell have been among the training cells?"""
        if isinstance(self.reading, Numbers):
            with held_notices():
                return self.reading.try_read([cell]) is not None
        [value] = self.reading.read([cell])
        return value is None or value in self.reading.values

    def complete(self, cells: list[Any]) -> list[Any]:
        """Fill the gaps in cells that have been read, which statisticians call imputing them.

        The result is numbers or, for a column of categories, the position of each cell's level.
        """
        if not self.levels and all_finite(cells):
            return cells
        if None in cells:
            notice(
                "Gaps were filled with what the training rows suggest, in: ",
                Names([self.name]),
                ".",
                kind="gaps filled",
            )
        if not self.levels:
            return [self.fill if cell is None else cell for cell in cells]
        codes = {level: k for k, level in enumerate(self.levels)}
        unseen = set(cells) - {None, *codes}
        if unseen:
            notice(
                "Not in the training rows, so taken as the commonest category: ",
                Names(sorted(f"{self.name}={spell(cell)}" for cell in unseen)),
                ".",
                kind="unseen",
            )
        commonest = codes[self.fill]
        return [codes.get(cell, commonest) for cell in cells]

    def describe_far_value(self, values: Sequence[float]) -> str | None:
        """Words for a value that lies far outside the training rows' usual range, if one does."""
        if self.usual is None:
            return None
        low, high = self.usual
        if low == high:  # A constant column has no slope, so its values sway nothing.
            return None
        lowest, highest = within_reach(self.usual)
        for value in max(values), min(values):
            if not lowest <= value <= highest:
                return f"{self.name} has {value:.6g} (usually {low:.6g} to {high:.6g})"
        return None


def _with_unit_restored(cells: list[Cell], unit: str, categories: Categories) -> list[Cell]:
    """Turn 1.0 back into the category "1 year".

    A new file that holds only "1 year" and "2 years" is loaded as numbers with a unit.
    """
    category_of: dict[Cell, Cell] = {}
    for category in categories.values:
        number, its_unit = split_unit(spell(category))
        if its_unit == unit:
            category_of[read_number(number, ".")] = category
    return [category_of.get(cell, cell) if isinstance(cell, float) else cell for cell in cells]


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
    if before and before.settled and was_identifier and not keep:
        return replace(before, cells=cells)

    try:
        numbers = None if categorical else _read_as_numbers(cells, name, known, where, decimal)
    except DataError:
        if keep or not numbers_name_rows(header, _readable_numbers(cells), was_identifier):
            raise
        return _text_column(j, name, cells, known, "identifier")  # No fit will need that cell.
    if numbers is None:
        may_name_rows = not keep and not categorical
        role = _role_of_text(header, cells, known, categorical, may_name_rows, was_identifier)
        return _text_column(j, name, cells, known, role)

    notation, values = numbers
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


def _role_of_text(
    header: str,
    cells: list[Any],
    known: Reading | None,
    categorical: bool,
    may_name_rows: bool,
    was_identifier: bool,
) -> Role:
    reading = known if isinstance(known, Categories) else Categories()
    counts = count_cells(cells)
    present = [cell for cell in counts if not reading.is_gap(cell)]
    spellings = dict.fromkeys(map(spell, present))
    if not present:
        return "empty"
    if not categorical and not reading.verbatim and _are_dates(spellings):
        return "date"
    n_rows = sum(counts[cell] for cell in present)
    if may_name_rows and text_names_rows(header, len(spellings), n_rows, was_identifier):
        return "identifier"
    return "feature"


def _text_column(j: int, name: str, cells: list[Any], known: Reading | None, role: Role) -> Column:
    """A feature's cells become its categories. Any other column keeps its spellings."""
    if not isinstance(known, Categories):
        known = Categories(notation=known)
    if role != "feature":
        spellings = {cell: spell(cell) for cell in count_cells(cells) if not known.is_gap(cell)}
        reading = Categories(verbatim=known.verbatim)
        return Column(j, name, reading, role, list(map(spellings.get, cells)))
    found = known.learn(cells, name)
    values = [v if isinstance(v, int | float | tuple) else spell(v) for v in found.values]
    if known.blank:
        values = list(dict.fromkeys([known.blank, *values]))
    categories = found.with_values(values)
    return Column(j, name, categories, role, categories.read(cells))


def _has_text(cells: Sequence[Cell]) -> bool:
    return not set(map(type, cells)) <= {float, int, bool, type(None)}


def _are_dates(texts: Collection[str]) -> bool:
    sample = list(islice(texts, 200))
    return sum(map(is_date, sample)) > len(sample) / 2


def read_each(read: Callable[[int], Column], positions: Iterable[int]) -> list[Column]:
    """Read several columns. One error names all those that have text among their numbers."""
    columns, faults = [], []
    for j in positions:
        try:
            columns.append(read(j))
        except DataError as error:
            if error.setting != "text":
                raise
            faults.append(error)
    if faults:
        *first, _, end = faults[0].parts
        others = [f" The same goes for {str(fault.parts[0]).strip()}." for fault in faults[1:9]]
        remedy = Setting("text", [fault.about for fault in faults])
        raise DataError(*first, remedy, end, *others, kind="cell")
    return columns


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


def mark_counters(columns: Iterable[Column]) -> None:
    for column in leading_counters(columns):
        column.role = "identifier"


def as_tick_boxes(column: Column) -> Column:
    """Read one value among many gaps, such as Yes or nothing, as two categories.

    Any other column is returned as it is.
    """
    if column.role != "feature" or not column.count_gaps():
        return column
    counts = count_cells(column.cells)
    enough = max(FEWEST_BOXES, LEAST_SHARE_OF_BOXES * len(column.cells))
    if len(counts) != 2 or min(counts.values()) < enough:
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
    advice = ". To use one, turn it into a number."
    notice("Dates and times are not used as features: ", Names([name]), advice, kind="dates")


def announce_constant(names: Iterable[str]) -> DataWarning:
    message = "The same in every row, so there is no estimate for: "
    return notice(message, Names(names), ".", kind="constant")


def unit_of(column: Column | None) -> str:
    """The unit that was taken off a column's numbers, if any."""
    return (column.reading.unit or "") if column and isinstance(column.reading, Numbers) else ""
