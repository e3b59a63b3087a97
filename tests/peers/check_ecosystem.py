"""The models inside the real NumPy, pandas and scikit-learn."""

import re
import tempfile
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import sklearn
from scipy import sparse
from sklearn.base import clone, is_classifier
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import VotingClassifier
from sklearn.feature_selection import RFE, SelectFromModel
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import get_scorer, log_loss
from sklearn.model_selection import GridSearchCV, KFold, cross_val_predict, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import logreg_scratch as lr
from tests.helpers import BASE, ROOT, Case, fit, noisy_rows

SCORINGS = ["accuracy", "roc_auc", "neg_log_loss"]

WORDING = "We raise a ValueError too, in words for a learner rather than scikit-learn's."
EXPECTED_FAILURES = {
    "check_estimators_unfitted": "NotFittedError would need scikit-learn; we raise DataError.",
    "check_estimators_empty_data_messages": "Rows without columns fit the intercept alone.",
    "check_supervised_y_2d": "A column of one-item lists is refused, not flattened with a warning.",
    "check_n_features_in_after_fitting": WORDING,
    "check_complex_data": WORDING,
    "check_fit2d_1sample": WORDING,
    "check_fit2d_predict1d": WORDING,
    "check_requires_y_none": WORDING,
}


def scores(model, X, y, scoring):
    return cross_val_score(model, X, y, scoring=scoring, n_jobs=2, error_score="raise").tolist()


class Arrays(Case):
    def test_array_in_array_out(self):
        X, y = lr.features_and_labels(noisy_rows(50, 3))
        plain = lr.LogisticRegression().fit(X, y)
        for given in np.array(X), pd.DataFrame(X), sparse.csr_matrix(X):
            model = lr.LogisticRegression().fit(given, np.array(y))
            self.assertEqual((model.coef_.shape, model.intercept_.shape), ((1, 3), (1,)))
            self.close(
                model.predict_proba(given)[:, 1].tolist(), [p for _, p in plain.predict_proba(X)]
            )

    def test_a_frame_is_the_same_as_its_file(self):
        self.enterContext(self.quietly())
        expected = fit(lr.load_penguins(label="sex"))
        frame = pd.read_csv(ROOT / "data" / "penguins.csv")
        for table in frame, frame.convert_dtypes():
            model = lr.LogisticRegression().fit(table.drop(columns="sex"), table["sex"])
            self.assertEqual(str(model.summary()), str(expected.summary()))
            np.testing.assert_array_equal(model.predict(table.iloc[:, ::-1]), model.predict(table))

    def test_a_category_of_numbers_stays_a_category(self):
        frame = pd.DataFrame(BASE, columns=["x", "y"]).astype({"x": "category"})
        model = lr.LogisticRegression().fit(frame[["x"]], frame["y"])
        self.assertEqual(model.terms_, ["x=1", "x=2", "x=3"])
        self.close(model.predict_proba([[3.0]]), [0.2, 0.8])

    def test_scores_of_arrays_do_not_depend_on_the_positive_class(self):
        X, y = map(np.array, lr.features_and_labels(BASE))
        usual, flipped = (lr.LogisticRegression(positive=k).fit(X, y) for k in (1, 0))
        self.close(flipped.coef_.tolist(), usual.coef_.tolist())
        self.close(*(lr.log_loss(y, m.predict_proba(X)) for m in (usual, flipped)))
        self.close(*(get_scorer("roc_auc")(m, X, y) for m in (usual, flipped)))

    def test_intervals_are_ranks(self):
        y = pd.cut([50, 100, 150, 100, 50, 150], [0, 90, 120, 200])
        ranks = lr.OrdinalRegression().fit([[0], [1], [2], [2], [2], [1]], y).summary().classes
        self.assertEqual(ranks, list(y.categories))

    def test_a_declared_order_is_kept(self):
        frame = pd.DataFrame(BASE, columns=["x", "y"])
        X = pd.DataFrame({"x": pd.Categorical(frame.x, [3, 0, 1, 2, 9])})
        y = pd.Series(pd.Categorical(np.where(frame.y, "cured", "ill"), ["ill", "cured"]))
        for kind in lr.LogisticRegression, lr.OrdinalRegression:
            s = kind().fit(X, y).summary()
            self.assertEqual((s.classes, s.terms[1:]), (["ill", "cured"], ["x=0", "x=1", "x=2"]))
            self.close(s.odds_ratio[1:], [1 / 16, 1 / 6, 3 / 8])
        model = lr.LogisticRegression().fit(X, y)
        self.assertEqual(lr.recall(y, model.predict(X, threshold=0.3)), 0.9)
        [row] = lr.threshold_table(y, model.predict_proba(X), thresholds=[0.3])
        self.assertEqual(row["recall"], 0.9)
        self.assertEqual(fit(X.assign(y=y)).summary().classes, ["ill", "cured"])

    def test_ranges_with_a_gap(self):
        X = pd.DataFrame({"a": pd.cut(pd.Series([7, 12, 40, None] * 6), [5, 10, 18, 100])})
        path = Path(self.enterContext(tempfile.TemporaryDirectory()), "model.json")
        with self.quietly():
            model = lr.LogisticRegression().fit(X, [0, 1, 1, 0, 1, 0, 0, 1] * 3)
            model.save(path)
        self.assertEqual(model.terms_, ["a=(10, 18]", "a=(18, 100]"])
        self.close(lr.load_model(path).predict_proba(X[:3]).tolist(), [0.5] * 6)

    def test_explaining_one_row_of_a_frame(self):
        frame = pd.DataFrame(BASE, columns=["x", "y"])
        self.assertEqual(fit(frame).explain(frame.iloc[-1]), fit(frame).explain([3]))

    def test_indexes_must_agree(self):
        frame = pd.DataFrame(BASE, columns=["x", "y"])
        X, shuffled = frame[["x"]], frame.y.sample(frac=1, random_state=0)
        model = lr.LogisticRegression().fit(X, frame.y)
        for call in model.fit, model.score, lambda X, y: lr.term_tests(model, X, y):
            with self.refuses("different indexes"):
                call(X, shuffled)

    def test_not_a_time_is_a_gap(self):
        frame = pd.DataFrame([*BASE, [pd.NaT, 1], [1, pd.NaT], [pd.NA, 0]], dtype=object)
        with self.notices("without a label", "2 of 42"):
            self.close(fit(frame).coef_, fit(BASE).coef_)

    def test_polars_and_pyarrow(self):
        self.enterContext(self.quietly())
        expected = fit(lr.load_penguins(label="sex"))
        frame = pl.read_csv(ROOT / "data" / "penguins.csv", null_values="NA")
        X, y = frame.drop("sex"), frame["sex"]
        arrow = X.to_arrow(), pa.chunked_array([y.to_list()])
        for given in (X, y), arrow, lr.features_and_labels(X.with_columns(y)):
            model = lr.LogisticRegression().fit(*given)
            self.assertEqual(str(model.summary()), str(expected.summary()))
            self.assertEqual(len(model.predict(given[0])), 344)
            self.assertEqual(list(model.feature_names_in_), X.columns)

    def test_the_coefficients_give_the_decision_function(self):
        for labels, positive in (["no", "Yes"], None), ([0, 1], 0), (["c", "B", "a"], None):
            X, y = lr.features_and_labels(noisy_rows(90, 2, len(labels)))
            y = [labels[k] for k in y]
            for given in (X, y), (np.array(X), np.array(y)):
                model = lr.LogisticRegression(positive=positive).fit(*given)
                products = np.array(X) @ np.transpose(model.coef_) + model.intercept_
                np.testing.assert_allclose(products.squeeze(), model.decision_function(X))
            self.assertGreater(get_scorer("roc_auc_ovr")(model, *given), 0.6)

    def test_a_list_fit_under_a_scorer(self):
        X, y = lr.features_and_labels(BASE)
        self.close(get_scorer("roc_auc")(fit(BASE, positive=0), X, y), 0.75)

    def test_saving_with_numpy_settings(self):
        X, y = map(np.array, lr.features_and_labels(BASE))
        model = lr.LogisticRegression(
            np.int64(1), class_weight={y[0]: 2}, categorical=np.array([0])
        )
        path = Path(self.enterContext(tempfile.TemporaryDirectory()), "model.json")
        model.fit(X, y).save(path)
        np.testing.assert_array_equal(lr.load_model(path).predict_proba(X), model.predict_proba(X))


class ScikitLearn(Case):
    def test_the_estimator_checks(self):
        self.enterContext(warnings.catch_warnings(action="ignore"))
        ranks = {"check_classifiers_classes": "Text labels need an order."}
        for model, more in (lr.LogisticRegression(), {}), (lr.OrdinalRegression(), ranks):
            results = check_estimator(model, expected_failed_checks=EXPECTED_FAILURES | more)
            failed = {result["check_name"] for result in results if result["status"] == "xfail"}
            self.assertEqual(failed, {*EXPECTED_FAILURES, *more})

    def test_wrappers_that_use_the_ordinal_decision_function(self):
        X, y = map(np.array, lr.features_and_labels(noisy_rows(600, 2, 3)))
        X[:, 0] += 50
        model = lr.OrdinalRegression().fit(X, y)
        calibrated = CalibratedClassifierCV(model).fit(X, y)
        self.close(*(log_loss(y, m.predict_proba(X)) for m in (calibrated, model)), 0.02)
        self.close(OneVsRestClassifier(model).fit(X, y).score(X, y), model.score(X, y), 0.05)

    def test_selection_keeps_what_a_lasso_keeps(self):
        X, y = lr.features_and_labels(lr.load_breast_cancer())
        selector = SelectFromModel(lr.LogisticRegression(l1=5))
        selector.fit(StandardScaler().fit_transform(X), y)
        kept = np.array(lr.LogisticRegression(l1=5).fit(X, y).coef_[0]) != 0
        np.testing.assert_array_equal(selector.get_support(), kept)

    def test_a_column_that_is_left_out_keeps_its_place(self):
        rows = np.array([[np.nan, *row] for row in noisy_rows(100, 2)])
        X, y = rows[:, :-1], rows[:, -1]
        with self.quietly():
            model = lr.LogisticRegression().fit(X, y)
            chosen = RFE(lr.LogisticRegression(), n_features_to_select=1).fit(X, y).support_
        products = np.nan_to_num(X) @ model.coef_.T + model.intercept_
        np.testing.assert_allclose(products[:, 0], model.decision_function(X))
        self.assertEqual((model.coef_[0, 0], chosen.tolist()), (0, [False, True, False]))

    def test_tools_that_recode_the_labels(self):
        X, codes = map(np.array, lr.features_and_labels(noisy_rows(150, 2, 3)))
        for order in ["low", "mid", "high"], [3, 1, 2]:
            y, ranks = np.array(order)[codes], lr.OrdinalRegression(order)
            named, plain = (
                cross_val_predict(*pair, cv=KFold(3), method="predict_proba")
                for pair in [(ranks, X, y), (lr.OrdinalRegression(), X, codes)]
            )
            np.testing.assert_allclose(named, plain[:, np.argsort(order)])
        y, model = np.where(codes, "well", "ill"), lr.LogisticRegression(positive="ill")
        voted = VotingClassifier([("ours", model)], voting="soft").fit(X, y).predict_proba(X)
        np.testing.assert_allclose(voted, model.fit(X, y).predict_proba(X))

    def test_a_penalty_in_the_datas_own_units(self):
        X, y = map(np.array, lr.features_and_labels(noisy_rows(150, 3, 3)))
        X *= [1, 3, 0.2]
        for l2, l1 in (10, 0), (0, 2):
            peer = LogisticRegression(C=1 / (l1 + l2), l1_ratio=l1 / (l1 + l2), solver="saga")
            peer.set_params(tol=1e-11, max_iter=100_000).fit(X, y)
            ours = lr.LogisticRegression(l2, l1, standardize=False).fit(X, y)
            np.testing.assert_allclose(ours.predict_proba(X), peer.predict_proba(X), atol=1e-5)

    def test_metadata_routing(self):
        X, y = map(np.array, lr.features_and_labels(noisy_rows(90, 2)))
        results = []
        with sklearn.config_context(enable_metadata_routing=True):
            for model in lr.LogisticRegression(), LogisticRegression(C=np.inf, tol=1e-10):
                plain = cross_val_score(make_pipeline(StandardScaler(), model), X, y)
                model.set_fit_request(sample_weight=True).set_score_request(sample_weight=True)
                weighted = cross_val_score(model, X, y, params={"sample_weight": 1 + 3 * y})
                results.append([*plain, *weighted])
        self.close(*results)

    def test_clone(self):
        model = lr.OrdinalRegression(order=["b", "a"], l2=2, categorical=[0])
        self.assertEqual(clone(model).get_params(), model.get_params())
        self.assertTrue(is_classifier(model))

    def test_cross_validation_agrees_whichever_class_is_positive(self):
        X, y = lr.features_and_labels(lr.load_breast_cancer())
        theirs = make_pipeline(StandardScaler(), LogisticRegression(tol=1e-10, solver="newton-cg"))
        for scoring in SCORINGS:
            expected = scores(theirs, X, y, scoring)
            for model, rows in [
                (lr.LogisticRegression(l2=1), X),
                (lr.LogisticRegression(l2=1, positive="benign"), np.array(X)),
                (lr.OrdinalRegression(["malignant", "benign"], l2=1), pd.DataFrame(X)),
            ]:
                self.close(scores(model, rows, y, scoring), expected, 1e-5)

    def test_ranks_that_are_not_in_alphabetical_order(self):
        X, y = lr.features_and_labels(noisy_rows(150, 2, 3))
        order = ["low", "mid", "high"]
        named = scores(lr.OrdinalRegression(order), X, [order[k] for k in y], "neg_log_loss")
        self.close(named, scores(lr.OrdinalRegression(), X, y, "neg_log_loss"))

    def test_grid_search_over_a_pipeline(self):
        X, y = lr.features_and_labels(noisy_rows(150, 3, 3))
        pipeline = make_pipeline(StandardScaler(), lr.LogisticRegression())
        grid = {"logisticregression__l2": [1e4, 1]}
        search = GridSearchCV(pipeline, grid, scoring="neg_log_loss", n_jobs=2, error_score="raise")
        self.assertEqual(search.fit(X, y).best_params_, {"logisticregression__l2": 1})
        self.assertEqual(search.predict_proba(X).shape, (150, 3))

    def test_the_manuals_example(self):
        manual = (ROOT / "logreg_scratch" / "REFERENCE.md").read_text("utf-8")
        [code] = [
            c for c in re.findall(r"```python\n(.*?)```", manual, re.DOTALL) if "sklearn" in c
        ]
        exec(code, names := {})
        self.assertGreater(names["search"].best_score_, 0.98)
