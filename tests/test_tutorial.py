"""Scaling, splitting, prediction, SGD and the algorithms."""

import copy
import math
import random
from collections import Counter
from statistics import mean

import logreg_scratch as lr
from logreg_scratch import splitting
from logreg_scratch.sgd import as_example, run_epoch
from tests.helpers import BASE, BASE_COEF, Case, fit, from_counts, noisy_rows


def scaled_pima():
    rows = lr.load_pima()
    lr.normalize_dataset(rows, lr.dataset_minmax(rows))
    return rows


class Scaling(Case):
    def test_label_and_constant_column(self):
        rows = [[1, 7, 5], [3, 7, 9]]
        lr.normalize_dataset(rows, lr.dataset_minmax(rows))
        self.assertEqual(rows, [[0, 0, 5], [1, 0, 9]])

    def test_a_bad_row_leaves_the_dataset_as_it_was(self):
        rows = [[1, 0], ["x", 1]]
        with self.refuses("'x' in column 1"):
            lr.normalize_dataset(rows, [(0, 2)])
        self.assertEqual(rows, [[1, 0], ["x", 1]])

    def test_str_column_to_float(self):
        rows = [[" 1.5", "a"], [2.0, "b"], ["?", "c"]]
        lr.str_column_to_float(rows, 0)
        self.assertEqual(rows, [[1.5, "a"], [2.0, "b"], [None, "c"]])
        with self.refuses("Row 1, column 2: 'a'"):
            lr.str_column_to_float(rows, 1)


class Splitting(Case):
    def test_folds_share_out_every_row_and_every_class(self):
        rng = random.Random(0)
        for seed in range(50):
            rows = [[rng.randrange(3), rng.choice("aab")] for _ in range(rng.randint(7, 40))]
            folds = lr.cross_validation_split(rows, rng.randint(2, 7), seed=seed)
            self.assertEqual(sorted(row for fold in folds for row in fold), sorted(rows))
            for labels in "a", "b", "ab":
                sizes = [sum(row[-1] in labels for row in fold) for fold in folds]
                self.assertLessEqual(max(sizes) - min(sizes), 1)

    def test_the_public_split_is_the_steps_own(self):
        rows = noisy_rows(23, 2)
        for name, size in ("cross_validation_split", 4), ("train_test_split", 0.3):
            ours, theirs = (getattr(module, name)(rows, size, seed=2) for module in (lr, splitting))
            self.assertEqual(ours, theirs)

    def test_train_test_split(self):
        pima = lr.load_pima()
        train, test = lr.train_test_split(pima, seed=3)
        self.assertEqual(sorted(train + test), sorted(pima))
        self.assertEqual(Counter(row[-1] for row in test), {0: 100, 1: 54})
        self.assertEqual([train.columns, test[:5].columns], [pima.columns] * 2)
        lr.normalize_dataset(train, lr.dataset_minmax(train))
        self.assertEqual(pima, lr.load_pima())

    def test_random_seed_is_respected(self):
        def split(seed):
            random.seed(seed)
            return lr.cross_validation_split(BASE, 5)

        self.assertEqual(split(1), split(1))
        self.assertNotEqual(split(1), split(2))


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


class Algorithms(Case):
    def test_any_two_labels(self):
        for low, high in (1, 2), (-1, 1), ("no", "yes"), (False, True):
            train = [[x, 7, high if y else low] for x, y in BASE]
            self.assertEqual(
                lr.logistic_regression(train, [[0, 7, None], [3, 7, None]]), [low, high]
            )

    def test_three_classes(self):
        rows = [[10 * k + j, name] for k, name in enumerate("abc") for j in range(5)] * 2
        self.assertEqual(lr.logistic_regression(rows, [[2, 0], [12, 0], [22, 0]]), list("abc"))
        with self.notices("far outside"):
            chances = lr.logistic_probabilities(rows, [[5, 0], [-1e9, 0]])
        self.close(list(map(sum, chances)), [1, 1])

    def test_a_test_row_tells_nothing_to_another(self):
        alone = lr.logistic_probabilities(BASE, [[1, None]])
        with self.notices("far outside"):
            self.assertEqual(lr.logistic_probabilities(BASE, [[1, None], [1e9, 0]])[:1], alone)

    def test_positive_and_threshold(self):
        [p], [q] = (lr.logistic_probabilities(BASE, [[3, None]], positive=k) for k in (1, 0))
        self.close(p + q, 1)
        self.assertEqual(lr.logistic_regression(BASE, [[3, None]], threshold=0.9), [0])

    def test_a_tie_goes_to_the_positive_class(self):
        model = lr.LogisticRegression().fit([[0], [0], [1], [1]], list("abab"))
        self.assertEqual(model.predict([[0]]), ["b"])
        for k in range(2, 12):  # In these, the fit has to find the tie.
            rows = from_counts(("even", 3, 3), ("odd", 1, k), ("other", 2 * k + 1, 2))
            self.assertEqual(fit(rows).predict([["even"]]), [1])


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

    def test_the_notice_quotes_what_the_zero_rule_scores(self):
        rows = from_counts((0, 11, 11))  # In some folds, the commonest class is a tie.
        baseline = mean(lr.evaluate_algorithm(rows, lr.zero_rule, seed=1))
        with self.notices(f"than the {baseline:.1f}%"):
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
