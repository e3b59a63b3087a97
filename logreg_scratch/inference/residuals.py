"""Which rows does the fit miss, and which rows move it? For a row with label y, probability p and
weight w, in a fit with k coefficients:

    pearson         (y - p) * sqrt(w / (p(1 - p)))       the miss, in standard deviations
    deviance        +-sqrt(2 * w * the row's log loss)   their squares add up to the deviance
    leverage        h = w * p(1 - p) * x' H^-1 x         how unusual its features are, from 0 to 1
    cooks_distance  pearson^2 * h / (k * (1 - h)^2)      how far the fit would move without it
"""

from math import exp, sqrt

from ..likelihoods.binomial import Binomial
from ..models.model import Model
from ..output.layout import Report
from ..output.progress import progress
from ..prediction import row_loss
from ..tables.inputs import Rows, Values, as_table
from .likelihood_ratios import refit

KEYS = "pearson", "deviance", "leverage", "cooks_distance"


def residuals(model: Model, X: Rows, y: Values, sample_weight: Values | None = None) -> Report:
    """A line for each row of X. A row that the fit left out has None throughout."""
    model.summary().check_predicts_two_classes("A table of residuals")
    with progress("Finding the residuals"):
        fit = refit(model, X, y, sample_weight, "A table of residuals")
        sample, here = fit.problem.sample, fit.problem.likelihood(fit.b)
        assert isinstance(here, Binomial)
        k = len(fit.b) - len(fit.dropped)
        report = Report(dict.fromkeys(KEYS) for _ in as_table(X))
        rows = zip(
            sample.rows, sample.codes, here.weights, here.wrong, here.curvatures, here.X.rows()
        )
        for i, label, w, wrong, curvature, x in rows:
            sign = 1 if label else -1
            pearson = sign * sqrt(w) * exp(min(wrong / 2, 300))  # e^wrong is the odds of a miss.
            deviance = sign * sqrt(2 * w * row_loss(wrong, 0))
            h = curvature * fit.factor.variance(x)
            cook = pearson**2 * h / (k * (1 - h) ** 2) if h < 1 else None
            report[i] = dict(zip(KEYS, (pearson, deviance, h, cook)))
    return report
