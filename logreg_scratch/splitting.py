"""Step 3: hold rows back, to test on rows that training never saw.

Think of the rows as a deck of cards. Shuffle it, then sort it by class, as if by suit. Whoever is
dealt every k-th card gets a fair share of each class. Such a split is called stratified.
"""

import random
from collections.abc import Callable, Sequence

from .loading import Dataset


def shuffler(seed: int | None) -> Callable[..., None]:
    """A function that shuffles a list in place. The same seed gives the same shuffles.

    With no seed it is random.shuffle, so that random.seed(1) works as you would expect.
    """
    return random.shuffle if seed is None else random.Random(seed).shuffle


def shuffled(n_rows: int, seed: int | None = None) -> list[int]:
    """The positions 0 to n_rows - 1 in random order."""
    positions = list(range(n_rows))
    shuffler(seed)(positions)
    return positions


def deal_folds(labels: Sequence[float], n_folds: int) -> list[list[int]]:
    """Deal the positions of shuffled rows into n_folds piles, called folds.

    >>> deal_folds([1, 0, 0, 1, 0, 0], 2)  # Each fold gets one 1 and two 0s.
    [[0, 1, 4], [2, 3, 5]]
    """
    deck = sorted(range(len(labels)), key=lambda i: labels[i])  # Each class is kept together.
    # Sorting puts a fold back in shuffled order, so that a row's place does not tell its class.
    return [sorted(deck[k::n_folds]) for k in range(n_folds)]


def cross_validation_split(
    dataset: Dataset, n_folds: int, *, seed: int | None = None
) -> list[Dataset]:
    """Copy each row into exactly one of n_folds folds.

    >>> [len(fold) for fold in cross_validation_split([[x, x % 2] for x in range(9)], 4)]
    [3, 2, 2, 2]
    """
    rows = [list(dataset[i]) for i in shuffled(len(dataset), seed)]
    folds = deal_folds([row[-1] for row in rows], n_folds)
    return [[rows[i] for i in fold] for fold in folds]


def train_test_split(
    dataset: Dataset, test_fraction: float = 0.2, *, seed: int | None = None
) -> tuple[Dataset, Dataset]:
    """Copy the rows into (train, test), with at least one row in each.

    >>> train, test = train_test_split([[x, x % 2] for x in range(10)], 0.2)
    >>> len(train), sorted(row[-1] for row in test)
    (8, [0, 1])
    """
    rows = [list(dataset[i]) for i in shuffled(len(dataset), seed)]
    deck = sorted(range(len(rows)), key=lambda i: rows[i][-1])  # Each class is kept together.
    n_test = min(max(1, round(test_fraction * len(deck))), len(deck) - 1)
    # For a fifth of the rows, hold back every fifth in the deck: its places 2, 7, 12 and so on.
    held_back = {deck[int((k + 0.5) * len(deck) / n_test)] for k in range(n_test)}
    train = [row for i, row in enumerate(rows) if i not in held_back]
    test = [row for i, row in enumerate(rows) if i in held_back]
    return train, test
