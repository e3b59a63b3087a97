"""Jobs that courses and competitions set, from start to finish."""

import csv
import io
import random
import tempfile
from math import exp, log
from pathlib import Path
from statistics import mean
from types import SimpleNamespace

import logreg_scratch as lr
from tests.helpers import BASE, BASE_COEF, Case, fit, load, noisy_rows


def written(model, rows, **options):
    lr.write_predictions(model, rows, file := io.StringIO(), probabilities=False, **options)
    return list(csv.reader(io.StringIO(file.getvalue())))


class OwnUnits(Case):
    def test_the_penalty_balances_the_pull_of_the_raw_columns(self):
        X, y = lr.features_and_labels([[10 * a, b / 5, y] for a, b, y in noisy_rows(80, 2)])
        for kind in lr.LogisticRegression, lr.OrdinalRegression:
            for l2, l1 in (5, 0), (0, 0.01), (2, 0.01):
                model = kind(l2=l2, l1=l1, standardize=False).fit(X, y)
                errors = [label - p for label, (_, p) in zip(y, model.predict_proba(X))]
                for column, w in zip(zip(*X), model.summary().coef[1:]):
                    pull = sum(error * x for error, x in zip(errors, column))
                    self.close(pull, l2 * w + l1 * w / abs(w), within=1e-5)


class Submission(Case):
    def setUp(self):
        super().setUp()
        lines = [f"{i},Person {i},{x},{['-ve', '+ve'][y]}\n" for i, (x, y) in enumerate(BASE)]
        with self.notices("identifiers"):
            self.model = fit(load("Id,Name,x,result\n" + "".join(lines)))
        self.new = load("Id,Name,x,result\n601,Ann,0,+ve\n602,a;=1+1;b,3,-ve\n", label=False)

    def test_the_first_identifier_alone_unless_others_are_asked_for(self):
        expected = [["Id", "result"], ["601", "-ve"], ["602", "+ve"]]
        self.assertEqual(written(self.model, self.new, escape=False), expected)
        for identifiers, line in ([], ["-ve"]), (["name", "Id"], ["Ann", "601", "-ve"]):
            lines = written(self.model, self.new, identifiers=identifiers, escape=False)
            self.assertEqual(lines[1], line)

    def test_rows_that_can_be_read_only_once(self):
        self.assertEqual(written(fit(BASE), iter([[0], [3]])), [["column 2"], ["0"], ["1"]])

    def test_no_spreadsheet_finds_a_formula(self):
        self.new[0][1] = "\N{FULLWIDTH EQUALS SIGN}1+1"
        with self.notices("Escaped.*-ve.*escape=False"):
            _, *lines = written(self.model, self.new, identifiers=["Name"])
        self.assertEqual(lines, [[f"'{self.new[0][1]}", "'-ve"], ["a;'=1+1;b", "'+ve"]])

    def test_a_file_without_a_header_that_still_has_its_labels(self):
        for label, form in (-1, "{x},{y}\n"), (0, "{y},{x}\n"):
            text = "".join(form.format(x=x, y="ny"[y]) for x, y in BASE)
            model, new = fit(load(text, label=label)), load(text, label=False)
            self.assertEqual(written(model, new)[1::39], [["n"], ["y"]])
            with self.refuses("had 1 feature"):
                model.predict(load("7,8\n9,10\n", label=False))


class Explaining(Case):
    def test_by_hand(self):
        report = fit(lr.Table(BASE, ["x", "y"])).explain([2])
        self.assertEqual([row["term"] for row in report], ["Intercept", "x"])
        figures = [[row["value"], row["contribution"]] for row in report]
        self.close(figures, [1, BASE_COEF[0], 2, 2 * BASE_COEF[1]])

    def test_the_contributions_add_up_to_the_log_odds_of_the_positive_class(self):
        rows = [[a, "pqr"[i % 3], y] for i, (a, _, y) in enumerate(noisy_rows(90, 2))]
        X, y = lr.features_and_labels(lr.Table(rows, ["a", "c", "y"]))
        terms, row = ["a", "c", "a:c", "a^2"], {"c": "q", "a": None}
        for model, k in [
            (lr.LogisticRegression(terms=terms, positive=0), 0),
            (lr.OrdinalRegression(terms=terms), 1),
        ]:
            with self.notices("Gaps", "Gaps"):
                report, [chances] = model.fit(X, y).explain(row), model.predict_proba([row])
            self.close(sum(r["contribution"] for r in report), log(chances[k] / chances[1 - k]))
        with self.refuses("two classes"):
            fit(noisy_rows(60, 1, 3)).explain([1])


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


def in_the_tutorials_style():
    """Functions with the habits of Brownlee's: text cells, and a range for the label too."""

    def load_csv(path):
        return list(csv.reader(path.read_text().splitlines()))

    def str_column_to_float(rows, j):
        for row in rows:
            row[j] = float(row[j].strip())

    def dataset_minmax(rows):
        return [[min(column), max(column)] for column in zip(*rows)]

    def normalize_dataset(rows, ranges):
        for row in rows:
            row[:] = [(x - ranges[j][0]) / (ranges[j][1] - ranges[j][0]) for j, x in enumerate(row)]

    def cross_validation_split(rows, k):
        deck = random.sample(rows, len(rows))
        return [deck[j::k] for j in range(k)]

    def accuracy_metric(actual, predicted):
        return 100 * mean(a == b for a, b in zip(actual, predicted))

    def evaluate_algorithm(rows, algorithm, k, *args):
        folds, scores = his.cross_validation_split(rows, k), []
        for fold in folds:
            train = sum([other for other in folds if other is not fold], [])  # noqa: RUF017
            guesses = algorithm(train, [[*row[:-1], None] for row in fold], *args)
            scores.append(his.accuracy_metric([row[-1] for row in fold], guesses))
        return scores

    def predict(row, b):
        return 1 / (1 + exp(-b[0] - sum(w * x for w, x in zip(b[1:], row))))

    def coefficients_sgd(train, rate, epochs):
        b = [0.0] * len(train[0])
        for row in list(train) * epochs:
            p = his.predict(row, b)
            b = [w + rate * (row[-1] - p) * p * (1 - p) * x for w, x in zip(b, [1, *row])]
        return b

    def logistic_regression(train, test, rate, epochs):
        b = his.coefficients_sgd(train, rate, epochs)
        return [round(his.predict(row, b)) for row in test]

    his = SimpleNamespace(**locals())
    return his


class Swapping(Case):
    def test_each_function_or_pair_that_the_guide_names(self):
        path = Path(self.enterContext(tempfile.TemporaryDirectory()), "table.csv")
        rows = [[x + 1, y] for x, y in BASE * 2]
        path.write_text("".join(f"{x},{y}\n" for x, y in rows))
        self.addCleanup(random.setstate, random.getstate())
        partners = {"load_csv": "str_column_to_float", "dataset_minmax": "normalize_dataset"}
        for name in vars(in_the_tutorials_style()):
            his = in_the_tutorials_style()
            for swapped in name, partners.get(name, name):
                setattr(his, swapped, getattr(lr, swapped))
            with self.subTest(name):
                random.seed(1)
                dataset = his.load_csv(path)
                for j in range(2):
                    his.str_column_to_float(dataset, j)
                his.normalize_dataset(dataset, his.dataset_minmax(dataset))
                scores = his.evaluate_algorithm(dataset, his.logistic_regression, 5, 0.3, 30)
                self.close(mean(scores), 70, within=5)
