"""A table of counts, where each row is a group and its label is a pair: (successes, failures).

    dose  died  lived               dose  label  weight
    20    1     9         becomes   20    1      1
    30    4     6                   30    1      4
                                    20    0      9
                                    30    0      6

Both give the same coefficients. The expanded form on the right is what the fit and the scores use,
and this is the one place that makes it. A success is class 1, and a failure is class 0. Successes
and failures together are called trials.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from ..errors import DataError, is_finite, notice
from ..output.layout import plural
from ..solver.algebra import Vector
from ..tables.cells import Cell, is_gap
from ..tables.inputs import Values, as_table, as_values, check_same_rows, row_weights
from ..tables.numerals import read_number

T = TypeVar("T")
Outcomes = Values | Iterable[Sequence[float]]  # A label for each row, or a pair of counts.

OFF_WHOLE = 1e-6  # A count worked out from a share, as 0.7 * 10 is, may be so far from whole.
MOST_TRIALS = 1e15  # Past this, a float cannot tell one count from the next.


@dataclass
class Counts:
    """Each group's successes and failures. A group with a weight of 3 stands for three groups."""

    successes: Vector
    failures: Vector
    weights: Vector

    def labels(self) -> list[int]:
        """The label of each expanded row."""
        return self.expand([1] * len(self.successes), [0] * len(self.failures))

    def frequencies(self) -> Vector:
        """How many trials each expanded row stands for."""
        counts = self.expand(self.successes, self.failures)
        return [count * weight for count, weight in zip(counts, self.twice(self.weights))]

    def trials(self) -> Vector:
        """How many trials each group stands for."""
        groups = zip(self.successes, self.failures, self.weights)
        return [(successes + failures) * weight for successes, failures, weight in groups]

    @staticmethod
    def expand(for_successes: Sequence[T], for_failures: Sequence[T]) -> list[T]:
        """The expanded rows: those of all the successes, and then those of all the failures."""
        return [*for_successes, *for_failures]

    def twice(self, values: Sequence[T]) -> list[T]:
        """Something that each group has, such as its features, for each expanded row."""
        return self.expand(values, values)


def reusable(y: Outcomes) -> Values:
    """The same outcomes. An iterator, such as zip(died, lived), could be read only once."""
    return cast(Values, list(y) if isinstance(y, Iterator) else y)


def as_outcomes(y: Outcomes) -> list[Any]:
    """A plain list of what y holds for each row: a label, or a pair of counts."""
    has_two_columns = getattr(y, "shape", ())[1:] == (2,)  # As an array or a frame may.
    return list(as_table(y)) if has_two_columns else as_values(y)


def is_pair(cell: object) -> bool:
    """Is this meant as two counts? A tuple that holds a word, as ("low", 1) does, is a label."""
    if not isinstance(cell, list | tuple) or len(cell) != 2:
        return False
    words = [part for part in cell if isinstance(part, str) and not is_gap(part)]
    return isinstance(cell, list) or all(read_number(word) is not None for word in words)


def holds_counts(y: Values) -> bool:
    """Does y hold pairs of counts, and not labels? Its first row that is no gap tells."""
    outcomes = (outcome for outcome in as_outcomes(y) if outcome is not None)
    return is_pair(next(outcomes, None))


def read_counts(y: Values, sample_weight: Values | None = None, X: object = None) -> Counts | None:
    """The counts in y, or None if y holds labels. X, if given, must have a row for each group.

    >>> counts = read_counts([(1, 9), (4, 6)])
    >>> counts.labels(), counts.frequencies()
    ([1, 1, 0, 0], [1.0, 4.0, 9.0, 6.0])
    """
    if not holds_counts(y):
        return None
    pairs = as_outcomes(y)
    if X is not None:
        check_same_rows(X, len(as_table(X)), "y", y, len(pairs))
    weights = row_weights(y if X is None else X, len(pairs), sample_weight)
    counts = Counts(successes=[], failures=[], weights=weights)
    n_empty = 0
    for row_number, pair in enumerate(pairs, start=1):
        successes, failures = _read_pair(pair, row_number)
        counts.successes.append(successes)
        counts.failures.append(failures)
        if successes + failures == 0:
            n_empty += 1
    if not any(counts.trials()):
        raise DataError(
            "No rows are left: each has no trials, or a gap in its counts.", kind="rows"
        )
    if n_empty:
        notice(
            f"Left out {plural(n_empty, 'row')} with no trials, or with a gap in the counts.",
            kind="no trials",
        )
    if all(sum(pair) <= 1 for pair in zip(counts.successes, counts.failures)):
        notice(
            "Every pair in y adds up to 1. The pairs were taken as (successes, failures), so "
            "class 1 is the FIRST column. If y is one-hot, as pd.get_dummies makes it, that is the "
            "wrong way round: give the labels themselves as y.",
            kind="one-hot",
        )
    return counts


def _read_pair(pair: object, row_number: int) -> tuple[float, float]:
    """One group's successes and failures. If either is a gap, both are 0."""
    if pair is None:
        return 0.0, 0.0
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        raise DataError(
            f"Row {row_number} of y is {pair!r:.40}. Where y holds counts, every row needs a pair: "
            "(successes, failures).",
            kind="label",
        )
    if any(map(is_gap, pair)):
        return 0.0, 0.0
    successes, failures = pair
    return _read_count(successes, row_number), _read_count(failures, row_number)


def _read_count(cell: Cell, row_number: int) -> float:
    count = read_number(cell) if isinstance(cell, str) else cell
    if count is None or not is_finite(count) or count > MOST_TRIALS:
        raise DataError(
            f"Row {row_number} of y holds {cell!r:.40}, which is not a count. "
            "Give a pair of whole numbers: (successes, failures).",
            kind="label",
        )
    if count < -OFF_WHOLE:
        raise DataError(
            f"Row {row_number} of y holds the negative count {count:g}. The pair is "
            "(successes, failures), and the failures are the trials less the successes.",
            kind="label",
        )
    if abs(count - round(count)) > OFF_WHOLE:
        raise DataError(
            f"Row {row_number} of y holds {count:g}, but counts are whole numbers. "
            "For a share of n trials, give round(share * n) successes, and the rest as failures.",
            kind="label",
        )
    return float(round(count))
