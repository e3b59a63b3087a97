"""Step 6, for raw rows: text, gaps, any labels, and any number of classes.

Everything is learned from the training rows: the fills for gaps, the categories, the scaling and
the coefficients. So nothing about the test rows can leak into the fit.
"""

from __future__ import annotations

from collections.abc import Mapping

from .. import algorithms
from ..arguments import is_finite
from ..errors import DataError, notices_once
from ..loading import Dataset
from ..models.softmax import chances_from
from ..normalization import dataset_minmax
from ..output.progress import progress
from ..prediction import row_loss
from ..tables.cells import Cell
from ..tables.encoder import Encoder
from ..tables.inputs import as_table, features_of_test_rows, split_off_labels
from ..tables.labels import code_labels, coded_labels, find_classes, label_reading, positive_last
from ..tables.memory import collector_paused
from ..tables.numbers import all_finite
from ..tables.predictions import check_threshold, decide, flag_order, unsorted
from ..tables.variables import read_variables, usable
from .diagnosis import announce_short, check_options, check_run, sample_of, stopped_short

TYPE_CHECKING = False  # Importing `typing` takes longer than fitting Pima.
if TYPE_CHECKING:
    from typing import Any, Unpack

    from ..tables.inputs import Rows
    from .diagnosis import ProbabilityOptions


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


def _scores(
    rows: Encoded, k: int, l_rate: float | None, n_epoch: int | None, options: Mapping[str, Any]
) -> list[float]:
    """The test rows' log-odds of class k against the rest."""
    is_k = [1.0 if code == k else 0.0 for code in rows.codes]
    train = list(map(list, zip(*rows.columns, is_k)))
    sample = sample_of(train)  # Some training rows are scored too, to judge the run by.
    scores = algorithms.logistic_scores(train, sample + rows.test, l_rate, n_epoch, **options)
    sample_scores, scores = scores[: len(sample)], scores[len(sample) :]
    if not all_finite(sample_scores) and not all_finite(max(c) - min(c) for c in rows.columns):
        raise DataError("A column's values are so large that they overflow. Use larger units.")
    chosen = l_rate is None and n_epoch is None and options.get("loss", "log") == "log"
    sound = check_run(sample, sample_scores, 0.0, "Lower l_rate.")
    if sound and chosen and stopped_short(sample, sample_scores):
        announce_short(sample, dataset_minmax(train), rows.names)
    if not all_finite(scores):
        i = next((i for i, z in enumerate(scores) if not is_finite(z)), 0)
        raise DataError(f"Test row {i + 1} is too extreme to scale: it overflows.", kind="cell")
    return scores


def _chances(
    train: Rows, test: Rows, l_rate: float | None, n_epoch: int | None, options: Mapping[str, Any]
) -> tuple[list[Any], list[Cell]]:
    """The probabilities, and their classes. Three or more are each fitted against the rest."""
    sgd_options = {name: value for name, value in options.items() if name != "positive"}
    check_options(l_rate, n_epoch, sgd_options)
    with notices_once(), collector_paused(), progress("Running SGD"):
        rows = Encoded(train, test, options.get("positive"))
        fitted = [1] if len(rows.classes) == 2 else range(len(rows.classes))
        scores = [_scores(rows, k, l_rate, n_epoch, sgd_options) for k in fitted]
    if len(scores) > 1:
        # Separate fits give probabilities that need not add up to 1, so divide them by their sum.
        # That is the softmax of their logarithms, which cannot all round to 0.
        scores = [[-row_loss(z, 1) for z in column] for column in scores]
    return chances_from(scores), rows.classes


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
