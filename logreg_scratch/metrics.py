"""Step 7: how good are the predictions?

Accuracy, precision and recall judge predicted labels. Log loss and the ROC curve (its name,
receiver operating characteristic, comes from radar) judge predicted probabilities. Rows with the
label 1 are called positive, and rows with the label 0 negative.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import inf, log


def accuracy_metric(actual: Sequence[float], predicted: Sequence[float]) -> float:
    """100 * right / all.

    >>> accuracy_metric([0, 0, 1, 1], [0, 1, 1, 1])
    75.0
    """
    right = sum(label == guess for label, guess in zip(actual, predicted))
    return 100 * right / len(actual)


def confusion_matrix(
    actual: Sequence[float], predicted: Sequence[float], n_classes: int = 2
) -> list[list[int]]:
    """Count the rows by [actual label][predicted label].

    >>> confusion_matrix([0, 0, 1, 1], [0, 1, 1, 1])  # One 0 was taken for a 1.
    [[1, 1], [0, 2]]
    """
    counts = Counter(zip(actual, predicted))
    return [[counts[label, guess] for guess in range(n_classes)] for label in range(n_classes)]


def precision(actual: Sequence[float], predicted: Sequence[float]) -> float:
    """found / (found + false alarms): how often a row that we call positive is so.

    >>> precision([0, 0, 1, 1], [1, 1, 1, 1])
    0.5
    """
    [_, false_alarms], [_, found] = confusion_matrix(actual, predicted)
    return found / (found + false_alarms) if found else 0.0


def recall(actual: Sequence[float], predicted: Sequence[float]) -> float:
    """found / (found + missed): how many of the positive rows we find.

    >>> recall([0, 0, 1, 1], [1, 1, 1, 1])
    1.0
    """
    _, [missed, found] = confusion_matrix(actual, predicted)
    return found / (found + missed) if found else 0.0


def f1_score(actual: Sequence[float], predicted: Sequence[float]) -> float:
    """2 * precision * recall / (precision + recall), which is high only if both are.

    >>> f1_score([0, 0, 1, 1], [0, 1, 1, 1])  # Precision 2/3, recall 1.
    0.8
    """
    p, r = precision(actual, predicted), recall(actual, predicted)
    return 2 * p * r / (p + r) if p + r else 0.0


def log_loss(actual: Sequence[float], probabilities: Sequence[float]) -> float:
    """The mean of -log(the chance that a row's actual label was given).

    >>> round(log_loss([1, 0], [0.9, 0.5]), 3)  # (-log(0.9) - log(0.5)) / 2
    0.399
    """
    chances = [p if label else 1 - p for label, p in zip(actual, probabilities)]
    return sum(-log(chance) if chance else inf for chance in chances) / len(chances)


def roc_curve(actual: Sequence[float], probabilities: Sequence[float]) -> list[tuple[float, float]]:
    """(share of negatives called positive, share of positives found) as the threshold falls.

    >>> roc_curve([0, 1, 1], [0.4, 0.3, 0.8])
    [(0.0, 0.0), (0.0, 0.5), (1.0, 0.5), (1.0, 1.0)]
    """
    counts = Counter(zip(probabilities, actual))
    false_alarms, found = [0], [0]
    for threshold in sorted(set(probabilities), reverse=True):
        false_alarms.append(false_alarms[-1] + counts[threshold, 0])
        found.append(found[-1] + counts[threshold, 1])
    return [(x / false_alarms[-1], y / found[-1]) for x, y in zip(false_alarms, found)]


def roc_auc(actual: Sequence[float], probabilities: Sequence[float]) -> float:
    """The area under the ROC curve: how often a positive row outranks a negative one.

    >>> roc_auc([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.8])  # In three pairs out of four.
    0.75
    """
    curve = roc_curve(actual, probabilities)
    # Each strip under the curve has the area width * mean height.
    return sum((x2 - x1) * (y1 + y2) / 2 for (x1, y1), (x2, y2) in pairwise(curve))
