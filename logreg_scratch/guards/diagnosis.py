"""SGD's options before a run, and a verdict on the run after it."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from math import inf, log

from ..arguments import check_between, check_choice, check_count
from ..errors import DataError, Names, Part, Setting, notice
from ..loading import Dataset
from ..models.binomial import Binomial, signs_of
from ..normalization import MinMax
from ..prediction import row_loss
from ..solver.design import Column, Design, standardize
from ..solver.newton import newton
from ..tables.numbers import all_finite

TYPE_CHECKING = False  # Importing `typing` takes longer than fitting Pima.
if TYPE_CHECKING:
    from typing import Literal, TypedDict

    from ..tables.cells import Cell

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
MOST_FEATURES_CHECKED = 40  # Past this, the check on a run would cost more than the run.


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
    """A few hundred rows, evenly spread, on which a run is judged."""
    size = min(len(rows), max(200, 15 * len(rows[0])), 600)
    return [rows[int(k * len(rows) / size)] for k in range(size)]


def check_run(sample: Dataset, scores: list[float], swing: float, advice: str) -> bool:
    """SGD has diverged if it ends worse than guessing, or if a step can `swing` a score by 100."""
    if not all_finite(scores):
        raise DataError(f"SGD diverged: its coefficients overflowed. {advice}", kind="diverged")
    loss = sum(map(row_loss, scores, (row[-1] for row in sample))) / len(sample)
    if loss > 1.1 * log(2) or swing > 100:
        problem = "SGD diverged or overshot: its steps are too large for these rows."
        notice(f"{problem} {advice}", kind="diverged")
        return False
    return True


def stopped_short(sample: Dataset, scores: list[float]) -> bool:
    """Does the exact fit do clearly better on these rows than SGD's scores do?"""
    *columns, labels = zip(*sample)
    ones = [1.0] * len(sample)
    if len(columns) > MOST_FEATURES_CHECKED or len(set(labels)) < 2:
        return False
    X, signs = Design([Column(ones), *standardize(columns, ones)]), signs_of(labels)
    start = [0.0] * len(X.columns)
    exact = newton(partial(Binomial, X, signs, ones), start, tolerance=1e-6, low_enough=1.0)
    # A fit to the sample alone gains about half a unit of loss for each coefficient, by chance.
    gain = sum(map(row_loss, scores, labels)) - exact.likelihood.loss - 2 * len(start)
    more_right = sum(s * z >= 0 for s, z in zip(signs, scores))
    more_right -= sum(s * z >= 0 for s, z in zip(signs, X.scores(exact.coefficients)))
    return gain > 5 and (gain > 0.1 * len(sample) or more_right > 0.05 * len(sample))


def announce_short(sample: Dataset, minmax: MinMax, names: list[str]) -> None:
    """Say why: extreme values squeeze a feature, or else the classes differ in a fine detail."""
    squeezed = []
    for name, column, (low, high) in zip(names, map(sorted, zip(*sample)), minmax):
        tail = len(column) // 10
        if 0 < column[-1 - tail] - column[tail] < (high - low) / 10:
            squeezed.append(name)
    cause: list[Part] = ["the label turns on a small difference between similar features"]
    if squeezed:
        cause = ["a few extreme values squeeze the others together in: ", Names(squeezed)]
    notice(
        "SGD stopped well short of the best fit, because ",
        *cause,
        ". Raise ",
        Setting("n_epoch", bare=True),
        ", or use the exact fit, LogisticRegression.",
        kind="stopped short",
    )
