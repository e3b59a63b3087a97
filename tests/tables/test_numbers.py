"""Numbers that a loader easily gets wrong."""

import csv
import io
import random

from tests.helpers import Case, column, fit, load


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
