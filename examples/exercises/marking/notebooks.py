"""From a notebook's cells to plain Python.

Jupyter runs cells with IPython, which takes commands besides Python: `%time`, `!ls`, `math.exp?`.
A line can look like one of those and still be Python, in a string or inside brackets. So a cell is
parsed first, and only a line that Python cannot read is rewritten. Every line keeps its number.
"""

import ast
import json
import re
import warnings

CELL_COMMAND = re.compile(r"\s*%%(\w+)(.*)")  # It is about the whole of its cell.
RUNS_ITS_CELL = {"time", "capture", "prun"}  # After any other, the cell defines nothing.
WRITES_ITS_CELL = {"writefile", "file"}

PROMPT = re.compile(r"^[ \t]*(>>>|\.\.\.:?|In \[\d+\]:)( |$)", re.MULTILINE)
BARE_COMMAND = re.compile(r"\s*(pip|conda|cd|ls|pwd)( +[\w.~/-].*)?\s*")  # Alone, it needs no %.
COMMAND = re.compile(r"(?P<indent>\s*)(?P<target>[^=#%!]+=\s*)?(?P<command>(%|!(?!=)).*)")
HELP = re.compile(r"(?P<indent>\s*)(\?.*|[\w.*%\[\]-]+\?\??\s*)")


def read_cells(notebook: str) -> dict[int, str]:
    """The Python in each code cell, under the cell's number, in the order in which to run it.

    `%%writefile mine.py` saves its cell and does not run it. But some students keep their work in
    such cells. So those run too, before the others.
    """
    written, cells = {}, {}
    for number, cell in enumerate(json.loads(notebook)["cells"], start=1):
        if cell["cell_type"] != "code":
            continue
        source = "".join(cell["source"]).replace("\r\n", "\n")
        command = CELL_COMMAND.match(source)
        if command and command[1] in WRITES_ITS_CELL and ".py" in command[2]:
            written[number] = without_command(source, command)
        else:
            cells[number] = as_python(source)
    return written | cells


def without_command(source: str, command: re.Match[str]) -> str:
    return "\n" * command[0].count("\n") + source[command.end() :]


def as_python(source: str) -> str:
    """A cell without what only IPython can run. A true syntax error is left for Python to report.

    >>> as_python("%time import math"), as_python("math.exp?")
    ('import math', 'pass')
    """
    command = CELL_COMMAND.match(source)
    if command:
        return as_python(without_command(source, command)) if command[1] in RUNS_ITS_CELL else ""
    if BARE_COMMAND.fullmatch(source):
        return ""
    if unreadable_line(source) is None:
        return source
    if PROMPT.match(source.lstrip("\n")):  # An example that was pasted with its prompts.
        source = PROMPT.sub("", source)
    lines = without_margin(source.split("\n"))
    while True:
        i = unreadable_line("\n".join(lines))
        if i is None or not rewrite_command(lines, i):
            return "\n".join(lines)


def unreadable_line(source: str) -> int | None:
    """The position, from 0, of a line that Python cannot read. None if there is no such line."""
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(source)
    except SyntaxError as error:
        return min((error.lineno or 1) - 1, source.count("\n"))
    except (ValueError, RecursionError, MemoryError):
        pass  # No one line is at fault. Running the cell will report this.
    return None


def without_margin(lines: list[str]) -> list[str]:
    """IPython lets a whole cell be indented. Take the first statement's indent off every line."""
    statements = (line for line in lines if line.strip() and not line.lstrip().startswith("#"))
    first = next(statements, "")
    margin = first.removesuffix(first.lstrip())
    return [line.removeprefix(margin) for line in lines]


def rewrite_command(lines: list[str], i: int) -> bool:
    """If line i is one of IPython's commands, put Python in its place and return True."""
    asks_for_help = HELP.fullmatch(lines[i])
    if asks_for_help:
        lines[i] = asks_for_help["indent"] + "pass"
        return True
    match = COMMAND.fullmatch(lines[i])
    if not match:
        return False
    start = match["indent"] + (match["target"] or "")
    name, _, statement = match["command"].partition(" ")
    if name == "%time" and statement.strip():  # It runs its statement, which may define something.
        lines[i] = start + statement.strip()
        return True

    last = i  # A backslash carries a command on to the next line.
    while lines[last].endswith("\\") and last + 1 < len(lines):
        last += 1
    python = start + ("[]" if match["target"] else "pass")  # `files = !ls` finds no files.
    lines[i : last + 1] = [python] + [""] * (last - i)
    return True
