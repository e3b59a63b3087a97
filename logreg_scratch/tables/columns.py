"""The record of a column: what it is, what training learned of it, and how it reads new cells."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from ..errors import DataError, DataWarning, Names, Setting, held_notices, notice
from ..output.layout import listing
from .categories import Categories
from .cells import Cell, column_called, is_gap, spell
from .numbers import Numbers, all_finite
from .numerals import read_number, split_unit
from .typical import Range, median_of_sorted, usual_range, weighted_median, within_reach

Reading = Numbers | Categories
Role = Literal["feature", "identifier", "date", "empty"]

SAMPLE_SIZE = 200  # So many values show where a column's usual range lies.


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
    gapless  True in a fold, if the whole table has no gap in this column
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
    gapless: bool = False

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
        has_gaps = self.count_gaps() > 0
        if self.gapless and not has_gaps and len(values) > 2 * SAMPLE_SIZE:
            # No fill will be needed, so a sample can spare this fold the sorting of every value.
            sample = sorted(values[:: len(values) // SAMPLE_SIZE])
            lowest, highest = within_reach(usual_range(sample))
            usual = min(values), max(values)
            if lowest <= usual[0] and usual[1] <= highest:
                return replace(self, cells=[], fill=median_of_sorted(sample), usual=usual)
        if has_gaps:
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
            how = " (where they became the level (gap))" if None in self.levels else ""
            notice(
                "Gaps were filled with what the training rows suggest, in: ",
                Names({self.name: self.name + how}),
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


def announce_constant(names: Iterable[str]) -> DataWarning:
    message = "The same in every row, so there is no estimate for: "
    return notice(message, Names(names), ".", kind="constant")


def unit_of(column: Column | None) -> str:
    """The unit that was taken off a column's numbers, if any."""
    return (column.reading.unit or "") if column and isinstance(column.reading, Numbers) else ""
