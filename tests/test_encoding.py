"""Text, gaps, identifiers and names, through the models and the tutorial alike."""

import math

import logreg_scratch as lr
from tests.helpers import BASE, BASE_COEF, Case, fit, from_counts, load

COLOURS = from_counts(("red", 7, 3), ("blue", 3, 7))


def numbered(name, **options):
    """A file sorted by label, so that its row number gives the label away."""
    rows = sorted(BASE, key=lambda row: row[-1])
    return load(
        f"{name},x,y\n" + "".join(f"{i},{x},{y}\n" for i, (x, y) in enumerate(rows)), **options
    )


class Encoding(Case):
    def test_categories(self):
        model = fit(COLOURS)
        self.assertEqual(model.terms_, ["column 1=red"])
        self.close(model.predict_proba([[" RED"], ["blue"]]), [[0.7, 0.3], [0.3, 0.7]])
        with self.notices("Not in the training rows.*green"):
            self.assertEqual(model.predict([["green"]]), [1])

    def test_numbers_left_as_text_by_the_csv_module(self):
        self.close(fit([[str(x), str(y)] for x, y in BASE]).summary().coef, BASE_COEF)
        with self.refuses("Row 41, column 1: 'oops'"):
            fit([*BASE, ["oops", 1]])

    def test_gaps_are_filled_from_the_training_rows(self):
        model = fit(BASE)
        with self.notices("Gaps.*column 1"):
            chances = model.predict_proba([[None], [math.nan], [1.5], [10]])
        self.assertEqual(chances[:2], [chances[2]] * 2)

    def test_dropping_gaps_ignores_the_columns_that_are_left_out(self):
        rows = [[f"name {i}" if i % 4 else None, *row] for i, row in enumerate([*BASE, [None, 1]])]
        with self.notices("identifiers.*column 1", "gaps were left out"):
            summary = fit(rows, missing="drop").summary()
        self.close(summary.coef, BASE_COEF)
        self.assertEqual((summary.n_rows, summary.rows_dropped, summary.gaps_filled), (40, 1, 0))

    def test_row_numbers_are_no_features(self):
        for name in (
            "id",
            "PassengerId",
            "PATIENT_ID",
            "rownames",
            "Student No.",
            "S/N",
            "",
            "Unnamed: 0",
        ):
            with self.subTest(name), self.notices("identifiers"):
                self.close(fit(numbered(name)).summary().coef, BASE_COEF)

    def test_an_id_with_two_rows_for_each_person(self):
        table = lr.Table([[i // 2, *row] for i, row in enumerate(BASE)], ["id", "x", "y"])
        with self.notices("identifiers"):
            self.close(fit(table).summary().coef, BASE_COEF)

    def test_true_is_one_in_any_spelling(self):
        for no, yes in ("FALSE", "TRUE"), (False, True):
            model = fit(from_counts((no, 7, 3), (yes, 3, 7)))
            self.close(model.predict_proba([[True], ["true"], [1.0]]), [0.3, 0.7] * 3)

    def test_a_measurement_that_counts_up_stays(self):
        for table in numbered("dose"), numbered("amount_paid"), numbered("id", features=[0, 1]):
            with self.notices("separated"):
                self.assertEqual(len(fit(table).terms_), 2)

    def test_dates_are_no_categories(self):
        with self.notices("Dates"):
            self.assertEqual(
                fit([[f"2024-01-0{x + 1}", x, y] for x, y in BASE]).terms_, ["column 2"]
            )

    def test_one_notice_for_all_folds_at_the_users_line(self):
        with self.notices("Gaps(?=.*sex).*bill_length_mm") as caught:
            scores = lr.evaluate_algorithm(lr.load_penguins(), n_epoch=10, seed=1)
        self.assertEqual(caught[0].filename, __file__)
        self.assertGreater(min(scores), 90)

    def test_new_rows_are_matched_by_name(self):
        pima = lr.load_pima()
        model, row = fit(pima), pima[0][:-1]
        text = f"note,{','.join(pima.columns[-2::-1]).upper()}\nhi,{','.join(map(str, row[::-1]))}"
        for rows in load(text, label=False), [dict(sorted(zip(pima.columns, row)))]:
            self.assertEqual(model.predict_proba(rows), model.predict_proba([row]))
        with self.refuses("No column is named 'bmi'"):
            model.predict(load(text.replace("BMI", "mass"), label=False))
        with self.notices("by position"):
            fit(BASE).predict(load("x\n1\n", label=False))

    def test_the_limit_holds_after_encoding(self):
        with self.refuses("20 million cells"):
            fit([[f"c{i % 3000}", i % 7 == 0] for i in range(9000)], categorical=[0])
