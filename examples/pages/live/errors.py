"""Run a student's code, and show an error with their own lines and none of ours."""

import linecache
import traceback
from typing import Any

from ..runner import Results, run, text_block

MOST_FRAMES = 5
student_files: set[str] = set()


def attempt(code: str, filename: str, names: dict[str, Any]) -> tuple[str, bool]:
    """What the code showed, as HTML, and whether it ran to its end."""
    student_files.add(filename)
    linecache.cache[filename] = (len(code), None, code.splitlines(keepends=True), filename)
    results = Results()
    try:
        run(code, filename, names, results)
    except BaseException as error:  # Even exit() must not end Python.
        results.add(error_block(error))
        return results.html(), False
    return results.html(), True


def error_block(error: BaseException) -> str:
    stack = traceback.extract_tb(error.__traceback__)
    frames = [frame for frame in stack if frame.filename in student_files]
    lines = []
    for frame in frames[-MOST_FRAMES:]:
        within = "" if frame.name == "<module>" else f", in {frame.name}"
        lines += [f"{frame.filename}, line {frame.lineno}{within}", f"    {frame.line}"]
    if isinstance(error, SyntaxError) and error.text:
        indent = len(error.text) - len(error.text.lstrip())
        caret = "^".rjust((error.offset or 1) - indent)
        lines += [f"{error.filename}, line {error.lineno}", f"    {error.text.strip()}"]
        lines += [f"    {caret}", f"{type(error).__name__}: {error.msg}"]
    else:
        lines.append(last_line(error))
    return text_block("\n".join(lines), kind="output error")


def last_line(error: BaseException) -> str:
    """Python's own words, with any "Did you mean", but without the module of the error's class."""
    words = "".join(traceback.TracebackException.from_exception(error).format_exception_only())
    return words.strip().removeprefix(f"{type(error).__module__}.")[:2000]
