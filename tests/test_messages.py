"""Errors, notices and progress; and that nothing hidden in an object changes an answer."""

import copy
import io
import math
import pickle
import random
import time
import warnings
from contextlib import redirect_stderr
from functools import partial
from unittest import mock

import logreg_scratch as lr
from tests.helpers import BASE, BASE_COEF, Case, Terminal, fit, load, noisy_rows


class Messages(Case):
    def test_they_carry_a_kind_and_a_setting(self):
        with self.assertRaises(lr.DataError) as caught:
            load("x,y\n1,0\n2,1\n3,1\n4,0\nfive,1\n")
        for error in caught.exception, pickle.loads(pickle.dumps(caught.exception)):
            self.assertEqual((error.kind, error.setting), ("cell", "text"))
            self.assertEqual(str(error), str(caught.exception))
        with self.notices("separated") as got:
            fit([[0, 0], [1, 1]])
        self.assertEqual((got[0].message.kind, got[0].message.setting), ("separation", "l2"))

    def test_a_notice_shows_on_every_call(self):
        with warnings.catch_warnings(record=True, action="default") as got:
            for _ in range(3):
                fit([[0, 0], [1, 1]])
        self.assertEqual([warning.filename.endswith("helpers.py") for warning in got], [True] * 3)

    def test_an_unknown_option_is_told_what_takes_it(self):
        exact = lr.as_algorithm(lr.LogisticRegression())
        for pattern, call in [
            (r"as_algorithm\(LogisticRegression\(l2=1", lambda: lr.evaluate_algorithm(BASE, l2=1)),
            ("shufle=.*shuffle", lambda: lr.coefficients_sgd(BASE, shufle=True)),
            (
                "logistic_regression takes it",
                lambda: lr.logistic_probabilities(BASE, [], threshold=1),
            ),
            (
                r"partial\(score, average='macro'",
                lambda: lr.evaluate_algorithm(BASE, average="macro"),
            ),
            (r"partial\(f1_score", lambda: lr.evaluate_algorithm(BASE, exact, average="macro")),
            ("not the labels", lambda: lr.evaluate_algorithm(*lr.features_and_labels(BASE))),
            ("l2= belongs in the model", lambda: lr.evaluate_algorithm(BASE, exact, l2=1)),
            (
                "needs probabilities",
                lambda: lr.evaluate_algorithm(lr.load_pima(), metric=lr.log_loss),
            ),
        ]:
            with self.subTest(pattern), self.refuses(pattern):
                call()

    def test_control_characters_are_spelled_out(self):
        table = lr.Table([[x, 1, y] for x, y in BASE], ["\x1b[2Jx", "\x07", "y"])
        with self.notices(r"\\x07"):
            self.assertIn(r"\x1b[2Jx", str(fit(table).summary()))


class NothingHidden(Case):
    def test_a_copy_of_the_predictions_scores_the_same(self):
        X, y = lr.features_and_labels(BASE + [[0, 0]] * 9)
        model = lr.LogisticRegression(positive=0).fit(X, y)
        for metric, given in (lr.recall, model.predict(X)), (lr.log_loss, model.predict_proba(X)):
            self.assertIs(type(given), list)
            self.assertEqual(metric(y, given), metric(iter(y), iter(copy.deepcopy(given))))

    def test_evaluation_tells_the_score_which_class_is_positive(self):
        rows = BASE + [[0, 0]] * 9
        flipped = [[x, 1 - y] for x, y in rows]
        folds = [range(k, 49, 3) for k in range(3)]
        for chances, metric in (False, lr.recall), (True, lr.log_loss), (True, lr.roc_auc):
            one, other = (
                lr.as_algorithm(lr.LogisticRegression(positive=k), probabilities=chances)
                for k in (0, 1)
            )
            expected = lr.evaluate_algorithm(flipped, other, metric=metric, folds=folds)
            self.close(lr.evaluate_algorithm(rows, one, metric=metric, folds=folds), expected)
            sgd = lr.logistic_probabilities if chances else lr.logistic_regression
            scores = lr.evaluate_algorithm(rows, sgd, metric=metric, folds=folds, positive=0)
            self.close(scores, expected, 0.02)

    def test_probabilities_out_of_order_are_not_misread(self):
        X, y = lr.features_and_labels(
            [[x, ["low", "mid", "high"][k]] for x, k in noisy_rows(60, 1, 3)]
        )
        model = lr.OrdinalRegression(["low", "mid", "high"]).fit(X, y)
        with self.refuses(r"classes=\['low', 'mid', 'high'\]"):
            lr.log_loss(y, model.predict_proba(X))
        loss = lr.log_loss(y, model.predict_proba(X), classes=model.classes_)
        self.close(loss, model.summary().deviance / 120)

    def test_features_are_not_taken_for_a_dataset(self):
        X, _ = lr.features_and_labels(lr.load_pima())
        for rows in X, list(X), lr.features_and_labels(BASE)[0]:
            with self.refuses("last column is a feature"):
                lr.dataset_minmax(rows)

    def test_a_feature_added_in_place(self):
        table = lr.Table(copy.deepcopy(BASE), ["x", "y"])
        for row in table:
            row.insert(-1, row[0] ** 2)
        self.close(fit(table).coef_, fit(BASE, terms=[0, "1^2"]).coef_)
        self.assertEqual(len(lr.evaluate_algorithm(table[:], n_epoch=1)), 5)
        table.columns.insert(-1, "square")
        self.assertEqual(fit(table).terms_, ["x", "square"])

    def test_certain_probabilities_and_iterators(self):
        self.assertEqual(lr.log_loss([0, 1], [0.0, 1.0]), 0)
        self.assertEqual(lr.f1_score(iter([0, 0, 1, 1]), iter([0, 1, 1, 1])), 0.8)

    def test_a_test_value_that_overflows(self):
        tiny = [[x * 1e-300, -x * 1e-300, y] for x, y in BASE]
        with self.refuses("overflows"):
            lr.logistic_regression(tiny, [[1e300, -1e300, None], [1e300, 1e300, None]])
        with self.refuses("Row 2 is too extreme"):
            lr.logistic_regression(BASE, [[1, None], [1e300, None]])
        small = [[x * 1e-140, -x * 1e-140, y] for x, y in BASE]
        with self.notices("far outside"):
            self.assertEqual(lr.logistic_regression(small, [[1e140, 0, None]]), [1])
        with self.refuses("overflows"):
            lr.normalize_row([1e300, 0], [(0, 1e-300)])


class Progress(Case):
    def shown(self, stream, call):
        with redirect_stderr(stream), mock.patch("logreg_scratch.output.progress.PATIENCE", 0.01):
            call()
        return stream.getvalue()

    def test_a_slow_cross_validation_shows_on_a_terminal_only(self):
        def watched(train, test):
            deadline = time.monotonic() + (5 if stream.isatty() else 0.02)
            while not stream.getvalue() and time.monotonic() < deadline:
                time.sleep(0.005)
            return lr.zero_rule(train, test)

        self.enterContext(self.quietly())
        stream = Terminal()
        text = self.shown(stream, lambda: lr.evaluate_algorithm(BASE, watched, 2))
        self.assertRegex(text, r"^\rCross-validating.*\.\.\. \d+ s.*\r +\r$")
        stream = io.StringIO()
        self.assertEqual(self.shown(stream, lambda: lr.evaluate_algorithm(BASE, watched, 2)), "")

    def test_a_quick_fit_shows_nothing(self):
        with redirect_stderr(Terminal()) as stream:
            fit(BASE)
        self.assertEqual(stream.getvalue(), "")


class OneWay(Case):
    """However the same question is put, it gets the same answer."""

    def test_weights_bring_no_identifier_back(self):
        rng = random.Random(0)
        X = lr.Table([[i, f"name {i}", rng.random()] for i in range(100)], ["X", "who", "noise"])
        y = [i // 50 for i in range(100)]
        for weights in [2] * 100, [0.01] * 100, [50 * (i % 3 == 0) for i in range(100)]:
            with self.notices("identifiers.*X, who"):
                self.assertEqual(lr.LogisticRegression().fit(X, y, weights).terms_, ["noise"])

    def test_grouped_counts_keep_their_columns(self):
        rows = [[f"region {k}", y] for k in range(12) for y in (0, 1)][:-1]
        with self.notices("separated"):
            model = lr.LogisticRegression().fit(*lr.features_and_labels(rows), range(1, 24))
        self.close(model.summary().coef[0], math.log(2))

    def test_folds_that_are_added_up_keep_their_names(self):
        table = lr.Table([[f"P{i // 4}", *row] for i, row in enumerate(BASE)], ["id", "x", "y"])
        with self.notices("identifiers.*id"):
            model = fit(sum(lr.cross_validation_split(table, 5), []))  # noqa: RUF017
        self.close(model.summary().coef, BASE_COEF)

    def test_labels_are_no_probabilities(self):
        rows = [[x, float(y)] for x, y in BASE]
        X, y = lr.features_and_labels(rows)
        with self.refuses("needs probabilities"):
            lr.roc_auc(y, fit(rows).predict(X))
        for metric in lr.brier_score, partial(lr.log_loss), lambda *both: lr.roc_auc(*both):
            with self.refuses("needs probabilities"):
                lr.evaluate_algorithm(rows, metric=metric, seed=1)

    def test_wrapping_a_function_changes_nothing(self):
        rows = [[x, "ab"[i % 2], y] for i, (x, y) in enumerate(BASE + [[0, 0]] * 9)]
        for algorithm, metric in [
            (lr.logistic_regression, lr.recall),
            (lr.logistic_probabilities, lr.brier_score),
        ]:
            plain = lr.evaluate_algorithm(rows, algorithm, metric=metric, seed=1, positive=0)
            algorithm, metric = partial(algorithm, positive=0), partial(metric)
            self.assertEqual(lr.evaluate_algorithm(rows, algorithm, metric=metric, seed=1), plain)

    def test_settings_may_be_generators_or_change_later(self):
        X, y = lr.features_and_labels(rows := noisy_rows(60, 2))
        terms = [0, "2^2"]
        listed, generated = (
            lr.evaluate_algorithm(rows, lr.as_algorithm(lr.LogisticRegression(terms=t)), seed=1)
            for t in (terms, iter(terms))
        )
        self.assertEqual(generated, listed)
        model = fit(rows, terms=terms)
        before = lr.term_tests(model, X, y)
        terms.pop()
        self.assertEqual(lr.term_tests(model, X, y), before)

    def test_each_column_gets_its_notice(self):
        with self.notices("'a'.*0420", "'b'.*07"):
            load("a,b,y\n0420,07,0\n420,7,1\n")

    def test_a_seed_may_be_any_whole_number(self):
        class One:
            __index__ = __int__ = lambda self: 1

        for call in lr.evaluate_algorithm, lr.train_test_split, lr.coefficients_sgd:
            self.assertEqual(call(BASE, seed=One()), call(BASE, seed=1))

    def test_a_fold_that_lacks_a_class_gives_no_shifted_probabilities(self):
        rows = [[i % 7, i // 20] for i in range(60)]
        folds = [range(k, k + 20) for k in (0, 20, 40)]
        exact = lr.as_algorithm(lr.OrdinalRegression(), probabilities=True)
        for algorithm in exact, lr.logistic_probabilities:
            with self.refuses("no complete training row of class 0"):
                lr.held_out_predictions(rows, algorithm, folds=folds)
        with self.notices("no better"):
            self.assertEqual(lr.evaluate_algorithm(rows, folds=folds), [0] * 3)

    def test_no_fold_finds_tick_boxes_that_the_whole_table_lacks(self):
        rows = [[1 if i < 20 else None, i % 7, int(i % 3 == 0 or i > 21)] for i in range(30)]
        with self.quietly():
            plain, wrapped = (
                lr.held_out_predictions([*rows, [2, 3, 0]], algorithm, seed=1)
                for algorithm in (lr.logistic_probabilities, partial(lr.logistic_probabilities))
            )
        self.close(plain, wrapped)
