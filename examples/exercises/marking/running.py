"""Run a student's code so that an error, a print or an endless loop cannot derail the marking."""

import dis
import io
import sys
import time
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from random import getstate, seed, setstate  # By name, in case a student writes random.seed = 1.
from types import FrameType
from typing import Any

# `while True: pass` becomes this one instruction, in which Python 3.11 never starts a new line.
JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])

# A time limit counts the time for which the processor worked on the code, so a busy machine changes
# no mark. Code that only waits is stopped when this many times its limit has passed on the clock.
PATIENCE = 15
processor_time = getattr(time, "thread_time", time.process_time)  # A browser has only the second.

before_each_run: list[Callable[[float], None]] = []  # Each of these is told the run's time limit.


class Tail(io.TextIOBase):
    """Keeps only the end of what is printed, as a print in an endless loop would fill memory."""

    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text)[-2000:]
        return len(text)

    def last_lines(self) -> str:
        lines = self.text.rstrip().splitlines()
        return "\n".join(["...", *lines[-12:]] if len(lines) > 12 else lines)


@dataclass
class Outcome:
    result: Any = None
    error: BaseException | None = None
    printed: str = ""
    # The modules of the functions that ran under the exercise's name. They show whose work it was.
    authors: set[str] = field(default_factory=set)


class Watcher:
    """Python calls `trace` before each call and each line, as it would call a debugger.

    That keeps the time limit anywhere. A browser has no threads, Windows has no alarm signal, and
    another process could not see the functions defined in a notebook.
    """

    def __init__(self, seconds: float, exercise: str) -> None:
        self.seconds = seconds
        self.clock_at_start = time.monotonic()
        self.work_at_start = processor_time()
        self.exercise = exercise
        self.authors: set[str] = set()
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

    def is_out_of_time(self) -> bool:
        waited = time.monotonic() - self.clock_at_start
        if waited <= self.seconds:  # The clock is much quicker to ask than the processor.
            return False
        worked = processor_time() - self.work_at_start
        return worked > self.seconds or waited > PATIENCE * self.seconds

    def trace(self, frame: FrameType, event: str, _: object) -> Any:
        if event in ("line", "opcode") and self.running and self.is_out_of_time():
            raise OutOfTime(self)
        if event == "call":
            code = frame.f_code
            if code.co_name == self.exercise:
                self.authors.add(str(frame.f_globals.get("__name__")))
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


def run(job: Callable[[], object], seconds: float, exercise: str = "") -> Outcome:
    """Run the job with a fixed seed, so that the same code always gets the same marks."""
    for listener in before_each_run:
        listener(seconds)
    outcome = Outcome()
    tail = Tail()
    watcher = Watcher(seconds, exercise)
    random_state = getstate()
    keyboard = sys.stdin
    seed(1)
    sys.stdin = io.StringIO()  # So that input() fails, rather than waits behind a hidden prompt.
    try:
        with redirect_stdout(tail), redirect_stderr(tail), warnings.catch_warnings(action="ignore"):
            outcome.result = watcher.watch(job)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        outcome.error = error
    finally:
        setstate(random_state)
        sys.stdin = keyboard
    outcome.printed = tail.last_lines()
    outcome.authors = watcher.authors
    return outcome
