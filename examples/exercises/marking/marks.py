"""Mark each exercise by itself. The terminal, a notebook, a class and the page all call `mark`."""

import inspect
import runpy
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path

from .exercises import EXERCISES, REQUIRED
from .finale import meet_real_data
from .trials import Answer, Failure, Functions, find_answer
from .verdicts import RIGHT, SOLUTION, Verdict, describe_printing, on_failure, on_step, unmarked
from .work import Work, load_work

MODULES = "loading normalization splitting prediction sgd metrics algorithms evaluation"
SURE_MISTAKES = {"endless loop", "coefficients kept between calls"}  # They need no second look.


def mark_file(path: Path, seconds: float, *, finale: bool) -> Iterator[Verdict]:
    try:
        work = load_work(path, seconds)
    except Failure as failure:
        yield unmarked(failure.note.removesuffix("."))
    else:
        yield from mark(work, seconds, finale=finale)


def mark(work: Work, seconds: float, *, finale: bool) -> Iterator[Verdict]:
    """A verdict on each error outside the functions, on each exercise, and on the last run.

    Once a function has failed, the later ones call ours in its place. So a slip costs one mark.
    """
    errors = [step for step in work.steps if step.outcome.error is not None]
    yield from (on_step(step) for step in errors if not step.exercise)

    ours = our_functions()
    failed: list[str] = []
    for name in EXERCISES:
        stand_ins = {earlier: ours[earlier] for earlier in failed if earlier in ours}
        verdict = mark_one(name, work.functions, stand_ins, seconds)
        slip = next((on_step(step) for step in errors if step.exercise == name), None)
        if verdict.state != RIGHT:
            failed.append(name)
            verdict = replace(slip, name=name) if slip else verdict  # That is the likely cause.
        elif slip:
            yield slip
        yield verdict

    if finale and not any(name in failed for name in REQUIRED):
        yield meet_real_data(work.functions, 10 * seconds, with_loss="mean_loss" not in failed)


def our_functions() -> Functions:
    """Those of solution.py. A course may come without that file, and then the library's serve."""
    if SOLUTION.is_file():
        return runpy.run_path(str(SOLUTION))
    functions = {}
    try:
        for module in MODULES.split():
            functions |= vars(import_module(f"logreg_scratch.{module}"))
    except ModuleNotFoundError:  # This folder has been copied by itself, so nothing stands in.
        return {}
    plain_sgd = partial(functions["coefficients_sgd"], shuffle=False, decay=False)
    return functions | {"coefficients_sgd": plain_sgd}


def mark_one(name: str, functions: Functions, stand_ins: Functions, seconds: float) -> Verdict:
    try:
        answer = find_answer(name, functions, seconds)
        with standing_in(stand_ins, answer.function):
            check_answer(answer)
    except Failure as failure:
        return on_failure(name, failure)
    return Verdict(name, RIGHT, printed=describe_printing(answer.trials))


def check_answer(answer: Answer) -> None:
    """Raise the first Failure in one exercise.

    A check blames whatever is new in the first input that fails. That would be unfair to a function
    that remembers its earlier calls, and fails on any second input. So the check is run again, to
    see whether a call that was right has now become wrong.
    """
    first = first_failure(answer)
    if first is None:
        return
    if first.trial and first.trial.earlier and first.mistake not in SURE_MISTAKES:
        second = first_failure(replace(answer, trials=[]))
        if second and second.trial and len(second.trial.earlier) < len(first.trial.earlier):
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
