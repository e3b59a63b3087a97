"""Each example runs, and what it claims is true."""

import io
import os
import runpy
import subprocess
import sys
import tempfile
from contextlib import redirect_stdout
from pathlib import Path
from types import SimpleNamespace
from unittest import mock
from xml.etree import ElementTree

from .helpers import ROOT, Case

EXAMPLES = ROOT / "examples"


class Examples(Case):
    def setUp(self):
        super().setUp()
        self.folder = self.enterContext(tempfile.TemporaryDirectory())
        self.enterContext(mock.patch.dict(os.environ, LESSON_PICTURES=self.folder))
        self.enterContext(mock.patch("sys.path", [str(EXAMPLES), *sys.path]))

    def script(self, start, *args):
        [path] = EXAMPLES.glob(f"{start}*.py")
        with mock.patch("sys.argv", ["", *args]), redirect_stdout(io.StringIO()) as out:
            return SimpleNamespace(**runpy.run_path(str(path)), printed=out.getvalue())

    def lesson(self, start, *args):
        result = self.script(start, *args)
        self.assertIn("\nTry: ", result.printed)
        pictures = list(Path(self.folder).iterdir())
        self.assertTrue(pictures)
        for picture in pictures:
            ElementTree.parse(picture)
            self.assertIn(str(picture), result.printed)
            self.assertIn(f"pictures/{picture.name}", (EXAMPLES / "README.md").read_text("utf-8"))
        return result

    def test_pima_from_another_folder_with_nothing_installed(self):
        words = [sys.executable, "-S", "-E", "-B", EXAMPLES / "pima_diabetes.py"]
        out = subprocess.run(words, cwd=self.folder, capture_output=True, text=True).stdout
        self.assertRegex(out, r"(?s)Fold 5.*Mean accuracy: 7[67]\.\d\d%.*65\.10%.*Probability")

    def test_published_results(self):
        r = self.script("published")
        ten = [0.299, 0.146, 0.085, 0.220, 0.247, 0.955, 0.862, 0.972, 0.999, 0.905]
        self.close(r.chances, ten, 0, 5e-4)
        self.close(
            r.coefficients, [-0.8596443546618897, 1.5223825112460005, -2.218700210565016], 1e-12
        )
        self.close(r.scores, [73.856, 78.431, 81.699, 75.817, 75.817], 0, 5e-4)
        self.assertTrue(min(r.splits) < 78.5 < max(r.splits))

    def test_an_odds_ratio_is_no_ratio_of_probabilities(self):
        self.close(
            list(self.lesson("01").ratios.values()),
            [2 / (1 + p) for p in (0.01, 0.1, 0.5, 0.9, 0.99)],
        )

    def test_homework(self):
        r = self.lesson(
            "02", "--row", "2", "-1", "--label=0", "--coefficients", *"012", "--rate=.2"
        )
        self.close(r.after, [-0.1, 0.8, 2.1])

    def test_rate_and_scale(self):
        r = self.lesson("03")
        self.assertLess(
            1.5 * r.final["about right"], min(r.final["too small"], r.final["too large"])
        )
        self.assertGreater(r.raw, 100 * r.rescaled)

    def test_log_loss_is_the_likelihood(self):
        r = self.lesson("04")
        self.assertGreater(r.times, 10)
        self.close(r.expected["log"], 20, 1e-2)

    def test_descents_approach_newton(self):
        r = self.lesson("05")
        batch, mini, single = r.runs.values()
        self.assertTrue(batch[0] > mini[0] > single[0])
        self.assertTrue(
            batch == sorted(batch, reverse=True) and single != sorted(single, reverse=True)
        )
        for run in batch, mini, single:
            self.assertTrue(r.best < min(run) < r.best + 0.005)

    def test_honest_evaluation(self):
        r = self.lesson("06")
        self.assertGreater(min(r.by_seed), r.baseline + 10)
        self.assertGreater(r.leaky, r.honest + 8)
        self.assertGreater(r.found[0.25], r.found[0.5])
        self.assertEqual(r.n_gaps, 5 + 35 + 227 + 374 + 11)

    def test_reading_a_summary(self):
        r = self.lesson("07")
        self.assertTrue(r.low > 1 and r.test.p_value > 0.05 and r.shrunk < r.exact)

    def test_a_penalty_beats_a_perfect_fit(self):
        r = self.lesson("08")
        self.assertTrue(r.models["no penalty"].separated_ and max(r.test_loss.values()) < 0.2)
        self.assertIn(0, r.models["lasso, l1=1"].coef_[0])

    def test_three_classes(self):
        baseline, *others = self.lesson("09").accuracy.values()
        self.assertTrue(baseline < 50 and min(others) > 93)

    def test_ranked_classes(self):
        r = self.lesson("10")
        self.close(r.ordinal.score(r.X, r.y), r.softmax.score(r.X, r.y), 0.05)
        self.assertGreater(r.ratio, 1)

    def test_sentiment(self):
        r = self.lesson("11")
        self.assertGreater(r.accuracy, r.baseline + 25)

    def test_curved_boundaries(self):
        line, curve = self.lesson("12").accuracy.values()
        self.assertTrue(line < 65 and curve > 90)

    def test_nonlinear_log_odds(self):
        r = self.lesson("13")
        self.close(r.fit.coefficients, [10, 2], 0.03)
        self.close(r.fit.likelihood.gradient(), [0, 0], within=1e-3)
