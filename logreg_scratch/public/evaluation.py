"""Step 8, for raw rows: the folds keep their column names, and are all read alike.

Every algorithm gets its folds in the same way, as rows, from the loop in ../evaluation.py.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext, suppress
from functools import partial
from inspect import signature
from itertools import count
from typing import Any

from .. import algorithms, evaluation, metrics, splitting
from ..collector import collector_paused
from ..encoding.labels import code_labels, coded_labels, find_classes, label_reading, positive_last
from ..encoding.probabilities import flag_order
from ..encoding.sample import Sample, read_sample
from ..encoding.scoring import paired
from ..errors import DataError, Setting, held_notices, notice, notices_once
from ..keywords import OUR_NAMES, unknown_keyword
from ..loading import Dataset
from ..models.estimators import ModelAlgorithm
from ..output.layout import listing
from ..output.progress import progress
from ..tables.cells import Cell, spell
from ..tables.inputs import Rows, as_table, features_and_labels
from ..tables.table import Table
from .algorithms import logistic_probabilities, logistic_regression, zero_rule
from .metrics import accuracy_metric
from .preparing import check_n_folds, plain_seed

Algorithm = Callable[..., Iterable[object]]
Metric = Callable[..., Any]
Folds = Iterable[Iterable[int]]
Split = tuple[list[int], list[list[int]]]  # The rows' order, and each fold's places in that order.

OWN_OPTIONS = "n_folds", "metric", "seed", "folds"  # Any other option goes to the algorithm.
LEAST_GAIN = 0.05  # To beat the zero rule, an algorithm must avoid this share of its mistakes.


def split_table(table: Table, n_folds: int, seed: int | None, folds: Folds | None) -> Split:
    """Check the user's own folds or, if there are none, shuffle the rows and deal them."""
    if folds is not None:
        return list(range(len(table))), _checked_folds(folds, len(table))
    check_n_folds(n_folds, len(table))
    labels = [row[-1] for row in table]
    with held_notices():
        classes = find_classes(labels, label_reading(table))
    codes = code_labels(labels, classes)
    for code, size in Counter(codes).items():
        if size == 1:
            row = codes.index(code) + 1
            may_be_header = row == 1 and not table.from_file
            how = ": dataset[1:] leaves out a header" if may_be_header else ""
            raise DataError(
                f"Class {spell(classes[code])} has a single row (row {row} of the data), which "
                "cannot be both learned from and tested. If that row is a header, a total or a "
                f"slip, remove or correct it{how}. If the class is real, it needs more rows.",
                kind="label",
            )
    order = splitting.shuffled(len(codes), plain_seed(seed))
    return order, splitting.deal_folds([codes[i] for i in order], n_folds)


def _tested_rows(split: Split) -> list[int]:
    """The positions in the table of the rows that are held back, one fold after another."""
    order, folds = split
    return [order[place] for fold in folds for place in fold]


def _checked_folds(folds: Folds, n_rows: int) -> list[list[int]]:
    if not isinstance(folds, Iterable):
        raise DataError(
            Setting("folds"),
            " takes lists of row indices. For a count, say ",
            Setting("n_folds", folds),
            ".",
        )
    listed = [list(fold) if isinstance(fold, Iterable) else [] for fold in folds]
    if not listed or not all(_is_fold(fold, n_rows) for fold in listed):
        raise DataError(
            Setting("folds"),
            f" must be lists of row indices from 0 to {n_rows - 1}. Each must name at "
            "least one row, name none twice, and leave some rows to train on.",
        )
    return listed


def _is_fold(indices: list[int], n_rows: int) -> bool:
    for i in indices:
        is_whole_number = hasattr(i, "__index__") and not isinstance(i, Iterable)
        if not is_whole_number or not 0 <= i < n_rows:
            return False
    has_repeats = len(set(indices)) < len(indices)
    return not has_repeats and 0 < len(indices) < n_rows


def _is_ours(algorithm: Algorithm) -> bool:
    is_model = isinstance(algorithm, ModelAlgorithm)
    return is_model or algorithm in (logistic_regression, logistic_probabilities, zero_rule)


def _check_algorithm(algorithm: Algorithm, options: Mapping[str, Any]) -> None:
    if isinstance(algorithm, list | tuple) or hasattr(algorithm, "shape"):
        raise DataError(
            "The second argument is the algorithm, and not the labels. Put each label at the end "
            "of its row: dataset = [[*row, label] for row, label in zip(X, y)]."
        )
    if hasattr(algorithm, "fit") or not callable(algorithm):
        raise DataError(
            f"The algorithm must be a function of (train, test), not {algorithm!r:.60}. "
            "Wrap a model like this: as_algorithm(LogisticRegression())."
        )
    is_model = isinstance(algorithm, ModelAlgorithm)
    for name, value in options.items():
        renames_our_own = _is_ours(algorithm) and OUR_NAMES.get(name) in OWN_OPTIONS
        is_for_their_model = is_model and name in ("C", "max_iter")
        if renames_our_own or is_for_their_model:  # A keyword from scikit-learn.
            raise unknown_keyword("Cross-validation", name, value, OWN_OPTIONS)
        if is_model:
            raise DataError(
                Setting(name),
                " belongs in the model, as in as_algorithm(LogisticRegression(l2=1)), or in the "
                "score, as in metric=functools.partial(f1_score, average='macro').",
            )


def _read_whole(table: Table, algorithm: Algorithm) -> Sample:
    """Read all the rows. A model's settings, such as terms=, have a say in how."""
    if isinstance(algorithm, ModelAlgorithm):
        return algorithm.read_whole(table)
    return read_sample(*features_and_labels(table))


def _settle(
    table: Table, algorithm: Algorithm, options: Mapping[str, Any]
) -> tuple[Table, list[Cell]]:
    """Decide on the whole table what each column is, so that no fold reads one in another way.

    Nothing is learned here that could leak: fills and scaling come from each fold's training rows.
    The classes are returned too, in the order in which the algorithm gives their probabilities.
    """
    labels = [row[-1] for row in table]
    try:
        with held_notices() as notices:
            sample = _read_whole(table, algorithm)
    except DataError:  # An algorithm of the user's own may read rows that we cannot.
        classes = label_reading(table).learn(labels).values
    else:
        table = table.settled(sample.features, sample.identifiers, notices)
        classes = sample.classes
    code_labels(labels, label_reading(table).learn(labels).values)  # Refuses a missing label.
    bound_by_partial = getattr(algorithm, "keywords", {})
    positive = options.get("positive", bound_by_partial.get("positive"))
    return table, positive_last(classes, positive)


def _in_whole_table(error: DataError, table: Table, algorithm: Algorithm) -> DataError:
    """A fold's error counts that fold's rows. The same error from the whole table is more use."""
    try:
        with held_notices():
            _ = _read_whole(table, algorithm).encoded
    except DataError as whole_error:
        if whole_error.kind == error.kind:
            return whole_error
    return error


def _told_the_classes(metric: Metric, classes: list[Cell]) -> Metric:
    """Fill in a score's classes=None and positive=None, if it has such arguments.

    It could not find them from one fold: that may lack a class, and a fit has its own positive one.
    """
    facts = {"classes": classes, "positive": classes[1] if len(classes) == 2 else None}
    with suppress(ValueError):  # A built-in function may have no signature.
        parameters = signature(metric).parameters
        for name, fact in facts.items():
            if name in parameters and parameters[name].default is None:
                metric = partial(metric, **{name: fact})
    return metric


def _check_no_class_is_lost(train: Table, predicted: Iterable[object], classes: list[Cell]) -> None:
    """Refuse probabilities for fewer classes than there are, which would shift to other classes."""
    if len(classes) <= 2 or not isinstance(predicted, list) or not predicted:
        return
    first = predicted[0]
    too_few = isinstance(first, list) and len(first) < len(classes)
    for_two_classes = isinstance(first, float) and 0 < first < 1 and first not in classes
    if not (too_few or for_two_classes):
        return
    present = set(code_labels([row[-1] for row in train], classes))
    lost = [spell(label) for k, label in enumerate(classes) if k not in present]
    if lost:
        raise DataError(
            f"A fold has no complete training row of class {listing(lost)}, and so no probability "
            "for it. Add such rows, or use other folds.",
            kind="label",
        )


def _run_folds(
    table: Table,
    split: Split,
    algorithm: Algorithm,
    metric: Metric,
    args: tuple[object, ...],
    options: Mapping[str, Any],
) -> list[Any]:
    """Call the one fold loop. Each fold's rows get the table's column names back on their way."""
    order, folds = split
    turns = count(1)
    # A user's own algorithm may make cycles, and so need the garbage collector.
    collector = collector_paused() if _is_ours(algorithm) else nullcontext()
    with notices_once(), collector, progress("Cross-validating") as task:
        settled, classes = _settle(table, algorithm, options)

        def one_fold(train_rows: list[Any], test_rows: list[Any]) -> Iterable[object]:
            task.description = f"Cross-validating, fold {next(turns)} of {len(folds)}"
            train = settled.with_rows(train_rows)
            test = settled.with_rows(test_rows)
            try:
                predicted = algorithm(train, test, *args, **options)
            except DataError as error:
                raise _in_whole_table(error, table, algorithm) from None
            _check_no_class_is_lost(train, predicted, classes)
            return predicted

        unordered: list[Any] = list(table)
        rows = [unordered[i] for i in order]
        metric = _told_the_classes(metric, classes)
        return evaluation.evaluate_algorithm(rows, one_fold, metric=metric, folds=folds)


def baseline_accuracy(table: Table, tested: Iterable[int]) -> float:
    """The accuracy, on some rows, of always predicting the whole table's commonest class.

    Fold by fold, the zero rule can score far less: a class that a fold holds back is the rarer one.
    """
    _classes, codes = coded_labels(table)
    rows: Dataset = [[code] for code in codes]
    actual = [codes[i] for i in tested]
    [commonest] = algorithms.zero_rule(rows, rows[:1])
    return metrics.accuracy_metric(actual, [commonest] * len(actual))


def announce_no_better_than_baseline(accuracy: float, baseline: float) -> None:
    """Give a notice if an accuracy, in percent, is little or no better than the zero rule's."""
    if accuracy - baseline <= LEAST_GAIN * (100 - baseline):
        notice(
            f"An accuracy of {accuracy:.1f}% is little or no better than the {baseline:.1f}% of "
            "the zero rule, which always predicts the commonest class. Either little was learned, "
            "or a class is so rare that accuracy hides it. To tell which, look at each class's "
            "recall, or at the probabilities' AUC (roc_auc) and log loss.",
            kind="baseline",
        )


def evaluate_algorithm(
    dataset: Rows,
    algorithm: Algorithm = logistic_regression,
    n_folds: int = 5,
    *args: object,
    metric: Metric = accuracy_metric,
    seed: int | None = None,
    folds: Folds | None = None,
    **options: object,
) -> list[Any]:
    """Cross-validate an algorithm, and return one score for each fold.

    Each fold calls algorithm(train, test, *args, **options) on copies of the rows as they are, with
    None for the test labels. The default algorithm, logistic_regression, takes these options:

    l_rate      the learning rate: how far SGD steps for each row, such as 0.1
    n_epoch     how many passes SGD makes over the training rows, such as 100

    Each of the two is chosen for you if you leave it out. The other arguments are:

    n_folds     how many parts the rows are dealt into; each takes one turn as the test rows
    metric      the score, such as recall; by default the percentage of labels that are right.
                To give it an argument: metric=functools.partial(f1_score, average="macro")
    seed        a number that makes the split the same every time
    folds       your own folds, each a list of the positions of its test rows

    The method is in logreg_scratch/evaluation.py.

    >>> evaluate_algorithm([[1, "fail"], [5, "pass"]] * 4, n_folds=2, l_rate=0.1, n_epoch=100)
    [100.0, 100.0]
    """
    _check_algorithm(algorithm, options)
    if not callable(metric):
        raise DataError(
            Setting("metric"), f" takes a function, such as accuracy_metric, not {metric!r}."
        )
    table = as_table(dataset)
    split = split_table(table, n_folds, seed, folds)
    scores = _run_folds(table, split, algorithm, metric, args, options)
    is_accuracy = metric in (accuracy_metric, metrics.accuracy_metric)
    is_the_baseline = algorithm in (zero_rule, algorithms.zero_rule)
    if is_accuracy and not is_the_baseline:
        accuracy = sum(scores) / len(scores)
        tested = _tested_rows(split)
        announce_no_better_than_baseline(accuracy, baseline_accuracy(table, tested))
    return scores


def held_out_predictions(
    dataset: Rows,
    algorithm: Algorithm = logistic_regression,
    n_folds: int = 5,
    *args: object,
    seed: int | None = None,
    folds: Folds | None = None,
    **options: object,
) -> list[Any]:
    """Each row's prediction, made by the fold that held the row back, in the order of the rows.

    The arguments are those of evaluate_algorithm. The method is in logreg_scratch/evaluation.py.

    >>> held_out_predictions([[1, "fail"], [5, "pass"]] * 2, n_folds=2)
    ['fail', 'pass', 'fail', 'pass']
    """
    _check_algorithm(algorithm, options)
    table = as_table(dataset)
    split = split_table(table, n_folds, seed, folds)
    positions = _tested_rows(split)
    if sorted(positions) != list(range(len(table))):
        raise DataError(Setting("folds"), " must hold back every row exactly once here.")
    by_fold = _run_folds(table, split, algorithm, _keep_predictions, args, options)
    predictions = [prediction for fold in by_fold for prediction in fold]
    by_position = dict(zip(positions, predictions))
    in_row_order = [by_position[i] for i in range(len(table))]
    return flag_order(in_row_order, getattr(by_fold[0], "classes", []))


def _keep_predictions(actual: list[Cell], predicted: Iterable[object]) -> Iterable[object]:
    """A stand-in for a score, which returns the predictions themselves."""
    _, listed = paired(actual, predicted)
    return flag_order(listed, getattr(predicted, "classes", []))
