"""The command's main job: say what was read, cross-validate, and show the fit on all the rows."""

import os
from argparse import Namespace
from collections import Counter
from typing import Any

from .. import evaluation
from ..algorithms import zero_rule
from ..datasets import PIMA, bundled
from ..errors import DataError, Setting, held_notices, pooled
from ..files.lines import read_lines
from ..files.reading import read_sheet
from ..files.sheet import find_sheet
from ..loading import Dataset
from ..models.estimators import LogisticRegression, as_algorithm
from ..models.saving import may_overwrite
from ..output.layout import listing, paragraph, plural
from ..output.progress import progress
from ..public.evaluation import evaluate_algorithm, split_table
from ..public.metrics import accuracy_metric, confusion_matrix, log_loss, roc_auc
from ..tables.cells import Cell, spell
from ..tables.inputs import features_and_labels
from ..tables.labels import coded_labels
from ..tables.probabilities import check_threshold, decide
from ..tables.table import Table, find_column
from ..tables.terms import parse_terms
from .flags import as_flag, class_weights, column_list, references, term_list


def say(text: str = "") -> None:
    print(paragraph(text), flush=True)


def run(args: Namespace) -> None:
    path = bundled(PIMA) if args.file is None else args.file
    if args.save is not None and not may_overwrite(args.save):
        what = "the data file" if os.path.samefile(args.save, path) else "a file that is no model"
        problem = f" names {what}, which would be lost. Choose another path."
        raise DataError(Setting("save"), problem)
    with held_notices() as notices, progress("Reading the file") as task:
        dataset = load(path, args)
        model = choose_model(args, dataset)
        order, places = split_table(dataset, args.folds, args.seed, None)
        # In file order, which is all the same to an exact fit and much quicker to walk through.
        folds = [sorted(order[place] for place in fold) for fold in places]
        task.description = "Fitting all the rows"
        summary = model.fit(*features_and_labels(dataset)).summary()
    check_threshold(args.threshold, len(summary.classes))
    if not summary.importance:
        problem = "No column can serve as a feature: each is the same in every row."
        raise DataError(problem, kind="no features")
    with held_notices() as fold_notices:
        algorithm = as_algorithm(model, probabilities=True)
        results = evaluate_algorithm(dataset, algorithm, metric=lambda *both: both, folds=folds)
    if args.save is not None:
        model.save(args.save)

    counts = Counter(row[-1] for row in dataset)
    sizes = (f"{spell(label)} ({counts[label]:,})" for label in summary.classes)
    say(f"Read {plural(len(dataset), 'row')} from {args.file or 'the bundled Pima table'}.")
    say(f"Features ({len(model.features_)}): {listing(model.features_, 20)}")
    say(f"Label: {dataset.columns[-1]}. Classes: {listing(sizes, 20)}")
    flagged = {str(warning): warning.describe(as_flag) for warning in pooled(notices)}
    for said, note in flagged.items():
        if said not in summary.notes:
            say(f"Note: {note}")
    for warning in fold_notices:
        if all(warning.kind != earlier.kind for earlier in notices):
            say(f"Note, for some folds: {warning.describe(as_flag)}")
    labels_only: Dataset = [[code] for code in coded_labels(dataset)[1]]
    baseline = evaluation.evaluate_algorithm(labels_only, zero_rule, folds=folds)
    show_scores(args, results, summary.classes, sum(baseline) / len(baseline))
    print(summary.as_text([flagged.get(note, note) for note in summary.notes]), flush=True)
    if args.save is not None:
        again = "" if args.threshold is None else " It holds no threshold: give --threshold again."
        say()
        say(f"Saved the model to {args.save}. To predict new rows, give it to --model.{again}")


def load(path: str, args: Namespace) -> Table:
    lines = read_lines(path, args.encoding)
    sheet = find_sheet(lines, args.header, args.delimiter, args.decimal, labelled=True)
    features = column_list(args.features, sheet.names) or None
    text: list[str | int] = [*column_list(args.text, sheet.names)]
    if args.terms:  # A column that no term uses is left as it is, whatever it holds.
        terms = parse_terms(term_list(args.terms, sheet.names), sheet.names)
        used = {factor.column for term in terms for factor in term}
        used.add(find_column(sheet.names, -1 if args.label is None else args.label))
        text += set(range(len(sheet.names))) - used
    return read_sheet(sheet, args.label, features, text)


def choose_model(args: Namespace, dataset: Table) -> LogisticRegression:
    columns = dataset.columns[:-1]
    return LogisticRegression(
        l2=args.l2,
        l1=args.l1,
        class_weight=class_weights(args.class_weight),
        positive=args.positive,
        categorical=column_list(args.categorical, columns),
        missing=args.missing,
        terms=term_list(args.terms, columns) or None,
        reference=references(args.reference, dataset.columns),
        firth=args.firth,
    )


def show_scores(args: Namespace, folds: list[Any], classes: list[Cell], baseline: float) -> None:
    """Each fold is its labels and its probabilities."""
    predicted = [decide(chances, classes, args.threshold) for _, chances in folds]
    scores = [accuracy_metric(actual, labels) for (actual, _), labels in zip(folds, predicted)]
    loss = sum(log_loss(*fold, classes=classes) for fold in folds) / len(folds)
    threshold = "" if args.threshold is None else f", threshold {args.threshold:g}"
    say()
    say(f"{args.folds}-fold cross-validation, seed {args.seed}{threshold}")
    say(f"Folds: {', '.join(f'{score:.2f}%' for score in scores)}")
    say(f"Mean accuracy: {sum(scores) / len(scores):.2f}%")
    say(f"Baseline (always the commonest class): {baseline:.2f}%")
    say(f"Mean log loss: {loss:.4f} (lower is better)")
    if ranked := [fold for fold in folds if len(classes) == 2 == len(set(fold[0]))]:
        area = sum(roc_auc(*fold, classes=classes) for fold in ranked) / len(ranked)
        say(f"Mean AUC: {area:.4f} (guessing scores 0.5)")
    actual = [label for labels, _ in folds for label in labels]
    print(f"\n{confusion_matrix(actual, [label for labels in predicted for label in labels])}\n")
