"""Cross-validation of raw rows."""

import copy
import math
import random
from functools import partial
from statistics import mean

import logreg_scratch as lr
from tests.helpers import BASE, BASE_COEF, Case, fit, from_counts, many_levels, noisy_rows


class Evaluation(Case):
    def test_each_row_is_tested_once_as_it_is_and_without_its_label(self):
        rows = noisy_rows(23, 2)
        before, tested = copy.deepcopy(rows), []

        def meddler(train, test, first, second):
            self.assertEqual((first, second, len(train) + len(test)), (1, 2, 23))
            self.assertFalse({row[0] for row in train} & {row[0] for row in test})
            tested.extend(map(list, test))
            train[0][0] = test[0][0] = 99
            return [0] * len(test)

        lr.held_out_predictions(rows, meddler, 5, 1, second=2)
        self.assertEqual(sorted(tested), sorted([*row[:-1], None] for row in rows))
        self.assertEqual(rows, before)

    def test_imbalance_shows_in_the_baseline_and_the_recall(self):
        rows = from_counts((0, 49, 1), (1, 46, 4))
        with self.notices("95.0% is little or no better than the 95.0%.*recall.*roc_auc"):
            self.assertEqual(mean(lr.evaluate_algorithm(rows, seed=1)), 95)
        self.assertEqual(mean(lr.evaluate_algorithm(rows, lr.zero_rule)), 95)
        self.assertEqual(lr.evaluate_algorithm(rows, metric=lr.recall, seed=1), [0] * 5)

    def test_finding_one_rare_row_of_many_is_no_success(self):
        rows = from_counts((0, 950, 49), (1, 0, 1))
        with self.notices("95.1% is little or no better than the 95.0%"):
            lr.evaluate_algorithm(rows, lambda train, test: [row[0] for row in test])

    def test_the_notice_quotes_the_share_of_the_commonest_class(self):
        rows = from_counts((0, 4, 6))  # In a fold of two 1s, the training rows' classes are tied.
        with self.notices("than the 60.0%"):
            lr.evaluate_algorithm(rows, lambda train, test: [2] * len(test), seed=1)

    def test_log_loss_in_folds_of_one_row(self):
        def losses(rows):
            folds = [[0], [39]]
            return lr.evaluate_algorithm(
                rows, lr.logistic_probabilities, metric=lr.log_loss, folds=folds
            )

        self.close(losses([[x, "ny"[y]] for x, y in BASE]), losses(BASE))

    def test_errors_say_what_to_do(self):
        for pattern, call in [
            ("no rows", lambda: lr.evaluate_algorithm([])),
            ("load_csv", lambda: lr.evaluate_algorithm("pima.csv")),
            ("Row 41 has 3 cells", lambda: lr.evaluate_algorithm([*BASE, [1, 2, 0]])),
            ("single class", lambda: lr.evaluate_algorithm([[x, 1] for x in range(9)])),
            ("5 folds need at least 5 rows", lambda: lr.evaluate_algorithm(BASE[7:11])),
            ("Class 1 has a single row", lambda: lr.evaluate_algorithm(BASE[:9])),
            ("continuous.*label=", lambda: lr.evaluate_algorithm([[x, x / 7] for x in range(50)])),
            ("as_algorithm", lambda: lr.evaluate_algorithm(BASE, lr.LogisticRegression())),
            ("folds=", lambda: lr.evaluate_algorithm(BASE, folds=[[0, 40]])),
            ("n_folds=5", lambda: lr.evaluate_algorithm(BASE, folds=5)),
            ("metric=", lambda: lr.evaluate_algorithm(BASE, metric="accuracy")),
            ("return", lambda: lr.evaluate_algorithm(BASE, lambda train, test: None)),
            ("n_folds", lambda: lr.cross_validation_split(BASE, 1)),
            ("test_fraction", lambda: lr.train_test_split(BASE, 20)),
            ("l_rate", lambda: lr.coefficients_sgd(BASE, -0.1)),
            ("l_rate", lambda: lr.coefficients_sgd(BASE, math.nan)),
            ("n_epoch", lambda: lr.coefficients_sgd(BASE, 0.1, 2.5)),
            ("loss must", lambda: lr.coefficients_sgd(BASE, loss="hinge")),
            ("Row 41 has nan", lambda: lr.coefficients_sgd([*BASE, [math.nan, 1]])),
            ("0 and 1", lambda: lr.coefficients_sgd([[0, 1], [1, 2]])),
            ("single class", lambda: lr.coefficients_sgd([[0, 1], [1, 1]])),
            ("Expected 2 features", lambda: lr.predict([1, 2], [0, 1, 1])),
            ("Expected 1 feature", lambda: lr.probability([1, 2], [0, 1])),
            ("had 1 feature", lambda: lr.logistic_regression(BASE, [[1, 2, None]])),
            ("inf", lambda: lr.logistic_regression(BASE, [[math.inf, None]])),
        ]:
            with self.subTest(pattern), self.refuses(pattern):
                call()


class Folds(Case):
    def test_folds_that_are_added_up_keep_their_names(self):
        table = lr.Table([[f"P{i // 4}", *row] for i, row in enumerate(BASE)], ["id", "x", "y"])
        with self.notices("identifiers.*id"):
            model = fit(sum(lr.cross_validation_split(table, 5), []))  # noqa: RUF017
        self.close(model.summary().coef, BASE_COEF)

    def test_wrapping_a_function_changes_nothing(self):
        rows = [[x, "ab"[i % 2], y] for i, (x, y) in enumerate(BASE + [[0, 0]] * 9)]
        for algorithm, metric in [
            (lr.logistic_regression, lr.recall),
            (lr.logistic_probabilities, lr.brier_score),
        ]:
            plain = lr.evaluate_algorithm(rows, algorithm, metric=metric, seed=1, positive=0)
            algorithm, metric = partial(algorithm, positive=0), partial(metric)
            self.assertEqual(lr.evaluate_algorithm(rows, algorithm, metric=metric, seed=1), plain)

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


class Models(Case):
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
            *((rows, lr.LogisticRegression()) for rows in (plain, aliased, rare, many_levels(24))),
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


class LargeFolds(Case):
    """A large fold judges its columns from a sample, which must change no answer and no notice."""

    def test_a_fold_predicts_as_a_call_on_its_rows_does(self):
        rows = noisy_rows(900, 3)
        rows[5][1] = None
        folds = [range(100), range(100, 900)]
        with self.quietly():
            held_out = lr.held_out_predictions(rows, lr.logistic_probabilities, folds=folds)
            self.assertEqual(held_out[:100], lr.logistic_probabilities(rows[100:], rows[:100]))

    def test_one_far_off_value_is_noticed_wherever_it_is(self):
        rows = noisy_rows(900, 2)
        model = fit(rows)
        for place in 0, 451, 899:
            wild = [list(row) for row in rows]
            wild[place][1] = 999
            with self.notices("has 999"):
                lr.evaluate_algorithm(wild, n_epoch=1, folds=[[7]], metric=lambda *_: 0)
            with self.notices("has 999"):
                model.predict([row[:-1] for row in wild])
