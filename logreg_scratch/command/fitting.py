"""The command's main job: read a table, fit all its rows, and cross-validate that fit."""

import os
from argparse import Namespace

from ..datasets import PIMA, bundled
from ..encoding.probabilities import check_threshold
from ..encoding.terms import parse_terms
from ..errors import DataError, Setting, held_notices
from ..files.lines import read_lines
from ..files.reading import read_sheet
from ..files.sheet import find_sheet
from ..models.estimators import LogisticRegression, as_algorithm
from ..models.saving import may_overwrite
from ..output.progress import progress
from ..public.evaluation import Split, evaluate_algorithm, split_table, zero_rule_accuracy
from ..tables.inputs import features_and_labels
from ..tables.table import Table, find_column
from . import showing
from .flags import class_weights, column_list, references, term_list
from .showing import FoldResult


def run(args: Namespace) -> None:
    """Do all the work first and print afterwards, so that an error is the only thing printed."""
    path = bundled(PIMA) if args.file is None else args.file
    if args.save is not None:
        check_save_path(args.save, path)
    with held_notices() as notices, progress("Reading the file") as task:
        dataset = load(path, args)
        model = choose_model(args, dataset)
        split = split_table(dataset, args.folds, args.seed, folds=None)
        task.description = "Fitting all the rows"
        summary = model.fit(*features_and_labels(dataset)).summary()
    check_threshold(args.threshold, len(summary.classes))
    if not summary.importance:
        raise DataError(
            "No column can serve as a feature: each is the same in every row.", kind="no features"
        )
    with held_notices() as fold_notices:
        results = cross_validate(model, dataset, split)
    if args.save is not None:
        model.save(args.save)

    showing.show_what_was_read(args, dataset, model.features_, summary.classes)
    showing.show_notices(args, notices, fold_notices, summary)
    showing.show_scores(args, results, summary.classes, zero_rule_accuracy(dataset, split))
    showing.show_summary(args, summary, notices)
    if args.save is not None:
        showing.show_where_saved(args)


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
    features = column_list(args.features, sheet.names) or None
    text: list[str | int] = [*column_list(args.text, sheet.names)]
    if args.terms:  # A column that no term uses is left as text, so it may hold anything.
        text += unused_columns(args, sheet.names)
    return read_sheet(sheet, args.label, features, text)


def unused_columns(args: Namespace, names: list[str]) -> list[int]:
    """The positions of the columns that are neither the label nor in any of --terms."""
    terms = parse_terms(term_list(args.terms, names), names)
    used = {factor.column for term in terms for factor in term}
    used.add(find_column(names, -1 if args.label is None else args.label))
    return [j for j in range(len(names)) if j not in used]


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


def cross_validate(model: LogisticRegression, dataset: Table, split: Split) -> list[FoldResult]:
    """Each fold's labels and probabilities. They are kept, so that one run gives every score."""
    order, places = split
    # The file's own order is all the same to an exact fit, and is quicker to walk through.
    folds = [sorted(order[place] for place in fold) for fold in places]
    algorithm = as_algorithm(model, probabilities=True)
    return evaluate_algorithm(dataset, algorithm, metric=FoldResult, folds=folds)
