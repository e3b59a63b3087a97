"""The report on a reader's own table agrees with the command, and says what does not apply."""

import ast
import csv
import io
import os
import re
import shutil
import subprocess
import sys
from contextlib import chdir, redirect_stdout
from math import exp
from pathlib import Path

from logreg_scratch.__main__ import main
from tests.helpers import BASE, BASE_COEF, ROOT, from_counts, noisy_rows
from tests.lessons.running import EXAMPLES, Example, cells

REPORT = EXAMPLES / "your_data.py"
PENGUINS = str(ROOT / "data" / "penguins.csv")
LAST_WORDS = "nothing to predict.\n"


def save(name, header, rows, encoding="utf-8"):
    with open(name, "w", newline="", encoding=encoding) as file:
        csv.writer(file).writerows([header.split(","), *rows])
    return name


class YourData(Example):
    def setUp(self):
        super().setUp()
        self.enterContext(chdir(self.folder))
        self.enterContext(self.quietly())

    def report(self, file, **choices):
        choices = {"FILE": file, "LABEL": None} | choices
        edits = [("Set", name, repr(value)) for name, value in choices.items()]
        return self.script("your_data", edits=edits)

    def agrees_with_the_command(self, report, *words):
        with redirect_stdout(io.StringIO()) as out:
            self.assertEqual(main([*words, "--full"]), 0)
        for ours, theirs in [
            (r"in each fold: (.*)", r"Folds: (.*)"),
            (r"\nAccuracy +([\d.]+)%", r"Mean accuracy: ([\d.]+)%"),
            (r"\nAccuracy +\S+% +([\d.]+)%", r"Baseline.*?([\d.]+)%"),
            (r"\nLog loss +([\d.]+)", r"Mean log loss: ([\d.]+)"),
            (r"\nAUC +([\d.]+)", r"Mean AUC: ([\d.]+)"),
            (r"(?s)actual \\ predicted.*?\n\n", r"(?s)actual \\ predicted.*?\n\n"),
            (r"(?s)\nterm .*?R-squared \S+", r"(?s)\nterm .*?R-squared \S+"),
        ]:
            self.assertEqual(re.findall(ours, report.printed), re.findall(theirs, out.getvalue()))
        self.assertIn("\nLog loss", report.printed)

    def test_its_first_cell_holds_only_the_choices(self):
        first = next(code for kind, code in cells(REPORT.read_text("utf-8")) if not kind)
        choices = {s.targets[0].id: ast.literal_eval(s.value) for s in ast.parse(first).body}
        self.assertEqual(
            list(choices), ["FILE", "LABEL", "POSITIVE", "COLUMNS", "OPTIONS", "NEW_FILE"]
        )

    def test_a_copy_finds_the_penguins_in_an_installed_library(self):
        shutil.copytree(ROOT / "logreg_scratch", "site/logreg_scratch")
        shutil.copytree(ROOT / "data", "site/logreg_scratch/data")
        words = [sys.executable, "-S", "-B", shutil.copy(REPORT, ".")]
        environment = os.environ | {"PYTHONPATH": "site"}
        done = subprocess.run(words, env=environment, capture_output=True, text=True, check=True)
        self.assertRegex(done.stdout, r"(?s)^333 rows.*Positive class: male")

    def test_a_missing_file_is_not_taken_for_a_bundled_one(self):
        with self.assertRaises(FileNotFoundError):
            self.report("penguins.csv")

    def test_the_penguins(self):
        r = self.script("your_data")
        self.agrees_with_the_command(r, PENGUINS, "--label", "sex")
        for name in "classes", "roc", "calibration", "odds_ratios":
            self.assertIn(f"your_{name}.svg", r.printed)

    def test_chosen_columns_and_the_earlier_class_as_the_positive_one(self):
        r = self.report(PENGUINS, LABEL="sex", POSITIVE="female", COLUMNS=["island", "body_mass_g"])
        flags = "--label sex --positive female --features island,body_mass_g"
        self.agrees_with_the_command(r, PENGUINS, *flags.split())
        self.assertLess(r.ratios["body_mass_g"], 1)

    def test_three_classes(self):
        rows = [[x, label] for x, _ in noisy_rows(30, 1) for label in "aab" + "bc" * (x > 0)]
        file = save("three.csv", "x,y", rows[:100])
        r = self.report(file, POSITIVE="a")
        self.agrees_with_the_command(r, file)
        for what in "POSITIVE does not apply", "ROC curve needs two", "calibration plot needs two":
            self.assertIn(what, r.printed)

    def test_text_gaps_and_an_identifier(self):
        rows = [
            [i, None if i % 10 == 0 else x, "red" if i % 3 else "blue", label]
            for i, (x, label) in enumerate(BASE)
        ]
        file = save("mixed.csv", "id,dose,colour,y", rows)
        r = self.report(file)
        self.agrees_with_the_command(r, file)
        self.assertEqual(
            [list(column.values()) for column in r.columns],
            [
                ["id", "identifier", 0, 40, "-"],
                ["dose", "numbers", 4, 4, "0 to 3"],
                ["colour", "text", 0, 2, "-"],
            ],
        )

    def test_separated_classes(self):
        file = save("apart.csv", "x,y", [[x / 2, int(x >= 10)] for x in range(20)])
        r = self.report(file)
        self.agrees_with_the_command(r, file)
        self.assertRegex(r.printed, r"No interval.*: x\n")
        self.assertTrue(r.printed.endswith(LAST_WORDS))

    def test_a_class_that_is_never_predicted_and_that_some_folds_lack(self):
        file = save("rare.csv", "x,y", from_counts((0, 24, 1), (1, 23, 2)))
        r = self.report(file)
        self.agrees_with_the_command(r, file)
        self.assertIn("No row was predicted as 1.", r.printed)

    def test_a_table_that_cannot_be_cross_validated_still_gets_its_summary(self):
        for rows, cause in [
            (from_counts((0, 5, 0), (1, 5, 1), (2, 5, 0)), "single row"),
            (from_counts((0, 1, 1), (1, 1, 1)), "5 folds need"),
        ]:
            r = self.report(save("few.csv", "x,y", rows))
            self.assertRegex(r.printed, f"(?s)cannot be cross-validated.*{cause}.*Intercept")
            self.assertTrue(r.printed.endswith(LAST_WORDS))

    def test_a_second_file_is_read_as_the_first_and_gets_predictions(self):
        rows = [[x, ["né", "sí"][label]] for x, label in BASE]
        save("old.csv", "größe,y", rows, "cp1252")
        save("new.csv", "größe", [[0], [3]], "cp1252")
        self.report("old.csv", NEW_FILE="new.csv", OPTIONS={"encoding": "cp1252", "text": ["y"]})
        lines = Path("new-predictions.csv").read_text("utf-8").splitlines()
        _, low, high = csv.reader(lines)
        self.assertEqual([low[0], high[0]], ["né", "sí"])
        self.close(float(low[2]) / float(low[1]), exp(BASE_COEF[0]))
