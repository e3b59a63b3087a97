"""Labels in any spelling become the codes 0, 1, 2....

With two classes, 1 is the positive one.
"""

from collections.abc import Iterable, Sequence

from ..errors import DataError, Setting
from ..output.layout import listing
from .categories import Categories
from .cells import Cell, count_cells, is_gap, spell
from .table import Table


def label_reading(table: Table, name: str | None = None) -> Categories:
    """What a table knows of the categories of its label, which is its last column unless named."""
    known = table.known.get(table.columns[-1] if name is None else name)
    return known.reading if known and isinstance(known.reading, Categories) else Categories()


def distinct(cells: Iterable[Cell]) -> list[Cell]:
    """The different values in sorted order, each in its commonest spelling, without the gaps.

    >>> distinct(["yes", "No", "yes", "YES", None])
    ['No', 'yes']
    """
    return Categories().learn(list(cells)).values


def looks_continuous(values: Sequence[Cell], n_rows: int) -> bool:
    """Are these too many values to be classes?"""
    numbers = [value for value in values if not isinstance(value, str)]
    fractional = any(isinstance(value, float) and not value.is_integer() for value in numbers)
    most = 10 if fractional else 30 if numbers else 100
    return len(values) > min(most, max(2 if fractional else 5, n_rows / 2))


def find_classes(labels: Sequence[Cell], known: Categories, name: str = "label") -> list[Cell]:
    """The classes to learn, in sorted or declared order."""
    classes = list(count_cells(labels))
    if len(classes) <= 1000:  # Any more are refused below, and need no sorting first.
        classes = known.learn(labels, name).values
    if looks_continuous(classes, len(labels)):
        looks = "like a name" if isinstance(classes[0], str) else "continuous"
        fact = f"The label has {len(classes)} different values ({listing(map(spell, classes), 3)})"
        advice = f", so it looks {looks}, not like a class. Choose the column of classes with "
        raise DataError(fact, advice, Setting("label"), kind="label")
    return several(classes)


def several(classes: list[Cell]) -> list[Cell]:
    """The same classes, once it is known that there are two or more."""
    if len(classes) < 2:
        fact = f"There is a single class ({spell(classes[0]) if classes else 'no label'}), so there"
        advice = " is nothing to tell apart. Add rows of another class, or check "
        raise DataError(fact, advice, Setting("label"), kind="label")
    return classes


def positive_last(classes: Sequence[Cell], positive: Cell) -> list[Cell]:
    """Two classes with the positive one last. Unless it is named, it is last already."""
    if positive is None:
        return list(classes)
    if len(classes) != 2:
        raise DataError(Setting("positive"), f" needs two classes, but there are {len(classes)}.")
    [k] = code_labels([positive], classes)
    return [classes[1 - k], classes[k]]


def code_labels(labels: Sequence[Cell], classes: Sequence[Cell]) -> list[int]:
    """Each label's position among the classes.

    >>> code_labels(["yes", "no", "Yes "], ["no", "yes"])
    [1, 0, 1]
    """
    categories = Categories(classes)
    codes: dict[Cell, int] = {}
    for label in count_cells(labels):
        if (code := categories.find(label)) is not None:
            codes[label] = code
        elif is_gap(label):
            raise DataError(f"A label is missing ({label!r}). Leave out its row.", kind="label")
        else:
            known = listing(map(spell, classes))
            raise DataError(f"{label!r} is not one of the classes: {known}.", kind="label")
    return list(map(codes.__getitem__, labels))


def coded_labels(table: Table) -> tuple[list[Cell], list[int]]:
    """The classes that a table's labels hold, however few or many, and each row's code."""
    labels = [row[-1] for row in table]
    classes = label_reading(table).learn(labels).values
    return classes, code_labels(labels, classes)
