"""Each example runs, what it claims is true, and so is the answer to each "Try"."""

import ast
import io
import os
import re
import subprocess
import sys
import tempfile
from contextlib import chdir, redirect_stdout
from math import exp, log, sqrt
from pathlib import Path
from statistics import mean, median, stdev
from types import SimpleNamespace
from unittest import mock
from xml.etree import ElementTree

import logreg_scratch as lr

from .helpers import ROOT, Case
from .test_layers import EIGHT

EXAMPLES = ROOT / "examples"
LESSONS = sorted(EXAMPLES.glob("[0-9][0-9]_*.py"))


def prose(source):
    return " ".join(line[2:].strip() for line in source.splitlines() if line.startswith("# "))


class Example(Case):
    def setUp(self):
        super().setUp()
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(mock.patch.dict(os.environ, LESSON_PICTURES=str(self.folder)))
        self.enterContext(mock.patch("sys.path", sys.path.copy()))

    def script(self, start, *args, edit=None, **names):
        """Run a file, perhaps with the one edit (old, new) that a "Try" asks for."""
        [path] = EXAMPLES.glob(f"{start}*.py")
        source = path.read_text("utf-8")
        self.prose = prose(source)
        if edit:
            self.assertEqual(source.count(edit[0]), 1)
            source = source.replace(*edit)
        names = {"__file__": str(path)} | names
        with mock.patch("sys.argv", ["", *args]), redirect_stdout(io.StringIO()) as out:
            exec(compile(source, path, "exec"), names)
        return SimpleNamespace(**names, printed=out.getvalue())

    def lesson(self, start):
        """Run a lesson as it stands. Its pictures must be in the syllabus, and up to date."""
        result = self.script(start)
        pictures = list(self.folder.iterdir())
        self.assertTrue(pictures)
        for picture in pictures:
            self.assertIn(str(picture), result.printed)
            self.assertIn(f"pictures/{picture.name}", (EXAMPLES / "README.md").read_text("utf-8"))
            drawn, kept = map(ElementTree.parse, [picture, EXAMPLES / "pictures" / picture.name])
            self.assertEqual(*("".join(svg.getroot().itertext()) for svg in (drawn, kept)))
        return result

    def says(self, *phrases):
        """The last lesson's prose holds these phrases, which are built from computed figures."""
        for phrase in phrases:
            self.assertTrue(phrase in self.prose, f"The lesson does not say: {phrase}")

    def ascending(self, *values):
        self.assertEqual(list(values), sorted(set(values)))


class Scripts(Example):
    def test_from_another_folder_with_nothing_installed(self):
        for name, expected in [
            ("pima_diabetes.py", r"(?s)Fold 5.*Mean accuracy: 7[67]\.\d\d%.*65\.10%.*Probability"),
            ("13_sentiment.py", r"(?s)160 sentences.*Picture"),
        ]:
            words = [sys.executable, "-S", "-E", "-B", EXAMPLES / name]
            done = subprocess.run(words, cwd=self.folder, capture_output=True, text=True)
            self.assertRegex(done.stdout, expected)
            self.assertEqual(done.stderr, "")

    def test_published_results(self):
        r = self.script("published")
        ten = [0.299, 0.146, 0.085, 0.220, 0.247, 0.955, 0.862, 0.972, 0.999, 0.905]
        self.close(r.chances, ten, 0, 5e-4)
        self.close(
            r.coefficients, [-0.8596443546618897, 1.5223825112460005, -2.218700210565016], 1e-12
        )
        self.close(r.scores, [73.856, 78.431, 81.699, 75.817, 75.817], 0, 5e-4)
        self.assertTrue(min(r.splits) < 78.5 < max(r.splits))


class Form(Case):
    def test_each_lesson_is_a_notebook_in_the_syllabus_with_an_answer_to_every_try(self):
        syllabus = (EXAMPLES / "README.md").read_text("utf-8")
        for path in LESSONS:
            with self.subTest(path.name):
                source = path.read_text("utf-8")
                self.assertIn(f"({path.name})", syllabus)
                self.assertTrue(source.startswith(f"# %% [markdown]\n# # {int(path.name[:2])}. "))
                marks = re.findall(r"\*\*Try\.\*\*|</?details>", source)
                expected = ["**Try.**", "<details>", "</details>"] * max(1, len(marks) // 3)
                self.assertEqual(marks, expected)

    def test_lessons_use_only_documented_names(self):
        guide = (ROOT / "logreg_scratch" / "README.md").read_text("utf-8")
        for path in LESSONS:
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                if isinstance(node, ast.Import):
                    for alias in node.names:
                        if (alias.name, alias.asname) != ("logreg_scratch", "lr"):
                            self.assertIn(alias.name, sys.stdlib_module_names, path.name)
                elif (
                    isinstance(node, ast.ImportFrom) and node.module not in sys.stdlib_module_names
                ):
                    self.assertIn(node.module, [f"logreg_scratch.{m}" for m in EIGHT], path.name)
                    for alias in node.names:
                        self.assertTrue(f"`{alias.name}`" in guide, f"{path.name}: {alias.name}")
                elif isinstance(node, ast.Attribute):
                    self.assertFalse(node.attr.startswith("_"), f"{path.name}: {node.attr}")
                    if getattr(node.value, "id", None) == "lr":
                        self.assertIn(node.attr, lr.__all__, path.name)


class HowItLearns(Example):
    def test_a_line_leaves_the_range_and_is_dragged_by_an_easy_row(self):
        r = self.lesson("00")
        self.says(f"as {r.line(0):.2f}, or {r.line(12):.2f}", f"probability of {r.curve(6):.2f}")
        self.ascending(r.fit_line(r.more)(6), 0.5, r.line(6))
        self.close(r.fit_curve(r.more)(6), r.curve(6), 1e-6)
        contradicted = r.fit_curve([*r.students, [60, 0]])
        self.ascending(0.4, contradicted(12), contradicted(0), 0.6)

    def test_an_odds_ratio_is_no_ratio_of_probabilities(self):
        r = self.lesson("01")
        self.close(list(r.after.values()), [2 * p / (1 + p) for p in r.after])
        self.says(f"0.01 by {r.after[0.01] / 0.01:.2f}", f"0.9 by just {r.after[0.9] / 0.9:.2f}")
        after = self.script("01", edit=("ODDS_RATIO = 2", "ODDS_RATIO = 10")).after
        p = max(after, key=lambda p: after[p] - p)
        z = log(p / (1 - p))
        self.says(f"{p}, which rises to {after[p]:.3f}", f"from {z:.1f} to {z + log(10):.1f}")

    def test_one_update(self):
        r = self.lesson("02")
        self.assertLess(r.loss_after, r.loss)
        self.says(f"stays at {self.script('02', '--row', '0', '0.3').after[1]}.")
        r = self.script("02", "--row", "20", "20")
        self.says(f"score is {r.z}, so `p` is {r.p:.4f}")
        self.close(r.after, r.before, within=0.001)
        r = self.script("02", "--row", "20", "20", "--label", "0")
        self.says(f"by about {r.before[1] - r.after[1]:.0f}.")

    def test_homework(self):
        flags = "--row 2 -1 --label=0 --coefficients 0 1 2 --rate=.2"
        self.close(self.script("02", *flags.split()).after, [-0.1, 0.8, 2.1])
        squared = self.script("02", *flags.split(), "--loss=squared")
        self.close(squared.after, [-0.025, 0.95, 2.025])
        edit = 'FLAGS = ""', f'FLAGS = "{flags}"'
        notebook = self.script("02", "-f", "kernel.json", edit=edit, get_ipython=None)
        self.close(notebook.after, [-0.1, 0.8, 2.1])

    def test_rate_and_scale(self):
        r = self.lesson("03")
        self.says(f"of {len(r.raw)} penguins")
        self.ascending(r.history[0][2], 0, r.history[29][2], r.history[-1][2])
        small, good, large = r.final.values()
        self.ascending(good, 0.3, 0.65, small, log(2), large, 1000, r.unscaled)
        slower, _, rescued = self.script(
            "03", edit=("DECAY = False", "DECAY = True")
        ).final.values()
        self.says(f"from {large:.2f} to {rescued:.2f}")
        self.assertGreater(slower, small)

    def test_log_loss_has_one_valley_and_varies_less_but_is_dragged_by_an_outlier(self):
        r = self.lesson("04")
        (left, right), (false_valley, true_valley) = r.ends.values()
        self.close(left, right)
        self.says(f"valleys, at {true_valley:.2f}", f"its answer to {left:.2f}")
        self.close(lr.sigmoid(true_valley), 0.8, 0.01)
        self.assertLess(*(r.total(r.squared_loss, b) for b in (true_valley, false_valley)))
        by_log, by_squares = r.estimates.values()
        self.close([mean(by_log), mean(by_squares)], [1, 1], 0.06)
        self.assertLess(1.2 * stdev(by_log), stdev(by_squares))
        r.students.remove((12, 0))
        ends = [r.walk_downhill(loss, b) for loss in r.LOSSES.values() for b in (-1, 3)]
        self.close(ends, [log(4)] * 4, within=0.005)
        self.says(f"walks end at {log(4):.2f}")

    def test_four_ways_down(self):
        r = self.lesson("05")
        self.assertEqual(len(r.rows), 768 - 5)
        batch, mini, single, newton = ([x - r.lowest for x in run] for run in r.losses.values())
        self.ascending(single[1], mini[1], batch[1])
        self.ascending(*reversed(batch))
        self.assertNotEqual(single, sorted(single, reverse=True))
        self.assertLess(abs(newton[5]), 5e-7)
        calmer = [r.mean_loss(r.rows, b) - r.lowest for b in r.descend(1, 0.02)]
        self.assertLess(mean(calmer[-10:]), mean(single[-10:]) / 2)
        b = [3.0, -3.0]
        self.assertGreater(r.mean_loss(r.rows, r.newton_step(b)), r.mean_loss(r.rows, b))
        with self.assertRaises(ZeroDivisionError):
            for _ in range(5):
                b = r.newton_step(b)


class HowFarToTrustIt(Example):
    def test_honest_evaluation(self):
        r = self.lesson("06")
        self.says(f"Is {r.ours:.0f}% good", f"gets {r.baseline:.0f}% here")
        self.says(f"span {max(r.by_seed) - min(r.by_seed):.1f} points")
        self.says(f"about {r.margin:.0f} points either way")
        self.ascending(r.baseline, r.ours - r.margin, 79, r.ours + r.margin)
        luck = 1.96 * sqrt(50 * 50 / len(r.noise))
        self.says(f"about {luck:.0f} points either way")
        self.ascending(50 - luck, r.honest, 50 + luck, 50 + 2 * luck, r.leaky)
        self.assertEqual(r.n_gaps, 5 + 35 + 227 + 374 + 11)
        self.close(r.filled, r.ours, within=1)
        table = {row["threshold"]: row for row in lr.threshold_table(r.actual, r.chances)}
        self.ascending(0.5, table[0.5]["recall"], 0.6, table[0.25]["recall"])
        enough = max(t for t in table if table[t]["recall"] >= 0.95)
        alarms = round(table[enough]["false_positive_rate"], 1)
        self.says(f"A threshold of {enough}.", f"about {alarms:.0%} of the women")

    def test_gaps_make_blood_pressure_look_protective(self):
        r = self.lesson("09")
        zeros, complete, most = r.pressure.values()
        self.says(f"p-value of {zeros:.3f}", f"complete rows it is {complete:.2f}")
        self.says(f"{len(r.most)} rows of the third fit it is {most:.2f}")
        self.assertLess(r.fits["zeros taken as real"].coef_[0][2], 0)
        recorded = lr.features_and_labels([row for row in r.pima if row[2]])
        self.assertGreater(lr.LogisticRegression().fit(*recorded).summary().p_value[3], 0.05)
        self.assertEqual([term for term, _ in r.summary.importance[:2]], ["glucose", "bmi"])
        self.assertEqual(max(zip(r.model.coef_[0], r.model.terms_))[1], "pedigree")
        self.assertGreater(r.test.p_value, 0.5)
        typical = [median(column) for column in zip(*r.X)]
        self.close(r.risk(typical[1], typical[5]), r.model.predict_proba([typical])[0][1], 0.01)
        ratio = r.summary.odds_ratio[2]
        self.says(f"{ratio:.3f} to the power 10, which is {ratio**10:.2f}")
        test = self.script("09", edit=('= ["skinfold",', '= ["glucose", "skinfold",')).test
        self.assertTrue(test.statistic > 50 and test.df == 3 and test.p_value < 1e-8)

    def test_a_perfect_fit_does_worse_than_guessing(self):
        r = self.lesson("10")
        weakest = r.PENALTIES[0]
        self.assertTrue(r.plain.separated_)
        self.close(r.plain.coef_, r.ridge[1].coef_, 1e-4)
        self.assertEqual(r.ridge[weakest].score(r.X, r.y), 1)
        self.assertGreater(r.ridge[weakest].score(r.X_test, r.y_test), 0.9)
        self.says(f"test loss of {r.test_loss[weakest]:.2f}")
        self.ascending(*r.train_loss.values())
        self.ascending(r.test_loss[r.best], 0.1, r.test_loss[1000], log(2), r.test_loss[weakest])
        self.ascending(r.in_use[8], r.in_use[4], r.in_use[0], 30)
        self.says(f"All {sum(b != 0 for b in r.ridge[100].coef_[0])}.")


class Further(Example):
    def test_three_classes(self):
        r = self.lesson("11")
        self.close(r.by_hand, r.chances)
        _, *others = r.accuracy.values()
        for percent in others:
            margin = 1.96 * sqrt(percent * (100 - percent) / len(r.penguins))
            self.says(f"about {percent:.0f}%, and {len(r.penguins)} rows leave about {margin:.0f}")
        edit = '["bill_length_mm", "flipper_length_mm"]', '["bill_depth_mm", "body_mass_g"]'
        r = self.script("11", edit=edit)
        X, y = lr.features_and_labels(r.penguins)
        _, chinstrap, gentoo = lr.confusion_matrix(y, r.softmax.predict(X))
        self.assertTrue(chinstrap[0] > 0.9 * sum(chinstrap) and gentoo[2] > 0.98 * sum(gentoo))

    def test_ranks_tie_on_held_out_rows_and_the_odds_are_not_quite_proportional(self):
        r = self.lesson("12")
        summary = r.ordinal.summary()
        self.says(f"heavier class by {summary.odds_ratio[-1]:.2f}", f"On {len(r.X)} rows")
        self.ascending(0, r.right["ordinal"] - r.right["softmax"], 2)
        self.ascending(0, r.loss["ordinal"] - r.loss["softmax"], 0.01)
        (low1, high1), (low2, high2) = r.steps.values()
        first, second = sqrt(low1 * high1), sqrt(low2 * high2)
        self.says(f"They are {first:.2f} and {second:.2f}")
        self.assertTrue(first < low2 and high1 < second)
        wrong = lr.OrdinalRegression(order=sorted(r.ORDER)).fit(r.X, r.y).summary()
        self.says(f"from {summary.deviance:.0f} to {wrong.deviance:.0f}")
        self.says(f"no features has {wrong.null_deviance:.0f}")

    def test_sentiment(self):
        r = self.lesson("13")
        self.says(f"holds {len(r.rows)} short")
        self.assertGreater(r.accuracy, r.baseline + 25)
        self.assertGreater(len(r.model.features_), len(r.rows))
        weights = dict(r.ranked)
        self.assertTrue(max(weights["not"], weights["bad"]) < 0 < weights["love"])
        self.assertEqual(r.judge("Not bad at all."), "complaint")
        self.assertEqual(r.judge(re.search(r'unkind thing: "(.*?)"', self.prose)[1]), "praise")
        self.assertIn(">excellent<", (self.folder / "words.svg").read_text("utf-8"))

    def test_sentiment_on_other_sentences(self):
        self.enterContext(chdir(self.folder))
        self.assertIn("stand-in", self.script("13", __file__="copy.py").printed)
        Path("own.tsv").write_text('"good id\t1\nbad\t0\n' * 10)
        self.assertIn("20 sentences", self.script("13", "own.tsv").printed)
        Path("untabbed.tsv").write_text("good\t1\nbad 0\n")
        Path("empty.tsv").write_text("")
        for name, pattern in [("untabbed", "Line 2"), ("empty", "error"), ("absent", "absent")]:
            with self.subTest(name), self.assertRaisesRegex(SystemExit, pattern):
                self.script("13", f"{name}.tsv")

    def test_curved_boundaries(self):
        r = self.lesson("14")
        self.ascending(45, r.right["straight"], 55, 90, r.right["curved"])
        self.close(r.slopes["x1^2"], r.slopes["x2^2"], 0.1)
        self.close([r.slopes[term] for term in ("x1", "x2", "x1:x2")], [0] * 3, within=0.3)
        line = re.search(r"`(CURVED \+= .*?)`", self.prose)[1]
        wiggly = self.script("14", edit=('"x1:x2"]\n', f'"x1:x2"]\n{line}\n'))
        self.assertEqual(len(wiggly.CURVED), len(r.CURVED) + 12)
        self.assertGreater(wiggly.loss["curved"], 1.2 * r.loss["curved"])

    def test_nonlinear_log_odds(self):
        r = self.lesson("15")
        self.close(r.fit.likelihood.gradient(), [0, 0], within=1e-3)
        low = self.script("15", edit=(", 1, 1.5, 2, 3, 4, 6]", "]"))
        for j, truth in enumerate(r.TRUTH):
            self.close(r.fit.coefficients[j], truth, within=2 * r.errors[j])
            self.assertGreater(low.errors[j], 3 * r.errors[j])

    def test_the_assignment_reports_what_it_found(self):
        r = self.lesson("16")
        square, interaction = (test.p_value for test in r.tests.values())
        effect = {row["term"]: row["effect"] for row in r.effects}["depth"]
        ratio = exp(r.model.coef_[0][r.model.terms_.index("depth")])
        self.says(
            f"to {len(r.birds)} penguins, leaving out {len(r.penguins) - len(r.birds)}",
            f"weak (p = {square:.2f})",
            f"stronger (p = {interaction:.2f})",
            f"test, p = {interaction:.2f}), and left out a square of mass (p = {square:.2f})",
            f"male by {ratio:.1f} (95% profile interval {exp(r.depth['low']):.1f} to",
            f"to {exp(r.depth['high']):.1f}). On average that is {100 * effect:.0f} percentage",
            f"was {r.at_half['accuracy']:.0%}, against {r.y.count('male') / len(r.y):.0%}",
        )
        self.ascending(r.per_100_g(r.alone), 1.2, 1.9, r.per_100_g(r.adjusted), 2.1)
        gentoos = [mass for name, mass, _, sex in r.birds if (name, sex) == ("Gentoo", "female")]
        males = [mass for name, mass, _, sex in r.birds if name != "Gentoo" and sex == "male"]
        self.assertGreater(median(gentoos), median(males))
        self.assertLess(r.model.coef_[0][r.model.terms_.index("species=Chinstrap:mass")], 0)
        self.assertLess(max(row["cooks_distance"] for row in r.checks), 0.2)
        self.assertGreater(r.calibration.p_value, 0.2)

        other = self.script("16", edit=('{"species": "Adelie"}', '{"species": "Gentoo"}'))
        self.close([other.p, other.model.summary().aic], [r.p, r.model.summary().aic])
        before, after = (dict(zip(m.terms_, m.coef_[0])) for m in (r.model, other.model))
        self.close(after["depth"], before["depth"])
        self.assertNotAlmostEqual(after["mass"], before["mass"], 4)
