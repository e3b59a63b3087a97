"""The advice in Python. Each setting is read from the message's text, as a user would copy it."""

import ast
import re
from functools import partial
from inspect import signature

import logreg_scratch as lr
from tests.helpers import BASE, Case, fit, from_counts, load, noisy_rows


def offered(message, *names):
    """The settings of these names that a message spells out, with their values."""
    value = r"\[.*?\]|\{.*?\}|'[^']*'|True|False|\d+(?:\.\d+)?"
    return {n: ast.literal_eval(re.search(rf"\b{n}=({value})", str(message))[1]) for n in names}


class Following(Case):
    def error(self, call, *args, **options):
        with self.refuses("") as caught:
            call(*args, **options)
        return caught.exception

    def notice(self, kind, call, *args, **options):
        with self.assertWarns(lr.DataWarning) as caught:
            call(*args, **options)
        return next(w.message for w in caught.warnings if w.message.kind == kind)


class Notices(Following):
    def test_keep(self):
        rows = [[i, *row] for i, row in enumerate(noisy_rows(60, 2))]
        names = ["store_id", "a", "b", "y"]
        text = "\n".join(",".join(map(str, row)) for row in [names, *rows])
        for make in partial(load, text), partial(lr.Table, rows, names):
            for call in fit, lr.evaluate_algorithm:
                advice = self.notice("identifiers", call, make())
                self.assertEqual(fit(make(**offered(advice, "keep"))).features_, names[:-1])

    def test_exclude(self):
        text = "x,rare,y\n" + "".join(
            f"{x},{'' if i % 4 else i},{y}\n" for i, (x, y) in enumerate(BASE)
        )
        advice = self.notice("too many gaps", fit, load(text))
        self.assertNotIn(None, fit(load(text, **offered(advice, "exclude"))).summary().std_error)
        advice = self.notice("too many gaps", fit, load(text), terms=["x", "rare"])
        self.assertIn("(rare) out of terms=", str(advice))

    def test_a_reference_and_firth(self):
        table = lr.Table(from_counts(("a", 0, 3), ("b", 5, 5), ("c", 6, 3)), ["site", "y"])
        advice = self.notice("separation", fit, table)
        with self.quietly():
            self.assertEqual(
                fit(table, **offered(advice, "reference")).summary().coef.count(None), 1
            )
        self.assertNotIn(None, fit(table, **offered(advice, "firth")).summary().std_error)

    def test_a_rate_that_overshoots(self):
        rows = [[100 * x, y] for x, y in BASE]
        for learn in lr.coefficients_sgd, lr.coefficients_batch:
            self.assertIn("normalize_dataset", str(self.notice("diverged", learn, rows, 1, 50)))
        lr.normalize_dataset(rows, lr.dataset_minmax(rows))
        for learn in lr.coefficients_sgd, lr.coefficients_batch:
            self.assertLess(lr.mean_loss(rows, learn(rows, 1, 50)), 0.6)


class Errors(Following):
    def test_firth_is_offered_only_to_questions_that_it_answers(self):
        self.enterContext(self.quietly())
        X = [[x] for x in range(12)]
        for kind, width in (
            (lr.LogisticRegression, 6),
            (lr.LogisticRegression, 4),
            (lr.OrdinalRegression, 6),
        ):
            y = [x // width for x in range(12)]
            for question in (
                partial(lr.residuals, X=X, y=y),
                partial(lr.robust_errors, X=X, y=y),
                partial(lr.profile_intervals, X=X, y=y),
                partial(lr.marginal_effects, X=X),
                partial(lr.wald_test, contrasts={"column 1": 1}),
            ):
                error = self.error(question, kind().fit(X, y))
                if "firth" in str(error):
                    self.assertTrue(question(kind(**offered(error, "firth")).fit(X, y)))

    def test_too_many_coefficients(self):
        self.enterContext(self.quietly())
        rows = noisy_rows(12, 1001)
        self.assertEqual(len(fit(rows, **offered(self.error(fit, rows), "l2")).coef_[0]), 1001)

    def test_a_fold_without_a_positive_row(self):
        rows = from_counts((0, 40, 0), (1, 1, 5))
        for metric in lr.recall, lr.f1_score, lr.precision:
            error = self.error(lr.evaluate_algorithm, rows, n_folds=10, metric=metric, seed=1)
            self.assertIn("undefined", str(error))
            self.assertIn("held_out_predictions", str(error))
        predicted = lr.held_out_predictions(rows, n_folds=10, seed=1)
        self.close(lr.f1_score([y for _, y in rows], predicted), 10 / 11)

    def test_predictions_of_0_and_1_for_other_labels(self):
        predicted = [0, 1, 1, 1]
        for no, yes in (-1, 1), (1, 2), (2, 4):
            actual = [no, no, yes, yes]
            for score in lr.accuracy_metric, lr.confusion_matrix, partial(lr.recall, positive=yes):
                error = self.error(score, actual, predicted)
            recoded = eval(re.search(r"\[.*?\]", str(error))[0], {"predicted": predicted})
            self.assertEqual(lr.accuracy_metric(actual, recoded), 75)
            rows = [[x, yes if y else no] for x, y in BASE]
            self.error(lr.evaluate_algorithm, rows, lambda train, test: [0] * len(test), 40)

    def test_but_0_may_be_a_third_class(self):
        self.assertEqual(lr.accuracy_metric([1, 2], [1, 0], classes=[0, 1, 2]), 50)
        rows = [[0, 0], [0, 0], [0, 0], [1, 1], [2, 2]]
        self.assertEqual(lr.evaluate_algorithm(rows, lr.zero_rule, folds=[[3, 4]]), [0])


class ScikitLearnsKeywords(Following):
    def test_c_is_one_over_l2_in_the_datas_own_units(self):
        """At scikit-learn's optimum, C times the rows' pull on a slope equals that slope."""
        X, y = lr.features_and_labels(BASE)
        for make in lr.LogisticRegression, lr.LogisticRegression().set_params:
            model = make(**offered(self.error(make, C=0.1), "l2", "standardize")).fit(X, y)
            errors = [label - p for label, (_, p) in zip(y, model.predict_proba(X))]
            self.close(0.1 * sum(e * x for e, [x] in zip(errors, X)), model.coef_[0][0])

    def test_each_has_its_counterpart(self):
        self.enterContext(self.quietly())
        exact = lr.as_algorithm(lr.LogisticRegression())
        for call, theirs, ours in [
            (partial(lr.train_test_split, BASE), {"test_size": 0.3}, "test_fraction"),
            (partial(lr.train_test_split, BASE), {"random_state": 42}, "seed"),
            (partial(lr.cross_validation_split, BASE, 2), {"random_state": 42}, "seed"),
            (partial(lr.evaluate_algorithm, BASE), {"random_state": 42}, "seed"),
            (partial(lr.evaluate_algorithm, BASE, exact), {"random_state": 42}, "seed"),
            (partial(lr.evaluate_algorithm, BASE, exact), {"cv": 4}, "n_folds"),
            (partial(lr.evaluate_algorithm, BASE), {"max_iter": 3}, "n_epoch"),
            (partial(lr.coefficients_sgd, BASE), {"random_state": 42}, "seed"),
            (partial(lr.coefficients_batch, BASE, 0.1, 2), {"C": 1}, "l2"),
        ]:
            with self.subTest(theirs):
                setting = offered(self.error(call, **theirs), ours)
                self.assertEqual(list(setting.values()), list(theirs.values()))
                self.assertTrue(call(**setting))

    def test_the_exact_fit_needs_none_of_these(self):
        for kind in lr.LogisticRegression, lr.OrdinalRegression:
            for name in "max_iter", "random_state", "solver":
                self.assertIn("Leave it out", str(self.error(kind, **{name: 1})))

    def test_a_setting_of_the_model_given_to_the_loader(self):
        error = self.error(load, "x,y\n1,0\n", missing="fill")
        self.assertIn("LogisticRegression(missing='fill')", str(error))

    def test_x_and_y_given_apart(self):
        self.assertIn(
            "zip(X, y)", str(self.error(lr.train_test_split, *lr.features_and_labels(BASE)))
        )

    def test_the_signatures_still_show(self):
        self.assertEqual(
            list(signature(lr.train_test_split).parameters)[1:], ["test_fraction", "seed"]
        )
        self.assertEqual(signature(lr.LogisticRegression).parameters["l2"].default, 0)
