"""Batch and mini-batch descent, with their input checked: rows of numbers that end in 0 or 1."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import inf
from typing import Any, TypedDict, Unpack

from .. import batches, sgd
from ..errors import DataError, Setting, check_between, check_count, is_finite, notice, notices_once
from ..keywords import check_keywords
from ..loading import Dataset
from ..output.progress import progress
from ..prediction import dot
from ..tables.inputs import Rows
from ..tables.numbers import all_finite
from .learning import WORSE_THAN_GUESSING, overflow_error, training_rows
from .preparing import numeric_rows, plain_seed, predict

HARMLESS_RISE = 1e-9  # A rise in the cost that is too small to be real.


class BatchOptions(TypedDict, total=False):
    batch_size: int | None
    l2: float
    seed: int | None


def _checked_options(l_rate: float, n_epoch: int, options: Mapping[str, Any]) -> dict[str, Any]:
    """The options, once they and the two numbers are known to be sound."""
    check_between("l_rate", l_rate, low=0, high=inf, example=0.1)
    check_count("n_epoch", n_epoch, least=1)
    known = ["l_rate", "n_epoch", *BatchOptions.__annotations__]
    check_keywords("Batch descent", options, known)
    if options.get("batch_size") is not None:
        check_count("batch_size", options["batch_size"], least=1)
    l2 = options.get("l2", 0.0)
    if not is_finite(l2) or l2 < 0:
        raise DataError(Setting("l2", bare=True), f" must be 0 or more, not {l2!r:.40}.")
    return {**options, "seed": plain_seed(options.get("seed", 0))}


def _check_run(rows: Dataset, last_epochs: list[list[float]], options: BatchOptions) -> None:
    """Refuse a run that has overflowed, and give a notice for one whose rate was too high.

    At a sound rate, every step on all the rows lowers the cost: the mean loss plus the penalty.
    Smaller batches jitter, so they are held only to ending no worse than guessing.
    """
    penalty = options.get("l2", 0.0) / (2 * len(rows))
    costs = [sgd.mean_loss(rows, b) + penalty * dot(b[1:], b[1:]) for b in last_epochs]
    advice = "Scale the rows with normalize_dataset, or lower l_rate."
    if options.get("l2"):  # Too strong a penalty overshoots by itself.
        advice = "Lower l_rate or l2, and scale the rows with normalize_dataset if you have not."
    if not all_finite(costs):
        raise DataError(f"Batch descent diverged until it overflowed. {advice}", kind="diverged")
    batch_size = options.get("batch_size") or len(rows)
    rose = any(after > before + HARMLESS_RISE for before, after in pairwise(costs))
    if costs[-1] > WORSE_THAN_GUESSING or (rose and batch_size >= len(rows)):
        notice(
            f"Batch descent overshot: its steps are too large for these rows. {advice}",
            kind="diverged",
        )


def gradient(dataset: Rows, coefficients: Sequence[float]) -> list[float]:
    """The slope of mean_loss along each coefficient, on rows of numbers that end in 0 or 1.

    The intercept's slope is first. The method is in logreg_scratch/batches.py.

    >>> gradient([[1.0, 0], [3.0, 1]], [0.0, 0.0])
    [0.0, -0.5]
    """
    rows = numeric_rows(dataset, needs_01=True)
    predict(rows[0], coefficients)  # This refuses coefficients that do not fit the rows.
    slopes = batches.gradient(rows, coefficients)
    if not all_finite(slopes):
        raise overflow_error()
    return slopes


def batch_epochs(
    train: Rows, l_rate: float, n_epoch: int, **options: Unpack[BatchOptions]
) -> Iterator[list[float]]:
    """Yield the coefficients after each epoch. The arguments are those of coefficients_batch.

    The method is in logreg_scratch/batches.py.

    >>> list(batch_epochs([[1.0, 0], [3.0, 1]], l_rate=0.1, n_epoch=1))
    [[0.0, 0.05]]
    """
    checked = _checked_options(l_rate, n_epoch, options)
    rows = training_rows(train)
    last_epochs = [[0.0] * len(rows[0])]
    for b in batches.batch_epochs(rows, l_rate, n_epoch, **checked):
        last_epochs = [*last_epochs[-2:], b.copy()]  # Three, since a zigzag rises every other step.
        yield b
    _check_run(rows, last_epochs, options)


def coefficients_batch(
    train: Rows, l_rate: float, n_epoch: int, **options: Unpack[BatchOptions]
) -> list[float]:
    """Learn the list [intercept, slopes...] from scaled rows of numbers that end in 0 or 1.

    l_rate       the learning rate, which is the size of a step. It stays constant
    n_epoch      the number of passes over the rows
    batch_size   how many rows a step looks at; by default, all of them
    l2           a ridge penalty on the slopes, in the rows' own units: Andrew Ng's lambda
    seed         decides the shuffles, if there is a batch_size

    A column that only names the rows, such as an id, gets a coefficient of 0.
    The method is in logreg_scratch/batches.py.

    >>> coefficients_batch([[0, 0], [0, 0], [1, 1]], 0.1, 50, batch_size=2)[1] > 0
    True
    """
    with notices_once(), progress("Running batch descent"):
        history = list(batch_epochs(train, l_rate, n_epoch, **options))
    return history[-1]
