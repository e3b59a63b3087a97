"""Step 6, for raw rows: text, gaps, any labels, and any number of classes.

Everything is learned from the training rows: the fills for gaps, the categories, the scaling and
the coefficients. So nothing about the test rows can leak into the fit.
"""

from collections.abc import Mapping
from typing import Any, Unpack

from .. import algorithms
from ..arguments import is_finite
from ..errors import DataError, notices_once
from ..loading import Dataset
from ..output.progress import progress
from ..tables.cells import Cell
from ..tables.encoder import Encoder
from ..tables.inputs import Rows, as_table, features_of_test_rows, split_off_labels
from ..tables.labels import code_labels, coded_labels, find_classes, label_reading, positive_last
from ..tables.memory import collector_paused
from ..tables.numbers import all_finite
from ..tables.predictions import check_threshold, decide, flag_order, never_certain, unsorted
from ..tables.variables import read_variables, usable
from .diagnosis import ProbabilityOptions, check_options, check_run, sample_of


class Encoded:
    """The training rows' features as columns of numbers, and the test rows as rows of numbers."""

    def __init__(self, train: Rows, test: Rows, positive: Cell) -> None:
        table = as_table(train)
        X, labels = split_off_labels(table)
        variables = usable(read_variables(X), X)
        encoder = Encoder.learn(X.columns, variables)
        values = encoder.complete({variable.position: variable.cells for variable in variables})
        self.names, self.columns = encoder.names, encoder.expand(values, range(len(X)))
        self.test = [[*x, 0.0] for x in encoder.encode(features_of_test_rows(test, X))]
        self.classes = positive_last(find_classes(labels, label_reading(table), X.label), positive)
        self.codes = code_labels(labels, self.classes)


def _against_the_rest(
    rows: Encoded, k: int, l_rate: float | None, n_epoch: int | None, options: Mapping[str, Any]
) -> list[float]:
    """The test rows' probabilities of class k."""
    is_k = [1.0 if code == k else 0.0 for code in rows.codes]
    train = list(map(list, zip(*rows.columns, is_k)))
    sample = sample_of(train)  # Some training rows are predicted too, to judge the run by.
    both = algorithms.logistic_probabilities(train, sample + rows.test, l_rate, n_epoch, **options)
    fitted, chances = both[: len(sample)], both[len(sample) :]
    if not all_finite(fitted) and (
        l_rate is None or not all_finite(max(c) - min(c) for c in rows.columns)
    ):
        raise DataError("A column's values are so extreme that they overflow. Use other units.")
    if l_rate is not None:
        check_run(sample, fitted, 0.0, "Lower l_rate.")
    if not all_finite(chances):
        i = next(i for i, p in enumerate(chances) if not is_finite(p))
        raise DataError(f"Test row {i + 1} is too extreme to score: it overflows.", kind="cell")
    return never_certain(chances)


def _chances(
    train: Rows, test: Rows, l_rate: float | None, n_epoch: int | None, options: Mapping[str, Any]
) -> tuple[list[Any], list[Cell]]:
    """The probabilities, and their classes. Three or more are each fitted against the rest."""
    sgd_options = {name: value for name, value in options.items() if name != "positive"}
    check_options(l_rate, n_epoch, sgd_options)
    with notices_once(), collector_paused(), progress("Running SGD"):
        rows = Encoded(train, test, options.get("positive"))
        fitted = [1] if len(rows.classes) == 2 else range(len(rows.classes))
        columns = [_against_the_rest(rows, k, l_rate, n_epoch, sgd_options) for k in fitted]
    if len(columns) == 1:
        return columns[0], rows.classes
    # Separate fits give probabilities that need not add up to 1, so divide them by their sum.
    return [never_certain([p / sum(row) for p in row]) for row in zip(*columns)], rows.classes


def logistic_probabilities(
    train: Rows,
    test: Rows,
    l_rate: float | None = None,
    n_epoch: int | None = None,
    **options: Unpack[ProbabilityOptions],
) -> list[float] | list[list[float]]:
    """Each test row's probability of the positive class or, with more classes, one for each."""
    chances, classes = _chances(train, test, l_rate, n_epoch, options)
    return flag_order(chances, unsorted(classes))


def logistic_regression(
    train: Rows,
    test: Rows,
    l_rate: float | None = None,
    n_epoch: int | None = None,
    *,
    threshold: float | None = None,
    **options: Unpack[ProbabilityOptions],
) -> list[Cell]:
    """Each test row's label, as the training rows spell it.

    >>> train = [[1, "fail"], [2, "fail"], [4, "pass"], [5, "pass"]]
    >>> logistic_regression(train, [[1.5, None], [4.5, None]])
    ['fail', 'pass']
    """
    check_threshold(threshold, 2)
    return decide(*_chances(train, test, l_rate, n_epoch, options), threshold)


def zero_rule(train: Rows, test: Rows) -> list[Cell]:
    """The baseline to beat: ignore the features, and always predict the commonest label.

    >>> zero_rule([[1, "no"], [2, "no"], [3, "yes"]], [[4, None], [5, None]])
    ['no', 'no']
    """
    classes, codes = coded_labels(as_table(train))
    coded: Dataset = [[code] for code in codes]
    n_test = len(test if isinstance(test, list) else as_table(test))
    return [classes[int(code)] for code in algorithms.zero_rule(coded, [[]] * n_test)]
