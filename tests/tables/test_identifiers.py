"""Columns that name the rows cannot leak the label."""

import math
import random

import logreg_scratch as lr
from tests.helpers import Case, fit, load


def sorted_noise(name, ids):
    """A file sorted by label, in which only the order of the rows tells anything."""
    rng = random.Random(0)
    lines = [f"{one},{rng.random():.3f},{2 * i // len(ids)}\n" for i, one in enumerate(ids)]
    return (f"{name},noise,y\n" if name else "") + "".join(lines)


class Identifiers(Case):
    def test_they_cannot_leak(self):
        exact = lr.as_algorithm(lr.LogisticRegression())
        for name, ids in [
            ("X", range(1, 101)),
            ("Sample", range(501, 556)),
            (None, range(100)),
            ("X", sorted(random.Random(0).sample(range(600), 200))),
            ("Sample", range(1, 41)),
            ("patient", [f"P{i // 6}" for i in range(120)]),
            ("IDNumber", [i // 2 for i in range(40)]),
            ("policy_number", range(7, 4007, 100)),
            ("patient_nbr", [i // 2 for i in range(40)]),
            ("Ticket #", range(7, 4007, 100)),
            ("ID", [1000.125 + i for i in range(40)]),
            ("patient_id", [f"P{i // 3}" for i in range(120)]),
            ("UserID", [i // 10 for i in range(200)]),
        ]:
            table = load(sorted_noise(name, ids))
            with self.subTest(name), self.notices(f"identifiers.*{name or 'column 1'}"):
                predicted = lr.held_out_predictions(table, exact, seed=1)
                self.assertLess(lr.accuracy_metric([row[-1] for row in table], predicted), 70)
            with self.notices("identifiers"):
                self.assertEqual(len(fit(lr.train_test_split(table, 0.3, seed=1)[0]).terms_), 1)

    def test_ages_years_and_a_lone_feature_are_no_counters(self):
        for values in range(18, 78), range(1950, 2020), range(0, 500, 5):
            with self.notices("separated"):
                self.assertEqual(len(fit(load(sorted_noise("x", values))).terms_), 2)
        lines = [f"{x},p{x},{x % 3 == 0}\n" for x in range(1, 101)]
        with self.notices("identifiers.*: id"):
            self.assertEqual(fit(load("dose,id,y\n" + "".join(lines))).terms_, ["dose"])

    def test_a_nameless_counter_that_is_asked_for_stays(self):
        text = ",x,y\n" + "".join(f"{i},{i * 7 % 5},{int(i % 3 == 0)}\n" for i in range(60))
        self.assertEqual(fit(load(text, features=[0, 1])).terms_, ["column 1", "x"])

    def test_a_counter_needs_no_name(self):
        with self.notices("identifiers.*keep="):
            rows = [list(row) for row in load(sorted_noise("id", range(100)))]
            rows = [[i, "a" if x > 0.5 else "b", y] for i, x, y in rows]
            self.assertEqual(fit(rows).features_, ["column 2"])

    def test_measurements_stay(self):
        values = random.Random(0).sample(range(900), 60)
        for name in (
            "NO",
            "NO2",
            "winning_bid",
            "financial_aid",
            "uric acid",
            "number of rooms",
            "2019",
        ):
            table = load(sorted_noise(name, values), header=True)
            self.assertEqual(fit(table).terms_, [name, "noise"])
        self.assertEqual(fit([[x, x % 3 == 0] for x in range(1, 101)]).terms_, ["column 1"])

    def test_text_with_thousands_of_values(self):
        rows = [[f"Name{i % 1500}", i % 7, i % 11 < 5] for i in range(6000)]
        with self.notices("identifiers.*Surname"):
            self.assertEqual(fit(lr.Table(rows, ["Surname", "x", "y"])).terms_, ["x"])

    def test_they_keep_their_spelling(self):
        for ids in ["0013", "0014", "0020"], [str(10**19 + k) for k in (1, 2, 3)], ["7", "8", "9"]:
            with self.quietly():
                self.assertEqual([str(row[0]) for row in load(sorted_noise("id", ids))], ids)

    def test_a_column_that_was_rewritten_is_judged_again(self):
        table = load(sorted_noise("Name", [f"{['Mr', 'Ms'][i % 2]} N{i}" for i in range(40)]))
        for row in table:
            row[0] = row[0][:2]
        self.assertEqual(fit(table).terms_, ["Name=Ms", "noise"])

    def test_no_usable_feature(self):
        table = lr.Table([[f"review {i} of soup", i % 2] for i in range(12)], ["review", "y"])
        for call in fit, lr.evaluate_algorithm:
            with self.refuses("No column can serve as a feature: review"):
                call(table)


class AfterScaling(Case):
    def tables(self):
        """Sorted by label, so that the first column gives the label away."""
        rng = random.Random(0)
        for name, ids in [
            ("Student", range(1, 101)),
            ("X", range(1, 101)),
            ("patient_id", [i // 4 for i in range(100)]),
        ]:
            rows = [[who, rng.random(), int(i >= 50)] for i, who in enumerate(ids)]
            yield lr.Table(map(list, rows), [name, "x", "y"])
            yield load(f"{name},x,y\n" + "".join("{},{},{}\n".format(*row) for row in rows))

    def test_they_are_still_known_after_scaling(self):
        for table in self.tables():
            with self.notices("identifiers"):
                before = lr.held_out_predictions(table, n_epoch=5, seed=1)
            lr.normalize_dataset(table, lr.dataset_minmax(table))
            with self.notices("identifiers"):
                self.assertEqual(lr.held_out_predictions(table, n_epoch=5, seed=1), before)
            with self.notices("identifiers"):
                self.assertEqual(fit(table).features_, ["x"])

    def test_their_coefficient_is_zero(self):
        for table in self.tables():
            without = [row[1:] for row in table]
            for l_rate in None, 0.1:
                b0, b1 = lr.coefficients_sgd(without, l_rate, 20)
                with self.notices("identifiers"):
                    self.close(lr.coefficients_sgd(table, l_rate, 20), [b0, 0, b1])
                with self.notices("identifiers"):
                    self.close(list(lr.sgd_epochs(table, l_rate, 20))[-1], [b0, 0, b1])


class WithWeights(Case):
    def test_weights_bring_no_identifier_back(self):
        rng = random.Random(0)
        X = lr.Table([[i, f"name {i}", rng.random()] for i in range(100)], ["X", "who", "noise"])
        y = [i // 50 for i in range(100)]
        for weights in [2] * 100, [0.01] * 100, [50 * (i % 3 == 0) for i in range(100)]:
            with self.notices("identifiers.*X, who"):
                self.assertEqual(lr.LogisticRegression().fit(X, y, weights).terms_, ["noise"])

    def test_grouped_counts_keep_their_columns(self):
        rows = [[f"region {k}", y] for k in range(12) for y in (0, 1)][:-1]
        with self.notices("separated"):
            model = lr.LogisticRegression().fit(*lr.features_and_labels(rows), range(1, 24))
        self.close(model.summary().coef[0], math.log(2))
