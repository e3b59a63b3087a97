import json
import math
import os
import pickle
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import logreg_scratch as lr
from logreg_scratch.models.saving import checksum
from tests.helpers import BASE, ROOT, Case, complete_penguins, fit, from_counts


class Saving(Case):
    def setUp(self):
        super().setUp()
        self.path = Path(self.enterContext(tempfile.TemporaryDirectory()), "model.json")

    def test_round_trips(self):
        self.enterContext(self.quietly())
        for label, model in [
            ("sex", lr.LogisticRegression(positive="female", categorical=["year"])),
            ("species", lr.LogisticRegression(reference="Gentoo", missing="fill")),
            ("sex", lr.LogisticRegression(terms=["island:log(year)"], reference={1: "Dream"})),
            ("sex", lr.LogisticRegression(firth=True)),
            ("year", lr.LogisticRegression(l1=1, class_weight={2007: 2})),
            ("island", lr.OrdinalRegression(["Dream", "Biscoe", "Torgersen"], missing="drop")),
        ]:
            X, y = lr.features_and_labels(lr.load_penguins(label=label))
            model.fit(X, y).save(self.path)
            for again in lr.load_model(self.path), pickle.loads(pickle.dumps(model)):
                self.assertEqual(again.predict_proba(X), model.predict_proba(X))
                self.assertEqual(again.summary().rows(), model.summary().rows())
                self.assertEqual(str(again.summary()), str(model.summary()))
                self.assertEqual(again.get_params(), model.get_params())
                self.assertEqual(vars(again).keys(), vars(model).keys())

    def test_version_1_still_opens(self):
        """The penguins' sex, as R's glm fits it. The file must never be written again."""
        model = lr.load_model(ROOT / "tests" / "saved" / "version-1.json")
        z = -80.376672018 - 8.427610961 + 0.614435759 * 48 + 1.646445996 * 15
        z += 0.026653725 * 215 + 0.005818831958 * 5000
        self.close(model.decision_function([["Gentoo", "Biscoe", 48, 15, 215, 5000]]), [z], 1e-5)
        self.assertIn("AIC 144.05", str(model.summary()))
        self.assertEqual(model.classes_, ["female", "male"])
        with self.refuses("version 1.*Fit it again"):
            model.predict_interval([["Gentoo", "Biscoe", 48, 15, 215, 5000]])
        model.save(self.path)
        self.assertEqual(str(lr.load_model(self.path).summary()), str(model.summary()))
        self.assertEqual(len(lr.term_tests(model, *lr.features_and_labels(complete_penguins()))), 6)

    def test_version_2_still_opens(self):
        """The same birds with terms, a unit and a reference, as R fits them. Never rewrite it."""
        model = lr.load_model(ROOT / "tests" / "saved" / "version-2.json")
        new = [{"species": "gentoo", "body_mass_g": "5000 g", "bill_depth_mm": 15}]
        self.close(model.predict_interval(new), [0.31604781, 0.6759907926])
        self.close(model.summary().aic, 172.0547739)
        self.assertEqual(
            model.terms_[:3], ["species=Adelie", "species=Chinstrap", "log(body_mass_g)"]
        )

    def test_version_3_still_opens(self):
        """Gentoos live only on Biscoe, so the table has empty cells. Never rewrite the file."""
        model = lr.load_model(ROOT / "tests" / "saved" / "version-3.json")
        new = [{"species": "Gentoo", "island": island} for island in ("Biscoe", "Dream")]
        with self.notices("no estimate", "no estimate"):
            [[_, p], _], intervals = model.predict_proba(new), model.predict_interval(new)
        self.close([p, intervals[1]], [61 / 119, None, None])  # Of 119 Gentoos, 61 are male.
        self.assertIs(model.standardize, False)

    def test_version_4_still_opens(self):
        """Counts, of which the three trials on the isle all succeed. Never rewrite the file."""
        model = lr.load_model(ROOT / "tests" / "saved" / "version-4.json")
        summary = model.summary()
        self.assertEqual((summary.n_rows, summary.n_trials, summary.residual_df), (4, 33, 0))
        # In the north, 5 of 10 succeed at a dose of 20. So the log-odds is 0, give or take:
        margin = 1.959964 * math.sqrt(1 / 5 + 1 / 5)
        north, isle = model.predict_interval([[20, 0, "north"], [10, 0, "isle"]])
        self.close([north, isle], [lr.sigmoid(-margin), lr.sigmoid(margin), None, None], 1e-5)
        with self.notices(r"dose has 999 \(usually 10 to 20\)"):
            model.predict([[999, 0, "north"]])
        effects = lr.marginal_effects(model, [[10, 0, "north"]])
        self.close(effects[1]["effect"], 6 / 10 - 2 / 10, 1e-5)  # From 0 to 1, and not a slope.

    def test_every_earlier_version_can_be_saved_as_the_present_one(self):
        for version in 1, 2, 3:
            old = lr.load_model(ROOT / "tests" / "saved" / f"version-{version}.json")
            old.save(self.path)
            again = lr.load_model(self.path)
            s = again.summary()
            self.assertEqual((again.coef_, str(s)), (old.coef_, str(old.summary())))
            self.close(s.deviance, -2 * s.log_likelihood)
            self.assertEqual((s.n_trials, s.residual_df), (None, 333 - s.n_parameters))

    def test_a_separated_model_of_version_3_predicts_but_has_no_intervals(self):
        with self.notices("separated"):
            model = fit(from_counts((0, 12, 8), (1, 0, 5)))
        model.save(self.path)
        content = json.loads(self.path.read_text())
        del content["limit"], content["checksum"]
        content |= {"version": 3, "ties": content.pop("dependencies")}
        self.path.write_text(json.dumps(content | {"checksum": checksum(content)}))
        old = lr.load_model(self.path)
        self.assertEqual(old.predict_proba([[1]]), model.predict_proba([[1]]))
        with self.refuses("earlier release.*Fit it again"):
            old.predict_interval([[0]])

    def test_tuples_stay_tuples(self):
        model = fit([[x, ("class", y)] for x, y in BASE], positive=("class", 0))
        model.save(self.path)
        again = lr.load_model(self.path)
        self.assertEqual(again.predict([[0], [3]]), [("class", 0), ("class", 1)])
        self.assertEqual(again.get_params(), model.get_params())

    def test_json_holds_no_infinity(self):
        for scale in 1e300, 1e-300:
            fit([[x * scale, y] for x, y in BASE]).save(self.path)
            json.loads(self.path.read_text(), parse_constant=self.fail)
        with self.refuses("infinite"):
            fit([[x, math.inf if y else 0.0] for x, y in BASE]).save(self.path)

    def test_a_read_only_file_is_kept(self):
        self.path.write_text("old")
        self.path.chmod(0o444)
        with self.assertRaises(PermissionError):
            fit(BASE).save(self.path)
        self.assertEqual(self.path.read_text(), "old")

    @unittest.skipUnless(hasattr(os, "mkfifo"), "needs named pipes")
    def test_a_pipe_is_written_to(self):
        os.mkfifo(self.path)
        reader = os.open(self.path, os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, reader)
        fit(BASE).save(self.path)
        self.assertTrue(self.path.is_fifo() and json.loads(os.read(reader, 60_000))["checksum"])

    def test_a_failed_picture_leaves_the_old_one(self):
        picture = self.path.with_suffix(".svg")
        picture.write_text("old")
        with mock.patch("os.fsync", side_effect=OSError(28, "Full")), self.assertRaises(OSError):
            lr.plot_sigmoid().save(picture)
        self.assertEqual(picture.read_text(), "old")

    def test_bad_files(self):
        fit(BASE).save(self.path)
        text = self.path.read_text()
        content = json.loads(text)
        for pattern, bad in [
            ("damaged", text[:200]),
            ("damaged", text.replace("0.908", "0.918")),
            ("damaged", json.dumps(content | {"slopes": None})),
            ("not a model", "[1, 2]"),
            ("newer", json.dumps(content | {"version": 99})),
        ]:
            self.path.write_text(bad)
            with self.subTest(pattern), self.refuses(pattern):
                lr.load_model(self.path)
        self.path.write_text(json.dumps(content, sort_keys=True).replace("40.0", "40"))
        self.assertEqual(lr.load_model(self.path).coef_, fit(BASE).coef_)

    def test_an_oversized_file(self):
        with self.path.open("wb") as file:
            file.truncate(501_000_000)
        with self.refuses("limit of 500 MB"):
            lr.load_model(self.path)

    def test_a_failed_write_leaves_the_old_file(self):
        self.path.write_text("old")
        with mock.patch("os.fsync", side_effect=OSError(28, "Full")), self.assertRaises(OSError):
            fit(BASE).save(self.path)
        self.assertEqual([file.read_text() for file in self.path.parent.iterdir()], ["old"])

    def test_settings_changed_after_the_fit_do_not_change_it(self):
        model = fit(BASE).set_params(l2=5, positive=0)
        model.save(self.path)
        self.assertEqual(
            lr.load_model(self.path).predict_proba([[1]]), fit(BASE).predict_proba([[1]])
        )
