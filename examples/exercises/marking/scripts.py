"""From Python to its statements. A syntax error costs only the statement that holds it."""

import ast
import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

from .exercises import EXERCISES

DEFINITION = re.compile(rf"^[ \t]*def +({'|'.join(EXERCISES)})\b", re.MULTILINE)
# A line at the margin starts something new, unless it is a comment or carries on from above.
AT_THE_MARGIN = re.compile(r"# %%|(?!(else|elif|except|finally)\b)[^\s#)\]}]")


@dataclass
class Unreadable:
    error: SyntaxError
    exercise: str  # The one whose function holds the error, or "".


def read_statements(source: str, filename: str) -> Iterator[ast.stmt | Unreadable]:
    """Cut the source into parts, and read as many of them at a time as Python can.

    So valid Python is read whole, and a cut that falls inside a string or a bracket does no harm.
    """
    lines = source.split("\n")
    cuts = [i for i in range(len(lines)) if i == 0 or starts_a_part(lines, i)] + [len(lines)]
    first, end = 0, len(cuts) - 1
    while first < end:
        above, code = lines[: cuts[first]], "\n".join(lines[cuts[first] : cuts[end]])
        try:
            tree = ast.parse("\n" * len(above) + code, filename)
            compile(tree, filename, "exec")  # Only this finds a `return` outside a function.
            yield from tree.body
        except SyntaxError as error:
            error.lineno = error.lineno or len(above) + 1
            if end > first + 1:  # Try again, as far as the part that has the error.
                part = bisect_left(cuts, error.lineno) - 1
                end = max(first + 1, min(part, end - 1))
                continue
            # Python blames what follows an unfinished block, which here is only blank lines.
            error.lineno = min(error.lineno, len(above) + code.rstrip().count("\n") + 1)
            error.text = lines[error.lineno - 1]
            yield Unreadable(error, exercise_holding(error, code, "\n".join(above)))
        first, end = end, len(cuts) - 1


def starts_a_part(lines: list[str], i: int) -> bool:
    is_decorated = lines[i - 1].startswith("@")
    return bool(AT_THE_MARGIN.match(lines[i]) or DEFINITION.match(lines[i])) and not is_decorated


def exercise_holding(error: SyntaxError, code: str, above: str) -> str:
    """The exercise that this code defines. A line that has lost its indent is the one's above."""
    names = DEFINITION.findall(code)
    if not names and is_about_indentation(error) and not code.startswith(("# %%", "if __name__")):
        names = DEFINITION.findall(above.rpartition("\n# %%")[2])
    return names[-1] if names else ""


def is_about_indentation(error: SyntaxError) -> bool:
    return isinstance(error, IndentationError) or error.msg == "'return' outside function"
