"""Terms, Firth's fit and each report: beside the peer that has one, or else beside our own fit."""

import warnings
from functools import partial

import logreg_scratch as lr

from .tools import numeric_rows, race, report


def compare(size, rows):
    import numpy as np
    import pandas as pd
    import statsmodels.api as sm
    import statsmodels.formula.api as formula
    from sklearn.calibration import calibration_curve
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import brier_score_loss, precision_recall_curve
    from sklearn.model_selection import cross_val_predict

    table = lr.Table(rows, [*"abcdefgh", "y"])
    X, y = lr.features_and_labels(table)
    frame, A, labels = pd.DataFrame(rows, columns=table.columns), sm.add_constant(X), np.array(y)
    model, logit = lr.LogisticRegression().fit(X, y), sm.Logit(labels, A).fit(disp=0)
    glm = sm.GLM(labels, A, sm.families.Binomial()).fit()
    p = [chance for _, chance in model.predict_proba(X)]
    with_terms = lr.LogisticRegression(terms=["a", "b", "c", "a:b", "c^2"])
    exact = lr.as_algorithm(lr.LogisticRegression(), probabilities=True)
    peers = {
        "statsmodels": {
            "terms": (
                partial(with_terms.fit, X, y),
                lambda: formula.logit("y ~ a * b + c + I(c**2)", frame).fit(disp=0),
            ),
            "predict_interval": (
                partial(model.predict_interval, X),
                lambda: glm.get_prediction(A).conf_int(),
            ),
            "term_tests": (
                partial(lr.term_tests, model, X, y),
                lambda: [sm.Logit(labels, np.delete(A, j, 1)).fit(disp=0) for j in range(1, 9)],
            ),
            "robust_errors": (
                partial(lr.robust_errors, model, X, y),
                lambda: sm.Logit(labels, A).fit(disp=0, cov_type="HC0"),
            ),
            "wald_test": (
                partial(lr.wald_test, model, [{"a": 1}, {"b": 1, "c": -1}]),
                lambda: logit.wald_test("x1 = 0, x2 = x3", scalar=True),
            ),
            "marginal_effects": (partial(lr.marginal_effects, model, X), logit.get_margeff),
            "residuals": (
                partial(lr.residuals, model, X, y),
                lambda: glm.get_influence().cooks_distance,
            ),
        },
        "scikit-learn": {
            "brier_score": (partial(lr.brier_score, y, p), partial(brier_score_loss, y, p)),
            "hosmer_lemeshow": (
                partial(lr.hosmer_lemeshow, y, p),
                partial(calibration_curve, y, p, n_bins=10, strategy="quantile"),
            ),
            "threshold_table": (
                partial(lr.threshold_table, y, p),
                partial(precision_recall_curve, y, p),
            ),
            "held_out_predictions": (
                partial(lr.held_out_predictions, table, exact),
                partial(cross_val_predict, LogisticRegression(), A, labels, method="predict_proba"),
            ),
        },
        "our plain fit": {
            "firth": (
                partial(lr.LogisticRegression(firth=True).fit, X, y),
                partial(model.fit, X, y),
            ),
            "profile_intervals": (
                partial(lr.profile_intervals, model, X, y),
                partial(model.fit, X, y),
            ),
        },
    }
    for peer, pairs in peers.items():
        for work, pair in pairs.items():
            ours, theirs = race(*pair, rounds=3)
            report(f"{work}, {size}", ours, peer, theirs)


def run(folder, table):
    warnings.simplefilter("ignore")
    compare("Pima", lr.load_pima())
    compare("20,000 x 8", numeric_rows(20_000, 8))
