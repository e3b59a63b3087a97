"""Step 3: hold rows back, to test on rows that training never saw.

Think of the rows as a deck of cards. Shuffle it, then sort it by class, as if by suit. Whoever is
dealt every k-th card gets a fair share of each class. Such a split is called stratified.

A row's position is its index in the dataset, counted from 0.
"""

import random
from collections.abc import Callable, Sequence

from .loading import Dataset


def shuffler(seed: int | None) -> Callable[..., None]:
    """Return a function that shuffles a list in place. The same seed gives the same shuffles.

    >>> shuffle = shuffler(seed=1)
    >>> cards = [1, 2, 3, 4]
    >>> shuffle(cards)
    >>> cards
    [4, 1, 3, 2]
    """
    if seed is None:
        return random.shuffle  # Python's shared generator, which random.seed(1) controls.
    generator = random.Random(seed)  # A generator of our own, which nothing else disturbs.
    return generator.shuffle


def shuffled(n_rows: int, seed: int | None = None) -> list[int]:
    """The positions 0 to n_rows - 1 in random order."""
    positions = list(range(n_rows))
    shuffler(seed)(positions)
    return positions


def sorted_by_class(labels: Sequence[float]) -> list[int]:
    """The rows' positions, with each class kept together, like a deck that is sorted by suit.

    >>> sorted_by_class([1, 0, 0, 1, 0])  # Rows 1, 2 and 4 have a 0. Rows 0 and 3 have a 1.
    [1, 2, 4, 0, 3]
    """
    cards = [(label, position) for position, label in enumerate(labels)]
    cards.sort()  # Pairs are sorted by their first item, which is the label.
    return [position for _label, position in cards]


def deal_folds(labels: Sequence[float], n_folds: int) -> list[list[int]]:
    """Deal the positions of shuffled rows into n_folds piles, called folds.

    >>> deal_folds([1, 0, 0, 1, 0, 0], 2)  # Each fold gets one 1 and two 0s.
    [[0, 1, 4], [2, 3, 5]]
    """
    folds: list[list[int]] = [[] for _ in range(n_folds)]
    for turn, position in enumerate(sorted_by_class(labels)):
        folds[turn % n_folds].append(position)  # One card to each fold, and then round again.
    for fold in folds:
        fold.sort()  # Back into shuffled order, so that a row's place does not tell its class.
    return folds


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
    deck = sorted_by_class([row[-1] for row in rows])

    n_test = round(test_fraction * len(rows))
    n_test = max(n_test, 1)  # At least one row to test on,
    n_test = min(n_test, len(rows) - 1)  # and at least one row to train on.

    # Cut the deck into n_test equal piles, and hold back the middle card of each pile.
    # With piles of five cards, those are the cards at places 2, 7, 12 and so on.
    held_back = set()
    for pile in range(n_test):
        middle = int((pile + 0.5) * len(deck) / n_test)
        held_back.add(deck[middle])

    train = [row for i, row in enumerate(rows) if i not in held_back]
    test = [row for i, row in enumerate(rows) if i in held_back]
    return train, test
