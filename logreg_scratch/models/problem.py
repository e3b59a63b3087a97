"""A fit as the solver sees it: a likelihood, and what each of its coefficients stands for.

The solver's coefficients b are in standard units. Each coefficient that a user reads is a weighted
sum a.b of them, which statisticians call a contrast:

    b0 + b1 (x - offset) / sd  =  (b0 - b1 offset / sd) + (b1 / sd) x
"""

from collections.abc import Iterator, Sequence
from math import log1p

from ..inference.covariance import Contrast
from ..solver.likelihood import Likelihood
from ..solver.vectors import Matrix, Vector
from .training import Group, Training


class Coefficient:
    """One line of the summary. A slope has the position of its encoded column."""

    def __init__(self, name: str, contrast: Contrast, column: int | None = None) -> None:
        self.name, self.contrast, self.column = name, contrast, column


def value(contrast: Contrast, b: Sequence[float]) -> float:
    return sum([a * b[j] for j, a in contrast.items()], 0.0)


class Problem:
    """Each kind of model fills in the methods, and these:

    null      the best fit without features, where the search starts
    columns   for each b[j], the encoded column that it multiplies, or None for an intercept
    pinned    the coefficients that stay at 0, because the others can make up for them
    """

    kind: str
    null: Vector
    columns: list[int | None]
    pinned: frozenset[int] = frozenset()

    def __init__(self, data: Training) -> None:
        self.data = data
        rest = [sum(data.counts[:k]) + sum(data.counts[k + 1 :]) for k in range(len(data.counts))]
        self.null_loss = sum(count * log1p(r / count) for count, r in zip(data.counts, rest))
        # The loss of one row, by which the solver judges what is next to nothing.
        self.unit = max(min(data.weights), 1e-9 * self.null_loss / len(data.weights))
        # More rows make the loss steeper, so a looser tolerance finds the same digits.
        self.tolerance = self.unit * min(1e-14 + 1e-16 * len(data.weights) ** 2, 3e-9)

    def likelihood(self, b: Vector) -> Likelihood:
        raise NotImplementedError

    def coefficients(self) -> list[Coefficient]:
        """The lines of the summary."""
        raise NotImplementedError

    def to_data_units(self, b: Vector) -> tuple[Vector, Matrix]:
        """The intercepts and the slopes."""
        raise NotImplementedError

    def from_data_units(self, intercepts: Vector, slopes: Matrix) -> Vector:
        raise NotImplementedError

    def ways_to_rule_out(self, group: Group) -> Iterator[Contrast]:
        """Directions that take probability from the classes that a group lacks, and hurt no row."""
        raise NotImplementedError

    def slope_contrasts(self, first: int) -> list[Contrast]:
        """The slopes in the data's units, if the first one is b[first]."""
        columns = enumerate(self.data.columns, first)
        return [{j: 1 / column.divisor} if column.divisor else {} for j, column in columns]

    def shift_contrast(self, first: int) -> Contrast:
        """What those slopes add to a score where every feature is 0."""
        columns = enumerate(self.data.columns, first)
        return {j: -c.offset / c.divisor for j, c in columns if c.divisor and c.offset}

    def standardized(self, slopes: Vector) -> tuple[Vector, float]:
        """The other way: slopes in standard units, and the score at the columns' offsets."""
        pairs = list(zip(slopes, self.data.columns))
        return [w * c.divisor for w, c in pairs], sum(w * c.offset for w, c in pairs)
