"""The solvers, by the conditions for an optimum."""

import math
from statistics import mean, pstdev
from unittest import mock

import logreg_scratch as lr
from tests.helpers import BASE, Case, fit, noisy_rows


class Optimum(Case):
    def test_penalized_fits_narrow_and_wide(self):
        for shape in (80, 5, 2), (60, 4, 3), (40, 160, 2), (30, 60, 3):
            X, y = lr.features_and_labels(noisy_rows(*shape))
            for l2, l1 in (1, 0), (0, 3), (2, 2):
                with self.subTest((shape, l2, l1)):
                    model = lr.LogisticRegression(l2, l1).fit(X, y)
                    self.check_optimum(model, X, y)
                    self.assertEqual(0 in model.coef_[-1], l1 > 0)

    def check_optimum(self, model, X, y):
        """Each slope's pull from the data balances its penalty; at zero, the lasso outweighs it."""
        chances = model.predict_proba(X)
        for k, slopes in zip(model.classes_[::-1], model.coef_[::-1]):
            errors = [(label == k) - p[k] for label, p in zip(y, chances)]
            self.close(sum(errors), 0, within=1e-6)
            for column, slope in zip(zip(*X), slopes):
                centre, spread = mean(column), pstdev(column)
                pull = sum(e * (x - centre) / spread for e, x in zip(errors, column))
                if slope:
                    price = model.l2 * slope * spread + math.copysign(model.l1, slope)
                    self.close(pull, price, within=1e-5)
                else:
                    self.assertLessEqual(abs(pull), model.l1 + 1e-5)

    def test_where_undamped_newton_diverges(self):
        X = [
            [0, 0],
            [3, -2],
            [2, -7],
            [0, -1],
            [-5, 1],
            [-2, 0],
            [-95, -1],
            [9, 24],
            [-3, 2],
            [1, -3],
        ]
        y = [1, 1, 1, 0, 0, 0, 0, 0, 0, 1]
        model = lr.LogisticRegression().fit(X, y)
        self.close(model.summary().coef, [-0.3586350433, 1.388819137, -0.6737285117])
        # The profile is far from a bowl. SciPy confirms that the deviance rises by 3.8415 here.
        interval = lr.profile_intervals(model, X, y)[1]
        self.close(interval["low"], -0.00495047, 1e-5)

    def test_a_rare_category_in_an_imbalanced_table(self):
        X, y = [["a"], ["a"], ["b"], ["b"]], [0, 1, 0, 1]
        for weights in [1, 1, 1e6, 1], [1e6, 1, 1, 1]:
            model = lr.LogisticRegression().fit(X, y, weights)
            self.close(abs(model.coef_[0][0]), math.log(1e6))

    def test_no_convergence_is_announced(self):
        steps = mock.patch("logreg_scratch.solver.newton.MAX_STEPS", 1)
        with steps, self.notices("did not converge.*column 1"):
            self.assertEqual(fit(BASE).summary().std_error, [None, None])


class Lasso(Case):
    def test_a_tiny_lasso_penalty_does_not_stall(self):
        X, y = lr.features_and_labels(noisy_rows(60, 3, 4, seed=1))
        weights = [[0.01, 1, 5, 100][i % 4] for i in range(60)]
        model = lr.LogisticRegression(l1=1e-6).fit(X, y, weights)
        self.assertLess(model.n_iter_, 20)
        self.close(
            model.summary().coef, lr.LogisticRegression().fit(X, y, weights).summary().coef, 1e-3
        )
