"""Rows as people hold them."""

import copy

import logreg_scratch as lr
from tests.helpers import BASE, BASE_COEF, Case, fit, load


class OrdinaryInput(Case):
    def test_a_header_among_the_rows_is_named_as_a_likely_cause(self):
        rows = [["hours", "passed"], *([str(x), str(y)] for x, y in BASE)]
        for call in lr.evaluate_algorithm, fit:
            with self.refuses(r"(?s)[Rr]ow 1\b.*header.*dataset\[1:\]"):
                call(rows)

    def test_a_word_in_an_identifier_refuses_nothing(self):
        ids = [str(500 + i % 30) for i in range(39)] + ["HQ"]
        text = "branch_id,x,y\n" + "".join(f"{i},{x},{y}\n" for i, (x, y) in zip(ids, BASE))
        with self.notices("identifiers.*branch_id"):
            self.close(fit(load(text)).summary().coef, BASE_COEF)
        for ask in (
            lambda: load(text.replace("branch_id", "mass")),
            lambda: load(text, features=[0]),
        ):
            with self.refuses("Line 41.*'HQ'"):
                ask()

    def test_labels_in_a_column_of_their_own(self):
        X, y = lr.features_and_labels(BASE)
        model = lr.LogisticRegression().fit(X, [[label] for label in y])
        self.close(model.summary().coef, BASE_COEF)
        self.assertEqual(model.score(X, [[label] for label in y]), model.score(X, y))


class NothingHidden(Case):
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
