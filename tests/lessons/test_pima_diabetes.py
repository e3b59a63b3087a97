"""The Pima example runs the eight modules."""

import io
import runpy
import sys
import tempfile
from contextlib import redirect_stdout
from pathlib import Path
from unittest import mock

from logreg_scratch import (
    algorithms,
    evaluation,
    loading,
    metrics,
    normalization,
    prediction,
    sgd,
    splitting,
)
from tests.helpers import ROOT, Case, edited


class PimaExample(Case):
    def output(self):
        with mock.patch.object(sys, "path", sys.path.copy()), redirect_stdout(io.StringIO()) as out:
            runpy.run_path(ROOT / "examples" / "pima_diabetes.py")
        return out.getvalue().split("Zero-rule")[0]

    def test_breaking_any_step_changes_the_scores(self):
        load_csv = loading.load_csv
        # A tenth of the rows is enough to see a change, and takes a tenth of the time.
        self.enterContext(edited(load_csv, lambda path: load_csv(path)[::10]))
        intact = self.output()
        for step, replacement in [
            (loading.load_csv, lambda path: load_csv(path)[1::10]),
            (normalization.dataset_minmax, lambda rows: [(0, 1)] * 8),
            (splitting.deal_folds, lambda labels, n: [[k] for k in range(n)]),
            (prediction.sigmoid, lambda z: 0.5),
            (sgd.update, lambda *args: None),
            (algorithms.logistic_regression, lambda train, test, **_: [1] * len(test)),
            (metrics.accuracy_metric, lambda actual, predicted: 0.0),
            (evaluation.evaluate_algorithm, lambda *args, **options: [0.0]),
        ]:
            with self.subTest(step.__name__), edited(step, replacement):
                self.assertNotEqual(self.output(), intact)

    def test_another_file_gets_advice_that_works(self):
        path = Path(self.enterContext(tempfile.TemporaryDirectory())) / "other.csv"
        load_csv = loading.load_csv
        for labels in (1, 2), ("rock", "mine"):
            path.write_text("".join(f"{x % 9},{labels[x % 9 > 4]}\n" for x in range(45)))
            with edited(load_csv, lambda _: load_csv(path)), self.assertRaises(SystemExit) as stop:
                self.output()
            _, advice = str(stop.exception).split("write: ")
            with redirect_stdout(io.StringIO()) as out:
                exec(advice, {"path": path})
            self.assertEqual(out.getvalue(), f"{[100.0] * 5}\n")
