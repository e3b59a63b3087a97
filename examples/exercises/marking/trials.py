"""A trial is one call of a student's function: what went in, what should come out, and what did."""

import copy
import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from numbers import Real
from typing import Any, NoReturn

from .running import Outcome, OutOfTime, run

Functions = dict[str, Any]  # What a student has defined, by name.
UNWRITTEN, BORROWED = "not written yet", "imported, not yours"

# Errors that mean the same in any exercise: a pattern, and the mistake. The first match counts.
SLIPS = {
    r"name 'e' is not defined|operand type\(s\) for \^": "formula copied as written",
    r"variable '(min|max|sum|sigmoid|predict)'|object is not callable": "value used as a function",
    r"name '\w+' is not defined": "import missing or name misspelt",
    r"'NoneType' (object is not (subscriptable|iterable)|object has no|has no len)": "list is None",
    r"'float' object cannot be|slice indices must|slices, not float": "float as a count",
}


class Failure(Exception):
    """The first thing found wrong. `mistake` is its name, if it has one: see advice.py."""

    def __init__(
        self, mistake: str | None = None, trial: "Trial | None" = None, note: str = ""
    ) -> None:
        super().__init__(mistake or note)
        self.mistake = mistake
        self.trial = trial
        self.note = note


@dataclass
class Trial:
    name: str
    args: tuple[Any, ...]
    expected: Any  # The right answer, or words that describe the right answers.
    outcome: Outcome
    earlier: list["Trial"]  # The calls before this one, in its exercise's check.
    details: dict[str, object] = field(default_factory=dict)  # More for the report to show.

    @property
    def got(self) -> Any:
        return self.outcome.result

    def fail(self, mistake: str | None = None) -> NoReturn:
        raise Failure(mistake, self)

    def fail_if(self, wrong: object, mistake: str | None = None) -> None:
        if wrong:
            self.fail(mistake)

    def compare(self, wrong_answers: Mapping[str, object] = {}, otherwise: str = "") -> None:
        """Fail unless the result is as expected. Name the mistake that would give it, if known."""
        if close(self.got, self.expected):
            return
        for mistake, answer in wrong_answers.items():
            self.fail_if(close(self.got, answer), mistake)
        for digits in range(1, 6):
            self.fail_if(close(self.got, rounded(self.expected, digits), 1e-12), "rounded too soon")
        self.fail(otherwise or None)


@dataclass
class Answer:
    """A student's answer to one exercise."""

    name: str
    function: Callable[..., object]
    seconds: float
    home: str | None = None  # The name of the student's module or notebook, if that is known.
    trials: list[Trial] = field(default_factory=list)

    def attempt(self, *args: object, expected: object = None) -> Trial:
        """Call the function on a copy of the arguments, and pass no verdict."""
        given = copy.deepcopy(args)
        outcome = run(lambda: self.function(*given), self.seconds, self.name)
        self.require_own_work(outcome.authors)
        if type(outcome.result) is list:
            outcome.result = outcome.result.copy()  # A later call may change the student's own.
        trial = Trial(self.name, args, expected, outcome, earlier=self.trials.copy())
        self.trials.append(trial)
        if outcome.error is None:
            for before, after in zip(args, given):
                if not close(after, before, within=0):
                    trial.details["input after"] = after
        return trial

    def require_own_work(self, authors: set[str]) -> None:
        """Each function that ran under this name must be the student's.

        If none did, the function has another name or is no Python code, and its module must tell.
        """
        function = self.function.func if isinstance(self.function, partial) else self.function
        modules = authors or {str(getattr(function, "__module__", None))}
        if self.home is not None and modules != {self.home}:
            raise Failure(BORROWED)

    def call(self, *args: object, expected: object, errors: Mapping[str, str] = {}) -> Trial:
        """Call the function, and fail on what is wrong in any exercise.

        `errors` maps words in an exception's type or message to the mistake that they reveal.
        """
        trial = self.attempt(*args, expected=expected)
        require_a_clean_return(trial, errors)
        return trial


def find_answer(name: str, functions: Functions, seconds: float) -> Answer:
    function = functions.get(name)
    if function is None:
        note = f"There is no function called {name}. Its def must start at the margin."
        raise Failure(UNWRITTEN, note=note)
    if not callable(function):
        raise Failure(note=f"{name} is not a function. Has a variable been given the same name?")
    home = functions.get("__name__")
    return Answer(name, function, seconds, home if isinstance(home, str) else None)


def require_a_clean_return(trial: Trial, errors: Mapping[str, str] = {}) -> None:
    error = trial.outcome.error
    if error is not None:
        trial.fail_if(isinstance(error, NotImplementedError), UNWRITTEN)
        trial.fail_if(isinstance(error, OutOfTime), "endless loop")
        message = f"{type(error).__name__}: {error}"
        for words, mistake in errors.items():
            trial.fail_if(words in message, mistake)
        for pattern, mistake in SLIPS.items():
            trial.fail_if(re.search(pattern, message), mistake)
        trial.fail()
    trial.fail_if("input after" in trial.details, "input changed")
    trial.fail_if(trial.got is None, "nothing returned")


def is_number(value: Any) -> bool:
    real = isinstance(value, Real) and value == value  # NaN alone differs from itself.
    return real and value not in (math.inf, -math.inf)


def is_list_of(value: object, test: Callable[[Any], bool]) -> bool:
    return isinstance(value, list) and all(test(item) for item in value)


def is_list(value: object) -> bool:
    return isinstance(value, list)


def rounded(value: Any, digits: int) -> Any:
    if isinstance(value, list):
        return [rounded(item, digits) for item in value]
    return round(value, digits) if is_number(value) else value


def close(got: Any, expected: Any, within: float = 1e-6) -> bool:
    """Equal but for rounding. A tuple is as good as a list, and 1, 1.0 and True are all one."""
    if isinstance(expected, list | tuple):
        if not isinstance(got, list | tuple) or len(got) != len(expected):
            return False
        return all(close(a, b, within) for a, b in zip(got, expected))
    if is_number(expected):
        return is_number(got) and expected - within <= got <= expected + within
    return got is expected or (isinstance(got, str) and got == expected)
