"""A model keeps no training rows. Questions that need them state the fit's problem once more."""

from math import isclose

from ..errors import DataError, held_notices
from ..models.estimation import Estimate, maximum_likelihood
from ..models.model import Model
from ..tables.inputs import Rows, Values, as_table, as_values, check_same_rows


def check_likelihood(model: Model, what: str) -> None:
    """Tests that compare likelihoods hold only for a plain maximum-likelihood fit."""
    summary = model.summary()
    if obstacle := summary.obstacle or (summary.firth and "Firth's method is a penalty"):
        raise DataError(f"{what} cannot be found here: {obstacle}.", kind="does not apply")


def same_fingerprint(a: float, b: float) -> bool:
    return isclose(a, b, rel_tol=1e-9, abs_tol=1e-9)


def refit(model: Model, X: Rows, y: Values, sample_weight: Values | None, what: str) -> Estimate:
    """The model's own fit, found again from the rows that it was fitted on."""
    check_likelihood(model, what)
    fit, table, labels = model.fitted(), as_table(X), as_values(y)
    check_same_rows(X, len(table), "y", y, len(labels))
    with held_notices():  # The fit has given them already.
        table = fit.describe(fit.encoder.align(table))
        table.label = fit.label
        as_fitted = type(model)().set_params(**fit.settings)
        data = as_fitted.training(table, labels, sample_weight, fit.classes)
    old, new = model.summary().fingerprints, data.fingerprints
    if data.sample.n_filled or len(old) != len(new) or not all(map(same_fingerprint, old, new)):
        raise DataError(
            f"{what} must come from the rows that the model was fitted on, and these differ. "
            "Give the same X, y and sample_weight.",
            kind="rows",
        )
    problem = as_fitted.problem(data, penalized=False)
    return maximum_likelihood(problem, fit.start_for(problem))
