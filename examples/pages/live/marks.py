"""Mark the exercises' page with the real checker. `boxes` holds each box's part of mine.py."""

import ast
import linecache
import sys
from collections.abc import Iterator
from pathlib import Path

sys.path.append(str(Path("examples/exercises").absolute()))

from check import check
from marking.exercises import mark_each
from marking.report import describe_failure, describe_mark
from marking.trials import Borrowed, Failure
from marking.work import load_work

from ..runner import Results, first_names, run, text_block
from .errors import attempt, error_block

MINE = Path("mine.py")
SECONDS = 5.0  # For one call. A browser's Python is slower than a terminal's, and Stop is at hand.

News = dict[str, object]


def mark(boxes: dict[str, str], last: str | None) -> Iterator[News]:
    """Yield a verdict on each exercise from the first to `last`, or on all if that is None.

    A box that is not valid Python is left blank, so that the others can still be marked.
    """
    errors = {}
    source = ""
    for name, code in boxes.items():
        try:
            # Given the file's name, Python would quote the line from the last version on disk.
            ast.parse("\n" * source.count("\n") + code)
        except SyntaxError as error:
            error.filename = MINE.name
            errors[name] = error
            code = "\n" * code.count("\n")
        source += code
    for name, error in errors.items():
        yield {
            "name": name,
            "state": "invalid",
            "html": heading("Not valid Python") + error_block(error),
        }

    save(source)
    functions, trouble = load_work(MINE, SECONDS)
    for name, failure in mark_each(functions, SECONDS):
        if name not in errors:
            news = verdict(name, failure)
            if trouble and name == last:
                news["html"] += text_block(describe_failure(trouble, MINE.name), "output error")
            yield news
        if name == last:
            return


def verdict(name: str, failure: Failure | None) -> News:
    _, _, words = describe_mark(name, failure).partition(name)
    html = heading(words.strip().capitalize())
    if failure is None:
        return {"name": name, "state": "right", "html": html}
    html += text_block(describe_failure(failure, MINE.name), "output advice")
    is_untried = failure.unwritten and not isinstance(failure, Borrowed)
    return {"name": name, "state": "unwritten" if is_untried else "wrong", "html": html}


def heading(words: str) -> str:
    return f'<p class="verdict">{words}</p>'


def mark_whole(boxes: dict[str, str]) -> Iterator[News]:
    """What the checker prints in a terminal, which ends with the run on the penguins."""
    save("".join(boxes.values()))
    results = Results()
    names = first_names(MINE.name) | {"check": check}
    run(f"check({MINE.name!r}, {SECONDS})", "<checker>", names, results)
    yield {"html": results.html()}


def run_whole(boxes: dict[str, str]) -> Iterator[News]:
    """Do what `python mine.py` does."""
    source = "".join(boxes.values())
    save(source)
    html, _ = attempt(source, MINE.name, first_names(MINE.name))
    yield {"html": html}


def save(source: str) -> None:
    MINE.write_text(source, "utf-8")
    linecache.clearcache()  # Or an error would quote the lines of the last version.
