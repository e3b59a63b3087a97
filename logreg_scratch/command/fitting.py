"""The command's main job: say what was read, cross-validate, and show the fit on all the rows."""

import os
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable

from ..algorithms import zero_rule
from ..datasets import PIMA, bundled
from ..errors import DataError, DataWarning, Setting, held_notices, pooled
from ..evaluation import evaluate_algorithm
from ..files.lines import read_lines
from ..files.reading import read_sheet
from ..files.sheet import find_sheet
from ..loading import Dataset
from ..models.estimators import LogisticRegression
from ..models.model import as_algorithm
from ..models.saving import may_overwrite
from ..output.layout import listing, plural, printable, wrap
from ..output.progress import progress
from ..public.evaluation import Split
from ..public.metrics import accuracy_metric, confusion_matrix, log_loss, roc_auc
from ..tables.cells import Cell, spell
from ..tables.inputs import split_off_labels
from ..tables.labels import check_threshold, coded_labels, decide
from ..tables.table import Table
from ..tables.terms import is_term
from .flags import as_flag, class_weights, column_list, split_list
from .folds import Fold, run_folds


def say(text: str = "") -> None:
    print("\n".join(wrap(printable(text))))


def mean(values: Iterable[float]) -> float:
    listed = list(values)
    return sum(listed) / len(listed)


def run(args: Namespace) -> None:
    if args.save is not None and not may_overwrite(args.save):
        what = (
            "the data file"
            if os.path.samefile(args.save, path_of(args))
            else "a file that is no model"
        )
        raise DataError(
            Setting("save"), f" names {what}, which would be lost. Choose another path."
        )
    with progress("Reading the file") as task:
        with held_notices() as notices:
            dataset = load(args)
            model = choose_model(args, dataset.columns[:-1])
            # In file order, which is all the same to an exact fit and much quicker to walk through.
            rows = [
                sorted(fold) for fold in Split(dataset, args.folds, args.seed, None).positions()
            ]
            task.description, start = "Fitting all the rows", time.perf_counter()
            check_fit(model.fit(*split_off_labels(dataset)), args.threshold)
            seconds = time.perf_counter() - start
        algorithm = as_algorithm(model, probabilities=True).starting_from(model.fitted())
        folds: list[Fold] = []
        task.description = f"Cross-validating, fold 1 of {len(rows)}"
        for fold in run_folds(dataset, algorithm, rows, seconds):
            folds.append(fold)
            task.description = f"Cross-validating, fold {len(folds) + 1} of {len(rows)}"
        _, codes = coded_labels(dataset)
        labels_only: Dataset = [[code] for code in codes]
        baseline = evaluate_algorithm(labels_only, zero_rule, folds=rows)
    if args.save is not None:
        model.save(args.save)

    summary = model.summary()
    flagged = {str(warning): warning.describe(as_flag) for warning in pooled(notices)}
    show_reading(
        args, dataset, model, [text for said, text in flagged.items() if said not in summary.notes]
    )
    show_fold_notices(notices, folds)
    show_scores(args, folds, summary.classes, mean(baseline))
    print(summary.as_text([flagged.get(note, note) for note in summary.notes]))
    if args.save is not None:
        again = "" if args.threshold is None else " It holds no threshold: give --threshold again."
        say()
        say(f"Saved the model to {args.save}. To predict new rows, give it to --model.{again}")
    print(end="", flush=True)


def path_of(args: Namespace) -> str:
    return bundled(PIMA) if args.file is None else str(args.file)


def load(args: Namespace) -> Table:
    lines = read_lines(path_of(args), args.encoding)
    sheet = find_sheet(lines, args.header, args.delimiter, args.decimal, labelled=True)
    features = column_list(args.features, sheet.names) or None
    return read_sheet(sheet, args.label, features, column_list(args.text, sheet.names))


def choose_model(args: Namespace, columns: list[str]) -> LogisticRegression:
    return LogisticRegression(
        l2=args.l2,
        l1=args.l1,
        class_weight=class_weights(args.class_weight),
        positive=args.positive,
        categorical=column_list(args.categorical, columns),
        missing=args.missing,
        terms=split_list(args.terms, lambda text: is_term(text, columns)) if args.terms else None,
        firth=args.firth,
    )


def check_fit(model: LogisticRegression, threshold: float | None) -> None:
    check_threshold(threshold, len(model.classes_))
    if not model.summary().importance:
        problem = "No column can serve as a feature: each is the same in every row."
        raise DataError(problem, kind="no features")


def show_reading(
    args: Namespace, dataset: Table, model: LogisticRegression, notes: list[str]
) -> None:
    counts = Counter(row[-1] for row in dataset)
    sizes = (f"{spell(label)} ({counts[label]:,})" for label in model.summary().classes)
    say(f"Read {plural(len(dataset), 'row')} from {args.file or 'the bundled Pima table'}.")
    say(f"Features ({len(model.features_)}): {listing(model.features_, 20)}")
    say(f"Label: {dataset.columns[-1]}. Classes: {listing(sizes, 20)}")
    for note in notes:
        say(f"Note: {note}")


def show_fold_notices(said: list[DataWarning], folds: list[Fold]) -> None:
    for warning in pooled(warning for fold in folds for warning in fold.notices):
        if all(warning.kind != earlier.kind for earlier in said):
            say(f"Note, for some folds: {warning.describe(as_flag)}")


def show_scores(args: Namespace, folds: list[Fold], classes: list[Cell], baseline: float) -> None:
    predicted = [decide(fold.chances, classes, args.threshold) for fold in folds]
    scores = [accuracy_metric(fold.actual, labels) for fold, labels in zip(folds, predicted)]
    loss = mean(log_loss(fold.actual, fold.chances, classes=classes) for fold in folds)
    threshold = "" if args.threshold is None else f", threshold {args.threshold:g}"
    say()
    say(f"{args.folds}-fold cross-validation, seed {args.seed}{threshold}")
    say(f"Folds: {', '.join(f'{score:.2f}%' for score in scores)}")
    say(f"Mean accuracy: {mean(scores):.2f}%")
    say(f"Baseline (always the commonest class): {baseline:.2f}%")
    say(f"Mean log loss: {loss:.4f} (lower is better)")
    ranked = [fold for fold in folds if len(classes) == 2 == len(set(fold.actual))]
    if ranked:
        area = mean(roc_auc(fold.actual, fold.chances, classes=classes) for fold in ranked)
        say(f"Mean AUC: {area:.4f} (guessing scores 0.5)")
    actual = [label for fold in folds for label in fold.actual]
    print(f"\n{confusion_matrix(actual, [label for labels in predicted for label in labels])}\n")
