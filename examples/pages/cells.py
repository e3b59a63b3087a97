"""Cut a lesson or the guide into cells of prose and of code, and run the code."""

import io
import re
from contextlib import redirect_stderr, redirect_stdout
from html import escape
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

LESSON_CODE = re.compile(r"^# %%(?! \[markdown\])[^\n]*\n(.*?)(?=^# %%|\Z)", re.M | re.DOTALL)
GUIDE_CODE = re.compile(r"^```python\n(.*?)^```$", re.M | re.DOTALL)


def read_cells(path: Path) -> list[tuple[str, str]]:
    """Pairs of some Markdown and the code that follows it. Either may be empty."""
    source = path.read_text("utf-8")
    if path.suffix == ".py":
        pieces = LESSON_CODE.split(source)
        prose = [re.sub(r"^# %%.*|^# ?", "", piece, flags=re.M) for piece in pieces[::2]]
    else:
        pieces = GUIDE_CODE.split(source)
        prose = pieces[::2]
    return list(zip(prose, [*pieces[1::2], ""]))


def run(code: str, path: Path, names: dict[str, Any]) -> str:
    """Run code among `names`, and give as HTML what it printed and showed, in that order."""
    above = path.read_text("utf-8").partition(code)[0]
    in_place = "\n" * above.count("\n") + code  # So that an error names the file's own line.
    printed, parts = io.StringIO(), []

    def take_printed() -> None:
        if text := printed.getvalue().rstrip():
            parts.append(f'<pre class="output" tabindex="0"><samp>{escape(text)}</samp></pre>')
        printed.seek(0)
        printed.truncate()

    def display(shown: Any) -> None:
        take_printed()
        html = shown._repr_svg_() if hasattr(shown, "_repr_svg_") else shown._repr_html_()
        parts.append(f'<figure class="picture">{html}</figure>')

    with (
        # Pose as a notebook, so that .show() hands us its picture and writes no file.
        patch("builtins.get_ipython", lambda: SimpleNamespace(kernel=True), create=True),
        patch("builtins.display", display, create=True),
        # Python's own form of a warning would put this computer's folders on the page.
        patch("warnings.showwarning", lambda text, kind, *_: print(f"{kind.__name__}: {text}")),
        patch("sys.argv", [path.name]),
        redirect_stdout(printed),
        redirect_stderr(printed),
    ):
        exec(compile(in_place, path, "exec"), names)
    take_printed()
    return "\n".join(parts)
