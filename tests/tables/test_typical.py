"""A wild cell moves no fill, and a far-off value gets a notice."""

import random
import statistics
import tempfile
from pathlib import Path

import logreg_scratch as lr
from tests.helpers import BASE, Case, fit


def ages(n_rows=60):
    rng = random.Random(0)
    drawn = [rng.randint(20, 80) for _ in range(n_rows - 2)] + [20, 80]
    rows = [[age, int(rng.random() < lr.sigmoid((age - 50) / 10))] for age in drawn]
    return lr.Table(rows, ["age", "bought"])


class Fills(Case):
    def test_a_gap_gets_the_median_however_wild_one_cell_is(self):
        self.enterContext(self.quietly())
        rows = [*ages(), [1e7, 1]]
        median = statistics.median(age for age, _ in rows)
        gap, middle = fit(rows).predict_proba([[None], [median]])
        self.assertEqual(gap, middle)
        gap, middle = lr.logistic_probabilities(rows, [[None, None], [median, None]])
        self.assertEqual(gap, middle)

    def test_weights_count_as_repeated_rows(self):
        self.enterContext(self.quietly())
        rng = random.Random(0)
        X, y = lr.features_and_labels(ages(12))
        for _ in range(20):
            weights = [rng.randint(1, 3) for _ in X]
            median = statistics.median(x for [x], w in zip(X, weights) for _ in range(w))
            for scale in 1, 0.1:
                model = lr.LogisticRegression(l2=1).fit(X, y, [scale * w for w in weights])
                self.assertEqual(model.predict_proba([[None]]), model.predict_proba([[median]]))


class FarValues(Case):
    def test_a_code_among_ages_is_named_and_used_as_it_is(self):
        table = ages()
        table += [[999, 0]] * 3
        for call in fit, lambda t: lr.held_out_predictions(t, n_epoch=2, seed=1):
            with self.notices(r"age has 999 \(usually 2\d to [78]\d\)"):
                call(table)
        with self.quietly():
            self.assertLess(fit(table).coef_[0][0], 0)

    def test_a_code_on_a_scale_of_few_values(self):
        scales = [0, 1], [0, 0, 0, 0, 1], [0, 1, 1, 1, 1], [1, 2, 3], range(1, 6), range(1, 10)
        for scale in scales:
            for code in 99, 999, -99:
                rows = [[x, y] for x in scale for y in (0, 1) * 5] + [[code, 0], [code, 1]]
                with self.subTest((scale, code)), self.notices(f"has {code} "):
                    fit(rows)

    def test_a_series_of_doses_is_not_far_off(self):
        for doses in [1, 10, 100], [0, 1, 10, 100, 1000], [0, 0.1, 0.3, 1, 3, 10], [0, 500]:
            rows = [[dose, y] for dose in doses for y in (0, 1) * 5]
            self.close(fit(rows).predict_proba([[doses[-1]]]), [0.5, 0.5])

    def test_a_new_row_that_was_not_scaled(self):
        table = ages()
        lr.normalize_dataset(table, lr.dataset_minmax(table))
        path = Path(self.enterContext(tempfile.TemporaryDirectory())) / "model.json"
        fit(table).save(path)
        for call in (
            lambda: fit(table).predict([[35]]),
            lambda: lr.load_model(path).predict_proba([{"age": "35"}]),
            lambda: lr.logistic_regression(table, [[0.5, None], [35, None]]),
        ):
            with self.notices(r"age has 35 \(usually 0 to 1\)"):
                call()

    def test_long_tails_and_rare_amounts_are_not_far_off(self):
        for seed in range(40):
            rng = random.Random(seed)
            n_rows = rng.choice([50, 300, 1000])
            rows = [
                [rng.lognormvariate(0, 1), rng.lognormvariate(8, 0.5) * (i % 7 == 0), i % 2]
                for i in range(n_rows)
            ]
            self.assertEqual(len(fit(rows, l2=1).predict([row[:-1] for row in rows])), n_rows)

    def test_a_logged_column_may_span_any_range(self):
        table = lr.Table([*([x + 1, y] for x, y in BASE)], ["dose", "y"])
        self.assertEqual(fit(table, terms=["log(dose)"]).predict([[1e6]]), [1])

    def test_the_bundled_tables_are_quiet(self):
        with self.notices("Gaps"):
            lr.evaluate_algorithm(lr.load_penguins(), n_epoch=1, seed=1)
        for seed in range(3):
            lr.evaluate_algorithm(lr.load_breast_cancer(), n_epoch=1, seed=seed)
