"""Steps 4 to 6: predicting from coefficients, SGD, and the algorithms for raw rows."""

from collections.abc import Iterator, Mapping, Sequence
from math import inf, log
from typing import Any, Literal, TypedDict, Unpack

from .. import algorithms, prediction, sgd
from ..errors import (
    DataError,
    Setting,
    check_between,
    check_choice,
    check_count,
    is_finite,
    notice,
    notices_once,
)
from ..loading import Dataset
from ..metrics import log_loss
from ..output.progress import progress
from ..tables.categories import Categories
from ..tables.cells import Cell
from ..tables.columns import read_variables, usable
from ..tables.encoder import Encoder
from ..tables.inputs import Rows, as_table, features_of_test_rows, split_off_labels
from ..tables.labels import (
    check_threshold,
    code_labels,
    coded_labels,
    decide,
    find_classes,
    flag_order,
    label_reading,
    never_certain,
    positive_last,
    unsorted,
)
from ..tables.numbers import all_finite
from ..tables.table import collector_paused
from .preparing import _features, _numbers, _numeric_rows

Loss = Literal["log", "squared"]


class SgdOptions(TypedDict, total=False):
    loss: Loss
    shuffle: bool
    decay: bool
    seed: int | None


class ProbabilityOptions(SgdOptions, total=False):
    positive: Cell


class EvaluationOptions(ProbabilityOptions, total=False):
    l_rate: float | None
    n_epoch: int | None
    threshold: float | None


SGD_OPTIONS = ["loss", "shuffle", "decay", "seed"]
MODEL_SETTINGS = [
    "l2",
    "l1",
    "class_weight",
    "categorical",
    "missing",
    "terms",
    "reference",
    "firth",
]
TAKEN_BY = {"positive": "logistic_regression", "threshold": "logistic_regression"}


def check_options(l_rate: float | None, n_epoch: int | None, options: Mapping[str, object]) -> None:
    if l_rate is not None:
        check_between("l_rate", l_rate, 0, inf, 0.1)
    if n_epoch is not None:
        check_count("n_epoch", n_epoch, 1)
    check_choice("loss", options.get("loss", "log"), ("log", "squared"))
    for name in options.keys() - SGD_OPTIONS:
        advice = f"Its options are l_rate, n_epoch, {', '.join(SGD_OPTIONS)}."
        if name in MODEL_SETTINGS:
            advice = (
                "That is a setting of the exact fit. To cross-validate that, give "
                f"evaluate_algorithm as_algorithm(LogisticRegression({name}={options[name]!r}))."
            )
        elif name in TAKEN_BY:
            advice = f"{TAKEN_BY[name]} takes it."
        raise DataError("SGD has no option ", Setting(name), f". {advice}")


def sample_of(rows: Dataset) -> Dataset:
    """About 200 rows, evenly spread, on which a run is judged."""
    return rows[:: len(rows) // 200 + 1]


def check_run(sample: Dataset, chances: list[float], swing: float, advice: str) -> None:
    """SGD has diverged if it ends worse than guessing, or if a step can `swing` a score by 100."""
    if not all_finite(chances):
        raise DataError(f"SGD diverged: its coefficients overflowed. {advice}", kind="diverged")
    loss = log_loss([row[-1] for row in sample], never_certain(chances))
    if loss > 1.1 * log(2) or swing > 100:
        problem = "SGD diverged or overshot: its steps are too large for these rows."
        notice(f"{problem} {advice}", kind="diverged")


def probability(features: Sequence[Cell], coefficients: Sequence[float]) -> float:
    """The probability of class 1. The coefficients are the intercept, then one for each feature."""
    advice = "predict takes a row that ends in its label or None; probability takes features alone."
    numbers = _features(features, len(coefficients) - 1, advice)
    p = prediction.probability(numbers, _numbers(coefficients, "The list of coefficients"))
    if not is_finite(p):
        raise DataError(f"The row {numbers} is too extreme to score: it overflows.", kind="cell")
    return p


def predict(row: Sequence[Cell], coefficients: Sequence[float]) -> float:
    """The probability of class 1, for a row that ends in its label or in None."""
    return probability(row[:-1], coefficients)


def mean_loss(dataset: Rows, coefficients: Sequence[float]) -> float:
    """The mean log loss of some coefficients on rows with 0/1 labels, exact at any score."""
    rows = _numeric_rows(dataset, coded=True)
    predict(rows[0], coefficients)  # Checks the coefficients against the rows' width.
    return sgd.mean_loss(rows, coefficients)


def sgd_epochs(
    train: Rows,
    l_rate: float | None = None,
    n_epoch: int | None = None,
    *,
    loss: Loss = "log",
    shuffle: bool = True,
    decay: bool = True,
    seed: int | None = 0,
) -> Iterator[list[float]]:
    """Yield the coefficients after each epoch. Needs scaled numbers, and labels of 0 and 1."""
    check_options(l_rate, n_epoch, {"loss": loss})
    rows = _numeric_rows(train, coded=True)
    find_classes([row[-1] for row in rows], Categories())
    for b in sgd.sgd_epochs(
        rows, l_rate, n_epoch, loss=loss, shuffle=shuffle, decay=decay, seed=seed
    ):
        yield b
    if l_rate is not None:
        sample = sample_of(rows)
        size = sum(prediction.dot(row[:-1], row[:-1]) for row in sample) / len(sample)
        advice = "Scale the rows with normalize_dataset, or lower l_rate."
        check_run(sample, [prediction.predict(row, b) for row in sample], l_rate * size, advice)
    elif not all_finite(b):
        raise DataError("A column's values are so extreme that its slope overflows. Rescale it.")


def coefficients_sgd(
    train: Rows,
    l_rate: float | None = None,
    n_epoch: int | None = None,
    **options: Unpack[SgdOptions],
) -> list[float]:
    """The coefficients after the last epoch. The options are those of sgd_epochs."""
    check_options(l_rate, n_epoch, options)
    with progress("Running SGD"):
        *_, last = sgd_epochs(train, l_rate, n_epoch, **options)
    return last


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
