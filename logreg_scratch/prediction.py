"""Step 4: from a row to a probability.

    score        z = b0 + b1*x1 + ... + bn*xn
    probability  p = 1 / (1 + e^-z)

Turned around, z = log(p / (1 - p)): the log of the odds, or log-odds.
The coefficients are the list [b0, b1, ..., bn], the intercept first.
"""

from collections.abc import Iterable, Sequence
from math import exp, log1p
from operator import mul


def dot(a: Iterable[float], b: Iterable[float]) -> float:
    """The dot product: a1*b1 + a2*b2 + ..."""
    total: float = sum(map(mul, a, b))  # map(mul, a, b) multiplies a and b, pair by pair.
    return total


def sigmoid(z: float) -> float:
    """Squeeze any score into a probability: 1 / (1 + e^-z).

    >>> sigmoid(0), round(sigmoid(2), 3), sigmoid(-1000)
    (0.5, 0.881, 0.0)
    """
    try:
        return 1.0 / (1.0 + exp(-z))
    except OverflowError:  # e^-z is too large for a float, so p is too small to tell from 0.
        return 0.0


def score(features: Sequence[float], coefficients: Sequence[float]) -> float:
    """z = b0 + b1*x1 + ... + bn*xn, which is the log-odds of class 1.

    >>> score([3.0], [-4.0, 1.5])
    0.5
    """
    return coefficients[0] + dot(coefficients[1:], features)


def probability(features: Sequence[float], coefficients: Sequence[float]) -> float:
    """The probability of class 1.

    >>> round(probability([3.0], [-4.0, 1.5]), 3)  # sigmoid(0.5)
    0.622
    """
    return sigmoid(score(features, coefficients))


def predict(row: Sequence[float], coefficients: Sequence[float]) -> float:
    """The same probability (not yet a label), for a row that ends in its label or in None."""
    return probability(row[:-1], coefficients)


def row_loss(z: float, label: float) -> float:
    """One row's log loss: -log(p) if its label is 1, and -log(1 - p) if it is 0.

    Put in the sigmoid, and -log(p) = log(1 + e^-z), while -log(1 - p) = log(1 + e^z). So both are
    log(1 + e^wrong), where `wrong` is how far the score leans away from the label.
    Going by the score matters: p rounds to exactly 1 from z = 37, and log(0) has no value.

    >>> round(row_loss(0.5, 1), 3), row_loss(800.0, 0)
    (0.474, 800.0)
    """
    wrong = -z if label else z
    try:
        return log1p(exp(wrong))
    except OverflowError:  # Beside so large an e^wrong, the 1 is nothing.
        return wrong
