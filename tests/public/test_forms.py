"""Each public form runs the code that a learner reads, and can stand in for a learner's own."""

import csv
import random
import tempfile
from functools import partial
from math import exp
from pathlib import Path
from statistics import mean
from types import SimpleNamespace

import logreg_scratch as lr
from logreg_scratch import (
    algorithms,
    evaluation,
    metrics,
    normalization,
    prediction,
    sgd,
    splitting,
)
from tests.helpers import BASE, Case, edited, noisy_rows


def in_the_tutorials_style():
    """Functions with the habits of Brownlee's: text cells, and a range for the label too."""

    def load_csv(path):
        return list(csv.reader(path.read_text().splitlines()))

    def str_column_to_float(rows, j):
        for row in rows:
            row[j] = float(row[j].strip())

    def dataset_minmax(rows):
        return [[min(column), max(column)] for column in zip(*rows)]

    def normalize_dataset(rows, ranges):
        for row in rows:
            row[:] = [(x - ranges[j][0]) / (ranges[j][1] - ranges[j][0]) for j, x in enumerate(row)]

    def cross_validation_split(rows, k):
        deck = random.sample(rows, len(rows))
        return [deck[j::k] for j in range(k)]

    def accuracy_metric(actual, predicted):
        return 100 * mean(a == b for a, b in zip(actual, predicted))

    def evaluate_algorithm(rows, algorithm, k, *args):
        folds, scores = his.cross_validation_split(rows, k), []
        for fold in folds:
            train = sum([other for other in folds if other is not fold], [])  # noqa: RUF017
            guesses = algorithm(train, [[*row[:-1], None] for row in fold], *args)
            scores.append(his.accuracy_metric([row[-1] for row in fold], guesses))
        return scores

    def predict(row, b):
        return 1 / (1 + exp(-b[0] - sum(w * x for w, x in zip(b[1:], row))))

    def coefficients_sgd(train, rate, epochs):
        b = [0.0] * len(train[0])
        for row in list(train) * epochs:
            p = his.predict(row, b)
            b = [w + rate * (row[-1] - p) * p * (1 - p) * x for w, x in zip(b, [1, *row])]
        return b

    def logistic_regression(train, test, rate, epochs):
        b = his.coefficients_sgd(train, rate, epochs)
        return [round(his.predict(row, b)) for row in test]

    his = SimpleNamespace(**locals())
    return his


class Broken(Exception):
    pass


def broken(*args, **options):
    raise Broken


ROWS = noisy_rows(60, 3)
TEST = [[*row[:-1], None] for row in noisy_rows(9, 3, seed=1)]
B = [0.3, 1.0, -0.5, 0.2]
LABELS = [0, 1, 1, 0, 1], [0, 1, 0, 1, 1]
CHANCES = [0, 1, 1, 0, 1], [0.2, 0.7, 0.4, 0.4, 0.9]
NAMESAKES = [
    (normalization.dataset_minmax, [ROWS], {}),
    (normalization.normalize_row, [ROWS[0], [(0, 2), (1, 3), (-1, 1)]], {}),
    (splitting.cross_validation_split, [ROWS, 4], {"seed": 1}),
    (splitting.train_test_split, [ROWS, 0.3], {"seed": 1}),
    (prediction.probability, [ROWS[0][:-1], B], {}),
    (prediction.predict, [ROWS[0], B], {}),
    (sgd.mean_loss, [ROWS, B], {}),
    (sgd.sgd_epochs, [ROWS, 0.1, 3], {}),
    (sgd.coefficients_sgd, [ROWS], {}),
    (sgd.coefficients_sgd, [ROWS, 0.1, 5], {"loss": "squared"}),
    (algorithms.logistic_probabilities, [ROWS, TEST], {}),
    (algorithms.logistic_probabilities, [ROWS, TEST, 0.1, 5], {"shuffle": False}),
    (algorithms.logistic_regression, [ROWS, TEST], {"threshold": 0.3}),
    (algorithms.zero_rule, [ROWS, TEST], {}),
    (metrics.accuracy_metric, LABELS, {}),
    (metrics.confusion_matrix, LABELS, {}),
    (metrics.precision, LABELS, {}),
    (metrics.recall, LABELS, {}),
    (metrics.f1_score, LABELS, {}),
    (metrics.log_loss, CHANCES, {}),
    (metrics.roc_curve, CHANCES, {}),
    (metrics.roc_auc, CHANCES, {}),
    (metrics.precision_recall_curve, CHANCES, {}),
    (metrics.average_precision, CHANCES, {}),
    (evaluation.evaluate_algorithm, [ROWS], {"seed": 1, "n_epoch": 10}),
]


def result(function, args, options):
    answer = function(*args, **options)
    return list(answer) if function.__name__ == "sgd_epochs" else answer


class PublicForms(Case):
    def test_on_plain_numbers_each_gives_what_its_namesake_gives(self):
        for step, args, options in NAMESAKES:
            with self.subTest(step.__name__):
                public = getattr(lr, step.__name__)
                self.assertEqual(result(public, args, options), result(step, args, options))

    def test_an_edit_in_a_step_shows_in_its_public_form(self):
        for step, args, options in NAMESAKES:
            public = getattr(lr, step.__name__)
            with self.subTest(step.__name__), edited(step, broken), self.assertRaises(Broken):
                result(public, args, options)

    def test_every_kind_of_sgd_takes_its_steps_by_the_one_update(self):
        for n_classes in 2, 3:
            for l_rate in None, 0.1:
                with edited(sgd.update, lambda *args: None):
                    chances = lr.logistic_probabilities(noisy_rows(60, 3, n_classes), TEST, l_rate)
                guess = 0.5 if n_classes == 2 else [1 / 3] * 3
                self.close(chances, [guess] * len(TEST))

    def test_a_print_in_the_algorithm_shows_the_rows_of_the_fold(self):
        seen = []

        def spy(train, test, *args, **options):
            seen.append((train, test))
            return [0.5] * len(test)

        with edited(algorithms.logistic_probabilities, spy):
            lr.held_out_predictions(ROWS, folds=[range(20), range(20, 60)])
        self.assertEqual(seen[0], (ROWS[20:], [[*row[:-1], None] for row in ROWS[:20]]))

    def test_the_fold_loop_is_given_the_users_own_rows(self):
        rows = [[x, "ab"[x % 2], "ny"[y]] for x, y in BASE]
        for algorithm in lr.logistic_regression, lr.as_algorithm(lr.LogisticRegression()):
            with edited(evaluation.evaluate_algorithm, lambda dataset, *_, **__: dataset):
                self.assertCountEqual(lr.evaluate_algorithm(rows, algorithm, metric=max), rows)

    def test_wrapping_an_algorithm_changes_nothing(self):
        self.enterContext(self.quietly())
        penguins = lr.load_penguins()[::4]
        exact = lr.as_algorithm(lr.LogisticRegression(l2=1), probabilities=True)
        for algorithm in partial(lr.logistic_probabilities, n_epoch=3), exact:
            plain = lr.held_out_predictions(penguins, algorithm, seed=1)
            wrapped = lr.held_out_predictions(penguins, lambda a, b, f=algorithm: f(a, b), seed=1)
            self.assertEqual(plain, wrapped)

    def test_no_wrapper_gets_shifted_probabilities_from_a_fold_that_lacks_a_class(self):
        for n_classes in 3, 4:
            rows = sorted(noisy_rows(80, 2, n_classes), key=lambda row: row[-1])
            folds = [[i for i, row in enumerate(rows) if row[-1] == 0]]
            for algorithm in (
                lr.logistic_probabilities,
                partial(lr.logistic_probabilities, n_epoch=2),
                lambda train, test: lr.logistic_probabilities(train, test),
            ):
                with self.refuses("training row of class 0"):
                    lr.evaluate_algorithm(rows, algorithm, metric=max, folds=folds)

    def test_an_error_names_the_row_of_the_whole_table(self):
        with self.refuses("Row 41, column 1: 'oops'"):
            lr.evaluate_algorithm([*BASE, ["oops", 1]], seed=1)
        logged = lr.as_algorithm(lr.LogisticRegression(terms=["log(x)"]))
        table = lr.Table([*([x + 1, y] for x, y in BASE), [0, 1]], ["x", "y"])
        with self.refuses("Row 41, column 'x'"):
            lr.evaluate_algorithm(table, logged, seed=1)

    def test_a_plain_list_keeps_a_first_column_that_counts(self):
        rng = random.Random(0)
        rows = [[x, rng.random(), int(x >= 50)] for x in range(100)]
        with self.notices("counts up like a row number: column 1"):
            scores = lr.evaluate_algorithm(rows, seed=1)
        self.assertEqual(scores, evaluation.evaluate_algorithm(rows, seed=1))
        self.assertGreater(mean(scores), 95)

    def test_coefficients_must_fit_the_rows(self):
        with self.refuses("Expected 1 feature, not 2"):
            lr.mean_loss([[1, 2, 0], [3, 4, 1]], [0, 1])

    def test_a_rate_that_never_comes_down_far_enough_is_announced(self):
        with self.notices("overshot.*Lower l_rate"):
            lr.logistic_regression(ROWS, TEST, 20, 10, decay=False)
        self.assertEqual(len(lr.logistic_regression(ROWS, TEST, 20, 100)), len(TEST))


class Swapping(Case):
    def test_each_function_or_pair_that_the_guide_names(self):
        path = Path(self.enterContext(tempfile.TemporaryDirectory()), "table.csv")
        rows = [[x + 1, y] for x, y in BASE * 2]
        path.write_text("".join(f"{x},{y}\n" for x, y in rows))
        self.addCleanup(random.setstate, random.getstate())
        partners = {"load_csv": "str_column_to_float", "dataset_minmax": "normalize_dataset"}
        for name in vars(in_the_tutorials_style()):
            his = in_the_tutorials_style()
            for swapped in name, partners.get(name, name):
                setattr(his, swapped, getattr(lr, swapped))
            with self.subTest(name):
                random.seed(1)
                dataset = his.load_csv(path)
                for j in range(2):
                    his.str_column_to_float(dataset, j)
                his.normalize_dataset(dataset, his.dataset_minmax(dataset))
                scores = his.evaluate_algorithm(dataset, his.logistic_regression, 5, 0.3, 30)
                self.close(mean(scores), 70, within=5)
