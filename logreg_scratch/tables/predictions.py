"""From probabilities back to the user's labels."""

from collections.abc import Iterable, Sequence
from math import nextafter
from typing import Any

from ..algorithms import classify
from ..arguments import check_between
from ..errors import DataError, Setting
from .categories import sort_key
from .cells import Cell

LEAST, MOST = nextafter(0.0, 1.0), nextafter(1.0, 0.0)

Chances = list[float] | list[list[float]]  # The positive class's probability, or each class's.


class Unsorted(list["Any"]):
    """Probabilities whose `classes` are not in sorted order, which the scores would assume.

    This changes no answer. It lets a score ask for `classes=` where it would otherwise be wrong.
    """

    classes: Sequence[Cell]


def unsorted(classes: list[Cell]) -> list[Cell]:
    """The classes if they are out of order, and nothing if they are sorted."""
    return [] if classes == sorted(classes, key=sort_key) else classes


def flag_order(chances: list[Any], unsorted_classes: list[Cell]) -> list[Any]:
    if not unsorted_classes:
        return chances
    flagged = Unsorted(chances)
    flagged.classes = unsorted_classes
    return flagged


def never_certain(probabilities: list[float]) -> list[float]:
    """A probability that has rounded to 0 or 1 becomes the nearest float that is neither."""
    if 0.0 in probabilities or 1.0 in probabilities:
        return [min(max(p, LEAST), MOST) for p in probabilities]
    return probabilities


def check_threshold(threshold: float | None, n_classes: int) -> float:
    if threshold is None:
        return 0.5
    if n_classes > 2:
        raise DataError(Setting("threshold"), f" needs two classes, but there are {n_classes}.")
    if threshold not in (0, 1):
        check_between("threshold", threshold, 0, 1, 0.5)
    return float(threshold)


def decide(
    chances: Iterable[float | list[float]], classes: Sequence[Cell], threshold: float | None = None
) -> list[Cell]:
    """The positive class where p >= threshold (0.5 unless given), or else the likeliest class."""
    threshold = check_threshold(threshold, len(classes))
    return [
        classes[p.index(max(p)) if isinstance(p, list) else classify(p, threshold)] for p in chances
    ]
