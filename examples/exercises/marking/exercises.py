"""The exercises in order, and how each is marked by itself."""

import inspect
import runpy
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from . import evaluating, learning, preparing
from .running import SOLUTION
from .trials import Answer, Failure, Functions, find_answer

EXERCISES = {
    "load_csv": preparing.check_load_csv,
    "dataset_minmax": preparing.check_dataset_minmax,
    "normalize_row": preparing.check_normalize_row,
    "cross_validation_split": preparing.check_cross_validation_split,
    "sigmoid": learning.check_sigmoid,
    "predict": learning.check_predict,
    "coefficients_sgd": learning.check_coefficients_sgd,
    "accuracy_metric": evaluating.check_accuracy_metric,
    "logistic_regression": evaluating.check_logistic_regression,
    "evaluate_algorithm": evaluating.check_evaluate_algorithm,
    "mean_loss": learning.check_mean_loss,
}
*REQUIRED, OPTIONAL = EXERCISES
SURE_MISTAKES = {"endless loop", "coefficients kept between calls"}  # They need no second look.


def mark_each(functions: Functions, seconds: float) -> Iterator[tuple[str, Failure | None]]:
    """Each exercise's name and what is wrong with it, which is None if it is right.

    Once a function has failed, the later ones call ours in its place. So a slip costs one mark.
    """
    solution = runpy.run_path(str(SOLUTION))
    stand_ins: dict[str, object] = {}
    for name in EXERCISES:
        try:
            answer = find_answer(name, functions, seconds)
            with standing_in(stand_ins, answer.function):
                check_answer(answer)
        except Failure as failure:
            stand_ins[name] = solution[name]
            yield name, failure
        else:
            yield name, None


def check_answer(answer: Answer) -> None:
    """Raise the first Failure in one exercise.

    A check blames whatever is new in the first input that fails. That would be unfair to a function
    that remembers its earlier calls, and fails on any second input. So the check is run again, to
    see whether a call that was right has now become wrong.
    """
    first = first_failure(answer)
    if first is None:
        return
    if first.trial and first.trial.number > 1 and first.mistake not in SURE_MISTAKES:
        second = first_failure(replace(answer, n_calls=0))
        if second and second.trial and second.trial.number < first.trial.number:
            second.trial.fail("right once, then wrong")
    raise first


def first_failure(answer: Answer) -> Failure | None:
    try:
        EXERCISES[answer.name](answer)
    except Failure as failure:
        return failure
    return None


@contextmanager
def standing_in(stand_ins: Functions, function: Callable[..., object]) -> Iterator[None]:
    """For a while, these are what the function finds when it looks up their names."""
    names = getattr(inspect.unwrap(function), "__globals__", {})
    originals = {name: names[name] for name in stand_ins if name in names}
    names.update(stand_ins)
    try:
        yield
    finally:
        for name in stand_ins:
            names.pop(name, None)
        names.update(originals)
