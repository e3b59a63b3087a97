"""Tables of counts. The figures are those of R's glm(cbind(successes, failures) ~ ...)."""

import tempfile
from pathlib import Path

import logreg_scratch as lr
from tests.helpers import Case

X = lr.Table(list(map(list, zip([1, 1, 2, 2, 3, 4, 4, 5], "fmffmfmm"))), ["dose", "sex"])
PAIRS = [(1, 9), (0, 7), (3, 7), (5, 4), (4, 6), (8, 2), (6, 5), (9, 0)]
COEF = [-3.19029334, 1.30678263, -1.35040968]
# The same table with a row for each trial.
TRIALS = X.with_rows([row for row, pair in zip(X, PAIRS) for _ in range(sum(pair))])
LABELS = [y for successes, failures in PAIRS for y in [1] * successes + [0] * failures]


def figures(report):
    return [[value for key, value in row.items() if key != "term"] for row in report]


def whole_fit(s):
    return [s.deviance, s.residual_df, s.null_deviance, s.log_likelihood, s.aic]


class AsRHasThem(Case):
    def setUp(self):
        super().setUp()
        self.model = lr.LogisticRegression().fit(X, PAIRS)

    def test_the_summary(self):
        s = self.model.summary()
        self.close([s.coef, s.std_error], [COEF, 0.783925182, 0.317968609, 0.743103746])
        self.close(whole_fit(s), [5.89819294, 5, 35.43700888, -10.58877229, 27.17754458])
        self.assertRegex(str(s), r"(?s)8 rows of counts \(76 trials\).*deviance 5.90 on 5 df")
        self.assertEqual(self.model.classes_, [0, 1])

    def test_bliss_beetles(self):
        doses = [[x] for x in (1.6907, 1.7242, 1.7552, 1.7842, 1.8113, 1.8369, 1.8610, 1.8839)]
        killed, alive = [6, 13, 18, 28, 52, 53, 61, 60], [53, 47, 44, 28, 11, 6, 1, 0]
        s = lr.LogisticRegression().fit(doses, zip(killed, alive)).summary()
        self.close(whole_fit(s), [11.232, 6, 284.20, -18.715, 41.430], 5e-5)

    def test_rows_with_equal_features_keep_their_own_residuals(self):
        report = figures(lr.residuals(self.model, X, PAIRS))
        self.assertEqual(len(report), 8)
        self.close(report[1], [-0.525184776, -0.735559233, 0.223979910, 0.0341952780])
        self.close(report[2], [-0.393289969, -0.398758626, 0.356399398, 0.0443617389])
        self.close(report[3], [1.224419961, 1.194280467, 0.320759458, 0.3474336011])

    def test_tests_and_intervals(self):
        tests = lr.term_tests(self.model, X, PAIRS)
        self.close([row["statistic"] for row in tests], [29.07961591, 3.88912267])
        smaller = lr.LogisticRegression(terms=["dose"]).fit(X, PAIRS)
        self.close(lr.likelihood_ratio_test(smaller, self.model).statistic, 3.88912267)
        # R interpolates these, so they are good to three decimals.
        bounds = [-4.8864212, -1.7806604, 0.7548919, 2.0261935, -2.9691449, -0.0078911]
        self.close(figures(lr.profile_intervals(self.model, X, PAIRS)), bounds, within=1e-3)

    def test_a_weight_repeats_a_row_of_counts(self):
        weights = [2, 1, 1, 3, 1, 1, 1, 1]
        s = lr.LogisticRegression().fit(X, PAIRS, weights).summary()
        self.close(whole_fit(s), [7.97499849, 8, 42.26857276, -15.26816427, 36.53632854])

    def test_the_positive_class_and_ranks_change_no_figure_of_the_whole_fit(self):
        for other in lr.LogisticRegression(positive=0), lr.OrdinalRegression():
            self.close(whole_fit(other.fit(X, PAIRS).summary()), whole_fit(self.model.summary()))

    def test_saving(self):
        path = Path(self.enterContext(tempfile.TemporaryDirectory()), "model.json")
        self.model.save(path)
        again = lr.load_model(path)
        self.assertEqual(str(again.summary()), str(self.model.summary()))
        self.assertEqual(lr.residuals(again, X, PAIRS), lr.residuals(self.model, X, PAIRS))


class AsTheTrialsHaveThem(Case):
    def test_scores_and_effects(self):
        for settings in {}, {"positive": 0}, {"firth": True}:
            grouped = lr.LogisticRegression(**settings).fit(X, PAIRS)
            single = lr.LogisticRegression(**settings).fit(TRIALS, LABELS)
            self.close(grouped.score(X, PAIRS), single.score(TRIALS, LABELS))
            effects = lr.marginal_effects(grouped, X, PAIRS), lr.marginal_effects(single, TRIALS)
            self.close(*map(figures, effects))

    def test_calibration(self):
        model = lr.LogisticRegression().fit(X, PAIRS)
        p, each_p = model.predict_proba(X), model.predict_proba(TRIALS)
        for ask in lr.calibration_table, lr.threshold_table:
            self.close(figures(ask(iter(PAIRS), p)), figures(ask(LABELS, each_p)))
        self.close(lr.brier_score(PAIRS, p), lr.brier_score(LABELS, each_p))
        self.close(
            lr.brier_score(PAIRS, [q for q, _ in p], classes=[1, 0]), lr.brier_score(PAIRS, p)
        )
        tests = lr.hosmer_lemeshow(PAIRS, p), lr.hosmer_lemeshow(LABELS, each_p)
        self.close(*([test.statistic, test.df] for test in tests))

    def test_a_group_for_each_category_is_the_saturated_model(self):
        groups = [[f"age group {k}"] for k in range(30)]
        s = lr.LogisticRegression().fit(groups, [(k + 1, 40 - k) for k in range(30)]).summary()
        self.close([s.deviance, s.residual_df], [0, 0], within=1e-8)


class OddCounts(Case):
    def test_a_row_without_trials_is_left_out(self):
        rows = X.with_rows([[3, "f"], *X])
        for empty in (0, 0), (None, 3), None:
            with self.notices("1 row with no trials"):
                model = lr.LogisticRegression().fit(rows, [empty, *PAIRS])
            self.close([model.summary().coef, model.summary().residual_df], [COEF, 5])
            self.assertEqual(figures(lr.residuals(model, rows, [empty, *PAIRS]))[0], [None] * 4)

    def test_a_row_with_a_gap_is_counted_once(self):
        rows, pairs = X.with_rows([[None, "f"], *X]), [(1, 1), *PAIRS]
        with self.notices("1 of 9"):
            s = lr.LogisticRegression().fit(rows, pairs).summary()
        self.close([s.rows_dropped, s.deviance], [1, 5.89819294])
        with self.notices("filled"):
            s = lr.LogisticRegression(missing="fill").fit(rows, pairs).summary()
        self.assertEqual(s.gaps_filled, 1)

    def test_the_pairs_or_the_labels_may_be_a_table(self):
        pairs = lr.Table(PAIRS, ["died", "lived"])
        self.close(lr.LogisticRegression().fit(X, pairs).summary().coef, COEF)
        labels = lr.Table([[label] for label in LABELS], ["died"])
        self.close(lr.LogisticRegression().fit(TRIALS, labels).summary().coef, COEF)
        with self.refuses("holds one value"):
            lr.LogisticRegression().fit(X, lr.Table([[*pair, 1] for pair in PAIRS]))

    def test_counts_that_are_left_among_the_features_are_named(self):
        whole = lr.Table([[*x, died] for x, (died, _) in zip(X, PAIRS)], [*X.columns, "died"])
        with self.notices("equals the successes or the failures in every row: died"):
            lr.LogisticRegression().fit(whole, PAIRS)
        model = lr.LogisticRegression(terms=X.columns).fit(whole, PAIRS)
        self.close(model.summary().coef, COEF)

    def test_successes_alone_are_told_to_come_in_pairs(self):
        with self.refuses(r"\(successes, failures\)"):
            lr.LogisticRegression().fit(X, [successes for successes, _ in PAIRS])

    def test_a_one_hot_y_is_told_what_was_assumed(self):
        one_hot = [(y == 0, y == 1) for y in LABELS]
        with self.notices(r"taken as \(successes, failures\).*one-hot"):
            model = lr.LogisticRegression().fit(TRIALS, one_hot)
        self.close(model.summary().coef, [-b for b in COEF])

    def test_what_is_no_count(self):
        for pattern, last in [
            ("Row 8.*negative count -2", (9, -2)),
            ("Row 8.*whole numbers", (0.3, 0.7)),
            ("Row 8.*'many', which is not a count", ["many", 1]),
            ("Row 8.*every row needs a pair", 1),
            ("Row 8.*every row needs a pair", (1, 2, 3)),
        ]:
            with self.subTest(last), self.refuses(pattern):
                lr.LogisticRegression().fit(X, [*PAIRS[:7], last])
        with self.refuses("8 rows, but y has 7"):
            lr.LogisticRegression().fit(X, PAIRS[:7])
        with self.refuses("No rows are left"):
            lr.LogisticRegression().fit(X, [(0, 0)] * 8)

    def test_counts_and_single_trials_cannot_be_compared(self):
        smaller = lr.LogisticRegression(terms=["dose"]).fit(X, PAIRS)
        with self.refuses("different rows"):
            lr.likelihood_ratio_test(smaller, lr.LogisticRegression().fit(TRIALS, LABELS))

    def test_shares_are_refused_on_every_route(self):
        rows = [[i % 7, i % 6 / 5] for i in range(36)]
        for route in (
            lambda: lr.LogisticRegression().fit(*lr.features_and_labels(rows)),
            lambda: lr.OrdinalRegression().fit(*lr.features_and_labels(rows)),
            lambda: lr.logistic_regression(rows, rows),
            lambda: lr.evaluate_algorithm(rows),
        ):
            with self.refuses(r"share.*\(successes, failures\)"):
                route()

    def test_sgd_does_not_take_pairs_for_classes(self):
        rows = [[dose, pair] for (dose, _), pair in zip(X, PAIRS)]
        with self.refuses("labels are pairs"):
            lr.logistic_regression(rows, rows)

    def test_a_score_of_labels_names_those_that_take_pairs(self):
        for score in lr.log_loss, lr.roc_auc, lr.accuracy_metric:
            with self.refuses("not pairs of counts.*brier_score"):
                score(PAIRS, [0.5] * 8)

    def test_ordinary_numbers_are_still_classes(self):
        for classes in [1, 2, 3], [0.5, 1.5, 2.5], [0, 0.5, 1], [0.25, 0.75]:
            model = lr.LogisticRegression().fit([[i % 5] for i in range(30)], (classes * 15)[:30])
            self.assertEqual(model.classes_, classes)
