"""What a teacher can change in the handout: add the week's tables, or leave out the solution."""

import re
from pathlib import Path

from .project import EXERCISES, MOST_MEGABYTES, name_of

SOLUTION = name_of(EXERCISES.with_name("solution.py"))
SECTION_IN_MARKDOWN = re.compile(r"^## The solutions\n.*?(?=^## |\Z)", re.MULTILINE | re.DOTALL)
SECTION_IN_HTML = re.compile(r"<h3>The solutions</h3>.*?(?=<h[23]>|</details>)", re.DOTALL)
LINKING_PARAGRAPH = re.compile(r'<p>(?:(?!</p>).)*href="solution\.py".*?</p>', re.DOTALL)


class BadTable(Exception):
    pass


def read_tables(paths: list[Path]) -> dict[str, bytes]:
    """Each goes by its name alone, like a file that a reader opens in a page."""
    tables = {}
    for path in paths:
        if not path.is_file():
            raise BadTable(f"There is no file {path}. Give --data once for each file.")
        if path.stat().st_size > MOST_MEGABYTES * 1_000_000:
            raise BadTable(f"{path} is over {MOST_MEGABYTES} MB, which is all that a page takes.")
        if path.name in tables:
            raise BadTable(f"Two tables are called {path.name}. Rename one.")
        if path.suffix.lower() in ("", ".html", ".py") or path.name == "PYODIDE-NOTICE.txt":
            raise BadTable(f"{path.name} could be taken for part of the course. Call it NAME.csv.")
        tables[path.name] = path.read_bytes()
    return tables


def without_solution(project: dict[str, bytes]) -> dict[str, bytes]:
    readme = SECTION_IN_MARKDOWN.sub("", EXERCISES.read_text("utf-8"))
    files = project | {name_of(EXERCISES): readme.encode()}
    return {name: content for name, content in files.items() if name != SOLUTION}


def without_solution_links(html: str) -> str:
    return LINKING_PARAGRAPH.sub("", SECTION_IN_HTML.sub("", html))
