"""Run a student's code, and show an error with their own lines and none of ours."""

import linecache
import traceback
from typing import Any

from ..printed import text_block
from ..runner import run
from . import files
from .output import LiveResults

MOST_FRAMES = 5
student_files: set[str] = set()


def attempt(
    code: str, filename: str, names: dict[str, Any], *, as_cell: bool = False
) -> tuple[str, BaseException | None]:
    """What the code showed, as HTML, and the error that ended it, if one did."""
    student_files.add(filename)
    linecache.cache[filename] = (len(code), None, code.splitlines(keepends=True), filename)
    results = LiveResults()
    before = files.stamps()
    failure = None
    try:
        run(code, filename, names, results, as_cell=as_cell)
    except BaseException as error:  # Even exit() must not end Python.
        failure = error
    for link in files.offers(before):
        results.add(link)
    if failure is not None:
        results.add(error_block(failure))
        if files.lacks_a_file(failure):
            results.add(files.HOW_TO_OPEN)
    return results.html(), failure


def student_frames(error: BaseException) -> list[traceback.FrameSummary]:
    stack = traceback.extract_tb(error.__traceback__)
    return [frame for frame in stack if frame.filename in student_files]


def student_lines(error: BaseException) -> list[tuple[str, int]]:
    """The file and the number of each line that led to the error. The nearest to it comes last."""
    lines = [(frame.filename, frame.lineno) for frame in student_frames(error)]
    if isinstance(error, SyntaxError) and error.filename in student_files:
        lines.append((error.filename, error.lineno))
    return [(filename, number) for filename, number in lines if number]


def error_block(error: BaseException) -> str:
    lines = []
    for frame in student_frames(error)[-MOST_FRAMES:]:
        within = "" if frame.name == "<module>" else f", in {frame.name}"
        lines += [f"{frame.filename}, line {frame.lineno}{within}", f"    {frame.line}"]
    if isinstance(error, SyntaxError) and error.lineno:
        # Some, such as a return outside a function, come without the line's text.
        text = error.text or linecache.getline(error.filename or "", error.lineno)
        indent = len(text) - len(text.lstrip())
        caret = "^".rjust((error.offset or 1) - indent)
        lines += [f"{error.filename}, line {error.lineno}", f"    {text.strip()}"]
        lines += [f"    {caret}", f"{type(error).__name__}: {error.msg}"]
    else:
        lines.append(last_line(error))
    return text_block("\n".join(lines), kind="output error")


def last_line(error: BaseException) -> str:
    """Python's own words, with any "Did you mean", but without the module of the error's class."""
    words = "".join(traceback.TracebackException.from_exception(error).format_exception_only())
    return words.strip().removeprefix(f"{type(error).__module__}.")[:2000]
