"""A pause in Python's garbage collector, for calls that make many rows."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause Python's cycle collector.

    Rows hold no cycles, yet as they pile up the collector searches the whole table again and
    again. On a million rows that takes longer than the work itself.
    """
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
