"""Step 6, for raw rows: turn them into numbers, call the algorithm, and restore the labels."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from math import hypot
from typing import Any, Unpack

from .. import algorithms, tuning
from ..collector import collector_paused
from ..encoding.labels import coded_labels, positive_last
from ..encoding.probabilities import check_threshold, decide, flag_order, never_certain
from ..encoding.sample import read_sample
from ..errors import DataError, notices_once
from ..loading import Dataset
from ..multiclass import softmax_probabilities
from ..normalization import dataset_minmax, normalize_rows
from ..output.progress import progress
from ..sgd import as_example, falling_rate
from ..tables.cells import Cell
from ..tables.inputs import Rows, as_table, features_and_labels
from .learning import (
    ROWS_TO_JUDGE,
    SgdOptions,
    announce_overshoot,
    checked_settings,
    overflow_error,
)

SMALLEST, LARGEST = 1e-150, 1e150  # Between these sizes, a slope times a value cannot overflow.


class ProbabilityOptions(SgdOptions, total=False):
    positive: Cell


@contextmanager
def _running_sgd() -> Iterator[None]:
    with notices_once(), collector_paused(), progress("Running SGD"):
        yield


def _as_numbers(train: Rows, test: Rows, positive: Cell) -> tuple[Dataset, Dataset, list[Cell]]:
    """The rows as the eight modules take them, and the classes that 0, 1, 2... stand for."""
    sample = read_sample(*features_and_labels(train))
    sample = sample.in_order(positive_last(sample.classes, positive))
    test_features = sample.encoder.encode_test_rows(test)
    for column in sample.encoded:
        size = hypot(*column)
        if size > LARGEST or 0 < size < SMALLEST:
            raise overflow_error()
    for i, features in enumerate(test_features, 1):
        if hypot(*features) > LARGEST:
            raise DataError(f"Row {i} is too extreme to score: it overflows.", kind="cell")
    train_rows = list(map(list, zip(*sample.encoded, sample.codes)))
    test_rows: list[Any] = [[*features, None] for features in test_features]
    return train_rows, test_rows, sample.classes


def _check_rate(train: Dataset, settings: Mapping[str, Any]) -> None:
    """Say so if a given rate is too high for the scaled rows even in the last epoch."""
    last_rate = settings["l_rate"]
    if last_rate is None:
        return
    if settings.get("decay", True):
        n_epoch = settings["n_epoch"] or tuning.choose_epochs(train)
        last_rate = falling_rate(last_rate, n_epoch - 1, n_epoch)
    sample = tuning.sample_rows(train, ROWS_TO_JUDGE)
    examples = map(as_example, normalize_rows(sample, dataset_minmax(sample)))
    if last_rate > tuning.median([tuning.safe_rate(x) for x, _y in examples]):
        announce_overshoot("Lower l_rate.")


def logistic_probabilities(
    train: Rows,
    test: Rows,
    l_rate: float | None = None,
    n_epoch: int | None = None,
    **options: Unpack[ProbabilityOptions],
) -> list[float] | list[list[float]]:
    """Each test row's probability of the positive class.

    With three or more classes, each row gets a list, with a probability for every class.
    The arguments are those of logistic_regression. The method is in logreg_scratch/algorithms.py.

    >>> logistic_probabilities([[0, "no"], [2, "yes"]] * 5, [[3, None]])[0] > 0.9
    True
    """
    positive = options.pop("positive", None)
    settings = checked_settings(l_rate, n_epoch, **options)
    with _running_sgd():
        train_rows, test_rows, classes = _as_numbers(train, test, positive)
        _check_rate(train_rows, settings)
        if len(classes) > 2:
            by_row = softmax_probabilities(train_rows, test_rows, **settings)
            return flag_order(list(map(never_certain, by_row)), classes)
        probabilities = algorithms.logistic_probabilities(train_rows, test_rows, **settings)
        return flag_order(never_certain(probabilities), classes)


def logistic_regression(
    train: Rows,
    test: Rows,
    l_rate: float | None = None,
    n_epoch: int | None = None,
    *,
    threshold: float | None = None,
    **options: Unpack[ProbabilityOptions],
) -> list[Cell]:
    """Learn from the training rows by SGD, and predict each test row's label.

    The rows may hold text and gaps. A training row ends in its label, and a test row in None.

    l_rate      the learning rate. If you give one, the features are min-max scaled first
    n_epoch     the number of passes over the rows. Each of these two is chosen if you leave it out
    positive    which of two classes the probability is about; by default the later one, sorted
    threshold   the probability from which a row is called positive; by default 0.5

    The other options are those of coefficients_sgd. The method is in logreg_scratch/algorithms.py,
    and for three or more classes in logreg_scratch/multiclass.py.

    >>> train = [[1, "fail"], [2, "fail"], [4, "pass"], [5, "pass"]]
    >>> logistic_regression(train, [[1.5, None], [4.5, None]])
    ['fail', 'pass']
    """
    positive = options.pop("positive", None)
    settings = checked_settings(l_rate, n_epoch, **options)
    with _running_sgd():
        train_rows, test_rows, classes = _as_numbers(train, test, positive)
        threshold = check_threshold(threshold, len(classes))
        _check_rate(train_rows, settings)
        if len(classes) > 2:
            return decide(softmax_probabilities(train_rows, test_rows, **settings), classes)
        codes = algorithms.logistic_regression(
            train_rows, test_rows, threshold=threshold, **settings
        )
        return [classes[code] for code in codes]


def zero_rule(train: Rows, test: Rows) -> list[Cell]:
    """The baseline: give each test row the commonest label of the training rows.

    The method is in logreg_scratch/algorithms.py.

    >>> zero_rule([[1, "no"], [2, "no"], [3, "yes"]], [[4, None], [5, None]])
    ['no', 'no']
    """
    table = as_table(train)
    classes, codes = coded_labels(table)
    train_rows: list[Any] = [[*row[:-1], code] for row, code in zip(table, codes)]
    test_rows: list[Any] = test if isinstance(test, list) else as_table(test)
    return [classes[int(code)] for code in algorithms.zero_rule(train_rows, test_rows)]
