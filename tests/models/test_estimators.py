"""The exact fit against published figures, closed forms and invariances."""

import math
from math import log
from statistics import pstdev

import logreg_scratch as lr
from logreg_scratch.models.uncertainty import chi_squared_tail
from tests.helpers import (
    BASE,
    BASE_COEF,
    BASE_ERRORS,
    Case,
    fit,
    from_counts,
    noisy_rows,
)


class Published(Case):
    def test_pima_as_r_prints_it(self):
        s = fit(lr.load_pima()).summary()
        coef = [-8.4046964, 0.1231823, 0.0351637, -0.0132955, 0.0006190, -0.0011917, 0.0897010]
        self.close(s.coef, [*coef, 0.9451797, 0.0148690], 0, 6e-8)
        errors = [0.7166359, 0.0320776, 0.0037087, 0.0052336, 0.0068994, 0.0009012, 0.0150876]
        self.close(s.std_error, [*errors, 0.2991475, 0.0093348], 0, 3e-7)
        self.close([s.deviance, s.null_deviance, s.aic], [723.45, 993.48, 741.45], 0, 0.005)
        self.close(s.mcfadden_r2, 1 - 723.45 / 993.48, 1e-4)
        self.assertEqual(s.importance[0][0], "glucose")

    def test_penguins_with_text_and_gaps_as_statsmodels_fits_them(self):
        with self.notices("11 rows without a label"):
            s = fit(lr.load_penguins(label="sex", features=range(6))).summary()
        self.assertEqual(s.terms[1:4], ["species=Chinstrap", "species=Gentoo", "island=Dream"])
        self.close(s.coef[:4], [-80.376672018, -7.4026967156, -8.4276109606, 0.3241583059])
        self.close(s.std_error[:4], [12.330309794, 1.6625957934, 2.5971173419, 0.8091486386])

    def test_bliss_beetles_as_grouped_counts(self):
        doses = [[x] for x in (1.6907, 1.7242, 1.7552, 1.7842, 1.8113, 1.8369, 1.8610, 1.8839)]
        killed, alive = [6, 13, 18, 28, 52, 53, 61, 60], [53, 47, 44, 28, 11, 6, 1, 0]
        s = lr.LogisticRegression().fit(doses * 2, [1] * 8 + [0] * 8, killed + alive).summary()
        self.close([s.coef, s.std_error], [-60.71745456, 34.27032573, 5.18071146, 2.91214007])

    def test_a_two_by_two_table_by_woolfs_formula(self):
        s = fit(from_counts((0, 30, 10), (1, 12, 20))).summary()
        error = math.sqrt(1 / 30 + 1 / 10 + 1 / 12 + 1 / 20)
        self.close([s.odds_ratio[1], s.std_error[1]], [5, error])
        self.close(s.odds_interval[1], [5 * math.exp(k * 1.959964 * error) for k in (-1, 1)])
        self.close(s.p_value[1], chi_squared_tail((math.log(5) / error) ** 2, 1))

    def test_chi_squared_table(self):
        for x, df, p in (
            (10.828, 1, 0.001),
            (7.815, 3, 0.05),
            (23.209, 10, 0.01),
            (124.342, 100, 0.05),
        ):
            self.close(chi_squared_tail(x, df), p, 1e-3)


class Invariance(Case):
    def test_units_and_offsets(self):
        for l2 in 0, 1:
            usual = fit(BASE, l2=l2).summary()
            for scale, offset in (1e-6, 0), (1, 1.7e9), (3600, 1.7e12), (1e200, 0), (-1e-200, 0):
                s = fit([[x * scale + offset, y] for x, y in BASE], l2=l2).summary()
                self.close([s.coef[1] * scale, s.deviance], [usual.coef[1], usual.deviance])
                self.close(s.p_value[1], usual.p_value[1])

    def test_weights_are_repeated_rows(self):
        X, y = lr.features_and_labels([*noisy_rows(60, 3, 3), [None, 1, 0, 1]])
        weights = [(i + 2) % 4 for i in range(len(y))]
        repeated = [[*x, label] for x, label, w in zip(X, y, weights) for _ in range(w)]
        for model in lr.LogisticRegression(), lr.LogisticRegression(1, 1), lr.OrdinalRegression():
            with self.quietly():
                a = model.fit(X, y, weights).summary()
                b = model.fit(*lr.features_and_labels(repeated)).summary()
            self.close([a.coef, a.std_error, a.deviance], [b.coef, b.std_error, b.deviance], 1e-5)

    def test_class_weights_shift_the_intercept_of_a_saturated_model(self):
        rows = from_counts((0, 30, 10), (1, 30, 20))
        for weights in "balanced", {1: 2}:
            s = fit(rows, class_weight=weights).summary()
            self.close(s.coef, [math.log(2 / 3), math.log(2)])
            self.assertEqual((s.std_error, s.aic), ([None, None], None))
            self.assertIn("class weights", str(s))

    def test_positive_flips_the_signs(self):
        model = fit([[x, ["no", "yes"][y]] for x, y in BASE], positive="NO")
        self.close(model.summary().coef, [-b for b in BASE_COEF])
        self.close([model.decision_function([[0]]), model.coef_], BASE_COEF)  # As classes_ runs.
        self.assertEqual((model.classes_, model.predict([[0]])), (["no", "yes"], ["no"]))
        self.assertIn("Positive class: no", str(model.summary()))

    def test_standardized_coefficient(self):
        [(_, b)] = fit(BASE).summary().importance
        self.close(b, BASE_COEF[1] * pstdev(x for x, _ in BASE))


class MoreClasses(Case):
    def test_softmax_on_a_table_of_counts(self):
        y, counts = list("abcabc"), [10, 20, 5, 8, 4, 16]
        model = lr.LogisticRegression().fit([[0]] * 3 + [[1]] * 3, y, counts)
        s = model.summary()
        self.assertEqual(s.terms, ["b: Intercept", "b: column 1", "c: Intercept", "c: column 1"])
        self.close(s.odds_ratio, [2, 0.25, 0.5, 4])
        self.close(s.std_error[1], math.sqrt(1 / 10 + 1 / 20 + 1 / 8 + 1 / 4))
        self.close(model.predict_proba([[1]]), [8 / 28, 4 / 28, 16 / 28])
        self.close(sum(slope for [slope] in model.coef_), 0)

    def test_ordinal_where_the_odds_are_exactly_proportional(self):
        order = ["low", "mid", "high"]
        model = lr.OrdinalRegression(order).fit(
            [[5]] * 3 + [[6]] * 3, order * 2, [2, 1, 1, 1, 1, 2]
        )
        self.close([model.coef_, model.thresholds_], [k * math.log(3) for k in (1, 5, 6)])
        self.close(model.predict_proba([[5]]), [0.5, 0.25, 0.25])
        self.assertEqual(model.classes_, order)

    def test_two_ranks_are_logistic_regression(self):
        s = lr.OrdinalRegression().fit(*lr.features_and_labels(BASE)).summary()
        self.close([s.coef, s.std_error], [-BASE_COEF[0], BASE_COEF[1], *BASE_ERRORS], 1e-5)

    def test_text_needs_an_order(self):
        for order in None, ["a", "b"], ["a", "b", "b"]:
            with self.refuses("order="):
                lr.OrdinalRegression(order).fit([[1]] * 6, list("abcabc"))


class Comparing(Case):
    def test_likelihood_ratio(self):
        test = lr.likelihood_ratio_test(fit([[y] for _, y in BASE]), fit(BASE[::-1]))
        s = fit(BASE).summary()
        self.close([test.statistic, test.df], [80 * math.log(2) - s.deviance, 1])
        self.assertEqual(lr.likelihood_ratio_test(fit(BASE), fit(BASE, categorical=[0])).df, 2)

    def test_fits_that_cannot_be_compared(self):
        rows = noisy_rows(60, 2)
        one = [[a, y] for a, _, y in rows]
        for pattern, smaller, larger in [
            ("different rows", fit(one[1:]), fit(rows)),
            ("different rows", fit([[a + (i == 0), y] for i, (a, y) in enumerate(one)]), fit(rows)),
            ("must be the larger", fit(rows), fit(one)),
            ("penalty", fit(one), fit(rows, l2=1)),
        ]:
            with self.subTest(pattern), self.refuses(pattern):
                lr.likelihood_ratio_test(smaller, larger)

    def test_as_algorithm_fits_a_fresh_copy(self):
        model, rows = lr.LogisticRegression(l2=2), noisy_rows(50, 2)
        algorithm = lr.as_algorithm(model, probabilities=True)
        expected = fit(rows[10:], l2=2).predict_proba([row[:-1] for row in rows[:10]])
        self.close(algorithm(rows[10:], rows[:10]), [p for _, p in expected])
        self.assertFalse(hasattr(model, "coef_"))


class Explaining(Case):
    def test_by_hand(self):
        report = fit(lr.Table(BASE, ["x", "y"])).explain([2])
        self.assertEqual([row["term"] for row in report], ["Intercept", "x"])
        figures = [[row["value"], row["contribution"]] for row in report]
        self.close(figures, [1, BASE_COEF[0], 2, 2 * BASE_COEF[1]])

    def test_the_contributions_add_up_to_the_log_odds_of_the_positive_class(self):
        rows = [[a, "pqr"[i % 3], y] for i, (a, _, y) in enumerate(noisy_rows(90, 2))]
        X, y = lr.features_and_labels(lr.Table(rows, ["a", "c", "y"]))
        terms, row = ["a", "c", "a:c", "a^2"], {"c": "q", "a": None}
        for model, k in [
            (lr.LogisticRegression(terms=terms, positive=0), 0),
            (lr.OrdinalRegression(terms=terms), 1),
        ]:
            with self.notices("Gaps", "Gaps"):
                report, [chances] = model.fit(X, y).explain(row), model.predict_proba([row])
            self.close(sum(r["contribution"] for r in report), log(chances[k] / chances[1 - k]))
        with self.refuses("two classes"):
            fit(noisy_rows(60, 1, 3)).explain([1])


class Settings(Case):
    def test_settings_may_be_generators_or_change_later(self):
        X, y = lr.features_and_labels(rows := noisy_rows(60, 2))
        terms = [0, "2^2"]
        listed, generated = (
            lr.evaluate_algorithm(rows, lr.as_algorithm(lr.LogisticRegression(terms=t)), seed=1)
            for t in (terms, iter(terms))
        )
        self.assertEqual(generated, listed)
        model = fit(rows, terms=terms)
        before = lr.term_tests(model, X, y)
        terms.pop()
        self.assertEqual(lr.term_tests(model, X, y), before)
