"""The eight tutorial modules, called directly, without the checks that wrap their public forms."""

import csv
import locale
import random
import tempfile
from itertools import pairwise
from math import exp, inf, log
from pathlib import Path

from logreg_scratch import (
    algorithms,
    evaluation,
    loading,
    metrics,
    normalization,
    prediction,
    sgd,
    splitting,
)
from tests.helpers import BASE, Case

# Each row starts with its own position. The second column is a decoy that looks like a label.
NUMBERED = [[i, i % 2, int(i >= 40)] for i in range(60)]


def labels_of(rows):
    return [row[-1] for row in rows]


class Loading(Case):
    def test_cells(self):
        for line, delimiter, cells in [
            ("a, b,  c", ",", ["a", "b", "c"]),
            ('a, "b,c"', ",", ["a", "b,c"]),
            ("1,5;2", ";", ["1,5", "2"]),
        ]:
            with self.subTest(line):
                self.assertEqual(list(loading.split_cells([line], delimiter)), [cells])

    def test_a_broken_quote_is_an_error(self):
        for line in '"1"2,0', '"1,0':
            with self.subTest(line), self.assertRaises(csv.Error):
                list(loading.split_cells([line]))

    def test_a_file_is_read_as_written_in_any_locale(self):
        path = Path(self.enterContext(tempfile.TemporaryDirectory())) / "table.csv"
        path.write_bytes('größe,"two\r\nlines"\r\n-1.5,0\r\n\r\n2e3,1\r\n'.encode())
        self.addCleanup(locale.setlocale, locale.LC_CTYPE, locale.setlocale(locale.LC_CTYPE))
        locale.setlocale(locale.LC_CTYPE, "C")
        self.assertEqual(loading.load_csv(path), [[-1.5, 0], [2000, 1]])


class Normalization(Case):
    def test_new_rows_may_land_outside_0_to_1(self):
        rows = [[-4, 7, 0], [11, 9, None]]
        scaled = normalization.normalize_rows(rows, [(-2, 2), (7, 7)])
        self.assertEqual(scaled, [[-0.5, 0, 0], [3.25, 0, None]])
        self.assertEqual(rows, [[-4, 7, 0], [11, 9, None]])


class Splitting(Case):
    def folds(self, seed):
        return splitting.cross_validation_split(NUMBERED, 4, seed=seed)

    def parts(self, seed):
        return splitting.train_test_split(NUMBERED, seed=seed)

    def test_the_seed_decides_the_split(self):
        for split in self.folds, self.parts:
            with self.subTest(split.__name__):
                self.assertEqual(split(0), split(0))
                self.assertNotEqual(split(0), split(1))

    def test_a_third_of_each_part_is_positive_as_in_the_whole(self):
        for seed in range(5):
            counts = [(len(p), sum(labels_of(p))) for p in [*self.folds(seed), *self.parts(seed)]]
            self.assertEqual(counts, [(15, 5)] * 4 + [(48, 16), (12, 4)])

    def test_a_rows_place_does_not_tell_its_class(self):
        """In a part that is ordered by class, the positive rows are all first or all last."""
        for split in self.folds, self.parts:
            parts = [labels_of(part) for seed in range(30) for part in split(seed)]
            for place in 0, -1:
                with self.subTest((split.__name__, place)):
                    self.close(sum(part[place] for part in parts) / len(parts), 1 / 3, within=0.2)

    def test_how_many_rows_are_held_back(self):
        for fraction, n_test in (0.01, 1), (0.1, 1), (0.24, 2), (0.26, 3), (0.9, 9), (0.99, 9):
            with self.subTest(fraction):
                train, test = splitting.train_test_split(NUMBERED[35:45], fraction, seed=0)
                self.assertEqual((len(train), len(test)), (10 - n_test, n_test))

    def test_the_rows_held_back_are_evenly_spaced(self):
        rows = [[0, k] for k in range(15)]  # With a class for each row, the deck is 0, 1, 2, ...
        for fraction, cards in (1 / 15, [7]), (3 / 15, [2, 7, 12]), (5 / 15, [1, 4, 7, 10, 13]):
            _, test = splitting.train_test_split(rows, fraction, seed=0)
            self.assertEqual(sorted(labels_of(test)), cards)


class Prediction(Case):
    def test_odds_multiply(self):
        coefficients = [log(1 / 2), log(3), log(2)]
        for row, p in ([0, 0, 1], 1 / 3), ([1, 0, 0], 3 / 5), ([1, 2, None], 6 / 7):
            with self.subTest(row):
                self.close(prediction.predict(row, coefficients), p)


class Descent(Case):
    def rates(self, l_rate, **options):
        """Each epoch's rate, read from the intercept, which one row moves by rate * (1 - p)."""
        path = [0.0] + [b for b, _ in sgd.sgd_epochs([[0.0, 1]], l_rate, 4, **options)]
        return [(after - before) * (1 + exp(before)) for before, after in pairwise(path)]

    def test_a_given_rate_falls_as_the_square_of_what_is_left(self):
        self.close(self.rates(1.6), [1.6, 0.9, 0.4, 0.1])

    def test_without_decay_the_rate_stays(self):
        self.close(self.rates(1.6, decay=False), [1.6] * 4)

    def test_one_step_of_each_loss(self):
        """From p = 1/2, the step is rate / 2, and the squared loss takes a quarter of that."""
        self.close(sgd.coefficients_sgd([[3, 1]], 0.8, 1), [0.4, 1.2])
        self.close(sgd.coefficients_sgd([[3, 1]], 0.8, 1, loss="squared"), [0.1, 0.3])

    def test_unshuffled_rows_are_taken_in_order(self):
        """The first row moves the intercept to log(3), so the second meets p = 3/4."""
        b = sgd.coefficients_sgd([[0, 1], [2, 0]], 2 * log(3), 1, shuffle=False)
        self.close(b, [-log(3) / 2, -3 * log(3)])

    def test_the_seed_decides_the_order(self):
        def run(**options):
            return sgd.coefficients_sgd(BASE, 0.1, 2, **options)

        self.assertEqual(run(), run(seed=0))
        self.assertNotEqual(run(), run(seed=1))
        self.assertNotEqual(run(), run(shuffle=False))
        self.addCleanup(random.setstate, random.getstate())
        random.seed(5)
        self.assertEqual(run(seed=None), run(seed=5))


class Algorithms(Case):
    def test_scores_worked_by_hand(self):
        """Scaled, these are the rows [0, 1] and [1, 0], and b ends at log(3) * [-1/2, -3/2]."""
        train, test = [[10, 1], [30, 0]], [[10, None], [30, None], [70, None]]
        for rows, sign in (train, -1), ([[x, 1 - y] for x, y in train], 1):
            chances = algorithms.logistic_probabilities(rows, test, 2 * log(3), 1, shuffle=False)
            self.close(chances, [1 / (1 + 3 ** (-sign * z)) for z in (0.5, 2, 5)])

    def test_the_settings_move_the_boundary(self):
        """One epoch in order ends at b = rate * [1/2 - p, -p], where p = sigmoid(rate / 2).

        So the boundary is at x = 1 / (2p) - 1. A long run would put it at 1/2.
        """
        train = [[0, 1], [1, 0]]
        for odds, boundary in (3, -1 / 3), (9, -4 / 9):
            test = [[boundary - 0.001, None], [boundary + 0.001, None]]
            labels = algorithms.logistic_regression(train, test, 2 * log(odds), 1, shuffle=False)
            self.assertEqual(labels, [1, 0])

    def test_the_loss_moves_the_boundary(self):
        """At this rate p is 3/4, and b ends at log(3) * [1 - 9/8, -9/8]: the boundary is -1/9."""
        train, test = [[0, 1], [1, 0]], [[-0.112, None], [-0.110, None]]
        options = {"shuffle": False, "loss": "squared"}
        labels = algorithms.logistic_regression(train, test, 8 * log(3), 1, **options)
        self.assertEqual(labels, [1, 0])


class Metrics(Case):
    def test_precision_recall_and_f1_at_their_edges(self):
        scores = metrics.precision, metrics.recall, metrics.f1_score
        for name, actual, predicted, expected in [
            ("all right", [0, 1], [0, 1], [1, 1, 1]),
            ("one of each", [0, 0, 1, 1], [0, 1, 0, 1], [0.5, 0.5, 0.5]),
            ("all wrong", [0, 1], [1, 0], [0, 0, 0]),
            ("none called positive", [0, 1], [0, 0], [0, 0, 0]),
            ("none positive", [0, 0], [0, 1], [0, 0, 0]),
        ]:
            with self.subTest(name):
                self.close([score(actual, predicted) for score in scores], expected)

    def test_certainty_costs_nothing_or_everything(self):
        for probabilities, loss in ([0.0, 1.0], 0), ([1.0, 1.0], inf), ([0.0, 0.0], inf):
            self.assertEqual(metrics.log_loss([0, 1], probabilities), loss)


class Evaluation(Case):
    def folds(self, **options):
        """Each fold's rows, by way of an algorithm and a metric that pass on what they see."""
        return evaluation.evaluate_algorithm(
            NUMBERED,
            lambda train, test: test,
            metric=lambda actual, test: [[*row[:-1], y] for row, y in zip(test, actual)],
            **options,
        )

    def test_the_folds_are_those_of_cross_validation_split(self):
        for n_folds, options in (5, {}), (3, {"n_folds": 3}):
            for seed in 0, 1:
                with self.subTest((n_folds, seed)):
                    expected = splitting.cross_validation_split(NUMBERED, n_folds, seed=seed)
                    self.assertEqual(self.folds(seed=seed, **options), expected)

    def test_settings_reach_the_algorithm(self):
        def between(train, test, low=0, *, high=0):
            return [int(low <= row[0] < high) for row in test]

        # It misses the ten positive rows from 50 on, out of sixty rows in two equal folds.
        scores = evaluation.evaluate_algorithm(NUMBERED, between, 2, 40, high=50, seed=0)
        self.close(sum(scores) / 2, 100 * 50 / 60)
