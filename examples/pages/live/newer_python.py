"""Find what the page's Python accepts and Python 3.11 does not, as a teacher may mark with that."""

import ast
import io
import tokenize
from collections.abc import Iterator

OLDEST = (3, 11)
# What has been added since to the modules that the exercises call for.
NEWER_NAMES = {"sumprod", "fma", "batched", "binomialvariate"}
F_STRING = (
    "Inside an f-string's { }, Python 3.11 allows no backslash, comment or line break, nor the "
    "quote that is around the string. Work the value out on a line of its own, above."
)


def too_new(statement: ast.stmt, source: str) -> Iterator[tuple[int, str]]:
    """The number of each such line in one statement of the source, and what to do about it."""
    code = "\n" * (statement.lineno - 1) + (ast.get_source_segment(source, statement) or "")
    try:
        ast.parse(code, feature_version=OLDEST)
    except SyntaxError as error:
        yield error.lineno or statement.lineno, f"{error.msg}. Write it another way."
    for line in newer_f_strings(code):
        yield line, F_STRING
    for node in ast.walk(statement):
        if isinstance(node, ast.Attribute | ast.alias):
            name = node.attr if isinstance(node, ast.Attribute) else node.name
            if name in NEWER_NAMES:
                yield node.lineno, f"Python 3.11 has no {name}. Write it another way."


def newer_f_strings(code: str) -> Iterator[int]:
    """feature_version does not see these. Python 3.11 found an f-string's end before reading it."""
    quotes: list[str] = []  # Of the f-strings that are open, from the outermost in.
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        kind = tokenize.tok_name[token.type]
        if kind == "FSTRING_END":
            quotes.pop()
        # The quotes of those f-strings in whose { } this token lies.
        around = quotes[:-1] if kind == "FSTRING_MIDDLE" else quotes
        for quote in around:
            breaks_the_line = "\n" in token.string and len(quote) == 1
            if (
                quote in token.string
                or "\\" in token.string
                or kind == "COMMENT"
                or breaks_the_line
            ):
                yield token.start[0]
        if kind == "FSTRING_START":
            quotes.append(token.string.lstrip("fFrR"))
