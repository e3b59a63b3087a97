"""What the command prints after a fit: what it read, its notes, the scores and the summary.

It should fit a screen or two. So each part that can grow long is cut short, unless --full is given.
"""

from argparse import Namespace
from collections import Counter

from ..encoding.probabilities import decide
from ..errors import DataWarning, Names, held_notices, pooled
from ..models.summary import Summary
from ..output.layout import WIDTH, listing, paragraph, plural
from ..public.evaluation import announce_no_better_than_baseline, baseline_accuracy
from ..public.metrics import ConfusionMatrix, accuracy_metric, confusion_matrix, roc_auc
from ..tables.cells import Cell, spell
from ..tables.table import Table
from .flags import as_flag
from .scores import FoldResult, guessing_loss, mean, mean_log_loss

MOST_LISTED = 20  # Of the features, the classes or the folds.
MOST_NOTES_OF_A_KIND = 3  # Every column may have a note of its own.
MOST_SUMMARY_LINES = 50


def say(text: str = "") -> None:
    print(paragraph(text), flush=True)


def listed(names: list[str], args: Namespace) -> str:
    return listing(names, most=len(names) if args.full else MOST_LISTED)


def show_what_was_read(args: Namespace, dataset: Table, features: list[str]) -> None:
    say(f"Read {plural(len(dataset), 'row')} from {args.file or 'the bundled Pima table'}.")
    say(f"Features ({len(features)}): {listed(features, args)}")


def show_classes(args: Namespace, dataset: Table, classes: list[Cell]) -> None:
    counts = Counter(row[-1] for row in dataset)
    class_sizes = [f"{spell(label)} ({counts[label]:,})" for label in classes]
    say(f"Label: {dataset.columns[-1]}. Classes: {listed(class_sizes, args)}")


def show_notices(
    args: Namespace, notices: list[DataWarning], fold_notices: list[DataWarning], summary: Summary
) -> None:
    """Print each notice once. Those that are among the summary's notes are left for it."""
    show_notes(args, "Note", [note for note in pooled(notices) if str(note) not in summary.notes])
    kinds_said = {note.kind for note in notices}
    new_notes = [note for note in fold_notices if note.kind not in kinds_said]
    show_notes(args, "Note, for some folds", new_notes)


def show_notes(args: Namespace, heading: str, notes: list[DataWarning]) -> None:
    """Print the first few notes of each kind, and say which columns the others are about."""
    counts: Counter[str] = Counter()
    columns_left_out = []
    for note in notes:
        counts[note.kind] += 1
        if args.full or counts[note.kind] <= MOST_NOTES_OF_A_KIND:
            say(f"{heading}: {note.describe(as_flag)}")
        else:
            columns_left_out.append(note.about)
    if columns_left_out:
        say(f"There are more such notes, on {Names(columns_left_out)}. To see them, add --full.")


def show_scores(
    args: Namespace,
    dataset: Table,
    folds: list[FoldResult],
    classes: list[Cell],
    verdicts: list[DataWarning],
) -> None:
    """Print the scores of the cross-validation, and the confusion matrix of all the folds."""
    baseline = baseline_accuracy(dataset, range(len(dataset)))
    predicted = [decide(fold.probabilities, classes, args.threshold) for fold in folds]
    accuracies = [
        accuracy_metric(fold.actual, labels, classes=classes)
        for fold, labels in zip(folds, predicted)
    ]
    areas = [
        roc_auc(fold.actual, fold.probabilities, classes=classes)
        for fold in folds
        if len(classes) == 2 and len(set(fold.actual)) == 2  # An AUC needs rows of both classes.
    ]
    threshold = "" if args.threshold is None else f", threshold {args.threshold:g}"
    say()
    say(f"{args.folds}-fold cross-validation, seed {args.seed}{threshold}")
    say(f"Folds: {listed([f'{accuracy:.2f}%' for accuracy in accuracies], args)}")
    say(f"Mean accuracy: {mean(accuracies):.2f}%")
    say(f"Baseline (always the commonest class): {baseline:.2f}%")
    loss = mean_log_loss(folds, classes)
    say(
        f"Mean log loss: {loss:.4f} (lower is better; guessing scores {guessing_loss(dataset):.4f})"
    )
    if areas:
        some = (
            f"; only {len(areas)} of the folds held both classes" if len(areas) < len(folds) else ""
        )
        say(f"Mean AUC: {mean(areas):.4f} (guessing scores 0.5{some})")
    with held_notices() as notes:
        announce_no_better_than_baseline(mean(accuracies), baseline)
    show_notes(args, "Note", notes + verdicts)
    all_actual = [label for fold in folds for label in fold.actual]
    all_predicted = [label for labels in predicted for label in labels]
    say()
    show_confusion_matrix(args, confusion_matrix(all_actual, all_predicted))
    say()


def show_why_no_scores() -> None:
    say()
    say(
        "This table is not cross-validated, because each row is a group of cases. Holding back a "
        "row would hold back a whole group, and not a fair sample of the cases. Judge the fit by "
        "the figures below."
    )
    say()


def show_confusion_matrix(args: Namespace, matrix: ConfusionMatrix) -> None:
    """Print the matrix or, if it is wider than the screen, only the recall of each class."""
    text = str(matrix)
    if args.full or max(map(len, text.splitlines())) <= WIDTH:
        print(text)
        return
    recalls = [
        f"{spell(label)} ({row[k] / sum(row):.2f})"
        for k, (label, row) in enumerate(zip(matrix.classes, matrix))
    ]
    say(f"Recall (the share of each class that was predicted rightly): {listed(recalls, args)}")
    say("The confusion matrix is too wide for the screen. To see it, add --full.")


def show_summary(args: Namespace, summary: Summary, notices: list[DataWarning]) -> None:
    """Print the fit on all the rows. Where a note names a setting, it is spelled as a flag."""
    with_flags = {str(warning): warning.describe(as_flag) for warning in pooled(notices)}
    notes = [with_flags.get(note, note) for note in summary.notes]
    title, table, figures_and_notes = summary.as_text(notes).split("\n\n", maxsplit=2)
    lines = table.split("\n")
    if len(lines) > MOST_SUMMARY_LINES and not args.full:
        n_left_out = len(lines) - MOST_SUMMARY_LINES
        lines = lines[:MOST_SUMMARY_LINES]
        lines.append(
            f"... and {plural(n_left_out, 'more line')}. To see all "
            f"{plural(len(summary.terms), 'term')}, add --full."
        )
    print(title, "\n".join(lines), figures_and_notes, sep="\n\n", flush=True)


def show_where_saved(args: Namespace) -> None:
    reminder = "" if args.threshold is None else " It holds no threshold: give --threshold again."
    say()
    say(f"Saved the model to {args.save}. To predict new rows, give it to --model.{reminder}")
