"""Our sources link to one another's files, as suits GitHub. Make them link to pages instead."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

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
from .runtime import data_address

PAGE_NAMES = {
    SYLLABUS: "index.html",
    EXERCISES: "exercises.html",
    EXERCISES.parent: "exercises.html",
    YOUR_DATA: "your_data.html",
    GUIDE: "guide.html",
    REFERENCE: "reference.html",
    CREDITS: "data.html",
    **{lesson: f"{lesson.stem}.html" for lesson in LESSONS},
}
NUMBERED_LESSONS = {int(lesson.name[:2]): lesson for lesson in LESSONS}

LINK = re.compile(r'<a href="(?P<target>[^"#:]+)(?P<fragment>#[^"]*)?">(?P<words>.*?)</a>')
MENTION = re.compile(
    r"<(?P<not_prose>a|pre|figure|math|h\d|summary)\b.*?</(?P=not_prose)>"
    r"|<code>(?P<file>[^<]*)</code>"
    r"|<[^>]*>"
    r"|(?P<lessons>\b[Ll]esson \d+\b|\b[Ll]essons \d+(?:(?:,|,? and|,? or| to) \d+)*\b)",
    re.DOTALL,
)


class Links:
    """The links among these files, which are those that are handed out."""

    def __init__(self, files: Iterable[Path]) -> None:
        self.files = set(files)
        self.folders = {path.parent for path in self.files if path.suffix == ".py"}

    def page_name(self, path: Path) -> str | None:
        """Each document, module and folder of modules that is handed out can have a page."""
        if path in PAGE_NAMES and path.exists():
            return PAGE_NAMES[path]
        if path in self.folders or (path in self.files and path.suffix in (".py", ".md")):
            return name_of(path).replace("/", "-").replace(".", "-") + ".html"
        return None

    def link_mentions(self, html: str, source: Path) -> str:
        """Make a link of "lesson 4", and of the path of a file that is handed out."""

        def link(path: Path | None, words: str) -> str:
            if path not in self.files or path == source:
                return words
            return f'<a href="{Path(os.path.relpath(path, source.parent)).as_posix()}">{words}</a>'

        def link_lesson(match: re.Match[str]) -> str:
            return link(NUMBERED_LESSONS.get(int(match[1])), match[0])

        def link_mention(match: re.Match[str]) -> str:
            if match["lessons"]:
                return re.sub(r"(?:[Ll]esson )?(\d+)", link_lesson, match[0])
            if match["file"]:
                beside = source.parent / match["file"]
                return link(beside if beside in self.files else ROOT / match["file"], match[0])
            return match[0]

        return MENTION.sub(link_mention, html)

    def linked_sources(self, html: str, source: Path) -> list[Path]:
        """What this page links to that needs a page of its own."""
        paths = [(source.parent / match["target"]).resolve() for match in LINK.finditer(html)]
        return [path for path in paths if self.page_name(path)]

    def to_pages(self, html: str, source: Path) -> str:
        """A link to what the folder does not hold becomes plain words."""

        def link(match: re.Match[str]) -> str:
            path = (source.parent / match["target"]).resolve()
            if name := self.page_name(path):
                return f'<a href="{name}{match["fragment"] or ""}">{match["words"]}</a>'
            if path in self.files:
                return f'<a href="{name_of(path)}">{match["words"]}</a>'
            return match["words"]

        return LINK.sub(link, html)


def embed_pictures(html: str, source: Path) -> str:
    def picture(match: re.Match[str]) -> str:
        svg = (source.parent / match[1]).read_bytes()
        return f'<img src="{data_address(svg, "image/svg+xml")}"'

    return re.sub(r'<img src="([^":]*)"', picture, html)
