"""Step 5, with its input checked: SGD on rows of numbers that end in 0 or 1."""

from collections.abc import Iterator, Sequence
from math import inf, log
from typing import Any, Literal, TypedDict, Unpack

from .. import prediction, sgd, tuning
from ..encoding.features import announce_identifiers, find_identifiers
from ..encoding.labels import several
from ..errors import DataError, Setting, check_between, check_choice, check_count, notice
from ..keywords import unknown_keyword
from ..loading import Dataset
from ..models.estimators import LogisticRegression
from ..output.progress import progress
from ..tables.inputs import Rows, as_table
from ..tables.numbers import all_finite
from .preparing import numeric_rows, plain_seed, predict

ROWS_TO_JUDGE = 200  # A run is judged on a sample of this many training rows.
WORSE_THAN_GUESSING = 1.1 * log(2)  # Saying one half for every row has a log loss of log(2).
LARGEST_SWING = 100  # A step that moves a row's own score by more than this is far too long.


class SgdOptions(TypedDict, total=False):
    loss: Literal["log", "squared"]
    shuffle: bool
    decay: bool
    seed: int | None


def checked_settings(l_rate: float | None, n_epoch: int | None, **options: Any) -> dict[str, Any]:
    """SGD's arguments by name, once they are known to be sound."""
    if l_rate is not None:
        check_between("l_rate", l_rate, low=0, high=inf, example=0.1)
    if n_epoch is not None:
        check_count("n_epoch", n_epoch, least=1)
    check_choice("loss", options.get("loss", "log"), ("log", "squared"))
    for name, value in options.items():
        if name not in SgdOptions.__annotations__:
            raise _unknown_option(name, value)
    seed = plain_seed(options.get("seed", 0))
    return options | {"l_rate": l_rate, "n_epoch": n_epoch, "seed": seed}


def _unknown_option(name: str, value: object) -> DataError:
    """The error for an option that SGD lacks, which says where it does belong."""
    if name in ("positive", "threshold"):
        advice = "logistic_regression takes it."
    elif name == "batch_size":
        advice = "coefficients_batch takes it."
    elif name in ("average", "classes"):
        advice = (
            f"That belongs to a score, as in metric=functools.partial(score, {name}={value!r})."
        )
    elif name in LogisticRegression().get_params():
        advice = (
            "That is a setting of the exact fit. To cross-validate that, give "
            f"evaluate_algorithm as_algorithm(LogisticRegression({name}={value!r}))."
        )
    else:
        return unknown_keyword(
            "SGD", name, value, ["l_rate", "n_epoch", *SgdOptions.__annotations__]
        )
    return DataError("SGD has no option ", Setting(name), f". {advice}")


def overflow_error() -> DataError:
    return DataError("A value is so extreme that it overflows. Use other units.", kind="cell")


def announce_overshoot(advice: str) -> None:
    notice(
        f"SGD diverged or overshot: its steps are too large for these rows. {advice}",
        kind="diverged",
    )


def training_rows(train: Rows) -> Dataset:
    """The checked rows, with 0 in place of each identifier, so that its coefficient stays at 0."""
    table = as_table(train)
    rows = numeric_rows(table, needs_01=True)
    several(list({row[-1] for row in rows}))
    identifiers = find_identifiers(table)
    if not identifiers:
        return rows
    announce_identifiers(table, identifiers)
    positions = {column.position for column in identifiers}
    return [[0.0 if j in positions else cell for j, cell in enumerate(row)] for row in rows]


def _check_run(rows: Dataset, b: list[float], l_rate: float | None) -> None:
    """Refuse coefficients that have overflowed.

    If the user gave the rate, also give a notice for a run that has ended worse than guessing, or
    whose steps were wild. A step swings its own row's score by up to about rate * x.x.
    """
    if l_rate is None:
        if not all_finite(b):
            raise overflow_error()
        return
    advice = "Scale the rows with normalize_dataset, or lower l_rate."
    sample = tuning.sample_rows(rows, ROWS_TO_JUDGE)
    loss = sgd.mean_loss(sample, b)
    if not all_finite([*b, loss]):
        raise DataError(f"SGD diverged, or a column's values overflow. {advice}", kind="diverged")
    swings = [l_rate * prediction.dot(row[:-1], row[:-1]) for row in sample]
    if loss > WORSE_THAN_GUESSING or sum(swings) / len(swings) > LARGEST_SWING:
        announce_overshoot(advice)


def mean_loss(dataset: Rows, coefficients: Sequence[float]) -> float:
    """The mean log loss of some coefficients, on rows of numbers that end in 0 or 1.

    The method is in logreg_scratch/sgd.py.

    >>> round(mean_loss([[5.0, 0], [2.0, 1]], [0.0, 0.0]), 3)
    0.693
    """
    rows = numeric_rows(dataset, needs_01=True)
    predict(rows[0], coefficients)  # This refuses coefficients that do not fit the rows.
    return sgd.mean_loss(rows, coefficients)


def sgd_epochs(
    train: Rows,
    l_rate: float | None = None,
    n_epoch: int | None = None,
    **options: Unpack[SgdOptions],
) -> Iterator[list[float]]:
    """Yield the coefficients after each epoch. The arguments are those of coefficients_sgd.

    The method is in logreg_scratch/sgd.py.

    >>> len(list(sgd_epochs([[0, 0], [1, 1]], l_rate=0.1, n_epoch=3)))
    3
    """
    settings = checked_settings(l_rate, n_epoch, **options)
    rows = training_rows(train)
    for b in sgd.sgd_epochs(rows, **settings):
        yield b
    _check_run(rows, b, l_rate)


def coefficients_sgd(
    train: Rows,
    l_rate: float | None = None,
    n_epoch: int | None = None,
    **options: Unpack[SgdOptions],
) -> list[float]:
    """Learn the list [intercept, slopes...] from rows of numbers that end in 0 or 1.

    l_rate     the learning rate, which is the size of a step. If you give one, scale the rows first
    n_epoch    the number of passes over the rows. Each of these two is chosen if you leave it out
    shuffle    False keeps the rows in their order
    decay      False holds the rate steady, where it would fall over the run
    loss       "squared" descends the squared error in place of the log loss
    seed       decides the shuffles

    A column that only names the rows, such as an id, gets a coefficient of 0.
    The method is in logreg_scratch/sgd.py.

    >>> coefficients_sgd([[0, 0], [0, 0], [1, 1]], 0.1, 50)[1] > 0
    True
    """
    settings = checked_settings(l_rate, n_epoch, **options)
    rows = training_rows(train)
    with progress("Running SGD"):
        b = sgd.coefficients_sgd(rows, **settings)
    _check_run(rows, b, l_rate)
    return b
