import json
import pickle
import tempfile
from pathlib import Path
from unittest import mock

import logreg_scratch as lr

from .helpers import BASE, ROOT, Case, fit


class Saving(Case):
    def setUp(self):
        super().setUp()
        self.path = Path(self.enterContext(tempfile.TemporaryDirectory()), "model.json")

    def test_round_trips(self):
        self.enterContext(self.quietly())
        for label, model in [
            ("sex", lr.LogisticRegression(positive="female", categorical=["year"])),
            ("species", lr.LogisticRegression()),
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

    def test_bad_files(self):
        fit(BASE).save(self.path)
        text = self.path.read_text()
        content = json.loads(text)
        for pattern, bad in [
            ("damaged", text[:200]),
            ("damaged", text.replace("0.908", "0.918")),
            ("damaged", json.dumps(content | {"slopes": None})),
            ("not a model", "[1, 2]"),
            ("newer", json.dumps(content | {"version": 3})),
        ]:
            self.path.write_text(bad)
            with self.subTest(pattern), self.refuses(pattern):
                lr.load_model(self.path)
        self.path.write_text(json.dumps(content, sort_keys=True).replace("40.0", "40"))
        self.assertEqual(lr.load_model(self.path).coef_, fit(BASE).coef_)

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
