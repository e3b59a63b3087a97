"""The one error, the one warning, and how a call comes to say each thing once."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from functools import wraps

TYPE_CHECKING = False  # Importing `typing` takes longer than fitting Pima.
if TYPE_CHECKING:
    from typing import ParamSpec, TypeVar

    Arguments = ParamSpec("Arguments")
    Result = TypeVar("Result")

MAX_CELLS = 20_000_000


class DataError(ValueError):
    """The data, or an argument, cannot be used. The message says what to do."""


class DataWarning(UserWarning):
    """Something was decided on your behalf, or the result needs care."""


_held: ContextVar[dict[str, list[str]] | None] = ContextVar("held", default=None)


def notice(message: str, *names: str) -> None:
    """Warn the user. The names, if any, are listed where the message has `{}`."""
    held = _held.get()
    if held is not None:
        held.setdefault(message, []).extend(names)
        return
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("logreg_scratch."):
        level, frame = level + 1, frame.f_back  # Point at the user's line, not at ours.
    text = message.format(listing(dict.fromkeys(names))) if names else message
    warnings.warn(text, DataWarning, stacklevel=level)


def notices_once(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Hold notices until the function returns, so that five folds give one notice and not five."""

    @wraps(function)
    def wrapper(*args: Arguments.args, **options: Arguments.kwargs) -> Result:
        held: dict[str, list[str]] = {}
        token = _held.set(held)
        try:
            result = function(*args, **options)
        finally:
            _held.reset(token)
        for message, names in held.items():
            notice(message, *names)
        return result

    return wrapper


def silently(function: Callable[[], object]) -> None:
    """Make a trial run, whose notices nobody needs."""
    token = _held.set({})
    try:
        function()
    finally:
        _held.reset(token)


def listing(names: Iterable[str], most: int = 8) -> str:
    """Join names for a message, cutting a long list short.

    >>> listing(["age", "bmi", "glucose"], most=2)
    'age, bmi and 1 more'
    """
    names = list(names)
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def column_called(name: str) -> str:
    return name if name.startswith("column ") else f"column {name!r}"


def plural(count: float, noun: str) -> str:
    return f"{count:,.12g} {noun}{'' if count == 1 else 's'}"


def check_size(cells: int, what: str) -> None:
    if cells > MAX_CELLS:
        raise DataError(
            f"{what} has more than {MAX_CELLS // 10**6} million cells, which is the limit. "
            "Use fewer rows or columns, or move to scikit-learn."
        )
