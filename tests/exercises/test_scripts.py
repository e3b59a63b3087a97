"""A slip in a script costs only the function that holds it, and a type hint costs nothing."""

import ast
import random
import re

from tests.exercises.test_check import ALL_RIGHT, FOLDER, SOLUTION, InAFolder, all_but, points

# isort: split
# Importing the checker has put its folder on the path.
from marking.exercises import EXERCISES
from marking.marks import mark_file
from marking.report import full_report
from marking.scripts import Unreadable, read_statements

STARTER = (FOLDER / "starter.py").read_text("utf-8")
LAST_RETURN = "    return 1 / (1 + math.exp(-z))"
SLIPS = [
    "x = (1",
    "x = [1)",
    "if x",
    "x = 'a",
    'x = """a',
    "for x in y:",
    "  x = 1",
    "\tx = 1",
    ")",
]


class Slips(InAFolder):
    def verdicts(self, code):
        self.mine.write_text(code, "utf-8")
        return list(mark_file(self.mine, 10, finale=False))

    def test_any_slip_in_any_function_leaves_the_others_as_they_were(self):
        rng = random.Random(1)
        for source in SOLUTION, STARTER:
            functions = [one for one in ast.parse(source).body if isinstance(one, ast.FunctionDef)]
            for slip in SLIPS:
                for broken in functions:
                    lines = source.split("\n")
                    lines.insert(rng.choice(broken.body).end_lineno, f"    {slip}")
                    code = "\n".join(lines)
                    read = list(read_statements(code, "mine.py"))
                    if not any(isinstance(one, Unreadable) for one in read):
                        continue  # By chance, it is indented just as the block above it is.
                    with self.subTest(slip=slip, function=broken.name):
                        self.assertEqual(
                            [ast.dump(one) for one in read if isinstance(one, ast.FunctionDef)],
                            [ast.dump(one) for one in functions if one is not broken],
                        )
                        blamed = [one.exercise for one in read if isinstance(one, Unreadable)]
                        self.assertEqual(blamed, [broken.name])

    def test_slips_in_several_functions_cost_one_mark_each(self):
        code = SOLUTION.replace("[1:]  #", "[1:  #").replace("def predict", " def predict")
        code = code.replace("float:\n    total", "float\n    total")
        self.assertEqual(points(self.verdicts(code)), all_but("load_csv", "predict", "mean_loss"))

    def test_a_slip_outside_the_functions_costs_nothing_and_is_told(self):
        for slip in [
            "print(sigmoid(2)",
            'if __name__ == "__main__":\n    print(sigmoid(2)',
            'if __name__ == "__main__":\n    return',
            "# %% experiments\n    print(1",
            "Def helper(x):\n    return x",
            "Here is my work, isn't it good?",
            "return 1",
        ]:
            for code in SOLUTION + slip, SOLUTION.replace("def sigmoid", f"{slip}\ndef sigmoid"):
                with self.subTest(slip):
                    verdicts = self.verdicts(code)
                    self.assertEqual(points(verdicts), ALL_RIGHT)
                    self.assertRegex(full_report(verdicts), r"mine\.py, line \d+")

    def test_valid_python_at_the_margin_is_not_cut_up(self):
        valid = 'old = """\ndef sigmoid(z):\n    return 0\n"""\nrows = [\n1,\n2\n]\n'
        valid += (
            "try:\n    1 / 0\nexcept Exception:\n    pass\n@functools.cache\ndef one(): return 1\n"
        )
        verdicts = self.verdicts(f"import functools\nx = (\n{SOLUTION}{valid}y = (")
        self.assertEqual(points(verdicts), ALL_RIGHT)
        self.assertEqual(len(verdicts), len(EXERCISES) + 2)

    def test_a_return_at_the_margin_gets_one_diagnosis_which_is_the_indentation(self):
        for code in [
            SOLUTION.replace(LAST_RETURN, LAST_RETURN.strip()),
            SOLUTION.replace("    return sigmoid(z)", "return sigmoid(z)"),
            re.sub(r"(def accuracy_metric.*\n).*\n +", r"\1", SOLUTION),
        ]:
            verdicts = self.verdicts(code)
            self.assertEqual(points(verdicts).count("0"), 1)
            mistakes = re.findall(r"Likely mistake \((.*)\)", full_report(verdicts))
            self.assertEqual(mistakes, ["indentation"])

    def test_an_unfinished_block_is_shown_at_its_own_line(self):
        report = full_report(self.verdicts("def sigmoid(z):\n    if z < 0:\n\n\n\nx = 1"))
        self.assertIn("mine.py, line 2\n    if z < 0:", report)

    def test_hints_cost_nothing(self):
        code = re.sub(r"(?m)^(Row|Dataset|from collections).*", "", SOLUTION)
        code = code.replace("total = 0.0", "total: Number = 0.0") + "RATE: Rate = 0.1"
        verdicts = self.verdicts(code)
        self.assertEqual((points(verdicts), len(verdicts)), (ALL_RIGHT, len(EXERCISES)))

    def test_a_script_as_windows_saves_it(self):
        text = f"# Caf\u00e9\n{SOLUTION}".replace("\n", "\r\n")
        for encoding in "cp1252", "utf-8-sig":
            self.mine.write_bytes(text.encode(encoding))
            self.assertEqual(points(mark_file(self.mine, 10, finale=False)), ALL_RIGHT)
