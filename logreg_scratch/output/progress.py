"""A line that says what is going on, once a call has kept a person waiting for two seconds."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from contextvars import ContextVar

PATIENCE = 2.0  # The line appears after this many seconds,
TICK = 0.5  # and is then written again this often.

_busy = ContextVar("busy", default=False)  # Whether some task is under way already.
# With no thread for a clock, as in a browser, a listener can be told each description instead.
# The last is "", when the task is over.
listeners: list[Callable[[str], None]] = []


class Task:
    """What is going on. The line shows the latest description."""

    def __init__(self, description: str, listeners: list[Callable[[str], None]]) -> None:
        self._listeners = listeners
        self.description = description

    @property
    def description(self) -> str:
        return self._description

    @description.setter
    def description(self, description: str) -> None:
        self._description = description
        for listener in self._listeners:
            listener(description)


@contextmanager
def progress(description: str) -> Iterator[Task]:
    """Announce a task, whose description can be changed as it goes on.

    Only the outermost task is shown. A clock in another thread shows it, so that the line appears
    even in the middle of one long step.
    """
    task = Task(description, [] if _busy.get() else listeners)
    shown = not _busy.get() and _someone_is_watching()
    token = _busy.set(True)
    try:
        with _clock(task) if shown else nullcontext():
            yield task
    finally:
        _busy.reset(token)
        task.description = ""


def _someone_is_watching() -> bool:
    """Does standard error go to a notebook or a terminal, and not to a file?"""
    in_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    return in_notebook or (sys.stderr is not None and sys.stderr.isatty())


@contextmanager
def _clock(task: Task) -> Iterator[None]:
    """Keep the task and its time on one line while a block runs, and then rub that line out."""
    from threading import Event, Thread  # Most programs never need them.

    start = time.monotonic()
    finished = Event()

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
