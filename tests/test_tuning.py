"""SGD with no rate gives the exact fit's probabilities on the kinds of table that people bring."""

import math
import random

import logreg_scratch as lr
from logreg_scratch import multiclass, tuning
from tests.helpers import Case, fit, noisy_rows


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
        for steps in tuning.plan_steps(rows, tuning.Scaling(rows), 2, True, True, 0):
            for x, _, rate in steps:
                self.assertLessEqual(rate * sum(x_j * x_j for x_j in x), 4 + 1e-9)

    def test_a_softmax_step_follows_the_slope_of_its_loss(self):
        """The second step, since the first starts where every class is alike."""
        train, x = [[0.0, 2]], [1.0, 0.7]
        before = multiclass.descend(train, [[([1.0, -2.0], 1, 1.0)]], "log")
        after = multiclass.descend(train, [[([1.0, -2.0], 1, 1.0), (x, 2, 1.0)]], "log")

        def loss(k, j, nudge):
            b = [list(row) for row in before]
            b[k][j] += nudge
            return -math.log(multiclass.class_probabilities(x, b)[2])

        for k in range(3):
            for j in range(2):
                slope = (loss(k, j, 1e-6) - loss(k, j, -1e-6)) / 2e-6
                self.close(before[k][j] - after[k][j], slope)
