"""Rows that a loader easily gets wrong: headers, footers and stray quotes."""

from tests.helpers import Case, column, load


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
