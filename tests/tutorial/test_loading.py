"""Step 1, called directly."""

import csv
import locale
import tempfile
from pathlib import Path

from logreg_scratch import loading
from tests.helpers import Case


class Loading(Case):
    def test_cells(self):
        for line, delimiter, cells in [
            ("a, b,  c", ",", ["a", "b", "c"]),
            ('a, "b,c"', ",", ["a", "b,c"]),
            ("1,5;2", ";", ["1,5", "2"]),
        ]:
            with self.subTest(line):
                self.assertEqual(list(loading.split_cells([line], delimiter)), [cells])

    def test_a_broken_quote_is_an_error(self):
        for line in '"1"2,0', '"1,0':
            with self.subTest(line), self.assertRaises(csv.Error):
                list(loading.split_cells([line]))

    def test_a_file_is_read_as_written_in_any_locale(self):
        path = Path(self.enterContext(tempfile.TemporaryDirectory())) / "table.csv"
        path.write_bytes('größe,"two\r\nlines"\r\n-1.5,0\r\n\r\n2e3,1\r\n'.encode())
        self.addCleanup(locale.setlocale, locale.LC_CTYPE, locale.setlocale(locale.LC_CTYPE))
        locale.setlocale(locale.LC_CTYPE, "C")
        self.assertEqual(loading.load_csv(path), [[-1.5, 0], [2000, 1]])

    def test_a_first_line_of_numbers_is_a_row(self):
        path = Path(self.enterContext(tempfile.TemporaryDirectory())) / "table.csv"
        for start in "", "\ufeff", "\n", "age,y\n", "2020,y\n":
            path.write_text(f"{start}30,1\n64,0\n", "utf-8")
            self.assertEqual(loading.load_csv(path), [[30, 1], [64, 0]])
