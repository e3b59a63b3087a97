"""Labels in any spelling become the codes 0, 1, 2....

With two classes, 1 is the positive one.
"""

from collections.abc import Iterable, Sequence

from ..errors import DataError, Setting
from ..output.layout import listing
from ..tables.categories import Categories
from ..tables.cells import Cell, count_cells, is_gap, spell
from ..tables.table import Table
from .counts import is_pair

# A label with more different values than these is a measurement or a name, and not a class.
MOST_WORDS = 100
MOST_WHOLE_NUMBERS = 30
MOST_FRACTIONS = 10
TOO_MANY_TO_SORT = 1000
LOSS_DRAW_WIN = {0, 0.5, 1}  # As a game of chess is scored.

IF_COUNTS = (
    "If it counts successes, fit in Python with a pair (successes, failures) for each row: "
    "LogisticRegression().fit(X, pairs). "
)


def label_reading(table: Table, name: str | None = None) -> Categories:
    """What a table knows of the categories of its label, which is its last column unless named."""
    column = table.known.get(table.columns[-1] if name is None else name)
    if column is not None and isinstance(column.reading, Categories):
        return column.reading
    return Categories()


def distinct(cells: Iterable[Cell]) -> list[Cell]:
    """The different values in sorted order, each in its commonest spelling, without the gaps.

    >>> distinct(["yes", "No", "yes", "YES", None])
    ['No', 'yes']
    """
    return Categories().learn(list(cells)).values


def looks_continuous(values: Sequence[Cell], n_rows: int) -> bool:
    """Are these too many different values to be classes, in so many rows?

    >>> looks_continuous([0.1, 0.7, 1.3], n_rows=3), looks_continuous([1, 2, 3], n_rows=3)
    (True, False)
    """
    numbers = [value for value in values if not isinstance(value, str)]
    mostly_differ = len(values) > n_rows / 2
    if any(isinstance(number, float) and not number.is_integer() for number in numbers):
        return len(values) > MOST_FRACTIONS or (mostly_differ and len(values) > 2)
    most = MOST_WHOLE_NUMBERS if numbers else MOST_WORDS
    return len(values) > most or (mostly_differ and len(values) > 5)


def find_classes(labels: Sequence[Cell], known: Categories, name: str = "label") -> list[Cell]:
    """The classes to learn, in sorted or declared order."""
    classes = list(count_cells(labels))
    if len(classes) <= TOO_MANY_TO_SORT:  # Any more are refused below.
        classes = known.learn(labels, name).values
    if not known.ordered:  # Categories that the user has declared are classes, whatever they are.
        _refuse_counts_and_shares(classes)
    if looks_continuous(classes, len(labels)):
        looks = "like a name" if isinstance(classes[0], str) else "continuous"
        examples = listing(map(spell, classes), most=3)
        may_be_counts = are_counts(classes)
        raise DataError(
            f"The label has {len(classes)} different values ({examples}), so it looks {looks}, "
            "not like a class. ",
            IF_COUNTS if may_be_counts else "",
            "Choose the column of classes with ",
            Setting("label"),
            kind="label",
        )
    return several(classes)


def are_counts(values: Iterable[Cell]) -> bool:
    """Are these all whole numbers of 0 or more?"""
    return all(isinstance(value, int | float) and value >= 0 and value % 1 == 0 for value in values)


def looks_like_shares(values: Sequence[Cell]) -> bool:
    """Are these three or more numbers from 0 to 1? Only 0, 0.5 and 1 pass for classes.

    >>> looks_like_shares([0, 0.2, 1]), looks_like_shares([0, 0.5, 1]), looks_like_shares([0, 1, 2])
    (True, False, False)
    """
    if len(values) < 3 or set(values) == LOSS_DRAW_WIN:
        return False
    return all(isinstance(value, int | float) and 0 <= value <= 1 for value in values)


def _refuse_counts_and_shares(values: Sequence[Cell]) -> None:
    """A row that stands for several trials has no one class."""
    if any(map(is_pair, values)):
        raise DataError(
            "The labels are pairs, as in a table of counts. Only a model's fit takes those: "
            "LogisticRegression().fit(X, pairs), with (successes, failures) in every row.",
            kind="label",
        )
    if looks_like_shares(values):
        raise DataError(
            f"The label looks like a share of successes ({listing(map(spell, values), most=4)}), "
            "not like a class. Give each row's counts as a pair, (successes, failures). With n "
            "trials in a row, pairs = [(round(n * s), n - round(n * s)) for s in shares], and then "
            "LogisticRegression().fit(X, pairs). If the values are classes, give them names. "
            "If the classes are in another column, choose it with ",
            Setting("label"),
            kind="label",
        )


def several(classes: list[Cell]) -> list[Cell]:
    """The same classes, once it is known that there are two or more."""
    if len(classes) < 2:
        only = spell(classes[0]) if classes else "no label"
        raise DataError(
            f"There is a single class ({only}), so there is nothing to tell apart. "
            "Add rows of another class, or check ",
            Setting("label"),
            kind="label",
        )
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
        code = categories.find(label)
        if code is not None:
            codes[label] = code
        elif is_gap(label):
            raise DataError(f"A label is missing ({label!r}). Leave out its row.", kind="label")
        else:
            known = listing(map(spell, classes))
            raise DataError(f"{label!r} is not one of the classes: {known}.", kind="label")
    return [codes[label] for label in labels]


def coded_labels(table: Table) -> tuple[list[Cell], list[int]]:
    """The classes that a table's labels hold, however few or many, and each row's code."""
    labels = [row[-1] for row in table]
    classes = label_reading(table).learn(labels).values
    return classes, code_labels(labels, classes)
