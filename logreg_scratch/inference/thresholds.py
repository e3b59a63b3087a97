"""What each threshold would cost: a lower one finds more positive rows, and raises more alarms."""

from collections.abc import Iterable

from ..algorithms import classify
from ..output.report import Report
from ..tables.inputs import Values, row_weights
from ..tables.predictions import check_threshold
from ..tables.scoring import Probabilities, two_class_probabilities

EVERY_FIVE_POINTS = [k / 20 for k in range(1, 20)]


def threshold_table(
    actual: Values,
    probabilities: Probabilities,
    sample_weight: Values | None = None,
    *,
    thresholds: Iterable[float] = EVERY_FIVE_POINTS,
    classes: Values | None = None,
) -> Report:
    """For each threshold, as fractions that are 0 where they would be 0/0:

        precision            found / (found + false alarms)
        recall               found / (found + missed)
        false_positive_rate  false alarms / (false alarms + cleared)
        accuracy             (found + cleared) / all

    >>> threshold_table([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.8], thresholds=[0.4])
    threshold  precision  recall  false_positive_rate  accuracy
    0.4000        0.6667   1.000               0.5000    0.7500
    """
    codes, chances = two_class_probabilities(actual, probabilities, classes)
    weights = row_weights(actual, len(codes), sample_weight)
    report = Report()
    for given in thresholds:
        threshold = check_threshold(given, 2)
        counts = [[0.0, 0.0], [0.0, 0.0]]
        for y, p, weight in zip(codes, chances, weights):
            counts[y][classify(p, threshold)] += weight
        [cleared, false_alarms], [missed, found] = counts
        report.append(
            {
                "threshold": threshold,
                "precision": _share(found, false_alarms),
                "recall": _share(found, missed),
                "false_positive_rate": _share(false_alarms, cleared),
                "accuracy": _share(found + cleared, missed + false_alarms),
            }
        )
    return report


def _share(part: float, rest: float) -> float:
    return part / (part + rest) if part else 0.0
