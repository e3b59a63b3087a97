"""The Python that a page's Run and Check call. peers/check_running.py drives it in a browser."""

import re
import sys
import tempfile
import warnings
from contextlib import chdir
from html import unescape
from unittest import TestCase
from unittest.mock import patch

from examples.pages.live import output, receive, session
from tests.helpers import ROOT

EXERCISES = ROOT / "examples" / "exercises"


def words(html):
    return unescape(re.sub(r"<[^>]*>", "", html))


class Cells(TestCase):
    def setUp(self):
        self.enterContext(warnings.catch_warnings())
        self.enterContext(chdir(self.enterContext(tempfile.TemporaryDirectory())))
        session.history.clear()

    def shown(self, *codes):
        """What the last cell that ran showed."""
        *_, last = session.run_cells("lesson.py", list(codes))
        return words(last["html"])

    def test_running_again_gives_what_running_from_the_top_gives(self):
        for above, cell in [
            ("rows = [1]", "rows.append(2); print(rows)"),
            ("n = 1", "n += 1; print(n)"),
            ("a = []; b = a", "a.append(1); print(b)"),
            ("import random; random.seed(1)", "print(random.random())"),
            ("import random; draw = random.Random(1).random", "print(draw())"),
            ("rows = []\ndef add(): rows.append(1)", "add(); print(rows)"),
            ("def add(rows=[]): rows.append(1); return rows", "print(add())"),
            ("add = (lambda rows: lambda: rows.append(1) or rows)([])", "print(add())"),
            ("rows = []\ndef add(to=rows): to.append(1)", "add(); print(rows)"),
            ("def f(): f.calls += 1\nf.calls = 0", "f(); print(f.calls)"),
            ("from dataclasses import field", "print(field(default_factory=list).init)"),
            ("numbers = (k for k in range(9))", "print(next(numbers))"),
            ("class Box: rows = []", "Box.rows.append(1); print(Box.rows)"),
            ("import io; file = io.StringIO('a b')", "print(file.read(1))"),
            ("import warnings", "warnings.warn('Gaps'); warnings.simplefilter('ignore')"),
            ("pass", "print('x' in globals()); x = 1"),
        ]:
            with self.subTest(above):
                first = self.shown("pass", above, cell)
                self.assertTrue(first)
                self.assertNotIn("Error", first)
                self.assertEqual(self.shown("pass", above, cell), first)

    def test_cells_above_run_again_only_if_they_or_those_above_them_changed(self):
        stamp = "import os; stamp = os.urandom(8).hex(); half = (lambda k: lambda x=(): k)(2)"
        first = self.shown("x = 1", stamp, "print(stamp)")
        self.assertEqual(self.shown("x = 1", stamp, "print(stamp + '')"), first)
        self.assertNotEqual(self.shown("x = 2", stamp, "print(stamp)"), first)

    def test_a_name_goes_when_its_line_does(self):
        self.shown("x = 1", "print(x)")
        self.assertIn("NameError", self.shown("y = 1", "print(x)"))

    def test_the_librarys_function_comes_back_when_the_line_that_replaced_it_goes(self):
        start = "import logreg_scratch as lr\n"
        self.assertEqual(self.shown(start + "lr.sigmoid = abs", "print(lr.sigmoid(0))"), "0")
        self.assertEqual(self.shown(start, "print(lr.sigmoid(0))"), "0.5")

    def test_a_cell_that_failed_half_way_leaves_nothing_behind(self):
        self.shown("rows = []", "rows.append(1); 1 / 0")
        self.assertEqual(self.shown("rows = []", "print(rows)"), "[]")

    def test_an_error_shows_the_students_lines_and_none_of_ours(self):
        above = "import logreg_scratch as lr\ndef fit():\n    lr.LogisticRegression().fit([], [])"
        self.assertRegex(
            self.shown(above, "print('before')\nfit()", "print('after')"),
            r"^before\nCell 2, line 2\n    fit\(\)\n"
            r"Cell 1, line 3, in fit\n    lr\.Logistic.*\nDataError: .*$",
        )

    def test_a_folded_cell_that_fails_lets_the_next_run_and_names_each_line(self):
        codes = ["def draw():\n    1 / 0", "x = 1; draw()", "print(x)"]
        for _ in range(2):
            news = [one for one in session.run_cells("lesson.py", codes, [1]) if "html" in one]
            self.assertEqual([one["finished"] for one in news], [True, False, True])
            self.assertEqual(news[1]["lines"], [(1, 1), (0, 2)])
            self.assertEqual(words(news[2]["html"]), "1")

    def test_the_last_line_is_shown_as_in_a_notebook(self):
        for code, expected in [
            ("1\n'a'", "'a'"),
            ("print(1)", "1"),
            ("'\u03a3';  # Not shown.", ""),
            ("if True:\n    1", ""),
            ("from logreg_scratch import Report\nReport([{'<b>': 1}])", "<b>1"),
            (
                "import logreg_scratch as lr\nlr.Table",
                "<class 'logreg_scratch.tables.table.Table'>",
            ),
            ("# Nothing", ""),
        ]:
            with self.subTest(code):
                self.assertEqual(self.shown(code), expected)

    def test_what_is_printed_and_what_the_library_is_doing_are_told_as_they_come(self):
        told = []
        self.enterContext(patch.object(output, "listeners", [told.append]))
        rows = "[[k, k % 3 == 0] for k in range(30)]"
        self.shown(f"import logreg_scratch as lr\nprint('a')\nlr.evaluate_algorithm({rows})")
        self.assertEqual(told[0], {"live": "printed", "text": "a"})
        tasks = [news["text"] for news in told if news["live"] == "task"]
        self.assertEqual(tasks[-2:], ["Cross-validating, fold 5 of 5", ""])

    def test_a_file_that_is_opened_again_is_read_again_and_one_that_is_removed_is_gone(self):
        self.addCleanup(receive, {})
        for files, expected in [
            ({"a.csv": b"first"}, "^first$"),
            ({"a.csv": b"second"}, "^second$"),
            ({}, "(?s)FileNotFoundError.*Open a file"),
        ]:
            receive(files)
            self.assertRegex(
                self.shown(
                    "import pathlib; text = pathlib.Path('a.csv').read_text()", "print(text)"
                ),
                expected,
            )

    def test_other_ways_to_fail(self):
        for code, expected in [
            ("x = 1\nif x\n    pass", r"^Cell 1, line 2\n    if x\n        \^\nSyntaxError"),
            ("raise SystemExit('<b>')", r"line 1\n.*\nSystemExit: <b>$"),
            ("print(1)\nreturn 2", r"^Cell 1, line 2\n    return 2\n.*\nSyntaxError"),
            ("import warnings\nfor k in range(999): warnings.warn(str(k))", "first 300 results"),
            ("input()", "cannot ask for input"),
            ("def f(): f()\nf()", r"^(.*\n){10}RecursionError"),
            ("for k in range(99999): print(k)", r"\n\.\.\. and more\. Only the first"),
        ]:
            with self.subTest(code):
                self.assertRegex(self.shown(code), expected)


class Marks(TestCase):
    RIGHT = "import math\ndef sigmoid(z):\n    return 0.5 + math.tanh(z / 2) / 2\n"

    def setUp(self):
        self.enterContext(patch("sys.path", [*sys.path, str(EXERCISES)]))
        from examples.pages.live import marks

        self.marks = marks
        self.enterContext(chdir(self.enterContext(tempfile.TemporaryDirectory())))

    def verdicts(self, last, **boxes):
        found = self.marks.mark(boxes, last)
        return {news["name"]: (news["state"], words(news["html"])) for news in found}

    def test_right_wrong_and_unwritten(self):
        found = self.verdicts("predict", sigmoid=self.RIGHT, predict="def predict(a, b): 1 / 0\n")
        self.assertEqual(found["load_csv"][0], "unwritten")
        self.assertEqual(found["sigmoid"], ("right", "Right"))
        self.assertRegex(found["predict"][1], r'(?s)^Not right.*ZeroDiv.*mine.py", line 4')

    def test_an_imported_answer_is_not_right(self):
        found = self.verdicts("sigmoid", sigmoid="from logreg_scratch import sigmoid\n")
        self.assertEqual(found["sigmoid"][0], "wrong")
        self.assertIn("not yours", found["sigmoid"][1])

    def test_a_box_that_is_not_python_costs_no_other_box(self):
        found = self.verdicts("sigmoid", imports="\n\n", load_csv="def (\n", sigmoid=self.RIGHT)
        self.assertRegex(found["load_csv"][1], r"(?s)mine.py, line 3\n    def \(.*SyntaxError")
        self.assertEqual(found["sigmoid"][0], "right")

    def test_a_failing_line_outside_the_functions_is_shown(self):
        found = self.verdicts("sigmoid", imports="import maths\n", sigmoid=self.RIGHT)
        self.assertRegex(found["sigmoid"][1], r"(?s)^Right.*No module named 'maths'")

    def test_a_syntax_error_quotes_the_box_and_not_an_earlier_version(self):
        self.verdicts("sigmoid", sigmoid=self.RIGHT)
        found = self.verdicts("sigmoid", sigmoid="import math\ndef sigmoid(score)\n    pass\n")
        self.assertIn("mine.py, line 2\n    def sigmoid(score)\n", found["sigmoid"][1])

    def test_an_error_quotes_the_latest_version(self):
        for line in "return 1 / 0", "return 2 / 0":
            found = self.verdicts("sigmoid", sigmoid=f"def sigmoid(z):\n    {line}\n")
            self.assertIn(line, found["sigmoid"][1])
