"""What training learns about one column, and how that column is read in new rows."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress

from ..errors import DataError, Names, Setting, held_notices, notice
from ..output.layout import listing
from ..prediction import dot
from .cells import Cell, column_called, is_gap, spell
from .notation import read_number, split_unit
from .numbers import Numbers, all_finite
from .table import Reading, unit_of
from .variables import Variable

Vector = list[float]


class Feature:
    """What training learned of one column: what fills a gap, and any categories, called levels.

    The first level is the reference. If the training rows had gaps, the last level is None.
    """

    def __init__(
        self, column: int, name: str, reading: Reading, fill: Cell, levels: Sequence[Cell] = ()
    ) -> None:
        self.column, self.name, self.reading = column, name, reading
        self.fill, self.levels = fill, list(levels)
        self._codes = {level: k for k, level in enumerate(levels)}

    @classmethod
    def learn(cls, variable: Variable, weights: Sequence[float], reference: Cell = None) -> Feature:
        """The fill is the mean, or the commonest category."""
        j, name, reading, cells = variable.position, variable.name, variable.reading, variable.cells
        if isinstance(reading, Numbers):
            numbers: Vector = cells  # type: ignore[assignment]
            if variable.has_gaps:
                present = [cell is not None for cell in cells]
                numbers, weights = (
                    list(compress(numbers, present)),
                    list(compress(weights, present)),
                )
            if not numbers or all(x == numbers[0] for x in numbers):  # A mean would be rounded.
                return cls(j, name, reading, float(numbers[0]) if numbers else 0.0)
            return cls(j, name, reading, dot(weights, numbers) / sum(weights))
        totals = dict.fromkeys([*reading.values, None], 0.0)
        for cell, weight in zip(cells, weights):
            totals[cell] += weight
        levels = [level for level, total in totals.items() if total]
        if reference is not None:
            if (k := reading.find(reference)) is None:
                raise DataError(
                    Setting("reference", bare=True),
                    f" names {reference!r}, which is not a category of {column_called(name)}: "
                    f"{listing(map(spell, reading.values), 30)}.",
                )
            levels.sort(key=lambda level: level != reading.values[k])
        known = [level for level in levels if level is not None]
        return cls(j, name, reading, max(known, key=totals.__getitem__, default=None), levels)

    def read(self, cells: list[Cell], loaded_as: Reading | None = None) -> list[Cell]:
        """New cells, read as the training cells were, though load_csv may have read them first."""
        unit = unit_of(loaded_as)
        if isinstance(self.reading, Numbers):
            if problem := self.reading.clash(unit):
                raise DataError(f"The new rows' {column_called(self.name)} {problem}", kind="cell")
            return self.reading.read(cells, self.name)
        if (
            isinstance(loaded_as, Numbers)
            and None in cells
            and any(map(is_gap, self.reading.values))
        ):
            raise DataError(
                f"The new rows' {column_called(self.name)} was loaded as numbers, so its gaps may "
                "have been a category such as NA. Load it as the training rows were, with ",
                Setting("text", [self.name]),
                kind="cell",
            )
        if unit and not self.reading.notation:
            # A file with only "1 year" and "2 years" was loaded as numbers.
            amounts = ((split_unit(spell(value)), value) for value in self.reading.values)
            spelled = {read_number(n, "."): value for (n, its), value in amounts if its == unit}
            cells = [spelled.get(c, c) if isinstance(c, float) else c for c in cells]
        return self.reading.read(cells)

    def knows(self, cell: Cell) -> bool:
        """Could this cell have been among the training cells?"""
        if isinstance(self.reading, Numbers):
            with held_notices():
                return self.reading.try_read([cell]) is not None
        return self.reading.read([cell])[0] in (None, *self.reading.values)

    def complete(self, cells: list[Cell]) -> Vector:
        """Cells that have been read, without gaps: numbers, or the position of each one's level."""
        if not self.levels and all_finite(cells):
            return cells  # type: ignore[return-value]
        strangers = set(cells) - self._codes.keys() if self.levels else set()
        if None in cells:
            message = "Gaps were filled with what the training rows suggest, in: "
            notice(message, Names([self.name]), ".", kind="gaps filled")
        if not self.levels:
            return [self.fill if cell is None else cell for cell in cells]  # type: ignore[misc]
        if unseen := sorted(f"{self.name}={spell(c)}" for c in strangers if c is not None):
            message = "Not in the training rows, so taken as the commonest category: "
            notice(message, Names(unseen), ".", kind="unseen")
        codes = self._codes | dict.fromkeys(strangers, self._codes[self.fill])
        return list(map(codes.__getitem__, cells))
