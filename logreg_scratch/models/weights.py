"""How much each row counts in a fit, and so which losses are too small to matter."""

from collections.abc import Mapping, Sequence
from math import log, log1p

from ..encoding.labels import code_labels
from ..encoding.sample import Sample
from ..errors import DataError, Names, Setting, check_weights, notice
from ..solver.algebra import Vector
from ..tables.cells import Cell, spell

ClassWeight = Mapping[Cell, float] | str | None

MOST_IMBALANCE = 1e9  # Past this ratio of weights, the lighter side is lost in rounding.


class Weights:
    """The sample weights, times the class weights.

    of_rows          each row's weight
    of_classes       each class's total weight
    reweighted       whether class weights have changed any of them
    null_loss        the loss of the best fit without features
    unit             the weight of one row, by which the solver judges what loss is next to nothing
    separating_loss  below this loss every row gives its own class over half
    tolerance        the gain in loss at which Newton's method stops
    """

    def __init__(self, sample: Sample, class_weight: ClassWeight) -> None:
        totals = sample.class_totals()
        sizes = [totals[label] for label in sample.classes]
        _announce_lone_labels(sample.classes, sizes)
        factors = _class_factors(class_weight, sample.classes, sizes)
        self.reweighted = any(factor != 1 for factor in factors)
        self.of_rows = [w * factors[code] for w, code in zip(sample.frequencies, sample.codes)]
        self.of_classes = [size * factor for size, factor in zip(sizes, factors)]
        _check_balance(self.of_classes)

        n_rows = len(self.of_rows)
        lightest = min(self.of_rows)
        self.null_loss = _null_loss(self.of_classes)
        self.unit = max(lightest, self.null_loss / n_rows / MOST_IMBALANCE)
        self.separating_loss = 0.99 * log(2) * lightest
        # More rows make the loss steeper, so a looser tolerance finds the same digits.
        self.tolerance = self.unit * min(1e-14 + 1e-16 * n_rows**2, 3e-9)


def _announce_lone_labels(classes: Sequence[Cell], sizes: Vector) -> None:
    lone = [spell(label) for label, size in zip(classes, sizes) if size == 1]
    if lone and len(classes) > 2 and sum(sizes) >= 20:
        notice(
            "Only one row has the label ",
            Names(lone),
            ". Is it a slip, or a line of totals?",
            kind="lone label",
        )


def _class_factors(class_weight: ClassWeight, classes: Sequence[Cell], sizes: Vector) -> Vector:
    """What the weight of each class's rows is multiplied by."""
    factors = [1.0] * len(classes)
    name = Setting("class_weight", bare=True)
    if isinstance(class_weight, Mapping):
        given = check_weights("class_weight", class_weight.values())
        for code, factor in zip(code_labels(list(class_weight), classes), given):
            factors[code] = factor
        if 0 in factors:
            raise DataError("A ", name, " of 0 removes a class. Leave out its rows instead.")
    elif class_weight == "balanced":
        factors = [sum(sizes) / (len(sizes) * size) for size in sizes]
    elif class_weight is not None:
        raise DataError(name, f" must be 'balanced' or a dict, not {class_weight!r}.")
    return factors


def _check_balance(counts: Vector) -> None:
    if len(counts) > 2 and max(counts) > MOST_IMBALANCE * min(counts):
        raise DataError(
            "With three or more classes, none may outweigh another a billion times. Change ",
            Setting("class_weight"),
            kind="limit",
        )


def _null_loss(counts: Vector) -> float:
    """The loss without features, where each class's probability is its share of the rows."""
    loss = 0.0
    for k, count in enumerate(counts):
        others = sum(counts[:k]) + sum(counts[k + 1 :])
        loss += count * log1p(others / count)  # -log(share), exact even for a share near 1.
    return loss
