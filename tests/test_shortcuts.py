"""Each trick for speed: it changes no answer, and the work that it saves is counted."""

import gc
import random
from unittest import mock

import logreg_scratch as lr
from logreg_scratch.likelihoods.binomial import Binomial
from logreg_scratch.solver import algebra as cholesky
from logreg_scratch.solver import design
from logreg_scratch.solver.steps import StepFinder
from logreg_scratch.tables.encoder import Encoder

from .helpers import Case, fit, load, noisy_rows


class Shortcuts(Case):
    def counting(self, owner, name):
        return mock.patch.object(owner, name, autospec=True, side_effect=getattr(owner, name))

    def levels(self, n_levels):
        """Five rows for each level, so that some levels hold a single class."""
        rng = random.Random(0)
        return [[f"k{i % n_levels}", rng.random(), rng.random() < 0.5] for i in range(5 * n_levels)]

    def test_a_folds_start_does_not_show_in_its_answer(self):
        self.enterContext(self.quietly())
        plain, rng = noisy_rows(120, 3), random.Random(0)
        # In these, one fold's rows alone keep a column from being redundant, or from separating.
        aliased = [[a, a + (i < 6) * b, y] for i, (a, b, _, y) in enumerate(plain)]
        rare = [
            [a, "r" if i < 3 or (y and i % 9 == 0) else "s", y]
            for i, (a, _, _, y) in enumerate(plain)
        ]
        words = [[*(int(rng.random() < 0.02) for _ in range(40)), y] for *_, y in plain]
        for rows, model in [
            *((rows, lr.LogisticRegression()) for rows in (plain, aliased, rare, self.levels(24))),
            (noisy_rows(120, 3, 3), lr.LogisticRegression()),
            (noisy_rows(120, 3, 3), lr.LogisticRegression(l2=1)),
            (noisy_rows(120, 3, 3), lr.OrdinalRegression()),
            (words, lr.LogisticRegression(l1=0.5)),
        ]:
            algorithm = lr.as_algorithm(model, probabilities=True)
            warm = lr.held_out_predictions(rows, algorithm, folds=[range(30), range(30, 120)])[:30]
            cold = model.fit(*lr.features_and_labels(rows[30:])).predict_proba(
                [r[:-1] for r in rows[:30]]
            )
            self.close(warm, [p[1] if len(p) == 2 else p for p in cold])

    def test_a_fold_starts_from_the_whole_fit_and_keeps_its_hessian(self):
        with (
            self.counting(Binomial, "hessian") as hessians,
            self.counting(Binomial, "gradient") as passes,
        ):
            lr.evaluate_algorithm(
                noisy_rows(3000, 3), lr.as_algorithm(lr.LogisticRegression()), seed=1
            )
        self.assertLessEqual(hessians.call_count, 9)
        self.assertLessEqual(passes.call_count, 27)

    def test_counting_spares_the_walk_to_a_runaway_category(self):
        self.enterContext(self.quietly())
        rows = self.levels(40)
        with self.counting(Binomial, "hessian") as hessians:
            quick = fit(rows).summary()
        uncounted = mock.patch("logreg_scratch.models.problem.Training.groups", return_value=[])
        with uncounted, self.counting(Binomial, "hessian") as more:
            slow = fit(rows).summary()
        self.close([quick.coef, quick.std_error], [slow.coef, slow.std_error], 1e-5, 1e-6)
        self.assertLess(hessians.call_count, more.call_count)

    def test_the_line_search_hurries_along_a_runaway_direction(self):
        self.enterContext(self.quietly())
        rows = [[a, b, 2 if a > 1 else y] for a, b, y in noisy_rows(200, 2)]
        with self.counting(StepFinder, "step_from") as steps:
            fit(rows)
        plodding = mock.patch("logreg_scratch.solver.newton.LONGEST", 1)
        with plodding, self.counting(StepFinder, "step_from") as more:
            fit(rows)
        self.assertLess(steps.call_count, 0.8 * more.call_count)

    def test_a_wide_ridge_fit_needs_no_hessian_and_stores_no_zeros(self):
        with self.counting(Binomial, "hessian") as hessians:
            fit(noisy_rows(20, 200), l2=1)
        self.assertEqual(hessians.call_count, 0)
        self.assertEqual(design.Column([0.0] * 99 + [2.0]).values, [2.0])

    def test_a_wide_table_needs_no_hessian(self):
        with self.notices("separated"), self.counting(Binomial, "hessian") as hessians:
            fit(noisy_rows(20, 200))
        self.assertEqual(hessians.call_count, 0)

    def test_many_categories_factorize_as_a_diagonal(self):
        self.enterContext(self.quietly())
        rows = [[k, x, int(k[1:]) % 2, y] for k, x, y in self.levels(160)]  # The last is redundant.
        for table in [row[:2] + row[3:] for row in rows], rows:
            quick = fit(table).summary()
            with mock.patch.object(cholesky, "LARGE", 1000):
                slow = fit(table).summary()
            self.close([quick.coef, quick.std_error], [slow.coef, slow.std_error], 1e-5, 1e-6)
        identity = [[float(j == k) for k in range(200)] for j in range(200)]
        self.assertEqual(cholesky.Cholesky(identity).rows, [])

    def test_the_gram_matrix_takes_no_dot_products_of_dense_columns(self):
        rng = random.Random(0)
        columns = [[rng.gauss(0, scale) for _ in range(50)] for scale in (1, 1e-9, 1e6)]
        columns += [[rng.random() * (rng.random() < 0.2) for _ in range(50)] for _ in range(3)]
        weights = [rng.random() for _ in range(50)]
        expected = [
            [sum(w * x * z for w, x, z in zip(weights, a, b)) for b in columns] for a in columns
        ]
        self.close(
            design.Design(list(map(design.Column, columns))).gram(weights), expected, 1e-10, 0
        )
        with self.counting(design, "dist") as distances:
            design.Design(list(map(design.Column, columns))).gram(weights)
        self.assertEqual(distances.call_count, 6)

    def test_rows_of_numbers_are_not_encoded(self):
        X, y = lr.features_and_labels(noisy_rows(30, 3))
        model = lr.LogisticRegression().fit(X, y)
        with self.counting(Encoder, "expand") as expand:
            quick = model.predict_proba(X), model.predict_proba(list(X))
        self.assertEqual(expand.call_count, 0)
        self.close(quick, [model.predict_proba([list(map(repr, row)) for row in X])] * 2)

    def test_the_cycle_collector_rests_while_rows_are_built(self):
        runs = []
        gc.callbacks.append(lambda phase, info: runs.append(phase))
        self.addCleanup(gc.callbacks.pop)
        load("x,y\n" + "0.5,1\n" * 20_000)
        self.assertLess(runs.count("start"), 5)

    def test_a_tiny_lasso_penalty_does_not_stall(self):
        X, y = lr.features_and_labels(noisy_rows(60, 3, 4, seed=1))
        weights = [[0.01, 1, 5, 100][i % 4] for i in range(60)]
        model = lr.LogisticRegression(l1=1e-6).fit(X, y, weights)
        self.assertLess(model.n_iter_, 20)
        self.close(
            model.summary().coef, lr.LogisticRegression().fit(X, y, weights).summary().coef, 1e-3
        )
