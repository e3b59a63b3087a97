"""Building many rows in linear time."""

from __future__ import annotations

import gc
from collections.abc import Callable
from functools import wraps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .problems import Arguments, Result


def makes_rows(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Pause the cycle collector for one call.

    Rows hold no cycles, yet as they pile up the collector searches the whole table again and
    again. On a million rows that takes longer than the work itself.
    """

    @wraps(function)
    def wrapper(*args: Arguments.args, **options: Arguments.kwargs) -> Result:
        was_on = gc.isenabled()
        gc.disable()
        try:
            return function(*args, **options)
        finally:
            if was_on:
                gc.enable()

    return wrapper
