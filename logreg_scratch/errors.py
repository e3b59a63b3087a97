"""The one error, the one warning, how a call says each thing once, and the checks of arguments.

A message is a few parts: text, and the Settings that would mend the problem. Python spells a
setting as a keyword and the command as a flag, so neither has to pick the text apart.
"""

import sys
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from math import inf, isfinite
from typing import Any

from .output.layout import listing, printable

MAX_CELLS = 20_000_000
LIGHTEST_WEIGHT = 1e-100
HEAVIEST_WEIGHT = 1e100


@dataclass
class Setting:
    """An argument that a message names, perhaps with a value to try.

    >>> print(Setting("l2", 1), Setting("label"), Setting("n_folds", bare=True))
    l2=1 label= n_folds
    """

    name: str
    value: object = None
    bare: bool = False

    def __str__(self) -> str:
        if self.value is not None:
            return f"{self.name}={self.value!r}"
        return self.name if self.bare else f"{self.name}="


class Names:
    """The columns or values that a notice is about. Those of several folds are pooled.

    A dict gives each name some words to show in its place.
    """

    def __init__(self, names: Iterable[str]) -> None:
        self.shown: dict[str, str] = names if isinstance(names, dict) else {n: n for n in names}

    def pooled_with(self, other: "Names") -> "Names":
        new = {name: words for name, words in other.shown.items() if name not in self.shown}
        return Names(self.shown | new)

    def __str__(self) -> str:
        return listing(self.shown.values())


Part = str | Setting | Names


class Message(Exception):
    """What errors and notices share.

    `kind` says what sort of problem it is. `setting` names the argument that mends it, if any does.
    """

    def __init__(self, *parts: Part, kind: str = "argument", about: str = "") -> None:
        self.parts = parts
        self.kind = kind
        self.about = about  # The column that it concerns, if it concerns just one.
        self.setting = next((part.name for part in parts if isinstance(part, Setting)), None)
        super().__init__(self.describe())

    def describe(self, spell: Callable[[Setting], str] = str) -> str:
        """The text, with each setting as `spell` writes it."""
        words = (spell(part) if isinstance(part, Setting) else str(part) for part in self.parts)
        return printable("".join(words))


class DataError(Message, ValueError):
    """The data, or an argument, cannot be used. The message says what to do."""


class DataWarning(Message, UserWarning):
    """Something was decided on your behalf, or the result needs care."""


_OUR_MODULES = ("logreg_scratch.", "contextlib")
_held: ContextVar[list[DataWarning] | None] = ContextVar("held", default=None)


def notice(*parts: Part, kind: str, about: str = "") -> DataWarning:
    """Warn the user, now or when the call that holds notices back has finished.

    Notices of one kind are pooled, unless they are `about` different columns.
    """
    warning = DataWarning(*parts, kind=kind, about=about)
    held = _held.get()
    if held is not None:
        held.append(warning)
        return warning
    frame = sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith(_OUR_MODULES):
        frame = frame.f_back  # Point at the user's line, not at ours.
    # Unlike warn, warn_explicit keeps no record of past warnings, so the next call warns again.
    module = frame.f_globals.get("__name__", "")
    warnings.warn_explicit(warning, DataWarning, frame.f_code.co_filename, frame.f_lineno, module)
    return warning


@contextmanager
def held_notices() -> Iterator[list[DataWarning]]:
    """Collect the notices of a block in a list, and show none of them."""
    held: list[DataWarning] = []
    token = _held.set(held)
    try:
        yield held
    finally:
        _held.reset(token)


@contextmanager
def notices_once() -> Iterator[None]:
    """Show a block's notices at its end, so that five folds give one notice and not five."""
    with held_notices() as held:
        yield
    repeat_notices(pooled(held))


def repeat_notices(notices: Iterable[DataWarning]) -> None:
    """Give some notices that were held back."""
    for warning in notices:
        notice(*warning.parts, kind=warning.kind, about=warning.about)


def pooled(notices: Iterable[DataWarning]) -> list[DataWarning]:
    """The first notice of each kind, with the names from the later ones added to it."""
    firsts: dict[tuple[str, str], DataWarning] = {}
    for warning in notices:
        key = warning.kind, warning.about
        parts = list(firsts.get(key, warning).parts)
        for more in warning.parts:
            if isinstance(more, Names):
                parts = [p.pooled_with(more) if isinstance(p, Names) else p for p in parts]
        firsts[key] = DataWarning(*parts, kind=warning.kind, about=warning.about)
    return list(firsts.values())


def check_size(cells: int, what: str) -> None:
    if cells > MAX_CELLS:
        raise DataError(
            f"{what} has more than {MAX_CELLS // 10**6} million cells, which is the limit. "
            "Use fewer rows or columns, or move to scikit-learn.",
            kind="limit",
        )


def is_finite(value: object) -> bool:
    """Is this a number, and neither infinite nor NaN?"""
    try:
        return isfinite(value)  # type: ignore[arg-type]
    except (TypeError, OverflowError):
        return False


def _refuse(name: str, value: object, wanted: str) -> DataError:
    return DataError(Setting(name, bare=True), f" must be {wanted}, not {value!r:.40}.")


def check_count(name: str, value: int, least: int) -> None:
    is_whole_number = hasattr(value, "__index__") and not isinstance(value, bool)  # NumPy's too.
    if not is_whole_number or value < least:
        raise _refuse(name, value, f"a whole number of at least {least}")


def check_between(name: str, value: float, low: float, high: float, example: float) -> None:
    if not is_finite(value) or not low < value < high:
        span = f"above {low}" if high == inf else f"between {low} and {high}"
        raise _refuse(name, value, f"a number {span}, such as {example}")


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    if value not in choices:
        raise _refuse(name, value, " or ".join(map(repr, choices)))


def check_weights(name: str, values: Collection[Any]) -> list[float]:
    """The values as floats, once they are known to be usable weights."""
    for value in values:
        if not is_finite(value) or value < 0:
            raise _refuse(name, value, "finite numbers of 0 or more")
    weights = list(map(float, values))
    too_light = any(0 < weight < LIGHTEST_WEIGHT for weight in weights)
    if too_light or sum(weights) > HEAVIEST_WEIGHT:
        raise DataError(Setting(name, bare=True), " must lie between 1e-100 and 1e100. Rescale it.")
    return weights
