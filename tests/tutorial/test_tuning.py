"""SGD with no rate gives the exact fit's probabilities on the kinds of table that people bring."""

import math
import random
from itertools import product
from statistics import mean

import logreg_scratch as lr
from logreg_scratch import multiclass, tuning
from tests.helpers import BASE, Case, fit, noisy_rows


def rare_flag(rng):
    x = [rng.gauss(0, 1), rng.gauss(0, 1), 1000.0 if rng.random() < 0.01 else 0.0]
    return x, -3 + x[0] / 2 + x[2] / 200


def skewed(rng):
    x = rng.lognormvariate(0, 1)
    return [x], -2 + 0.8 * x


def square(rng):
    t = rng.gauss(37, 1)
    return [t, t * t], -2 + 1.5 * (t - 37) ** 2


def cubic(rng):
    t = rng.uniform(20, 70)
    u = (t - 45) / 15
    return [t, t**2, t**3], u**3 - 2 * u


def total_and_its_parts(rng):
    parts, rest = [rng.lognormvariate(3, 0.5) for _ in range(3)], rng.gauss(0, 1)
    return [*parts, sum(parts) + rest], 2 * rest


def exact_copy(rng):
    celsius = rng.gauss(20, 5)
    return [celsius, 1.8 * celsius + 32], (celsius - 20) / 4


def table(draw, n_rows):
    rng = random.Random(0)
    drawn = [draw(rng) for _ in range(n_rows)]
    return [[*x, int(rng.random() < lr.sigmoid(z))] for x, z in drawn]


class BesideTheExactFit(Case):
    def setUp(self):
        self.enterContext(self.quietly())

    def exact(self, rows):
        return fit(rows).predict_proba([row[:-1] for row in rows])

    def test_two_classes(self):
        for draw in rare_flag, skewed, square, cubic, total_and_its_parts, exact_copy:
            with self.subTest(draw.__name__):
                rows = table(draw, 2000)
                exact = [p for _, p in self.exact(rows)]
                self.close(lr.logistic_probabilities(rows, rows), exact, 0, 0.08)

    def test_one_wild_cell_hides_no_repeat(self):
        rows = table(total_and_its_parts, 180)  # So few that the wild row is in every sample.
        wild = [[1e4, *rows[0][1:]], *rows[1:]]
        self.assertEqual(list(tuning.find_repeats(wild)), [3])

    def test_a_far_off_code_that_a_slope_gets_wildly_wrong_is_not_ignored(self):
        """Among the usual rows the second column matters. The code says nothing of the class."""
        for n_classes, code in product((2, 3), (999, 99_999)):
            rng = random.Random(0)
            rows = []
            for x, y in noisy_rows(600, 1, n_classes):
                answer = min(5, max(1, round(rng.gauss(2 + y, 1))))
                rows.append([x, code if rng.random() < 0.1 else answer, y])
            labels = [row[-1] for row in rows]
            ours = lr.log_loss(labels, lr.logistic_probabilities(rows, rows))
            with self.subTest((n_classes, code)):
                self.assertLess(ours, 1.1 * lr.log_loss(labels, self.exact(rows)))

    def test_a_copy_gets_no_giant_coefficient(self):
        self.assertLess(max(map(abs, lr.coefficients_sgd(table(exact_copy, 300))[1:])), 1)

    def test_a_class_between_two_others(self):
        rows = noisy_rows(300, 2, 3)
        for l_rate, n_epoch in (None, None), (0.5, 60):
            ours = lr.logistic_probabilities(rows, rows, l_rate, n_epoch)
            self.close(ours, self.exact(rows), 0, 0.04)

    def test_a_small_wide_table_is_not_learned_by_heart(self):
        rows = noisy_rows(600, 60)
        train, (X, y) = rows[:120], lr.features_and_labels(rows[120:])
        ours = lr.log_loss(y, lr.logistic_probabilities(train, rows[120:]))
        self.assertLess(ours, lr.log_loss(y, fit(train, l2=1).predict_proba(X)))


class Rules(Case):
    def test_converted_coefficients_give_the_same_scores(self):
        rows = table(cubic, 100)
        scaling, b = tuning.Scaling(rows), [0.3, -1.0, 2.0, 0.5]
        expected = [lr.probability(x[1:], b) for x in scaling.apply(rows)]
        self.close([lr.predict(row, scaling.convert_back(b)) for row in rows], expected)

    def test_no_row_steps_faster_than_is_safe_however_wild_it_is(self):
        rows = [*noisy_rows(50, 2), [1e6, -1e4, 0]]
        for steps in tuning.plan_steps(
            rows, tuning.Scaling(rows), lambda x, y: -1, 2, True, True, 0
        ):
            for x, _, rate in steps:
                self.assertLessEqual(rate * sum(x_j * x_j for x_j in x), 4 + 1e-9)

    def test_a_softmax_step_follows_the_slope_of_its_loss(self):
        x, before = [1.0, 0.7], [[0.3, -1.0], [0.0, 0.5], [-0.2, 0.1]]
        after = [list(b) for b in before]
        multiclass.update_classes(after, x, 2, 1.0, "log")

        def loss(k, j, nudge):
            b = [list(row) for row in before]
            b[k][j] += nudge
            return -math.log(multiclass.class_probabilities(x, b)[2])

        for k in range(3):
            for j in range(2):
                slope = (loss(k, j, 1e-6) - loss(k, j, -1e-6)) / 2e-6
                self.close(before[k][j] - after[k][j], slope)


class Defaults(Case):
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
