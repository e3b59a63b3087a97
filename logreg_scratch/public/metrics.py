"""Step 7, for labels in any spelling and any number of classes.

The positive class is the later of two sorted labels, unless `positive=` names the other.
"""

from collections.abc import Sequence

from .. import metrics
from ..errors import DataError, Setting
from ..output.layout import html_table, listing, text_table
from ..tables import scoring
from ..tables.categories import Categories
from ..tables.cells import Cell, spell
from ..tables.inputs import Values
from ..tables.labels import code_labels
from ..tables.scoring import Probabilities, code_predictions, code_probabilities


class ConfusionMatrix(list[list[int]]):
    """matrix[actual][predicted] is a count of rows, in the order of `classes`."""

    def __init__(self, counts: list[list[int]], classes: Sequence[Cell]) -> None:
        super().__init__(counts)
        self.classes = classes

    def _lines(self) -> list[list[str]]:
        names = list(map(spell, self.classes))
        lines = [["actual \\ predicted", *names, "recall"]]
        for k, row in enumerate(self):
            lines.append([names[k], *map(str, row), f"{row[k] / sum(row):.2f}" if any(row) else ""])
        return lines

    def __str__(self) -> str:
        return text_table(self._lines())

    def _repr_html_(self) -> str:
        return html_table(self._lines())


def accuracy_metric(actual: Values, predicted: Values) -> float:
    """The percentage of the predicted labels that equal the actual ones.

    The method is in logreg_scratch/metrics.py.

    >>> accuracy_metric(["no", "yes"], ["no", "no"])
    50.0
    """
    _, truth, guesses = code_predictions(actual, predicted)
    return metrics.accuracy_metric(truth, guesses)


def confusion_matrix(actual: Values, predicted: Values) -> ConfusionMatrix:
    """Count the rows by [actual label][predicted label]. Print it for the names.

    The method is in logreg_scratch/metrics.py.

    >>> confusion_matrix(["no", "yes"], ["no", "no"])
    [[1, 0], [1, 0]]
    """
    classes, truth, guesses = code_predictions(actual, predicted)
    return ConfusionMatrix(metrics.confusion_matrix(truth, guesses, len(classes)), classes)


def _is_positive(actual: Values, predicted: Values, positive: Cell) -> list[list[bool]]:
    """Both lists as 1 for the positive class and 0 for any other."""
    classes, *both = code_predictions(actual, predicted)
    if positive is None and len(classes) == 2:
        positive = classes[1]
    elif positive is None and len(classes) == 1 and Categories([0, 1]).find(classes[0]) is not None:
        positive = 1
    elif positive is None:
        known = listing(map(spell, classes))
        raise DataError("Say which class counts with ", Setting("positive"), f": {known}.")
    k = Categories(classes).find(positive)  # In a small fold it may not occur at all.
    if len(classes) > 1:
        [k] = code_labels([positive], classes)
    return [[code == k for code in codes] for codes in both]


def precision(actual: Values, predicted: Values, *, positive: Cell = None) -> float:
    """The share of the rows predicted as `positive` that actually are so.

    The method is in logreg_scratch/metrics.py.

    >>> precision(["no", "yes"], ["yes", "yes"])  # By default the later label is positive.
    0.5
    """
    return metrics.precision(*_is_positive(actual, predicted, positive))


def recall(actual: Values, predicted: Values, *, positive: Cell = None) -> float:
    """The share of the actually `positive` rows that are predicted so.

    The method is in logreg_scratch/metrics.py.

    >>> recall(["no", "yes"], ["yes", "yes"])  # By default the later label is positive.
    1.0
    """
    return metrics.recall(*_is_positive(actual, predicted, positive))


def f1_score(actual: Values, predicted: Values, *, positive: Cell = None) -> float:
    """2 * precision * recall / (precision + recall), with their arguments.

    The method is in logreg_scratch/metrics.py.

    >>> f1_score(["no", "no", "yes"], ["no", "yes", "no"], positive="no")
    0.5
    """
    return metrics.f1_score(*_is_positive(actual, predicted, positive))


def log_loss(
    actual: Values, probabilities: Probabilities, *, classes: Values | None = None
) -> float:
    """The mean of -log(the probability that a row's actual class was given).

    The method is in logreg_scratch/metrics.py.

    Each row has the last class's probability, or every class's: sorted, or as `classes` lists them.

    >>> round(log_loss(["yes", "no"], [0.9, 0.5]), 3)
    0.399
    """
    codes, columns = code_probabilities(actual, probabilities, classes)
    if len(columns) == 1:
        return metrics.log_loss(codes, columns[0])
    return metrics.log_loss([1] * len(codes), [columns[k][i] for i, k in enumerate(codes)])


def _rankable(
    actual: Values, probabilities: Probabilities, classes: Values | None
) -> tuple[list[int], list[float]]:
    codes, chances = scoring.two_class_probabilities(actual, probabilities, classes)
    if len(set(codes)) != 2:
        problem = "A ROC curve needs two classes, and rows of both. If a fold lacks one, lower "
        raise DataError(problem, Setting("n_folds", bare=True), ".", kind="label")
    return codes, chances


def roc_curve(
    actual: Values, probabilities: Probabilities, *, classes: Values | None = None
) -> list[tuple[float, float]]:
    """(false, true) positive rates at each threshold, from what log_loss takes.

    The method is in logreg_scratch/metrics.py.

    >>> roc_curve(["no", "yes"], [0.2, 0.9])
    [(0.0, 0.0), (0.0, 1.0), (1.0, 1.0)]
    """
    return metrics.roc_curve(*_rankable(actual, probabilities, classes))


def roc_auc(
    actual: Values, probabilities: Probabilities, *, classes: Values | None = None
) -> float:
    """How often a positive row outranks a negative one, from what log_loss takes.

    The method is in logreg_scratch/metrics.py.

    >>> roc_auc(["no", "yes", "no"], [0.2, 0.6, 0.7])
    0.5
    """
    return metrics.roc_auc(*_rankable(actual, probabilities, classes))
