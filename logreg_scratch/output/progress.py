"""A line that says what is going on, once a call has kept a person waiting for two seconds."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from contextvars import ContextVar

PATIENCE, TICK = 2.0, 0.5  # In seconds.

_busy = ContextVar("busy", default=False)


class Task:
    def __init__(self, description: str) -> None:
        self.description = description


@contextmanager
def progress(description: str) -> Iterator[Task]:
    """Announce a task, whose description can be changed as it goes on.

    Only the outermost task is shown. A clock in another thread shows it, so that the line appears
    even in the middle of one long step.
    """
    task, in_notebook = Task(description), type(sys.stderr).__module__.startswith("ipykernel")
    shown = not _busy.get() and (in_notebook or (sys.stderr and sys.stderr.isatty()))
    token = _busy.set(True)
    try:
        with _clock(task) if shown else nullcontext():
            yield task
    finally:
        _busy.reset(token)


@contextmanager
def _clock(task: Task) -> Iterator[None]:
    from threading import Event, Thread  # Most programs never need them.

    start, finished = time.monotonic(), Event()

    def tick() -> None:
        line = ""
        while not finished.wait(TICK if line else PATIENCE):
            line = f"{task.description}... {time.monotonic() - start:.0f} s".ljust(len(line))
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)

    thread = Thread(target=tick, daemon=True)
    with suppress(RuntimeError):  # Python in a browser has no threads, and so gets no clock.
        thread.start()
    try:
        yield
    finally:
        finished.set()
        if thread.is_alive():
            thread.join()
