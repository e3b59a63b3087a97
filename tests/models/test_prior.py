"""What predicts where the classes are separated."""

import math
import random
from statistics import pstdev

import logreg_scratch as lr
from tests.helpers import Case, fit, from_counts, noisy_rows
from tests.models.test_separation import with_rare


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


def pull_of_prior(w, n_rows, n_slopes):
    """The slope of log(1 + (w / s)^2)."""
    s = 2.5 * math.sqrt(min(1, n_rows / (10 * n_slopes)))
    return 2 * w / (s * s + w * w)


class Optimum(Case):
    """At the optimum, the rows' pull on each slope balances the prior's."""

    def setUp(self):
        self.enterContext(self.quietly())

    def test_numbers_and_flags_with_many_rows_or_few(self):
        for n_rows, n_classes in (90, 2), (16, 2), (90, 3), (20, 3):
            rows = [[a, b, 0, y] for a, b, y in noisy_rows(n_rows, 2, n_classes)]
            X, y = lr.features_and_labels([*rows, [0.5, 1.0, 7, 1], [0.1, 0.0, 7, 1]])
            model = lr.LogisticRegression().fit(X, y)
            columns = list(zip(*X))
            changes = [2 * pstdev(columns[0]), 2 * pstdev(columns[1]), 7]
            for k, slopes in zip(model.classes_[::-1], model.coef_[::-1]):
                errors = [(label == k) - p[k] for label, p in zip(y, model.predict_proba(X))]
                self.close(sum(errors), 0, within=1e-4)
                for column, slope, change in zip(columns, slopes, changes):
                    pull = sum(error * x / change for error, x in zip(errors, column))
                    self.close(pull, pull_of_prior(slope * change, len(y), 3), within=1e-3)

    def test_ranks(self):
        """The pull of the three flagged rows is found by finite differences."""
        X, y = [[0]] * 30 + [[1]] * 3, [0, 1, 2] * 10 + [2] * 3
        model = lr.OrdinalRegression().fit(X, y)
        [w] = model.coef_
        up, down = (model.predict_proba([[1 + nudge / w]])[0][2] for nudge in (1e-5, -1e-5))
        self.close(3 * math.log(up / down) / 2e-5, pull_of_prior(w, 33, 1), within=1e-3)

    def test_the_reference_category_has_a_slope_too(self):
        """Some intercept must leave each of the three kinds a slope that balances its pull."""
        for rare in "az":
            X, y = lr.features_and_labels(with_rare(rare))
            model = lr.LogisticRegression().fit(X, y)
            errors = [label - p for label, (_, p) in zip(y, model.predict_proba(X))]
            kinds = "b", "c", rare
            pulls = [sum(e for e, row in zip(errors, X) if row[1] == kind) for kind in kinds]
            scores = model.decision_function([[0, kind] for kind in kinds])
            misses = []
            for intercept in (min(scores) + k / 2000 for k in range(4000)):
                priors = [pull_of_prior(z - intercept, len(y), 4) for z in scores]
                misses.append(math.dist(pulls, priors))
            self.assertLess(min(misses), 1e-3)

    def test_weights_and_counts_are_repeated_rows_and_shares_are_not_fewer_rows(self):
        rows = from_counts((0, 50, 40), (1000, 0, 2))
        expected = fit(rows).predict_proba([[0], [1000]])
        for X, y, weights in [
            ([[0], [0], [1000]], [0, 1, 1], [50, 40, 2]),
            ([[0], [1000]], [(40, 50), (2, 0)], None),
            (*lr.features_and_labels(rows), [1 / 92] * 92),
        ]:
            model = lr.LogisticRegression().fit(X, y, weights)
            self.close(model.predict_proba([[0], [1000]]), expected)


class Predictions(Case):
    def test_all_of_a_few_is_likelier_than_all_but_one(self):
        self.enterContext(self.quietly())
        for n_sick in 4, 10, 100:
            for k in 2, 5, 12:
                model = fit(from_counts(("no", 200 - n_sick, n_sick), ("yes", 0, k)))
                self.assertGreater(model.predict_proba([["yes"]])[0][1], (k - 1) / k)

    def test_one_pure_category_hardly_moves_another(self):
        rows = from_counts(("clerk", 190, 10), ("miner", 2, 4), ("pilot", 1, 0))
        with self.notices("pilot"):
            self.close(fit(rows).predict_proba([["miner"]])[0][1], 4 / 6, within=0.07)

    def test_rare_flags_beat_guessing(self):
        rng = random.Random(0)
        effects = [rng.gauss(0, 1.5) for _ in range(60)]
        X = [[float(rng.random() < 0.05) for _ in effects] for _ in range(1200)]
        y = [int(rng.random() < lr.probability(x, [0, *effects])) for x in X]
        with self.notices("separated"):
            model = lr.LogisticRegression().fit(X[:200], y[:200])
        self.assertLess(lr.log_loss(y[200:], model.predict_proba(X[200:])), 0.66)

    def test_a_copy_of_a_separating_column_shares_its_slope(self):
        rows = [[x, 2 * x, int(x > 0)] for x in range(-5, 6)] + [[0, 0, 1]]
        with self.notices("collinear", "separated"):
            [[slope, slope_of_double]] = fit(rows).coef_
        self.close(slope, 2 * slope_of_double)

    def test_renaming_changes_nothing_where_the_penalty_has_many_low_points(self):
        self.enterContext(self.quietly())
        rng = random.Random(0)
        rows = []
        for _ in range(60):
            marks = [rng.gauss(0, 1), rng.gauss(0, 1)]
            grade = "ABCDE"[min(4, max(0, int(2.5 + sum(marks))))]
            rows.append([*marks, *rng.choices(["no", "yes"], k=60), rng.choice("pqr"), grade])
        new_names = {"no": "without", "yes": "with", "p": "z", "A": "F"}
        renamed = [[new_names.get(cell, cell) for cell in row] for row in rows]
        one, other = (fit(r).predict_proba([row[:-1] for row in r]) for r in (rows, renamed))
        self.close([[*p[1:], p[0]] for p in one], other, within=1e-3)

    def test_a_wild_cell_and_a_rare_category(self):
        rows = with_rare("z")
        rows.append([999_999, "b", 1])
        with self.quietly():
            clean, model = fit(rows[:-1]), fit(rows)
        self.close(model.coef_[0][0], clean.coef_[0][0], 0.02)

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

    def test_breast_cancer(self):
        rows = lr.load_breast_cancer()
        chances = lr.as_algorithm(lr.LogisticRegression(), probabilities=True)
        with self.notices("separated"):
            held_out = lr.held_out_predictions(rows, chances, seed=1)
        labels = [row[-1] == "malignant" for row in rows]
        self.assertLess(lr.log_loss(labels, held_out), 0.1)
        self.assertGreater(lr.accuracy_metric(labels, [p >= 0.5 for p in held_out]), 97)

    def test_one_mistyped_category_costs_next_to_nothing(self):
        rng = random.Random(0)
        pairs = [(x := rng.gauss(100, 30), x + rng.gauss(0, 1)) for _ in range(200)]
        rows = [[a, b, "ab"[i % 2], b > a + rng.gauss(0, 1)] for i, (a, b) in enumerate(pairs)]
        X, y = lr.features_and_labels(rows)
        with self.notices("separated"):
            model = fit([*rows, [100, 101, "c", True]])
        self.close(model.score(X, y), fit(rows).score(X, y), within=0.02)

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
