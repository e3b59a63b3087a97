"""The public forms of SGD."""

import math

import logreg_scratch as lr
from logreg_scratch.sgd import as_example, run_epoch
from tests.helpers import BASE, BASE_COEF, Case


def scaled_pima():
    rows = lr.load_pima()
    lr.normalize_dataset(rows, lr.dataset_minmax(rows))
    return rows


class Descent(Case):
    def test_extreme_scores(self):
        self.assertEqual([lr.sigmoid(z) for z in (-1e308, 1e308)], [0, 1])
        rows = [[-800, 1], [40, 0], [40, 1], [0, 1], [-40, 0]]
        self.close(lr.mean_loss(rows, [0, 1]), (800 + 40 + math.log(2)) / 5, 1e-12)

    def test_the_update_follows_the_slope_of_its_loss(self):
        row, start = [0.7, 0.0, -1.2, 1], [0.3, -0.4, 0.5, 0.2]
        losses = {
            "log": lambda b: -math.log(lr.predict(row, b)),
            "squared": lambda b: (1 - lr.predict(row, b)) ** 2 / 2,
        }
        for name, loss in losses.items():
            b = start.copy()
            run_epoch(b, [as_example(row)], 1.0, name)
            for j in range(4):
                up, down = ([x + h * (k == j) for k, x in enumerate(start)] for h in (1e-6, -1e-6))
                self.close(start[j] - b[j], (loss(up) - loss(down)) / 2e-6)

    def test_defaults_reach_the_optimum_in_any_row_order(self):
        rows = scaled_pima()
        for order in rows, sorted(rows, key=lambda row: row[-1]):
            self.close(lr.mean_loss(rows, lr.coefficients_sgd(order)), 0.470993, 2e-3)
        self.close(lr.coefficients_sgd(BASE, 0.1, 1000), BASE_COEF, 1e-2)

    def test_each_epoch_is_its_own_list(self):
        self.assertEqual(len(set(map(tuple, list(lr.sgd_epochs(BASE, n_epoch=7))))), 7)

    def test_divergence_is_announced(self):
        for rows in lr.load_pima(), [[1000 * x - 1500, y] for x, y in BASE]:
            with self.notices("diverged.*normalize_dataset"):
                lr.coefficients_sgd(rows, 0.1, 20)
