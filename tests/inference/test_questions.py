"""Questions about a fit. The figures for the penguins are R's."""

import csv
import io
import math
import tempfile
from pathlib import Path
from statistics import mean

import logreg_scratch as lr
from logreg_scratch.models.model import fitted
from tests.helpers import BASE, Case, complete_penguins, fit, from_counts, noisy_rows


def figures(report, *keys):
    return [[row[key] for key in keys or row if key != "term"] for row in report]


def by_differences(model, X):
    """The marginal effects of two numbers and a category, from predictions alone."""

    def chance(da=0.0, db=0.0, level=None):
        return mean(
            p for _, p in model.predict_proba([[a + da, b + db, level or c] for a, b, c in X])
        )

    slopes = [chance(da=1e-5) - chance(da=-1e-5), chance(db=1e-5) - chance(db=-1e-5)]
    return [rise / 2e-5 for rise in slopes] + [chance(level="q") - chance(level="p")]


class AsRHasThem(Case):
    def setUp(self):
        super().setUp()
        self.X, self.y = lr.features_and_labels(complete_penguins())
        terms = ["species", "body_mass_g", "bill_depth_mm"]
        self.model = lr.LogisticRegression(terms=terms).fit(self.X, self.y)

    def test_covariance(self):
        first = [43.027035, 0.034501605, -0.99308535, -0.0034670663, -1.6447804]
        self.close(self.model.summary().covariance[0], first, 1e-5)

    def test_interval_of_a_probability(self):
        new = {"species": "Gentoo", "body_mass_g": 5000, "bill_depth_mm": 15}
        self.close(self.model.predict_interval([new]), [0.2780304, 0.61866047])

    def test_term_tests(self):
        report = lr.term_tests(self.model, self.X, self.y)
        self.close(figures(report, "statistic", "df"), [3.3136918, 2, 99.576829, 1, 51.069173, 1])
        self.close(figures(report, "p_value"), [0.19073965, 1.8869929e-23, 8.9167675e-13], 1e-6, 0)

    def test_profile_intervals(self):
        bounds = [-68.502322, -42.62804, -1.2762006, 0.71822696, -6.185909, 0.28171609]
        bounds += [0.0046642236, 0.0082931528, 1.1584669, 2.312028]
        self.close(figures(lr.profile_intervals(self.model, self.X, self.y)), bounds, 1e-5)

    def test_residuals(self):
        first = figures(lr.residuals(self.model, self.X, self.y))[0]
        self.close(first, [0.59851509, 0.78252827, 0.020785683, 0.0015530627])

    def test_calibration(self):
        chances = self.model.predict_proba(self.X)
        test = lr.hosmer_lemeshow(self.y, chances)
        self.close(
            [test.statistic, test.df, lr.brier_score(self.y, chances)], [3.2079382, 8, 0.071157414]
        )


class Invariance(Case):
    def test_marginal_effects_by_finite_differences(self):
        rows = [
            [math.exp(a), b, "pq"[i % 2], y] for i, (a, b, _, y) in enumerate(noisy_rows(90, 3))
        ]
        X, y = lr.features_and_labels(lr.Table(rows, ["a", "b", "c", "y"]))
        terms = ["log(a)", "b", "c", "b^2", "c:b", "log(a)^2:b", "a:log(a)"]
        for kind in lr.LogisticRegression, lr.OrdinalRegression:
            model = kind(terms=terms).fit(X, y)

            report, base, gradient = lr.marginal_effects(model, X), by_differences(model, X), []
            self.close(figures(report, "effect"), base, 1e-5)
            for b in fitted(model).intercepts, fitted(model).slopes[0]:
                for j in range(len(b)):
                    b[j] += 1e-5
                    gradient.append(
                        [(new - old) / 1e-5 for new, old in zip(by_differences(model, X), base)]
                    )
                    b[j] -= 1e-5
            V = model.summary().covariance
            for row, g in zip(report, zip(*gradient)):
                variance = sum(a * c * v for a, line in zip(g, V) for c, v in zip(g, line))
                self.close(row["std_error"], math.sqrt(variance), 1e-3)

    def test_weights_are_repeated_rows(self):
        X, y = lr.features_and_labels(noisy_rows(60, 2))
        w = [i % 4 for i in range(60)]
        XX, yy = ([v for v, n in zip(values, w) for _ in range(n)] for values in (X, y))
        weighted, repeated = (
            lr.LogisticRegression().fit(X, y, w),
            lr.LogisticRegression().fit(XX, yy),
        )
        for ask in lr.term_tests, lr.profile_intervals:
            self.close(
                figures(ask(weighted, X, y, sample_weight=w)), figures(ask(repeated, XX, yy))
            )
        self.close(
            figures(lr.marginal_effects(weighted, X, w)), figures(lr.marginal_effects(repeated, XX))
        )
        p, pp = weighted.predict_proba(X), weighted.predict_proba(XX)
        for ask in lr.threshold_table, lr.calibration_table:
            self.close(figures(ask(y, p, w)), figures(ask(yy, pp)))
        self.close(lr.brier_score(y, p, w), lr.brier_score(yy, pp))
        self.close(weighted.score(X, y, w), weighted.score(XX, yy))
        report = lr.residuals(weighted, X, y, w)
        used = [row for row, n in zip(report, w) if n]
        self.assertEqual((len(report), set(report[0].values())), (60, {None}))
        self.close(sum(row["deviance"] ** 2 for row in used), weighted.summary().deviance)
        self.close(sum(row["leverage"] for row in used), 3)

    def test_weights_that_are_shares(self):
        y, p = [0, 1] * 50, [i / 101 for i in range(1, 101)]
        light, plain = lr.calibration_table(y, p, [0.01] * 100), lr.calibration_table(y, p)
        self.close(figures(light, "predicted"), figures(plain, "predicted"))

    def test_term_tests_keep_the_same_rows_for_every_kind_of_model(self):
        rows = noisy_rows(90, 2, 3)
        X, y = lr.features_and_labels([*rows, [1.0, None, 2]])
        for kind in lr.LogisticRegression, lr.OrdinalRegression:
            with self.notices("gaps were left out"):
                whole = kind(terms=[0, 1, "2^2"]).fit(X, y)
            report = lr.term_tests(whole, X, y)
            for row, rest in zip(report, [[1, "2^2"], [0], [0, 1]]):
                test = lr.likelihood_ratio_test(kind(terms=rest).fit(X[:90], y[:90]), whole)
                self.close(figures([row]), [test.statistic, test.df, test.p_value])

    def test_profile_of_three_classes_is_that_of_two_in_a_saturated_model(self):
        two = from_counts((0, 9, 4), (1, 3, 7))
        three = two + [[0, 2]] * 5 + [[1, 2]] * 2
        small, large = (
            lr.profile_intervals(fit(t), *lr.features_and_labels(t), 0.9) for t in (two, three)
        )
        self.close(figures(large[:2]), figures(small))

    def test_intervals_survive_a_large_offset(self):
        moved = fit([[x + 1.7e9, y] for x, y in BASE])
        self.close(moved.predict_interval([[1.7e9 + 1]]), fit(BASE).predict_interval([[1]]), 1e-5)

    def test_a_redundant_column(self):
        rows = [[x, 2 * x, y] for x, y in BASE]
        with self.notices("Redundant"):
            model, (X, y) = fit(rows), lr.features_and_labels(rows)
        self.assertEqual(figures(lr.term_tests(model, X, y)), [[0, 0, None]] * 2)
        self.assertEqual(figures(lr.profile_intervals(model, X, y))[2], [None, None])
        self.assertEqual(figures(lr.marginal_effects(model, X)), [[None, None]] * 2)
        self.close(model.predict_interval([[1, 2]]), fit(BASE).predict_interval([[1]]))

    def test_held_out_predictions_are_those_that_were_scored(self):
        rows = noisy_rows(40, 2)
        predicted = lr.held_out_predictions(rows, lambda train, test: [row[0] for row in test])
        self.assertEqual(predicted, [row[0] for row in rows])
        chances = lr.held_out_predictions(rows, lr.logistic_probabilities, 4, 1.0, 5, seed=3)
        losses = lr.evaluate_algorithm(
            rows, lr.logistic_probabilities, 4, 1.0, 5, metric=lr.log_loss, seed=3
        )
        self.close(lr.log_loss([row[-1] for row in rows], chances), mean(losses))
        with self.refuses("exactly once"):
            lr.held_out_predictions(rows, folds=[[0, 1]])


class Honest(Case):
    def test_what_an_empty_cell_leaves_unknown_whatever_the_reference(self):
        cells = ["fa", "fb", "fc", "ma", "mb"]
        rows = [[*cell, int(i <= k)] for k, cell in enumerate(cells) for i in range(7)]
        X, y = lr.features_and_labels(lr.Table(rows, ["sex", "group", "y"]))
        path = Path(self.enterContext(tempfile.TemporaryDirectory()), "model.json")
        for reference in {}, {"sex": "m"}, {"group": "b"}:
            with self.notices("no estimate"):
                model = lr.LogisticRegression(terms=[0, 1, "sex:group"], reference=reference)
                model.fit(X, y).save(path)
            self.close(model.predict_proba([["f", "c"]]), [4 / 7, 3 / 7])
            with self.notices("lean on a coefficient with no estimate"):
                unknown, known = lr.load_model(path).predict_interval([["m", "c"], ["m", "b"]])
            self.assertEqual(unknown, (None, None))
            self.assertTrue(known[0] < 5 / 7 < known[1])
            effects = [row["effect"] for row in lr.marginal_effects(model, X)]
            self.close([effects[0], abs(effects[1]), effects[2]], [None, 1 / 7, None])

    def test_a_new_value_in_a_constant_column(self):
        with self.notices("same in every row"):
            model = fit([[x, 2020, y] for x, y in BASE])
        self.assertEqual(model.predict([[3, 2020]]), [1])
        with self.notices("no estimate"):
            model.predict([[3, 2021]])

    def test_the_effect_of_a_yes_or_no_in_any_spelling(self):
        for no, yes in (0, 1), (False, True), ("no", "yes"):
            rows = from_counts((no, 16, 4), (yes, 2, 8))
            report = lr.marginal_effects(fit(rows), [row[:1] for row in rows])
            self.close(figures(report), [0.6, math.sqrt(0.16 / 20 + 0.16 / 10)])

    def test_the_residuals_of_grouped_counts_as_r_has_them(self):
        doses = [[x] for x in (1.6907, 1.7242, 1.7552, 1.7842, 1.8113, 1.8369, 1.8610, 1.8839)]
        counts = [6, 13, 18, 28, 52, 53, 61, 60, 53, 47, 44, 28, 11, 6, 1, 0]
        X, y = doses * 2, [1] * 8 + [0] * 8
        for kind in lr.LogisticRegression, lr.OrdinalRegression:
            report = figures(lr.residuals(kind().fit(X, y, counts), X, y, counts))
            self.close(report[::8], [1.40930, 1.28368, 0.26814, 0.49714] * 2, 0, 1e-5)

    def test_firths_test_and_interval_come_from_his_likelihood(self):
        rows = from_counts((0, 16, 16), (1, 0, 8))
        model, (X, y) = fit(rows, firth=True), lr.features_and_labels(rows)
        self.close(lr.term_tests(model, X, y)[0]["p_value"], 0.0078, 0.01)
        [bounds] = figures(lr.profile_intervals(model, X, y)[1:])
        self.close(list(map(math.exp, bounds)), [1.85, 2265], 0.001)
        self.assertIn("profile_intervals", str(model.summary()))

    def test_a_separated_summary_keeps_names_whole(self):
        rows = [[x, "working", y] for x, y in BASE] + [[1, "not_yet_retired", 1]] * 2
        with self.notices("separated"):
            s = fit(lr.Table(rows, ["monthly_payment", "employment_status", "y"])).summary()
        self.assertLessEqual(set(s.terms), set(str(s).split()))


class Limits(Case):
    def test_where_a_question_does_not_apply(self):
        self.enterContext(self.quietly())
        questions = {
            "tests": lr.term_tests,
            "profile": lr.profile_intervals,
            "residuals": lr.residuals,
            "effects": lambda model, X, y: lr.marginal_effects(model, X),
            "interval": lambda model, X, y: model.predict_interval(X),
        }
        for pattern, rows, settings, refused in [
            ("penalty", BASE, {"l2": 1}, questions),
            ("class weights", BASE, {"class_weight": {1: 2}}, questions),
            ("filled", [*BASE, [None, 1]], {"missing": "fill"}, questions),
            ("two classes", noisy_rows(60, 1, 3), {}, ["residuals", "effects", "interval"]),
            ("completely separated", from_counts((0, 5, 0), (1, 0, 5)), {}, list(questions)[1:]),
            ("Firth", BASE, {"firth": True}, ["residuals"]),
        ]:
            model = fit(rows, **settings)
            for name in refused:
                with self.subTest((pattern, name)), self.refuses(pattern):
                    questions[name](model, *lr.features_and_labels(rows))

    def test_other_rows_are_refused(self):
        X, y = lr.features_and_labels(BASE)
        for arguments in (X[1:], y[1:]), (X, y[::-1]), (X, y, [2] * 40):
            with self.refuses("rows that the model was fitted on"):
                lr.term_tests(fit(BASE), *arguments)


class Reports(Case):
    def test_a_report_is_a_list_of_dicts(self):
        report = fit(lr.Table(BASE, ["<b>", "y"])).summary().rows()
        writer = csv.DictWriter(file := io.StringIO(), report[0])
        writer.writerows(report)
        self.assertIn("<b>,0.90818", file.getvalue())
        self.assertIn("<td>&lt;b&gt;</td><td>0.9082</td>", report._repr_html_())

    def test_long_things_show_briefly(self):
        X, y = lr.features_and_labels(pima := lr.load_pima())
        self.assertEqual(str(lr.residuals(fit(pima), X, y)).count("\n"), 21)
        self.assertRegex(pima._repr_html_(), "<th>glucose</th>.*768 rows of 9 columns")
        self.assertEqual(pima._repr_html_().count("<tr>"), 6)
        self.assertIn("<td>&lt;a</td>", lr.confusion_matrix(["<a", "b"], ["b", "b"])._repr_html_())

    def test_an_odds_ratio_near_one(self):
        self.assertIn(" 1.0000091 ", str(fit([[1e5 * x, y] for x, y in BASE]).summary()))

    def test_thresholds_have_no_odds_ratio(self):
        s = lr.OrdinalRegression().fit(*lr.features_and_labels(noisy_rows(60, 1, 3))).summary()
        self.assertEqual([ratio is None for ratio in s.odds_ratio], [True, True, False])
