"""The models inside the real NumPy, pandas and scikit-learn."""

import re
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import clone, is_classifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import get_scorer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import logreg_scratch as lr
from tests.helpers import BASE, ROOT, Case, fit, noisy_rows

SCORINGS = ["accuracy", "roc_auc", "neg_log_loss"]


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

    def test_saving_with_numpy_settings(self):
        X, y = map(np.array, lr.features_and_labels(BASE))
        model = lr.LogisticRegression(
            np.int64(1), class_weight={y[0]: 2}, categorical=np.array([0])
        )
        path = Path(self.enterContext(tempfile.TemporaryDirectory()), "model.json")
        model.fit(X, y).save(path)
        np.testing.assert_array_equal(lr.load_model(path).predict_proba(X), model.predict_proba(X))


class ScikitLearn(Case):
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
