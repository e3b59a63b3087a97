"""Separated classes: how they are found and named, and what still has an estimate."""

import math
import random
import tempfile
from pathlib import Path
from unittest import mock

import logreg_scratch as lr
from tests.helpers import BASE, BASE_COEF, Case, fit, from_counts, many_levels, noisy_rows

NAMES = ["x", "kind", "y"]
COUNTS = {"b": [(8, 2), (6, 4), (4, 6), (2, 8)], "c": [(7, 1), (5, 2), (4, 5), (3, 6)]}
USUAL = [
    [x, kind, y]
    for kind, pairs in COUNTS.items()
    for x, y in from_counts(*((x, *pair) for x, pair in enumerate(pairs)))
]


def with_rare(kind):
    """The usual rows, and two of a kind that has only class 1. Kind a is the reference."""
    return lr.Table([*USUAL, [1, kind, 1], [2, kind, 1]], NAMES)


def figures(report):
    return [[value for key, value in row.items() if key != "term"] for row in report]


class Verdicts(Case):
    def test_complete_separation(self):
        for model in lr.LogisticRegression(), lr.OrdinalRegression():
            for width in 6, 4:
                X, y = [[x] for x in range(12)], [x // width for x in range(12)]
                with self.notices("separated: column 1.*every row.*use a prior"):
                    model.fit(X, y)
                self.assertEqual((model.separated_, model.score(X, y)), (True, 1))
                self.assertEqual(set(model.summary().std_error), {None})
        self.assertFalse(lr.LogisticRegression(l2=1).fit(X, y).separated_)

    def test_quasi_separation_spares_the_other_terms(self):
        for ones in 1, 10, 100:
            with self.notices("separated: column 1.*some rows"):
                s = fit(from_counts((0, 12, 8), (1, 0, ones))).summary()
            self.close(
                [s.coef[0], s.std_error], [math.log(8 / 12), math.sqrt(1 / 8 + 1 / 12), None]
            )

    def test_a_category_that_lacks_one_class(self):
        for steepness in 1, 6, 12:
            rows = [[0, *row] for row in noisy_rows(90, 1, 3)]
            rows += [[1, steepness * x, 1 + (x > 0)] for x in (-3, -2, -1, 1, 2, 3)]
            with self.notices(r"separated: column 1=1 \(6 rows\) can"):
                errors = fit(rows).summary().std_error
            self.assertEqual([error is None for error in errors], [False, True, False] * 2)

    def test_no_false_alarm(self):
        steep = [[x, int(x > 0)] for x in range(-200, 200)] + [[0, 1], [1, 0]]
        self.assertFalse(fit(steep).separated_)
        self.assertFalse(fit([[x, abs(x) == 30, y] for x, y in steep]).separated_)
        with self.notices("far outside"):
            self.close(fit([*BASE, [99_999_999, 1]]).summary().coef, BASE_COEF)


class Separation(Case):
    def test_the_summary_says_which_way(self):
        for zeros, ones, way in (0, 5, "+"), (5, 0, "-"):
            with self.notices("firth=True"):
                s = fit(from_counts((0, 12, 8), (1, zeros, ones))).summary()
            self.close([s.coef, s.odds_ratio], [math.log(8 / 12), None, 8 / 12, None])
            self.assertRegex(str(s), rf"(?s)in use\n.*no estimate \(\{way}inf\)")
            self.close(s.covariance, [1 / 8 + 1 / 12, None, None, None])

    def test_a_reference_category_with_one_class(self):
        rows = [[x, "bc"[i % 2], y] for i, (x, y) in enumerate(BASE)]
        with self.notices("separated"):
            s = fit([*rows, [1, "a", 1], [2, "a", 1]]).summary()
        self.assertEqual(s.runaway, [1, 0, -1, -1])
        self.close(
            [s.coef[1], s.std_error[1]],
            [fit(rows).summary().coef[1], fit(rows).summary().std_error[1]],
        )

    def test_one_column_that_gives_the_label_away(self):
        for leak in lambda y: 10 * y, lambda y: ["kept", "gone"][y]:
            table = lr.Table([[x, leak(y), y] for x, y in BASE], ["x", "outcome", "y"])
            with self.notices("separated: outcome alone.*give the label away"):
                fit(table)

    def test_a_total_that_exceeds_its_parts_in_all_but_one_class(self):
        """The runaway direction is long, and rests least on the last column, which is small."""
        rng = random.Random(3)
        rows = []
        for i in range(300):
            parts = [int(rng.lognormvariate(size, 1.5)) for size in (5, 2, -1)]
            rest = rng.randint(1, 4) if i % 4 and rng.random() < 0.2 else 0
            rows.append([sum(parts) + rest, *parts, i % 4])
        with self.notices("separated"):
            s = fit(rows).summary()
        self.assertEqual([b is None for b in s.coef], [False, True, True, True, True] * 3)

    def test_two_rare_categories_among_rows_that_are_certain_anyway(self):
        steep = [[x, int(x > 0)] for x in range(-200, 200)] + [[0, 1], [1, 0]]
        rows = [[x, abs(x) == 30, abs(x) == 31, y] for x, y in steep]
        self.assertFalse(fit(lr.Table(rows, keep=["column 1"])).separated_)


class Shortcuts(Case):
    def test_counting_finds_what_the_walk_to_a_runaway_category_does(self):
        self.enterContext(self.quietly())
        rows = many_levels(40)
        quick = fit(rows).summary()
        with mock.patch("logreg_scratch.models.estimation.head_start", lambda b, *_: b):
            slow = fit(rows).summary()
        self.close([quick.coef, quick.std_error], [slow.coef, slow.std_error], 1e-5, 1e-6)

    def test_a_wide_table_is_separated(self):
        with self.notices("separated"):
            self.assertEqual(set(fit(noisy_rows(20, 200)).summary().coef), {None})


class Names(Case):
    def test_the_notice_names_the_category_and_its_count(self):
        for rare in "az":
            with self.notices(f"separated: kind={rare} \\(2 rows\\) can tell"):
                fit(with_rare(rare))
        flags = from_counts((0, 30, 0), (1, 4, 6))
        with self.notices("separated: flag=0 \\(30 rows\\) can tell"):
            fit(lr.Table(flags, ["flag", "y"]))
        words = from_counts((0, 9, 9), (1, 0, 3), (2, 0, 1))
        with self.notices("separated: great above 0 \\(4 rows\\) can tell"):
            fit(lr.Table(words, ["great", "y"]))

    def test_the_notice_names_only_the_column_that_the_search_finds(self):
        """x tells the class unless it is 0, and there `other` decides as in a plain fit."""
        undecided = [[0, other, y] for other, y in from_counts((0, 30, 10), (5, 10, 30))]
        rows = undecided + [[x, 5 * (x % 2), int(x > 0)] for x in range(-50, 51) if x]
        with self.notices("separated: column 1 can tell some"):
            fit(rows)

    def test_a_reference_at_fault_can_be_exchanged(self):
        with self.notices("Choose another with reference="):
            self.assertEqual(fit(with_rare("a")).summary().coef[2:], [None, None])
        with self.notices("firth=True.$"):
            summary = fit(with_rare("a"), reference={"kind": "b"}).summary()
        self.close(summary.coef[3], fit(USUAL).summary().coef[2])

    def test_the_widest_figures_still_fit_the_screen(self):
        self.enterContext(self.quietly())
        rows = [[x * 1e7, x * x * 1e-5, kind, y] for x, kind, y in with_rare("z")]
        summary = fit(lr.Table(rows, ["distance_in_m", "area_in_km2", *NAMES[1:]])).summary()
        self.assertLessEqual(max(map(len, str(summary).splitlines())), 100)


class WhatHasAnEstimate(Case):
    """The figures are R's, for the table whose reference category has one class."""

    def fits(self):
        for kind in lr.LogisticRegression, lr.OrdinalRegression:
            for rare in "az":
                X, y = lr.features_and_labels(with_rare(rare))
                with self.notices("separated"):
                    model = kind().fit(X, y)
                yield rare, model, X, y

    def test_intervals_for_rows(self):
        path = Path(self.enterContext(tempfile.TemporaryDirectory()), "model.json")
        for rare, model, _, _ in self.fits():
            model.save(path)
            for asked in model, lr.load_model(path):
                intervals = asked.predict_interval([[2, "c"], [2, rare]])
                self.close(intervals, [0.313013274, 0.682905927, None, None])

    def test_residuals(self):
        for _, model, X, y in self.fits():
            report = figures(lr.residuals(model, X, y))
            self.assertEqual(report[-2:], [[None] * 4] * 2)
            self.close(sum(leverage for _, _, leverage, _ in report[:-2]), 3)
            grouped = figures(lr.residuals(model, X, y, [1] * len(y)))
            self.close(grouped[0], [-0.051976927, -0.052186513, 0.443655311, 0.000968097], 1e-5)

    def test_profile_intervals(self):
        for rare, model, X, y in self.fits():
            _, x, *kinds = figures(lr.profile_intervals(model, X, y))
            self.close(x, [0.4252, 1.4347], within=1e-3)  # R interpolates these.
            expected = [None] * 4 if rare == "a" else [-1.5277, 0.5742, None, None]
            self.close(kinds, expected, within=1e-3)

    def test_marginal_effects(self):
        for rare, model, X, _ in self.fits():
            x, *kinds = figures(lr.marginal_effects(model, X))
            self.close(x[0], 0.173998147)
            self.assertEqual([effect is None for effect, _ in kinds], [rare == "a", True])

    def test_a_profile_of_three_classes(self):
        rows = [[x, 0, y] for x, y in noisy_rows(60, 1, 3)]
        separated = [*rows, [0.5, 1, 2], [-0.5, 1, 2]]
        with self.notices("column 2=1 \\(2 rows\\) can rule out a class"):
            report = lr.profile_intervals(fit(separated), *lr.features_and_labels(separated))
        plain = [[x, y] for x, _, y in rows]
        expected = lr.profile_intervals(fit(plain), *lr.features_and_labels(plain))
        self.close(figures(report[:2] + report[3:5]), figures(expected), 1e-5)
        self.assertEqual(figures(report)[5], [None, None])
