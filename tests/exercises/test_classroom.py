"""Marking a class: every hand-in is accounted for, and none can change another's marks."""

import csv
import io
import os
import signal
import subprocess
import sys
import unittest
import zipfile

from logreg_scratch.models import predictions
from tests.exercises.test_check import (
    ALL_RIGHT,
    FOLDER,
    SOLUTION,
    TEN,
    InAFolder,
    all_but,
    notebook,
)

# isort: split
# Importing the checker has put its folder on the path.
from marking import classroom
from marking.exercises import EXERCISES

NONE_RIGHT = "0" * 11
SIGMOID = "import math\ndef sigmoid(z): return (1 + math.tanh(z / 2)) / 2\n"
ONLY_SIGMOID = "00001000000"
CHECKER = [sys.executable, "-S", "-B", FOLDER / "check.py"]


class Class(InAFolder):
    def hand_in(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text, "utf-8")

    def table(self, files, *words):
        """Each file's marks as one string, each file's note, and the lines on standard error."""
        self.hand_in(files)
        done = self.launch(*words)
        self.assertEqual(done.returncode, 0, done.stderr)
        header, *rows = csv.reader(done.stdout.splitlines())
        self.assertEqual(header, ["file", *EXERCISES, "right", "note"])
        marks, notes = {}, {}
        for name, *points, right, note in rows:
            self.assertEqual(points.count("1"), int(right))
            marks[name] = "".join(points)
            notes[name] = note
        return marks, notes, done.stderr.splitlines()


class Marks(Class):
    def test_one_students_trouble_costs_only_that_student_and_has_its_reason(self):
        dying = "import os\ndef accuracy_metric(a, p): os._exit(0)"
        meddling = "import math, os\nmath.exp = None\nos.write(1, b'hi')\nopen('last.py', 'w')"
        looping = "def predict(row, b):\n    while True: pass"
        cases = {
            "exits.py": ("import sys\nsys.exit()\n" + SOLUTION, ALL_RIGHT, "SystemExit at line 2"),
            "dies.py": (SOLUTION + dying, "11111110000", "^accuracy_metric crashed"),
            "csv.py": (meddling, NONE_RIGHT, "^Every exercise: not written"),
            "loops.py": (SIGMOID + looping, ONLY_SIGMOID, "predict: ran out of time"),
            "unreadable.py": (SIGMOID + "def (", NONE_RIGHT, r"^Syntax error at line 3: [\w ]+.$"),
            "raises.py": ("\ndef sigmoid(z): 1 / 0", NONE_RIGHT, "ZeroDivisionError at line 2"),
            "cells.ipynb": (notebook(TEN, "x = ("), all_but("mean_loss"), "cell 3, line 1"),
            "renamed.py": (notebook(SOLUTION), ALL_RIGHT, "^$"),
            "script.ipynb": (SOLUTION, ALL_RIGHT, "^$"),
            "last.py": (SOLUTION, ALL_RIGHT, "^$"),
        }
        files = {name: text for name, (text, _, _) in cases.items()}
        marks, notes, said = self.table(files, "--seconds", "1", *files, "absent.py")
        for name, (_, points, note) in cases.items():
            self.assertEqual(marks[name], points, name)
            self.assertRegex(notes[name], note)
        self.assertIn("Not marked", notes["absent.py"])
        named = [line.split(":")[0] for line in said]
        troubled = ["exits.py", "dies.py", "unreadable.py", "cells.ipynb", "absent.py"]
        self.assertEqual(named, troubled)

    def test_a_process_that_is_stuck_is_ended(self):
        files = {"a.py": SIGMOID + "import time\ndef predict(row, b): time.sleep(600)"}
        marks, notes, _ = self.table(files, "--seconds", "0.1", ".")
        self.assertEqual(marks, {"a.py": ONLY_SIGMOID})
        self.assertIn("predict ran out of time, and no exercise after it", notes["a.py"])

    def test_classmates_lend_nothing_and_hide_nothing(self):
        files = {
            "ann.py": "from statistics import mean\nmean([1])\n" + SIGMOID,
            "bob.py": "from ann import *",
            "statistics.py": "",
            "group/cat.py": SIGMOID,
            "group/dan.py": "from cat import *",
            "eve/helpers.py": "from math import tanh\ndef curve(z): return (1 + tanh(z / 2)) / 2",
            "eve/mine.py": "from helpers import curve\ndef sigmoid(z): return curve(z)",
        }
        marks, notes, _ = self.table(files, ".")
        with_a_mark = [name for name in marks if marks[name] != NONE_RIGHT]
        self.assertEqual(with_a_mark, ["ann.py", "eve/mine.py", "group/cat.py"])
        self.assertNotIn("Outside the functions", notes["ann.py"])
        self.assertIn("No module named 'ann'", notes["bob.py"])
        self.assertIn("sigmoid: not the student's own code", notes["group/dan.py"])

    def test_every_file_of_a_course_sites_export_is_accounted_for(self):
        marked = ["A_1_file/mine.py", "B_2_file/MINE.PY", "C_3_file/work/mine.py.txt", "loose.py"]
        skipped = ["A_1_file/._mine.py", "D_4_file/essay.pdf", "index.html"]
        files = dict.fromkeys([*marked, *skipped, "A_1_file/.ipynb_checkpoints/a.py"], SIGMOID)
        files["E_5_file/MINE.IPYNB"] = notebook(SIGMOID)
        with zipfile.ZipFile(self.folder / "fay.zip", "w") as archive:
            archive.writestr("mine.py", SIGMOID)
        marks, notes, said = self.table(files, ".")
        expected = dict.fromkeys([*marked, "E_5_file/MINE.IPYNB"], ONLY_SIGMOID)
        self.assertEqual(marks, expected | {"D_4_file": NONE_RIGHT, "fay.zip": NONE_RIGHT})
        self.assertIn("no .py or .ipynb file", notes["D_4_file"])
        self.assertIn("unpack it first", notes["fay.zip"])
        named = {line.split(":")[0] for line in said if "Skipped, because" in line}
        self.assertEqual(named, {*skipped, "A_1_file/.ipynb_checkpoints"})
        self.assertIn("unpack it first", self.launch("fay.zip").stdout)

    def test_an_empty_folder_or_no_time_is_refused(self):
        self.assertIn("no .py or .ipynb file", self.launch(".").stderr)
        self.assertIn("no file or folder", self.launch("absent", "--output", "a.csv").stderr)
        self.assertIn("must be above 0", self.launch("--seconds", "0", "a.py").stderr)


class Output(Class):
    def test_names_that_would_upset_a_spreadsheet_or_a_console(self):
        names = ["=1+1.py", "ann;=1+1;.py", "b, c.py", "\u674e.py"]
        marks, _, _ = self.table(dict.fromkeys(names, ""), ".")
        self.assertEqual(list(marks), ["'=1+1.py", "ann;'=1+1;.py", "b, c.py", "\\u674e.py"])

    def test_text_is_kept_from_running_as_in_predictions(self):
        for cell in "=a", " +a", "@a", "-a", "a;=b", 'a; "-b', "\uff1da", "a=b", "a\n\x1b", "é":
            self.assertEqual(classroom.as_text(cell), predictions.as_text(cell))

    def test_the_file_is_utf_8_with_the_mark_that_excel_needs(self):
        self.hand_in({"Łukasz.py": SIGMOID})
        for path in ".", ".", "Łukasz.py":  # Earlier marks are replaced, even among the hand-ins.
            done = self.launch(path, "--output", "marks.csv")
            self.assertEqual((done.returncode, done.stdout), (0, ""))
            text = (self.folder / "marks.csv").read_text("utf-8")
            header, row = csv.reader(io.StringIO(text))
            self.assertEqual((header[0], row[0], row[-2]), ("\ufefffile", "Łukasz.py", "1"))

    def test_no_hand_in_is_replaced(self):
        files = {"in/a.py": SIGMOID, "in/b/table.csv": "x,y", "mine.py": SIGMOID}
        self.hand_in(files)
        os.link(self.folder / "in/a.py", self.folder / "link.csv")
        for name in [*files, "link.csv"]:
            done = self.launch("in", "--output", name)
            self.assertEqual(done.returncode, 2)
            self.assertIn("would be lost", done.stderr)
        self.assertEqual({name: (self.folder / name).read_text() for name in files}, files)

    def test_a_path_that_cannot_be_written_is_refused_before_any_marking(self):
        self.hand_in({"a.py": "def ("})
        done = self.launch(".", "--output", "nowhere/marks.csv")
        self.assertEqual((done.returncode, done.stderr.count("\n")), (2, 1))
        self.assertIn("could not be written", done.stderr)


@unittest.skipUnless(os.name == "posix", "needs signals and a limit on the size of files")
class Endings(Class):
    def test_ctrl_c_leaves_the_earlier_marks(self):
        self.hand_in({"in/a.py": "def (", "in/b.py": "while True: pass", "marks.csv": "earlier"})
        with subprocess.Popen(
            [*CHECKER, "in", "--output", "marks.csv"],
            cwd=self.folder,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            self.assertIn(b"a.py", process.stderr.readline())
            process.send_signal(signal.SIGINT)
            said = process.stderr.read()
        self.assertEqual((process.returncode, said.count(b"\n")), (130, 1))
        self.assertEqual(sorted(os.listdir(self.folder)), ["in", "marks.csv"])
        self.assertEqual((self.folder / "marks.csv").read_text(), "earlier")

    def test_a_closed_pipe(self):
        self.hand_in({"a.py": ""})
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for path in self.folder, self.folder / "a.py":
            done = subprocess.run([*CHECKER, path], stdout=writer, stderr=subprocess.PIPE)
            self.assertEqual((done.returncode, done.stderr.count(b"\n")), (2, 1))

    def test_a_full_disk(self):
        import resource

        self.hand_in({"in/a.py": "", "marks.csv": "earlier"})
        done = subprocess.run(
            [*CHECKER, "in", "--output", "marks.csv"],
            cwd=self.folder,
            capture_output=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        )
        self.assertEqual((done.returncode, done.stderr.count(b"\n")), (2, 1))
        self.assertEqual((self.folder / "marks.csv").read_text(), "earlier")
