"""SGD's options before a run, and a verdict on the run after it."""

from collections.abc import Mapping
from math import inf, log
from typing import Literal, TypedDict

from ..arguments import check_between, check_choice, check_count
from ..errors import DataError, Setting, notice
from ..loading import Dataset
from ..metrics import log_loss
from ..tables.cells import Cell
from ..tables.numbers import all_finite
from ..tables.predictions import never_certain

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
