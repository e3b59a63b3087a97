"""Live comparisons with statsmodels and scikit-learn."""

import random

import numpy as np
import pandas as pd
import polars as pl
import statsmodels.api as sm
from scipy.optimize import linprog
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler
from statsmodels.miscmodels.ordinal_model import OrderedModel

import logreg_scratch as lr
from tests.helpers import Case, noisy_rows


def arrays(rows):
    return map(np.array, lr.features_and_labels(rows))


class Statsmodels(Case):
    def test_two_and_more_classes(self):
        for rows in lr.load_pima(), noisy_rows(300, 25), noisy_rows(400, 5, 4):
            X, y = arrays(rows)
            theirs = sm.MNLogit(y, sm.add_constant(X)).fit(disp=0, tol=1e-12)
            s = lr.LogisticRegression().fit(X, y).summary()
            self.close(s.coef, theirs.params.T.tolist(), within=1e-8)
            self.close([s.std_error, s.aic], [theirs.bse.T.tolist(), theirs.aic])
            self.close(s.p_value, theirs.pvalues.T.tolist(), 1e-5, 0)

    def test_counts_in_a_list_an_array_or_a_frame(self):
        rng = np.random.default_rng(0)
        X, pairs = rng.integers(0, 3, (30, 2)), rng.integers(1, 9, (30, 2))
        theirs = sm.GLM(pairs, sm.add_constant(X), family=sm.families.Binomial()).fit(tol=1e-12)
        frames = pd.DataFrame(pairs), pl.DataFrame(pairs, orient="row")
        for y in pairs.tolist(), list(pairs), pairs, *frames:
            model = lr.LogisticRegression().fit(X, y)
            s = model.summary()
            self.close([s.coef, s.std_error], [theirs.params.tolist(), theirs.bse.tolist()])
            self.close(
                [s.deviance, s.null_deviance, s.residual_df, s.log_likelihood, s.aic],
                [theirs.deviance, theirs.null_deviance, theirs.df_resid, theirs.llf, theirs.aic],
            )
            self.close(s.mcfadden_r2, theirs.pseudo_rsquared("mcf"))
            residuals = [row["deviance"] for row in lr.residuals(model, X, y)]
            self.close(residuals, theirs.resid_deviance.tolist())
            chances = model.predict_proba(X)
            [row] = lr.threshold_table(y, chances, thresholds=[0.5])
            self.close(row["accuracy"], model.score(X, y))

    def test_robust_errors_and_wald_tests(self):
        X, y = arrays(noisy_rows(200, 3))
        model = lr.LogisticRegression().fit(X, y)
        theirs = sm.Logit(y, sm.add_constant(X))
        for clusters in None, np.arange(200) % 17:
            groups = np.arange(200) if clusters is None else clusters
            options = {"groups": groups, "use_correction": False}
            errors = theirs.fit(disp=0, cov_type="cluster", cov_kwds=options).bse
            n = len(set(groups))
            ours = [row["std_error"] for row in lr.robust_errors(model, X, y, clusters=clusters)]
            self.close(ours, (errors * (n / (n - 1)) ** 0.5).tolist())
        fit = theirs.fit(disp=0)
        joint = fit.wald_test(np.array([[0, 1, -2, 0], [0, 0, 0, 1]]), scalar=True)
        ours = lr.wald_test(model, [{"column 1": 1, "column 2": -2}, {"column 3": 1}])
        self.close([ours.statistic, ours.p_value], [float(joint.statistic), float(joint.pvalue)])
        self.close(model.summary().lr_p_value, fit.llr_pvalue, 1e-5, 0)

    def test_ordinal(self):
        X, y = arrays(noisy_rows(400, 4, 4))
        theirs = OrderedModel(y, X, distr="logit").fit(method="newton", disp=0)
        model = lr.OrdinalRegression().fit(X, y)
        self.close(model.summary().std_error[3:], theirs.bse[:4].tolist(), 1e-4)
        np.testing.assert_allclose(model.predict_proba(X), theirs.predict(X), atol=1e-5)


class ScikitLearn(Case):
    def test_penalties(self):
        for rows, l2, l1, weight in [
            (lr.load_breast_cancer(), 1, 0, None),
            (lr.load_breast_cancer(), 1, 1, None),
            (lr.load_pima(), 0, 10, None),
            (lr.load_pima(), 3, 0, "balanced"),
            (noisy_rows(60, 200), 1, 0, None),
            (noisy_rows(200, 5, 3), 1, 0, "balanced"),
            (noisy_rows(200, 5, 3), 0, 2, None),
            (noisy_rows(80, 60, 3), 2, 2, None),
        ]:
            X, y = arrays(rows)
            scaler = StandardScaler().fit(X)
            theirs = LogisticRegression(
                C=1 / (l1 + l2),
                l1_ratio=l1 / (l1 + l2),
                solver="saga" if l1 else "newton-cg",
                class_weight=weight,
                tol=1e-11,
                max_iter=100_000,
                random_state=0,
            ).fit(scaler.transform(X), y)
            ours = lr.LogisticRegression(l2, l1, weight).fit(X, y)
            np.testing.assert_allclose(ours.coef_ * scaler.scale_, theirs.coef_, atol=1e-5)
            np.testing.assert_array_equal(ours.coef_ == 0, theirs.coef_ == 0)
            chances = theirs.predict_proba(scaler.transform(X))
            np.testing.assert_allclose(ours.predict_proba(X), chances, atol=1e-5)

    def test_scores(self):
        X, y = arrays(lr.load_pima())
        model = lr.LogisticRegression().fit(X, y)
        labels, chances = model.predict(X), model.predict_proba(X)[:, 1].round(2).clip(0.01, 0.99)
        for ours, theirs, predicted in [
            (lr.precision, metrics.precision_score, labels),
            (lr.recall, metrics.recall_score, labels),
            (lr.f1_score, metrics.f1_score, labels),
            (lr.log_loss, metrics.log_loss, chances),
            (lr.roc_auc, metrics.roc_auc_score, chances),
        ]:
            self.close(ours(y, predicted), theirs(y, predicted))


class LinearProgram(Case):
    def test_separation(self):
        """A table is separated if some direction helps a row and hurts none."""
        verdicts = []
        for seed in range(300):
            rng = random.Random(seed)
            rows = noisy_rows(rng.choice([12, 20, 40]), rng.randint(1, 5), seed=seed)
            X, y = arrays([[float(rng.random() < 0.15), *row] for row in rows])
            signed = sm.add_constant(X, has_constant="add") * (2 * y - 1)[:, None]
            best = linprog(-signed.sum(0), -signed, np.zeros(len(y)), bounds=(-1, 1))
            with self.quietly():
                verdicts.append(lr.LogisticRegression().fit(X, y).separated_)
            self.assertEqual(verdicts[-1], -best.fun > 1e-7, seed)
        self.assertEqual(set(verdicts), {True, False})
