"""What a user's type checker makes of the public names."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.helpers import ROOT, Case

PROGRAM = """
import logreg_scratch as lr

rows = [[1.0, 0], [2.0, 1]]
X, y = lr.features_and_labels(lr.load_csv("table.csv", label="y"))
model = lr.LogisticRegression(class_weight={"yes": 2}, reference={"rank": 4}).fit(X, y)
p: float = model.predict_proba([[1.0, "a", None]])[0][1]
scores: list[float] = lr.evaluate_algorithm(rows, l_rate=0.1, shuffle=False, seed=1)
more: list[float] = lr.evaluate_algorithm(rows, lr.as_algorithm(model), 10, metric=lr.recall)
b: list[float] = lr.coefficients_sgd(rows, loss="squared")
lr.normalize_dataset(rows, lr.dataset_minmax(rows))
lr.accuracy_metric(y, lr.load_model("model.json").predict(X))
model.fit(42, "x")  # Wrong
lr.coefficients_sgd(rows, shufle=True)  # Wrong
lr.logistic_regression(rows, rows, loss="hinge")  # Wrong
lr.load_model("model.json").predikt(X)  # Wrong
lr.load_csv(42)  # Wrong
"""


class Types(Case):
    def test_just_the_wrong_lines_are_refused(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "program.py").write_text(PROGRAM)
        words = [sys.executable, "-m", "mypy", "--strict", "--config-file", ROOT / "pyproject.toml"]
        environment = os.environ | {"MYPYPATH": str(ROOT)}
        done = subprocess.run(
            [*words, "program.py"], cwd=folder, env=environment, capture_output=True
        )
        refused = set(map(int, re.findall(rb"program.py:(\d+): error", done.stdout)))
        wrong = {n for n, line in enumerate(PROGRAM.split("\n"), 1) if "# Wrong" in line}
        self.assertEqual(refused, wrong, done.stdout.decode())
