"""Two ways to compare models: a test on the rows that they were fitted to, and cross-validation."""

from collections.abc import Callable
from math import erfc, exp, isclose, lgamma, log, sqrt

from ..algorithms import decide
from ..loading import features_and_labels
from ..tables.predictions import Predictions
from ..tables.problems import DataError, notices_once
from ..tables.table import Dataset
from .model import Model


class LikelihoodRatio:
    def __init__(self, statistic: float, df: int) -> None:
        self.statistic, self.df, self.p_value = statistic, df, chi_squared_tail(statistic, df)

    def __repr__(self) -> str:
        return f"Likelihood ratio {self.statistic:.3f} on {self.df} df, p-value {self.p_value:.3g}"


def likelihood_ratio_test(smaller: Model, larger: Model) -> LikelihoodRatio:
    """Do the extra terms help? By chance alone, the fall in deviance is chi-squared."""
    small, large = smaller.summary(), larger.summary()
    if obstacle := small.obstacle or large.obstacle:
        raise DataError(f"The likelihood-ratio test does not hold here: {obstacle}.")
    if not _same(small.fingerprints[0], large.fingerprints[0]):
        raise DataError(
            f"The models were fitted on different rows ({small.n_rows:g} and {large.n_rows:g}). "
            "Fit both on the same rows, with the same labels and weights."
        )
    statistic, df = small.deviance - large.deviance, large.n_parameters - small.n_parameters
    if df <= 0:
        raise DataError("The second model must be the larger: it needs more terms than the first.")
    nested = all(any(_same(a, b) for b in large.fingerprints) for a in small.fingerprints)
    if not nested or small.kind != large.kind or statistic < -1e-6:
        raise DataError(
            "The models are not nested, or were fitted on different rows. The larger must be of "
            "the same kind, and have each of the smaller one's columns, on the same rows."
        )
    return LikelihoodRatio(max(statistic, 0.0), df)


def _same(a: float, b: float) -> bool:
    return isclose(a, b, rel_tol=1e-10)


def chi_squared_tail(x: float, df: int) -> float:
    """P(chi-squared > x). Each two degrees of freedom add a term h^a e^-h / a!, where h = x/2.

    >>> round(chi_squared_tail(3.841, 1), 3), round(chi_squared_tail(5.991, 2), 3)
    (0.05, 0.05)
    """
    if x <= 0:
        return 1.0
    h = x / 2
    powers = [k / 2 for k in range(df % 2, df, 2)]
    tail = sum(exp(a * log(h) - h - lgamma(a + 1)) for a in powers)
    return min(1.0, tail + erfc(sqrt(h)) if df % 2 else tail)


def as_algorithm(
    model: Model, *, probabilities: bool = False, threshold: float | None = None
) -> Callable[[Dataset, Dataset], Predictions]:
    """A function for evaluate_algorithm, which fits a fresh copy of the model to each fold."""
    if not isinstance(model, Model):
        raise DataError(f"as_algorithm needs a model such as LogisticRegression(), not {model!r}.")

    @notices_once
    def algorithm(train: Dataset, test: Dataset) -> Predictions:
        fresh = type(model)(**model.get_params())
        fresh._summarize = False
        chances = fresh.fit(*features_and_labels(train))._chances(features_and_labels(test)[0])
        return chances if probabilities else decide(chances, threshold)

    return algorithm
