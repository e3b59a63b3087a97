"""What the command prints after a fit: what it read, its notes, the scores and the summary."""

from argparse import Namespace
from collections import Counter
from dataclasses import dataclass
from typing import Any

from ..errors import DataWarning, pooled
from ..models.summary import Summary
from ..output.layout import listing, paragraph, plural
from ..public.metrics import accuracy_metric, confusion_matrix, log_loss, roc_auc
from ..tables.cells import Cell, spell
from ..tables.probabilities import decide
from ..tables.table import Table
from .flags import as_flag

MOST_NAMES = 20  # Of the features, and of the classes.


@dataclass
class FoldResult:
    """A fold's test rows: their true labels, and the probabilities that they were given."""

    actual: list[Cell]
    probabilities: list[Any]


def say(text: str = "") -> None:
    print(paragraph(text), flush=True)


def mean(values: list[float]) -> float:
    return sum(values) / len(values)


def show_what_was_read(
    args: Namespace, dataset: Table, features: list[str], classes: list[Cell]
) -> None:
    counts = Counter(row[-1] for row in dataset)
    class_sizes = [f"{spell(label)} ({counts[label]:,})" for label in classes]
    say(f"Read {plural(len(dataset), 'row')} from {args.file or 'the bundled Pima table'}.")
    say(f"Features ({len(features)}): {listing(features, MOST_NAMES)}")
    say(f"Label: {dataset.columns[-1]}. Classes: {listing(class_sizes, MOST_NAMES)}")


def show_notices(
    notices: list[DataWarning], fold_notices: list[DataWarning], summary: Summary
) -> None:
    """Print each notice once. Those that are among the summary's notes are left for it."""
    for warning in pooled(notices):
        if str(warning) not in summary.notes:
            say(f"Note: {warning.describe(as_flag)}")
    kinds_said = {warning.kind for warning in notices}
    for warning in fold_notices:
        if warning.kind not in kinds_said:
            say(f"Note, for some folds: {warning.describe(as_flag)}")


def show_scores(
    args: Namespace, folds: list[FoldResult], classes: list[Cell], baselines: list[float]
) -> None:
    """Print the scores of the cross-validation, and the confusion matrix of all the folds."""
    predicted = [decide(fold.probabilities, classes, args.threshold) for fold in folds]
    accuracies = [accuracy_metric(fold.actual, labels) for fold, labels in zip(folds, predicted)]
    losses = [log_loss(fold.actual, fold.probabilities, classes=classes) for fold in folds]
    areas = [
        roc_auc(fold.actual, fold.probabilities, classes=classes)
        for fold in folds
        if len(classes) == 2 and len(set(fold.actual)) == 2  # An AUC needs rows of both classes.
    ]
    threshold = "" if args.threshold is None else f", threshold {args.threshold:g}"
    say()
    say(f"{args.folds}-fold cross-validation, seed {args.seed}{threshold}")
    say(f"Folds: {', '.join(f'{accuracy:.2f}%' for accuracy in accuracies)}")
    say(f"Mean accuracy: {mean(accuracies):.2f}%")
    say(f"Baseline (always the commonest class): {mean(baselines):.2f}%")
    say(f"Mean log loss: {mean(losses):.4f} (lower is better)")
    if areas:
        say(f"Mean AUC: {mean(areas):.4f} (guessing scores 0.5)")
    all_actual = [label for fold in folds for label in fold.actual]
    all_predicted = [label for labels in predicted for label in labels]
    print(f"\n{confusion_matrix(all_actual, all_predicted)}\n")


def show_summary(summary: Summary, notices: list[DataWarning]) -> None:
    """Print the fit on all the rows. Where a note names a setting, it is spelled as a flag."""
    with_flags = {str(warning): warning.describe(as_flag) for warning in pooled(notices)}
    notes = [with_flags.get(note, note) for note in summary.notes]
    print(summary.as_text(notes), flush=True)


def show_where_saved(args: Namespace) -> None:
    reminder = "" if args.threshold is None else " It holds no threshold: give --threshold again."
    say()
    say(f"Saved the model to {args.save}. To predict new rows, give it to --model.{reminder}")
