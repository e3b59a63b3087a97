"""Fits that are right with no settings: separation, gaps, extreme weights and SGD's budget."""

import math
import random
import re
from itertools import product
from statistics import mean

import logreg_scratch as lr
from tests.helpers import BASE, BASE_COEF, Case, fit, from_counts, noisy_rows


class Separation(Case):
    def test_predictions_are_those_of_a_ridge_fit(self):
        rows = noisy_rows(60, 2, 3)
        complete = [[a, b, (a > -0.5) + (a > 0.5)] for a, b, _ in rows]
        for kind in lr.LogisticRegression, lr.OrdinalRegression:
            for table in complete, [[a, b, y == 2] for a, b, y in complete]:
                X, y = lr.features_and_labels(table)
                with self.notices("separated.*ridge penalty of"):
                    model = kind().fit(X, y)
                [strength] = re.findall(r"penalty\sof\s(\S+)", str(model.summary()))
                ridge = kind(l2=float(strength)).fit(X, y)
                self.assertTrue(model.separated_)
                self.close(
                    [model.coef_, model.predict_proba(X)], [ridge.coef_, ridge.predict_proba(X)]
                )
                self.close(model.summary().coef_in_use, ridge.summary().coef)

    def test_breast_cancer(self):
        rows = lr.load_breast_cancer()
        chances = lr.as_algorithm(lr.LogisticRegression(), probabilities=True)
        with self.notices("separated"):
            held_out = lr.held_out_predictions(rows, chances, seed=1)
        labels = [row[-1] == "malignant" for row in rows]
        self.assertLess(lr.log_loss(labels, held_out), 0.1)
        self.assertGreater(lr.accuracy_metric(labels, [p >= 0.5 for p in held_out]), 97)

    def test_the_summary_says_which_way(self):
        for zeros, ones, way in (0, 5, "+"), (5, 0, "-"):
            with self.notices("firth=True"):
                s = fit(from_counts((0, 12, 8), (1, zeros, ones))).summary()
            self.close([s.coef, s.odds_ratio], [math.log(8 / 12), None, 8 / 12, None])
            self.assertRegex(str(s), rf"(?s)in use\n.*no estimate \(\{way}inf\)")
            self.close(s.covariance, [1 / 8 + 1 / 12, None, None, None])

    def test_a_reference_category_with_one_class(self):
        rows = [[x, "bc"[i % 2], y] for i, (x, y) in enumerate(BASE)]
        with self.notices("separated"):
            s = fit([*rows, [1, "a", 1], [2, "a", 1]]).summary()
        self.assertEqual(s.runaway, [1, 0, -1, -1])
        self.close(
            [s.coef[1], s.std_error[1]],
            [fit(rows).summary().coef[1], fit(rows).summary().std_error[1]],
        )

    def test_one_column_that_gives_the_label_away(self):
        for leak in lambda y: 10 * y, lambda y: ["kept", "gone"][y]:
            table = lr.Table([[x, leak(y), y] for x, y in BASE], ["x", "outcome", "y"])
            with self.notices("separated: outcome alone.*give the label away"):
                fit(table)

    def test_one_mistyped_category_costs_next_to_nothing(self):
        rng = random.Random(0)
        pairs = [(x := rng.gauss(100, 30), x + rng.gauss(0, 1)) for _ in range(200)]
        rows = [[a, b, "ab"[i % 2], b > a + rng.gauss(0, 1)] for i, (a, b) in enumerate(pairs)]
        X, y = lr.features_and_labels(rows)
        with self.notices("separated"):
            model = fit([*rows, [100, 101, "c", True]])
        self.close(model.score(X, y), fit(rows).score(X, y), within=0.02)

    def test_a_category_is_penalized_as_0_and_1_whatever_the_weights_add_up_to(self):
        for high in 1, 1000:
            X, y = lr.features_and_labels(from_counts((0, 50, 50), (high, 0, 2)))
            expected = fit(from_counts((0, 50, 50), (1, 0, 2)), l2=1, standardize=False)
            for weights in None, [1 / 102] * 102:
                with self.notices("ridge penalty of 1 "):
                    model = lr.LogisticRegression().fit(X, y, weights)
                self.close(model.predict_proba([[high]]), expected.predict_proba([[1]]))

    def test_a_total_that_exceeds_its_parts_in_all_but_one_class(self):
        """The runaway direction is long, and rests least on the last column, which is small."""
        rng = random.Random(3)
        rows = []
        for i in range(300):
            parts = [int(rng.lognormvariate(size, 1.5)) for size in (5, 2, -1)]
            rest = rng.randint(1, 4) if i % 4 and rng.random() < 0.2 else 0
            rows.append([sum(parts) + rest, *parts, i % 4])
        with self.notices("separated"):
            s = fit(rows).summary()
        self.assertEqual([b is None for b in s.coef], [False, True, True, True, True] * 3)

    def test_two_rare_categories_among_rows_that_are_certain_anyway(self):
        steep = [[x, int(x > 0)] for x in range(-200, 200)] + [[0, 1], [1, 0]]
        rows = [[x, abs(x) == 30, abs(x) == 31, y] for x, y in steep]
        self.assertFalse(fit(lr.Table(rows, keep=["column 1"])).separated_)


class Gaps(Case):
    def test_complete_rows_as_r_fits_them(self):
        rows = [[row[1], row[4] or None, row[-1]] for row in lr.load_pima()]
        with self.notices("374 of 768.*column 2.*missing='fill'"):
            s = fit(rows, missing="drop").summary()
        self.close(s.coef, [-6.0948121, 0.042217646, 0.00012610829])
        self.close([s.std_error, s.n_rows], [0.64468211, 0.0054644013, 0.0012302441, 394])

    def test_a_filled_fit_has_no_tests(self):
        rows = [*BASE, [None, 1]]
        with self.notices("Gaps were filled"):
            model = fit(rows, missing="fill")
        s = model.summary()
        self.assertEqual((s.p_value, s.aic, s.gaps_filled), ([None, None], None, 1))
        self.assertIn("filled gaps", str(s))
        with self.refuses("filled gaps"):
            lr.term_tests(model, *lr.features_and_labels(rows))

    def test_filled_where_too_much_would_be_lost(self):
        for extra in [[None, 0], [None, 1]] * 21, [[None, 1]] * 21, [[None, 2]] * 3:
            with self.notices("would lose over half of a class", "Gaps were filled"):
                s = fit(BASE + extra).summary()
            self.assertEqual((s.n_rows, set(s.std_error)), (40 + len(extra), {None}))
        with self.notices("42 of 82"):
            self.close(fit(BASE + [[None, 0]] * 42, missing="drop").summary().coef, BASE_COEF)

    def test_a_gap_in_text_is_a_category_of_its_own(self):
        rows = from_counts(("a", 9, 3), ("b", 3, 3), (None, 1, 3))
        with self.quietly():
            model = fit(rows, missing="fill")
            self.close(model.predict_proba([[None]]), [0.25, 0.75])
            self.close(lr.logistic_probabilities(rows, [[None, None]]), [0.75], 0, 0.03)
        self.assertEqual(model.terms_, ["column 1=b", "column 1=(gap)"])

    def test_columns_that_tell_nothing_cost_no_rows(self):
        for notice, cell in (
            ("every cell is a gap", None),
            ("same in every", 7),
            ("same in every", "x"),
        ):
            with self.notices(notice):
                s = fit(
                    [[x, cell if i > 2 else None, y] for i, (x, y) in enumerate(BASE)]
                ).summary()
            self.close([s.coef[:2], s.n_rows], [*BASE_COEF, 40])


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


class Budget(Case):
    def accuracy(self, rows):
        with self.quietly():
            return mean(lr.evaluate_algorithm(rows, seed=1))

    def test_twenty_rows(self):
        """Hours of study and passes, as Wikipedia's article has them, with its 0.07 and 0.97."""
        hours = [0.5, 0.75, 1, 1.25, 1.5, 1.75, 1.75, 2, 2.25, 2.5]
        hours += [2.75, 3, 3.25, 3.5, 4, 4.25, 4.5, 4.75, 5, 5.5]
        rows = [[x, int(y)] for x, y in zip(hours, "00000010101010111111")]
        self.close(lr.logistic_probabilities(rows, [[1, None], [5, None]]), [0.07, 0.97], 0, 0.005)

    def test_outliers_and_small_differences(self):
        self.assertGreater(self.accuracy([[x, x > 50] for x in [*range(1, 101), 9999, 9999]]), 95)
        rng = random.Random(0)
        pairs = [(x := rng.gauss(120, 25), x + rng.gauss(0, 3)) for _ in range(200)]
        self.assertGreater(self.accuracy([[a, b, b > a] for a, b in pairs]), 93)

    def test_one_mistyped_cell_costs_next_to_nothing(self):
        for n_features in 2, 40:
            clean = noisy_rows(400, n_features)
            for typo, label in product((1e3, 1e7), (0, 1)):
                with self.subTest((n_features, typo, label)):
                    rows = [[typo, *clean[0][1:-1], label], *clean[1:]]
                    with self.notices("far outside"):
                        chances = lr.logistic_probabilities(rows, clean[1:])
                    expected = lr.logistic_probabilities(clean[1:], clean[1:])
                    right = [
                        mean((p >= 0.5) == row[-1] for p, row in zip(ps, clean[1:]))
                        for ps in (chances, expected)
                    ]
                    self.close(*right, within=0.02 if n_features == 2 else 0.04)

    def test_probabilities_are_the_exact_fits(self):
        """On heavy tails, and at the far end of a large table with a rare outcome."""
        self.enterContext(self.quietly())
        rng = random.Random(0)
        for n_rows, draw, intercept, within in [
            (1000, lambda: rng.paretovariate(1), -2, 0.05),
            (10_000, lambda: rng.gauss(0, 1), -4, 0.1),
        ]:
            X = [[draw(), rng.random()] for _ in range(n_rows)]
            rows = [[*x, int(rng.random() < lr.sigmoid(intercept + x[0]))] for x in X]
            exact = [p for _, p in fit(rows).predict_proba(X)]
            for seed in range(3):
                self.close(lr.logistic_probabilities(rows, rows, seed=seed), exact, 0, within)

    def test_units_make_no_difference(self):
        rows = noisy_rows(80, 3)
        moved = [[1000 + a, b * 1e-6, -50 * c, y] for a, b, c, y in rows]
        one, other = (
            [lr.predict(row, b) for b in [lr.coefficients_sgd(table)] for row in table]
            for table in (rows, moved)
        )
        self.close(one, other)

    def test_one_more_epoch_changes_little(self):
        rows = noisy_rows(800, 3)
        losses = [
            lr.mean_loss(rows, lr.coefficients_sgd(rows, n_epoch=n)) for n in (12, 13, 33, 34)
        ]
        self.close(losses, [fit(rows).summary().deviance / 1600] * 4, 0.002)

    def test_a_chosen_rate_suits_few_epochs_and_no_decay(self):
        rows = lr.load_pima()
        lr.normalize_dataset(rows, lr.dataset_minmax(rows))
        for options in {"n_epoch": 1}, {"n_epoch": 2}, {"n_epoch": 3}, {"decay": False}:
            self.assertLess(lr.mean_loss(rows, lr.coefficients_sgd(rows, **options)), 0.6)

    def test_a_chosen_rate_that_may_not_fall_is_low_enough_to_settle(self):
        rows = noisy_rows(500, 4)
        loss = lr.mean_loss(rows, lr.coefficients_sgd(rows, decay=False))
        self.close(loss, fit(rows).summary().deviance / 1000, 0.01)

    def test_given_values_are_obeyed_without_comment(self):
        self.assertEqual(len(list(lr.sgd_epochs(BASE, 1e-6, 3))), 3)
