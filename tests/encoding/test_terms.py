"""Writing the model that you mean. The figures for the penguins are R's."""

import math

import logreg_scratch as lr
from tests.helpers import BASE, Case, complete_penguins, fit


class Terms(Case):
    def test_products_powers_and_logs(self):
        terms = ["species", "log(body_mass_g)", "bill_depth_mm", "bill_depth_mm ^ 2"]
        model = fit(complete_penguins(), terms=[*terms, "Species : log(body_mass_g)"])
        s = model.summary()
        self.assertEqual(s.terms[5:7], ["bill_depth_mm^2", "species=Chinstrap:log(body_mass_g)"])
        coef = [-318.99964, 136.50425, -195.64192, 27.072582, 8.9916275, -0.20227638]
        self.close(s.coef, [*coef, -16.656612, 22.826578])
        errors = [63.911964, 61.408561, 129.95575, 5.7021444, 4.7477585, 0.12993003]
        self.close(s.std_error, [*errors, 7.4805274, 15.35442])
        z = (
            coef[0]
            + coef[2]
            + (coef[3] + 22.826578) * math.log(5000)
            + 15 * coef[4]
            + 225 * coef[5]
        )
        new = {"bill_depth_mm": "15", "species": "gentoo", "body_mass_g": 5000}
        self.close(model.decision_function([new]), [z], within=1e-4)

    def test_a_product_without_its_parts_has_every_level(self):
        s = fit(complete_penguins(), terms=["species:bill_depth_mm"]).summary()
        self.close(s.coef, [-40.19893, 2.1949378, 2.1818278, 2.6980633])

    def test_only_the_named_columns_count(self):
        rows = [[x, None if i % 2 else "oops" if i == 4 else i, y] for i, (x, y) in enumerate(BASE)]
        table = lr.Table(rows, ["a:b^2", "other", "y"])
        self.close(fit(table, terms=["a:b^2"]).summary().coef, fit(BASE).summary().coef)
        self.close(fit(table, terms=[]).summary().coef, [0])

    def test_errors_name_the_column_and_the_row(self):
        table = lr.Table([[None, "a", 0], *([3 - x, "ab"[y], y] for x, y in BASE)], ["x", "t", "y"])
        for pattern, term in [
            ("Row (3[2-9]|4[01]), column 'x': log.x. has no value at 0", "log(x)"),
            ("'t' holds categories", "t^2"),
            *(
                ("cannot be read.*x, t", bad)
                for bad in ("z", "x*t", "x^", "x^0.5", "x:x", "x:", "")
            ),
            ("cannot be read", "__import__('os')"),
        ]:
            model = lr.as_algorithm(lr.LogisticRegression(terms=[term]))
            with self.subTest(term), self.refuses(pattern):
                lr.evaluate_algorithm(table, model)
        with self.refuses("Row 2, column 1: log"):
            fit([[x + 1, y] for x, y in BASE], terms=["log(1)"]).predict([[1], [-1]])


class References(Case):
    def test_a_category(self):
        s = fit(lr.Table(BASE, ["rank", "y"]), reference={"rank": 3}).summary()
        self.assertEqual(s.terms[1:], ["rank=0", "rank=1", "rank=2"])
        self.close(s.odds_ratio, [4, 1 / 16, 1 / 6, 3 / 8])

    def test_a_class(self):
        table = lr.Table(zip([0] * 4 + [1] * 4, "abccabbc"), ["x", "kind"])
        for reference in "c", {"kind": "c"}:
            model = fit(table, reference=reference)
            self.assertEqual(model.summary().terms[::2], ["a: Intercept", "b: Intercept"])
            self.close(model.summary().odds_ratio, [0.5, 2, 0.5, 4])
            self.close(model.predict_proba([[0]]), [0.25, 0.25, 0.5])

    def test_errors(self):
        for pattern, settings in [
            ("not a category", {"reference": {0: 9}}),
            ("not one of the classes", {"reference": 9}),
            ("not a dict.*reference=", {"categorical": {0: 3}}),
        ]:
            with self.refuses(pattern):
                fit(BASE, **settings)
