"""A gap or a wild cell changes only what it touches, and a far-off value gets a notice."""

import random
import statistics
import tempfile
from pathlib import Path

import logreg_scratch as lr
from tests.helpers import BASE, BASE_COEF, Case, fit, load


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


class GapsInAGroup(Case):
    def survey(self, n_asked, n_not_asked, n_answered=0, names=("female", "male")):
        """Only the first group was asked the question, but for `n_answered` of the second."""
        rng = random.Random(0)
        rows = [[names[0], rng.randint(0, 4), int(i % 5 > 0)] for i in range(n_asked)]
        rows += [
            [names[1], rng.randint(0, 4) if i < n_answered else None, int(i % 10 < 4)]
            for i in range(n_not_asked)
        ]
        return lr.Table(rows, ["sex", "births", "y"])

    def test_a_group_that_was_not_asked_is_not_lost(self):
        for names in ("female", "male"), (0, 1):
            for n_not_asked in 50, 10:  # A large group, and a small one.
                with self.notices(f"over half of the rows with sex={names[1]}", "Gaps were filled"):
                    model = fit(self.survey(300, n_not_asked, names=names))
                with self.notices("Gaps were filled"):
                    self.close(model.predict_proba([[names[1], None]]), [0.6, 0.4])

    def test_a_small_group_that_keeps_a_third_of_its_rows_is_fitted_as_in_r(self):
        with self.notices(r"left out of the fit \(20 of 330\)"):
            self.assertNotIn(None, fit(self.survey(300, 30, n_answered=10)).summary().std_error)

    def test_a_few_rows_do_not_cost_the_standard_errors(self):
        with self.quietly():
            self.assertEqual(fit(self.survey(40, 3)).summary().rows_dropped, 3)


class FarValues(Case):
    def test_a_code_among_ages_is_named_and_used_as_it_is(self):
        table = ages()
        table += [[999, 0]] * 3
        for call in fit, lambda t: lr.held_out_predictions(t, n_epoch=2, seed=1):
            with self.notices(r"age has 999 \(usually 2\d to [78]\d\)"):
                call(table)
        with self.quietly():
            self.assertLess(fit(table).coef_[0][0], 0)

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
