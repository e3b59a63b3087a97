"""SGD for three or more classes, which is called softmax or multinomial logistic regression.

Each class k has coefficients of its own, and so a score z_k. Softmax takes the sigmoid's place:

    p_k = e^z_k / (e^z_1 + ... + e^z_K)

Every class then takes the step of sgd.py, where y is 1 for the row's own class and 0 for the rest.
The labels are 0, 1, 2 and so on. Like the eight tutorial modules, this file trusts its input.
"""

from functools import partial

from . import tuning
from .algorithms import scale_by_train
from .likelihoods.softmax import softmax
from .loading import Dataset, Row
from .prediction import dot
from .sgd import plan_epochs, update

Coefficients = list[list[float]]  # For each class, its intercept and then its slopes.


def class_probabilities(x: Row, coefficients: Coefficients) -> list[float]:
    """Each class's probability, for an x that starts with the intercept's 1."""
    return softmax([dot(b, x) for b in coefficients])


def zeros(train: Dataset) -> Coefficients:
    """Where learning starts: every coefficient of every class at 0."""
    n_classes = int(max(row[-1] for row in train)) + 1
    return [[0.0] * len(train[0]) for _ in range(n_classes)]


def update_classes(
    coefficients: Coefficients, x: Row, label: float, rate: float, loss: str
) -> None:
    """Predict one row, and take one step for every class, in place."""
    probabilities = class_probabilities(x, coefficients)
    for k, (b, p) in enumerate(zip(coefficients, probabilities)):
        y = 1.0 if k == label else 0.0
        update(b, x, y, p, rate, loss)


def how_wrong(coefficients: Coefficients, x: Row, label: float) -> float:
    """How far the row's own score must rise, and the top score fall, for the two to meet."""
    scores = [dot(b, x) for b in coefficients]
    return (max(scores) - scores[int(label)]) / 2


def softmax_probabilities(
    train: Dataset,
    test: Dataset,
    l_rate: float | None = None,
    n_epoch: int | None = None,
    *,
    loss: str = "log",
    shuffle: bool = True,
    decay: bool = True,
    seed: int | None = 0,
) -> list[list[float]]:
    """For each test row, every class's probability. The moves are those of algorithms.py.

    >>> train = [[0, 0], [0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2], [1, 2]]
    >>> [[round(p, 2) for p in row] for row in softmax_probabilities(train, [[0, None]], 0.3, 200)]
    [[0.5, 0.25, 0.25]]
    """
    if n_epoch is None:
        n_epoch = tuning.choose_epochs(train)
    coefficients = zeros(train)
    if l_rate is None:
        scaling = tuning.Scaling(train)
        wrong = partial(how_wrong, coefficients)
        for steps in tuning.plan_steps(train, scaling, wrong, n_epoch, shuffle, decay, seed):
            for x, label, rate in steps:
                update_classes(coefficients, x, label, rate, loss)
        coefficients = [scaling.convert_back(b) for b in coefficients]
    else:
        train, test = scale_by_train(train, test)
        for examples, rate in plan_epochs(train, l_rate, n_epoch, shuffle, decay, seed):
            for x, label in examples:
                update_classes(coefficients, x, label, rate, loss)
    return [class_probabilities([1.0, *row[:-1]], coefficients) for row in test]
