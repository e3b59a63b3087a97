"""How close SGD comes to the exact fit when it is given no rate, on rows that were held back."""

import warnings
from statistics import mean

import logreg_scratch as lr
from logreg_scratch.encoding.labels import distinct
from logreg_scratch.encoding.probabilities import decide
from tests.tutorial import test_tuning as kinds

from .tools import numeric_rows, text_rows

EXACT = lr.as_algorithm(lr.LogisticRegression(), probabilities=True)


def tables(own):
    yield "10,000 x 10", numeric_rows(10_000, 10)
    yield "2,000 rows, 8 text columns", text_rows(2000)
    yield "3,000 x 10, 8 classes", numeric_rows(3000, 10, n_classes=8)
    yield "A rare flag", kinds.table(kinds.rare_flag, 2000)
    yield "A skewed column", kinds.table(kinds.skewed, 2000)
    yield "A column and its square", kinds.table(kinds.square, 2000)
    yield "A total and its parts", kinds.table(kinds.total_and_its_parts, 2000)
    yield "Penguins' sex", lr.load_penguins(label="sex")
    yield "Breast cancer", lr.load_breast_cancer()
    yield "200 x 60", numeric_rows(200, 60)
    if own:
        yield own.name, lr.load_csv(own)


def difference(p, q):
    """Between two probabilities for a row or, with several classes, the largest of them."""
    if isinstance(p, list):
        return max(map(difference, p, q))
    return abs(p - q)


def scores(labels, chances):
    accuracy = lr.accuracy_metric(labels, decide(chances, distinct(labels)))
    return f"{accuracy:5.1f}% {lr.log_loss(labels, chances):.3f}"


def run(_folder, own):
    print(f"{'Accuracy and log loss':<30}{'SGD':<15}{'exact':<15}mean and largest difference")
    with warnings.catch_warnings(action="ignore", category=lr.DataWarning):
        for name, rows in tables(own):
            labels = [row[-1] for row in rows]
            sgd = lr.held_out_predictions(rows, lr.logistic_probabilities, seed=1)
            exact = lr.held_out_predictions(rows, EXACT, seed=1)
            gaps = list(map(difference, sgd, exact))
            figures = f"{scores(labels, sgd)}   {scores(labels, exact)}"
            print(f"{name:<30}{figures}   {mean(gaps):.3f} {max(gaps):.2f}", flush=True)
