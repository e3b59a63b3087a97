"""Wrong answers to the exercises. Each is one function, leaning on the eight for the rest."""

import math
import random
from operator import mul
from pathlib import Path

from logreg_scratch.algorithms import logistic_regression
from logreg_scratch.evaluation import evaluate_algorithm
from logreg_scratch.loading import load_csv
from logreg_scratch.metrics import accuracy_metric
from logreg_scratch.normalization import dataset_minmax, normalize_row, normalize_rows
from logreg_scratch.prediction import predict, score, sigmoid
from logreg_scratch.sgd import coefficients_sgd, mean_loss
from logreg_scratch.splitting import cross_validation_split


def lines(path):
    return Path(path).read_text("utf-8").splitlines(keepends=True)


def read(some_lines, convert=float):
    return [[convert(cell) for cell in line.split(",")] for line in some_lines]


def each_feature(formula):
    return lambda row, minmax: [*(formula(x, *pair) for x, pair in zip(row, minmax)), row[-1]]


def written(source):
    """The function f of this source, for slips that a linter would not let stand."""
    names = {}
    exec(source, names)
    return names["f"]


def ranges_by_index(dataset):
    columns = [[] for _ in dataset[0]]
    for row in dataset:
        for x in row[:-1]:
            columns[row.index(x)].append(x)
    return [(min(column), max(column)) for column in columns[:-1]]


def scale_by_index(row, minmax):
    return normalize_row(row, [minmax[row.index(x)] for x in row[:-1]])


def predict_by_index(row, b):
    return sigmoid(b[0] + sum(b[row.index(x) + 1] * x for x in row[:-1]))


def shuffled(rows):
    return random.sample(rows, len(rows))


def pieces(rows, size):
    return [rows[start : start + size] for start in range(0, len(rows), size)]


def shuffle_in_place(dataset, k):
    random.shuffle(dataset)
    return cross_validation_split(dataset, k)


def dealt(rows, k):
    return [rows[i::k] for i in range(k)]


def by_label(rows):
    return sorted(rows, key=lambda row: row[-1])


def fill_each_fold(dataset, k):
    rows, folds = shuffled(dataset), [[] for _ in range(k)]
    for fold in folds:
        while len(fold) < len(dataset) / k:
            fold.append(rows.pop())
    return folds


def scale_in_place(row, minmax):
    row[:] = normalize_row(row, minmax)


def stepping(step, start=0.0):
    """A learner that adds step(rate, error, p, x, j) to coefficient j, for each row in order."""

    def learn(train, l_rate, n_epoch):
        b = [start] * len(train[0])
        for row in train * n_epoch:
            p = predict(row, b)
            for j, x in enumerate([1, *row[:-1]]):
                b[j] += step(l_rate, row[-1] - p, p, x, j)
        return b

    return learn


def plain_sgd(start=lambda train: [0.0] * len(train[0]), order=mul, place=lambda row, i: i):
    """A learner that takes the rows order(train, n_epoch), and steps feature i at place(row, i)."""

    def learn(train, l_rate, n_epoch):
        b = start(train)
        for row in order(train, n_epoch):
            step = l_rate * (
                row[-1] - sigmoid(b[0] + sum(b[i + 1] * x for i, x in enumerate(row[:-1])))
            )
            b[0] += step
            for i, x in enumerate(row[:-1]):
                b[place(row, i) + 1] += step * x
        return b

    return learn


def row_by_row(train, n_epoch):
    return [row for row in train for _ in range(n_epoch)]


def predict_between_updates(train, l_rate, n_epoch):
    b = [0.0] * len(train[0])
    for row in train * n_epoch:
        for j, x in enumerate([1, *row[:-1]]):
            b[j] += l_rate * (row[-1] - predict(row, b)) * x
    return b


def intercept_in_the_feature_loop(train, l_rate, n_epoch):
    b = [0.0] * len(train[0])
    for row in train * n_epoch:
        error = row[-1] - predict(row, b)
        for i in range(len(row) - 1):
            b[0] += l_rate * error
            b[i + 1] += l_rate * error * row[i]
    return b


def accuracy_returned_early(actual, predicted):
    right = 0
    for label, guess in zip(actual, predicted):
        right += label == guess
        return 100 * right / len(actual)


def remembering():
    kept = [0.0] * 4

    def learn(*args):
        kept[:] = [old + new for old, new in zip(kept, coefficients_sgd(*args))]
        return kept

    return learn


def one_batch_step(train, l_rate, n_epoch):
    steps = [coefficients_sgd([row], l_rate, 1) for row in train]
    return [sum(column) for column in zip(*steps)]


def fitting(prepare=None, decide=lambda p: int(p >= 0.5)):
    """An algorithm that gets its rows from prepare(train, test), and its labels from decide(p)."""

    def algorithm(train, test, l_rate, n_epoch):
        train, test = (prepare or scale_both)(train, test)
        b = coefficients_sgd(train, l_rate, n_epoch)
        return [decide(predict(row, b)) for row in test]

    return algorithm


def scaled(rows, by):
    return normalize_rows(rows, dataset_minmax(by))


def scale_both(train, test):
    return scaled(train, train), scaled(test, train)


def scaled_by_every_column(rows, by):
    return normalize_rows(rows, [(min(column), max(column)) for column in zip(*by)][:-1])


def handing_over(change):
    """A fold loop that gives the algorithm change(dataset, train, test) in place of its rows."""

    def evaluate(dataset, algorithm, k, *args):
        def between(train, test):
            return algorithm(*change(dataset, train, test), *args)

        return evaluate_algorithm(dataset, between, k)

    return evaluate


def erase_labels(dataset, algorithm, k, *args):
    for row in dataset[::k]:
        row[-1] = None
    return [0.0] * k


def on_folds(choose):
    return lambda d, a, k, *args: evaluate_algorithm(d, a, k, *args, folds=choose(len(d), k))


def scored_by(metric):
    return lambda *args: evaluate_algorithm(*args, metric=metric)


PLUS_AFTER_EQUALS = """
def f(actual, predicted):
    correct = 0
    for a, p in zip(actual, predicted):
        if a == p:
            correct =+ 1
    return 100 * correct / len(actual)
"""


def piling_up(function):
    """The function, if the list that it fills and returns were made outside it."""
    kept = []

    def answer(*args):
        kept.extend(function(*args))
        return kept

    return answer


# For each exercise: (the name that the checker must give, or None; a function that earns it).
MISTAKES = {
    "load_csv": [
        ("right once, then wrong", piling_up(load_csv)),
        ("header read as a row", lambda path: read(lines(path))),
        ("header read as a row", lambda path: read(lines(path), str)),
        ("numbers left as text", lambda path: read(lines(path)[1:], str)),
        ("decimals lost", lambda path: read(lines(path)[1:], int)),
        ("first row lost", lambda path: load_csv(path)[1:]),
        ("return inside the loop", lambda path: load_csv(path)[:1]),
        ("label dropped", lambda path: [row[:-1] for row in load_csv(path)]),
        ("blank line read as a row", lambda path: read(lines(path)[1:])),
        ("last character cut off", lambda path: read(line[:-1] for line in lines(path)[1:])),
        ("path ignored", lambda path: load_csv("my-own-table.csv")),
        ("not a list of rows", lambda path: [map(float, row) for row in load_csv(path)]),
        ("nothing returned", lambda path: print(load_csv(path))),
    ],
    "dataset_minmax": [
        ("right once, then wrong", piling_up(dataset_minmax)),
        ("label counted as a feature", lambda d: dataset_minmax([[*row, 0] for row in d])),
        ("min and max swapped", lambda d: [pair[::-1] for pair in dataset_minmax(d)]),
        ("rows in place of columns", lambda d: [(min(row[:-1]), max(row[:-1])) for row in d]),
        ("range starts from a guess", lambda d: dataset_minmax([*d, [0] * len(d[0])])),
        ("range starts from a guess", lambda d: [(a, max(0, b)) for a, b in dataset_minmax(d)]),
        (
            "range starts from a guess",
            lambda d: [(min(999999, a), b) for a, b in dataset_minmax(d)],
        ),
        ("equal values taken for one", ranges_by_index),
        ("value used as a function", written("def f(d): min = min(d[0])")),
        ("value used as a function", written("def f(d): max = 0; max = max(d[0])")),
    ],
    "normalize_row": [
        ("right once, then wrong", piling_up(normalize_row)),
        ("input changed", scale_in_place),
        ("label dropped", lambda row, minmax: normalize_row(row, minmax)[:-1]),
        ("label scaled", lambda row, minmax: [x - minmax[i][0] for i, x in enumerate(row)]),
        ("not a list", lambda row, minmax: tuple(normalize_row(row, minmax))),
        ("divided by the max", each_feature(lambda x, low, top: (x - low) / top)),
        ("min not subtracted", each_feature(lambda x, low, top: x / (top - low))),
        ("brackets missing", each_feature(lambda x, low, top: x - low / (top - low))),
        ("constant feature", each_feature(lambda x, low, top: (x - low) / (top - low))),
        ("constant feature", each_feature(lambda x, low, top: (x - low) / ((top - low) or 1))),
        ("constant feature", each_feature(lambda x, low, top: (x - low) / (top - low + 1e-9))),
        ("brackets missing", each_feature(lambda x, low, top: (x - low) / top - low)),
        ("brackets missing", each_feature(lambda x, low, top: x - low / top - low)),
        ("equal values taken for one", scale_by_index),
        ("values clipped", each_feature(lambda x, a, b: min(1, max(0, (x - a) / (b - a))))),
        ("rounded too soon", each_feature(lambda x, a, b: round((x - a) / (b - a), 2))),
    ],
    "cross_validation_split": [
        ("right once, then wrong", piling_up(cross_validation_split)),
        ("rows lost in the folds", lambda d, k: pieces(shuffled(d), len(d) // k)[:k]),
        ("wrong number of folds", lambda d, k: pieces(shuffled(d), len(d) // k)),
        ("wrong number of folds", lambda d, k: pieces(shuffled(d), math.ceil(len(d) / k))),
        ("leak: a row dealt twice", lambda d, k: [shuffled(d)[: len(d) // k] for _ in range(k)]),
        ("one list shared by the folds", lambda d, k: [list(d)] * k),
        ("uneven folds", lambda d, k: [*pieces(d[: k - 1], 1), d[k - 1 :]]),
        ("rows not shuffled", lambda d, k: [d[i::k] for i in range(k)]),
        (
            "rows not shuffled",
            lambda d, k: [d[i * len(d) // k : (i + 1) * len(d) // k] for i in range(k)],
        ),
        ("equal rows taken for one", lambda d, k: cross_validation_split([*{*map(tuple, d)}], k)),
        ("not a list of folds", lambda d, k: [list(range(i, len(d), k)) for i in range(k)]),
        ("input changed", shuffle_in_place),
        ("rows not shuffled", lambda d, k: dealt(by_label(d), k)),
        ("rows not shuffled", lambda d, k: [shuffled(fold) for fold in dealt(by_label(d), k)]),
        ("list is None", lambda d, k: dealt(random.shuffle(list(d)), k)),
        ("list is None", lambda d, k: pieces(random.shuffle(list(d)), k)),
        ("list is None", lambda d, k: list(random.shuffle(list(d)))),
        ("list is None", lambda d, k: random.shuffle(list(d)).pop()),
        ("float as a count", lambda d, k: pieces(shuffled(d), len(d) / k)),
        ("float as a count", lambda d, k: [d[: len(d) / k]]),
        ("rows ran out", fill_each_fold),
        ("import missing or name misspelt", written("def f(d, k): random.shuffle(list(d))")),
    ],
    "sigmoid": [
        ("sigmoid mirrored", lambda z: sigmoid(-z)),
        ("brackets missing", lambda z: 1 / 1 + math.exp(-z)),
        ("overflow", lambda z: 1 / (1 + math.exp(-z))),
        ("overflow", lambda z: math.exp(z) / (1 + math.exp(z))),
        ("overflow", lambda z: 1 / (1 + math.e**-z)),
        ("rounded too soon", lambda z: round(sigmoid(z), 3)),
        ("overflow", lambda z: 0 if z <= -1000 else 1 / (1 + math.exp(-z))),
        ("overflow", lambda z: 1 if z >= 1000 else math.exp(z) / (1 + math.exp(z))),
        ("formula copied as written", written("def f(z): return 1 / (1 + e^-z)")),
        ("formula copied as written", lambda z: 1 / (1 + math.e ^ -z)),
        ("e cut short", lambda z: 1 / (1 + 2.718**-z)),
        ("e cut short", lambda z: 1 / (1 + 2.7**-z)),
        ("import missing or name misspelt", written("def f(z): return 1 / (1 + math.exp(-z))")),
    ],
    "predict": [
        ("score in place of a probability", lambda row, b: score(row[:-1], b)),
        ("label in place of a probability", lambda row, b: round(predict(row, b))),
        ("intercept left out", lambda row, b: predict(row, [0, *b[1:]])),
        ("intercept added for each feature", lambda row, b: predict(row, [2 * b[0], *b[1:]])),
        ("intercept last", lambda row, b: predict(row, [b[-1], *b[:-1]])),
        ("out of step", lambda row, b: predict(row, [b[0], *b[:-1]])),
        ("sum overwritten", lambda row, b: sigmoid(b[-1] * row[-2])),
        ("number of features fixed", lambda row, b: predict([*row[:2], None], b[:3])),
        ("leak: label used as a feature", lambda row, b: sigmoid(score(row[:-1], b) + row[-1])),
        ("sigmoid not called", lambda row, b: 1 / (1 + math.exp(-score(row[:-1], b)))),
        ("equal values taken for one", predict_by_index),
    ],
    "coefficients_sgd": [
        ("squared loss", lambda *args: coefficients_sgd(*args, loss="squared")),
        ("squared loss", stepping(lambda rate, e, p, x, j: rate * e * p * (1 - p) * x)),
        ("flipped sign", stepping(lambda rate, e, p, x, j: -rate * e * x)),
        ("feature left out of the step", stepping(lambda rate, e, p, x, j: rate * e)),
        ("intercept never learned", stepping(lambda rate, e, p, x, j: rate * e * x if j else 0)),
        ("settings ignored", stepping(lambda rate, e, p, x, j: e * x)),
        ("settings ignored", lambda train, rate, n: coefficients_sgd(train, 0.1, n)),
        ("step divided", stepping(lambda rate, e, p, x, j: rate * e * x / 2)),
        ("start is not zero", stepping(lambda rate, e, p, x, j: rate * e * x, start=1.0)),
        (
            "error taken from a label or a score",
            stepping(lambda rate, e, p, x, j: rate * (e + p - round(p)) * x),
        ),
        ("settings ignored", lambda train, rate, n: coefficients_sgd(train, rate, 100)),
        ("coefficients kept between calls", remembering()),
        ("steps disagree", predict_between_updates),
        ("intercept added for each feature", intercept_in_the_feature_loop),
        ("one step for all the rows", one_batch_step),
        ("wrong number of coefficients", lambda *args: coefficients_sgd(*args)[1:]),
        ("nothing learned", stepping(lambda rate, e, p, x, j: 0)),
        ("a row or a feature skipped", lambda train, *args: coefficients_sgd(train[-1:], *args)),
        ("steps twice too large", lambda t, rate, n: coefficients_sgd(t, rate, n + 1, decay=False)),
        ("epochs lost", lambda train, rate, n: coefficients_sgd(train, rate, 1)),
        ("loops swapped", plain_sgd(order=row_by_row)),
        ("loops swapped", plain_sgd(order=lambda train, n: row_by_row(shuffled(train), n))),
        ("equal values taken for one", plain_sgd(place=lambda row, i: row.index(row[i]))),
        ("past the end of a list", plain_sgd(start=lambda train: [])),
        ("past the end of a list", plain_sgd(start=lambda train: [0] * 3)),
        ("past the end of a list", plain_sgd(start=lambda train: [0] * len(train))),
        ("past the end of a list", plain_sgd(place=lambda row, i: i + 1)),
        ("rounded too soon", lambda *args: [round(b, 3) for b in plain_sgd()(*args)]),
        ("rounded too soon", lambda *args: [round(b, 2) for b in coefficients_sgd(*args)]),
        ("best fit not reached", lambda train, *args: coefficients_sgd(train[:4], *args)),
    ],
    "accuracy_metric": [
        ("fraction in place of a percentage", lambda a, p: accuracy_metric(a, p) / 100),
        ("count in place of a percentage", lambda a, p: accuracy_metric(a, p) * len(a) / 100),
        ("wrong ones counted", lambda a, p: 100 - accuracy_metric(a, p)),
        ("only one label counted", accuracy_returned_early),
        ("only one label counted", written(PLUS_AFTER_EQUALS)),
        ("only the 1s counted", lambda a, p: 100 * sum(x * y for x, y in zip(a, p)) / len(a)),
        ("rounded too soon", lambda a, p: int(accuracy_metric(a, p))),
        ("equal values taken for one", lambda a, p: accuracy_metric(a, [p[a.index(y)] for y in a])),
        ("1.0 taken to differ from 1", lambda a, p: accuracy_metric([*map(str, a)], map(str, p))),
    ],
    "logistic_regression": [
        ("right once, then wrong", piling_up(logistic_regression)),
        ("probability in place of a label", fitting(decide=float)),
        ("probability cut down to 0", fitting(decide=int)),
        ("labels swapped", fitting(decide=lambda p: p < 0.5)),
        ("tie at 0.5", fitting(decide=round)),
        ("tie at 0.5", fitting(decide=lambda p: p > 0.5)),
        ("not one label for each test row", fitting(lambda a, b: scale_both(a, a))),
        ("rows not scaled", fitting(lambda a, b: (a, b))),
        ("test rows not scaled", fitting(lambda a, b: (scaled(a, a), b))),
        ("training rows not scaled", fitting(lambda a, b: (a, scaled(b, a)))),
        ("leak: test labels used", fitting(lambda a, b: scale_both(a + b, b))),
        ("leak: test labels used", lambda train, test, *args: [row[-1] for row in test]),
        (
            "leak: test rows scaled by their own range",
            fitting(lambda a, b: (scaled(a, a), scaled(b, b))),
        ),
        (
            "leak: range taken from all the rows",
            fitting(lambda a, b: (scaled(a, a + b), scaled(b, a + b))),
        ),
        ("leak: range of the test rows", fitting(lambda a, b: (a, scaled_by_every_column(b, b)))),
        (
            "leak: range of the test rows",
            fitting(lambda a, b: (a, scaled_by_every_column(b, a + b))),
        ),
        ("settings ignored", lambda a, b, rate, n: logistic_regression(a, b, 0.3, n)),
        ("settings ignored", lambda a, b, rate, n: logistic_regression(a, b, rate, 100)),
    ],
    "evaluate_algorithm": [
        ("right once, then wrong", piling_up(evaluate_algorithm)),
        ("leak: trained on the test rows", handing_over(lambda d, train, test: (d, test))),
        (
            "leak: test labels not hidden",
            handing_over(lambda d, train, test: (train, [row for row in d if row not in train])),
        ),
        ("leak: scaled before splitting", lambda d, *args: evaluate_algorithm(scaled(d, d), *args)),
        ("folds not joined", handing_over(lambda d, train, test: (pieces(train, 4), test))),
        ("test label removed", handing_over(lambda d, a, b: (a, [row[:-1] for row in b]))),
        ("training rows missing", handing_over(lambda d, train, test: (train[:4], test))),
        ("training rows pile up", handing_over(lambda d, train, test: (train * 2, test))),
        (
            "equal rows taken for one",
            handing_over(lambda d, a, b: ([row for row in a if [row[0], None] not in b], b)),
        ),
        (
            "leak: None after the label",
            handing_over(lambda d, a, b: (a, [[*row, None] for row in d if row not in a])),
        ),
        ("labels erased", erase_labels),
        ("args not passed on", lambda d, a, k, *args: evaluate_algorithm(d, a, k, args)),
        ("args not passed on", lambda d, a, k, *args: evaluate_algorithm(d, a, k)),
        (
            "algorithm ignored",
            lambda d, a, k, *args: evaluate_algorithm(d, logistic_regression, k, *args),
        ),
        ("return inside the loop", on_folds(lambda n, k: [range(0, n, k)])),
        ("rows not tested once each", on_folds(lambda n, k: [range(0, n, k)] * k)),
        ("scored against hidden labels", scored_by(lambda a, p: accuracy_metric([None], p))),
        ("one score in place of a list", lambda *args: sum(evaluate_algorithm(*args)) / args[2]),
    ],
    "mean_loss": [
        ("return inside the loop", lambda d, b: mean_loss(d[:1], b) / len(d)),
        ("rounded too soon", lambda d, b: round(mean_loss(d, b), 3)),
        (None, lambda d, b: mean_loss(d, b) * len(d)),
        (None, lambda d, b: -mean_loss(d, b)),
        (None, lambda d, b: mean_loss(d, b) / math.log(10)),
        (None, lambda d, b: mean_loss([[*row[:-1], 1] for row in d], b)),
        (None, lambda d, b: mean_loss([[row[0], row[-1]] for row in d], b[:2])),
    ],
}
