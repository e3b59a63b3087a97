"""Text, gaps, identifiers and names, in training rows and in new ones."""

import math

import logreg_scratch as lr
from tests.helpers import BASE, BASE_COEF, Case, fit, from_counts, load, noisy_rows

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


class NewRows(Case):
    """They are read as the training rows were, and not judged on their own few cells."""

    def trained(self, name, values, **options):
        lines = [f'"{v}",{int(i < k + 1)}\n' for k, v in enumerate(values) for i in range(6)]
        with self.quietly():
            return fit(load(f"{name},y\n" + "".join(lines), **options))

    def chances(self, model, text):
        return [p for _, p in model.predict_proba(load(text, label=False))]

    def test_the_same_categories(self):
        for values, options in [
            (["1 year", "2 years", "monthly", "none"], {}),
            (["01", "02", "03"], {"text": [0]}),
            (["1", "2", "3+"], {}),
            (["NA", "yes", "Yes"], {"text": [0]}),
            (["New York", "San Diego", "Rome"], {}),
            (["Aa", "aa", "AA"], {}),
            (["420", "0420"], {}),
            (["-", "1", "2", "+"], {"text": [0]}),
        ]:
            model = self.trained("x", values, **options)
            with self.subTest(values):
                self.close(self.chances(model, "\n".join(["x", *values[:2]])), [1 / 6, 2 / 6])
                self.close(self.chances(model, f"x\n{values[0]}"), [1 / 6])
                self.close(model.predict_proba([[values[1]]])[0][1], 2 / 6)

    def test_a_labelled_file_of_new_rows(self):
        model = self.trained("plan", ["1 year", "2 years", "monthly", "none"])
        with self.notices("units"):
            X, _ = lr.features_and_labels(load("plan,y\n2 years,0\n1 year,1\n"))
        self.close([p for _, p in model.predict_proba(X)], [2 / 6, 1 / 6])

    def test_a_number_that_fits_two_codes(self):
        with self.refuses("1.1 could be '1.1' or '1.10'"):
            self.trained("x", ["1.1", "1.10"], text=[0]).predict([[1.1]])

    def test_the_same_unit(self):
        model = self.trained("mass", ["1 kg", "2 kg"])
        self.close(
            self.chances(model, "mass\n1 kg\n") + self.chances(model, "mass\n2\n"), [1 / 6, 2 / 6]
        )
        with self.quietly():
            labelled, _ = lr.features_and_labels(load("mass,y\n1000 g,0\n"))
        for rows in load("mass\n1000 g\n", label=False), [["1000 g"]], labelled:
            with self.refuses("in g, but the training rows were in kg"):
                model.predict(rows)

    def test_a_unit_that_training_did_not_have(self):
        with self.refuses("in g, but the training rows had no unit"):
            self.trained("mass", ["1", "2"]).predict([["1 g"]])
        with self.notices("without their units"):  # Bare floats may have had one.
            self.assertEqual(fit(from_counts((1, 2, 1), (2, 1, 2))).predict([["2 g"]]), [1])

    def test_the_same_decimal_mark(self):
        model = self.trained("x", ["1.000,0", "2.000,0"])
        self.close(self.chances(model, "x\n1.000\n2.000\n"), [1 / 6, 2 / 6])
        model = self.trained("x", ["1,125", "22,25"])
        self.close(self.chances(model, 'x,z\n"1,125",1\n'), [1 / 6])

    def test_numbers_that_stand_for_categories(self):
        for values in ["36 months", "60 months"], ["1,000", "2,000"]:
            text = "x,y\n" + "".join(
                f'"{v}",{int(i <= k)}\n' for k, v in enumerate(values) for i in range(6)
            )
            with self.quietly():
                model = fit(load(text), categorical=["x"])
            self.close(self.chances(model, text)[::6], [1 / 6, 2 / 6])

    def test_a_gap_that_may_have_been_a_category(self):
        with self.refuses("gaps may have been a category.*text="):
            self.chances(self.trained("x", ["1", "NA"], text=[0]), "x\n1\nNA\n")

    def test_one_prediction_for_each_row(self):
        self.assertEqual(load("x,z\n1,2\n,\n\n3,4\n", label=False), [[1, 2], [None, None], [3, 4]])
        for gap in "", '""':
            self.assertEqual(load(f"x\n1\n{gap}\n3\n\n", label=False), [[1], [None], [3]])

    def test_a_comment_above_them_is_no_row(self):
        rows = load("# exported, by me, today\n1,2\n3,4\n", label=False, header=False)
        self.assertEqual(rows, [[1, 2], [3, 4]])

    def test_sgd_takes_rows_without_a_label(self):
        train = load("x,z,y\n" + "1,a,no\n2,b,no\n5,a,yes\n6,b,yes\n" * 2)
        for text in "x,z\n1,a\n6,b\n", "note,z,x\nhi,a,1\nho,b,6\n":
            self.assertEqual(lr.logistic_regression(train, load(text, label=False)), ["no", "yes"])

    def test_every_fold_reads_a_column_alike(self):
        """The only words are in one fold, without which the column would pass for numbers."""
        rows = [[cell, y] for cell in ["1", "2"] * 2 + ["none", "all"] for y in "0011"]
        exact, folds = lr.as_algorithm(lr.LogisticRegression()), [range(16, 24)]
        for algorithm in exact, lr.logistic_regression, lambda train, test: exact(train, test):
            with self.notices("Not in the training rows.*all.*none", "no better"):
                self.assertEqual(lr.evaluate_algorithm(rows, algorithm, folds=folds), [50])


class Shortcuts(Case):
    def test_rows_of_numbers_are_not_encoded(self):
        X, y = lr.features_and_labels(noisy_rows(30, 3))
        model = lr.LogisticRegression().fit(X, y)
        quick = model.predict_proba(X), model.predict_proba(list(X))
        self.close(quick, [model.predict_proba([list(map(repr, row)) for row in X])] * 2)
