"""Step 3: hold rows back, to test on rows that training never saw.

Both splits are stratified: each part gets its fair share of each class. Rows are dealt by their
positions, so two equal rows are still two rows. `seed=None` draws from the `random` module.
"""

import random
from collections.abc import Callable

from .tables.cells import Cell
from .tables.checks import check_between, check_n_folds
from .tables.labels import code_labels, distinct
from .tables.table import Dataset, Table, as_table, copy_parts, copy_rows


def shuffler(seed: int | None) -> Callable[[list[Cell]], None]:
    """A function that shuffles a list in place. The same seed gives the same shuffles."""
    return random.shuffle if seed is None else random.Random(seed).shuffle


def shuffled(n_rows: int, seed: int | None) -> list[int]:
    """The positions 0 to n_rows - 1 in random order."""
    positions = list(range(n_rows))
    shuffler(seed)(positions)
    return positions


def by_class(dataset: Dataset, positions: list[int]) -> list[int]:
    """The same positions with each class kept together, like a deck sorted by suit."""
    labels = [row[-1] for row in dataset]
    codes = code_labels(labels, distinct(labels))
    return sorted(positions, key=lambda i: codes[i])


def deal_folds(dataset: Dataset, positions: list[int], n_folds: int) -> list[list[int]]:
    """Deal the sorted deck around the table, so that each fold gets every k-th row of a class."""
    check_n_folds(n_folds, len(dataset))
    fold_of = [0] * len(dataset)
    for turn, i in enumerate(by_class(dataset, positions)):
        fold_of[i] = turn % n_folds
    folds: list[list[int]] = [[] for _ in range(n_folds)]
    for i in positions:  # In shuffled order again: a row's place must not give away its class.
        folds[fold_of[i]].append(i)
    return folds


def cross_validation_split(
    dataset: Dataset, n_folds: int, *, seed: int | None = None
) -> list[Table]:
    """Copy each row into exactly one of n_folds folds.

    >>> dataset = [[1, "a"], [2, "a"], [3, "a"], [4, "a"], [5, "b"], [6, "b"]]
    >>> [sorted(row[-1] for row in fold) for fold in cross_validation_split(dataset, 2)]
    [['a', 'a', 'b'], ['a', 'a', 'b']]
    """
    table = as_table(dataset)
    return copy_parts(table, deal_folds(table, shuffled(len(table), seed), n_folds))


def train_test_split(
    dataset: Dataset, test_fraction: float = 0.2, *, seed: int | None = None
) -> tuple[Table, Table]:
    """Copy the rows into (train, test), with at least one in each.

    >>> train, test = train_test_split([[x, x % 2] for x in range(10)], 0.2)
    >>> len(train), sorted(row[-1] for row in test)
    (8, [0, 1])
    """
    table = as_table(dataset)
    check_between("test_fraction", test_fraction, 0, 1, 0.2)
    check_n_folds(2, len(table))
    positions = shuffled(len(table), seed)
    deck = by_class(table, positions)
    n_test = min(max(1, round(test_fraction * len(deck))), len(deck) - 1)
    held_back = {deck[int((k + 0.5) * len(deck) / n_test)] for k in range(n_test)}  # Evenly spaced.
    train = [i for i in positions if i not in held_back]
    test = [i for i in positions if i in held_back]
    return copy_rows(table, train), copy_rows(table, test)
