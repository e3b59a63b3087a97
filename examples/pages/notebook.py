"""A lesson or a document as HTML: its prose, its code, and what that code shows."""

import re
import sys
import warnings
from html import escape, unescape
from pathlib import Path

from .cells import Cell, read_cells
from .highlight import code_block
from .markdown import render
from .project import ROOT, name_of
from .runner import Results, first_names, run

IMPORTED = re.compile(r"^(?:from|import) (\w+)", re.MULTILINE)
TRY = re.compile(r"<p><strong>Try\.</strong>(.*?)</p>")
TABLES_OUTSIDE_THE_LIBRARY = ["examples/sentences.tsv", "examples/exercises/tidy-penguins.csv"]
TABLE_WRITER = """\
# The code below reads this table of the course. If it is not there, it is written.
from pathlib import Path

if not Path("{name}").exists():
    Path("{name}").parent.mkdir(parents=True, exist_ok=True)
    Path("{name}").write_text(
{lines}        , encoding="utf-8"
    )"""


def notebook(source: Path, *, movable: bool = False) -> str:
    """If it is `movable`, its prose comes in blocks that the reader can edit, like its cells."""
    names = first_names(name_of(source))
    cells = read_cells(source)
    parts = [table_writers(cells)]
    above: list[Cell] = []
    with warnings.catch_warnings():  # A filter that one lesson sets must not reach the next.
        for cell in cells:
            if movable:
                parts.append(movable_prose(cell.prose))
            else:
                parts.append(for_downloads(cell.prose) + link_tries(render(cell.prose), above))
            if not cell.code:
                continue
            if source.suffix == ".md" and (needed := lacking(cell.code)):
                parts.append(for_downloads(f"```python\n{cell.code}\n```") + code_block(cell.code))
                parts.append(f'<p class="aside">Not run here, since it needs {needed}.</p>')
                continue
            results = Results()
            in_place = "\n" * cell.lines_above + cell.code  # An error names the file's own line.
            run(in_place, str(source), names, results, as_cell=True)
            above.append(cell)
            parts.append(cell_html(cell, len(above), results.html()))
    return "\n".join(parts)


def for_downloads(prose: str) -> str:
    """The Markdown, unseen, for the notebook or the script that a reader may download."""
    return f'<template data-words="{escape(prose.strip())}"></template>' if prose.strip() else ""


def movable_prose(prose: str) -> str:
    """The page's title stays where it is."""
    html = ""
    if title := re.match(r"\s*# .*", prose):
        html = for_downloads(title[0]) + render(title[0])
        prose = prose[title.end() :]
    if prose.strip():
        words = f'<div class="set">{render(prose)}</div>'
        html += f'<div class="words" data-words="{escape(prose.strip())}">{words}</div>'
    return html


def table_writers(cells: list[Cell]) -> str:
    """A download leaves the course's folder behind, so it brings along the tables that it names."""
    html = ""
    for name in TABLES_OUTSIDE_THE_LIBRARY:
        if any(f'"{name}"' in cell.code for cell in cells):
            lines = (ROOT / name).read_text("utf-8").splitlines(keepends=True)
            code = TABLE_WRITER.format(
                name=name, lines="".join(f"        {line!r}\n" for line in lines)
            )
            html += f'<template data-code="{escape(code)}"></template>'
    return html


def lacking(code: str) -> str | None:
    """What this example needs that the pages do without."""
    if "load_pima" in code:
        return "the Pima table"
    packages = set(IMPORTED.findall(code)) - sys.stdlib_module_names - {"logreg_scratch"}
    return " and ".join(sorted(packages)) or None


def cell_html(cell: Cell, number: int, results: str) -> str:
    """The script turns the code into an editor. A chore's code is folded, but not its results."""
    code = f'<div class="code">{code_block(cell.code)}</div>'
    if cell.is_chore:
        words = "The code behind this" if results else "Set-up code"
        code = f'<details class="chore"><summary>{words}</summary>{code}</details>'
    return f'<div class="cell" id="cell-{number}">{code}<div class="results">{results}</div></div>'


def link_tries(html: str, above: list[Cell]) -> str:
    """Give each Try a link to the cell that it is about."""

    def with_link(match: re.Match[str]) -> str:
        quotes = [unescape(quote) for quote in re.findall(r"<code>(.*?)</code>", match[1])]
        number, line = find_place(quotes, above)
        link = f'<a class="button" href="#cell-{number}" data-line="{line}">Go to the code</a>'
        return f'<div class="try">{match[0]}{link}</div>'

    return TRY.sub(with_link, html) if above else html


def find_place(quotes: list[str], cells: list[Cell]) -> tuple[int, int]:
    """The cell and the line that a Try is about, each counted from 1.

    That is where its first quote is assigned, or else last used. If no cell has any of its quotes,
    it is the end of the last cell that is no chore.
    """
    numbered = list(enumerate(cells, start=1))
    shown = [(number, cell) for number, cell in numbered if not cell.is_chore]
    chores = [(number, cell) for number, cell in numbered if cell.is_chore]
    for quote in map(re.escape, quotes):
        for pattern in rf"^{quote} = ", rf"(?<!\w){quote}(?!\w)":
            for number, cell in reversed(chores + shown):
                for line, text in reversed(list(enumerate(cell.code.split("\n"), start=1))):
                    if re.search(pattern, text):
                        return number, line
    number, cell = (shown or chores)[-1]
    return number, len(cell.code.split("\n"))
