"""Step 7: how good are the predictions?

Accuracy, precision and recall judge predicted labels. Log loss and ROC judge probabilities.
The positive class is the later of two sorted labels, unless the fit or `positive=` names another.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import inf, log

from .prediction import row_loss
from .tables.cells import Cell
from .tables.checks import check_two_classes
from .tables.predictions import ConfusionMatrix, code_predictions, code_probabilities, positive_code

Labels = Iterable[Cell]


def accuracy_metric(actual: Labels, predicted: Labels) -> float:
    """100 * right / all.

    >>> accuracy_metric([0, 0, 1, 1], [0, 1, 1, 1])
    75.0
    """
    _, truth, guesses = code_predictions(actual, predicted)
    return 100 * sum(a == b for a, b in zip(truth, guesses)) / len(truth)


def confusion_matrix(actual: Labels, predicted: Labels) -> ConfusionMatrix:
    """Count the rows by [actual class][predicted class]. Print it to see the names.

    >>> confusion_matrix([0, 0, 1, 1], [0, 1, 1, 1])
    [[1, 1], [0, 2]]
    """
    classes, truth, guesses = code_predictions(actual, predicted)
    matrix = ConfusionMatrix(classes)
    for a, b in zip(truth, guesses):
        matrix[a][b] += 1
    return matrix


def precision(actual: Labels, predicted: Labels, *, positive: Cell = None) -> float:
    """true positives / rows called positive, or 0 if none was."""
    matrix = confusion_matrix(actual, predicted)
    k = positive_code(matrix.classes, positive)
    return 0.0 if k is None else matrix[k][k] / max(1, sum(row[k] for row in matrix))


def recall(actual: Labels, predicted: Labels, *, positive: Cell = None) -> float:
    """true positives / rows that are positive, or 0 if none is."""
    matrix = confusion_matrix(actual, predicted)
    k = positive_code(matrix.classes, positive)
    return 0.0 if k is None else matrix[k][k] / max(1, sum(matrix[k]))


def f1_score(actual: Labels, predicted: Labels, *, positive: Cell = None) -> float:
    """2 * precision * recall / (precision + recall).

    >>> f1_score([0, 0, 1, 1], [0, 1, 1, 1])  # Precision 2/3, recall 1.
    0.8
    """
    p = precision(actual, predicted, positive=positive)
    r = recall(actual, predicted, positive=positive)
    return 2 * p * r / (p + r) if p + r else 0.0


def log_loss(
    actual: Labels, probabilities: Iterable[Cell], *, classes: Sequence[Cell] | None = None
) -> float:
    """The mean of -log(p), where p is the probability that a row's actual class was given.

    >>> round(log_loss([1, 0], [0.9, 0.5]), 3)  # (-log(0.9) - log(0.5)) / 2
    0.399
    """
    labels, rows, scores = code_probabilities(actual, probabilities, classes)
    if scores:  # Our own probabilities bring their scores z along, which row_loss prefers.
        return sum(map(row_loss, scores, labels)) / len(labels)
    return sum(-log(p[y]) if p[y] else inf for p, y in zip(rows, labels)) / len(labels)


def roc_curve(
    actual: Labels, probabilities: Iterable[Cell], *, classes: Sequence[Cell] | None = None
) -> list[tuple[float, float]]:
    """(false positive rate, true positive rate) as the threshold falls from 1 to 0."""
    labels, rows, scores = code_probabilities(actual, probabilities, classes)
    check_two_classes(labels, rows)
    ranks = scores or [p for _, p in rows]
    counts = Counter(zip(ranks, labels))
    alarms, found = [0], [0]
    for threshold in sorted(set(ranks), reverse=True):
        alarms.append(alarms[-1] + counts[threshold, 0])
        found.append(found[-1] + counts[threshold, 1])
    return [(x / alarms[-1], y / found[-1]) for x, y in zip(alarms, found)]


def roc_auc(
    actual: Labels, probabilities: Iterable[Cell], *, classes: Sequence[Cell] | None = None
) -> float:
    """The area under the ROC curve: how often a positive row outranks a negative one.

    >>> roc_auc([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.8])  # In three pairs out of four.
    0.75
    """
    curve = roc_curve(actual, probabilities, classes=classes)
    return sum((x2 - x1) * (y1 + y2) / 2 for (x1, y1), (x2, y2) in pairwise(curve))
