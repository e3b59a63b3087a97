"""The checker accepts right answers, names wrong ones, and survives whatever a learner writes."""

import ast
import doctest
import io
import math
import random
import runpy
import subprocess
import sys
import tempfile
import textwrap
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, redirect_stdout
from functools import partial
from pathlib import Path
from unittest import mock

import logreg_scratch
from examples.exercises.check import check

from . import mistakes
from .mistakes import MISTAKES, each_feature, fitting, handing_over, pieces, shuffled, stepping

# isort: split
# Importing check has put its folder on the path.
from marking.advice import ADVICE
from marking.exercises import EXERCISES, cross_validate_pima, mark
from marking.trials import Failure

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "examples" / "exercises"
EIGHT = {name: getattr(mistakes, name) for name in EXERCISES}
IMPORTS = "".join(f"from {f.__module__} import {name}\n" for name, f in EIGHT.items())


def learning_by(learn):
    """Put a student's coefficients_sgd, which takes no options, in the place of ours."""
    name = "logreg_scratch.algorithms.coefficients_sgd"
    return mock.patch(name, lambda *args, **options: learn(*args))


def falling(schedule):
    """SGD whose rate at step t is l_rate * schedule(t)."""

    def learn(train, l_rate, n_epoch):
        steps = iter(range(10**9))
        width = len(train[0])
        sgd = stepping(lambda rate, e, p, x, j: rate * schedule(next(steps) // width) * e * x)
        return sgd(train, l_rate, n_epoch)

    return learn


def remainder_last(dataset, k):
    rows, size = shuffled(dataset), len(dataset) // k
    return [*pieces(rows, size)[: k - 1], rows[size * (k - 1) :]]


def each_class_from_the_first_fold(dataset, k):
    zeros, ones = ([row for row in shuffled(dataset) if row[-1] == y] for y in (0, 1))
    return [zeros[i::k] + ones[i::k] for i in range(k)]


def sgd_with(**options):
    return lambda *args: EIGHT["coefficients_sgd"](*args, **options)


RIGHT = {
    "load_csv": [lambda path: [[*row[:-1], int(row[-1])] for row in EIGHT["load_csv"](path)]],
    "dataset_minmax": [lambda d: [list(pair) for pair in EIGHT["dataset_minmax"](d)]],
    "normalize_row": [
        each_feature(lambda x, low, top: (x - low) / (top - low + 1e-9) if top > low else 0),
        each_feature(lambda x, low, top: (x - low) / (top - low) if top > low else 0.5),
    ],
    "cross_validation_split": [
        remainder_last,
        each_class_from_the_first_fold,
        lambda d, k: EIGHT["cross_validation_split"](d, k, seed=3),
    ],
    "sigmoid": [
        lambda z: 1 / (1 + math.exp(-z)) if z >= 0 else math.exp(z) / (1 + math.exp(z)),
        lambda z: 1 / (1 + math.exp(-max(-30, min(30, z)))),
    ],
    "predict": [lambda row, b: EIGHT["sigmoid"](math.fsum(w * x for w, x in zip(b, [1, *row])))],
    "coefficients_sgd": [
        mistakes.plain_sgd(),
        sgd_with(shuffle=False, decay=False),
        sgd_with(shuffle=False),
        sgd_with(decay=False, seed=None),
        falling(lambda t: 1 / (1 + 0.01 * (t + 1))),
        falling(lambda t: 1 / math.sqrt(t + 1)),
    ],
    "accuracy_metric": [lambda a, p: 100 - 100 * sum(abs(x - y) for x, y in zip(a, p)) / len(a)],
    "logistic_regression": [
        fitting(decide=lambda p: p >= 0.5),
        fitting(decide=lambda p: float(p >= 0.5)),
        lambda *args: EIGHT["logistic_regression"](*args, shuffle=False, decay=False),
    ],
    "evaluate_algorithm": [
        handing_over(lambda d, train, test: (train[::-1], test)),
        lambda *args: EIGHT["evaluate_algorithm"](*args)[::-1],
    ],
}


def verdict(name, function):
    """The failure of one exercise, or None if it is right."""
    try:
        mark(name, {name: function}, seconds=10)
    except Failure as failure:
        return failure
    return None


def report(work, **options):
    with redirect_stdout(io.StringIO()) as out:
        passed = check(work, **options)
    return passed, out.getvalue()


class Marks(unittest.TestCase):
    def test_each_mistake_is_caught_and_named(self):
        for name, cases in MISTAKES.items():
            for mistake, function in cases:
                with self.subTest(exercise=name, mistake=mistake):
                    failure = verdict(name, function)
                    self.assertIsNotNone(failure)
                    self.assertEqual(failure.mistake, mistake)

    def test_each_name_has_advice_and_a_test(self):
        tested = {mistake for cases in MISTAKES.values() for mistake, _ in cases}
        tested_below = {"not written yet", "syntax error", "code outside the functions"}
        tested_below |= {"endless loop", "too good to be true", "poor score on real data"}
        self.assertEqual(tested | tested_below, set(ADVICE))

    def test_other_right_answers_pass(self):
        for name, functions in RIGHT.items():
            for k, function in enumerate(functions):
                with self.subTest(exercise=name, answer=k):
                    self.assertIsNone(verdict(name, function))

    def test_a_constant_or_a_fast_falling_rate_passes_on_real_data(self):
        for learn in RIGHT["coefficients_sgd"][0], RIGHT["coefficients_sgd"][-1]:
            with learning_by(learn):
                self.assertAlmostEqual(sum(cross_validate_pima(EIGHT, 30)) / 5, 77, delta=3.5)

    def test_the_public_forms_pass(self):
        public = {name: getattr(logreg_scratch, name) for name in EXERCISES}
        passed, text = report(public, seconds=10)
        self.assertTrue(passed, text)

    def test_a_result_of_any_shape_gets_a_verdict(self):
        shapes = ["text", 7, math.nan, {}, [], [[]], [None] * 5, [[[None]]] * 3, [["a", 1]] * 4]
        for name in EXERCISES:
            for result in shapes:
                with self.subTest(exercise=name, result=result):
                    self.assertIsNotNone(verdict(name, lambda *args, result=result: result))

    def test_scores_on_real_data_must_be_plausible(self):
        for score, mistake in (100, "too good to be true"), (65, "poor score on real data"):
            work = EIGHT | {"evaluate_algorithm": lambda *args, score=score: [score] * 5}
            with self.assertRaisesRegex(Failure, mistake):
                cross_validate_pima(work, seconds=10)
            self.assertRegex(ADVICE[mistake], "evaluate_algorithm.*logistic_regression")

    def test_rows_sorted_by_label_are_suspected_on_real_data(self):
        sorting = handing_over(lambda d, train, test: (mistakes.by_label(train), test))
        with learning_by(sgd_with(shuffle=False, decay=False)):
            passed, text = report(EIGHT | {"evaluate_algorithm": sorting}, seconds=10)
        self.assertFalse(passed)
        self.assertRegex(text, r"(?s)10 of 10.*order of the rows.*split.*coefficients_sgd")

    def test_a_shuffle_passes_whatever_its_seed(self):
        for seed in range(50):
            split = partial(EIGHT["cross_validation_split"], seed=seed)
            self.assertIsNone(verdict("cross_validation_split", split))
            self.assertIsNone(verdict("coefficients_sgd", sgd_with(decay=False, seed=seed)))


class Starter(unittest.TestCase):
    def test_the_worked_examples_are_true_of_the_eight(self):
        starter = runpy.run_path(str(FOLDER / "starter.py"))
        self.enterContext(chdir(ROOT))
        for name in EXERCISES:
            test = doctest.DocTestParser().get_doctest(starter[name].__doc__, EIGHT, name, None, 0)
            said = []
            result = doctest.DocTestRunner(verbose=False).run(test, out=said.append)
            self.assertTrue(result.attempted and not result.failed, "".join([name, *said]))

    def test_it_holds_the_ten_in_order_and_needs_no_library(self):
        source = (FOLDER / "starter.py").read_text("utf-8")
        names = [node.name for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
        self.assertEqual(names, list(EXERCISES))
        self.assertNotIn("logreg_scratch", source)


class Files(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.mine = self.folder / "mine.py"

    def write(self, code):
        """The solutions on lines 1 to 10, and then this code."""
        self.mine.write_text(IMPORTS + textwrap.dedent(code).lstrip("\n"), "utf-8")
        return self.mine

    def failing(self, code, **options):
        passed, text = report(self.write(code), **options)
        self.assertFalse(passed)
        return text

    def command(self, *words):
        words = [sys.executable, "-S", "-E", "-B", FOLDER / "check.py", *words]
        done = subprocess.run(words, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.stderr, "")
        return done.returncode, done.stdout

    def test_the_eight_pass_from_another_folder_with_nothing_installed(self):
        self.write('print("chatter")\nif __name__ == "__main__":\n    1 / 0\n')
        status, text = self.command("mine.py")
        self.assertEqual(status, 0, text)
        self.assertRegex(text, r"(?s)10 of 10 right.*Mean accuracy: +7[5-8]\.\d%")
        self.assertNotIn("chatter", text)

    def test_the_starter_is_not_written_yet(self):
        status, text = self.command(FOLDER / "starter.py")
        self.assertEqual(status, 1)
        self.assertRegex(text, r"(?s)load_csv +not written yet.*0 of 10 right")

    def test_advice_names_the_students_own_file(self):
        text = self.failing("def sigmoid(z): raise NotImplementedError")
        self.assertIn("Its docstring in mine.py", text)
        self.assertIn("Its docstring in your notebook", report({})[1])

    def test_no_file(self):
        self.assertEqual(self.command()[0], 1)
        for path in self.mine, self.folder:
            self.assertIn("There is no file", report(path)[1])

    def test_the_readme_shows_a_real_report(self):
        text = self.failing("import math\ndef sigmoid(z): return 1 / (1 + math.exp(z))")
        shown = (FOLDER / "README.md").read_text("utf-8").split("```text\n")[1].split("```")[0]
        for line in shown.splitlines():
            self.assertIn(line, text)

    def test_an_exception_is_shown_at_its_line_with_what_was_printed(self):
        text = self.failing("def sigmoid(z):\n    print('z is', z)\n    return 1 / (1 + exp(-z))")
        self.assertRegex(text, r'(?s)NameError.*z is 2\.0.*mine\.py", line 13, in sigmoid')
        self.assertNotIn("marking", text)

    def test_a_syntax_error_is_shown_at_its_line(self):
        text = self.failing("def sigmoid(z)\n    return z")
        self.assertRegex(text, r'(?s)SyntaxError.*mine\.py", line 11.*syntax error')

    def test_code_outside_the_functions(self):
        for code in "load_csv('absent.csv')", "input()", "raise SystemExit":
            self.assertRegex(self.failing(code), r"(?s)line 11.*code outside the functions")

    def test_a_missing_function(self):
        self.assertRegex(self.failing("del sigmoid"), r"sigmoid +not written yet")
        self.assertIn("not a function", self.failing("sigmoid = 0.5"))

    def test_an_endless_loop_is_stopped(self):
        threads = threading.active_count()
        for body in "pass", "print(path)":
            text = self.failing(f"def load_csv(path):\n    while True: {body}", seconds=0.2)
            self.assertRegex(text, r"(?s)line 12, in load_csv.*endless loop")
            self.assertLess(len(text), 3000)
        self.assertEqual(threading.active_count(), threads)

    def test_the_time_limit_holds_outside_the_main_thread(self):
        def spin(path):
            while True:
                pass

        with ThreadPoolExecutor() as pool:
            _, text = pool.submit(report, {"load_csv": spin}, seconds=0.1).result()
        self.assertIn("endless loop", text)

    def test_the_earlier_function_takes_the_blame(self):
        text = self.failing("""
            import math
            def sigmoid(z): return 1 / (1 + math.exp(-z))
            def predict(row, b): return sigmoid(b[0] + sum(w * x for w, x in zip(b[1:], row)))
        """)
        self.assertRegex(text, r"(?s)sigmoid +NOT RIGHT.*predict +waiting.*overflow")

    def test_a_function_that_passed_is_not_blamed_for_what_it_is_given(self):
        text = self.failing("""
            from logreg_scratch import prediction
            def predict(row, b): return prediction.predict(row, [b[j] for j in range(len(row))])
            def coefficients_sgd(train, l_rate, n_epoch): return predict(train[0], [0.0])
        """)
        self.assertRegex(text, r"(?s)coefficients_sgd +NOT RIGHT.*predict passed its own checks")

    def test_a_notebook_sees_each_edit_and_keeps_its_state(self):
        before = random.getstate(), sys.path.copy(), sys.stdin, sys.stdout
        self.assertIn("1 of 10", self.failing("del dataset_minmax"))
        self.assertIn("2 of 10", self.failing("del normalize_row "))
        self.assertIn("4 of 10", report(EIGHT | {"sigmoid": abs})[1])
        self.assertEqual((random.getstate(), sys.path, sys.stdin, sys.stdout), before)
