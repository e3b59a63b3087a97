"""The scores beside scikit-learn's, on random predictions with many ties."""

import random

import numpy as np
import pandas as pd
import polars as pl
from sklearn import metrics

import logreg_scratch as lr
from tests.helpers import BASE, BASE_COEF, Case


class Scores(Case):
    def test_the_precision_recall_curve_and_its_area(self):
        rng = random.Random(0)
        for _ in range(200):
            actual = [0, 1] + [int(rng.random() < 0.3) for _ in range(rng.randrange(40))]
            digits = rng.choice([1, 1, 6])
            chances = [round(rng.uniform(0.1, 0.9), digits) for _ in actual]
            precisions, recalls, _ = metrics.precision_recall_curve(actual, chances)
            self.close(
                lr.precision_recall_curve(actual, chances), list(zip(recalls, precisions))[::-1]
            )
            self.close(
                lr.average_precision(actual, chances),
                metrics.average_precision_score(actual, chances),
            )
            self.close(
                lr.average_precision(actual, chances, classes=[1, 0], positive=0),
                metrics.average_precision_score(actual, chances, pos_label=0),
            )

    def test_macro_means_where_a_class_is_never_predicted_or_never_occurs(self):
        rng = random.Random(0)
        for _ in range(200):
            n_rows = rng.randint(1, 12)
            actual, predicted = (rng.choices("abcd", k=n_rows) for _ in range(2))
            for ours, theirs in [
                (lr.precision, metrics.precision_score),
                (lr.recall, metrics.recall_score),
                (lr.f1_score, metrics.f1_score),
            ]:
                self.close(
                    ours(actual, predicted, average="macro"),
                    theirs(actual, predicted, average="macro", zero_division=0),
                )

    def test_a_categorical_of_one_class_is_scored_as_its_list_is(self):
        chances = [[0.2, 0.8], [0.3, 0.7]]
        for labels in [0, 0], [1, 1]:
            self.assertEqual(
                lr.threshold_table(pd.Categorical(labels), chances),
                lr.threshold_table(labels, chances),
            )

    def test_labels_as_an_array_or_a_frame_of_one_column(self):
        X, y = lr.features_and_labels(BASE)
        for column in np.array([y]).T, pd.DataFrame({"y": y}), pl.DataFrame({"y": y}):
            model = lr.LogisticRegression().fit(X, column)
            self.close(model.summary().coef, BASE_COEF)
            self.close(lr.accuracy_metric(column, model.predict(X)), 70)
