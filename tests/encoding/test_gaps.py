"""Which rows with gaps the exact fit keeps."""

import random

import logreg_scratch as lr
from tests.helpers import BASE, BASE_COEF, Case, fit, from_counts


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
        with self.notices(r"became the level \(gap\)"):
            model = fit(rows, missing="fill")
        with self.quietly():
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


class GapsInAGroup(Case):
    def survey(self, n_asked, n_not_asked, n_answered=0, names=("female", "male")):
        """Only the first group was asked the question, but for `n_answered` of the second."""
        rng = random.Random(0)
        rows = [[names[0], rng.randint(0, 4), int(i % 5 > 0)] for i in range(n_asked)]
        rows += [
            [names[1], rng.randint(0, 4) if i < n_answered else None, int(i % 10 < 4)]
            for i in range(n_not_asked)
        ]
        return lr.Table(rows, ["sex", "births", "y"])

    def test_a_group_that_was_not_asked_is_not_lost(self):
        for names in ("female", "male"), (0, 1):
            for n_not_asked in 50, 10:  # A large group, and a small one.
                with self.notices(
                    f"over nine tenths of the rows with sex={names[1]}", "Gaps were filled"
                ):
                    model = fit(self.survey(300, n_not_asked, names=names))
                with self.notices("Gaps were filled"):
                    self.close(model.predict_proba([[names[1], None]]), [0.6, 0.4])

    def test_a_small_group_that_keeps_a_third_of_its_rows_is_fitted_as_in_r(self):
        with self.notices(r"left out of the fit \(20 of 330\)"):
            self.assertNotIn(None, fit(self.survey(300, 30, n_answered=10)).summary().std_error)

    def test_random_gaps_cost_no_standard_errors_by_hitting_a_category(self):
        self.enterContext(self.quietly())
        for seed in range(30):
            rng = random.Random(seed)
            rows = [[rng.choice("abcde"), rng.gauss(0, 1), i % 2] for i in range(100)]
            for row in rng.sample(rows, 30):
                row[1] = None
            self.assertEqual(fit(rows).summary().rows_dropped, 30)

    def test_a_few_rows_do_not_cost_the_standard_errors(self):
        with self.quietly():
            self.assertEqual(fit(self.survey(40, 3)).summary().rows_dropped, 3)
