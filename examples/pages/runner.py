"""Run a cell, and give what it printed and showed as HTML. The builder and the page both use it."""

import ast
import builtins
import io
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from .printed import text_block

MOST_LETTERS = 50_000  # A print in a long loop could otherwise freeze the page.
MOST_PARTS = 300  # And so could a picture or a warning.
CUT_SHORT = f"\n... and more. Only the first {MOST_LETTERS:,} characters are shown."
TOO_MANY = f"... and more. Only the first {MOST_PARTS} results are shown."


class Results(io.TextIOBase):
    """What a cell prints and shows, in that order."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.printed = io.StringIO()
        self.is_full = False

    def write(self, text: str) -> int:
        room = MOST_LETTERS - self.printed.tell()
        if room >= 0:
            self.add_text(text if len(text) <= room else text[:room] + CUT_SHORT)
        return len(text)

    def display(self, shown: Any) -> None:
        is_class = isinstance(shown, type)  # It has the methods too, but nothing to show.
        if hasattr(shown, "_repr_svg_") and not is_class:
            self.show(f'<figure class="picture">{shown._repr_svg_()}</figure>')
        elif hasattr(shown, "_repr_html_") and not is_class:
            html = shown._repr_html_()
            kind = "picture" if "<svg" in html else "shown"
            self.show(f'<figure class="{kind}">{html}</figure>')
        else:
            print(repr(shown), file=self)

    def warn(self, message: Warning, kind: type[Warning], *_: object) -> None:
        """Python's own form of a warning would put this computer's folders on the page."""
        self.show(text_block(f"{kind.__name__}: {message}", kind="output notice"))

    def show(self, html: str) -> None:
        if len(self.parts) < MOST_PARTS:
            self.add(html)
        elif not self.is_full:
            self.add(text_block(TOO_MANY))
            self.is_full = True

    def add_text(self, text: str) -> None:
        self.printed.write(text)

    def add(self, html: str) -> None:
        self.take_printed()
        self.parts.append(html)

    def take_printed(self) -> None:
        text = self.printed.getvalue()
        if text.strip():
            self.parts.append(text_block(text.rstrip().lstrip("\n")))
        self.printed = io.StringIO()

    def html(self) -> str:
        self.take_printed()
        return "\n".join(self.parts)


def first_names(source: str) -> dict[str, Any]:
    """What a file's first cell starts with. `source` is its path from the working folder."""
    return {"__name__": "__main__", "__file__": str(Path(source).absolute())}


def run(
    code: str, filename: str, names: dict[str, Any], results: Results, *, as_cell: bool = False
) -> None:
    """Run code among `names`. An error that it raises will say that it is in `filename`.

    A cell also shows the value of its last line, as in a notebook, unless a semicolon ends it.
    """
    with (
        redirect_stdout(results),
        redirect_stderr(results),
        # Pose as a notebook, so that .show() hands us its picture and writes no file.
        replaced(builtins, "get_ipython", lambda: SimpleNamespace(kernel=True)),
        replaced(builtins, "display", results.display),
        replaced(builtins, "input", refuse_input),
        replaced(warnings, "showwarning", results.warn),
        replaced(sys, "argv", [Path(names["__file__"]).name]),
    ):
        module = ast.parse(code, filename)
        if as_cell and ends_in_a_value(module, code):
            last = ast.Expression(module.body.pop().value)
        else:
            last = ast.parse("None", mode="eval")
        # Both are compiled first, so that nothing runs if either has a syntax error.
        statements, expression = compile(module, filename, "exec"), compile(last, filename, "eval")
        exec(statements, names)
        value = eval(expression, names)
        if value is not None:
            results.display(value)


def ends_in_a_value(module: ast.Module, code: str) -> bool:
    if not module.body or not isinstance(module.body[-1], ast.Expr):
        return False
    last = module.body[-1]
    line = code.split("\n")[last.end_lineno - 1].encode()  # Its offsets count bytes.
    return not line[last.end_col_offset :].lstrip().startswith(b";")


def refuse_input(prompt: str = "") -> str:
    raise EOFError("A page cannot ask for input. Write the value in the code instead.")


@contextmanager
def replaced(module: object, name: str, value: object) -> Iterator[None]:
    """Like unittest.mock.patch, which is slow to import in a browser."""
    contents = vars(module)
    original = {name: contents[name]} if name in contents else {}
    contents[name] = value
    try:
        yield
    finally:
        del contents[name]
        contents.update(original)
