"""Can the probabilities be believed, and what would each threshold cost?

Of the rows that get 0.3, about 30% should be positive. Probabilities that keep such promises are
called calibrated. A lower threshold finds more positive rows, and raises more false alarms.

In each function, `actual` holds a label for each row, or a pair of counts: (successes, failures).
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate
from math import floor, inf
from typing import NamedTuple

from ..encoding.counts import Outcomes, holds_counts, read_counts, reusable
from ..encoding.probabilities import check_threshold, decide
from ..encoding.scoring import Probabilities, code_probabilities, two_class_probabilities
from ..errors import DataError, check_count
from ..models.uncertainty import ChiSquaredTest
from ..output.layout import Report
from ..solver.algebra import Vector
from ..tables.cells import Cell
from ..tables.inputs import Values, row_weights

EVERY_FIVE_POINTS = [k / 20 for k in range(1, 20)]
SLIVER_OF_A_ROW = 1e-6  # The share of a row by which a sum of weights may be off.


class Case(NamedTuple):
    """A row's probability of being positive, its label (1 if it is, else 0), and its weight."""

    p: float
    y: int
    weight: float


def _cases(
    actual: Outcomes,
    probabilities: Probabilities,
    sample_weight: Values | None,
    classes: Values | None,
    positive: Cell = None,
) -> list[Case]:
    """The rows of two classes. A pair of counts gives one case for each class."""
    actual = reusable(actual)
    counts = read_counts(actual, sample_weight)
    if counts is None:
        codes, chances = two_class_probabilities(actual, probabilities, classes, positive)
        weights = row_weights(actual, len(codes), sample_weight)
    else:
        successes = [1] * len(counts.successes)
        success_codes, chances = two_class_probabilities(
            successes, probabilities, classes, positive
        )
        codes = counts.expand(success_codes, [1 - code for code in success_codes])
        chances = counts.twice(chances)
        weights = counts.frequencies()
    return [Case(p, y, weight) for p, y, weight in zip(chances, codes, weights) if weight > 0]


def brier_score(
    actual: Outcomes,
    probabilities: Probabilities,
    sample_weight: Values | None = None,
    *,
    classes: Values | None = None,
) -> float:
    """The mean of (y - p)^2. With three or more classes, that is summed over the classes.

    >>> round(brier_score([1, 0], [0.9, 0.5]), 2)  # (0.1^2 + 0.5^2) / 2
    0.13
    """
    actual = reusable(actual)
    if holds_counts(actual):
        return _mean_square_error(_cases(actual, probabilities, sample_weight, classes))
    _, codes, columns = code_probabilities(actual, probabilities, classes)
    weights = row_weights(actual, len(codes), sample_weight)
    scored = dict(enumerate(columns)) if len(columns) > 2 else {1: columns[-1]}
    total = 0.0
    for k, chances in scored.items():
        is_of_class = [1 if code == k else 0 for code in codes]
        total += _mean_square_error(list(map(Case, chances, is_of_class, weights)))
    return total


def _mean_square_error(cases: list[Case]) -> float:
    total = sum(weight * (y - p) ** 2 for p, y, weight in cases)
    return total / sum(case.weight for case in cases)


def calibration_table(
    actual: Outcomes,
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
    check_count("groups", groups, least=2)
    cases = sorted(_cases(actual, probabilities, sample_weight, classes))
    cuts = _quantiles(cases, groups)
    members: dict[int, list[Case]] = {}
    for case in cases:
        members.setdefault(bisect_left(cuts, case.p), []).append(case)

    report = Report()
    for group in members.values():
        n_rows = sum(case.weight for case in group)
        report.append(
            {
                "rows": int(n_rows) if n_rows % 1 == 0 else n_rows,
                "predicted": sum(case.weight * case.p for case in group) / n_rows,
                "observed": sum(case.weight * case.y for case in group) / n_rows,
            }
        )
    return report


def _quantiles(cases: list[Case], n_groups: int) -> Vector:
    """The probabilities at which to cut some sorted cases into groups, as R's `quantile` does.

    Each of R's cuts lies at or just above one row's probability, so that probability can mark it.
    """
    running_totals = list(accumulate(case.weight for case in cases))
    one_row = min(1.0, running_totals[-1] / len(cases))  # Weights may be only shares.
    n_rows = running_totals[-1] / one_row
    cuts = set()
    for k in range(1, n_groups):
        rows_below = floor((n_rows - 1) * k / n_groups + SLIVER_OF_A_ROW)
        place = bisect_right(running_totals, one_row * (rows_below + SLIVER_OF_A_ROW))
        cuts.add(cases[place].p)
    return sorted(cuts)


def hosmer_lemeshow(
    actual: Outcomes,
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
        raise DataError(
            "The Hosmer-Lemeshow test needs three groups with different probabilities.",
            kind="does not apply",
        )
    statistic = 0.0
    for group in table:
        p = group["predicted"]
        miss = group["observed"] - p
        if 0 < p < 1:
            statistic += group["rows"] * miss**2 / (p * (1 - p))
        elif miss != 0:  # Something happened that was said to be impossible.
            statistic = inf
    return ChiSquaredTest("Hosmer-Lemeshow", statistic, df=len(table) - 2)


def threshold_table(
    actual: Outcomes,
    probabilities: Probabilities,
    sample_weight: Values | None = None,
    *,
    thresholds: Iterable[float] = EVERY_FIVE_POINTS,
    classes: Values | None = None,
    positive: Cell = None,
) -> Report:
    """Six scores for each threshold. Each is a fraction, and is 0 where it would be 0/0.

    TP, FP, TN and FN are the true and false positives and negatives, as in metrics.py.

        precision            TP / (TP + FP)
        recall               TP / (TP + FN), which is also called sensitivity
        false_positive_rate  FP / (FP + TN)
        accuracy             (TP + TN) / all
        specificity          TN / (TN + FP)
        f1                   2 TP / (2 TP + FP + FN)

    As in `predict`, a row whose probability ties with the threshold is called positive. `positive`
    names that class, as it does for roc_curve.

    >>> threshold_table([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.8], thresholds=[0.4])
    threshold  precision  recall  false_positive_rate  accuracy  specificity      f1
    0.4000        0.6667   1.000               0.5000    0.7500       0.5000  0.8000
    """
    cases = _cases(actual, probabilities, sample_weight, classes, positive)
    chances = [case.p for case in cases]
    report = Report()
    for given in thresholds:
        threshold = check_threshold(given, n_classes=2)
        # The weight of the rows, by their predicted label and then their actual one.
        totals: dict[Cell, Vector] = {0: [0.0, 0.0], 1: [0.0, 0.0]}
        for case, predicted in zip(cases, decide(chances, [0, 1], threshold)):
            totals[predicted][case.y] += case.weight
        tn, fn = totals[0]
        fp, tp = totals[1]
        report.append(
            {
                "threshold": threshold,
                "precision": _fraction(tp, tp + fp),
                "recall": _fraction(tp, tp + fn),
                "false_positive_rate": _fraction(fp, fp + tn),
                "accuracy": _fraction(tp + tn, tp + tn + fp + fn),
                "specificity": _fraction(tn, tn + fp),
                "f1": _fraction(2 * tp, 2 * tp + fp + fn),
            }
        )
    return report


def _fraction(part: float, whole: float) -> float:
    return part / whole if whole > 0 else 0.0
