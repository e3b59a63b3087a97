"""The tutorial functions against the textbook loop, river, mlxtend and the csv module."""

import csv
from functools import partial
from math import isclose
from statistics import mean

import logreg_scratch as lr

from . import textbook
from .tools import numeric_rows, race, report, write_csv

IN_ORDER = {"shuffle": False, "decay": False}


def scaled(rows):
    lr.normalize_dataset(rows, lr.dataset_minmax(rows))
    return [[*row[:-1], float(row[-1] in (1, "malignant"))] for row in rows]


def same_updates(name, rows):
    for loss, baseline in ("squared", textbook.squared_loss_sgd), ("log", textbook.log_loss_sgd):
        ours = partial(lr.coefficients_sgd, rows, 0.1, 100, loss=loss, **IN_ORDER)
        theirs = partial(baseline, rows, 0.1, 100)
        assert all(map(partial(isclose, abs_tol=1e-6), ours(), theirs()))
        times = race(ours, theirs, rounds=7)
        report(f"SGD, {loss} loss, {name}", times[0], "textbook loop", times[1])


def online_peers(name, rows):
    import numpy as np
    from mlxtend.classifier import LogisticRegression
    from river import linear_model, optim

    pairs = [(dict(enumerate(row[:-1])), bool(row[-1])) for row in rows]
    X, y = np.array(rows)[:, :-1], np.array(rows)[:, -1].astype(int)

    def river():
        model = linear_model.LogisticRegression(optim.SGD(0.1), intercept_lr=0.1)
        for x, label in pairs * 30:
            model.learn_one(x, label)

    ours, *others = race(
        lambda: lr.coefficients_sgd(rows, 0.1, 30, **IN_ORDER),
        river,
        lambda: LogisticRegression(eta=0.1, epochs=30, minibatches=len(y)).fit(X, y),
    )
    for peer, theirs in zip(["river learn_one", "mlxtend per row"], others):
        report(f"SGD, 30 epochs, {name}", ours, peer, theirs)


def batch_descent(name, rows):
    import numpy as np
    from mlxtend.classifier import LogisticRegression

    X, y = np.array(rows)[:, :-1], np.array(rows)[:, -1].astype(int)
    ours, theirs = race(
        lambda: lr.coefficients_batch(rows, 1.0, 100),
        lambda: LogisticRegression(eta=1.0 / len(y), epochs=100).fit(X, y),
        rounds=3,
    )
    report(f"Batch descent, 100 epochs, {name}", ours, "mlxtend", theirs)


def time_to_loss(pima):
    baseline = partial(textbook.squared_loss_sgd, pima, 0.1, 100)
    goal = lr.mean_loss(pima, baseline())
    runs = [partial(lr.coefficients_sgd, pima, 0.5, epochs) for epochs in range(1, 101)]
    enough = next(run for run in runs if lr.mean_loss(pima, run()) <= goal)
    X, y = lr.features_and_labels(pima)
    ours, exact, theirs = race(
        enough, lambda: lr.LogisticRegression().fit(X, y), baseline, rounds=15
    )
    report(
        f"SGD to loss {goal:.4f} (rate 0.5, {enough.args[2]} epochs)", ours, "textbook loop", theirs
    )
    report("One exact fit of Pima", exact, "textbook loop", theirs)


def whole_job(name, rows, rounds):
    ours, theirs = [], []
    times = race(
        lambda: ours.append(mean(lr.evaluate_algorithm(rows, seed=len(ours)))),
        lambda: theirs.append(textbook.pipeline(rows, seed=len(theirs))),
        rounds=rounds,
    )
    report(f"evaluate_algorithm, {name}", times[0], "textbook pipeline", times[1])
    print(f"    {mean(ours):.2f}% against {mean(theirs):.2f}%, over {rounds} seeds")


def plain_read(path):
    with open(path, newline="") as file:
        reader = csv.reader(file)
        next(reader)
        return [[float(cell) for cell in row] for row in reader]


def growth(folder):
    for shape in (768, 8), (10_000, 10), (100_000, 10), (1000, 500):
        path = write_csv(folder / "load.csv", numeric_rows(*shape))
        ours, theirs = race(partial(lr.load_csv, path), partial(plain_read, path))
        report("load_csv, {:,} x {}".format(*shape), ours, "csv.reader and float", theirs)
    steps = []
    for n in 10_000, 100_000:
        path = write_csv(folder / f"{n}.csv", numeric_rows(n, 10))
        rows = lr.load_csv(path)
        y, chances = [row[-1] for row in rows], [lr.sigmoid(row[0]) for row in rows]
        steps.append({
            "load_csv": partial(lr.load_csv, path),
            "cross_validation_split": partial(lr.cross_validation_split, rows, 5),
            "accuracy_metric": partial(lr.accuracy_metric, y, y[::-1]),
            "log_loss": partial(lr.log_loss, y, chances),
            "roc_auc": partial(lr.roc_auc, y, chances),
        })  # fmt: skip
    for name in steps[0]:
        small, large = race(*(step[name] for step in steps))
        print(f"{name}, 100,000 rows against 10,000: {large / small:.1f}x the time")


def run(folder, table):
    whole_job("Pima", lr.load_pima(), rounds=10)
    whole_job("10,000 x 10", numeric_rows(10_000, 10), rounds=3)
    whole_job("8,000 x 12", numeric_rows(8000, 12), rounds=3)
    pima = scaled(lr.load_pima())
    tables = {
        "Pima (8 features)": pima,
        "breast cancer (30)": scaled(lr.load_breast_cancer()),
        "made up (60)": scaled(numeric_rows(500, 60)),
    }
    for name, rows in tables.items():
        same_updates(name, rows)
    time_to_loss(pima)
    growth(folder)
    for name, rows in tables.items():
        online_peers(name, rows)
    for n_rows, n_features in (100, 2), (20_000, 12):
        batch_descent(f"{n_rows:,} x {n_features}", scaled(numeric_rows(n_rows, n_features)))
