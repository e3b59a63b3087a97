"""The code that a learner reads is the code that runs."""

import io
import random
import runpy
import sys
from contextlib import ExitStack, contextmanager, redirect_stdout
from functools import partial
from statistics import mean
from unittest import mock

import logreg_scratch as lr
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
from tests.helpers import BASE, ROOT, Case, fit, load, noisy_rows


@contextmanager
def edited(original, replacement):
    """As if a reader had edited a function in its file: every module that uses it is affected."""
    with ExitStack() as stack:
        for name, module in list(sys.modules.items()):
            if name.startswith("logreg_scratch."):
                for attribute, value in list(vars(module).items()):
                    if value is original:
                        stack.enter_context(mock.patch.object(module, attribute, replacement))
        yield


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


class Identifiers(Case):
    def tables(self):
        """Sorted by label, so that the first column gives the label away."""
        rng = random.Random(0)
        for name, ids in [
            ("Student", range(1, 101)),
            ("X", range(1, 101)),
            ("patient_id", [i // 4 for i in range(100)]),
        ]:
            rows = [[who, rng.random(), int(i >= 50)] for i, who in enumerate(ids)]
            yield lr.Table(map(list, rows), [name, "x", "y"])
            yield load(f"{name},x,y\n" + "".join("{},{},{}\n".format(*row) for row in rows))

    def test_they_are_still_known_after_scaling(self):
        for table in self.tables():
            with self.notices("identifiers"):
                before = lr.held_out_predictions(table, n_epoch=5, seed=1)
            lr.normalize_dataset(table, lr.dataset_minmax(table))
            with self.notices("identifiers"):
                self.assertEqual(lr.held_out_predictions(table, n_epoch=5, seed=1), before)
            with self.notices("identifiers"):
                self.assertEqual(fit(table).features_, ["x"])

    def test_their_coefficient_is_zero(self):
        for table in self.tables():
            without = [row[1:] for row in table]
            for l_rate in None, 0.1:
                b0, b1 = lr.coefficients_sgd(without, l_rate, 20)
                with self.notices("identifiers"):
                    self.close(lr.coefficients_sgd(table, l_rate, 20), [b0, 0, b1])
                with self.notices("identifiers"):
                    self.close(list(lr.sgd_epochs(table, l_rate, 20))[-1], [b0, 0, b1])


class PimaExample(Case):
    def output(self):
        with mock.patch.object(sys, "path", sys.path.copy()), redirect_stdout(io.StringIO()) as out:
            runpy.run_path(ROOT / "examples" / "pima_diabetes.py")
        return out.getvalue().split("Zero-rule")[0]

    def test_breaking_any_step_changes_the_scores(self):
        load_csv = loading.load_csv
        # A tenth of the rows is enough to see a change, and takes a tenth of the time.
        self.enterContext(edited(load_csv, lambda path: load_csv(path)[::10]))
        intact = self.output()
        for step, replacement in [
            (loading.load_csv, lambda path: load_csv(path)[1::10]),
            (normalization.dataset_minmax, lambda rows: [(0, 1)] * 8),
            (splitting.deal_folds, lambda labels, n: [[k] for k in range(n)]),
            (prediction.sigmoid, lambda z: 0.5),
            (sgd.update, lambda *args: None),
            (algorithms.logistic_regression, lambda train, test, **_: [1] * len(test)),
            (metrics.accuracy_metric, lambda actual, predicted: 0.0),
            (evaluation.evaluate_algorithm, lambda *args, **options: [0.0]),
        ]:
            with self.subTest(step.__name__), edited(step, replacement):
                self.assertNotEqual(self.output(), intact)
