"""Batch descent follows the slope of the mean loss, and ends where Newton's method does."""

import random

import logreg_scratch as lr
from logreg_scratch import batches, sgd
from tests.helpers import BASE, BASE_COEF, Case, fit, flat, noisy_rows

ROWS = noisy_rows(60, 3)


class Plain(Case):
    def test_the_gradient_is_the_measured_slope_of_the_mean_loss(self):
        rng = random.Random(0)
        for _ in range(5):
            b = [rng.gauss(0, 1) for _ in range(4)]
            measured = []
            for j in range(4):
                up, down = ([*b[:j], b[j] + hair, *b[j + 1 :]] for hair in (1e-5, -1e-5))
                measured.append((sgd.mean_loss(ROWS, up) - sgd.mean_loss(ROWS, down)) / 2e-5)
            self.close(batches.gradient(ROWS, b), measured, within=1e-8)

    def test_huge_scores_do_not_overflow(self):
        self.close(batches.gradient([[1000, 0], [-1000, 1]], [0, 5]), [0, 1000])

    def test_it_reaches_the_published_fit(self):
        self.close(batches.coefficients_batch(BASE, 1, 600), BASE_COEF)

    def test_with_a_penalty_it_reaches_newtons_optimum(self):
        for l2 in 1, 20:
            model = fit(ROWS, l2=l2, standardize=False)
            b = batches.coefficients_batch(ROWS, 1, 500, l2=l2)
            self.close(b, flat([model.intercept_, model.coef_]), within=1e-5)

    def test_mini_batches_share_the_penalty_and_so_head_for_the_same_optimum(self):
        model = fit(BASE, l2=20, standardize=False)
        b = batches.coefficients_batch(BASE, 0.03, 600, batch_size=10, l2=20)
        self.close(b, flat([model.intercept_, model.coef_]), within=0.02)

    def test_a_batch_of_one_row_is_sgd_at_a_constant_rate(self):
        ours = list(batches.batch_epochs(ROWS, 0.1, 3, batch_size=1, seed=4))
        self.close(ours, list(sgd.sgd_epochs(ROWS, 0.1, 3, decay=False, seed=4)))

    def test_a_short_last_batch_takes_a_whole_step(self):
        after_one = 0.5  # Rows of one label and no features: the first step is 1 * (1 - 0.5).
        [[b]] = batches.batch_epochs([[1]] * 5, 1, 1, batch_size=3)
        self.close(b, after_one + 1 - lr.sigmoid(after_one))

    def test_only_small_batches_depend_on_the_seed_and_the_rows_are_left_alone(self):
        rows = [row.copy() for row in ROWS]

        def run(batch_size, seed):
            return batches.coefficients_batch(rows, 0.5, 3, batch_size=batch_size, seed=seed)

        self.assertEqual(run(None, 1), run(1000, 2))
        self.assertEqual(run(7, 1), run(7, 1))
        self.assertNotEqual(run(7, 1), run(7, 2))
        self.assertEqual(rows, ROWS)


class Public(Case):
    def test_the_two_forms_agree(self):
        self.assertEqual(lr.gradient(ROWS, [1, 0, 2, 0]), batches.gradient(ROWS, [1, 0, 2, 0]))
        for options in {}, {"batch_size": 7, "l2": 2, "seed": 3}:
            plain = list(batches.batch_epochs(ROWS, 0.3, 4, **options))
            self.assertEqual(list(lr.batch_epochs(ROWS, 0.3, 4, **options)), plain)
            self.assertEqual(lr.coefficients_batch(ROWS, 0.3, 4, **options), plain[-1])

    def test_bad_arguments_are_named(self):
        for name, value in [
            ("l_rate", 0),
            ("l_rate", None),
            ("n_epoch", 0),
            ("batch_size", 0),
            ("batch_size", 2.5),
            ("l2", -1),
            ("l2", "1"),
            ("decay", False),
        ]:
            with self.subTest(name), self.refuses(name):
                lr.coefficients_batch(BASE, **{"l_rate": 0.1, "n_epoch": 1, name: value})

    def test_bad_rows_are_refused(self):
        for rows, words in [([[1, "no"], [2, "yes"]], "0 and 1"), ([[1, 0], [None, 1]], "Row 2")]:
            with self.refuses(words):
                lr.coefficients_batch(rows, 0.1, 1)
            with self.refuses(words):
                lr.gradient(rows, [0, 0])
        with self.refuses("features"):
            lr.gradient(BASE, [0, 0, 0])

    def test_an_identifier_gets_no_coefficient(self):
        table = lr.Table([[i, *row] for i, row in enumerate(BASE)], ["id", "x", "y"])
        with self.notices("id"):
            b0, of_id, b1 = lr.coefficients_batch(table, 1, 600)
        self.close([b0, b1, of_id], [*BASE_COEF, 0])

    def test_a_zigzag_gets_a_notice_whichever_way_it_ends_and_each_remedy_works(self):
        marks = [[40 + 10 * x, y] for x, y in BASE]
        for n_epoch in 50, 51:
            with self.notices("normalize_dataset, or lower l_rate"):
                lr.coefficients_batch(marks, 0.003, n_epoch)
        with self.notices("overshot"):
            lr.coefficients_batch(marks, 1, 5, batch_size=10)
        lr.coefficients_batch(marks, 0.001, 50)
        lr.normalize_dataset(marks, lr.dataset_minmax(marks))
        self.assertGreater(lr.coefficients_batch(marks, 0.003, 50)[1], 0)

    def test_an_overflow_is_an_error(self):
        with self.refuses("diverged"):
            lr.coefficients_batch(BASE, 1, 500, l2=1000)
        with self.refuses("overflows"):
            lr.gradient([[1e308, 0]] * 4 + [[0, 1]], [0, 1])
