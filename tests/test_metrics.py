import math
import random

import logreg_scratch as lr

from .helpers import BASE, Case, fit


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
