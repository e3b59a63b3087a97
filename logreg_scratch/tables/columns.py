"""What a whole column is: numbers, categories, dates, or a name for each row.

One function decides this for load_csv and for every fit, so a list of strings is read as its file
would be. The rule: take a reading only where it is certain. Otherwise keep what the cells say and
give a notice, or refuse and name the cause.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import compress, islice

from ..errors import DataError, Names, Part, Setting, held_notices, notice
from ..output.layout import listing
from ..prediction import dot
from ..solver.algebra import Vector
from .categories import Categories
from .cells import Cell, column_called, count_cells, is_date, is_gap, spell
from .identifiers import counts_rows, numbers_name_rows, text_names_rows
from .numbers import Numbers, Where, all_finite, learn_numbers, read_number, row_number, split_unit
from .table import Reading, Table, transpose, unit_of

BLANK = "(blank)"


class Variable:
    """A column that has been read. Its `role` is "feature", "identifier", "date" or "empty"."""

    def __init__(
        self, position: int, name: str, reading: Reading, cells: list[Cell], role: str = "feature"
    ) -> None:
        self.position, self.name, self.reading = position, name, reading
        self.cells, self.role = cells, role

    @cached_property
    def has_gaps(self) -> bool:
        return not all_finite(self.cells) and None in self.cells

    def subset(self, wanted: Sequence[bool]) -> Variable:
        cells = list(compress(self.cells, wanted))
        return Variable(self.position, self.name, self.reading, cells, self.role)


def read_variable(
    table: Table,
    j: int,
    cells: list[Cell],
    *,
    categorical: bool = False,
    weight: float = 1.0,
    where: Where = row_number,
    decimal: str | None = ".",
) -> Variable:
    """Read the cells of column j, in the light of what the table knows about it.

    `weight` is how many rows each row stands for.

    >>> read_variable(Table([], ["size"]), 0, ["13,5", "?", "0,25"]).cells
    [13.5, None, 0.25]
    """
    header = table.columns[j]
    name = header or f"column {j + 1}"
    known = table.readings.get(header) if table.columns.count(header) == 1 else None
    kept, suspected = categorical or header in table.keep, header in table.identifiers
    plain = all_finite(cells)

    values = cells if plain else None
    if categorical or (isinstance(known, Categories) and (known.ordered or _has_text(cells))):
        numbers = None
    elif isinstance(known, Numbers) and (values := values or known.try_read(cells, name)):
        numbers = known
    elif plain or not _has_text(cells):
        numbers = Numbers(decimal=decimal or ".")
    else:
        numbers = learn_numbers(cells, name, decimal)
    if numbers:
        values = values or numbers.read(cells, name, where)
        if not plain and values.count(None) == len(values):
            return Variable(j, name, numbers, values, "empty")
        names_rows = not kept and numbers_name_rows(header, values, weight, suspected)
        return Variable(j, name, numbers, values, "identifier" if names_rows else "feature")

    if not isinstance(known, Categories):
        known = Categories(notation=known)
    counts = count_cells(cells)
    present = {cell: spell(cell) for cell in counts if not known.is_gap(cell)}
    n_rows = weight * sum(counts[cell] for cell in present)
    role = "feature" if present else "empty"
    if not categorical and not known.verbatim and _are_dates(present.values()):
        role = "date"
    elif not kept and text_names_rows(header, len(set(present.values())), n_rows, suspected):
        role = "identifier"
    if role != "feature":  # Their spellings are left as they are.
        as_spelled: list[Cell] = list(map(present.get, cells))
        return Variable(j, name, Categories((), known.verbatim), as_spelled, role)
    found = known.learn(cells, name)
    values = [v if isinstance(v, int | float | tuple) else spell(v) for v in found.values]
    categories = found.with_values(dict.fromkeys([known.blank, *values]) if known.blank else values)
    return Variable(j, name, categories, categories.read(cells))


def mark_counters(variables: Iterable[Variable], keep: Collection[int] = ()) -> None:
    """The first feature is an identifier if it counts the rows, unless it is the only one."""
    features = [variable for variable in variables if variable.role == "feature"]
    for variable in features[:-1]:
        if variable.position in keep or isinstance(variable.reading, Categories):
            break
        if not counts_rows(variable.cells):
            break
        variable.role = "identifier"


def _as_tick_boxes(variable: Variable) -> Variable:
    """One value and many gaps, as in Yes or nothing, are two categories. Any other is as it was."""
    if variable.role != "feature" or not variable.has_gaps:
        return variable
    counts = count_cells(variable.cells)
    if len(counts) != 2 or min(counts.values()) < max(5, len(variable.cells) / 20):
        return variable
    message = "A single value and many gaps were read as ticked and blank boxes in: "
    notice(message, Names([variable.name]), ".", kind="tick boxes")
    boxes = Categories([BLANK, *(counts.keys() - {None})], ordered=True, blank=BLANK)
    return Variable(variable.position, variable.name, boxes, boxes.read(variable.cells))


def _has_text(cells: Sequence[Cell]) -> bool:
    return not set(map(type, cells)) <= {float, int, bool, type(None)}


def _are_dates(texts: Collection[str]) -> bool:
    sample = list(islice(texts, 200))
    return sum(map(is_date, sample)) > len(sample) / 2


def read_variables(
    table: Table,
    categorical: Collection[int] = (),
    only: Collection[int] | None = None,
    weight: float = 1.0,
    where: Where = row_number,
) -> list[Variable]:
    """Read every column of some feature rows, or `only` some, which then count as chosen."""
    if only is not None:
        table = table.copy()
        table.keep += [table.columns[j] for j in only]
    variables: list[Variable] = []
    for j, cells in enumerate(transpose(table)):
        if only is None or j in only:
            forced = j in categorical
            variable = read_variable(
                table, j, cells, categorical=forced, weight=weight, where=where
            )
            variables.append(_as_tick_boxes(variable))
            if variable.role == "date" and table.columns[j] in table.keep:
                raise DataError(
                    f"{variable.name!r} holds dates. Make it a number, or leave it out of ",
                    Setting("features" if only is None else "terms"),
                    kind="dates",
                )
    if weight == 1:  # Otherwise each row stands for a group.
        mark_counters(variables, {j for j, name in enumerate(table.columns) if name in table.keep})
    return variables


def announce_dates(name: str) -> None:
    advice = ". To use one, turn it into a number."
    notice("Dates and times are not used as features: ", Names([name]), advice, kind="dates")


def usable(variables: Sequence[Variable], table: Table) -> list[Variable]:
    """The features among some variables. The others are named in notices."""
    features = [variable for variable in variables if variable.role == "feature"]
    remedy: list[Part] = ["list it in ", Setting("features"), " when loading."]
    if not table.spellings:  # These rows did not come from load_csv.
        remedy = ["give the rows as Table(rows, columns, keep=[its name])."]
    if variables and not features:
        roles = {
            "identifier": "names the rows",
            "date": "holds dates",
            "empty": "is empty",
        }
        raise DataError(
            "No column can serve as a feature: ",
            Names(f"{variable.name} {roles[variable.role]}" for variable in variables),
            ". Add columns of numbers or of categories that recur. To use one as it is, ",
            *remedy,
            kind="no features",
        )
    for variable in variables:
        names = Names([variable.name])
        if variable.role == "identifier":
            advice = ". To keep one, ", *remedy
            notice("Left out as identifiers, not features: ", names, *advice, kind="identifiers")
        elif variable.role == "date":
            announce_dates(variable.name)
        elif variable.role == "empty":
            notice("Left out, because every cell is a gap: ", names, ".", kind="empty")
    return features


def identifiers_among(variables: Sequence[Variable]) -> list[int]:
    return [variable.position for variable in variables if variable.role == "identifier"]


def described(table: Table, readings: Mapping[int, Reading], identifiers: Collection[int]) -> Table:
    """The same rows, with what was found in them written down, so that any part is read alike.

    `readings` are those of the features, by position.
    """
    table = table.copy()
    table.readings |= {table.columns[j]: reading for j, reading in readings.items()}
    table.keep += [table.columns[j] for j in readings]
    table.identifiers += [table.columns[j] for j in identifiers]
    return table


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
