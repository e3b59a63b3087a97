"""Steps 5 and 6: SGD on rows of numbers, and the whole algorithms, which take raw rows."""

from collections.abc import Iterator, Mapping, Sequence
from math import inf, log
from typing import Any, Literal, TypedDict, Unpack

from .. import algorithms, errors, prediction, sgd
from ..collector import collector_paused
from ..errors import DataError, Setting, check_between, check_choice, check_count, notice
from ..loading import Dataset
from ..metrics import log_loss
from ..models.estimators import LogisticRegression
from ..output.progress import progress
from ..prediction import predict
from ..tables import labels
from ..tables.cells import Cell
from ..tables.inputs import Rows, as_table, features_and_labels
from ..tables.labels import coded_labels, positive_last
from ..tables.numbers import all_finite
from ..tables.probabilities import check_threshold, decide, never_certain
from ..tables.sample import Sample, encode_test_rows, read_sample, whole_chances
from .preparing import numeric_rows, plain_seed


class SgdOptions(TypedDict, total=False):
    loss: Literal["log", "squared"]
    shuffle: bool
    decay: bool
    seed: int | None


class ProbabilityOptions(SgdOptions, total=False):
    positive: Cell


def _checked(l_rate: float | None, n_epoch: int | None, **options: Any) -> dict[str, Any]:
    """SGD's arguments, once they are known to be sound."""
    if l_rate is not None:
        check_between("l_rate", l_rate, 0, inf, 0.1)
    if n_epoch is not None:
        check_count("n_epoch", n_epoch, 1)
    check_choice("loss", options.get("loss", "log"), ("log", "squared"))
    for name in options.keys() - SgdOptions.__annotations__.keys():
        advice = f"Its options are l_rate, n_epoch, {', '.join(SgdOptions.__annotations__)}."
        if name in ("positive", "threshold"):
            advice = "logistic_regression takes it."
        elif name in LogisticRegression().get_params():
            advice = (
                "That is a setting of the exact fit. To cross-validate that, give "
                f"evaluate_algorithm as_algorithm(LogisticRegression({name}={options[name]!r}))."
            )
        raise DataError("SGD has no option ", Setting(name), f". {advice}")
    seed = plain_seed(options.get("seed", 0))
    return options | {"l_rate": l_rate, "n_epoch": n_epoch, "seed": seed}


def _check_run(rows: Dataset, chances: list[float], swing: float, advice: str) -> None:
    """SGD has diverged if it ends worse than guessing, or if a step can `swing` a score by 100."""
    if not all_finite(chances):
        raise DataError(f"SGD diverged, or a column's values overflow. {advice}", kind="diverged")
    if log_loss([row[-1] for row in rows], never_certain(chances)) > 1.1 * log(2) or swing > 100:
        problem = "SGD diverged or overshot: its steps are too large for these rows."
        notice(f"{problem} {advice}", kind="diverged")


def mean_loss(dataset: Rows, coefficients: Sequence[float]) -> float:
    """The mean log loss of some coefficients on rows with 0/1 labels. The method is in sgd.py.

    >>> round(mean_loss([[5.0, 0], [2.0, 1]], [0.0, 0.0]), 3)
    0.693
    """
    rows = numeric_rows(dataset, coded=True)
    predict(rows[0], coefficients)  # Checks the coefficients against the rows' width.
    return sgd.mean_loss(rows, coefficients)


def sgd_epochs(
    train: Rows,
    l_rate: float | None = None,
    n_epoch: int | None = None,
    **options: Unpack[SgdOptions],
) -> Iterator[list[float]]:
    """Yield the coefficients after each epoch. The arguments are coefficients_sgd's. See sgd.py.

    >>> len(list(sgd_epochs([[0, 0], [1, 1]], l_rate=0.1, n_epoch=3)))
    3
    """
    settings = _checked(l_rate, n_epoch, **options)
    rows = numeric_rows(train, coded=True)
    labels.several(list({row[-1] for row in rows}))
    for b in sgd.sgd_epochs(rows, **settings):
        yield b
    if l_rate is not None:
        judged = rows[:: len(rows) // 200 + 1]
        size = sum(prediction.dot(row[:-1], row[:-1]) for row in judged) / len(judged)
        advice = "Scale the rows with normalize_dataset, or lower l_rate."
        _check_run(judged, [prediction.predict(row, b) for row in judged], l_rate * size, advice)
    elif not all_finite(b):
        raise DataError("A value is so extreme that it overflows. Use other units.", kind="cell")


def coefficients_sgd(
    train: Rows,
    l_rate: float | None = None,
    n_epoch: int | None = None,
    **options: Unpack[SgdOptions],
) -> list[float]:
    """Learn [intercept, slopes...] from rows of numbers that end in 0 or 1. See sgd.py.

    `l_rate` is the size of a step, and `n_epoch` the number of passes. Both are chosen for you if
    you leave them out; if you give a rate, scale the rows first. shuffle=False keeps the rows in
    order, decay=False holds the rate, loss="squared" descends that loss, and `seed` sets the order.

    >>> coefficients_sgd([[0, 0], [0, 0], [1, 1]], 0.1, 50)[1] > 0
    True
    """
    with progress("Running SGD"):
        return list(sgd_epochs(train, l_rate, n_epoch, **options))[-1]


def _against_the_rest(
    sample: Sample, test: Dataset, k: int, options: Mapping[str, Any]
) -> list[float]:
    """The test rows' probabilities of class k."""
    is_k = [1.0 if code == k else 0.0 for code in sample.codes]
    train = list(map(list, zip(*sample.encoded, is_k)))
    judged = train[:: len(train) // 200 + 1]  # These are predicted too, to judge the run by.
    both = algorithms.logistic_probabilities(train, judged + test, **options)
    if options["l_rate"] is not None:
        _check_run(judged, both[: len(judged)], 0.0, "Lower l_rate.")
    if not all_finite(both):
        raise DataError("A value is so extreme that it overflows. Use other units.", kind="cell")
    return never_certain(both[len(judged) :])


def _chances(
    train: Rows, test: Rows, positive: Cell = None, **options: Any
) -> tuple[list[Any], list[Cell]]:
    """The probabilities, and their classes. Three or more are each fitted against the rest."""
    options = _checked(**options)
    with errors.notices_once(), collector_paused(), progress("Running SGD"):
        sample = train if isinstance(train, Sample) else read_sample(*features_and_labels(train))
        sample = sample.in_order(positive_last(sample.classes, positive))
        rows = [[*x, 0.0] for x in encode_test_rows(test, sample.encoder)]
        if len(sample.classes) == 2:
            return _against_the_rest(sample, rows, 1, options), sample.classes
        columns = [_against_the_rest(sample, rows, k, options) for k in range(len(sample.classes))]
    # Separate fits give probabilities that need not add up to 1, so divide them by their sum.
    return [never_certain([p / sum(row) for p in row]) for row in zip(*columns)], sample.classes


def logistic_probabilities(
    train: Rows,
    test: Rows,
    l_rate: float | None = None,
    n_epoch: int | None = None,
    **options: Unpack[ProbabilityOptions],
) -> list[float] | list[list[float]]:
    """Each test row's probability of the positive class or, with more classes, one for each.

    The arguments are those of logistic_regression, and the method is in algorithms.py.

    >>> logistic_probabilities([[0, "no"], [2, "yes"]], [[3, None]])[0] > 0.9
    True
    """
    chances, classes = _chances(train, test, l_rate=l_rate, n_epoch=n_epoch, **options)
    return whole_chances(chances, classes, train)


def logistic_regression(
    train: Rows,
    test: Rows,
    l_rate: float | None = None,
    n_epoch: int | None = None,
    *,
    threshold: float | None = None,
    **options: Unpack[ProbabilityOptions],
) -> list[Cell]:
    """Learn from the training rows by SGD, and give each test row's label. See algorithms.py.

    Rows may hold text and gaps, and end in their label or None. A row is called `positive`, by
    default the later label, from a probability of `threshold` up. The rest is for coefficients_sgd.

    >>> train = [[1, "fail"], [2, "fail"], [4, "pass"], [5, "pass"]]
    >>> logistic_regression(train, [[1.5, None], [4.5, None]])
    ['fail', 'pass']
    """
    check_threshold(threshold, 2)
    return decide(*_chances(train, test, l_rate=l_rate, n_epoch=n_epoch, **options), threshold)


def zero_rule(train: Rows, test: Rows) -> list[Cell]:
    """The baseline: give each test row the commonest training label. See algorithms.py.

    >>> zero_rule([[1, "no"], [2, "no"], [3, "yes"]], [[4, None], [5, None]])
    ['no', 'no']
    """
    classes, codes = coded_labels(as_table(train))
    coded: Dataset = [[code] for code in codes]
    n_test = len(test if isinstance(test, list) else as_table(test))
    return [classes[int(code)] for code in algorithms.zero_rule(coded, [[]] * n_test)]
