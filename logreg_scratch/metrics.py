"""Step 7: how good are the predictions?

Accuracy, precision and recall judge predicted labels. Log loss and the ROC curve (its name,
receiver operating characteristic, comes from radar) judge predicted probabilities. Rows with the
label 1 are called positive, and rows with the label 0 negative. So a prediction is one of four:

                  predicted 0            predicted 1
    actually 0    true negative (TN)     false positive (FP), a false alarm
    actually 1    false negative (FN)    true positive (TP)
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
    right = 0
    for label, guess in zip(actual, predicted):
        if guess == label:
            right += 1
    return 100 * right / len(actual)


def confusion_matrix(
    actual: Sequence[float], predicted: Sequence[float], n_classes: int = 2
) -> list[list[int]]:
    """Count the rows by [actual label][predicted label].

    >>> confusion_matrix([0, 0, 1, 1], [0, 1, 1, 1])  # One 0 was taken for a 1.
    [[1, 1], [0, 2]]
    """
    counts = Counter(zip(actual, predicted))  # How often each (label, guess) pair occurs.
    matrix = []
    for label in range(n_classes):
        matrix.append([counts[label, guess] for guess in range(n_classes)])
    return matrix


def precision(actual: Sequence[float], predicted: Sequence[float]) -> float:
    """TP / (TP + FP): of the rows that we call positive, the share that really are.

    >>> precision([0, 0, 1, 1], [1, 1, 1, 1])
    0.5
    """
    matrix = confusion_matrix(actual, predicted)
    true_positives = matrix[1][1]
    false_positives = matrix[0][1]
    if true_positives == 0:  # This also avoids 0 / 0.
        return 0.0
    return true_positives / (true_positives + false_positives)


def recall(actual: Sequence[float], predicted: Sequence[float]) -> float:
    """TP / (TP + FN): the share of the positive rows that we find. Also called sensitivity.

    >>> recall([0, 0, 1, 1], [1, 1, 1, 1])
    1.0
    """
    matrix = confusion_matrix(actual, predicted)
    true_positives = matrix[1][1]
    false_negatives = matrix[1][0]
    if true_positives == 0:
        return 0.0
    return true_positives / (true_positives + false_negatives)


def f1_score(actual: Sequence[float], predicted: Sequence[float]) -> float:
    """2 * precision * recall / (precision + recall), which is high only if both are.

    >>> f1_score([0, 0, 1, 1], [0, 1, 1, 1])  # Precision 2/3, recall 1.
    0.8
    """
    p = precision(actual, predicted)
    r = recall(actual, predicted)
    if p + r == 0:
        return 0.0
    return 2 * p * r / (p + r)


def log_loss(actual: Sequence[float], probabilities: Sequence[float]) -> float:
    """The mean of -log(the chance that a row's actual label was given).

    >>> round(log_loss([1, 0], [0.9, 0.5]), 3)  # (-log(0.9) - log(0.5)) / 2
    0.399
    """
    losses = []
    for label, p in zip(actual, probabilities):
        chance = p if label == 1 else 1 - p
        if chance == 0:
            return inf  # We were certain, and we were wrong.
        losses.append(-log(chance))
    return sum(losses) / len(losses)


def counts_by_threshold(
    actual: Sequence[float], probabilities: Sequence[float]
) -> list[tuple[int, int]]:
    """(FP, TP) at each threshold, as it falls from the highest probability to the lowest.

    >>> counts_by_threshold([0, 1, 1], [0.4, 0.3, 0.8])  # At 0.8, at 0.4 and at 0.3.
    [(0, 1), (1, 1), (1, 2)]
    """
    n_rows = Counter(zip(probabilities, actual))  # How many rows have each (probability, label).
    false_positives = 0
    true_positives = 0
    counts = []
    for threshold in sorted(set(probabilities), reverse=True):
        # The rows with exactly this probability have just come to be called positive.
        false_positives += n_rows[threshold, 0]
        true_positives += n_rows[threshold, 1]
        counts.append((false_positives, true_positives))
    return counts


def roc_curve(actual: Sequence[float], probabilities: Sequence[float]) -> list[tuple[float, float]]:
    """(FP / all negative rows, TP / all positive rows) as the threshold falls.

    >>> roc_curve([0, 1, 1], [0.4, 0.3, 0.8])
    [(0.0, 0.0), (0.0, 0.5), (1.0, 0.5), (1.0, 1.0)]
    """
    counts = counts_by_threshold(actual, probabilities)
    n_negative, n_positive = counts[-1]  # The lowest threshold calls every row positive.
    curve = [(0.0, 0.0)]
    for false_positives, true_positives in counts:
        curve.append((false_positives / n_negative, true_positives / n_positive))
    return curve


def roc_auc(actual: Sequence[float], probabilities: Sequence[float]) -> float:
    """The area under the ROC curve: how often a positive row outranks a negative one.

    >>> roc_auc([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.8])  # In three pairs out of four.
    0.75
    """
    area = 0.0
    for (x1, y1), (x2, y2) in pairwise(roc_curve(actual, probabilities)):  # Neighbouring points.
        area += (x2 - x1) * (y1 + y2) / 2  # The strip under them: its width * its mean height.
    return area


def precision_recall_curve(
    actual: Sequence[float], probabilities: Sequence[float]
) -> list[tuple[float, float]]:
    """(recall, precision) as the threshold falls. It starts at (0, 1), where no row is called.

    Where positive rows are rare, this shows the false alarms that a ROC curve makes look small.

    >>> precision_recall_curve([0, 1], [0.8, 0.4])
    [(0.0, 1.0), (0.0, 0.0), (1.0, 0.5)]
    """
    counts = counts_by_threshold(actual, probabilities)
    _n_negative, n_positive = counts[-1]
    curve = [(0.0, 1.0)]
    for false_positives, true_positives in counts:
        n_called_positive = true_positives + false_positives
        curve.append((true_positives / n_positive, true_positives / n_called_positive))
    return curve


def average_precision(actual: Sequence[float], probabilities: Sequence[float]) -> float:
    """The sum of (the rise in recall) * precision along that curve: the area under its steps.

    >>> round(average_precision([1, 0, 1], [0.9, 0.6, 0.3]), 3)  # 1/2 * 1 + 1/2 * 2/3
    0.833
    """
    area = 0.0
    for (x1, _y1), (x2, y2) in pairwise(precision_recall_curve(actual, probabilities)):
        area += (x2 - x1) * y2
    return area
