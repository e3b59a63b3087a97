"""A lesson survives the edits that it invites: its folded code follows, or says what it needs."""

import re
from contextlib import chdir
from math import log
from pathlib import Path

import logreg_scratch as lr
from tests.lessons.running import LESSONS, Example, cells, words_in

# For each lesson, some runs. A run gives new values to settings, or replaces any other code.
RUNS = {
    "00": [{"HER_LABEL": False, "9, 10, 11]": "9, 20]"}],
    "01": [{"ODDS_RATIO": 0.5}, {"ODDS_RATIO": 1}],
    "02": [
        {"ROW": (1, -2, 3), "BEFORE": (0, 0, 0, 0), "LABEL": 0, "RATE": 10, "HAIR": 0.1},
        {"ROW": [5], "BEFORE": [1, 1], "RATE": 0, "LOSS": "LOG"},
    ],
    "03": [{"RATES": [1], "DECAY": True, "train(scaled, rate, 40)": "train(scaled, rate, 5)"}],
    "04": [{"HOURS": [2], "EACH": 5, "CANDIDATES": [0.5, 1, 2], "((12, 0))": "((3, 1))"}],
    "05": [{"START": (0, 0), "ROUNDING": 1e-9, "N_EPOCH": 1, "n_epoch=15": "n_epoch=3"}],
    "06": [{"FEATURES": ["Radius_Mean", "area_mean"], "RATE": 2, "N_EPOCH": 1, "SIZES": [2, 500]}],
    "07": [{"N_FEATURES": 1, "COPIES": 1}, {"N_FEATURES": 30, "[:8]": "[:1]"}],
    "08": [{"MISS": 0.5, "in [0.5, 0.25]": "in [0, 1]", ', "smoothness_mean"]': "]"}],
    "09": [
        {"FEATURES": ["flipper_length_mm"], "DROPPED": ["flipper_length_mm"], "STEPS": {}},
        {"FEATURES": ["bill_length_mm", "Body_Mass_G", "island", "year"], "DROPPED": ["year"]},
        {"STEPS": {"flipper_length_mm": 7000}, "(200, ": "(230.5, "},
        {'!= "Gentoo"': '!= "Adelie"'},
    ],
    "10": [{"PENALTIES": [5]}],
    "11": [{"FEATURES": ["Body_Mass_G", "year"], "l2=0.1": "l2=10"}],
    "13": [{"SENTENCE": "", "l2=30": "l2=1"}],
    "14": [{"STRAIGHT": ["x1"], "CURVED": ["X1", "x2", "x1^2", "x2^2", "x1^3", "x2^3"]}],
    "15": [{"TRIALS": 1}, {"TRUTH": [-2, 0.1], "DOSES": [0, 0.1, 1]}],
    "16": [{"REFERENCE": "gentoo", "MAIN": ["species", "mass"]}],
    "17": [
        {"DOSES": [1, 2, 3], "COUNTS": [[2, 8], [5, 5], [9, 1]], "range(300)": "range(7)"},
        {"TERMS": [], "range(300)": "range(7)"},
    ],
}
# The settings whose edits have tests of their own below.
ALSO_EDITED = {"04": ["LOSSES"]}
FOUND_FROM_THE_DATA = {"X", "SPECIES"}


class Edits(Example):
    def setUp(self):
        super().setUp()
        self.enterContext(self.quietly())

    def edit(self, start, changes):
        edits = [
            ("Set", old, repr(new)) if old.isidentifier() else ("Change", old, new)
            for old, new in changes.items()
        ]
        return self.script(start, edits=edits)

    def test_every_visible_setting_is_edited_here(self):
        for path in LESSONS:
            start = path.name[:2]
            visible = "".join(code for kind, code in cells(path.read_text("utf-8")) if not kind)
            settings = set(re.findall(r"^([A-Z_]+) = ", visible, re.MULTILINE))
            edited = {name for run in RUNS.get(start, []) for name in run}
            edited.update(ALSO_EDITED.get(start, []))
            self.assertLessEqual(settings - FOUND_FROM_THE_DATA, edited, path.name)

    def test_each_lesson_still_shows_all_its_pictures(self):
        for start, runs in RUNS.items():
            [path] = [path for path in LESSONS if path.name.startswith(start)]
            for changes in runs:
                with self.subTest(start, changes=changes):
                    n_shown = self.edit(start, changes).printed.count(str(self.folder))
                    self.assertEqual(n_shown, path.read_text("utf-8").count(".show("))

    def test_a_picture_that_cannot_be_drawn_says_what_it_needs_and_the_lesson_goes_on(self):
        for start, changes, words in [
            ("00", {"HER_LABEL": "fail"}, "needs HER_LABEL to be 0 or 1"),
            ("00", {"HER_LABEL": 2}, "needs HER_LABEL to be 0 or 1"),
            ("09", {"STEPS": {"flipper": 10}}, "'flipper' is not used.*Score"),
            ("09", {"DROPPED": ["Sex", "body_mass_g"]}, "DROPPED must list.*Score"),
            ("09", {"DROPPED": []}, "DROPPED must list.*Score"),
            ("10", {"PENALTIES": [0]}, "needs penalties above 0.*It chooses"),
            ("11", {"FEATURES": ["bill_length_mm"]}, "two columns of numbers.*softmax +7"),
            ("11", {"FEATURES": ["island", "bill_length_mm"]}, "two columns of.*softmax +9"),
            ("11", {"FEATURES": ["year", "bill_length_mm", "body_mass_g"]}, "two co.*softmax +9"),
            ("14", {"CURVED": []}, "needs at least one term.*Log-odds"),
        ]:
            with self.subTest(start, changes=changes):
                self.assertRegex(self.edit(start, changes).printed, f"(?s){words}")

    def test_a_setting_that_has_no_meaning_is_named(self):
        for start, name, value in [
            ("02", "LOSS", "hinge"),
            ("02", "LABEL", -1),
            ("02", "BEFORE", [0, 0]),
            ("05", "START", [0, 0, 0]),
            ("15", "TRUTH", (3, 0)),
            ("17", "COUNTS", [(0, 0)] + [(k, 8 - k) for k in range(1, 8)]),
        ]:
            with self.subTest(name), self.assertRaisesRegex(SystemExit, name):
                self.edit(start, {name: value})

    def test_1_odds_too_large_for_a_probability_to_hold(self):
        words = words_in(self.edit("01", {"ODDS_RATIO": 10_000}).draw_step(10))
        self.assertEqual(words[-8:-4], ["odds", "1e+20", "1e+24", "10000"])

    def test_2_the_squared_loss_in_capitals(self):
        r = self.edit("02", {"LOSS": "Squared", "BEFORE": [0, 0, 0]})
        self.close([r.after, r.theirs], [[0.0625, 0.05, 0.01875]] * 2)  # 0.5 * 0.5 * 0.25 * x
        self.assertEqual(words_in(r.draw_step())[-3:-1], ["squared loss", "0.1250"])

    def test_3_other_rates_and_long_runs(self):
        changes = {"RATES": [0.01, 1, 5], "(scaled, rate, 40)": "(scaled, rate, 340)"}
        r = self.edit("03", changes)
        self.assertLessEqual({"rate 0.01", "rate 1", "rate 5"}, set(self.drawn("loss_by_epoch")))
        self.close(r.with_scaling, lr.mean_loss(r.scaled, r.theirs))

    def test_4_a_third_loss_or_only_one(self):
        third = '"squared loss": squared_loss, "error": lambda z, y: abs(y - lr.sigmoid(z))}'
        r = self.edit("04", {'"squared loss": squared_loss}': third, "range(200)": "range(2)"})
        self.assertEqual(words_in(r.draw_push(0))[-4:], ["push", "0.500", "0.125", "0.250"])
        self.assertEqual(words_in(r.draw_walk())[-5], "error")
        r = self.edit("04", {'"log loss": row_loss, ': "", "range(200)": "range(2)"})
        self.assertEqual(words_in(r.draw_push(0))[-2:], ["push", "0.125"])

    def test_5_one_way_with_more_passes(self):
        r = self.edit("05", {"rate=0.04": "rate=0.04, n_epoch=20"})
        last = {line["After"]: line["20 passes"] for line in r.race}
        self.assertEqual([last["batch"], last["SGD"]], ["-", f"{r.above['SGD'][20]:.6f}"])

    def test_6_one_feature_or_three_and_other_folds(self):
        for features in ["radius_mean"], ["texture_mean", "smoothness_mean", "radius_mean"]:
            changes = {"FEATURES": features, "N_EPOCH": 5, "split(tumours, 5": "split(tumours, 3"}
            self.assertGreater(self.edit("06", changes).accuracy, 80)
            self.assertIn(
                f"not for {len(features)}.", " ".join(filter(None, self.drawn("flattery")))
            )
            self.assertEqual(self.drawn("folds").count("test"), 3)

    def test_7_fewer_features_than_are_kept(self):
        self.edit("07", {"N_FEATURES": 5})
        self.assertIn("best 5", self.drawn("choice"))

    def test_8_both_sliders_have_the_same_stops_and_recall(self):
        r = self.script("08")
        pages = [(self.folder / f"{name}.html").read_text("utf-8") for name in ["threshold", "roc"]]
        first, second = (re.search(r'"labels": \[\[(.*?)\]\]', page)[1] for page in pages)
        self.assertEqual(first, second)
        threshold = next(t for t in r.THRESHOLDS if round(212 * r.shares(t)[0]) == 201)
        self.assertIn("94.8%", words_in(r.draw_rows(threshold)))
        self.assertIn("recall 94.8%", words_in(r.draw_roc(threshold)))

    def test_9_a_step_is_labelled_with_its_size(self):
        r = self.edit("09", {"STEPS": {"flipper_length_mm": 10}})
        self.assertLessEqual({"10 mm of flipper", "1 g of mass"}, set(self.drawn("odds_ratios")))
        self.close(r.odds_ratios(r.summary)[0]["flipper_length_mm"], r.summary.odds_ratio[2] ** 10)

    def test_9_features_in_another_order_and_a_dropped_one_that_has_gaps(self):
        r = self.edit("09", {"FEATURES": ["sex", "body_mass_g"], "DROPPED": ["sex"]})
        self.assertEqual(r.test.df, 1)
        self.assertRegex(r.printed, r"written as 0 .* 0\.002\n")

    def test_10_penalties_in_any_order_and_zero(self):
        r = self.edit("10", {"PENALTIES": [50, 0, 0.5]})
        self.assertEqual([l2 for l2, _ in r.curves["test rows"]], [0.5, 50])
        self.assertLess(r.its_loss, log(2) / 2)

    def test_12_the_order_reversed(self):
        r = self.edit("12", {'order=["light", "medium", "heavy"]': "order=ORDER[::-1]"})
        self.assertGreater(dict(r.curves["heavy"])[230], 0.9)

    def test_13_the_total_counts_every_word(self):
        sentence = "I love this great, excellent thing, they said of it all at the start, but it"
        r = self.edit("13", {"SENTENCE": sentence + " was bad, awful, terrible, slow and poor."})
        [score] = r.model.decision_function(
            r.word_table([[r.count_words(r.SENTENCE), None]], r.model.features_)
        )
        verdict = "praise" if score >= 0 else "complaint"
        total = f"The total is {score:.2f}, so it is judged: {verdict}"
        self.assertIn(total, self.drawn("word_by_word"))

    def test_13_a_file_of_three_labels_or_none(self):
        self.enterContext(chdir(self.folder))
        Path("own.tsv").write_text("good\ta\nbad\tb\nnot bad\tc\n" * 10)
        self.assertRegex(self.edit("13", {"FILE": "own.tsv"}).printed, "(?s)two labels.*judged: c")
        with self.assertRaises(FileNotFoundError):
            self.edit("13", {"FILE": "absent.tsv"})

    def test_15_the_sliders_reach_the_truth_and_the_curve_the_last_dose(self):
        r = self.edit("15", {"TRUTH": (6, 50), "DOSES": [1, 10, 100, 200]})
        self.assertTrue(6 in r.CEILINGS and 50 in r.HALF_WAYS)
        self.assertEqual(r.right, 200)
