"""The lessons' order, groups and questions, as the tables in examples/README.md give them."""

import re
from dataclasses import dataclass
from pathlib import Path

from .project import LESSONS, SYLLABUS

SECTION = re.compile(r"^##+ (.+)\n((?:(?!##).*\n)*)", re.MULTILINE)
ROW = re.compile(
    r"^\| \[(?P<title>[^]]+)\]\((?P<file>\d\d_\w+\.py)\) \|(?P<question>[^|]*)\|(?P<rest>.*)",
    re.MULTILINE,
)
PICTURE = re.compile(r"!\[[^]]*\]\(([^)]+)\)")


@dataclass
class Entry:
    lesson: Path
    title: str
    question: str
    pictures: list[Path]


@dataclass
class Group:
    heading: str
    introduction: str
    entries: list[Entry]


def read_syllabus() -> list[Group]:
    """A lesson that no table lists comes last, so that your own needs no more than its file."""
    groups = []
    for heading, text in SECTION.findall(SYLLABUS.read_text("utf-8")):
        entries = [read_entry(row) for row in ROW.finditer(text)]
        entries = [entry for entry in entries if entry.lesson in LESSONS]
        if entries:
            groups.append(Group(heading, text.partition("\n|")[0], entries))
    listed = [entry.lesson for group in groups for entry in group.entries]
    others = [Entry(lesson, lesson.stem, "", []) for lesson in LESSONS if lesson not in listed]
    if others:
        groups.append(Group("More lessons", "", others))
    return groups


def read_entry(row: re.Match[str]) -> Entry:
    pictures = [SYLLABUS.parent / name for name in PICTURE.findall(row["rest"])]
    return Entry(SYLLABUS.parent / row["file"], row["title"], row["question"].strip(), pictures)
