"""Labels in any spelling become the codes 0, 1, 2... With two classes, 1 is the positive one."""

from collections import Counter
from collections.abc import Iterable, Sequence

from .cells import Cell, category_key, category_order, is_gap, spell
from .problems import DataError, listing


def distinct(cells: Iterable[Cell]) -> list[Cell]:
    """The different values in sorted order, each in its commonest spelling, without the gaps.

    >>> distinct(["yes", "No", "yes", "YES", None])
    ['No', 'yes']
    """
    spellings: dict[str, Cell] = {}
    for cell, _ in count_labels(cells).most_common():
        if not is_gap(cell):
            spellings.setdefault(category_key(cell), cell)
    return sorted(spellings.values(), key=category_order)


def count_labels(labels: Iterable[Cell]) -> Counter[Cell]:
    try:
        return Counter(labels)
    except TypeError:
        raise DataError(
            "Expected one value for each row, such as 1 or 'yes', not a list."
        ) from None


def find_classes(labels: Sequence[Cell], positive: Cell = None) -> list[Cell]:
    """The classes to learn, the positive one last."""
    classes = distinct(labels)
    if len(classes) < 2:
        raise DataError(
            f"There is a single class ({spell(classes[0]) if classes else 'no label'}), so there "
            "is nothing to tell apart. Add rows of another class, or check label=."
        )
    numbers = [label for label in classes if not isinstance(label, str)]
    fractional = any(isinstance(label, float) and not label.is_integer() for label in numbers)
    most = 10 if fractional else 30 if numbers else 100
    if len(classes) > min(most, max(2 if fractional else 5, len(labels) / 2)):
        raise DataError(
            f"The label has {len(classes)} different values ({listing(map(spell, classes), 3)}), "
            f"so it looks {'continuous' if numbers else 'like a name'}, not like a class. "
            "Choose the column of classes with label=."
        )
    if positive is not None:
        if len(classes) > 2:
            raise DataError(f"positive= needs two classes, but there are {len(classes)}.")
        classes.append(classes.pop(code_labels([positive], classes)[0]))
    return classes


def code_labels(labels: Sequence[Cell], classes: Sequence[Cell]) -> list[int]:
    """Each label's position among the classes.

    >>> code_labels(["yes", "no", "Yes "], ["no", "yes"])
    [1, 0, 1]
    """
    by_key = {category_key(label): code for code, label in enumerate(classes)}
    codes = {}
    for label in count_labels(labels):
        if is_gap(label):
            raise DataError(f"A label is missing ({label!r}). Leave out the rows without one.")
        if category_key(label) not in by_key:
            raise DataError(f"{label!r} is not one of the classes: {listing(map(spell, classes))}.")
        codes[label] = by_key[category_key(label)]
    return [codes[label] for label in labels]


def check_learnable(labels: Sequence[Cell]) -> None:
    """Cross-validation needs each class on both sides of a split."""
    classes = find_classes(labels)
    for code, count in Counter(code_labels(labels, classes)).items():
        if count == 1:
            raise DataError(
                f"Class {spell(classes[code])} has a single row, which cannot be both learned "
                "from and tested. Add more such rows, or correct or remove that one."
            )
