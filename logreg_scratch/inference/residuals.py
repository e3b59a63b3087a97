"""Which rows does the fit miss, and which rows move it? For a group of n trials, of which
y are successes, at the probability p, in a fit with k coefficients:

    pearson         (y - np) / sqrt(np(1 - p))           the miss, in standard deviations
    deviance        +-sqrt(2 * their excess log loss)    over that of the probability y / n
    leverage        h = np(1 - p) * x' H^-1 x            how unusual the features are, from 0 to 1
    cooks_distance  pearson^2 * h / (k * (1 - h)^2)      how far the fit would move without them

In a table of counts each row is a group. In a table of labels each row stands alone, and n is 1.
"""

from collections.abc import Hashable, Iterable
from math import copysign, log, sqrt

from ..encoding.counts import Outcomes
from ..encoding.probabilities import never_certain
from ..models.estimation import Estimate
from ..models.model import Model, fitted
from ..output.layout import Report
from ..output.progress import progress
from ..prediction import row_loss, sigmoid
from ..solver.algebra import Vector
from ..tables.inputs import Rows, Values, as_table
from .refitting import check_likelihood, refit

KEYS = "pearson", "deviance", "leverage", "cooks_distance"
FULL_LEVERAGE = 1 - 1e-9  # Without such a row a coefficient has no estimate, and so no distance.


def residuals(model: Model, X: Rows, y: Outcomes, sample_weight: Values | None = None) -> Report:
    """A line for each row of X. A row that the fit left out has None throughout.

    So has a row that is separated, since its probability has no estimate.

    With labels and weights, rows with equal features are one group, and each of them gets the whole
    group's figures. With pairs of counts, as in R, no rows are merged.
    """
    what = "A table of residuals"
    model.summary().check_two_classes(what)
    model.summary().check_not_complete(what)
    check_likelihood(model, what)
    with progress("Finding the residuals"):
        fit = refit(model, X, y, sample_weight, what)
        sample = fit.problem.sample
        design = fit.problem.X.rows()
        scores = fit.problem.X.scores(fit.b)
        if fitted(model).ranked:  # Those scores are the log-odds of the lower class.
            scores = [-z for z in scores]
        if sample.counts is None and sample_weight is not None:
            groups = _places_of_equals(map(tuple, design))
        else:
            groups = _places_of_equals(sample.rows)

        report = Report(dict.fromkeys(KEYS) for _ in as_table(X))
        for group in groups:
            x = design[group[0]]
            if fit.runs_off(dict(enumerate(x))):
                continue
            counts = [0.0, 0.0]
            for i in group:
                counts[sample.codes[i]] += sample.frequencies[i]
            line = _line(fit, x, scores[group[0]], counts)
            for i in group:
                report[sample.rows[i]] = dict(line)
    return report


def _places_of_equals(keys: Iterable[Hashable]) -> list[list[int]]:
    """The positions of some keys, with those of equal keys together."""
    places: dict[Hashable, list[int]] = {}
    for i, key in enumerate(keys):
        places.setdefault(key, []).append(i)
    return list(places.values())


def _line(fit: Estimate, x: Vector, z: float, counts: Vector) -> dict[str, float | None]:
    """The figures of a group with the features x, the score z, and so many rows in each class."""
    negatives, positives = counts
    n = negatives + positives
    p, q = never_certain([sigmoid(z), sigmoid(-z)])  # q is 1 - p.
    pearson = (positives * q - negatives * p) / sqrt(n) / sqrt(p * q)

    excess_loss = 0.0
    for label, count in enumerate(counts):
        if count > 0:
            excess_loss += count * (row_loss(z, label) + log(count / n))
    deviance = copysign(sqrt(max(2 * excess_loss, 0.0)), pearson)

    leverage = n * p * q * fit.factor.variance(x)
    cooks_distance = None
    if leverage < FULL_LEVERAGE:
        n_coefficients = len(fit.b) - len(fit.dropped)
        cooks_distance = pearson * pearson * leverage / (n_coefficients * (1 - leverage) ** 2)
    return dict(zip(KEYS, [pearson, deviance, leverage, cooks_distance]))
