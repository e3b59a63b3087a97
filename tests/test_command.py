import io
import os
import subprocess
import sys
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from statistics import mean
from unittest import mock

import logreg_scratch as lr
from logreg_scratch.__main__ import main

from .helpers import BASE, BASE_COEF, ROOT, Case

COMMAND = [sys.executable, "-m", "logreg_scratch"]


class Terminal(io.StringIO):
    def isatty(self):
        return True


def run(*args, errors=io.StringIO):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(errors()) as err:
        return main(list(map(str, args))), out.getvalue(), err.getvalue()


class Command(Case):
    def setUp(self):
        super().setUp()
        self.file = Path(self.enterContext(tempfile.TemporaryDirectory()), "table.csv")
        lines = [f"{i},{['nej', 'så'][y]},{x}\n" for i, (x, y) in enumerate(BASE)]
        self.file.write_text("id,answer,größe\n" + "".join(lines), encoding="utf-8")

    def test_pima(self):
        status, out, err = run()
        exact = lr.as_algorithm(lr.LogisticRegression())
        accuracy = mean(lr.evaluate_algorithm(lr.load_pima(), exact, seed=1))
        self.assertEqual((status, err), (0, ""))
        for text in "768 rows", f"Mean accuracy: {accuracy:.2f}%", "65.10%", "recall", "AIC 741.45":
            self.assertIn(text, out)

    def test_flags(self):
        saved = self.file.with_suffix(".json")
        _, out, _ = run(self.file, "--label", "Answer", "--positive", "nej", "--save", saved)
        self.assertEqual(out.count("Left out as identifiers"), 1)
        self.close(lr.load_model(saved).summary().coef, [-b for b in BASE_COEF])

    def test_bad_input_gets_one_line(self):
        before = self.file.read_bytes()
        for text, args in [
            ("No such file", ["nowhere.csv"]),
            ("id, answer", [self.file, "--label", "x"]),
            ("--label", [self.file, "--label", "id"]),
            ("--encoding", [self.file, "--encoding", "ascii"]),
            ("no text encoding", [self.file, "--encoding", "rot13"]),
            ("would be lost", [self.file, "--save", self.file]),
            ("--folds", ["--folds", "1"]),
            ("--folds", ["--folds", "x"]),
            ("l2", ["--l2", "nan"]),
        ]:
            status, _, err = run(*args)
            self.assertEqual((status, err.count("\n")), (2, 1))
            self.assertIn(text, err)
        self.assertEqual(self.file.read_bytes(), before)

    def test_ctrl_c(self):
        with mock.patch("logreg_scratch.command.fitting.load", side_effect=KeyboardInterrupt):
            self.assertEqual(run(), (130, "", ""))

    def test_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        done = subprocess.run(COMMAND, cwd=ROOT, stdout=writer, stderr=subprocess.PIPE)
        os.close(writer)
        self.assertEqual(done.stderr, b"")

    def test_ascii_console(self):
        environment = os.environ | {"PYTHONIOENCODING": "ascii"}
        words = [*COMMAND, self.file, "--label", "answer"]
        done = subprocess.run(words, cwd=ROOT, env=environment, capture_output=True, check=True)
        self.assertIn(rb"Positive class: s\xe5", done.stdout)
