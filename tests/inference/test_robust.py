"""Robust standard errors, by closed forms and invariances."""

import math

import logreg_scratch as lr
from tests.helpers import Case, fit, from_counts, noisy_rows

X, Y = lr.features_and_labels(noisy_rows(50, 2))


def errors(X, y, weights=None, kind=lr.LogisticRegression, **options):
    report = lr.robust_errors(kind().fit(X, y, weights), X, y, weights, **options)
    return [row["std_error"] for row in report]


class Robust(Case):
    def test_a_saturated_model_differs_only_by_the_small_sample_factor(self):
        rows = from_counts((0, 12, 8), (1, 5, 15))
        expected = [error * math.sqrt(40 / 39) for error in fit(rows).summary().std_error]
        self.close(errors(*lr.features_and_labels(rows)), expected)

    def test_copies_of_a_row_in_one_cluster_add_nothing(self):
        self.close(errors(X * 3, Y * 3, clusters=[*range(50)] * 3), errors(X, Y))

    def test_a_column_may_name_the_clusters_and_rows_with_gaps_are_skipped(self):
        rows = [[i, *x] for i, x in enumerate(X)] * 2 + [[None, None, 1.0]]
        with self.quietly():
            ours = errors(
                lr.Table(rows, ["patient_id", "a", "b"]), [*Y, *Y, 1], clusters="patient_id"
            )
        self.close(ours, errors(X, Y))

    def test_weights_are_repeated_rows(self):
        self.close(errors(X, Y, [2] * 10 + [1] * 40), errors(X + X[:10], Y + Y[:10]))

    def test_a_row_of_counts_is_one_cluster(self):
        pairs = [(1, 9), (5, 4), (4, 6), (9, 1), (7, 0)]
        trials = [(x, y) for x, (ones, zeros) in enumerate(pairs) for y in [1] * ones + [0] * zeros]
        doses, labels = zip(*trials)
        expected = errors([[x] for x in doses], labels, clusters=doses)
        self.close(errors([[x] for x in range(5)], pairs), expected)

    def test_two_ranks_are_two_classes(self):
        self.close(errors(X, Y, kind=lr.OrdinalRegression), errors(X, Y))

    def test_a_term_without_an_estimate_has_no_error(self):
        with self.notices("separated"):
            ours = errors([[*x, 0] for x in X] + [[0, 0, 1]], [*Y, 1])
        factor = math.sqrt(51 / 50 * 49 / 50)
        self.close(ours, [*(error * factor for error in errors(X, Y)), None])

    def test_clusters_that_the_fit_matches_exactly_give_no_errors(self):
        with self.notices("2 clusters are too few for 2 coefficients"):
            self.assertEqual(errors([["a"], ["b"]], [(5, 15), (12, 8)]), [None, None])

    def test_bad_clusters(self):
        for clusters, cause in (
            ([1] * 50, "two clusters"),
            ([1, 2], "50 rows"),
            ([None] * 50, "Row 1"),
        ):
            with self.refuses(cause):
                errors(X, Y, clusters=clusters)
