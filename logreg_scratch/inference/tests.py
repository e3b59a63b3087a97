"""Likelihood-ratio tests: do some terms help?

    statistic = deviance without them - deviance with them

If the terms have no real effect, the statistic is chi-squared, with a degree of freedom (df) for
each coefficient that they add.
"""

from math import isclose

from ..errors import DataError, held_notices
from ..models.estimation import Estimate, maximum_likelihood
from ..models.model import Model
from ..models.uncertainty import ChiSquaredTest, chi_squared_tail
from ..output.layout import Report
from ..output.progress import progress
from ..tables.inputs import Rows, Values, as_table, as_values, check_same_rows
from ..tables.terms import Term


def likelihood_ratio_test(smaller: Model, larger: Model) -> ChiSquaredTest:
    """Test the terms that one fitted model has beyond another's."""
    for model in smaller, larger:
        check_likelihood(model, "The likelihood-ratio test")
    small, large = smaller.summary(), larger.summary()
    if not same_fingerprint(small.fingerprints[0], large.fingerprints[0]):
        raise DataError(
            f"The models were fitted on different rows ({small.n_rows:g} and {large.n_rows:g}). "
            "Fit both on the same rows, with the same labels and weights, or use term_tests.",
            kind="rows",
        )
    statistic, df = small.deviance - large.deviance, large.n_parameters - small.n_parameters
    if df <= 0:
        raise DataError("The second model must be the larger: it needs more terms than the first.")
    nested = all(
        any(same_fingerprint(a, b) for b in large.fingerprints) for a in small.fingerprints
    )
    if not nested or small.kind != large.kind or statistic < -1e-6:
        raise DataError(
            "The models are not nested, or were fitted on different rows. The larger must be of "
            "the same kind, and have each of the smaller one's terms, on the same rows.",
            kind="rows",
        )
    return ChiSquaredTest("Likelihood ratio", max(statistic, 0.0), df)


def term_tests(model: Model, X: Rows, y: Values, sample_weight: Values | None = None) -> Report:
    """Test each term by fitting the same rows without it. A category's columns go together.

    A term takes along those that are built on it. So the line for Age tests the whole variable:
    Age, Age^2 and Age:Sex at once.
    """
    with progress("Testing the terms"):
        whole = refit(model, X, y, sample_weight, "The term tests")
        problem, encoder = whole.problem, whole.problem.data.encoder
        report = Report()
        for term in encoder.terms:
            left_out = [
                j
                for j, column in enumerate(problem.columns)
                if column is not None and _is_built_on(encoder.terms[encoder.term_of[column]], term)
            ]
            start = [0.0 if j in left_out else b for j, b in enumerate(whole.b)]
            rest = maximum_likelihood(problem, start, left_out)
            df = len(rest.dropped) - len(whole.dropped)
            statistic = max(2 * (rest.lowest_loss - whole.lowest_loss), 0.0) if df else 0.0
            p_value = chi_squared_tail(statistic, df) if df else None
            name = encoder.term_name(term)
            report.append({"term": name, "statistic": statistic, "df": df, "p_value": p_value})
    return report


def _is_built_on(other: Term, term: Term) -> bool:
    if len(term) == 1 and term[0].plain:
        return any(factor.column == term[0].column for factor in other)
    return {factor.key for factor in term} <= {factor.key for factor in other}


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
