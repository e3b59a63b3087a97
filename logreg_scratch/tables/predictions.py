"""Predictions remember their classes, so that a score cannot take one class for another."""

from collections.abc import Iterable, Sequence

from .cells import Cell, category_key, spell
from .labels import code_labels, count_labels, distinct
from .problems import DataError, listing


class Predictions(list[Cell]):
    """One prediction for each row, and the `classes` that were learned, the positive one last."""

    def __init__(self, values: Iterable[Cell], classes: Sequence[Cell]) -> None:
        super().__init__(values)
        self.classes = classes


class Probabilities(Predictions):
    """For each row, the positive class's probability, or a list with one for each class."""

    def __init__(
        self, values: Iterable[Cell], classes: Sequence[Cell], scores: Sequence[float] = ()
    ) -> None:
        super().__init__(values, classes)
        self.scores = scores  # With two classes: the log-odds behind the probabilities.
        self.as_made = self.copy()  # The scores hold only while nobody edits the list.


class ConfusionMatrix(list[list[int]]):
    """matrix[actual][predicted] is a count of rows, in the order of `classes`."""

    def __init__(self, classes: Sequence[Cell]) -> None:
        super().__init__([0] * len(classes) for _ in classes)
        self.classes = classes

    def __str__(self) -> str:
        names = list(map(spell, self.classes))
        lines = [["actual \\ predicted", *names, "recall"]]
        for k, row in enumerate(self):
            lines.append([names[k], *map(str, row), f"{row[k] / sum(row):.2f}" if any(row) else ""])
        return align(lines)


def clear_of_underflow(scores: Sequence[float]) -> list[float]:
    """Lift a far outlier's scores together, lest all of its probabilities round to 0."""
    shift = max(0.0, -700.0 - max(scores))
    return [z + shift for z in scores]


def align(lines: Sequence[Sequence[str]]) -> str:
    """Lay out cells in columns: the first to the left, the others to the right."""
    first, *widths = [max(map(len, column)) for column in zip(*lines)]
    padded = ([name.ljust(first), *map(str.rjust, cells, widths)] for name, *cells in lines)
    return "\n".join("  ".join(line).rstrip() for line in padded)


def _same_length(
    actual: Iterable[Cell], predicted: Iterable[Cell]
) -> tuple[list[Cell], list[Cell]]:
    if predicted is None:
        raise DataError("The predictions are None. Does the algorithm end in a return?")
    actual, predicted = (
        v.tolist() if hasattr(v, "tolist") else list(v) for v in (actual, predicted)
    )
    if not actual or len(actual) != len(predicted):
        raise DataError(
            f"There are {len(actual)} labels and {len(predicted)} predictions. "
            "Give one prediction for each label, and at least one."
        )
    return actual, predicted


def code_predictions(
    actual: Iterable[Cell], predicted: Iterable[Cell]
) -> tuple[list[Cell], list[int], list[int]]:
    """The classes, and both lists as codes. Probabilities are refused."""
    learned = list(getattr(predicted, "classes", ()))
    truth, guesses = _same_length(actual, predicted)
    chances = isinstance(predicted, Probabilities) or isinstance(guesses[0], list)
    known = set(count_labels(truth)) | set(learned)
    if chances or any(isinstance(g, float) and 0 < g < 1 for g in set(guesses) - known):
        raise DataError(
            "This score needs predicted labels, but these are probabilities. "
            "Turn them into labels first, or use log_loss or roc_auc."
        )
    classes = distinct([*learned, *truth, *guesses])
    kinds = [{isinstance(label, str) for label in set(labels)} for labels in (truth, guesses)]
    keys = [set(map(category_key, set(labels))) for labels in (truth, guesses)]
    if kinds[0].isdisjoint(kinds[1]) and keys[0].isdisjoint(keys[1]) and len(classes) > 2:
        raise DataError(
            f"The labels look like {truth[0]!r}, but the predictions look like {guesses[0]!r}. "
            "Predict the labels as the data spells them."
        )
    if len(classes) == len(learned):
        classes = learned
    return classes, code_labels(truth, classes), code_labels(guesses, classes)


def positive_code(classes: Sequence[Cell], positive: Cell) -> int | None:
    """Which of the classes is the positive one; None if it happens not to occur."""
    keys = list(map(category_key, classes))
    if positive is not None:
        absent = len(keys) == 1 and category_key(positive) not in keys
        return None if absent else code_labels([positive], classes)[0]
    if len(keys) == 2:
        return 1
    if keys in (["0"], ["1"]):
        return 0 if keys == ["1"] else None
    raise DataError(f"Say which class counts with positive=: {listing(map(spell, classes))}.")


def code_probabilities(
    actual: Iterable[Cell], probabilities: Iterable[Cell], classes: Sequence[Cell] | None
) -> tuple[list[int], list[Sequence[float]], Sequence[float]]:
    """The labels as codes, each row's probability of each class, and the scores if known."""
    truth, given = _same_length(actual, probabilities)
    ours = isinstance(probabilities, Probabilities) and given == probabilities.as_made
    scores = getattr(probabilities, "scores", ()) if ours else ()
    if classes is None:
        classes = getattr(probabilities, "classes", None) or distinct(truth)
        classes = [0, 1] if list(classes) in ([0], [1]) else classes
    nested = isinstance(given[0], list | tuple)
    flat = [p for row in given for p in row] if nested else given
    valid = all(hasattr(p, "__float__") and 0 <= p <= 1 for p in flat)
    labels = type(probabilities) is Predictions or (valid and not nested and set(flat) <= {0, 1})
    if not valid or (labels and not ours):
        raise DataError(
            "This score needs probabilities between 0 and 1, not labels or scores. "
            "Use logistic_probabilities, predict_proba or as_algorithm(model, probabilities=True)."
        )
    rows = given if nested else [(1 - p, p) for p in given]
    if set(map(len, rows)) != {len(classes)}:
        raise DataError(
            f"The probabilities are for {len(rows[0])} classes, but the labels have "
            f"{len(classes)}. List all the classes, in the probabilities' order, with classes=."
        )
    return code_labels(truth, classes), rows, scores
