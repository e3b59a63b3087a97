"""Which pages there are: the course in reading order, and then whatever those pages link to."""

import re
from dataclasses import dataclass
from pathlib import Path

from .exercises import exercises_page
from .front import front_page
from .guide import guide_page
from .handout import SOLUTION, without_solution_links
from .links import Links, embed_pictures
from .markdown import render
from .modules import module_page
from .notebook import notebook
from .project import (
    CREDITS,
    EXERCISES,
    GUIDE,
    LESSONS,
    REFERENCE,
    ROOT,
    SYLLABUS,
    YOUR_DATA,
    name_of,
)
from .report import report_page
from .syllabus import Group, read_syllabus

PIMA_SECTION = re.compile(r"^## pima.*?(?=^## |\Z)", re.MULTILINE | re.DOTALL | re.IGNORECASE)


class BuildError(Exception):
    pass


@dataclass
class Page:
    name: str
    source: Path
    group: str | None  # Its heading in the contents list. With none, only links lead to it.
    kind: str  # For the style sheet and the scripts.
    html: str  # It has one <h1>.


def all_pages(project: list[str], tables: list[str]) -> list[Page]:
    """These are the names of the project's files that are handed out, and of a teacher's tables."""
    links = Links(ROOT / name for name in project)
    syllabus = read_syllabus()
    groups = {SYLLABUS: ""}
    for group in syllabus:
        groups |= {entry.lesson: group.heading for entry in group.entries}
    for source in EXERCISES, YOUR_DATA, GUIDE, REFERENCE:
        if source in links.files:
            groups[source] = "Beside the lessons"

    pages = []
    sources = list(groups)
    for source in sources:  # The list grows as links are found.
        if source in groups:
            print(f"{len(pages) + 1:2}/{len(groups)} {links.page_name(source)}", flush=True)
        try:
            kind, html = content(source, syllabus, tables)
        except (Exception, SystemExit) as error:
            raise BuildError(f"{name_of(source)} failed, so no page was written.") from error
        if source == EXERCISES and SOLUTION not in project:
            html = without_solution_links(html)
        html = links.link_mentions(html, source)
        for linked in links.linked_sources(html, source):
            if links.page_name(linked) not in map(links.page_name, sources):
                sources.append(linked)
        html = embed_pictures(links.to_pages(html, source), source)
        pages.append(Page(links.page_name(source), source, groups.get(source), kind, html))
    return pages


def content(source: Path, syllabus: list[Group], tables: list[str]) -> tuple[str, str]:
    """What kind of page this source makes, and what it says."""
    if source == SYLLABUS:
        return "front", front_page(syllabus)
    if source in LESSONS:
        return "lesson", notebook(source) + where_to_find(source)
    if source == EXERCISES:
        return "exercises", exercises_page()
    if source == YOUR_DATA:
        return "report", report_page(tables)
    if source == GUIDE:
        return "guide", guide_page()
    if source == REFERENCE:
        return "document", notebook(source)
    if source == CREDITS:
        return "document", render(PIMA_SECTION.sub("", source.read_text("utf-8")))
    if source.suffix == ".md":
        return "document", render(source.read_text("utf-8"))
    return "listing", module_page(source)


def where_to_find(lesson: Path) -> str:
    link = f'<a download href="{name_of(lesson)}">{name_of(lesson)}</a>'
    return f'\n<p class="aside">This lesson is also a Python file in this folder: {link}.</p>'
