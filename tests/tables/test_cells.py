"""What a cell means."""

import logreg_scratch as lr
from tests.helpers import Case, column, load


class Cells(Case):
    def test_gaps(self):
        markers = ["", "?", "NA", "n/a", "NaN", "null", "#DIV/0!", "#N/A", "-"]
        self.assertEqual(column(1, *markers), [1] + [None] * 9)
        self.assertEqual(column("None", "-", "+", "-", "NA"), ["None", "-", "+", "-", None])

    def test_numbers(self):
        self.assertEqual(
            column("\N{MINUS SIGN}2", "1e3", "+.5", "1 234.5"), [-2, 1000, 0.5, 1234.5]
        )
        self.assertEqual(column("3,700", "5,950", decimal=","), [3.7, 5.95])

    def test_one_bad_cell_never_makes_categories(self):
        for cell in "inf", "1e999", "2024_01", "12 kg", "5%", "<3", "(4)", "none", "1.2.3":
            with self.subTest(cell), self.refuses("Line 5, column 'x'"):
                column(1, 2, 3, cell, 4)
        with self.refuses("'unknown'"):
            column(1.5, 2.5, *["unknown"] * 9)

    def test_units(self):
        for form in "{} mm", "{}%", "${}", "{} €", "{}mmHg", "{} per cent":
            with self.subTest(form), self.notices("without their units"):
                self.assertEqual(column(*map(form.format, range(1, 7))), [1, 2, 3, 4, 5, 6])
        with self.notices("without their units"):
            self.assertEqual(column("1 year", "2 years", "3 years"), [1, 2, 3])
        with self.refuses("'300 g'"):
            column("1 kg", "2 kg", "300 g")

    def test_categories_spelled_with_digits(self):
        for cells in ["1st", "2nd", "3rd"], ["0-4", "5-9"], ["1 low", "2 high"]:
            self.assertEqual(column(*cells * 3), cells * 3)
        self.assertEqual(column("01", "1", text=["x"]), ["01", "1"])

    def test_a_scale_with_an_open_end(self):
        ages, years = list(map(str, range(11, 60))), [f"{k} years" for k in range(2, 10)]
        for cells in [
            ["0", "1", "3+"],
            ["<11", *ages, ">59"],
            ["10 or younger", *ages],
            ["never", "1", "2", "3", "4", ">4"] + ["1"] * 9,
            ["< 1 year", *years, "10+ years"],
        ]:
            with self.subTest(cells[0]), self.notices("kept as text.*is a range"):
                self.assertEqual(column(*cells * 3), cells * 3)

    def test_one_error_names_every_column_at_fault(self):
        rows = [[str(i), str(i), str(i), "ab"[i % 2]] for i in range(9)]
        rows[2][0], rows[5][2] = "two", "five"
        with self.refuses(r"Line 4, column 'a': 'two'.*text=\['a', 'c'\].*Line 7.*'five'"):
            load("a,b,c,y\n" + "\n".join(map(",".join, rows)))
        with self.refuses("Row 3, column 1: 'two'.*Row 6, column 3: 'five'"):
            lr.logistic_regression(rows, [])

    def test_titres_are_no_times(self):
        cells = ["1:10", "1:20", "1:40", "1:80", "1:160"]
        self.assertEqual(column(*cells * 3), cells * 3)

    def test_unicode_forms_are_one_category(self):
        self.assertEqual(column("café", "cafe\u0301", "tea"), ["café"] * 2 + ["tea"])

    def test_dates_are_named(self):
        for form in "2024-01-0{}", "{}/2/2024", "0{}.02.24", "{} Jan 2024", "May {}, 2024", "{}:30":
            with self.subTest(form), self.notices("Dates.*: x"):
                column(*map(form.format, range(1, 9)))
