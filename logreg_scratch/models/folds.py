"""A model as an algorithm, so that evaluate_algorithm can cross-validate it."""

from __future__ import annotations

from copy import copy
from typing import Any

from ..errors import DataError, notices_once
from ..tables.inputs import Rows, as_table, features_of_test_rows, split_off_labels
from ..tables.memory import collector_paused
from ..tables.predictions import decide, flag_order, unsorted
from .fit import Fit
from .model import Model


class ModelAlgorithm:
    """Fits the model's settings to the training rows, and predicts the test rows."""

    def __init__(self, model: Model, probabilities: bool, threshold: float | None) -> None:
        self.model, self.probabilities, self.threshold = model, probabilities, threshold
        self.start: Fit | None = None

    def starting_from(self, start: Fit) -> ModelAlgorithm:
        """The same algorithm, but quicker: each search begins at a fit on similar rows.

        A search still ends at its own rows' one optimum, so the start cannot show in the answer.
        """
        quicker = copy(self)
        quicker.start = start
        return quicker

    def __call__(self, train: Rows, test: Rows) -> list[Any]:
        with notices_once(), collector_paused():
            X, y = split_off_labels(as_table(train))
            fit = self.model.learn(self.model.training(X, y), self.start, predictions_only=True)
            chances = self.model.chances(fit, features_of_test_rows(test, X))
        if self.probabilities:
            return flag_order(chances, unsorted(fit.classes))
        return decide(chances, fit.classes, self.threshold)


def as_algorithm(
    model: Model, *, probabilities: bool = False, threshold: float | None = None
) -> ModelAlgorithm:
    """A function for evaluate_algorithm, which fits each fold and leaves the model as it is."""
    if not isinstance(model, Model):
        raise DataError(f"as_algorithm needs a model such as LogisticRegression(), not {model!r}.")
    return ModelAlgorithm(model, probabilities, threshold)
