"""What each trick for speed is worth: the same call with it, and with it switched off."""

import io
import warnings
from contextlib import nullcontext, redirect_stdout
from functools import partial
from unittest import mock

import logreg_scratch as lr
from logreg_scratch.__main__ import main
from logreg_scratch.prediction import dot

from .tools import many_levels, numeric_rows, race, report, text_rows, word_counts, write_csv


def plain_products(vectors):
    return [[dot(a, b) for b in vectors[: j + 1]] for j, a in enumerate(vectors)]


def every_place(row):
    return [1.0, *row[:-1]], float(row[-1]), list(range(len(row)))


def fitting(rows, **settings):
    return partial(lr.LogisticRegression(**settings).fit, *lr.features_and_labels(rows))


def command(path):
    with redirect_stdout(io.StringIO()):
        main([path])


def run(folder, table):
    warnings.simplefilter("ignore")
    wide, tall, levels = numeric_rows(2000, 100), numeric_rows(50_000, 10), many_levels(2000, 400)
    one_class_apart = [[*row[:-1], 2 if row[0] > 1 else row[-1]] for row in tall[:2000]]
    X, _ = lr.features_and_labels(tall)
    path = write_csv(folder / "tall.csv", tall)
    folds = partial(lr.evaluate_algorithm, wide, lr.as_algorithm(lr.LogisticRegression()), seed=1)
    words = partial(lr.coefficients_sgd, word_counts(), 0.1, 10)
    predict = partial(fitting(tall)().predict_proba, list(X))
    for trick, call, name, without in [
        ("SGD skips zeros", words, "sgd.as_example", every_place),
        ("Law of cosines", fitting(wide), "solver.design.all_dot_products", plain_products),
        (
            "Sparse columns",
            fitting(text_rows(5000)),
            "solver.design._stored_rows",
            lambda v, _: range(len(v)),
        ),
        ("An old Hessian", fitting(wide), "solver.steps.FAST", (1e300, 1e300)),
        ("Conjugate gradients", fitting(word_counts(500, 600), l2=1), "solver.steps.WIDE", 9999),
        ("Longer steps", fitting(one_class_apart), "solver.newton.LONGEST", 1),
        ("A diagonal block", fitting(levels), "solver.cholesky.LARGE", 9999),
        ("Counting", fitting(levels), "models.problem.Training.groups", lambda self: []),
        (
            "Ridge first",
            fitting(numeric_rows(50, 400)),
            "models.fitting.separates",
            lambda *_: False,
        ),
        ("A fold's start", folds, "models.fit.Fit.start_for", lambda *_: None),
        ("Other processes", partial(command, path), "command.folds.WORTH_A_PROCESS", 1e9),
        ("No encoding of numbers", predict, "tables.encoder.all_finite", lambda *_: False),
        (
            "No cycle collector",
            partial(lr.load_csv, path),
            "guards.loading.collector_paused",
            nullcontext,
        ),
    ]:
        switched_off = mock.patch(f"logreg_scratch.{name}", without)(lambda call=call: call())
        ours, theirs = race(call, switched_off, rounds=3)
        report(trick, ours, "without it", theirs)
