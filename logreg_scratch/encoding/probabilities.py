"""Predicted probabilities on their way to the user, and how they become labels."""

from collections.abc import Sequence
from math import nextafter
from typing import Any

from ..algorithms import classify
from ..errors import DataError, Setting, check_between
from ..tables.categories import sort_key
from ..tables.cells import Cell

LEAST = nextafter(0.0, 1.0)  # The smallest float above 0.
MOST = nextafter(1.0, 0.0)  # The largest float below 1.
TIE_MARGIN = 1e-8  # How far rounding in a fit can move a score.


class Unsorted(list[Any]):
    """Probabilities whose `classes` are not in sorted order, which the scores would assume.

    This changes no answer. It lets a score ask for `classes=` where it would otherwise be wrong.
    """

    classes: Sequence[Cell]


def flag_order(chances: list[Any], classes: list[Cell]) -> list[Any]:
    """The same probabilities, marked as Unsorted if their classes are not in sorted order."""
    if classes == sorted(classes, key=sort_key):
        return chances
    flagged = Unsorted(chances)
    flagged.classes = classes
    return flagged


def never_certain(probabilities: list[float]) -> list[float]:
    """A probability that has rounded to 0 or 1 becomes the nearest float that is neither."""
    if 0.0 in probabilities or 1.0 in probabilities:
        return [min(max(p, LEAST), MOST) for p in probabilities]
    return probabilities


def check_threshold(threshold: float | None, n_classes: int) -> float:
    """The threshold to use, which is 0.5 unless one is given."""
    if threshold is None:
        return 0.5
    if n_classes > 2:
        raise DataError(Setting("threshold"), f" needs two classes, but there are {n_classes}.")
    if threshold not in (0, 1):
        check_between("threshold", threshold, low=0, high=1, example=0.5)
    return float(threshold)


def decide(chances: list[Any], classes: list[Cell], threshold: float | None = None) -> list[Cell]:
    """The positive class where p >= threshold (0.5 unless given), or else the likeliest class."""
    threshold = check_threshold(threshold, len(classes))
    if len(classes) > 2:
        return [classes[p.index(max(p))] for p in chances]
    # A tie goes to the positive class, even if rounding in the fit has left it a hair below.
    return [classes[classify(p + TIE_MARGIN * p * (1 - p), threshold)] for p in chances]
