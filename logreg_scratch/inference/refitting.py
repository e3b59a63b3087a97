"""A model keeps no training rows. A question that needs them takes them, and fits them again."""

from ..encoding.counts import Outcomes, as_outcomes
from ..errors import DataError, held_notices
from ..models.estimation import Estimate
from ..models.fingerprints import fingerprints, same_fingerprint
from ..models.model import Model, fitted
from ..tables.categories import Categories
from ..tables.columns import Column
from ..tables.inputs import Rows, Values, as_table, check_same_rows


def check_likelihood(model: Model, what: str, firth_will_do: bool = False) -> None:
    """Most questions hold only for a plain maximum-likelihood fit, and some for Firth's too."""
    summary = model.summary()
    obstacle = summary.obstacle
    if not obstacle and summary.firth and not firth_will_do:
        obstacle = "Firth's method is a penalty"
    if obstacle:
        raise DataError(f"{what} cannot be found here: {obstacle}.", kind="does not apply")


def refit(model: Model, X: Rows, y: Outcomes, sample_weight: Values | None, what: str) -> Estimate:
    """The model's own fit, found again from the rows that it was fitted on."""
    check_likelihood(model, what, firth_will_do=True)
    fit = fitted(model)
    table = as_table(X)
    outcomes = as_outcomes(y)
    check_same_rows(X, len(table), "y", y, len(outcomes))
    with held_notices():  # The fit has given them already.
        # Read the columns and the classes as they were read then.
        table = fit.encoder.align(table).settled(fit.encoder.features.values(), fit.identifiers)
        table.label = fit.label
        classes = Categories(fit.classes, ordered=True)
        table.known[fit.label] = Column(len(table.columns), fit.label, classes)
        as_fitted = type(model)().set_params(**fit.settings | {"missing": "drop"})
        sample = as_fitted._read(table, outcomes, sample_weight)
        estimate = as_fitted._estimate(as_fitted._pose(sample))
    old = model.summary().fingerprints
    new = fingerprints(estimate.problem.sample)
    if len(old) != len(new) or not all(map(same_fingerprint, old, new)):
        raise DataError(
            f"{what} must come from the rows that the model was fitted on, and these differ. "
            "Give the same X, y and sample_weight.",
            kind="rows",
        )
    return estimate
