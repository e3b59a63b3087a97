"""Can the probabilities be believed, and what would each threshold cost?

Of the rows that get 0.3, about 30% should be positive. A lower threshold finds more positive rows,
and raises more alarms.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate
from math import floor, inf

from ..algorithms import classify
from ..errors import DataError, check_count
from ..models.uncertainty import ChiSquaredTest
from ..output.layout import Report
from ..prediction import dot
from ..tables.inputs import Values, row_weights
from ..tables.probabilities import check_threshold
from ..tables.scoring import Probabilities, code_probabilities, two_class_probabilities


def brier_score(
    actual: Values,
    probabilities: Probabilities,
    sample_weight: Values | None = None,
    *,
    classes: Values | None = None,
) -> float:
    """The mean of (y - p)^2. With three or more classes, that is summed over the classes.

    >>> round(brier_score([1, 0], [0.9, 0.5]), 2)  # (0.1^2 + 0.5^2) / 2
    0.13
    """
    codes, columns = code_probabilities(actual, probabilities, classes)
    weights = row_weights(actual, len(codes), sample_weight)
    scored = enumerate(columns) if len(columns) > 2 else [(1, columns[-1])]
    total = sum(dot(weights, [((y == k) - p) ** 2 for y, p in zip(codes, ps)]) for k, ps in scored)
    return total / sum(weights)


def calibration_table(
    actual: Values,
    probabilities: Probabilities,
    sample_weight: Values | None = None,
    *,
    groups: int = 10,
    classes: Values | None = None,
) -> Report:
    """Sort the rows by probability into groups of about one size. Equal ones stay together.

    >>> calibration_table([0, 0, 0, 1], [0.1, 0.3, 0.6, 0.8], groups=2)
    rows  predicted  observed
    2        0.2000         0
    2        0.7000    0.5000
    """
    check_count("groups", groups, 2)
    codes, chances = two_class_probabilities(actual, probabilities, classes)
    weights = row_weights(actual, len(codes), sample_weight)
    rows = sorted(row for row in zip(chances, codes, weights) if row[2])
    ends = list(accumulate(weight for _, _, weight in rows))
    # R's quantiles. Each lies just at or above one row's probability, so that one can mark the cut.
    one = min(1.0, ends[-1] / len(rows))  # Weights that are only shares count for a row each.
    places = (one * floor((ends[-1] / one - 1) * k / groups + 1e-9) for k in range(1, groups))
    cuts = sorted({rows[bisect_right(ends, place + one / 1e6)][0] for place in places})
    sums = [[0.0, 0.0, 0.0] for _ in range(len(cuts) + 1)]
    for p, y, weight in rows:
        group = sums[bisect_left(cuts, p)]
        group[0] += weight
        group[1] += weight * p
        group[2] += weight * y
    return Report(
        {"rows": n if n % 1 else int(n), "predicted": p / n, "observed": y / n}
        for n, p, y in sums
        if n
    )


def hosmer_lemeshow(
    actual: Values,
    probabilities: Probabilities,
    sample_weight: Values | None = None,
    *,
    groups: int = 10,
    classes: Values | None = None,
) -> ChiSquaredTest:
    """The sum over the groups of rows * (observed - predicted)^2 / (predicted * (1 - predicted)).

    On the rows that the model was fitted to, it has 2 degrees of freedom fewer than there are
    groups. A small p-value says that the probabilities are off.
    """
    table = calibration_table(actual, probabilities, sample_weight, groups=groups, classes=classes)
    if len(table) < 3:
        problem = "The Hosmer-Lemeshow test needs three groups with different probabilities."
        raise DataError(problem, kind="does not apply")
    statistic = 0.0
    for group in table:
        p, miss = group["predicted"], group["observed"] - group["predicted"]
        if miss:
            statistic += group["rows"] * miss**2 / (p * (1 - p)) if 0 < p < 1 else inf
    return ChiSquaredTest("Hosmer-Lemeshow", statistic, len(table) - 2)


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
