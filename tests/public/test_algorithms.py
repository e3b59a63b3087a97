"""The public forms of the algorithms."""

import logreg_scratch as lr
from tests.helpers import BASE, Case, fit, from_counts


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
