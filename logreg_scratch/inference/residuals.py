"""Which rows does the fit miss, and which rows move it? For n rows with equal features, of which
y are positive, at the probability p, in a fit with k coefficients:

    pearson         (y - np) / sqrt(np(1 - p))           the miss, in standard deviations
    deviance        +-sqrt(2 * their excess log loss)    over that of the probability y / n
    leverage        h = np(1 - p) * x' H^-1 x            how unusual the features are, from 0 to 1
    cooks_distance  pearson^2 * h / (k * (1 - h)^2)      how far the fit would move without them

Without weights each row stands alone, and n is 1.
"""

from math import copysign, log, sqrt

from ..models.model import Model, fitted
from ..output.layout import Report
from ..output.progress import progress
from ..prediction import row_loss, sigmoid
from ..tables.inputs import Rows, Values, as_table
from ..tables.probabilities import never_certain
from .likelihood_ratios import check_likelihood, refit

KEYS = "pearson", "deviance", "leverage", "cooks_distance"


def residuals(model: Model, X: Rows, y: Values, sample_weight: Values | None = None) -> Report:
    """A line for each row of X. A row that the fit left out has None throughout.

    With weights, rows with equal features are one group, and each gets the whole group's figures.
    """
    model.summary().check_two_classes("A table of residuals")
    model.summary().check_finite("A table of residuals")
    check_likelihood(model, "A table of residuals")
    with progress("Finding the residuals"):
        fit = refit(model, X, y, sample_weight, "A table of residuals")
        sample, here = fit.problem.sample, fit.problem.X
        design, scores = here.rows(), here.scores(fit.b)
        groups: dict[object, list[int]] = {}
        for i, x in enumerate(design):
            groups.setdefault(i if sample_weight is None else tuple(x), []).append(i)
        k, report = len(fit.b) - len(fit.dropped), Report(dict.fromkeys(KEYS) for _ in as_table(X))
        for group in groups.values():
            counts = [0.0, 0.0]
            for i in group:
                counts[sample.codes[i]] += sample.frequencies[i]
            n, z = sum(counts), -scores[i] if fitted(model).ranked else scores[i]
            p, q = never_certain([sigmoid(z), sigmoid(-z)])
            pearson = (counts[1] * q - counts[0] * p) / sqrt(n) / sqrt(p * q)
            excess = sum(m * (row_loss(z, c) + log(m / n)) for c, m in enumerate(counts) if m)
            h = n * p * q * fit.factor.variance(design[i])
            cook = pearson * pearson * h / (k * (1 - h) ** 2) if h < 1 - 1e-9 else None
            figures = pearson, copysign(sqrt(max(2 * excess, 0.0)), pearson), h, cook
            for i in group:
                report[sample.rows[i]] = dict(zip(KEYS, figures))
    return report
