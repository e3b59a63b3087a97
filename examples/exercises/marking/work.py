"""From a student's .py or .ipynb file to their functions."""

import ast
import json
import linecache
import re
import sys
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from types import ModuleType

from .running import STUDENT, Outcome, run
from .trials import Failure, Functions, Trial

PROJECT = Path(__file__).resolve().parents[3]
NOTEBOOK_COMMAND = re.compile(r"^([ \t]*)(%%?[a-z]|!(?!=)).*", re.MULTILINE)  # %time, !pip


def load_work(path: Path, seconds: float) -> tuple[Functions, Failure | None]:
    """Run the file. Return what it defines, and the first thing that went wrong, if any did."""
    if not path.is_file():
        return {}, Failure(note=f"There is no file {path.absolute()}\nCopy starter.py to begin.")
    try:
        sources = read_cells(path) if path.suffix == ".ipynb" else {str(path): path.read_bytes()}
    except (OSError, ValueError, KeyError, TypeError) as error:
        return {}, Failure(note=f"{path} cannot be read as Python or as a notebook: {error}")

    module = ModuleType(STUDENT)
    module.__file__ = str(path)
    search_path = sys.path.copy()
    sys.path[:0] = [str(path.resolve().parent), str(PROJECT)]  # Its neighbours, and the library.
    sys.modules[STUDENT] = module
    try:
        outcomes = list(run_statements(sources, module, 3 * seconds))
    finally:
        sys.path[:] = search_path
        del sys.modules[STUDENT]

    for outcome in outcomes:
        if outcome.error is not None:
            unreadable = isinstance(outcome.error, SyntaxError)
            trial = Trial(str(path), None, "a file that runs to its end", outcome)
            mistake = "syntax error" if unreadable else "code outside the functions"
            return vars(module), Failure(mistake, trial)
    return vars(module), None


def is_loading() -> bool:
    return STUDENT in sys.modules


def read_cells(path: Path) -> dict[str, str]:
    """The Python in each of a notebook's cells, under the name by which an error will call it."""
    sources = {}
    for number, cell in enumerate(json.loads(path.read_bytes())["cells"], start=1):
        if cell["cell_type"] == "code":
            name = f"{path}, cell {number}"
            source = NOTEBOOK_COMMAND.sub(r"\1pass", "".join(cell["source"]))
            sources[name] = source
            # Tracebacks look here for the lines to show.
            linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    return sources


def run_statements(
    sources: Mapping[str, str | bytes], module: ModuleType, seconds: float
) -> Iterator[Outcome]:
    """One at a time, so that an experiment that fails does not cost the functions below it."""

    def execute(statement: ast.stmt, name: str) -> None:
        # A `from __future__ import annotations` binds this name, and must reach later statements.
        flags = getattr(vars(module).get("annotations"), "compiler_flag", 0)
        exec(compile(ast.Module([statement], []), name, "exec", flags), vars(module))

    for name, source in sources.items():
        parsed = run(partial(ast.parse, source, name), seconds)
        yield parsed
        if parsed.error is None:
            for statement in parsed.result.body:
                yield run(partial(execute, statement, name), seconds)
