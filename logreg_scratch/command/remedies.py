"""What the command says of a log loss that is worse than guessing's: the cause, and a remedy.

Each remedy is tried on the same folds before it is offered, so that the advice is known to work.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..errors import DataError, DataWarning, Names, Part, Setting, held_notices, notice, pooled
from ..models.estimators import LogisticRegression
from ..tables.table import Table
from .groups import without_columns
from .scores import Folds, cross_validate, guessing_loss, mean_log_loss

CLEARLY = 1.002  # A log loss under so many times guessing's is not worth trying remedies for.
PENALTIES = 1, 10, 100


@dataclass
class Remedy:
    """Some words for the user, and the same change as the model's settings and the rows."""

    words: list[Part]
    settings: dict[str, Any]
    dataset: Table


def announce_worse_than_guessing(
    loss: float, model: LogisticRegression, dataset: Table, folds: Folds, notices: list[DataWarning]
) -> None:
    """Give a notice if `loss` is above guessing's. `notices` are those of the fits so far."""
    guessing = guessing_loss(dataset)
    if loss <= guessing:
        return
    far = _far_values(notices)
    remedies = _remedies(model, dataset, far) if loss > CLEARLY * guessing else []
    for remedy in remedies:
        new_loss = _loss_with(remedy, model, folds)
        if new_loss is not None and new_loss < guessing:
            notice(
                "The log loss is worse than guessing's, so the probabilities are too sure. The "
                f"likely cause is {_likely_cause(model, far)}. ",
                *remedy.words,
                f", which gives a log loss of {new_loss:.4f}.",
                kind="guessing",
            )
            return
    also_far = f" Look at these far-off values too: {far}." if far.shown else ""
    notice(
        "The log loss is worse than guessing's. The likely cause is that a weighted sum of these "
        f"features says too little about the label for this many rows to show.{also_far}",
        kind="guessing",
    )


def _far_values(notices: list[DataWarning]) -> Names:
    for warning in pooled(notices):
        if warning.kind == "far value":
            return next(part for part in warning.parts if isinstance(part, Names))
    return Names([])


def _likely_cause(model: LogisticRegression, far: Names) -> str:
    if model.class_weight is not None:
        return "that class weights shift every probability"
    if far.shown:
        return f"a far-off value, which may be a code or a slip to mend in the file: {far}"
    return "overfitting: there are too few rows for so many coefficients"


def _remedies(model: LogisticRegression, dataset: Table, far: Names) -> Iterator[Remedy]:
    """What might help, with the answers to the likely cause first."""
    if model.class_weight is not None:
        yield Remedy(["Leave out ", Setting("class_weight")], {"class_weight": None}, dataset)
    if model.summary().rows_dropped:  # The far-off values may all be in rows that no fit has seen.
        yield Remedy(["Try ", Setting("missing", "fill")], {"missing": "fill"}, dataset)
    if far.shown:
        positions = [j for j, name in enumerate(dataset.columns) if name in far.shown]
        rest = without_columns(dataset, positions)
        yield Remedy(["Try ", Setting("exclude", list(far.shown))], {}, rest)
    in_place: list[Part] = [" in place of ", Setting("firth", True)] if model.firth else []
    for l2 in PENALTIES:
        if l2 > model.l2:
            yield Remedy(
                ["Try ", Setting("l2", l2), *in_place], {"l2": l2, "firth": False}, dataset
            )


def _loss_with(remedy: Remedy, model: LogisticRegression, folds: Folds) -> float | None:
    """The cross-validated log loss, or None if the remedy does not go with the other settings."""
    changed = LogisticRegression(**model.get_params() | remedy.settings)
    try:
        with held_notices():
            results = cross_validate(changed, remedy.dataset, folds)
    except DataError:
        return None
    return mean_log_loss(results, model.summary().classes)
