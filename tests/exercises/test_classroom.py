"""Marking a class: every hand-in is accounted for, and none can change another's marks."""

import csv
import io
import os
import shutil
import signal
import subprocess
import sys
import unittest
import zipfile
from pathlib import Path
from unittest import mock

from logreg_scratch.models import predictions
from tests.exercises.test_check import (
    ALL_RIGHT,
    FOLDER,
    ROOT,
    SOLUTION,
    TEN,
    InAFolder,
    all_but,
    notebook,
)

# isort: split
# Importing the checker has put its folder on the path.
from marking import classroom, saving
from marking.exercises import EXERCISES

NONE_RIGHT = "0" * 11
SIGMOID = "import math\ndef sigmoid(z): return (1 + math.tanh(z / 2)) / 2\n"
ONLY_SIGMOID = "00001000000"
EARLIER = "file,load_csv,right,note\na.py,1,1,\n"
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
        self.assertEqual(header, ["file", "student", "id", *EXERCISES, "right", "required", "note"])
        marks, notes = {}, {}
        self.students = [(student, number) for _, student, number, *_ in rows]
        for name, _, _, *points, right, required, note in rows:
            self.assertEqual(points[:10].count("1"), int(required))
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
            "dies.py": (SOLUTION + dying, "11111110000", "because accuracy_metric crashed"),
            "csv.py": (meddling, NONE_RIGHT, "^Every exercise: not written"),
            "loops.py": (SIGMOID + looping, ONLY_SIGMOID, "predict: ran out of time"),
            "unreadable.py": (SIGMOID + "def (", ONLY_SIGMOID, "^Syntax error at line 3: "),
            "raises.py": ("\ndef sigmoid(z): 1 / 0", NONE_RIGHT, "ZeroDivisionError at line 2"),
            "cells.ipynb": (notebook(TEN, "x = ("), all_but("mean_loss"), "cell 3, line 1"),
            "seeds.py": (SOLUTION + "random.seed = 1", ALL_RIGHT, "^$"),
            "base.py": (
                TEN + "def mean_loss(d, b): raise BaseException",
                all_but("mean_loss"),
                "Base",
            ),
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
        self.assertIn("mean_loss: not marked, because predict ran out of time", notes["a.py"])

    def test_classmates_lend_nothing_and_hide_nothing(self):
        files = {
            "ann.py": "from statistics import mean\nmean([1])\n" + SIGMOID,
            "bob.py": "from ann import *",
            "statistics.py": "",
            "cat/friend.py": SIGMOID,
            "cat/mine.py": "from friend import *\ndef predict(row, b): return 0",
            "eve/helpers.py": "from math import tanh\ndef curve(z): return (1 + tanh(z / 2)) / 2",
            "eve/mine.py": "from helpers import curve\ndef sigmoid(z): return curve(z)",
        }
        marks, notes, _ = self.table(files, ".")
        with_a_mark = [name for name in marks if marks[name] != NONE_RIGHT]
        self.assertEqual(with_a_mark, ["ann.py", "cat/friend.py", "eve/mine.py"])
        self.assertNotIn("Outside the functions", notes["ann.py"])
        self.assertIn("No module named 'ann'", notes["bob.py"])
        self.assertIn("sigmoid: not the student's own code", notes["cat/mine.py"])

    def test_every_file_of_a_course_sites_export_is_accounted_for(self):
        marked = ["A_1_file/mine.py", "B_2_file/MINE.PY", "C_3_file/work/mine.py.txt", "loose.py"]
        marked.append("F_6_file/mine.txt")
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


class Exports(Class):
    def test_moodle_gives_each_student_one_line_whatever_else_they_sent(self):
        a, b, c = "in/Student A_31_", "in/Student_B 2nd_32_", "in/Student \u00c7_33_"
        files = {
            a + "assignsubmission_file/mine.py": SIGMOID,
            a + "assignsubmission_file/helpers.py": "x = 1",
            a + "assignsubmission_file/old.zip": "PK\0",
            a + "assignsubmission_onlinetext/onlinetext.html": "Sorry",
            b + "assignsubmission_file_/essay.pdf": "",
            b + "assignsubmission_onlinetext_/onlinetext.html": "",
            c + "assignsubmission_file_mine.py": TEN,
            "in/Student A_34_assignsubmission_file/mine.py": "",
            "in/index.html": "",
            "__MACOSX/in/Student A_31_assignsubmission_file/._mine.py": "",
        }
        for folder in "in", ".":
            marks, notes, _ = self.table(files, folder)
            expected = [("Student A", "31"), ("Student A", "34"), ("Student \u00c7", "33")]
            self.assertCountEqual(self.students, [*expected, ("Student_B 2nd", "32")])
            self.assertEqual(marks[a + "assignsubmission_file/mine.py"], ONLY_SIGMOID)
            self.assertIn("no .py or .ipynb", notes[b + "assignsubmission_file_"])

    def test_canvas_gives_each_student_one_line_whatever_else_they_sent(self):
        files = {
            "studenta_4410_90211_mine.py": "from curve import s\ndef sigmoid(z): return s(z)",
            "studenta_4410_90212_curve.py": SIGMOID.replace("sigmoid", "s"),
            "studenta_4410_90213_essay.pdf": "",
            "._studenta_4410_90211_mine.py": "",
            "studentb_LATE_4411_90214_lab_2_100_final.py": SIGMOID,
            "studentc_4412_90215_essay.pdf": "",
            "studentd_LATE_4413_text.html": "",
            "studente_4414_90216_work.zip": "PK\0",
            "studente_4414_90216_work/mine.py": SIGMOID,
        }
        marks, _, _ = self.table(files, ".")
        self.assertEqual(self.students, [(f"student{x}", f"441{k}") for k, x in enumerate("abcde")])
        self.assertEqual([points.count("1") for points in marks.values()], [1, 1, 0, 0, 1])

    def test_two_attempts_get_two_lines_with_the_better_first(self):
        files = {"a_1_100_mine.py": SIGMOID, "a_1_101_mine-1.py": TEN}
        marks, notes, _ = self.table(files, ".")
        self.assertEqual(list(marks.values()), [all_but("mean_loss"), ONLY_SIGMOID])
        self.assertTrue(all("student's 2 files" in note for note in notes.values()))

    def test_our_own_files_are_not_a_students_work(self):
        for student in "a", "b":
            for part in "logreg_scratch", "examples", "tests":
                shutil.copytree(ROOT / part, self.folder / student / "course" / part)
        ours = (FOLDER / "solution.py").read_text("utf-8")
        files = {
            "a/course/examples/exercises/starter.py": SIGMOID,
            "a/course/logreg_scratch/prediction.py": SIGMOID + "print('Let me see')",
            "a/venv/lib/site-packages/theirs.py": SOLUTION,
            "c/mine.py": ours.replace("\n", "\r\n"),
            "d/solution.py": SIGMOID,
        }
        marks, notes, said = self.table(files, ".")
        self.assertEqual([name for name, _ in self.students], ["a", "b", "c", "d"])
        self.assertEqual([points.count("1") for points in marks.values()], [1, 0, 0, 1])
        self.assertIn("the course's own", notes["c"])
        self.assertIn("the course's own", list(notes.values())[1])
        self.assertLess(len(said), 30)

    def test_a_picture_opens_no_window(self):
        code = "import os\nassert os.environ['MPLBACKEND'] == 'Agg'\n" + SOLUTION
        self.assertEqual(self.table({"a.py": code}, ".")[1], {"a.py": ""})
        self.assertEqual(self.launch("a.py").returncode, 0)


class Feedback(Class):
    def test_each_student_gets_the_report_that_they_would_see(self):
        files = {
            "in/a_1_100_mine.py": SOLUTION,
            "in/b_2_101_mine.py": SIGMOID.replace("+", "-"),
            "in/c_3_102_essay.pdf": "",
        }
        for _ in range(2):
            self.table(files, "in", "--feedback", "in/reports")
            self.assertEqual(len(self.students), 3)
        reports = {one.name: one.read_text("utf-8") for one in self.folder.glob("in/reports/*")}
        self.assertCountEqual(reports, ["a_1.txt", "b_2.txt", "c_3.txt"])
        self.assertIn(self.launch("in/a_1_100_mine.py").stdout, reports["a_1.txt"])
        self.assertIn(self.launch("in/b_2_101_mine.py").stdout, reports["b_2.txt"])
        self.assertIn("no .py or .ipynb file", reports["c_3.txt"])

    def test_namesakes_get_a_report_each(self):
        files = {"one/mine.py": SIGMOID, "two/MINE.py": ""}
        self.table(files, *files, "--feedback", "reports")
        self.assertEqual(len({name.lower() for name in os.listdir(self.folder / "reports")}), 2)

    def test_a_teachers_remarks_are_not_written_over(self):
        self.table({"a.py": SIGMOID}, "a.py", "--feedback", "reports")
        report = self.folder / "reports" / "a.txt"
        edited = report.read_text("utf-8").replace("1 of 10", "Come and see me. 1 of 10")
        report.write_text(edited, "utf-8")
        done = self.launch("a.py", "--feedback", "reports")
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertEqual(report.read_text("utf-8"), edited)


class Output(Class):
    def test_only_earlier_marks_are_replaced_however_excel_saved_them(self):
        for text, is_replaced in [
            (EARLIER, True),
            (EARLIER.replace(",", ";"), True),
            ('\ufeff"file"\t"student"\t"right"\n', True),
            ("", True),
            ("Student,ID,Week 1\nA,1,7\n", False),
            (EARLIER.replace("note", "note,essay"), False),
        ]:
            with self.subTest(text):
                self.hand_in({"a.py": "", "grades.csv": text})
                done = self.launch("a.py", "--output", "grades.csv")
                self.assertEqual(done.returncode, 0 if is_replaced else 2)
                self.assertEqual(
                    (self.folder / "grades.csv").read_text("utf-8") != text, is_replaced
                )

    def test_marks_that_are_open_in_excel(self):
        """Windows lets nobody else write to such a file, or replace it."""
        self.hand_in({"marks.csv": EARLIER})
        path, locked = self.folder / "marks.csv", PermissionError(13, "Permission denied")
        real_open = Path.open

        def open_to_read(file, mode="r", *args, **options):
            if mode != "r":
                raise locked
            return real_open(file, mode, *args, **options)

        with (
            mock.patch.object(Path, "open", open_to_read),
            self.assertRaisesRegex(saving.Refusal, "close it"),
        ):
            saving.require_room_for_marks(path)
        with (
            mock.patch.object(Path, "replace", side_effect=locked),
            self.assertRaises(saving.Refusal) as caught,
        ):
            saving.save_marks([["new", "marks"]], path)
        kept = Path(str(caught.exception).partition("are in ")[2])
        self.assertEqual((kept.read_text("utf-8-sig"), path.read_text()), ("new,marks\n", EARLIER))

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
            self.assertEqual((header[0], row[0], row[-3]), ("\ufefffile", "Łukasz.py", "1"))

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
        self.hand_in({"in/a.py": "def (", "in/b.py": "while True: pass", "marks.csv": EARLIER})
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
        self.assertEqual((self.folder / "marks.csv").read_text(), EARLIER)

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

        self.hand_in({"in/a.py": "", "marks.csv": EARLIER})
        done = subprocess.run(
            [*CHECKER, "in", "--output", "marks.csv"],
            cwd=self.folder,
            capture_output=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        )
        self.assertEqual((done.returncode, done.stderr.count(b"\n")), (2, 1))
        self.assertEqual((self.folder / "marks.csv").read_text(), EARLIER)
