"""Each trick for speed changes no answer."""

import random
from unittest import mock

import logreg_scratch as lr
from logreg_scratch.solver import cholesky, design
from tests.helpers import Case, fit, noisy_rows


class Shortcuts(Case):
    def levels(self, n_levels):
        """Five rows for each level, so that some levels hold a single class."""
        rng = random.Random(0)
        return [[f"k{i % n_levels}", rng.random(), rng.random() < 0.5] for i in range(5 * n_levels)]

    def test_a_fold_gets_what_a_fit_to_its_rows_gives(self):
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
            quick = lr.held_out_predictions(rows, algorithm, folds=[range(30), range(30, 120)])[:30]
            whole = model.fit(*lr.features_and_labels(rows[30:])).predict_proba(
                [r[:-1] for r in rows[:30]]
            )
            self.close(quick, [p[1] if len(p) == 2 else p for p in whole])

    def test_counting_finds_what_the_walk_to_a_runaway_category_does(self):
        self.enterContext(self.quietly())
        rows = self.levels(40)
        quick = fit(rows).summary()
        with mock.patch("logreg_scratch.models.estimation.head_start", lambda b, *_: b):
            slow = fit(rows).summary()
        self.close([quick.coef, quick.std_error], [slow.coef, slow.std_error], 1e-5, 1e-6)

    def test_a_wide_table_is_separated(self):
        with self.notices("separated"):
            self.assertEqual(set(fit(noisy_rows(20, 200)).summary().coef), {None})

    def test_many_categories_factorize_as_a_diagonal(self):
        self.enterContext(self.quietly())
        rows = [[k, x, int(k[1:]) % 2, y] for k, x, y in self.levels(160)]  # The last is redundant.
        for table in [row[:2] + row[3:] for row in rows], rows:
            quick = fit(table).summary()
            with mock.patch.object(cholesky, "MANY_COLUMNS", 1000):
                slow = fit(table).summary()
            self.close([quick.coef, quick.std_error], [slow.coef, slow.std_error], 1e-5, 1e-6)

    def test_the_gram_matrix_of_dense_and_sparse_columns(self):
        rng = random.Random(0)
        columns = [[rng.gauss(0, scale) for _ in range(50)] for scale in (1, 1e-9, 1e6)]
        columns += [[rng.random() * (rng.random() < 0.2) for _ in range(50)] for _ in range(3)]
        weights = [rng.random() for _ in range(50)]
        expected = [
            [sum(w * x * z for w, x, z in zip(weights, a, b)) for b in columns] for a in columns
        ]
        self.close(
            design.Design(list(map(design.ScaledColumn, columns))).gram(weights), expected, 1e-10, 0
        )

    def test_rows_of_numbers_are_not_encoded(self):
        X, y = lr.features_and_labels(noisy_rows(30, 3))
        model = lr.LogisticRegression().fit(X, y)
        quick = model.predict_proba(X), model.predict_proba(list(X))
        self.close(quick, [model.predict_proba([list(map(repr, row)) for row in X])] * 2)

    def test_a_tiny_lasso_penalty_does_not_stall(self):
        X, y = lr.features_and_labels(noisy_rows(60, 3, 4, seed=1))
        weights = [[0.01, 1, 5, 100][i % 4] for i in range(60)]
        model = lr.LogisticRegression(l1=1e-6).fit(X, y, weights)
        self.assertLess(model.n_iter_, 20)
        self.close(
            model.summary().coef, lr.LogisticRegression().fit(X, y, weights).summary().coef, 1e-3
        )
