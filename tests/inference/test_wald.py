"""Contrasts, joint tests and the whole model's test, on tables with closed forms."""

import math
import tempfile
from pathlib import Path

import logreg_scratch as lr
from tests.helpers import BASE, Case, fit, from_counts, noisy_rows

COUNTS = {"a": (28, 33), "b": (97, 54), "c": (93, 28), "d": (55, 12)}
TABLE = lr.Table(from_counts(*((k, *pair) for k, pair in COUNTS.items())), ["rank", "y"])
LOG_ODDS = {k: math.log(ones / zeros) for k, (zeros, ones) in COUNTS.items()}
VARIANCE = {k: 1 / zeros + 1 / ones for k, (zeros, ones) in COUNTS.items()}


class Wald(Case):
    def test_a_contrast_is_woolfs_log_odds_ratio(self):
        path = Path(self.enterContext(tempfile.TemporaryDirectory()), "model.json")
        fit(TABLE).save(path)
        estimate = LOG_ODDS["b"] - LOG_ODDS["c"]
        error = math.sqrt(VARIANCE["b"] + VARIANCE["c"])
        for model in fit(TABLE), lr.load_model(path):
            test = lr.wald_test(model, {"rank=b": 1, "rank=c": -1}, level=0.9)
            self.close([test.estimate, test.std_error, test.df], [estimate, error, 1])
            interval = [math.exp(estimate + z * error) for z in (0, -1.6448536, 1.6448536)]
            self.close([test.odds_ratio, test.odds_interval], interval)
            self.close(test.p_value, math.erfc(estimate / error / math.sqrt(2)))

    def test_a_joint_test_is_the_weighted_spread_of_the_log_odds(self):
        mean = sum(LOG_ODDS[k] / VARIANCE[k] for k in COUNTS) / sum(
            1 / v for v in VARIANCE.values()
        )
        expected = sum((LOG_ODDS[k] - mean) ** 2 / VARIANCE[k] for k in COUNTS)
        each = [{f"rank={k}": 1} for k in "bcd"]
        for contrasts in each, [*each, {"rank=b": 2, "rank=d": -2}]:
            test = lr.wald_test(fit(TABLE), contrasts)
            self.close([test.statistic, test.df], [expected, 3])

    def test_one_term_of_any_model_is_its_line_of_the_summary(self):
        X, y = lr.features_and_labels([[a * 1e6 + 1e9, b, y] for a, b, y in noisy_rows(90, 2, 3)])
        for kind in lr.LogisticRegression, lr.OrdinalRegression:
            model = kind().fit(X, y)
            for row in model.summary().rows():
                self.close(lr.wald_test(model, {row["term"]: 1}).p_value, row["p_value"])

    def test_what_cannot_be_tested(self):
        for contrasts in [], {}, "rank=b", {"rank=b": "1"}, {"rank=b": 0}, ["rank=b"]:
            with self.subTest(contrasts), self.refuses("A contrast is a dict"):
                lr.wald_test(fit(TABLE), contrasts)
        with self.refuses("reference category has no term"):
            lr.wald_test(fit(TABLE), {"rank=a": 1})
        with self.refuses("penalty"):
            lr.wald_test(fit(TABLE, l2=1), {"rank=b": 1})
        with self.quietly(), self.refuses("no estimate"):
            lr.wald_test(fit(TABLE + from_counts(("e", 0, 2))), {"rank=e": 1})


class WholeModel(Case):
    def test_it_is_the_test_against_the_null_model(self):
        for kind, rows in (
            (lr.LogisticRegression, TABLE),
            (lr.LogisticRegression, noisy_rows(60, 2, 3)),
            (lr.OrdinalRegression, noisy_rows(60, 2, 3)),
        ):
            null, model = (kind(terms=t).fit(*lr.features_and_labels(rows)) for t in ([], None))
            test, s = lr.likelihood_ratio_test(null, model), model.summary()
            self.close(
                [s.lr_statistic, s.lr_df, s.lr_p_value], [test.statistic, test.df, test.p_value]
            )
            self.assertIn(f"{test.statistic:.2f} on {test.df} df", str(s))
            self.assertIsNone(null.summary().lr_p_value)

    def test_a_penalized_fit_has_none(self):
        for settings in {"l2": 1}, {"firth": True}:
            s = fit(BASE, **settings).summary()
            self.assertEqual((s.lr_statistic, s.lr_p_value), (None, None))
