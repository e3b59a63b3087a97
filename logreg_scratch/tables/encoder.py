"""The encoder: learn from training rows how cells become numbers, then apply it to any row."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import compress
from math import isfinite
from operator import mul

from .cells import DASHES, TRUTHS, Cell, category_key, is_gap, read_number, spell
from .columns import DATES, holds_dates, read_column
from .identifiers import RowNumber, is_mostly_distinct, is_row_number
from .labels import code_labels, distinct
from .problems import DataError, check_size, column_called, notice, plural
from .table import Table, find_column, find_columns, transpose

IDENTIFIERS = "Left out as identifiers, not features: {}. To keep one, list it in features=."
CONSTANT = "The same in every row, so there is no estimate for: {}."


class Encoder:
    """A number stays a number. A category becomes 0/1 columns, one for each value but the first.

    >>> rows = Table([[1.0, "red"], [3.0, "blue"], [2.0, "red"]], ["size", "colour"])
    >>> encoder = Encoder.learn(rows)
    >>> encoder.terms, encoder.encode(rows)
    (['size', 'colour=red'], [[1.0, 1.0], [3.0, 0.0], [2.0, 1.0]])
    """

    def __init__(self, columns: list[str], named: bool, features: list[dict[str, Cell]]) -> None:
        """A feature has a `column` position, a `fill` for gaps, and perhaps `categories`."""
        self.columns, self.named, self.features = columns, named, features
        self.terms: list[str] = []
        self._numbers: list[tuple[int, int, float]] = []
        self._categories: list[tuple[int, dict[Cell, int], int]] = []
        for feature in features:
            j, slot = feature["column"], len(self.terms)
            name = self.name(j)
            if "categories" not in feature:
                self._numbers.append((j, slot, feature["fill"]))
                self.terms.append(name)
                continue
            first, *others = feature["categories"]
            slots = {first: -1} | {category: slot + k for k, category in enumerate(others)}
            slots |= {category_key(category): slots[category] for category in slots}
            self._categories.append((j, slots, slots[feature["fill"]]))
            self.terms += [f"{name}={spell(category)}" for category in others]

    def name(self, column: int) -> str:
        return _name(self.columns, column)

    @classmethod
    def learn(
        cls, table: Table, weights: Sequence[float] = (), categorical: Iterable[str | int] = ()
    ) -> Encoder:
        """Find each column's kind, categories and fill: the mean, or the commonest category."""
        weights = weights or [1.0] * len(table)
        forced = find_columns(table.columns, categorical)
        features = [
            {"column": j} | feature
            for j, cells in enumerate(transpose(table))
            if (feature := _learn_column(table, j, cells, weights, j in forced))
        ]
        return cls(table.columns, table.named, features)

    def relearn(self, table: Table, weights: Sequence[float]) -> Encoder:
        """The same columns of the same kinds, with their categories and fills from other rows."""
        columns, features = transpose(table), []
        for old in self.features:
            j = old["column"]
            if new := _learn_column(table, j, columns[j], weights, "categories" in old):
                features.append({"column": j} | new)
        return Encoder(self.columns, self.named, features)

    def align(self, table: Table) -> Table:
        """Put new rows' cells where the training rows had them: by name, if both have names."""
        if table.named and self.named and table.columns != self.columns:
            used = [feature["column"] for feature in self.features]
            source = {j: find_column(table.columns, self.columns[j]) for j in used}
            places = [source.get(j, 0) for j in range(len(self.columns))]
            return Table([[row[j] for j in places] for row in table], self.columns)
        if len(table.columns) != len(self.columns):
            raise DataError(
                f"The training rows had {plural(len(self.columns), 'feature')}, but these have "
                f"{len(table.columns)}. Give the same columns, in the same order."
            )
        if table.named and not self.named:
            notice("The training rows had no column names, so columns are matched by position.")
        return table

    def encode(self, table: Table, gaps: Counter[int] | None = None) -> list[list[float]]:
        """Rows of floats, one for each term. Gaps are filled, and counted by row in `gaps`."""
        check_size(len(table) * len(self.terms), "With a column for each category, the table")
        encoded = []
        filled: list[tuple[int, int]] = []
        unseen: dict[str, None] = {}
        zeros = [0.0] * len(self.terms)
        for i, row in enumerate(self.align(table)):
            numbers = zeros.copy()
            for j, slot, fill in self._numbers:
                cell = row[j]
                if type(cell) is not float or cell - cell != 0.0:  # NaN and inf fail the second.
                    cell = to_number(cell, i, self.columns[j])
                    if cell is None:
                        cell = fill
                        filled.append((i, j))
                numbers[slot] = cell
            for j, slots, commonest in self._categories:
                cell = row[j]
                place = slots[cell] if cell in slots else slots.get(category_key(cell))
                if place is None:
                    place = commonest
                    if is_gap(cell):
                        filled.append((i, j))
                    else:
                        unseen[f"{self.name(j)}={spell(cell)}"] = None
                if place >= 0:
                    numbers[place] = 1.0
            encoded.append(numbers)
        if filled:
            if gaps is not None:
                gaps.update(i for i, _ in filled)
            names = map(self.name, sorted({j for _, j in filled}))
            notice("Gaps were filled with the training rows' mean or commonest value: {}.", *names)
        if unseen:
            notice("Not in the training rows, so taken as the commonest category: {}.", *unseen)
        return encoded


def to_number(cell: Cell, row: int, column: str) -> float | None:
    """A cell of a number column as a float, or None for a gap."""
    if isinstance(cell, int) and abs(cell) < 1e308:
        return float(cell)
    text = spell(cell)
    number = read_number(TRUTHS.get(text.lower(), text))
    if number is None and not is_gap(text) and text not in DASHES:
        raise DataError(
            f"Row {row + 1}, {column_called(column)}: {cell!r} is not a plain, finite number. "
            "Correct it, or write None for a gap."
        )
    return number


def _name(columns: Sequence[str], j: int) -> str:
    return columns[j] or f"column {j + 1}"


def _learn_column(
    table: Table, j: int, cells: Sequence[Cell], weights: Sequence[float], categorical: bool
) -> dict[str, Cell] | None:
    name = _name(table.columns, j)
    kinds = set(map(type, cells))
    if categorical or (table.columns[j] in table.text and str in kinds):
        return _learn_categories(name, cells, weights, table.chosen, categorical)
    if not kinds <= {float, int, bool} or not isfinite(sum(cells)):
        if not kinds <= {float, int, bool, type(None)}:
            meaning = read_column(list(map(spell, cells)), name, lambda i: f"Row {i + 1}")
            if str in map(type, meaning):
                return _learn_categories(name, cells, weights, table.chosen, categorical)
        cells = [to_number(cell, i, name) for i, cell in enumerate(cells)]
        present = [cell is not None for cell in cells]
        cells, weights = list(compress(cells, present)), list(compress(weights, present))
    if not table.chosen and (RowNumber in kinds or is_row_number(table.columns[j], cells)):
        notice(IDENTIFIERS, name)
        return None
    if all(cell == cells[0] for cell in cells):  # A rounded mean would not be constant.
        return {"fill": float(cells[0]) if cells else 0.0}
    return {"fill": sum(map(mul, weights, cells)) / sum(weights)}


def _learn_categories(
    name: str, cells: Sequence[Cell], weights: Sequence[float], chosen: bool, forced: bool
) -> dict[str, Cell] | None:
    categories = [c if isinstance(c, int | float) else spell(c) for c in distinct(cells)]
    seen = dict.fromkeys(cells, 0.0)
    for cell, weight in zip(cells, weights):
        seen[cell] += weight
    present = [cell for cell in seen if not is_gap(cell)]
    totals = [0.0] * len(categories)
    for cell, code in zip(present, code_labels(present, categories)):
        totals[code] += seen[cell]
    n_rows = sum(totals) * max(1.0, len(cells) / sum(weights))  # Small weights hide no rows.
    if not forced and holds_dates(list(map(spell, categories))):
        if chosen:
            raise DataError(
                f"{name!r} holds dates. Make it a number, or leave it out of features=."
            )
        notice(DATES, name)
    elif not (forced or chosen) and is_mostly_distinct(len(totals), round(n_rows)):
        notice(IDENTIFIERS, name)
    elif len(categories) < 2:
        notice(CONSTANT, name)
    else:
        return {"categories": categories, "fill": categories[totals.index(max(totals))]}
    return None
