"""The checker and a fit under Pyodide: the Python of JupyterLite, which has no threads.

It needs node. After `npm install --prefix DIR pyodide`, set PYODIDE to DIR/node_modules/pyodide.
"""

import os
import subprocess
import unittest
from pathlib import Path

from logreg_scratch import sigmoid
from tests.helpers import BASE, BASE_COEF, ROOT, Case

NOTEBOOK = """
import sys
from pathlib import Path

sys.path.append("examples/exercises")
from check import check

exec(Path("examples/exercises/solution.py").read_text().split("if __name__")[0])
"""

SLIPS = """
def load_csv(path):
    while True: pass

def cross_validation_split(dataset, n_folds):
    return random.choice([])

def sigmoid(z):
    while True:
        try:
            return float("a half")
        except:
            continue
"""


@unittest.skipUnless(os.environ.get("PYODIDE"), "PYODIDE does not name npm's pyodide folder")
class Pyodide(Case):
    def printed(self, program):
        home = Path(os.environ["PYODIDE"]).resolve()
        words = ["node", Path(__file__).with_name("run_pyodide.mjs"), home, ROOT, program]
        done = subprocess.run(words, capture_output=True, text=True, timeout=120)
        self.assertEqual((done.returncode, done.stderr), (0, ""), done.stderr)
        return done.stdout

    def test_right_work_passes_in_cells_and_as_a_file(self):
        for work in "globals()", "'examples/exercises/solution.py'":
            text = self.printed(f"{NOTEBOOK}print(check({work}))")
            self.assertRegex(text, r"(?s)10 of 10.*Mean accuracy: +8[7-9].*Epoch 100.*True\n$")

    def test_endless_loops_are_stopped_and_the_rest_is_marked(self):
        text = self.printed(f"{NOTEBOOK}{SLIPS}check(globals(), seconds=2)")
        self.assertRegex(text, r"(?s)7 of 10.*load_csv.*endless loop.*ran out.*sigmoid.*endless")
        self.assertNotIn("random.py", text)

    def test_a_fit_on_a_terminal(self):
        text = self.printed(
            "import sys, logreg_scratch as lr\n"
            "assert sys.stderr.isatty()\n"
            f"model = lr.LogisticRegression().fit(*lr.features_and_labels({BASE}))\n"
            "print(model.predict_proba([[0]])[0][1])"
        )
        self.close(float(text), sigmoid(BASE_COEF[0]))
