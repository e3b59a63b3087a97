"""All that a fitted model knows, and how it scores rows. It keeps no training rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, repeat
from math import inf
from typing import Any

from ..errors import DataError, notice
from ..likelihoods.cumulative import log_chance_between
from ..likelihoods.softmax import softmax
from ..prediction import dot, sigmoid
from ..solver.algebra import Matrix, Vector
from ..tables.categories import Categories
from ..tables.cells import Cell, is_gap
from ..tables.encoder import Encoded, Encoder
from ..tables.inputs import Rows
from ..tables.numbers import all_finite
from ..tables.probabilities import never_certain
from ..tables.table import Table
from .summary import Summary
from .uncertainty import Contrast


@dataclass
class Fit:
    """The fields are those of a saved model, which REFERENCE.md describes."""

    settings: dict[str, Any]
    encoder: Encoder
    identifiers: list[int]  # The columns that were left out because they name the rows.
    label: str
    classes: list[Cell]  # The reference class first, the positive one last, or by rank.
    spellings: list[str]  # How the training file wrote each class.
    intercepts: Vector  # For ranks, the thresholds.
    slopes: Matrix
    steps: int
    ties: list[Contrast]  # Sums over [1, *x] that are 0 in every training row: see can_estimate.
    summary: Summary | None  # A fold of a cross-validation needs none.

    @property
    def ranked(self) -> bool:
        return "order" in self.settings

    def encode(self, X: Rows) -> Encoded:
        """New rows as numbers. A file without a header may still have the label in its place."""
        names = [*self.encoder.columns, self.label]
        if isinstance(X, Table) and X and not X.named and sorted(X.columns) == sorted(names):
            place, classes = X.columns.index(self.label), Categories(self.classes)
            fits = all(is_gap(row[place]) or classes.find(row[place]) is not None for row in X)
            if fits and X.label in ("label", self.label):  # Not if another label was taken off.
                return self.encoder.encode(self.encoder.align(X, by_name=True))
        return self.encoder.encode(X)

    def can_estimate(self, weights: Sequence[float], noise: float = 1e-4) -> bool:
        """Do the training rows settle this weighted sum of the intercept and the slopes?

        A constant or redundant column is tied to the others in all of those rows, and has no
        estimate. A sum that breaks such a tie leans on that column's coefficient.
        """
        sums = ([weights[j] * a for j, a in tie.items()] for tie in self.ties)
        return all(abs(sum(parts)) <= noise + 1e-9 * sum(map(abs, parts)) for parts in sums)

    def scores(self, rows: Encoded) -> Matrix:
        """A column of the log-odds of the last of two classes, or one of each class's scores."""
        if self.ties and not all(self.can_estimate([1.0, *row]) for row in rows):
            notice(
                "Some rows hold a combination of values that the training rows lack. Their "
                "predictions lean on a coefficient with no estimate, so do not rely on them.",
                kind="no estimate",
            )
        products = [list(map(dot, repeat(slopes), rows)) for slopes in self.slopes]
        if not all(map(all_finite, products)):
            i = max(range(len(rows)), key=lambda i: max(map(abs, rows[i])))
            raise DataError(f"Row {i + 1} is too extreme to score: it overflows.", kind="cell")
        if not self.ranked:
            return [[b0 + z for z in column] for b0, column in zip(self.intercepts, products)]
        if len(self.classes) == 2:
            return [[z - self.intercepts[0] for z in products[0]]]
        bands = pairwise([-inf, *self.intercepts, inf])
        return [[log_chance_between(*band, z) for z in products[0]] for band in bands]

    def chances(self, rows: Encoded) -> list[Any]:
        """For each row, the probability of the last of two classes, or a list of each class's."""
        scores = self.scores(rows)
        if len(scores) == 1:
            return never_certain(list(map(sigmoid, scores[0])))
        return list(map(list, zip(*map(never_certain, softmax(scores)))))
