"""The checker accepts right answers, names wrong ones, and survives whatever a learner writes."""

import ast
import doctest
import io
import json
import math
import os
import random
import runpy
import subprocess
import sys
import tempfile
import textwrap
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, redirect_stdout
from functools import partial
from pathlib import Path
from unittest import mock

import logreg_scratch
from examples.exercises import solution
from examples.exercises.check import check
from tests.exercises import mistakes
from tests.exercises.mistakes import (
    MISTAKES,
    each_feature,
    fitting,
    handing_over,
    pieces,
    shuffled,
    stepping,
)
from tests.helpers import Case, complete_penguins

# isort: split
# Importing check has put its folder on the path.
from marking.advice import ADVICE
from marking.exercises import EXERCISES
from marking.finale import PENGUINS, cross_validate
from marking.marks import check_answer, mark, mark_file
from marking.trials import Failure, find_answer
from marking.work import Work, load_work

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "examples" / "exercises"
EIGHT = {name: getattr(mistakes, name) for name in EXERCISES}
SOLUTION = (FOLDER / "solution.py").read_text("utf-8").split("if __name__")[0]
TEN = SOLUTION.split("def mean_loss")[0]
END = SOLUTION.count("\n")  # The number of its last line.
ALL_RIGHT = "1" * 11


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
    "mean_loss": [
        lambda d, b: logreg_scratch.log_loss(
            [row[-1] for row in d], [EIGHT["predict"](row, b) + 1e-12 for row in d]
        )
    ],
}


def verdict(name, function):
    """The failure of one exercise, or None if it is right."""
    try:
        check_answer(find_answer(name, {name: function}, seconds=10))
    except Failure as failure:
        return failure
    return None


def report(work, **options):
    with redirect_stdout(io.StringIO()) as out:
        passed = check(work, **options)
    return passed, out.getvalue()


def marks(code):
    """A 1 or a 0 for each exercise, if this code is run in a notebook."""
    names = {"__name__": "notebook"}
    exec(code, names)
    return points(mark(Work(names), seconds=10, finale=False))


def points(verdicts):
    return "".join(str(int(one.state == "right")) for one in verdicts if one.name in EXERCISES)


def all_but(*wrong):
    return "".join("0" if name in wrong else "1" for name in EXERCISES)


class Marks(unittest.TestCase):
    def setUp(self):
        """These answers all end, and they run much faster with no time limit."""
        self.enterContext(mock.patch("marking.running.Watcher.watch", lambda _, job: job()))

    def test_each_mistake_is_caught_and_named(self):
        for name, cases in MISTAKES.items():
            for mistake, function in cases:
                with self.subTest(exercise=name, mistake=mistake):
                    failure = verdict(name, function)
                    self.assertIsNotNone(failure)
                    self.assertEqual(failure.mistake, mistake)

    def test_each_name_has_advice_and_a_test(self):
        tested = {mistake for cases in MISTAKES.values() for mistake, _ in cases if mistake}
        tested_below = {"not written yet", "syntax error", "code outside the functions"}
        tested_below |= {"endless loop", "too good to be true", "poor score on real data"}
        tested_below |= {"imported, not yours", "indentation"}
        self.assertEqual(tested | tested_below, set(ADVICE))

    def test_other_right_answers_pass(self):
        for name, functions in RIGHT.items():
            for k, function in enumerate(functions):
                with self.subTest(exercise=name, answer=k):
                    self.assertIsNone(verdict(name, function))

    def test_a_constant_or_a_fast_falling_rate_passes_on_real_data(self):
        for learn in RIGHT["coefficients_sgd"][0], RIGHT["coefficients_sgd"][-1]:
            with learning_by(learn):
                scores, _ = cross_validate(EIGHT, seconds=30)
                self.assertAlmostEqual(sum(scores) / 5, 89, delta=3)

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
                cross_validate(work, seconds=10)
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


class EachByItself(unittest.TestCase):
    def test_a_wrong_or_missing_function_costs_one_mark(self):
        for name in EXERCISES:
            with self.subTest(name):
                self.assertEqual(marks(f"{SOLUTION}def {name}(*args): 1 / 0"), all_but(name))
        self.assertEqual(marks(SOLUTION + "del sigmoid, predict"), all_but("sigmoid", "predict"))

    def test_a_right_function_is_not_replaced(self):
        code = SOLUTION.replace("n_folds: int) ->", "n_folds: int, seed=0) ->")
        code = code.replace("split(dataset, n_folds)", "split(dataset, n_folds, seed=1)")
        self.assertEqual(marks(code), ALL_RIGHT)

    def test_ours_are_not_counted(self):
        for module in "logreg_scratch", "examples.exercises.solution":
            self.assertEqual(marks(f"from {module} import *"), "0" * 11)
            wrapped = f"import {module} as ours\ndef sigmoid(z): return ours.sigmoid(z)"
            self.assertEqual(marks(SOLUTION + wrapped), all_but("sigmoid"))
        text = report(EIGHT | {"__name__": "notebook"})[1]
        self.assertRegex(text, r"(?s)predict +imported, not yours.*0 of 10.*write your own")

    def test_their_own_count_beside_ours(self):
        self.assertEqual(marks(SOLUTION + "from logreg_scratch import sigmoid"), all_but("sigmoid"))
        code = SOLUTION.replace("return sigmoid(z)", "return lr.sigmoid(z)")
        self.assertEqual(marks(code + "import logreg_scratch as lr"), ALL_RIGHT)

    def test_a_notebook_keeps_its_own_functions(self):
        names = {}
        exec(SOLUTION + "del load_csv\ndef sigmoid(z): return 0", names)
        before = names.copy()
        self.assertIn("8 of 10", report(names)[1])
        self.assertEqual(names, before)


class Solution(Case):
    def test_the_tidy_penguins_are_the_bundled_ones(self):
        bundled = [[*row[2:6], int(row[-1] == "male")] for row in complete_penguins()]
        self.assertEqual(solution.load_csv(PENGUINS), bundled)

    def test_it_equals_the_library_with_no_shuffle_and_no_decay(self):
        lr, plain = logreg_scratch, {"shuffle": False, "decay": False}
        rows = solution.load_csv(PENGUINS)
        minmax = solution.dataset_minmax(rows)
        self.close(minmax, lr.dataset_minmax(rows))
        scaled = [solution.normalize_row(row, minmax) for row in rows]
        self.close(scaled, [lr.normalize_row(row, minmax) for row in rows])

        b = solution.coefficients_sgd(scaled, 0.1, 30)
        self.close(b, lr.coefficients_sgd(scaled, 0.1, 30, **plain), rel=1e-10)
        self.assertNotAlmostEqual(b[0], lr.coefficients_sgd(scaled, 0.1, 30)[0], places=1)
        self.close(solution.mean_loss(scaled, b), lr.mean_loss(scaled, b), rel=1e-10)

    def test_its_cross_validation_equals_the_librarys_on_the_same_folds(self):
        rows = solution.load_csv(PENGUINS)
        blocks = pieces(range(len(rows)), 67)
        with mock.patch.object(solution, "cross_validation_split", lambda *_: pieces(rows, 67)):
            scores = solution.evaluate_algorithm(rows, solution.logistic_regression, 5, 0.1, 30)
        plain = {"l_rate": 0.1, "n_epoch": 30, "shuffle": False, "decay": False}
        self.close(scores, EIGHT["evaluate_algorithm"](rows, folds=blocks, **plain))

    def test_it_runs_by_itself(self):
        words = [sys.executable, "-S", "-E", "-B", FOLDER / "solution.py"]
        self.assertRegex(subprocess.check_output(words, text=True), r"Mean accuracy: 8[7-9]\.\d%")


class Starter(unittest.TestCase):
    def test_the_worked_examples_are_true_of_the_eight(self):
        starter = runpy.run_path(str(FOLDER / "starter.py"))
        self.enterContext(chdir(ROOT))
        for name in EXERCISES:
            test = doctest.DocTestParser().get_doctest(starter[name].__doc__, EIGHT, name, None, 0)
            said = []
            result = doctest.DocTestRunner(verbose=False).run(test, out=said.append)
            self.assertTrue(result.attempted and not result.failed, "".join([name, *said]))

    def test_it_holds_the_exercises_in_order_and_needs_no_library(self):
        source = (FOLDER / "starter.py").read_text("utf-8")
        names = [node.name for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
        self.assertEqual(names, list(EXERCISES))
        self.assertNotIn("logreg_scratch", source)


class InAFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.mine = self.folder / "mine.py"

    def write(self, code):
        """The solution, and then this code."""
        self.mine.write_text(SOLUTION + textwrap.dedent(code).lstrip("\n"), "utf-8")
        return self.mine

    def failing(self, code, **options):
        passed, text = report(self.write(code), **options)
        self.assertFalse(passed)
        return text

    def launch(self, *words):
        """Run the checker on a console that has only the characters of cp1252."""
        words = [sys.executable, "-S", "-B", FOLDER / "check.py", *words]
        environment = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONPATH": ""}
        return subprocess.run(
            words, cwd=self.folder, env=environment, capture_output=True, encoding="cp1252"
        )

    def command(self, *words):
        done = self.launch(*words)
        self.assertEqual(done.stderr, "")
        return done.returncode, done.stdout


class Files(InAFolder):
    def test_the_solution_passes_from_another_folder_with_nothing_installed(self):
        self.write('print("chatter")\nif __name__ == "__main__":\n    1 / 0\n')
        status, text = self.command("mine.py")
        self.assertEqual(status, 0, text)
        self.assertRegex(text, r"(?s)10 of 10 right.*Mean accuracy: +8[7-9]\.\d%")
        self.assertNotIn("chatter", text)

    def test_the_finale_shows_their_own_loss_falling(self):
        text = report(FOLDER / "solution.py")[1]
        losses = [float(line.split()[2]) for line in text.splitlines() if "Epoch" in line]
        rows = solution.load_csv(PENGUINS)
        scaled = mistakes.scaled(rows, by=rows)
        last = solution.mean_loss(scaled, solution.coefficients_sgd(scaled, 0.1, 100))
        self.assertEqual(losses, sorted(set(losses), reverse=True))
        self.assertEqual([losses[0], losses[-1]], [round(math.log(2), 3), round(last, 3)])

    def test_mean_loss_may_be_left_out_but_not_wrong(self):
        passed, text = report(self.write("del mean_loss"))
        self.assertTrue(passed, text)
        self.assertRegex(text, r"(?s)10 of 10.*Mean accuracy.*Optional: write mean_loss")
        text = self.failing("def mean_loss(d, b): return 0.5")
        self.assertRegex(text, r"(?s)mean_loss +NOT RIGHT.*10 of 10.*Mean accuracy")

    def test_a_student_can_start_at_the_sigmoid(self):
        starter = (FOLDER / "starter.py").read_text("utf-8")
        self.mine.write_text(starter + "def sigmoid(z): return 0.5", "utf-8")
        self.assertRegex(report(self.mine)[1], r"(?s)load_csv +not written.*To mend: sigmoid")

    def test_a_cp1252_console(self):
        self.write('def sigmoid(z):\n    print("\u03a3")\n    return z / 0  # \u2192 1')
        status, text = self.command("mine.py")
        self.assertEqual(status, 1)
        self.assertRegex(text, r"(?s)9 of 10.*\\u03a3.*\\u2192")

    def test_an_older_python_is_told_what_it_needs(self):
        ast.parse((FOLDER / "check.py").read_text("utf-8"), feature_version=(3, 7))
        with (
            mock.patch("sys.version_info", (3, 10, 13)),
            self.assertRaisesRegex(SystemExit, r"3\.11 is needed"),
        ):
            runpy.run_path(str(FOLDER / "check.py"))

    def test_a_future_import_holds_for_the_whole_file(self):
        imports = "from __future__ import annotations\nfrom dataclasses import dataclass\n"
        self.mine.write_text(imports + "@dataclass\nclass Fold:\n    rows: NotDefined")
        self.assertNotIn("code outside the functions", report(self.mine)[1])

    def test_the_starter_is_not_written_yet(self):
        status, text = self.command(FOLDER / "starter.py")
        self.assertEqual(status, 1)
        self.assertRegex(text, r"(?s)load_csv +not written yet.*0 of 10 right")

    def test_a_print_above_the_raise_is_shown(self):
        text = self.failing("del sigmoid\ndef sigmoid(z):\n print(-z)\n raise NotImplementedError")
        self.assertRegex(text, r"(?s)Next: sigmoid.*sigmoid\(2\.0\) printed:\n +-2\.0")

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
        self.assertRegex(text, rf'(?s)NameError.*z is 2\.0.*mine\.py", line {END + 3}, in sigmoid')
        self.assertNotIn("marking", text)

    def test_a_syntax_error_is_shown_at_its_line(self):
        text = self.failing("def sigmoid(z)\n    return z")
        self.assertRegex(text, rf"(?s)mine\.py, line {END + 1}.*SyntaxError.*syntax error")

    def test_code_outside_the_functions(self):
        for code in "load_csv('absent.csv')", "input()", "raise SystemExit":
            text = self.failing(f"{code}\ndel sigmoid")
            self.assertRegex(text, rf"(?s)line {END + 1}.*code outside the functions.*9 of 10")
        self.assertIn("10 of 10", self.failing("del mean_loss\n1 / 0"))

    def test_only_the_files_own_functions_count(self):
        (self.folder / "friend.py").write_text(SOLUTION, "utf-8")
        self.addCleanup(sys.modules.pop, "friend", None)
        for code in [
            "from friend import sigmoid",
            "import friend\ndef sigmoid(z): return friend.sigmoid(z)",
            "from math import tanh as sigmoid",
        ]:
            self.assertRegex(self.failing(code), r"(?s)sigmoid +imported, not yours.*9 of 10")

    def test_a_wrapped_function_of_their_own_counts(self):
        wrapped = "sigmoid = functools.cache(sigmoid)\npredict = functools.partial(predict)"
        self.write(f"import functools\n{wrapped}\nsigmoid(2.0)")
        self.assertEqual(points(mark_file(self.mine, 10, finale=False)), ALL_RIGHT)

    def test_time_spent_waiting_for_the_processor_is_not_counted(self):
        """To the code, a busy machine is like a sleep."""
        self.mine.write_text(
            "import math, time\n"
            "def sigmoid(z):\n"
            "    time.sleep(0.3 if z == 2 else 0)\n"
            "    return (1 + math.tanh(z / 2)) / 2"
        )
        self.assertRegex(report(self.mine, seconds=0.2)[1], "sigmoid +right")

    def test_a_loop_that_only_waits_is_stopped_too(self):
        self.mine.write_text("import time\ndef sigmoid(z):\n    while True: time.sleep(0.1)")
        self.assertIn("endless loop", report(self.mine, seconds=0.02)[1])

    def test_a_missing_function(self):
        self.assertRegex(self.failing("del sigmoid"), r"sigmoid +not written yet")
        self.assertIn("not a function", self.failing("sigmoid = 0.5"))

    def test_an_endless_loop_is_stopped(self):
        tracer = sys.gettrace()
        swallowing = "\n        try: float(path)\n        except: pass"
        for body in (
            "pass",
            "print(path)",
            swallowing,
            "\n        try: spin()\n        except: pass",
        ):
            spin = "def spin():\n    while True: pass"
            self.mine.write_text(f"def load_csv(path):\n    while True: {body}\n{spin}")
            text = report(self.mine, seconds=0.1)[1]
            self.assertRegex(text, r"(?s)line [234], in load_csv.*endless loop.*seconds=30")
            self.assertLess(len(text), 3000)
        self.assertIs(sys.gettrace(), tracer)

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
        self.assertRegex(text, r"(?s)sigmoid +NOT RIGHT.*predict +right.*overflow")

    def test_a_function_that_passed_is_not_blamed_for_what_it_is_given(self):
        text = self.failing("""
            def coefficients_sgd(train, l_rate, n_epoch): return predict(train[0], [0.0])
        """)
        self.assertRegex(text, r"(?s)coefficients_sgd +NOT RIGHT.*predict passed its own checks")

    def test_a_notebook_sees_each_edit_and_keeps_its_state(self):
        before = random.getstate(), sys.path.copy(), sys.stdin, sys.stdout
        self.assertIn("9 of 10", self.failing("del dataset_minmax"))
        self.assertIn("8 of 10", self.failing("del sigmoid,predict"))
        self.assertIn("0 of 10", report({"sigmoid": abs})[1])
        self.assertEqual((random.getstate(), sys.path, sys.stdin, sys.stdout), before)


STUBS = "def sigmoid(z):\n    raise NotImplementedError"
IPYTHON_CELLS = [  # Each of them imports math.
    "import math\nmath.exp?",
    "??len\nimport math",
    "files = !ls\nimport math",
    "t = %timeit -o -n1 -r1 1 + 1\nimport math",
    "%time import math",
    "math = %time __import__('math')",
    "n = 2\nodd = (5\n    %n)\nimport math",
    "    import math\n    if math.pi:\n        !echo it's (\n",
    "!echo one \\\n  two\nimport math",
    "\n%%capture\n%time import math",
    ">>> import math\n>>> if math.pi:\n...     pass",
]


def notebook(*sources):
    cells = [{"cell_type": "code", "source": text.splitlines(keepends=True)} for text in sources]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "My work"}, *cells]})


def loaded(path):
    work = load_work(path, seconds=10)
    return work.functions, [step.outcome.error for step in work.steps if step.outcome.error]


class Notebooks(InAFolder):
    def report(self, text):
        path = self.folder / "mine.ipynb"
        path.write_text(text)
        return report(path)

    def test_commands_and_calls_of_the_checker_do_no_harm(self):
        checking = f"from check import check\ncheck({str(self.folder / 'mine.ipynb')!r})"
        commands = "%matplotlib inline\nif True:\n    !ls"
        passed, text = self.report(notebook(commands, "%%time\n" + TEN, checking))
        self.assertTrue(passed, text)

    def test_what_only_ipython_can_run_costs_no_marks(self):
        code = SOLUTION.replace("import math\n", "")
        for cell in IPYTHON_CELLS:
            with self.subTest(cell):
                path = self.folder / "mine.ipynb"
                path.write_text(notebook(cell, code, f"%%writefile stubs.py\n{STUBS}"))
                functions, errors = loaded(path)
                self.assertEqual(errors, [])
                self.assertEqual(functions["sigmoid"](0), 0.5)

    def test_python_that_looks_like_a_command_is_left_alone(self):
        path = self.folder / "mine.ipynb"
        path.write_text(notebook('!ls\nn = 4\nx = (7\n%n)\ntext = """\n!hi\nwhy?\n"""\n%pwd'))
        names, errors = loaded(path)
        self.assertEqual((names["x"], names["text"], errors), (3, "\n!hi\nwhy?\n", []))

    def test_work_that_is_kept_in_written_files(self):
        first, rest = SOLUTION.split("def load_csv")
        cells = f"%%writefile a.py\n{first}", f"%%writefile -a a.py\ndef load_csv{rest}"
        passed, text = self.report(notebook(*cells, "%%bash\necho hello"))
        self.assertTrue(passed, text)

    def test_an_unwritten_function_never_wins_over_a_written_one(self):
        starter = (FOLDER / "starter.py").read_text("utf-8")
        saved = "%%writefile mine.py\n"
        for cells in [
            (starter, saved + SOLUTION),
            (saved + SOLUTION, starter),
            (SOLUTION, starter),
            (saved + SOLUTION, saved + starter),
            (SOLUTION, "def sigmoid(z): pass"),
        ]:
            with self.subTest([cell[:30] for cell in cells]):
                self.mine.write_text(notebook(*cells))
                self.assertEqual(points(mark_file(self.mine, 10, finale=False)), ALL_RIGHT)

    def test_an_earlier_attempts_syntax_error_hides_no_later_mistake(self):
        _, text = self.report(notebook("def sigmoid(z)", "def sigmoid(z): return 0.5"))
        self.assertRegex(text, r"(?s)cell 2, line 1.*To mend: sigmoid.*got: +0\.5")

    def test_a_true_syntax_error_among_commands_keeps_its_line(self):
        _, text = self.report(notebook("1 / 0", "\n%%time\n!ls \\\n -l\ndef f(x)\n    pass"))
        self.assertRegex(text, r"(?s)cell 3, line 5.*def f\(x\).*syntax error")

    def test_an_error_is_shown_in_its_cell(self):
        _, text = self.report(notebook("def broken(", SOLUTION, "def sigmoid(z):\n    z / 0"))
        self.assertRegex(text, r'(?s)cell 2, line 1.*9 of 10.*cell 4", line 2.*z / 0')

    def test_a_file_that_is_no_notebook(self):
        for text in '{"cells": [', "{}", '{"cells": [1]}':
            self.assertIn("cannot be read", self.report(text)[1])
