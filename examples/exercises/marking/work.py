"""From a student's .py or .ipynb file to their functions."""

import ast
import linecache
import sys
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from types import ModuleType

from .notebooks import read_cells
from .running import SOLUTION, STUDENT, Outcome, run
from .trials import Failure, Functions, Trial

PROJECT = SOLUTION.parent.parent.parent


def code_suffix(path: Path) -> str | None:
    """Is this named as a ".py" or an ".ipynb" file? Case is ignored, and so is an added ending.

    >>> code_suffix(Path("MINE.PY")), code_suffix(Path("mine.py.txt")), code_suffix(Path("a.txt"))
    ('.py', '.py', None)
    """
    name = path.name.lower().removesuffix(".txt").removesuffix(".json")
    return next((suffix for suffix in (".py", ".ipynb") if name.endswith(suffix)), None)


def load_work(path: Path, seconds: float) -> tuple[Functions, Failure | None]:
    """Run the file. Return what it defines, and the first thing that went wrong, if any did."""
    if not path.is_file():
        return {}, Failure(note=f"There is no file {path.absolute()}\nCopy starter.py to begin.")
    try:
        content = path.read_bytes()
        if b"\0" in content:  # No Python source holds this byte, and every archive does.
            return {}, Failure(
                note=f"{path} is not plain text. If it is an archive, such as a zip, unpack it "
                "first. Otherwise save the code as a .py file in UTF-8."
            )
        sources = read_sources(path, content)
    except (OSError, ValueError, KeyError, TypeError) as error:
        return {}, Failure(note=f"{path} cannot be read as Python or as a notebook ({error}).")

    module = ModuleType(STUDENT)
    module.__file__ = str(path)
    search_path = sys.path.copy()
    # The library and the file's neighbours come last, so that a statistics.py hides no module.
    sys.path += [str(PROJECT), str(path.resolve().parent)]
    sys.modules[STUDENT] = module
    try:
        outcomes = list(run_statements(sources, module, 3 * seconds))
    finally:
        sys.path[:] = search_path
        del sys.modules[STUDENT]

    failed = [outcome for outcome in outcomes if outcome.error is not None]
    if not failed:
        return vars(module), None
    # A syntax error costs its whole cell, and so it matters more than an experiment that fails.
    unreadable = [outcome for outcome in failed if isinstance(outcome.error, SyntaxError)]
    mistake = "syntax error" if unreadable else "code outside the functions"
    trial = Trial(str(path), None, "a file that runs to its end", (unreadable or failed)[0])
    return vars(module), Failure(mistake, trial)


def is_loading() -> bool:
    return STUDENT in sys.modules


def is_notebook(path: Path, content: bytes) -> bool:
    """Students rename their files, so the name counts only if the content does not tell."""
    start = content.removeprefix(BOM_UTF8).lstrip()
    if start.startswith(b"{"):  # Every notebook starts so, and no program does.
        return True
    return code_suffix(path) == ".ipynb" and b"def " not in content


def read_sources(path: Path, content: bytes) -> Mapping[str, str | bytes]:
    """The file's Python, or each cell's, under the name by which an error will call it."""
    if not is_notebook(path, content):
        return {str(path): content}
    sources = {f"{path}, cell {number}": code for number, code in read_cells(content).items()}
    for name, code in sources.items():  # Tracebacks look in this cache for the lines to show.
        linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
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
