"""The table of thresholds."""

import logreg_scratch as lr
from tests.helpers import Case


class Thresholds(Case):
    def test_specificity_and_f1(self):
        actual, chances = [0, 0, 0, 1, 1], [0.1, 0.2, 0.6, 0.4, 0.8]
        [row] = lr.threshold_table(actual, chances, thresholds=[0.4])
        self.assertEqual(list(row)[-3:], ["accuracy", "specificity", "f1"])
        self.close([row["specificity"], row["f1"]], [2 / 3, 4 / 5])

    def test_a_tie_is_broken_as_predict_breaks_it(self):
        for n in range(2, 12):
            rows, pairs = [[0], [1], [2]], [(1, n), (n, n), (n, 1)]
            model = lr.LogisticRegression().fit(rows, pairs)
            [row] = lr.threshold_table(pairs, model.predict_proba(rows), thresholds=[0.5])
            self.assertEqual(model.predict(rows), [0, 1, 1])
            self.close(row["recall"], 2 * n / (2 * n + 1))
