"""Actual labels beside their predictions, checked and coded for a score."""

from collections.abc import Iterable, Sequence
from typing import Any

from ..errors import DataError, Setting, is_finite
from ..output.layout import listing
from .categories import Categories
from .cells import Cell, count_cells, is_gap, loosely, spell
from .inputs import Array, Values, as_values, declared_categories
from .labels import code_labels
from .numbers import all_finite
from .probabilities import Unsorted

Probabilities = Iterable[float] | Iterable[Sequence[float]] | Array

NEEDS_PROBABILITIES = (
    "This score needs probabilities between 0 and 1, not labels or scores. "
    "Use logistic_probabilities, predict_proba or as_algorithm(model, probabilities=True)."
)


def paired(actual: Values, predicted: object) -> tuple[list[Cell], list[Any]]:
    if predicted is None:
        raise DataError("The predictions are None. Does the algorithm end in a return?")
    truth, guesses = as_values(actual), as_values(predicted)
    if not truth or len(truth) != len(guesses):
        raise DataError(
            f"There are {len(truth)} labels and {len(guesses)} predictions. "
            "Give one prediction for each label, and at least one.",
            kind="rows",
        )
    return truth, guesses


def _classes_of(labels: Iterable[Cell], known: Iterable[Cell] = ()) -> list[Cell]:
    """Here a word such as NA is a class: only None, NaN and empty text are missing labels."""
    values = list(count_cells(labels))
    words = [value for value in values if isinstance(value, str) and spell(value) and is_gap(value)]
    return Categories(dict.fromkeys([*known, *words])).learn(values).values


def code_predictions(actual: Values, predicted: Values) -> tuple[list[Cell], list[int], list[int]]:
    """The classes, and both lists as codes. Probabilities are refused."""
    truth, guesses = paired(actual, predicted)
    true_values = count_cells(truth)
    guessed = {} if isinstance(guesses[0], list) else count_cells(guesses)
    strange = [guess for guess in guessed if guess not in true_values]
    whole = not any(isinstance(label, float) and label % 1 for label in true_values)
    if not guessed or (whole and any(isinstance(g, float) and 0 < g < 1 for g in strange)):
        raise DataError(
            "This score needs predicted labels, but these are probabilities. "
            "Turn them into labels first, or use log_loss or roc_auc.",
            kind="predictions",
        )
    # Two spellings that are both predicted are two classes, however alike they look.
    classes = _classes_of([*true_values, *guessed], [g for g in guessed if isinstance(g, str)])
    if declared := declared_categories(actual):
        classes = declared.learn(classes).values
    kinds = [{isinstance(label, str) for label in labels} for labels in (true_values, guessed)]
    unrelated = set(map(loosely, true_values)).isdisjoint(map(loosely, guessed))
    if kinds[0].isdisjoint(kinds[1]) and unrelated and len(classes) > 2:
        raise DataError(
            f"The labels look like {truth[0]!r}, but the predictions look like {guesses[0]!r}. "
            "Predict the labels as the data spells them.",
            kind="predictions",
        )
    return classes, code_labels(truth, classes), code_labels(guesses, classes)


def code_probabilities(
    actual: Values, probabilities: Probabilities, classes: Values | None
) -> tuple[list[int], list[list[float]]]:
    """The labels as codes, and a column of probabilities for each class or for the last of two."""
    truth, given = paired(actual, probabilities)
    classes = list(classes) if isinstance(classes, str) else classes
    nested = isinstance(given[0], list | tuple)
    if nested and not all(
        isinstance(row, list | tuple) and len(row) == len(given[0]) for row in given
    ):
        raise DataError("Each row needs a probability for each class.", kind="predictions")
    columns = list(map(list, zip(*given))) if nested else [given]
    for column in columns:
        numeric = all_finite(column) or all(map(is_finite, column))
        if not numeric or min(column) < 0 or max(column) > 1:
            raise DataError(NEEDS_PROBABILITIES, kind="predictions")
    order = _assumed_order(truth, probabilities) if classes is None else as_values(classes)
    n_classes = len(columns) if nested else 2
    if n_classes != len(order):
        fact = f"The probabilities are for {n_classes} classes, but the labels have {len(order)}."
        advice = " List all the classes, in the probabilities' order, with "
        raise DataError(fact, advice, Setting("classes"), kind="predictions")
    true_order = probabilities.classes if isinstance(probabilities, Unsorted) else order
    if code_labels(true_order, order) != list(range(len(order))):
        problem = f"These probabilities are not in the order {listing(map(spell, order))}. Say "
        raise DataError(problem, Setting("classes", list(true_order)), kind="predictions")
    codes = code_labels(truth, order)
    if not nested and all(p in (0, 1) for p in given) and given != codes:  # These are labels.
        raise DataError(NEEDS_PROBABILITIES, kind="predictions")
    return codes, columns


def _assumed_order(truth: list[Cell], probabilities: Probabilities) -> list[Cell]:
    order = _classes_of(truth)
    if order in ([0], [1]):
        return [0, 1]
    words = [label for label in order if isinstance(label, str)]
    if hasattr(probabilities, "shape") and words != sorted(words):
        fact = f"NumPy sorts the classes as {listing(sorted(words))}, and we as {listing(words)}."
        advice = " Give the order of the probabilities, such as model.classes_, with "
        raise DataError(fact, advice, Setting("classes"), kind="predictions")
    return order


def two_class_probabilities(
    actual: Values, probabilities: Probabilities, classes: Values | None
) -> tuple[list[int], list[float]]:
    """The labels as 0 and 1, and each row's probability of a 1."""
    codes, columns = code_probabilities(actual, probabilities, classes)
    if len(columns) > 2:
        problem = f"This needs exactly two classes, but there are {len(columns)}."
        raise DataError(problem, kind="predictions")
    declared = declared_categories(actual) if classes is None and len(columns) == 2 else None
    if declared and declared.learn(as_values(actual)).values != _classes_of(as_values(actual)):
        # A Categorical's positive class is its last, which here is the first in sorted order.
        return [1 - code for code in codes], columns[0]
    return codes, columns[-1]
