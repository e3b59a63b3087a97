"""Cells and rows that a loader easily gets wrong. A reading is taken only where it is certain."""

import csv
import io
import random

import logreg_scratch as lr
from tests.helpers import Case, column, fit, from_counts, load


class Numbers(Case):
    def test_an_exponent_is_no_unit(self):
        for form in "{:.1e}", "{:.18e}", "{:.2E}":
            for scale in 1e-5, 1e6:
                numbers = [k * scale for k in (1.5, 2.5, 3.5, 4.5, 5.5, 6.5)]
                self.close(column(*map(form.format, numbers), ""), [*numbers, None], 1e-12)
        with self.notices("units.*kg"):
            self.assertEqual(column("1.5e3 kg", "2e3 kg", ""), [1500, 2000, None])

    def test_ticked_answers_are_no_decimals(self):
        for delimiter in ",", "\t", "|":
            text = 'answers,mass,y\n"1;2",1.125,0\n1,2.250,1\n"2;3",3.375,1\n'
            with self.notices("answers.*'1,2'.*decimal=','"):
                rows = load(text.replace(",", delimiter).replace(";", ","))
            self.assertEqual(rows, [["1,2", 1.125, 0], ["1", 2.25, 1], ["2,3", 3.375, 1]])
        self.assertEqual(column("1,2", "2,3", decimal=","), [1.2, 2.3])
        self.assertEqual(load("x;y\n1,2;0\n2,3;1\n"), [[1.2, 0], [2.3, 1]])
        self.assertEqual(load('x,y\n"17,1",0\n"0,3",1\n'), [[17.1, 0], [0.3, 1]])
        for cells in ["0,1", "1,2", "2"], ["10,2", "1,2", "3"]:
            with self.notices("list of answers"):
                self.assertEqual(column(*cells), cells)

    def test_one_column_does_not_rescale_another(self):
        with self.refuses("Line 2, column 'mass'.*decimal="):
            load('size,mass,y\n"17,1",1.125,0\n"18,2",2.250,1\n')

    def test_leading_zeros(self):
        with self.notices("kept as text.*0420"):
            self.assertEqual(column("0420", "420", "0420"), ["0420", "420", "0420"])
        self.assertEqual(column("01", "02", "10", "000", "00"), [1, 2, 10, 0, 0])

    def test_an_accountants_minus_is_named(self):
        for cell in "(3.5)", "3.5-":
            with self.refuses("Line 4.*negative"):
                column(1, 2, cell, 4, 5)


class Categories(Case):
    def test_case_matters_in_codes(self):
        for codes in ["AA", "Aa", "aa"], ["B", "b"], ["AaBb", "AABB", "aabb"], ["mW", "MW"]:
            with self.subTest(codes), self.notices("Kept apart"):
                self.assertEqual(column(*codes * 2), codes * 2)
        with self.notices("Kept apart"):
            s = fit(from_counts(("aa", 1, 3), ("AA", 3, 1), ("Aa", 2, 2))).summary()
        self.close(s.odds_ratio, [1 / 3, 3, 9])
        self.assertEqual(lr.accuracy_metric(["B", "b"], ["b", "b"]), 50)

    def test_slips_merge_with_a_notice(self):
        with self.notices("'yes' as 'Yes', 'NO' as 'No', 'Yes.' as 'Yes'.*text="):
            cells = column("Yes", "Yes", "No", "No", "yes", "NO", "Yes.")
        self.assertEqual(cells, ["Yes", "Yes", "No", "No", "Yes", "No", "Yes"])

    def test_text_is_verbatim(self):
        cells = ["NA", "Na", "yes", "Yes", "?", "1.0", "1"]
        self.assertEqual(column(*cells, "", text=["x"]), [*cells, None])
        table = load("x,y\n" + "".join(f"{c},{y}\n" for c in cells for y in (0, 1)), text=["x"])
        self.assertEqual(len(fit(table).terms_), len(cells) - 1)

    def test_a_verbatim_label(self):
        table = load("x,y\n" + "1,NA\n2,EU\n3,NA\n2,NA\n1,EU\n3,EU\n" * 2, text=["y"])
        self.assertEqual(fit(table).classes_, ["EU", "NA"])
        self.assertEqual(lr.evaluate_algorithm(table, lr.zero_rule, 2), [50, 50])

    def test_a_gap_word_among_its_like(self):
        for cells in ["EU", "NA", "APAC"], ["Cl", "Na", "Fe"]:
            with self.notices(r"taken as a gap.*text=\['x'\]"):
                self.assertEqual(column(*cells), [cells[0], None, cells[2]])

    def test_tick_boxes(self):
        for tick in "Yes", 1:
            rows = from_counts((tick, 2, 6), (None, 6, 2))
            with self.notices("ticked and blank"):
                model = fit(rows)
            self.close(
                [model.summary().odds_ratio, model.predict_proba([[None]])], [1 / 3, 9, 0.75, 0.25]
            )
            self.assertIsNotNone(model.summary().std_error[1])
            with self.notices("ticked and blank"):
                self.assertEqual(lr.evaluate_algorithm(rows, n_folds=2, seed=0), [75, 75])

    def test_a_dipstick(self):
        cells = ["-", "1+", "2+", "3+", "4+"] * 4
        self.assertEqual(column(*cells), cells)

    def test_sorted_as_r_sorts(self):
        for pair in ["échec", "succès"], ["-", "+"], ["no", "Yes"], ["<=50K", ">50K"]:
            rows = [[x, pair[y]] for x, y in from_counts((0, 2, 1), (1, 1, 2))]
            self.assertEqual(fit(rows[::-1]).summary().classes, pair)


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


class Rows(Case):
    STATES = "state,score,won\nCA,5,0\nCA,7,1\nNY,6,1\nNY,2,0\n"

    def test_a_last_row_that_is_data(self):
        for last in "SD,4,0", "Average,9,1", "Total,3,1", "SD,,1":
            self.assertEqual(len(load(f"{self.STATES}{last}\n")), 5, last)

    def test_a_last_row_that_is_near_the_mean_by_chance(self):
        self.assertEqual(len(load("state,age,y\nCA,30,no\nNY,50,yes\nSD,40,yes\n")), 3)
        self.assertEqual(len(load("rating,z\nGood,4\nPoor,6\nAverage,5\n", label=False)), 3)

    def test_a_last_row_that_sums_up(self):
        for last in "Total,20,2", "Average,5,0.5", "Mean,5.0,0.5\nSD,2.16,0.58", "# End", "```":
            with self.subTest(last), self.notices("total or a note.*line 6"):
                self.assertEqual(len(load(f"{self.STATES}{last}\n")), 4)

    def test_numbers_as_names(self):
        text = "400.5,401.5,kind\n" + "0.1,0.2,a\n0.3,0.5,b\n" * 3
        with self.refuses("names or data"):
            load(text)
        self.assertEqual(load(text, header=True).columns, ["400.5", "401.5", "kind"])

    def test_r_leaves_the_row_names_unnamed(self):
        for text in (
            '"dose" "y"\n"1" 5 0\n"2" 7 1\n"3" 6 1\n',
            "dose\ty\n1\t5\t0\n2\t7\t1\n3\t6\t1\n",
        ):
            table = load(text)
            self.assertEqual((table.columns, table[1]), (["", "dose", "y"], [2, 7, 1]))

    def test_row_names_without_quotes(self):
        table = load("mpg\tam\nMazda RX4\t21\t1\nValiant\t18.1\t0\nFiat 128\t32.4\t1\n")
        self.assertEqual((table.columns, table[1]), (["", "mpg", "am"], ["Valiant", 18.1, 0]))

    def test_stray_quotes_among_tabs(self):
        for cells in (
            ['" So good', "Fine", 'A gem." Yes'],
            ['"Good', "Fine", 'A gem"'],
            ['"No" way'],
        ):
            self.assertEqual(column("Dull", *cells), ["Dull", *cells])
        self.assertEqual(column("Dull", '"a\nb"'), ["Dull", "a\nb"])

    def test_stray_quotes_swallow_no_rows(self):
        with self.refuses("Line 2.*quote.*line 4"):
            load('item,size,y\n"Big,1,0\nSmall,2,1\nPipe 5",3,0\nNut,4,1\n')

    def test_a_second_header(self):
        with self.refuses("Line 2 is likely a second header"):
            load("smokes,drinks\nResponse,Response\n" + "Yes,No\nNo,Yes\nNo,No\n" * 2)

    def test_names_that_come_again_as_answers(self):
        rows = "".join(f"tea,{'no ' * (i % 2)}milk,cake,2{i},{'ny'[i % 2]}\n" for i in range(9))
        with self.notices("taken as names"):
            self.assertEqual(len(load("tea,milk,cake,age,sugar\n" + rows)), 9)
        with self.refuses("Line 2 is likely a second header"):
            load("a,b,c,d,e\ntea,milk,Response,Years,Response\n" + rows.replace("cake", "1"))

    def test_an_overlong_cell(self):
        with self.refuses("Line 3 has a cell of more than 131,072 characters"):
            load(f"x,y\na,0\n{'b' * 200_000},1\n")

    def test_endless_blank_lines(self):
        with self.refuses("10,000,000 lines"):
            load("x,y\n" + "\n" * 11_000_000)

    def test_tables_are_added_by_name(self):
        one, other = load("a,b,y\n1,2,0\n"), load("B,a,y\n4,3,1\n")
        self.assertEqual(one + other, [[1, 2, 0], [3, 4, 1]])
        with self.refuses("different columns"):
            one += load("a,c,y\n1,2,0\n")
        with self.quietly(), self.refuses("g, kg"):
            load("a,y\n1 kg,0\n") + load("a,y\n900 g,0\n")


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


class RoundTrip(Case):
    def test_gaps_in_each_notation_and_codes_in_which_case_matters(self):
        self.enterContext(self.quietly())
        notations = [repr, "{:.3e}".format, "{:.2E}".format, "{:,.2f}".format, "{:+.2f}".format]
        notations += ["{:.2f} kg".format, "${:,.2f}".format, "{:.2f}%".format, "{:.18e}".format]
        for seed in range(200):
            rng = random.Random(seed)
            write, delimiter = notations[seed % len(notations)], rng.choice(",;\t|")
            marks = str.maketrans(".,", rng.choice([".,", ",."]))
            codes = rng.choice([["AA", "Aa", "aa"], ["B", "b"], ["0420", "420"], ["-", "1+", "2+"]])
            numbers = [rng.randint(101, 999) * rng.choice([1, 100]) / 100 for _ in range(12)]
            rows = [[x, codes[i % len(codes)], "ny"[i % 2]] for i, x in enumerate(numbers)]
            for j in 0, 1:
                rng.choice(rows[3:])[j] = None
            file = io.StringIO()
            writer = csv.writer(file, delimiter=delimiter)
            writer.writerow(["amount", "code", "y"])
            gap = rng.choice(["", "?", "#N/A", "NaN"])
            for x, code, y in rows:
                writer.writerow([gap if x is None else write(x).translate(marks), code or gap, y])
            with self.subTest(seed):
                self.assertEqual(load(file.getvalue()), rows)
                strings = list(csv.reader(io.StringIO(file.getvalue()), delimiter=delimiter))[1:]
                self.close(fit(strings, l2=1).coef_, fit(rows, l2=1).coef_)
