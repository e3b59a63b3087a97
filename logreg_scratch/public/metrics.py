"""Step 7, for labels in any spelling and any number of classes.

The positive class is the later of two sorted labels, unless `positive=` names the other.
"""

from collections.abc import Callable, Sequence
from typing import Literal

from .. import metrics
from ..encoding import scoring
from ..encoding.labels import code_labels
from ..encoding.scoring import Probabilities, code_predictions, code_probabilities
from ..errors import DataError, Setting, check_choice
from ..output.layout import html_table, listing, text_table
from ..tables.categories import Categories
from ..tables.cells import Cell, spell
from ..tables.inputs import Values

Average = Literal["macro"] | None

IF_A_FOLD = (
    "If these rows are one fold, score all the folds together: give the score every label, and "
    "held_out_predictions(dataset, algorithm)."
)


class ConfusionMatrix(list[list[int]]):
    """matrix[actual][predicted] is a count of rows, in the order of `classes`."""

    def __init__(self, counts: list[list[int]], classes: Sequence[Cell]) -> None:
        super().__init__(counts)
        self.classes = classes

    def _lines(self) -> list[list[str]]:
        names = list(map(spell, self.classes))
        lines = [["actual \\ predicted", *names, "recall"]]
        for k, row in enumerate(self):
            its_recall = f"{row[k] / sum(row):.2f}" if any(row) else ""
            lines.append([names[k], *map(str, row), its_recall])
        return lines

    def __str__(self) -> str:
        return text_table(self._lines())

    def _repr_html_(self) -> str:
        return html_table(self._lines())


def accuracy_metric(actual: Values, predicted: Values, *, classes: Values | None = None) -> float:
    """The percentage of the predicted labels that equal the actual ones.

    `classes` lists all the classes, if these rows may lack some.
    The method is in logreg_scratch/metrics.py.

    >>> accuracy_metric(["no", "yes"], ["no", "no"])
    50.0
    """
    _, truth, guesses = code_predictions(actual, predicted, classes)
    return metrics.accuracy_metric(truth, guesses)


def confusion_matrix(
    actual: Values, predicted: Values, *, classes: Values | None = None
) -> ConfusionMatrix:
    """Count the rows by [actual label][predicted label]. Print it for the names.

    The method is in logreg_scratch/metrics.py.

    >>> confusion_matrix(["no", "yes"], ["no", "no"])
    [[1, 0], [1, 0]]
    """
    classes, truth, guesses = code_predictions(actual, predicted, classes)
    return ConfusionMatrix(metrics.confusion_matrix(truth, guesses, len(classes)), classes)


def _positive_code(classes: list[Cell], positive: Cell) -> int | None:
    """The positive class's position among the classes, or None if no row has that class."""
    if positive is None:
        if len(classes) == 2:
            return 1
        is_0_or_1 = len(classes) == 1 and Categories([0, 1]).find(classes[0]) is not None
        if not is_0_or_1:
            raise DataError(
                "Say which class counts with ",
                Setting("positive"),
                f": {listing(map(spell, classes))}. For the mean over the classes, say ",
                Setting("average", "macro"),
                ".",
            )
        positive = 1
    if len(classes) == 1:  # In a small fold, the positive class may not occur at all.
        return Categories(classes).find(positive)
    [code] = code_labels([positive], classes)
    return code


def _score_a_class(
    score: Callable[[list[int], list[int]], float],
    actual: Values,
    predicted: Values,
    positive: Cell,
    average: Average,
    classes: Values | None,
) -> float:
    """A score with the positive class as 1 and all the others as 0.

    With average="macro", every class takes a turn as the 1, so `positive` makes no difference.
    """
    check_choice("average", average, (None, "macro"))
    classes, truth, guesses = code_predictions(actual, predicted, classes)

    def score_of(k: int | None) -> float:  # None is a class that no row has.
        return score([int(code == k) for code in truth], [int(code == k) for code in guesses])

    if average == "macro":
        scores = [score_of(k) for k in sorted({*truth, *guesses})]
        return sum(scores) / len(scores)
    k = _positive_code(classes, positive)
    has_false_alarms = score is metrics.precision and k in guesses  # Then precision is truly 0.
    if k not in truth and not has_false_alarms:
        raise DataError(f"This score is undefined: no row is positive. {IF_A_FOLD}", kind="label")
    return score_of(k)


def precision(
    actual: Values,
    predicted: Values,
    *,
    positive: Cell = None,
    average: Average = None,
    classes: Values | None = None,
) -> float:
    """Of the rows that are predicted to be positive, the share that actually are.

    `positive` names that class: by default, the later of two sorted labels. With average="macro",
    each class takes a turn as the positive one, and the result is the mean of their scores.
    The method is in logreg_scratch/metrics.py.

    >>> precision(["no", "yes"], ["yes", "yes"])
    0.5
    """
    return _score_a_class(metrics.precision, actual, predicted, positive, average, classes)


def recall(
    actual: Values,
    predicted: Values,
    *,
    positive: Cell = None,
    average: Average = None,
    classes: Values | None = None,
) -> float:
    """Of the rows that actually are positive, the share that are predicted so (the sensitivity).

    The arguments are those of precision. The method is in logreg_scratch/metrics.py.

    >>> recall(["no", "yes"], ["yes", "yes"])
    1.0
    >>> recall(["no", "yes"], ["yes", "yes"], average="macro")  # The mean of 0 and 1.
    0.5
    """
    return _score_a_class(metrics.recall, actual, predicted, positive, average, classes)


def f1_score(
    actual: Values,
    predicted: Values,
    *,
    positive: Cell = None,
    average: Average = None,
    classes: Values | None = None,
) -> float:
    """2 * precision * recall / (precision + recall), which is high only if both are.

    The arguments are those of precision. The method is in logreg_scratch/metrics.py.

    >>> f1_score(["no", "no", "yes"], ["no", "yes", "no"], positive="no")
    0.5
    """
    return _score_a_class(metrics.f1_score, actual, predicted, positive, average, classes)


def log_loss(
    actual: Values, probabilities: Probabilities, *, classes: Values | None = None
) -> float:
    """The mean of -log(the probability that a row's actual class was given).

    The method is in logreg_scratch/metrics.py.

    With two classes, give each row one probability: that of the later class. With any number, give
    each row a list, with the classes in sorted order or in the order that `classes` lists.

    >>> round(log_loss(["yes", "no"], [0.9, 0.5]), 3)
    0.399
    """
    _, codes, columns = code_probabilities(actual, probabilities, classes)
    if len(columns) == 1:
        return metrics.log_loss(codes, columns[0])
    return metrics.log_loss([1] * len(codes), [columns[k][i] for i, k in enumerate(codes)])


def _rankable(
    actual: Values, probabilities: Probabilities, classes: Values | None, positive: Cell
) -> tuple[list[int], list[float]]:
    codes, chances = scoring.two_class_probabilities(
        actual, probabilities, classes, positive, to_rank=True
    )
    if len(set(codes)) != 2:
        raise DataError(
            f"This curve needs two classes, and rows of both. {IF_A_FOLD}",
            kind="label",
        )
    return codes, chances


def roc_curve(
    actual: Values,
    probabilities: Probabilities,
    *,
    classes: Values | None = None,
    positive: Cell = None,
) -> list[tuple[float, float]]:
    """(false positive rate, true positive rate) at each threshold.

    Give the probabilities as for log_loss. Only their order matters, so any score that ranks the
    rows will do. `positive` names the class to be found: by default, the later of the two.
    The method is in logreg_scratch/metrics.py.

    >>> roc_curve(["no", "yes"], [0.2, 0.9])
    [(0.0, 0.0), (0.0, 1.0), (1.0, 1.0)]
    """
    return metrics.roc_curve(*_rankable(actual, probabilities, classes, positive))


def roc_auc(
    actual: Values,
    probabilities: Probabilities,
    *,
    classes: Values | None = None,
    positive: Cell = None,
) -> float:
    """How often a positive row outranks a negative one. It takes what roc_curve does.

    The method is in logreg_scratch/metrics.py.

    >>> roc_auc(["no", "yes", "no"], [0.2, 0.6, 0.7])
    0.5
    """
    return metrics.roc_auc(*_rankable(actual, probabilities, classes, positive))


def precision_recall_curve(
    actual: Values,
    probabilities: Probabilities,
    *,
    classes: Values | None = None,
    positive: Cell = None,
) -> list[tuple[float, float]]:
    """(recall, precision) as the threshold falls, from (0, 1) on. It takes what roc_curve does.

    The method is in logreg_scratch/metrics.py.

    >>> precision_recall_curve(["no", "yes"], [0.2, 0.9])
    [(0.0, 1.0), (1.0, 1.0), (1.0, 0.5)]
    """
    return metrics.precision_recall_curve(*_rankable(actual, probabilities, classes, positive))


def average_precision(
    actual: Values,
    probabilities: Probabilities,
    *,
    classes: Values | None = None,
    positive: Cell = None,
) -> float:
    """The area under the steps of the precision-recall curve. It takes what roc_curve does.

    Guessing scores about the share of positive rows. The method is in logreg_scratch/metrics.py.

    >>> average_precision(["no", "yes", "no"], [0.2, 0.6, 0.7])
    0.5
    """
    return metrics.average_precision(*_rankable(actual, probabilities, classes, positive))
