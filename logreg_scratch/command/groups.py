"""Tables in which a row stands for a group: --weights and --counts, and when to suggest them."""

from argparse import Namespace
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from operator import add
from typing import Any

from ..encoding.labels import are_counts, looks_continuous, looks_like_shares
from ..errors import DataError, Setting, is_finite, notice
from ..tables.cells import Cell
from ..tables.identifiers import are_grouped_counts, words_in
from ..tables.inputs import features_and_labels
from ..tables.table import Table, columns_named, find_column, transpose
from .flags import column_list

WORDS_FOR_WEIGHTS = {"freq", "frequency", "count", "counts", "n", "number", "weight", "weights"}
WORDS_FOR_TRIALS = {"total", "n", "trials", "tested", "exposed", "attempts"}


def count_columns(args: Namespace, names: list[str]) -> tuple[int, int, bool]:
    """The positions of the two columns of --counts, and whether the second is all the trials.

    It is if the flag reads as R's cbind(dead, total - dead) does: --counts dead,total-dead.
    """
    listed = column_list([args.counts], names)
    if len(listed) == 2:
        successes, second = listed
        trials, _minus, taken_off = second.rpartition(f"-{successes}")
        is_total = bool(trials) and not taken_off and not columns_named(names, second)
        positions = (
            find_column(names, successes),
            find_column(names, trials if is_total else second),
        )
        if positions[0] != positions[1]:
            return *positions, is_total
    raise DataError(
        Setting("counts"),
        " takes two columns, the successes and the failures: died,lived or died,total-died.",
    )


def label_column(args: Namespace, names: list[str]) -> int:
    """The position of the label or the successes: by default, the last column but for weights."""
    weights = None if args.weights is None else find_column(names, args.weights)
    if args.counts is not None:
        label, _second, _is_total = count_columns(args, names)
    elif args.label is not None:
        label = find_column(names, args.label)
    else:
        label = max((j for j in range(len(names)) if j != weights), default=0)
    if label == weights:
        raise DataError(Setting("weights"), " needs a column of its own, and not the outcome's.")
    return label


def extra_columns(args: Namespace, names: list[str]) -> list[int]:
    """The positions of the columns that hold failures or weights, and so are no features."""
    positions = []
    if args.counts is not None:
        _successes, second, _is_total = count_columns(args, names)
        positions.append(second)
    if args.weights is not None:
        positions.append(find_column(names, args.weights))
    if len(set(positions)) < len(positions):
        raise DataError("The weights cannot be one of the columns of ", Setting("counts"), ".")
    return positions


def split_groups(args: Namespace, dataset: Table) -> tuple[Table, list[Any], list[Cell] | None]:
    """X, y and the weights. With --counts, the label is the successes, and y becomes pairs."""
    X, y = features_and_labels(dataset)
    outcomes: list[Any] = y
    weights = None
    if args.weights is not None:
        j = find_column(X.columns, args.weights)
        weights = [row[j] for row in X]
    if args.counts is not None:
        _successes, j, is_total = count_columns(args, dataset.columns)
        name = X.columns[j]
        cells = [row[j] for row in X]
        outcomes = _pairs(y, cells, is_total)
        if not is_total and _looks_like_trials(name, cells, y):
            notice(
                f"{name} was taken as the failures. If it counts all the trials, say ",
                Setting("counts", [X.label, f"{name}-{X.label}"]),
                " instead.",
                kind="counts",
            )
    return without_columns(X, extra_columns(args, dataset.columns)), outcomes, weights


def _pairs(successes: list[Any], others: list[Any], is_total: bool) -> list[list[Cell]]:
    pairs = []
    for count, other in zip(successes, others):
        can_subtract = is_total and is_finite(count) and is_finite(other)
        pairs.append([count, other - count if can_subtract else other])
    return pairs


def without_columns(table: Table, positions: Collection[int]) -> Table:
    kept = [j for j in range(len(table.columns)) if j not in positions]
    rest = table.with_rows([[row[j] for j in kept] for row in table])
    rest.columns = [table.columns[j] for j in kept]
    return rest


def _is_named(name: str, words: set[str]) -> bool:
    """Is one of these words in the column's name?"""
    return not words.isdisjoint(words_in(name))


def _looks_like_trials(name: str, cells: list[Any], successes: list[Any]) -> bool:
    """Could these be each row's number of trials? They are named so, or all the same."""
    if not are_counts(cells) or not are_counts(successes):
        return False
    if any(count > trials for count, trials in zip(successes, cells)):
        return False
    return _is_named(name, WORDS_FOR_TRIALS) or set(cells) == {max(successes)}


def suggest_counts(dataset: Table) -> Setting | None:
    """The --counts to use, if the label and another column look like successes and trials."""
    values = {row[-1] for row in dataset}
    if len(values) <= 2 or not are_counts(values):
        return None
    *features, labels = transpose(dataset)
    *names, label = dataset.columns
    for name, cells in zip(names, features):
        if _looks_like_trials(name, cells, labels):
            return Setting("counts", [label, f"{name}-{label}"])
        if are_counts(cells) and len(set(map(add, cells, labels))) == 1:  # Groups of one size.
            return Setting("counts", [label, name])
    return None


def suggest_weights(dataset: Table) -> Setting | None:
    """The --weights to use, if one column counts the rows of each combination of the others."""
    X, labels = features_and_labels(dataset)
    if len(X.columns) <= 1:
        return None
    counts = [j for j in range(len(X.columns)) if are_counts(row[j] for row in X)]
    for j in counts:
        is_likely = len(counts) == 1 or _is_named(X.columns[j], WORDS_FOR_WEIGHTS)
        if is_likely and are_grouped_counts(without_columns(X, [j]), labels):
            return Setting("weights", X.columns[j])
    return None


@contextmanager
def suggesting_groups(dataset: Table) -> Iterator[None]:
    """Where a label is refused and may hold weights, counts or shares, name the flag for those."""
    try:
        yield
    except DataError as error:
        _refuse_weights_as_label(dataset)
        if error.kind == "label":
            _refuse_counts_as_label(dataset)
        raise


def _refuse_weights_as_label(dataset: Table) -> None:
    label = dataset.columns[-1]
    values = {row[-1] for row in dataset}
    if _is_named(label, WORDS_FOR_WEIGHTS) and len(values) > 2 and are_counts(values):
        raise DataError(
            f"The label {label!r} looks like a count of cases, not like a class. If it says "
            "how many cases each row stands for, say ",
            Setting("weights", label),
            ". Choose the column of classes with ",
            Setting("label"),
            kind="label",
        ) from None


def _refuse_counts_as_label(dataset: Table) -> None:
    label = dataset.columns[-1]
    values = list({row[-1] for row in dataset})
    counts = suggest_counts(dataset)
    are_many_counts = are_counts(values) and looks_continuous(values, len(dataset))
    if counts or are_many_counts or looks_like_shares(values):
        raise DataError(
            f"The label {label!r} looks like a count or a share, not like a class. "
            "For columns that count the successes and the failures, say ",
            counts or Setting("counts", ["SUCCESSES", "FAILURES"]),
            " in place of --label. Or choose the column of classes with ",
            Setting("label"),
            kind="label",
        ) from None


def announce_groups(dataset: Table) -> None:
    """Give a notice if a table that was fitted row by row looks like a table of groups."""
    counts = suggest_counts(dataset)
    if counts:
        notice(
            f"Each value of {dataset.columns[-1]} was taken as a class. "
            "If it counts successes, say ",
            counts,
            " in place of --label.",
            kind="counts",
        )
    weights = suggest_weights(dataset)
    if weights:
        notice(
            f"{weights.value} was taken as a feature. If it says how many cases each row stands "
            "for, say ",
            weights,
            ".",
            kind="weights",
        )
