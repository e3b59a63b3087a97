"""A teacher can set their own work, as the exercises' README says."""

import csv
import re
import shutil
import subprocess
import sys

from tests.exercises.test_check import FOLDER, ROOT, SOLUTION, TEN, InAFolder, all_but

# isort: split
# Importing the checker has put its folder on the path.
from marking.exercises import EXERCISES

ODDS = "def odds(p): return p / (1 - p)\n"


def add_the_readmes_exercise(folder):
    """Make its two edits in a copy of the exercises' folder."""
    section = (FOLDER / "README.md").read_text("utf-8").partition("### Adding an exercise")[2]
    function, check = re.findall(r"(?s)```py\n(.*?)```", section)
    for name, line, code in [
        ("starter.py", "if __name__", function),
        ("marking/exercises.py", "OPTIONAL =", check),
    ]:
        text = (folder / name).read_text("utf-8")
        (folder / name).write_text(text.replace(f"\n{line}", f"\n{code}\n\n{line}"), "utf-8")


class OwnWork(InAFolder):
    def setUp(self):
        super().setUp()
        self.copy = self.folder / "course" / "examples" / "exercises"
        shutil.copytree(FOLDER, self.copy)

    def check(self, code, *words):
        self.mine.write_text(code, "utf-8")
        command = [sys.executable, "-S", "-E", "-B", self.copy / "check.py", *words]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        return done.returncode, done.stdout

    def test_the_readmes_exercise_is_required_and_mean_loss_stays_optional(self):
        add_the_readmes_exercise(self.copy)
        status, text = self.check(TEN + ODDS, "mine.py")
        self.assertEqual(status, 0, text)
        self.assertRegex(text, r"(?s)12\. odds +right.*11 of 11 right.*Optional: write mean_loss")

        _, text = self.check((self.copy / "starter.py").read_text("utf-8") + TEN, "mine.py")
        self.assertRegex(text, r"(?s)10 of 11 right.*Next: odds")
        status, text = self.check(TEN + "def odds(p): return (1 - p) / p", "mine.py")
        self.assertEqual(status, 1)
        self.assertRegex(text, r"(?s)odds\(0\.75\).*3\.0.*Likely mistake: odds upside down")

        _, text = self.check(TEN + ODDS, "mine.py", "--feedback", "reports")
        (row,) = csv.DictReader(text.splitlines())
        self.assertEqual([row["odds"], row["mean_loss"], row["required"]], ["1", "0", "11"])

    def test_an_exercise_can_be_made_optional(self):
        add_the_readmes_exercise(self.copy)
        path = self.copy / "marking" / "exercises.py"
        path.write_text(path.read_text().replace("OPTIONAL = [", 'OPTIONAL = ["odds", '))
        status, text = self.check(SOLUTION, "mine.py")
        self.assertEqual(status, 0, text)
        self.assertRegex(text, r"(?s)10 of 10 right.*Epoch 100.*Optional: write odds")

    def test_without_the_solution_a_slip_still_costs_one_mark(self):
        shutil.copytree(ROOT / "logreg_scratch", self.folder / "course" / "logreg_scratch")
        (self.copy / "solution.py").unlink()
        (self.folder / "class").mkdir()
        for name in EXERCISES:
            code = f"{SOLUTION}def {name}(*args): 1 / 0"
            (self.folder / "class" / f"{name}.py").write_text(code, "utf-8")
        rows = list(csv.DictReader(self.check("", "class")[1].splitlines()))
        marks = {row["student"]: "".join(row[name] for name in EXERCISES) for row in rows}
        self.assertEqual(marks, {name: all_but(name) for name in EXERCISES})

        _, text = self.check(SOLUTION + "del sigmoid, predict, normalize_row", "mine.py")
        self.assertIn("7 of 10 right", text)

    def test_the_folder_works_by_itself(self):
        self.assertIn("9 of 10 right", self.check(SOLUTION + "del sigmoid", "mine.py")[1])
        (self.copy / "solution.py").unlink()
        self.assertEqual(self.check(SOLUTION, "mine.py")[0], 0)
