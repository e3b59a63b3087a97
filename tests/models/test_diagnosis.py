"""What is said of constant and collinear columns."""

import logreg_scratch as lr
from tests.helpers import BASE, BASE_COEF, BASE_ERRORS, Case, fit, noisy_rows


class Diagnoses(Case):
    def test_constant_and_redundant_columns(self):
        for pattern, other in (
            ("same in every row", lambda x: 0.1),
            ("Redundant", lambda x: 32 + 1.8 * x),
        ):
            with self.notices(f"{pattern}.*column 2"):
                s = fit([[x, other(x), y] for x, y in BASE]).summary()
            self.close([s.coef, s.std_error], [*BASE_COEF, None, *BASE_ERRORS, None], 1e-5)
            self.close(s.aic, fit(BASE).summary().aic)

    def test_a_near_copy_is_not_redundant(self):
        rows = noisy_rows(200, 2)
        mixed = fit([[a, a + 1e-4 * b, y] for a, b, y in rows]).summary()
        self.close(mixed.coef[2] * 1e-4, fit(rows).summary().coef[2], 1e-5)

    def test_errors(self):
        X, y = lr.features_and_labels(BASE)
        for pattern, call in [
            ("not been fitted", lambda: lr.LogisticRegression().predict(X)),
            ("had 1 feature, but these have 2", lambda: fit(BASE).predict([[1, 2]])),
            ("list of cells", lambda: fit(BASE).predict([1.0])),
            ("40 rows, but y has 39", lambda: lr.LogisticRegression().fit(X, y[1:])),
            ("sample_weight", lambda: lr.LogisticRegression().fit(X, y, [-1] * 40)),
            ("l2", lambda: fit(BASE, l2=-1)),
            ("missing", lambda: fit(BASE, missing="skip")),
            ("not one of the classes", lambda: fit(BASE, positive="yes")),
            ("not one of the classes", lambda: fit(BASE, class_weight={2: 1})),
            ("threshold", lambda: fit(BASE).predict(X, threshold=50)),
            ("limit without a penalty", lambda: fit(noisy_rows(10, 1000))),
        ]:
            with self.subTest(pattern), self.refuses(pattern):
                call()
