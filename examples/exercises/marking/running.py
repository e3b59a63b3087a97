"""Run a student's code so that an error, a print or an endless loop cannot derail the marking."""

import dis
import io
import random
import sys
import time
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Any

SOLUTION = Path(__file__).resolve().parents[1] / "solution.py"
STUDENT = "__student__"  # The __name__ under which a student's file runs.
# `while True: pass` becomes this one instruction, in which Python 3.11 never starts a new line.
JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])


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
    borrowed: bool = False  # Was the work done by our own answer to the exercise?


class Watcher:
    """Python calls `trace` before each call and each line, as it would call a debugger.

    That keeps the time limit anywhere. A browser has no threads, Windows has no alarm signal, and
    another process could not see the functions defined in a notebook.
    """

    def __init__(self, seconds: float, exercise: str) -> None:
        self.deadline = time.monotonic() + seconds
        self.exercise = exercise
        self.borrowed = False
        self.running = False

    def watch(self, job: Callable[[], object]) -> object:
        debugger = sys.gettrace()
        self.running = True
        sys.settrace(self.trace)
        try:
            return job()
        finally:
            self.running = False
            sys.settrace(debugger)

    def trace(self, frame: FrameType, event: str, _: object) -> Any:
        if event in ("line", "opcode") and time.monotonic() > self.deadline and self.running:
            raise OutOfTime(self)
        if event == "call":
            code = frame.f_code
            if code.co_name == self.exercise and is_ours(frame):
                self.borrowed = True
            if "site-packages" in code.co_filename:
                return None  # Following the lines of a package such as pandas would be slow.
            frame.f_trace_opcodes = JUMP_TO_ITSELF in code.co_code
        return self.trace


class OutOfTime(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""

    def __init__(self, watcher: Watcher) -> None:
        self.watcher = watcher

    def __del__(self) -> None:
        """Raising this ended the tracing. If a bare `except:` throws it away, trace again."""
        if self.watcher.running:
            sys._getframe(1).f_trace = self.watcher.trace
            sys.settrace(self.watcher.trace)


def is_ours(frame: FrameType) -> bool:
    """Is this code in the library, or in solution.py when that is not the file being marked?"""
    module = str(frame.f_globals.get("__name__"))
    if module.split(".")[0] == "logreg_scratch":
        return True
    return module != STUDENT and Path(frame.f_code.co_filename).resolve() == SOLUTION


def run(job: Callable[[], object], seconds: float, exercise: str = "") -> Outcome:
    """Run the job with a fixed seed, so that the same code always gets the same marks."""
    outcome, tail, watcher = Outcome(), Tail(), Watcher(seconds, exercise)
    random_state, keyboard = random.getstate(), sys.stdin
    random.seed(1)
    sys.stdin = io.StringIO()  # So that input() fails, rather than waits behind a hidden prompt.
    try:
        with redirect_stdout(tail), redirect_stderr(tail), warnings.catch_warnings(action="ignore"):
            outcome.result = watcher.watch(job)
    except (Exception, SystemExit, OutOfTime) as error:
        outcome.error = error
    finally:
        random.setstate(random_state)
        sys.stdin = keyboard
    outcome.printed, outcome.borrowed = tail.text, watcher.borrowed
    return outcome
