"""The exercises' page in Chromium: it shows what happened, and agrees with the checker."""

import csv
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.exercises.test_check import FOLDER, SOLUTION
from tests.exercises.test_exercises import add_the_readmes_exercise
from tests.helpers import ROOT
from tests.peers.handout import PYODIDE
from tests.peers.running import CODES, RunningCase

SIGMOID = "def sigmoid(z):\n    return 0.5 + math.tanh(z / 2) / 2"
ACCURACY = "def accuracy_metric(a, b):\n    return 100 * sum(x == y for x, y in zip(a, b)) / len(a)"


class PageCase(RunningCase):
    def setUp(self):
        super().setUp()
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.agrees = True
        self.page.on("dialog", lambda dialog: dialog.accept() if self.agrees else dialog.dismiss())
        self.visit("exercises.html")

    def box(self, name):
        return self.page.locator(f".box[data-name={name}]")

    def shown(self, name):
        return self.box(name).locator(".results").text_content()

    def check(self, name, code):
        return self.run_code(code, self.box(name))

    def ticks(self):
        return self.page.locator(".progress .right").all_text_contents()

    def open(self, code):
        (self.home / "opened.py").write_text(code, "utf-8")
        self.page.set_input_files("#file", self.home / "opened.py")
        self.page.wait_for_function("!document.querySelector('#file').value")

    def download(self):
        """The file, and what the page says of it."""
        with self.page.expect_download() as started:
            self.page.get_by_text("Download mine.py").first.click()
        started.value.save_as(self.home / "mine.py")
        score = self.page.locator(".score").first
        expect(score).not_to_contain_text("Working out")
        self.wait()
        return self.home / "mine.py", score.text_content()

    def teachers_marks(self, path):
        command = [sys.executable, FOLDER / "check.py", path, "--output", self.home / "marks.csv"]
        subprocess.run(command, check=True, capture_output=True)
        (row,) = csv.DictReader((self.home / "marks.csv").read_text("utf-8-sig").splitlines())
        return row, [name for name in list(row)[3:-3] if row[name] == "1"]


class Showing(PageCase):
    def test_a_print_shows_wherever_it_is(self):
        self.write("import math\nprint('from the <top>')", self.box("imports"))
        for code, expected in [
            ("def sigmoid(z):\n    print(-z)\n    raise NotImplementedError", "^Not written.*-2.0"),
            (SIGMOID.replace("\n", "\n    print(-z)\n"), r"^Rightsigmoid\(2.0\) printed:\s+-2.0$"),
            ("def sigmoid(z):\n    print(-z)\n    return 0", "^Not right.*-2.0"),
            (f"{SIGMOID}\nprint('half is', sigmoid(0))", "^Righthalf is 0.5$"),
        ]:
            with self.subTest(code):
                self.assertRegex(self.check("sigmoid", code), f"(?s){expected}")
        self.assertEqual(self.shown("imports"), "from the <top>")

    def test_a_tick_lasts_as_long_as_the_code_that_it_rests_on(self):
        self.write("import math", self.box("imports"))
        self.check("sigmoid", SIGMOID)
        self.write("def predict(row, b):\n    not finished", self.box("predict"))
        self.assertEqual(self.ticks(), ["sigmoid"])
        self.page.reload()
        self.assertEqual((self.ticks(), self.shown("sigmoid")), (["sigmoid"], "Right"))

        self.write("", self.box("imports"))
        self.assertEqual(self.page.locator(".right").count(), 0)
        self.page.reload()
        self.assertEqual(self.page.locator(".right").count(), 0)

        self.check("accuracy_metric", f"import math\n{ACCURACY}")
        self.assertEqual(self.ticks(), ["sigmoid", "accuracy_metric"])
        self.write(ACCURACY, self.box("accuracy_metric"))
        self.assertEqual(self.ticks(), [])

    def test_a_mended_box_loses_its_error(self):
        for name, broken, mended in [
            ("imports", "import math,", "import math"),
            ("imports", "import math, maths", "import math"),
            ("experiments", "print(sigmoid(2)", "pass"),
        ]:
            with self.subTest(broken):
                self.write(broken, self.box(name))
                self.assertIn(f"Mend {name} too", self.check("sigmoid", SIGMOID))
                self.assertIn("Error", self.shown(name))
                self.write(mended, self.box(name))
                self.assertEqual(self.check("sigmoid", SIGMOID), "Right")
                self.assertEqual(self.shown(name), "")

    def test_check_leaves_what_the_scratch_box_printed(self):
        self.assertEqual(self.check("experiments", 'if __name__ == "__main__": print(42)'), "42")
        self.check("accuracy_metric", ACCURACY)
        self.assertEqual(self.shown("experiments"), "42")

    def test_a_return_at_the_margin_gets_one_diagnosis(self):
        for code in "def sigmoid(z):\n    p = 0.5\nreturn p", "def sigmoid(z):\nreturn 0.5":
            mistakes = re.findall(r"Likely mistake \((.*)\)", self.check("sigmoid", code))
            self.assertEqual(mistakes, ["indentation"])

    def test_advice_names_nothing_that_the_page_lacks(self):
        said = self.check("sigmoid", "def sigmod(z):\n    return 0")
        said += self.check("sigmoid", "def sigmoid(z):\n    while True: pass")
        self.assertRegex(said, r"(?s)no function called sigmoid.*endless loop")
        self.open(SOLUTION.partition("def mean_loss")[0])
        self.page.click("#finale .main")
        self.wait()
        said += self.page.text_content("#finale .results")
        self.assertIn("Optional: write mean_loss", said)
        self.assertNotRegex(said, r"seconds|starter\.py|notebook")


class Agreeing(PageCase):
    def test_the_ticks_and_the_download_agree_with_the_checker_on_imperfect_files(self):
        without_hints = "import math, random\n"
        for name, code, required in [
            ("imports", without_hints, 10),
            ("imports", f"{without_hints}random.seed = 1\nmath.log = 1", 10),
            ("imports", "import math", 9),
            ("mean_loss", "def mean_loss(d, b):\n    for row in d:", 10),
            ("experiments", 'if __name__ == "__main__":\n    print(sigmoid(2)', 10),
            ("sigmoid", 'def sigmoid(z):\n    """Unclosed\n    return 0.5', 9),
            ("sigmoid", f"{SIGMOID}\nprint(sigmoid(2)", 10),
            ("sigmoid", f" {SIGMOID}", 9),
            ("predict", "from logreg_scratch import predict", 9),
            ("predict", "def predict(row, b):\n    z = b[0]\nreturn z", 9),
        ]:
            with self.subTest(code):
                self.open(SOLUTION)
                self.write(code, self.box(name))
                mine, said = self.download()
                row, right = self.teachers_marks(mine)
                self.assertEqual((row["required"], right), (str(required), self.ticks()))
                self.assertIn(f"scores {required} of 10", said)
                self.assertNotIn("3.11", said)

    def test_it_warns_of_just_those_lines_that_python_3_11_cannot_run(self):
        self.write("import math", self.box("imports"))
        newer = [
            'x = f"{"a"}"',
            "x = f\"{'\\n'.join([])}\"",
            'x = f"{z\n}"',
            'x = f"""{z  # Why\n}"""',
            'x = f"{f\'{"a"}\'}"',
            'x = t"{z}"',
            "type Score = float",
            "try: pass\n    except KeyError, TypeError: pass",
            "x = math.sumprod([1], [1])",
        ]
        older = [
            'x = f"{\'a\'}\\n{z:>{3}} \\"#"',
            'x = f"""{"a"} {z\n}\n"""',
            "x = f\"{f'{z}'} {'#'}\" f'{z!r}'",
        ]
        for line in newer + older:
            with self.subTest(line):
                said = self.check("sigmoid", SIGMOID.replace("\n", f"\n    {line}\n"))
                self.assertRegex(said, "^Right")
                self.assertEqual("needs a newer Python" in said, line in newer)
                if sys.version_info[:2] == (3, 11):
                    right = self.teachers_marks(self.download()[0])[1]
                    self.assertEqual(right, [] if line in newer else ["sigmoid"])

        self.write(SIGMOID.replace("\n", f"\n    {newer[0]}\n"), self.box("sigmoid"))
        mine, said = self.download()
        number = int(re.search(r"may score less.*line (\d+)", said)[1])
        self.assertEqual(mine.read_text().split("\n")[number - 1].strip(), newer[0])


class Keeping(PageCase):
    def test_answers_that_version_0_4_stored_are_still_there(self):
        self.page.evaluate(
            "code => localStorage.setItem('logreg_scratch mine.py accuracy_metric', code)", ACCURACY
        )
        self.page.reload()
        self.expect_code(ACCURACY, self.box("accuracy_metric"))

    def test_reset_can_be_undone_after_a_reload(self):
        self.write(SIGMOID, self.box("sigmoid"))
        self.box("sigmoid").get_by_text("Reset").click()
        self.page.reload()
        self.box("sigmoid").get_by_text("Undo reset").click()
        self.expect_code(SIGMOID, self.box("sigmoid"))

    def test_a_file_replaces_no_work_without_asking(self):
        self.write(SIGMOID, self.box("sigmoid"))
        self.agrees = False
        self.open(SOLUTION)
        self.expect_code(SIGMOID, self.box("sigmoid"))

    def test_the_page_can_be_cleared_once_the_latest_work_is_downloaded(self):
        fresh = self.page.evaluate(CODES)
        self.page.evaluate("localStorage.setItem('a lesson', 'an edit')")
        table = {"name": "table.csv", "mimeType": "text/csv", "buffer": b"x,y"}
        self.page.set_input_files("#reader-file", table)
        expect(self.page.locator("#opened-files")).to_contain_text("table.csv")
        clear = self.page.get_by_role("button", name="Clear this page")
        self.write(SIGMOID, self.box("sigmoid"))
        self.box("sigmoid").get_by_text("Reset").click()
        self.download()
        self.check("accuracy_metric", ACCURACY)
        clear.click()
        self.assertIn("Download mine.py first", self.wait())

        mine, _ = self.download()
        self.agrees = False
        clear.click()
        self.expect_code(ACCURACY, self.box("accuracy_metric"))
        self.agrees = True
        with self.page.expect_navigation():
            clear.click()
        self.assertEqual((self.page.evaluate(CODES), self.ticks()), (fresh, []))
        self.assertEqual(self.page.evaluate("Object.keys(localStorage)"), ["a lesson"])
        self.assertEqual(
            self.page.evaluate("readerFiles.ready.then(() => readerFiles.all.size)"), 0
        )
        self.open(mine.read_text("utf-8"))
        self.expect_code(ACCURACY, self.box("accuracy_metric"))

    def test_a_download_waits_for_no_endless_loop_and_is_scored_afterwards(self):
        self.write(ACCURACY, self.box("accuracy_metric"))
        self.write('while __name__ == "__main__": pass', self.box("experiments"))
        self.box("experiments").locator(".main").click()
        with self.page.expect_download():
            self.page.get_by_text("Download mine.py").first.click()
        self.page.click("#status button")
        expect(self.page.locator(".score").first).to_contain_text("scores 1 of 10")


class WithoutPython(PageCase):
    packed = False

    def test_the_download_needs_no_network(self):
        self.write(SIGMOID, self.box("sigmoid"))
        mine, said = self.download()
        self.assertIn(SIGMOID, mine.read_text("utf-8"))
        self.assertIn("not marked", said)


class OwnWork(PageCase):
    def visit(self, name):
        """A teacher's course, with the README's exercise and no solution."""
        project = self.home / "project"
        for part in "examples", "logreg_scratch", "data":
            shutil.copytree(ROOT / part, project / part)
        add_the_readmes_exercise(project / "examples" / "exercises")
        command = [sys.executable, project / "examples" / "course.py", self.home / "built"]
        command += ["--no-solution", "--pyodide", PYODIDE]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        self.page.goto((self.home / "built" / name).as_uri())

    def test_the_new_exercise_is_marked_and_the_library_stands_in(self):
        self.assertEqual(list(self.home.glob("built/**/solution.py")), [])
        self.open(re.sub(r"(?s)def sigmoid.*(?=def predict)", "", SOLUTION))
        self.assertIn("odds upside down", self.check("odds", "def odds(p): return (1 - p) / p"))
        self.assertEqual(self.check("odds", "def odds(p): return p / (1 - p)"), "Right")
        self.assertIn("scores 10 of 11, and has the optional mean_loss", self.download()[1])
