"""Try logistic regression on a CSV file: cross-validate it, then show the exact fit."""

from __future__ import annotations

import argparse
import io
import os
import re
import sys
import warnings
from functools import partial
from itertools import count

from .algorithms import zero_rule
from .datasets import PIMA, bundled
from .evaluation import evaluate_algorithm
from .loading import features_and_labels, load_csv
from .metrics import accuracy_metric, confusion_matrix
from .models.comparing import as_algorithm
from .models.logistic import LogisticRegression
from .models.report import fold_lines
from .splitting import deal_folds, shuffled
from .tables.cells import Cell, spell
from .tables.labels import check_learnable
from .tables.memory import makes_rows
from .tables.predictions import ConfusionMatrix
from .tables.problems import DataError, DataWarning, listing, plural
from .tables.table import Dataset, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise DataError(f"{message} (see --help)")


def parse(argv: list[str] | None) -> argparse.Namespace:
    layout = partial(argparse.HelpFormatter, width=80)  # Asking the terminal costs a slow import.
    parser = Parser(prog="logreg-scratch", description=__doc__, formatter_class=layout)
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="a table (default: the Pima diabetes data)")
    add("--label", metavar="NAME", help="the column to predict (default: the last)")
    add("--features", metavar="A,B", help="the columns to use (default: all but identifiers)")
    add("--folds", type=int, default=5, metavar="N", help="number of folds (default: 5)")
    add("--seed", type=int, default=1, metavar="N", help="seed of the split (default: 1)")
    add("--l2", type=float, default=0.0, metavar="X", help="ridge penalty (default: none)")
    add("--l1", type=float, default=0.0, metavar="X", help="lasso penalty (default: none)")
    add("--positive", metavar="CLASS", help="the positive class (default: the later one, sorted)")
    add("--encoding", default="utf-8-sig", metavar="NAME", help="such as cp1252 (default: UTF-8)")
    add("--save", metavar="PATH", help="write the fitted model to this JSON file")
    return parser.parse_args(argv)


def progress(step: str, dataset: Dataset) -> None:
    """Keep one line of progress on a terminal, for a table that is large enough to need it."""
    if len(dataset) * len(dataset[0]) > 10_000 and sys.stderr.isatty():
        print(f"\r{step:<30}\r", end="", file=sys.stderr, flush=True)


def in_flags(message: object) -> str:
    """A message on one line, with the keywords that it names turned into flags."""
    text = re.sub(r"\b(label|features|positive|encoding|l1|l2)=(?=[\w'])", r"--\1 ", str(message))
    text = re.sub(r"\b(label|features|positive)=", r"--\1", text).replace("n_folds", "--folds")
    if re.search(r"\b(text|header|decimal|delimiter)=", text):
        text += " (That is a setting of load_csv, in Python.)"
    return " ".join(text.split())


def say(text: object = "") -> None:
    print("\n".join(fold_lines(str(text).split("\n"))), flush=True)


def cross_validate(
    dataset: Table, model: LogisticRegression, n_folds: int, seed: int
) -> tuple[list[float], list[ConfusionMatrix], list[float]]:
    """For each fold, the model's accuracy and confusion matrix, and the baseline's accuracy."""
    # The folds that evaluate_algorithm would deal. Naming them keeps the rows in file order,
    # which is all the same to an exact fit, and much quicker to walk through in a large table.
    folds = [sorted(fold) for fold in deal_folds(dataset, shuffled(len(dataset), seed), n_folds)]
    check_learnable([row[-1] for row in dataset])
    algorithm, turn = as_algorithm(model), count(1)

    def with_progress(train: Dataset, test: Dataset) -> list[Cell]:
        progress(f"Fitting fold {next(turn)} of {n_folds}...", dataset)
        return algorithm(train, test)

    def judge(actual: list[Cell], predicted: list[Cell]) -> tuple[float, ConfusionMatrix]:
        return accuracy_metric(actual, predicted), confusion_matrix(actual, predicted)

    scores, matrices = zip(*evaluate_algorithm(dataset, with_progress, metric=judge, folds=folds))
    baseline = evaluate_algorithm([row[-1:] for row in dataset], zero_rule, folds=folds)
    return list(scores), list(matrices), baseline


@makes_rows
def run(args: argparse.Namespace, notices: list[warnings.WarningMessage]) -> None:
    path = bundled(PIMA) if args.file is None else args.file
    if args.save and os.path.exists(args.save) and os.path.samefile(args.save, path):
        raise DataError("--save names the data file, which would be lost. Choose another path.")
    features = args.features and args.features.split(",")
    dataset = load_csv(path, label=args.label, features=features, encoding=args.encoding)
    X, y = features_and_labels(dataset)
    model = LogisticRegression(args.l2, args.l1, positive=args.positive)
    loaded = len(notices)
    try:
        scores, matrices, baseline = cross_validate(dataset, model, args.folds, args.seed)
        in_folds, notices[loaded:] = notices[loaded:], []
        progress("Fitting all the rows...", dataset)
        summary = model.fit(X, y).summary()
    finally:
        progress("", dataset)
    if args.save:
        model.save(args.save)

    total = ConfusionMatrix(summary.classes)
    total[:] = [list(map(sum, zip(*rows))) for rows in zip(*matrices)]
    sizes = (f"{spell(label)} ({sum(row):,})" for label, row in zip(total.classes, total))
    say(f"Read {plural(len(dataset), 'row')} from {args.file or 'the bundled Pima table'}.")
    say(f"Features ({len(model.features_)}): {listing(model.features_, 20)}")
    say(f"Label: {dataset.columns[-1]}. Classes: {listing(sizes, 20)}")
    said = dict.fromkeys(str(notice.message) for notice in notices)
    for message in said:
        if message not in summary.notes:  # Those come with the summary.
            say(f"Note: {in_flags(message)}")
    for message in (str(notice.message) for notice in in_folds):
        if not any(message[:20] == earlier[:20] for earlier in said):
            say(f"Note, for some folds: {in_flags(message)}")

    say(f"\n{args.folds}-fold cross-validation, seed {args.seed}")
    say(f"Folds: {', '.join(f'{score:.2f}%' for score in scores)}")
    say(f"Mean accuracy: {sum(scores) / len(scores):.2f}%")
    say(f"Baseline (always the commonest class): {sum(baseline) / len(baseline):.2f}%\n")
    print(f"{total}\n")
    say(str(summary).replace("Try l2=1", "Try --l2 1"))
    if args.save:
        say(f"\nSaved the model to {args.save}")


def main(argv: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with warnings.catch_warnings(record=True) as notices:
            warnings.simplefilter("always", DataWarning)
            run(parse(argv), notices)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # For the flush at exit.
        return 141
    except (DataError, OSError) as error:
        cause = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) else error
        print(f"error: {in_flags(cause)}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
