"""The command's main job: read a table, fit all its rows, and cross-validate that fit."""

import os
from argparse import Namespace

from ..datasets import pima_path
from ..encoding.counts import Outcomes
from ..encoding.probabilities import check_threshold
from ..encoding.terms import parse_terms
from ..errors import DataError, Setting, held_notices
from ..files.lines import read_lines
from ..files.reading import read_sheet
from ..files.sheet import find_sheet
from ..models.estimators import LogisticRegression
from ..models.saving import may_overwrite
from ..models.summary import Summary
from ..output.progress import progress
from ..tables.inputs import Values, features_and_labels
from ..tables.table import Table
from . import showing
from .flags import class_weights, column_list, has_groups, references, term_list
from .groups import announce_groups, extra_columns, label_column, split_groups, suggesting_groups
from .remedies import announce_worse_than_guessing
from .scores import cross_validate, deal, mean_log_loss


def run(args: Namespace) -> None:
    """Do all the work first and print afterwards, so that an error is the only thing printed."""
    path = pima_path() if args.file is None else args.file
    if args.save is not None:
        check_save_path(args.save, path)
    if has_groups(args):
        fit_groups(args, path)
    else:
        fit_and_cross_validate(args, path)
    if args.save is not None:
        showing.show_where_saved(args)


def fit_and_cross_validate(args: Namespace, path: str) -> None:
    with held_notices() as notices, progress("Reading the file") as task:
        dataset = load(path, args)
        model = choose_model(args, dataset)
        with suggesting_groups(dataset):
            folds = deal(args, dataset)
        announce_groups(dataset)
        task.description = "Fitting all the rows"
        summary = fit(model, *features_and_labels(dataset))
    check_threshold(args.threshold, len(summary.classes))
    with held_notices() as fold_notices:
        results = cross_validate(model, dataset, folds)
    with held_notices() as verdicts:
        loss = mean_log_loss(results, summary.classes)
        announce_worse_than_guessing(loss, model, dataset, folds, notices + fold_notices)
    if args.save is not None:
        model.save(args.save)

    showing.show_what_was_read(args, dataset, model.features_)
    showing.show_classes(args, dataset, summary.classes)
    showing.show_notices(args, notices, fold_notices, summary)
    showing.show_scores(args, dataset, results, summary.classes, verdicts)
    showing.show_summary(args, summary, notices)


def fit_groups(args: Namespace, path: str) -> None:
    """With --weights or --counts there is only the fit to all the rows."""
    with held_notices() as notices, progress("Fitting all the rows"):
        dataset = load(path, args)
        model = choose_model(args, dataset)
        summary = fit(model, *split_groups(args, dataset))
    if args.save is not None:
        model.save(args.save)

    showing.show_what_was_read(args, dataset, model.features_)
    if args.counts is None:
        showing.say(f"Label: {dataset.columns[-1]}. Weights: {args.weights}.")
    showing.show_notices(args, notices, [], summary)
    showing.show_why_no_scores()
    showing.show_summary(args, summary, notices)


def fit(model: LogisticRegression, X: Table, y: Outcomes, weights: Values | None = None) -> Summary:
    summary = model.fit(X, y, weights).summary()
    if not summary.importance:
        cause = "each is the same in every row" if X.columns else "the table has no other"
        raise DataError(f"No column can serve as a feature: {cause}.", kind="no features")
    return summary


def check_save_path(save_path: str, data_path: str) -> None:
    """--save may replace an earlier model, and nothing else."""
    if may_overwrite(save_path):
        return
    what = "the data file" if os.path.samefile(save_path, data_path) else "a file that is no model"
    raise DataError(Setting("save"), f" names {what}, which would be lost. Choose another path.")


def load(path: str, args: Namespace) -> Table:
    """What load_csv does, in its steps: a list in a flag can be split only once names are known."""
    lines = read_lines(path, args.encoding)
    sheet = find_sheet(lines, args.header, args.delimiter, args.decimal, labelled=True)
    names = sheet.names
    label = label_column(args, names)
    extra = extra_columns(args, names)
    text: list[str | int] = [*column_list(args.text, names)]
    if args.terms:  # A column that no term uses is left as text, so it may hold anything.
        terms = parse_terms(term_list(args.terms, names), names)
        used = {factor.column for term in terms for factor in term}
        used |= {label, *extra}
        text += [j for j in range(len(names)) if j not in used]
    return read_sheet(
        sheet,
        label,
        column_list(args.features, names) or None,
        text,
        exclude=column_list(args.exclude, names),
        keep=[*column_list(args.keep, names), *extra],
    )


def choose_model(args: Namespace, dataset: Table) -> LogisticRegression:
    """The model that the flags ask for, not yet fitted."""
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
