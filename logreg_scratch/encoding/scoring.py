"""Actual labels beside their predictions, checked and coded for a score."""

from collections.abc import Iterable, Sequence
from typing import Any

from ..errors import DataError, Setting, is_finite
from ..output.layout import listing
from ..tables.categories import Categories
from ..tables.cells import Cell, count_cells, is_gap, loosely, spell
from ..tables.inputs import Array, Values, as_values, declared_categories
from ..tables.numbers import all_finite
from .counts import as_outcomes, is_pair
from .labels import code_labels, positive_last
from .probabilities import Unsorted

Probabilities = Iterable[float] | Iterable[Sequence[float]] | Array

NEEDS_LABELS = (
    "This score needs predicted labels, but these are probabilities. "
    "Turn them into labels first, or use log_loss or roc_auc."
)
NEEDS_PROBABILITIES = (
    "This score needs probabilities between 0 and 1, not labels or scores. "
    "Use logistic_probabilities, predict_proba or as_algorithm(model, probabilities=True)."
)


def paired(actual: Values, predicted: object) -> tuple[list[Cell], list[Any]]:
    """Both as plain lists, once they are known to be equally long."""
    if predicted is None:
        raise DataError("The predictions are None. Does the algorithm end in a return?")
    truth = as_outcomes(actual)
    if truth and is_pair(truth[0]):
        raise DataError(
            "This score needs a label for each row, not pairs of counts. For counts, use "
            "model.score, brier_score, calibration_table, threshold_table or the deviance.",
            kind="label",
        )
    guesses = as_values(predicted)
    if not truth or len(truth) != len(guesses):
        raise DataError(
            f"There are {len(truth)} labels and {len(guesses)} predictions. "
            "Give one prediction for each label, and at least one.",
            kind="rows",
        )
    return truth, guesses


def _classes_of(labels: Iterable[Cell], known: Iterable[Cell] = ()) -> list[Cell]:
    """The classes among some labels, in sorted order.

    Here a word such as NA is a class. Only None, NaN and empty text are missing labels.
    """
    values = list(count_cells(labels))
    words = [value for value in values if isinstance(value, str) and spell(value) and is_gap(value)]
    return Categories(dict.fromkeys([*known, *words])).learn(values).values


def code_predictions(
    actual: Values, predicted: Values, classes: Values | None = None
) -> tuple[list[Cell], list[int], list[int]]:
    """The classes, and both lists as codes. `classes` may name some that the labels lack."""
    truth, guesses = paired(actual, predicted)
    true_values = list(count_cells([*truth, *([] if classes is None else as_values(classes))]))
    if isinstance(guesses[0], list):
        raise DataError(NEEDS_LABELS, kind="predictions")
    guessed_values = list(count_cells(guesses))
    if _are_probabilities(guessed_values, true_values):
        raise DataError(NEEDS_LABELS, kind="predictions")
    _check_not_recoded(true_values, guessed_values)
    # Two spellings that are both predicted are two classes, however alike they look.
    guessed_words = [guess for guess in guessed_values if isinstance(guess, str)]
    classes = _classes_of([*true_values, *guessed_values], known=guessed_words)
    declared = declared_categories(actual)
    if declared:
        classes = declared.learn(classes).values
    if len(classes) > 2 and _are_words_against_numbers(true_values, guessed_values):
        raise DataError(
            f"The labels look like {truth[0]!r}, but the predictions look like {guesses[0]!r}. "
            "Predict the labels as the data spells them.",
            kind="predictions",
        )
    return classes, code_labels(truth, classes), code_labels(guesses, classes)


def _are_probabilities(guesses: list[Cell], labels: list[Cell]) -> bool:
    """Is some guess a fraction between 0 and 1, although no label is a fraction?"""
    if any(isinstance(label, float) and not label.is_integer() for label in labels):
        return False
    return any(isinstance(guess, float) and 0 < guess < 1 for guess in guesses)


def _check_not_recoded(labels: list[Cell], guesses: list[Cell]) -> None:
    """Refuse predictions of 0 and 1 for two classes that are other numbers, such as -1 and 1."""
    numbers = sorted(label for label in labels if isinstance(label, int | float))
    are_two_numbers = len(numbers) == len(labels) == 2
    strangers = set(guesses) - set(labels)
    if are_two_numbers and strangers and set(guesses) <= {0, 1}:
        first, last = map(spell, numbers)
        raise DataError(
            f"The labels are {first} and {last}, but the predictions use 0 and 1. Turn them into "
            f"labels: [{last} if p else {first} for p in predicted]. If there are more classes "
            "than these rows show, list them all with ",
            Setting("classes"),
            kind="predictions",
        )


def _are_words_against_numbers(labels: list[Cell], guesses: list[Cell]) -> bool:
    """Is one list all words and the other all numbers, with no value in common?"""
    label_kinds = {"word" if isinstance(label, str) else "number" for label in labels}
    guess_kinds = {"word" if isinstance(guess, str) else "number" for guess in guesses}
    in_common = set(map(loosely, labels)) & set(map(loosely, guesses))
    return label_kinds.isdisjoint(guess_kinds) and not in_common


def code_probabilities(
    actual: Values, probabilities: Probabilities, classes: Values | None, *, to_rank: bool = False
) -> tuple[list[Cell], list[int], list[list[float]]]:
    """The classes, the labels as codes, and the probabilities as columns.

    There is a column for each class. But if each row has just one probability, there is one column,
    which is for the second of two classes. Any numbers will do `to_rank` the rows.
    """
    truth, given = paired(actual, probabilities)
    one_for_each_class = isinstance(given[0], list | tuple)
    columns = _columns_by_class(given) if one_for_each_class else [given]
    for column in columns:
        # The quick test knows only Python's own numbers. The slow one takes any kind.
        numeric = all_finite(column) or all(map(is_finite, column))
        if not numeric or (not to_rank and (min(column) < 0 or max(column) > 1)):
            raise DataError(NEEDS_PROBABILITIES, kind="predictions")

    if classes is None:
        order = _assumed_order(truth, probabilities)
    else:
        order = list(classes) if isinstance(classes, str) else as_values(classes)
    n_classes = len(columns) if one_for_each_class else 2
    _check_order(order, n_classes, probabilities)
    codes = code_labels(truth, order)
    # Nothing but 0 and 1, or the classes, some of them wrong, must be predicted labels.
    are_labels = not one_for_each_class and (
        set(given) <= {0, 1} or (to_rank and set(given) <= set(order))
    )
    if are_labels and given not in (codes, truth):
        raise DataError(NEEDS_PROBABILITIES, kind="predictions")
    return order, codes, columns


def _columns_by_class(rows: list[Any]) -> list[list[float]]:
    for row in rows:
        if not isinstance(row, list | tuple) or len(row) != len(rows[0]):
            raise DataError("Each row needs a probability for each class.", kind="predictions")
    return [list(column) for column in zip(*rows)]


def _check_order(order: list[Cell], n_classes: int, probabilities: Probabilities) -> None:
    """Refuse probabilities that are known not to be for these classes, in this order."""
    if n_classes != len(order):
        raise DataError(
            f"The probabilities are for {n_classes} classes, but the labels have {len(order)}. "
            "List all the classes, in the probabilities' order, with ",
            Setting("classes"),
            kind="predictions",
        )
    true_order = probabilities.classes if isinstance(probabilities, Unsorted) else order
    if code_labels(true_order, order) != list(range(len(order))):
        raise DataError(
            f"These probabilities are not in the order {listing(map(spell, order))}. Say ",
            Setting("classes", list(true_order)),
            kind="predictions",
        )


def _assumed_order(truth: list[Cell], probabilities: Probabilities) -> list[Cell]:
    """The order of the classes where the user has given none: sorted."""
    order = _classes_of(truth)
    if order in ([0], [1]):
        return [0, 1]
    words = [label for label in order if isinstance(label, str)]
    is_array = hasattr(probabilities, "shape")
    if is_array and words != sorted(words):
        raise DataError(
            f"NumPy sorts the classes as {listing(sorted(words))}, and we as {listing(words)}. "
            "Give the order of the probabilities, such as model.classes_, with ",
            Setting("classes"),
            kind="predictions",
        )
    return order


def two_class_probabilities(
    actual: Values,
    probabilities: Probabilities,
    classes: Values | None,
    positive: Cell = None,
    *,
    to_rank: bool = False,
) -> tuple[list[int], list[float]]:
    """The labels as 1 for the positive class and 0 for the other, and each row's chance of a 1."""
    order, codes, columns = code_probabilities(actual, probabilities, classes, to_rank=to_rank)
    if len(columns) > 2:
        raise DataError(
            f"This needs exactly two classes, but there are {len(columns)}.", kind="predictions"
        )
    user_named_no_class = classes is None and positive is None
    has_both_columns = len(columns) == 2
    if user_named_no_class and has_both_columns and _is_declared_backwards(actual):
        positive = order[0]
    if positive_last(order, positive) == order:
        return codes, columns[-1]

    turned_codes = [1 - code for code in codes]
    if has_both_columns:
        return turned_codes, columns[0]
    if classes is None:
        first, last = order
        raise DataError(
            f"Each row has one probability, which could be of either class. If it is of {first!r}, "
            "say ",
            Setting("classes", [last, first]),
            f". If it is of {last!r}, say ",
            Setting("classes", [first, last]),
            ".",
            kind="predictions",
        )
    return turned_codes, [-p if to_rank else 1 - p for p in columns[0]]


def _is_declared_backwards(actual: Values) -> bool:
    """Is this a Categorical whose last class, which is the positive one, sorts first?"""
    declared = declared_categories(actual)
    if declared is None:
        return False
    labels = as_values(actual)
    return declared.learn(labels).values != _classes_of(labels)
