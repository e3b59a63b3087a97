"""What surrounds a page's content: its style and scripts, the contents list, previous and next."""

import json
import re
from html import escape, unescape
from itertools import groupby
from pathlib import Path

from .contents import Page
from .menu import OPENER, files_menu
from .project import MOST_MEGABYTES, name_of

HERE = Path(__file__).parent
COURSE = "Logistic regression from scratch"
STYLE_SHEETS = [
    "page.css",
    "navigation.css",
    "code.css",
    "exercises.css",
    "report.css",
    "front.css",
]
EDITING = ["sources.js", "editor-sources.js", "codemirror.js", "editor.js"]
RUNNING = ["page.js", "status.js", *EDITING, "files.js", "python.js", "saving.js"]
SCRIPTS = {
    "front": ["showpiece.js"],
    "exercises": [*RUNNING, "mine.js", "exercises.js"],
    "lesson": [*RUNNING, "cells.js", "earlier.js"],
    "guide": [*RUNNING, "cells.js", "earlier.js"],
    "document": [*RUNNING, "cells.js", "earlier.js"],
    "report": [*RUNNING, "cells.js", "arranging.js", "earlier.js", "pickers.js"],
    "listing": [],
}
NO_SCRIPTS = """<p id="no-scripts">This page's scripts are not running, so its code cannot be edited
or run. Some course sites allow none in a preview. Download the course's folder, and open index.html
from your own disk, in a browser that allows JavaScript.</p>"""


def assets() -> dict[str, bytes]:
    """A page on disk may not read its own style, so saved results get that from a script."""
    paths = [*HERE.glob("assets/*.css"), *HERE.glob("assets/*.js")]
    files = {f"assets/{path.name}": path.read_bytes() for path in sorted(paths)}
    style = "".join(files[f"assets/{name}"].decode() for name in STYLE_SHEETS)
    files["assets/style-sheets.js"] = f"const STYLE_SHEETS = {json.dumps(style)};\n".encode()
    return files


def whole_page(page: Page, pages: list[Page], tables: list[str]) -> str:
    listed = [other for other in pages if other.group is not None]
    main, sections = with_anchors(page.html)
    main = re.sub(r"<h1>(\d+)\. ", r'<h1><span class="eyebrow">Lesson \1</span> ', main)
    runs_code = '<div class="code">' in main
    scripts = ["fitting.js", *(SCRIPTS[page.kind] if runs_code or page.kind == "front" else [])]
    form = (HERE / "page.html").read_text("utf-8")
    return form.format(
        title=COURSE if page.kind == "front" else f"{title(page)} · {COURSE}",
        kind=page.kind,
        source=escape(name_of(page.source)),
        name=escape(page.name.removesuffix(".html")),
        megabytes=MOST_MEGABYTES,
        styles="\n".join(f'<link rel="stylesheet" href="assets/{name}">' for name in STYLE_SHEETS),
        files_button=OPENER if runs_code else "",
        files=files_menu(page.kind, tables) + NO_SCRIPTS if runs_code else "",
        scripts="\n".join(f'<script defer src="assets/{name}"></script>' for name in scripts),
        turns=turns(page, listed),
        main=main,
        sections=sections,
        contents=contents_list(page, listed, sections),
    )


def plain(html: str) -> str:
    """The words without their tags. They stay escaped."""
    return re.sub(r"<[^>]*>", "", html)


def title(page: Page) -> str:
    heading = re.search(r"<h1>(.*?)</h1>", page.html)
    return plain(heading[1]) if heading else page.source.name


def with_anchors(html: str) -> tuple[str, str]:
    """Name each section as GitHub does, so that a link suits both. Also give a list of them."""
    anchors = ["contents", "status", "turns", *re.findall(r' id="([^"]*)"', html)]
    items = ""
    for tag, words in re.findall(r"<(h[23])>(.*?)</\1>", html):
        stem = re.sub(r"[^\w -]", "", unescape(plain(words))).lower().replace(" ", "-")
        anchor = f"{stem}-{anchors.count(stem)}" if stem in anchors else stem
        anchors.append(stem)
        html = html.replace(f"<{tag}>{words}<", f'<{tag} id="{anchor}">{words}<', 1)
        items += f'<li class="{tag}"><a href="#{anchor}">{plain(words)}</a></li>\n'
    return html, f"<ul>{items}</ul>" if items else ""


def turns(page: Page, listed: list[Page]) -> str:
    if page not in listed:
        return ""
    links = ""
    place = listed.index(page)
    for rel, word, other in ("prev", "Previous", place - 1), ("next", "Next", place + 1):
        if other in range(len(listed)):
            words = f"<b>{word}</b> <span>{title(listed[other])}</span>"
            links += f'<a rel="{rel}" href="{listed[other].name}">{words}</a>\n'
    return links


def contents_list(page: Page, listed: list[Page], sections: str) -> str:
    html = ""
    for heading, group in groupby(listed, key=lambda other: other.group):
        items = ""
        for other in group:
            if other is page:
                link = f'<a href="{other.name}" aria-current="page">{title(other)}</a>'
                items += f"<li>{link}{'' if page.kind == 'front' else sections}</li>\n"
            else:
                items += f'<li><a href="{other.name}">{title(other)}</a></li>\n'
        if heading:
            html += f"<p>{escape(heading)}</p>\n"
        html += f"<ul>{items}</ul>\n"
    return html
