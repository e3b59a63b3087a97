"""A rare category or a wild cell changes only what it touches."""

import random
import tempfile
from pathlib import Path

import logreg_scratch as lr
from tests.helpers import Case, fit, from_counts, noisy_rows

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


def random_table(rng, n_classes):
    """Two columns of categories, of which some are rare, and a number."""
    rows = []
    steepness = rng.choice([1, 1, 50])
    for _ in range(rng.choice([30, 60])):
        x = rng.gauss(0, 1)
        first = rng.choices("abcd", [10, 10, 2, 1])[0]
        second = rng.choices("pq", [4, 1])[0]
        y = int(n_classes * lr.sigmoid(steepness * x + rng.gauss(0, 1.5)) * 0.999)
        rows.append([x, first, second, y])
    return lr.Table([*rows, [0.5, "e", "p", 0]], ["x", "first", "second", "y"])


class OnlyWhatSeparates(Case):
    def test_the_other_columns_have_no_penalty(self):
        """At the optimum, the data's pull on a coefficient balances its penalty."""
        for rare in "az":
            X, y = lr.features_and_labels(with_rare(rare))
            with self.notices("penalty of 1 on kind\\."):
                model = lr.LogisticRegression().fit(X, y)
            errors = [label - p for label, (_, p) in zip(y, model.predict_proba(X))]
            self.close(sum(error * x for error, (x, _) in zip(errors, X)), 0, within=1e-8)
            scores = model.decision_function([[0, kind] for kind in ("b", "c", rare)])
            for kind, z in zip(("b", "c", rare), scores):
                pull = sum(error for error, row in zip(errors, X) if row[1] == kind)
                self.close(pull, z - sum(scores) / 3, within=1e-8)

    def test_so_too_where_only_the_search_finds_it(self):
        """x tells the class unless it is 0, and there `other` decides as in a plain fit."""
        undecided = [[0, other, y] for other, y in from_counts((0, 30, 10), (5, 10, 30))]
        rows = undecided + [[x, 5 * (x % 2), int(x > 0)] for x in range(-50, 51) if x]
        with self.notices("separated: column 1 can.*on column 1\\."):
            model = fit(rows)
        X, y = lr.features_and_labels(rows)
        errors = [label - p for label, (_, p) in zip(y, model.predict_proba(X))]
        self.close(sum(error * row[1] for error, row in zip(errors, X)), 0, within=1e-5)

    def test_a_copy_of_a_separating_column_is_penalized_too(self):
        rows = [[x, 2 * x, int(x > 0)] for x in range(-5, 6)] + [[0, 0, 1]]
        with self.notices("collinear", "every column"):
            self.assertLess(max(map(abs, fit(rows).coef_[0])), 1)

    def test_a_wild_cell_and_a_rare_category(self):
        rows = with_rare("z")
        rows.append([999_999, "b", 1])
        with self.quietly():
            model = fit(rows)
        self.close(model.coef_[0][0], model.summary().coef[1], 0.02)

    def test_a_wild_cell_does_not_set_the_units_of_the_penalty(self):
        for values in range(60), [1, 2, 3, 4] * 15:
            middle = sum(values) / 60
            rows = [[x, int(x > middle)] for x in values]
            with self.quietly():
                clean, wild = fit(rows), fit([*rows, [1e7, 1]])
            self.close(wild.coef_, clean.coef_, 0.02)

    def test_a_wild_cell_beside_very_many_rare_categories(self):
        rows = [[x, f"town {i % 150}", y] for i, (x, y) in enumerate(noisy_rows(400, 1))]
        with self.quietly():
            clean, wild = fit(rows), fit([*rows, [1e10, "town 0", 1]])
        self.close(wild.coef_[0][0], clean.coef_[0][0], 0.001)

    def test_noise_does_not_keep_a_sharp_boundary_from_being_found(self):
        rng = random.Random(0)
        rows = []
        for _ in range(300):
            marks = [rng.gauss(0, 1), rng.gauss(0, 1)]
            grade = min(3, max(0, int(2 + sum(marks))))
            rows.append([*marks, *rng.choices(["no", "yes"], k=6), grade])
        with self.notices("separated"):
            model = fit(rows[:200])
        self.assertGreater(model.score(*lr.features_and_labels(rows[200:])), 0.92)


class Names(Case):
    def test_renaming_a_category_changes_no_prediction(self):
        self.enterContext(self.quietly())
        rng = random.Random(0)
        all_terms = [
            None,
            ["x", "first", "second", "first:second"],
            ["x", "first", "second", "second:x"],
            ["first", "second:first", "x"],
        ]
        for turn in range(24):
            kind, n_classes = [
                (lr.LogisticRegression, 2),
                (lr.LogisticRegression, 3),
                (lr.OrdinalRegression, 3),
            ][turn % 3]
            table = random_table(rng, n_classes)
            new_names = dict(zip("abcdepq", [*rng.sample("abcde", 5), "q", "p"]))
            renamed = table.with_rows([[new_names.get(cell, cell) for cell in r] for r in table])
            chances = []
            for rows in table, renamed:
                X, y = lr.features_and_labels(rows)
                model = kind(terms=all_terms[turn % 4]).fit(X, y)
                self.assertTrue(model.separated_)
                chances.append(model.predict_proba(X))
            with self.subTest(turn):
                self.close(*chances, within=1e-5)

    def test_a_fold_predicts_as_a_whole_fit_does(self):
        self.enterContext(self.quietly())
        rng = random.Random(1)
        for n_classes in 2, 2, 2, 3, 3, 3:
            table = random_table(rng, n_classes)
            quick = lr.as_algorithm(lr.LogisticRegression(), probabilities=True)(table, table)
            whole = fit(table).predict_proba(lr.features_and_labels(table)[0])
            self.close(quick, [p[1] if n_classes == 2 else p for p in whole])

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
