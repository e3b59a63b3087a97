"""Checks on the numbers and choices that a user passes as settings."""

from collections.abc import Collection
from math import inf, isfinite

from .errors import DataError, Setting


def is_finite(value: object) -> bool:
    try:
        return isfinite(value)  # type: ignore[arg-type]
    except (TypeError, OverflowError):
        return False


def _refuse(name: str, value: object, wanted: str) -> DataError:
    return DataError(Setting(name, bare=True), f" must be {wanted}, not {value!r:.40}.")


def check_count(name: str, value: int, least: int) -> None:
    if isinstance(value, bool) or not hasattr(value, "__index__") or value < least:
        raise _refuse(name, value, f"a whole number of at least {least}")


def check_between(name: str, value: float, low: float, high: float, example: float) -> None:
    if not is_finite(value) or not low < value < high:
        span = f"above {low}" if high == inf else f"between {low} and {high}"
        raise _refuse(name, value, f"a number {span}, such as {example}")


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    if value not in choices:
        raise _refuse(name, value, " or ".join(map(repr, choices)))


def check_weights(name: str, values: Collection[object]) -> list[float]:
    weights = [float(value) if is_finite(value) else -1.0 for value in values]  # type: ignore[arg-type]
    for value, weight in zip(values, weights):
        if weight < 0:
            raise _refuse(name, value, "finite numbers of 0 or more")
    if sum(weights) > 1e100 or 0 < min(filter(None, weights), default=1) < 1e-100:
        raise DataError(Setting(name, bare=True), " must lie between 1e-100 and 1e100. Rescale it.")
    return weights
