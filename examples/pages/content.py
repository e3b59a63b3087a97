"""What each page says: its prose with the links mended, its code, and what that code shows."""

import re
import warnings
from base64 import b64encode
from pathlib import Path

from .cells import read_cells, run
from .highlight import code_block
from .markdown import render

ROOT = Path(__file__).resolve().parents[2]
SYLLABUS, GUIDE = ROOT / "examples" / "README.md", ROOT / "logreg_scratch" / "README.md"
LESSONS = sorted(ROOT.glob("examples/[0-9][0-9]_*.py"))
PAGES = {SYLLABUS: "index.html", **{p: f"{p.stem}.html" for p in LESSONS}, GUIDE: "guide.html"}
NOT_RUN = "<p><em>Not run here, since these pages do without the Pima table.</em></p>"


def modules() -> list[tuple[str, str]]:
    """The number and the file name of each module in the guide's table."""
    return re.findall(r"^\| (\d) \| \[(\w+\.py)\]", GUIDE.read_text("utf-8"), re.M)


def content(source: Path) -> str:
    """The syllabus, a lesson or the guide, as HTML."""
    names = {"__name__": "__main__", "__file__": str(source)}
    parts = []
    with warnings.catch_warnings():  # A filter that one lesson sets must not reach the next.
        for prose, code in read_cells(source):
            parts.append(mend_links(render(prose), source))
            if code.strip():
                parts.append(code_block(code.strip("\n")))
                needs_pima = source == GUIDE and "load_pima" in code
                parts.append(NOT_RUN if needs_pima else run(code, source, names))
    html = "\n".join(parts)
    return with_modules(html) if source == GUIDE else html


def with_modules(html: str) -> str:
    """Show each module at the end of the guide's section with the same number."""
    for number, name in modules():
        section = re.search(rf"<h3>{number}\. .*?(?=<h[23]>|\Z)", html, re.DOTALL)
        if not section:
            raise ValueError(f"The guide has no section '### {number}.' in which to show {name}.")
        code = code_block((GUIDE.parent / name).read_text("utf-8"))
        figure = f'<figure id="{name}"><figcaption>{name}</figcaption>{code}</figure>\n'
        html = html[: section.end()] + figure + html[section.end() :]
    return html


def mend_links(html: str, source: Path) -> str:
    """Embed the pictures. A link to what the pages do not hold becomes plain words."""
    addresses = PAGES | {GUIDE.parent / name: f"guide.html#{name}" for _, name in modules()}

    def link(match: re.Match[str]) -> str:
        target, fragment, words = match.groups()
        path = (source.parent / target).resolve() if target else source
        if path in addresses:
            return f'<a href="{addresses[path]}{fragment}">{words}</a>'
        if "://" in target or path.name in words:
            return words
        return f"{words} (<code>{path.relative_to(ROOT).as_posix()}</code>)"

    def picture(match: re.Match[str]) -> str:
        svg = (source.parent / match[1]).read_bytes()
        return f'<img src="data:image/svg+xml;base64,{b64encode(svg).decode()}"'

    html = re.sub(r'<a href="([^"#]*)([^"]*)">(.*?)</a>', link, html)
    return re.sub(r'<img src="([^"]*)"', picture, html)
