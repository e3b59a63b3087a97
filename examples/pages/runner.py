"""Run a cell, and give what it printed and showed as HTML. The builder and the page both use it."""

import builtins
import io
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from html import escape
from pathlib import Path
from types import SimpleNamespace
from typing import Any

MOST_LETTERS = 50_000  # A print in a long loop could otherwise freeze the page.
MOST_COLUMNS = 68  # What a phone can show in small letters. Wider text scrolls sideways instead.
CUT_SHORT = f"\n... and more. Only the first {MOST_LETTERS:,} characters are shown."


def text_block(text: str, kind: str = "output") -> str:
    """Printed text. The style sheet shrinks it until its longest line fits, if it ever can."""
    columns = max(len(line) for line in text.split("\n"))
    style = f' style="--columns:{columns}"' if columns <= MOST_COLUMNS else ""
    return f'<pre class="{kind}"{style} tabindex="0"><samp>{escape(text)}</samp></pre>'


class Results(io.TextIOBase):
    """What a cell prints and shows, in that order."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.printed = io.StringIO()

    def write(self, text: str) -> int:
        if self.printed.tell() <= MOST_LETTERS:
            self.printed.write(text)
        return len(text)

    def display(self, shown: Any) -> None:
        if hasattr(shown, "_repr_svg_"):
            self.add(f'<figure class="picture">{shown._repr_svg_()}</figure>')
        elif hasattr(shown, "_repr_html_"):
            self.add(f'<figure class="picture">{shown._repr_html_()}</figure>')
        else:
            print(repr(shown), file=self)

    def warn(self, message: Warning, kind: type[Warning], *_: object) -> None:
        """Python's own form of a warning would put this computer's folders on the page."""
        self.add(text_block(f"{kind.__name__}: {message}", kind="output notice"))

    def add(self, html: str) -> None:
        self.take_printed()
        self.parts.append(html)

    def take_printed(self) -> None:
        text = self.printed.getvalue()
        if len(text) > MOST_LETTERS:
            text = text[:MOST_LETTERS] + CUT_SHORT
        if text.strip():
            self.parts.append(text_block(text.rstrip().lstrip("\n")))
        self.printed = io.StringIO()

    def html(self) -> str:
        self.take_printed()
        return "\n".join(self.parts)


def first_names(source: str) -> dict[str, Any]:
    """What a file's first cell starts with. `source` is its path from the working folder."""
    return {"__name__": "__main__", "__file__": str(Path(source).absolute())}


def run(code: str, filename: str, names: dict[str, Any], results: Results) -> None:
    """Run code among `names`. An error that it raises will say that it is in `filename`."""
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
        exec(compile(code, filename, "exec"), names)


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
