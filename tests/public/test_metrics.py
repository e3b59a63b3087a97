"""The public forms of the scores."""

import copy
import math
import random
from functools import partial

import logreg_scratch as lr
from tests.helpers import BASE, Case, fit, from_counts, noisy_rows


class Metrics(Case):
    def test_counts_worked_by_hand(self):
        actual, predicted = list("nnnnyyyyyy"), list("nnnyyynnnn")
        self.assertEqual(lr.confusion_matrix(actual, predicted), [[3, 1], [4, 2]])
        scores = [f(actual, predicted) for f in (lr.precision, lr.recall, lr.f1_score)]
        self.close(scores, [2 / 3, 1 / 3, 4 / 9])
        self.assertEqual(lr.recall(actual, predicted, positive="n"), 0.75)

    def test_spellings_and_booleans(self):
        self.assertEqual(lr.accuracy_metric(["Yes", "no"], ["yes ", "NO"]), 100)
        self.assertEqual(lr.accuracy_metric([1.0, 0.0], [True, False]), 100)

    def test_auc_is_the_share_of_pairs_in_order(self):
        rng = random.Random(0)
        for _ in range(20):
            y = [0, 1] * 8
            p = [rng.randint(1, 6) / 7 for _ in y]
            wins = [(a > b) + (a == b) / 2 for a in p[1::2] for b in p[::2]]
            self.close(lr.roc_auc(y, p), sum(wins) / len(wins))

    def test_log_loss_of_three_classes(self):
        rows = [[0.5, 0.25, 0.25], [0.1, 0.1, 0.8]]
        self.close(lr.log_loss(["a", "c"], rows, classes="abc"), -math.log(0.5 * 0.8) / 2)

    def test_log_loss_stays_finite_where_probabilities_round(self):
        self.enterContext(self.quietly())
        model = fit(BASE)
        self.close(lr.log_loss([0], model.predict_proba([[500]])), 454.0921313 - 1.362276394)
        self.assertLess(lr.log_loss([0], model.predict_proba([[1e6]])), math.inf)

    def test_edited_probabilities_are_scored_as_edited(self):
        chances = lr.logistic_probabilities(BASE, [[0, None], [3, None]])
        chances[:] = [0.5, 0.5]
        self.close(lr.log_loss([0, 1], chances), math.log(2))

    def test_scores_follow_the_models_positive_class(self):
        X, y = lr.features_and_labels(BASE)
        usual, flipped = fit(BASE), fit(BASE, positive=0)
        for metric in lr.log_loss, lr.roc_auc:
            self.close(metric(y, flipped.predict_proba(X)), metric(y, usual.predict_proba(X)))
        self.assertEqual(lr.recall(y, flipped.predict(X, threshold=0), positive=0), 1)

    def test_the_wrong_kind_of_prediction(self):
        for pattern, metric, actual, predicted in [
            ("are probabilities", lr.accuracy_metric, [0, 1], [0.2, 0.9]),
            ("as the data spells", lr.accuracy_metric, ["no", "yes"], [0, 1]),
            ("2 labels and 1", lr.accuracy_metric, [0, 1], [0]),
            ("needs probabilities", lr.log_loss, [0, 1], [1, 1]),
            ("needs probabilities", lr.roc_auc, [0, 1, 1], [0.0, 1.0, 0.0]),
            ("needs probabilities", lr.log_loss, ["a", "b"], ["a", "b"]),
            ("needs probabilities", lr.roc_auc, [0, 1], [0.5, math.nan]),
            ("rows of both", lr.roc_auc, [1, 1], [0.4, 0.6]),
            ("positive=", lr.recall, [0, 1, 2], [0, 1, 2]),
        ]:
            with self.subTest(pattern), self.refuses(pattern):
                metric(actual, predicted)


class SeveralClassesAndRareOnes(Case):
    def test_macro_means_worked_by_hand(self):
        actual, predicted = list("aabbcc"), list("aaabbb")
        self.close(lr.precision(actual, predicted, average="macro"), (2 / 3 + 1 / 3 + 0) / 3)
        self.close(lr.recall(actual, predicted, average="macro"), (1 + 1 / 2 + 0) / 3)
        self.close(lr.f1_score(actual, predicted, average="macro"), (4 / 5 + 2 / 5 + 0) / 3)
        with self.refuses("positive=.*average='macro'"):
            lr.recall(actual, predicted)
        with self.refuses("average must be None or 'macro'"):
            lr.recall(actual, predicted, average="micro")

    def test_equal_probabilities_cross_the_threshold_together(self):
        actual, chances = ["no", "yes", "no", "no"], [0.3] * 4
        self.assertEqual(lr.precision_recall_curve(actual, chances), [(0, 1), (1, 0.25)])
        self.assertEqual(lr.average_precision(actual, chances), 0.25)
        self.assertEqual(lr.average_precision(actual, chances, classes=["yes", "no"]), 0.75)

    def test_a_rare_class_that_sorts_first_is_scored_by_its_name(self):
        self.enterContext(self.quietly())
        rows = [[x, "fraud" if y else "ok"] for x, y in from_counts((0, 20, 1), (1, 10, 3))]
        X, y = lr.features_and_labels(rows)
        by_class = fit(rows).predict_proba(X)
        of_fraud = [p for p, _ in by_class]
        as_0_and_1 = [int(label == "fraud") for label in y]
        # The 13 likelier rows hold three of the four frauds, and all 34 hold the last one too.
        self.close(lr.average_precision(y, by_class, positive="fraud"), 3 / 4 * 3 / 13 + 1 / 34)
        for score in lr.roc_curve, lr.roc_auc, lr.precision_recall_curve, lr.average_precision:
            self.close(score(y, by_class, positive="fraud"), score(as_0_and_1, of_fraud))
        [line] = lr.threshold_table(y, by_class, thresholds=[0.1], positive="fraud")
        self.close([line["precision"], line["recall"]], [3 / 13, 3 / 4])

        exact = lr.as_algorithm(lr.LogisticRegression(), probabilities=True)
        folds = [range(0, 34, 2), range(1, 34, 2)]
        named = partial(lr.average_precision, positive="fraud")
        coded = [[*x, code] for x, code in zip(X, as_0_and_1)]
        self.close(
            lr.evaluate_algorithm(rows, exact, metric=named, folds=folds),
            lr.evaluate_algorithm(coded, exact, metric=lr.average_precision, folds=folds),
        )

    def test_one_probability_of_an_unnamed_class_is_not_guessed_at(self):
        actual, of_fraud, of_ok = ["ok", "fraud", "ok"], [0.2, 0.6, 0.7], [0.8, 0.4, 0.3]
        with self.refuses(r"If it is of 'fraud', say classes=\['ok', 'fraud'\]"):
            lr.average_precision(actual, of_fraud, positive="fraud")
        for chances, classes in (of_fraud, ["ok", "fraud"]), (of_ok, ["fraud", "ok"]):
            self.close(
                lr.average_precision(actual, chances, classes=classes, positive="fraud"), 0.5
            )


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

    def test_certain_probabilities_and_iterators(self):
        self.assertEqual(lr.log_loss([0, 1], [0.0, 1.0]), 0)
        self.assertEqual(lr.f1_score(iter([0, 0, 1, 1]), iter([0, 1, 1, 1])), 0.8)


class Labels(Case):
    def test_labels_are_no_probabilities(self):
        rows = [[x, float(y)] for x, y in BASE]
        X, y = lr.features_and_labels(rows)
        with self.refuses("needs probabilities"):
            lr.roc_auc(y, fit(rows).predict(X))
        for metric in lr.brier_score, partial(lr.log_loss), lambda *both: lr.roc_auc(*both):
            with self.refuses("needs probabilities"):
                lr.evaluate_algorithm(rows, metric=metric, seed=1)


class Ranking(Case):
    def test_any_score_that_orders_the_rows_will_do(self):
        actual, marks = [0, 0, 1, 1], [80, 120, 110, 160]
        self.assertEqual(lr.roc_auc(actual, marks), 0.75)
        for score in lr.roc_curve, lr.precision_recall_curve, lr.average_precision:
            for options in {}, {"positive": 0, "classes": [0, 1]}:
                expected = score(actual, [mark / 200 for mark in marks], **options)
                self.close(score(actual, marks, **options), expected)
        with self.refuses("between 0 and 1"):
            lr.log_loss(actual, marks)

    def test_the_decision_function_ranks_as_the_probabilities_do(self):
        X, y = lr.features_and_labels([[x, ["low", "high"][y]] for x, y in BASE])
        model = lr.LogisticRegression().fit(X, y)
        expected = lr.roc_auc(y, model.predict_proba(X))
        self.close(lr.roc_auc(y, model.decision_function(X)), expected)
        scores = lr.OrdinalRegression(order=["low", "high"]).fit(X, y).decision_function(X)
        with self.refuses("classes="):
            lr.roc_auc(y, scores)
        self.close(lr.roc_auc(y, scores, classes=["low", "high"]), expected)

    def test_predicted_labels_are_still_no_scores(self):
        for no, yes in (0, 1), (-1, 1), (1, 2), ("no", "yes"):
            with self.refuses("not labels"):
                lr.roc_auc([no, no, yes, yes], [no, yes, yes, yes])
