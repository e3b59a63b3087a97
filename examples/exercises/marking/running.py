"""Run a student's code so that an error, a print or an endless loop cannot derail the marking."""

import ctypes
import io
import random
import sys
import threading
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any


class OutOfTime(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""


class Tail(io.TextIOBase):
    """Keeps only the end of what is printed, as a print in an endless loop would fill memory."""

    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text)[-1000:]
        return len(text)


@dataclass
class Outcome:
    result: Any = None
    error: BaseException | None = None
    printed: str = ""


def run(job: Callable[[], object], seconds: float) -> Outcome:
    """Run the job with a fixed seed, so that the same code always gets the same marks."""
    outcome, tail = Outcome(), Tail()
    random_state, keyboard = random.getstate(), sys.stdin
    random.seed(1)
    sys.stdin = io.StringIO()  # So that input() fails, rather than waits behind a hidden prompt.
    try:
        with redirect_stdout(tail), redirect_stderr(tail), warnings.catch_warnings(action="ignore"):
            outcome.result = within_time_limit(job, seconds)
    except (Exception, SystemExit, OutOfTime) as error:
        outcome.error = error
    finally:
        random.setstate(random_state)
        sys.stdin = keyboard
    outcome.printed = tail.text
    return outcome


def within_time_limit(job: Callable[[], object], seconds: float) -> object:
    """The job's result. If it takes too long, a second thread raises OutOfTime inside it.

    An alarm signal would not work on Windows, and another process could not see the functions
    defined in a notebook.
    """
    worker = ctypes.c_ulong(threading.get_ident())
    finished = threading.Event()
    running = True

    def watch() -> None:
        finished.wait(seconds)
        while running:  # More than once, as a bare `except:` can swallow it.
            ctypes.pythonapi.PyThreadState_SetAsyncExc(worker, ctypes.py_object(OutOfTime))
            finished.wait(0.1)

    watcher = threading.Thread(target=watch, daemon=True)
    try:
        watcher.start()
        return job()
    finally:
        running = False  # First, as OutOfTime can cut a call short but not an assignment.
        finished.set()
        watcher.join()
