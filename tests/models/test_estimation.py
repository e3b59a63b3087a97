"""Fits with a penalty, by Firth's method, and with extreme weights."""

import math

import logreg_scratch as lr
from tests.helpers import BASE, BASE_COEF, Case, fit, from_counts, noisy_rows


class OwnUnits(Case):
    def test_the_penalty_balances_the_pull_of_the_raw_columns(self):
        X, y = lr.features_and_labels([[10 * a, b / 5, y] for a, b, y in noisy_rows(80, 2)])
        for kind in lr.LogisticRegression, lr.OrdinalRegression:
            for l2, l1 in (5, 0), (0, 0.01), (2, 0.01):
                model = kind(l2=l2, l1=l1, standardize=False).fit(X, y)
                errors = [label - p for label, (_, p) in zip(y, model.predict_proba(X))]
                for column, w in zip(zip(*X), model.summary().coef[1:]):
                    pull = sum(error * x for error, x in zip(errors, column))
                    self.close(pull, l2 * w + l1 * w / abs(w), within=1e-5)


class Firth(Case):
    def test_it_adds_a_half_to_each_cell_of_a_two_by_two_table(self):
        for a, b, c, d in (12, 8, 0, 5), (30, 1, 20, 4), (6, 0, 0, 6):
            model = fit(from_counts((0, a, b), (1, c, d)), firth=True)
            s = model.summary()
            self.close(s.odds_ratio[1], (a + 0.5) * (d + 0.5) / ((b + 0.5) * (c + 0.5)))
            p = (b + 0.5) / (a + b + 1)
            self.close(s.std_error[0], 1 / math.sqrt((a + b) * p * (1 - p)))
            self.assertEqual(model.separated_, 0 in (a, b, c, d))

    def test_weights_are_repeated_rows(self):
        grouped = lr.LogisticRegression(firth=True).fit([[0], [0], [1]], [0, 1, 1], [12, 8, 5])
        self.close(grouped.coef_, fit(from_counts((0, 12, 8), (1, 0, 5)), firth=True).coef_)

    def test_errors(self):
        with self.refuses("two classes"):
            fit([[1, y] for y in "abcabc"], firth=True)
        with self.refuses("l2"):
            fit(BASE, firth=True, l2=1)


class ExtremeWeights(Case):
    def test_they_only_shift_the_intercept_of_a_saturated_model(self):
        rows = from_counts((0, 30, 10), (1, 30, 20))
        for weight in 1e-18, 1e-9, 1e9, 1e18:
            model = fit(rows, class_weight={1: weight})
            self.close(model.summary().coef, [math.log(weight / 3), math.log(2)])
            self.close(fit(BASE, class_weight={0: weight, 1: weight}).summary().coef, BASE_COEF)

    def test_three_classes(self):
        rows = [[x, y] for x, y in zip([0] * 3 + [1] * 4, "abcabcc")]
        for weight in 1e-8, 1e8:
            s = fit(rows, class_weight={"c": weight}).summary()
            self.close(s.coef, [0, 0, math.log(weight), math.log(2)], 1e-5, 1e-5)
        with self.refuses("billion"):
            fit(rows, class_weight={"c": 1e18})
