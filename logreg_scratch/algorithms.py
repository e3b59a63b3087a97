"""Step 6: whole algorithms. Each takes training rows and test rows, and predicts the test labels.

Everything is learned from the training rows: the fills for gaps, the categories, the scaling and
the coefficients. So nothing about the test rows can leak into the fit.
"""

from .loading import features_and_labels
from .normalization import dataset_minmax, normalize_dataset
from .prediction import score, sigmoid
from .sgd import coefficients_sgd
from .tables.cells import Cell
from .tables.checks import check_threshold
from .tables.encoder import Encoder
from .tables.labels import code_labels, distinct, find_classes
from .tables.predictions import Predictions, Probabilities, clear_of_underflow
from .tables.problems import notices_once
from .tables.table import Dataset


def prepare(train: Dataset, test: Dataset) -> tuple[Dataset, Dataset]:
    """The features of both as numbers, scaled by the training rows' min and max."""
    X_train, _ = features_and_labels(train)
    X_test, _ = features_and_labels(test)
    encoder = Encoder.learn(X_train)
    train, test = encoder.encode(X_train), encoder.encode(X_test)
    minmax = dataset_minmax([[*x, None] for x in train])  # None holds the place of the label.
    normalize_dataset(train, minmax)
    normalize_dataset(test, minmax)
    return train, test


@notices_once
def logistic_probabilities(
    train: Dataset,
    test: Dataset,
    l_rate: float = 0.1,
    n_epoch: int = 100,
    *,
    positive: Cell = None,
    **options: Cell,
) -> Probabilities:
    """Each test row's probability of the positive class: the later label, in sorted order.

    With three or more classes, fit each one against the rest, and give a list for each row.
    """
    X_train, X_test = prepare(train, test)
    labels = [row[-1] for row in train]
    classes = find_classes(labels, positive)
    codes = code_labels(labels, classes)

    def scores_of(one: int) -> list[float]:
        rows = [[*x, int(code == one)] for x, code in zip(X_train, codes)]
        coefficients = coefficients_sgd(rows, l_rate, n_epoch, **options)
        return [score(x, coefficients) for x in X_test]

    if len(classes) == 2:
        scores = scores_of(1)
        # A list of probabilities, which also remembers the classes and scores for metrics.py.
        return Probabilities(map(sigmoid, scores), classes, scores)
    by_row = zip(*(scores_of(one) for one in range(len(classes))))
    return Probabilities(map(shares, by_row), classes)


def shares(scores: tuple[float, ...]) -> list[float]:
    """Separate fits give probabilities that need not add up to 1, so divide by their sum."""
    chances = [sigmoid(z) for z in clear_of_underflow(scores)]
    return [p / sum(chances) for p in chances]


def decide(probabilities: Probabilities, threshold: float | None = None) -> Predictions:
    """The positive class where p >= threshold (0.5 unless given), or else the likeliest class."""
    classes = probabilities.classes
    threshold = check_threshold(threshold, classes)
    if len(classes) == 2:
        no, yes = classes
        return Predictions([yes if p >= threshold else no for p in probabilities], classes)
    return Predictions([classes[row.index(max(row))] for row in probabilities], classes)


def logistic_regression(
    train: Dataset,
    test: Dataset,
    l_rate: float = 0.1,
    n_epoch: int = 100,
    *,
    threshold: float | None = None,
    **options: Cell,
) -> Predictions:
    """Each test row's label, as the training rows spell it.

    >>> train = [[1, "fail"], [2, "fail"], [4, "pass"], [5, "pass"]]
    >>> logistic_regression(train, [[1.5, None], [4.5, None]])
    ['fail', 'pass']
    """
    return decide(logistic_probabilities(train, test, l_rate, n_epoch, **options), threshold)


def zero_rule(train: Dataset, test: Dataset) -> Predictions:
    """The baseline to beat: ignore the features, and always predict the commonest label.

    >>> zero_rule([[1, "no"], [2, "no"], [3, "yes"]], [[4, None], [5, None]])
    ['no', 'no']
    """
    _, labels = features_and_labels(train)
    classes = distinct(labels)
    codes = code_labels(labels, classes)
    commonest = max(range(len(classes)), key=codes.count)
    return Predictions([classes[commonest]] * len(test), classes)
