"""From a student's .py or .ipynb file to their functions."""

import __future__

import ast
import linecache
import sys
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from types import ModuleType

from .notebooks import read_cells
from .running import Outcome, run
from .scripts import Unreadable, read_statements
from .trials import Failure, Functions

STUDENT = "__student__"  # The __name__ under which a student's file runs.
HINTS_ARE_NOT_RUN = __future__.annotations.compiler_flag  # As from Python 3.14 on.


@dataclass
class Step:
    """One statement of the file, and what came of running it."""

    line: int
    outcome: Outcome
    exercise: str = ""  # The one whose function holds this syntax error, if it is one.


@dataclass
class Work:
    functions: Functions
    steps: list[Step] = field(default_factory=list)


def load_work(path: Path, seconds: float) -> Work:
    """Run the file a statement at a time, so that one that fails does not cost those below it."""
    sources = read_sources(path)
    module = ModuleType(STUDENT)
    module.__file__ = str(path)
    work = Work(vars(module))
    search_path = sys.path.copy()
    sys.path.append(str(path.resolve().parent))  # Last, so that a statistics.py hides no module.
    sys.modules[STUDENT] = module
    try:
        for filename, source in sources.items():
            # Tracebacks look in this cache for the lines to show.
            lines = [line + "\n" for line in source.split("\n")]
            linecache.cache[filename] = (len(source), None, lines, filename)
            read = run(partial(list, read_statements(source, filename)), 3 * seconds)
            work.steps.append(Step(1, read))
            for statement in read.result or []:
                take_step(work, statement, filename, 3 * seconds)
    finally:
        sys.path[:] = search_path
        del sys.modules[STUDENT]
    return work


def is_loading() -> bool:
    return STUDENT in sys.modules


def read_sources(path: Path) -> dict[str, str]:
    """The file's Python, or each cell's, under the name by which an error will call it."""
    if not path.is_file():
        raise Failure(note=f"There is no file {path.absolute()}. Copy starter.py to begin.")
    try:
        text = path.read_text("utf-8-sig", errors="replace")
        if "\0" in text:  # No Python source holds this character, and every archive does.
            raise Failure(
                note=f"{path} is not plain text. If it is an archive, such as a zip, unpack it "
                "first. Otherwise save the code as a .py file in UTF-8."
            )
        if not text.lstrip().startswith("{"):  # Every notebook starts so, whatever it is called.
            return {str(path): text}
        return {f"{path}, cell {number}": code for number, code in read_cells(text).items()}
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise Failure(note=f"{path} cannot be read as Python or a notebook ({error}).") from None


def take_step(work: Work, statement: ast.stmt | Unreadable, filename: str, seconds: float) -> None:
    if isinstance(statement, Unreadable):
        error = statement.error
        work.steps.append(Step(error.lineno, Outcome(error=error), statement.exercise))
        return
    if isinstance(statement, ast.FunctionDef):
        if is_unwritten(statement) and statement.name in work.functions:
            return
        for step in work.steps:  # An earlier attempt's syntax error is not this function's.
            if step.exercise == statement.name and not is_unwritten(statement):
                step.exercise = ""

    def execute() -> None:
        code = compile(ast.Module([statement], []), filename, "exec", HINTS_ARE_NOT_RUN)
        exec(code, work.functions)

    work.steps.append(Step(statement.lineno, run(execute, seconds)))


def is_unwritten(function: ast.FunctionDef) -> bool:
    """Is it as in starter.py? Such a function never replaces one that is written."""
    body = function.body[1:] if ast.get_docstring(function) else function.body
    blanks = ("raise NotImplementedError", "raise NotImplementedError()", "pass", "...")
    return all(ast.unparse(statement) in blanks for statement in body)
