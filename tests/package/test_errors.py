"""Errors and notices."""

import pickle
import warnings

import logreg_scratch as lr
from tests.helpers import BASE, Case, fit, load


class Messages(Case):
    def test_they_carry_a_kind_and_a_setting(self):
        with self.assertRaises(lr.DataError) as caught:
            load("x,y\n1,0\n2,1\n3,1\n4,0\nfive,1\n")
        for error in caught.exception, pickle.loads(pickle.dumps(caught.exception)):
            self.assertEqual((error.kind, error.setting), ("cell", "text"))
            self.assertEqual(str(error), str(caught.exception))
        with self.notices("separated") as got:
            fit([[0, 0], [1, 1]])
        self.assertEqual((got[0].message.kind, got[0].message.setting), ("separation", "l2"))

    def test_a_notice_shows_on_every_call(self):
        with warnings.catch_warnings(record=True, action="default") as got:
            for _ in range(3):
                fit([[0, 0], [1, 1]])
        self.assertEqual([warning.filename.endswith("helpers.py") for warning in got], [True] * 3)

    def test_an_unknown_option_is_told_what_takes_it(self):
        exact = lr.as_algorithm(lr.LogisticRegression())
        for pattern, call in [
            (r"as_algorithm\(LogisticRegression\(l2=1", lambda: lr.evaluate_algorithm(BASE, l2=1)),
            ("shufle=.*shuffle", lambda: lr.coefficients_sgd(BASE, shufle=True)),
            (
                "logistic_regression takes it",
                lambda: lr.logistic_probabilities(BASE, [], threshold=1),
            ),
            (
                r"partial\(score, average='macro'",
                lambda: lr.evaluate_algorithm(BASE, average="macro"),
            ),
            (r"partial\(f1_score", lambda: lr.evaluate_algorithm(BASE, exact, average="macro")),
            ("not the labels", lambda: lr.evaluate_algorithm(*lr.features_and_labels(BASE))),
            ("l2= belongs in the model", lambda: lr.evaluate_algorithm(BASE, exact, l2=1)),
            (
                "needs probabilities",
                lambda: lr.evaluate_algorithm(lr.load_pima(), metric=lr.log_loss),
            ),
        ]:
            with self.subTest(pattern), self.refuses(pattern):
                call()

    def test_control_characters_are_spelled_out(self):
        table = lr.Table([[x, 1, y] for x, y in BASE], ["\x1b[2Jx", "\x07", "y"])
        with self.notices(r"\\x07"):
            self.assertIn(r"\x1b[2Jx", str(fit(table).summary()))


class Cures(Case):
    def test_messages_offer_them(self):
        table = lr.Table(BASE, ["x", "y"])
        for settings in {"terms": ["x"]}, {"categorical": ["x"]}:
            with self.refuses("with_rows"):
                fit([row for row in table if row[0]], **settings)
        with self.refuses("one row in a list"):
            fit(table).predict({"x": 1})
        with self.notices(r"row.get\(key, 0\)", "Gaps were filled"):
            fit(table).predict([{"x": 1}, {}])


class Pooling(Case):
    def test_each_column_gets_its_notice(self):
        with self.notices("'a'.*0420", "'b'.*07"):
            load("a,b,y\n0420,07,0\n420,7,1\n")
