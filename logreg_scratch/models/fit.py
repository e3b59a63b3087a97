"""All that a fitted model knows, and how it scores rows. It keeps no training rows."""

from dataclasses import dataclass
from itertools import pairwise, repeat
from math import inf
from operator import neg
from typing import Any

from ..encoding.encoder import Encoded, Encoder
from ..encoding.probabilities import never_certain
from ..errors import DataError, notice
from ..likelihoods.cumulative import log_chance_between
from ..likelihoods.softmax import softmax_by_class
from ..prediction import dot, sigmoid
from ..solver.algebra import Matrix, Vector, transposed
from ..tables.categories import Categories
from ..tables.cells import Cell, is_gap
from ..tables.inputs import Rows
from ..tables.numbers import all_finite
from ..tables.table import Table
from .collinearity import Dependency, is_estimable
from .summary import Summary


@dataclass
class Limit:
    """The maximum-likelihood fit of two classes, or where it heads if they are separated.

    `coefficients` are [b0, b1, ...] of the log-odds. Those that run off are merely large here. A
    row whose score no runaway direction changes has a finite estimate, as it has in R.
    """

    coefficients: Vector
    runaway: list[Dependency]  # Each direction is a dependency among the rows that it leaves alone.


@dataclass
class Predictor:
    """All that it takes to score rows. A fold of a cross-validation learns no more than this."""

    encoder: Encoder
    classes: list[Cell]  # The reference class first, the positive one last, or by rank.
    ranked: bool
    intercepts: Vector  # For ranks, the thresholds.
    slopes: Matrix
    dependencies: list[Dependency]  # Of the constant and the collinear columns.

    def scores(self, rows: Encoded) -> Matrix:
        """A column of the log-odds of the last of two classes, or one of each class's scores."""
        self._announce_if_not_estimable(rows)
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

    def _announce_if_not_estimable(self, rows: Encoded) -> None:
        if not self.dependencies:
            return
        if not all(is_estimable([1.0, *row], self.dependencies) for row in rows):
            notice(
                "Some rows hold a combination of values that the training rows lack. Their "
                "predictions lean on a coefficient with no estimate, so do not rely on them.",
                kind="no estimate",
            )

    def chances(self, rows: Encoded) -> list[Any]:
        """For each row, the probability of the last of two classes, or a list of each class's."""
        scores = self.scores(rows)
        if len(scores) == 1:
            return never_certain(list(map(sigmoid, scores[0])))
        return class_probabilities(scores)


@dataclass
class Fit(Predictor):
    """A whole fitted model. REFERENCE.md describes the fields, as a saved model holds them."""

    settings: dict[str, Any]
    identifiers: list[int]  # The columns that were left out because they name the rows.
    label: str
    spellings: list[str]  # How the training file wrote each class.
    steps: int  # How many Newton's method took.
    limit: Limit | None  # Only where some rows of two classes are separated.
    summary: Summary

    @property
    def log_odds_coefficients(self) -> Vector:
        """[b0, b1, ...] of the log-odds of the last of two classes. A threshold is minus b0."""
        intercept = -self.intercepts[0] if self.ranked else self.intercepts[0]
        return [intercept, *self.slopes[0]]

    def maximum_likelihood(self, what: str) -> Limit:
        """The fit that standard errors are about, or an error that says why `what` needs one."""
        if self.limit:
            return self.limit
        if self.summary.separated and not self.summary.firth:
            raise DataError(
                f"{what} cannot be found here: the classes are separated, and the model was saved "
                "by an earlier release, without its maximum-likelihood fit. Fit it again.",
                kind="does not apply",
            )
        return Limit(self.log_odds_coefficients, runaway=[])

    def encode(self, X: Rows) -> Encoded:
        """New rows as numbers."""
        if isinstance(X, Table) and self._still_has_label(X):
            X = self.encoder.align(X, by_name=True)
        return self.encoder.encode(X)

    def _still_has_label(self, table: Table) -> bool:
        """Is this a file without a header that has the label where the training file had it?"""
        if not table or table.named:
            return False
        if sorted(table.columns) != sorted([*self.encoder.columns, self.label]):
            return False
        if table.label not in ("label", self.label):  # Another column was taken off as the label.
            return False
        place = table.columns.index(self.label)
        classes = Categories(self.classes)
        return all(is_gap(row[place]) or classes.find(row[place]) is not None for row in table)


def class_probabilities(scores: Matrix) -> Matrix:
    """From the columns of `Predictor.scores` to a list for each row, of each class's chance."""
    if len(scores) == 1:  # Near p = 1, sigmoid(-z) keeps the digits that 1 - p would lose.
        [log_odds] = scores
        columns = [list(map(sigmoid, map(neg, log_odds))), list(map(sigmoid, log_odds))]
    else:
        columns = softmax_by_class(scores)
    return transposed(list(map(never_certain, columns)))
