"""The students in a class's folder, and which of their files to mark."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from .verdicts import FOLDER, SOLUTION

# What a course site puts in front of the name of a student's file or folder.
MOODLE = re.compile(r"(?!\._)(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?")
CANVAS = re.compile(
    r"(?!\._)(?P<name>.+?)(_LATE|_late)?_(?P<id>\d+)_(\d{3,}_|(?=(text|link)\.html$))"
)

CODE = re.compile(r"\.(py|ipynb)(\.txt|\.json)?$|(?<=mine)\.txt$", re.IGNORECASE)
ARCHIVE = re.compile(r"\.(zip|7z|rar|tar|gz|tgz)$", re.IGNORECASE)
MADE_BY_A_PROGRAM = re.compile(r"\.\S.*|__MACOSX|__pycache__|site-packages|node_modules")
OUR_PACKAGES = ["logreg_scratch", "marking", "pages", "tests"]
OURS = "it is the course's own code"


@dataclass
class Student:
    name: str
    id: str
    place: Path  # Their folder, or their first file.
    files: dict[Path, str] = field(default_factory=dict)  # Each, with any reason to skip it.

    def code(self) -> list[Path]:
        return [file for file, reason in self.files.items() if not reason]


def find_students(paths: list[Path], reports: Path | None) -> tuple[list[Student], dict[Path, str]]:
    """The students, and the files that are nobody's, each with the reason to skip it."""
    owners: dict[object, Student] = {}
    for path in paths:
        for entry in sorted(path.iterdir()) if path.is_dir() else [path]:
            for file, reason in search(entry, entry):
                found = owner(file, entry)
                if file == path and reason != OURS and not found.id:
                    reason = ""  # A file that is given by name is marked, whatever its ending.
                key = found.place.parent, found.id or found.name
                owners.setdefault(key, found).files[file] = reason

    # An export's own folder is no student, and nor is the folder of reports.
    not_students = {up.resolve() for one in owners.values() if one.id for up in one.place.parents}
    not_students.add(reports.resolve() if reports else None)
    students, strays = [], {}
    for one in owners.values():
        has_code = one.code() or OURS in one.files.values()
        has_folder = one.place.is_dir() and one.place.resolve() not in not_students
        if has_code or ((one.id or has_folder) and not MADE_BY_A_PROGRAM.fullmatch(one.name)):
            students.append(one)
        else:
            strays |= one.files
    return students, strays


def owner(file: Path, entry: Path) -> Student:
    """Whose file is this? A course site's names tell. Failing those, each entry is one student."""
    inward = [*reversed(file.parents), file]
    for site, places in (MOODLE, inward), (CANVAS, inward[inward.index(entry) :]):
        for place in places:
            if match := site.match(place.name):
                return Student(match["name"], match["id"], place)
    return Student(CODE.sub("", ARCHIVE.sub("", entry.name)), "", entry)


def own_name(file: Path) -> str:
    """What the student called the file, and so what their other files import it as."""
    match = MOODLE.match(file.name) or CANVAS.match(file.name)
    rest = file.name[match.end() :] if match else ""
    return rest if CODE.search(rest) else file.name


def search(path: Path, entry: Path) -> Iterator[tuple[Path, str]]:
    """All that lies here, each with the reason to skip it, which is "" for what may hold code."""
    if MADE_BY_A_PROGRAM.fullmatch(path.name):
        yield path, "it is hidden, or was made by a program and not by a student"
    elif not path.is_dir():
        if CODE.search(path.name) or ARCHIVE.search(path.name):
            yield path, OURS if is_ours(path, entry) else ""
        else:
            yield path, "it is no .py or .ipynb file"
    elif path.is_symlink():
        yield path, "it is a link to a folder. To mark that folder, give its name"
    elif not os.access(path, os.R_OK | os.X_OK) or not any(path.iterdir()):
        yield path, "it is empty, or cannot be opened"
    else:
        for inner in sorted(path.iterdir()):
            yield from search(inner, entry)


def is_ours(file: Path, entry: Path) -> bool:
    """The course's code is known by its place, so it may be edited, or be of another version.

    But starter.py and solution.py may hold a student's answers. Those are known by their words.
    """
    words = text_of(file).split()
    if words and words in (text_of(FOLDER / "starter.py").split(), text_of(SOLUTION).split()):
        return True
    if "mine" in file.name.lower():
        return False
    folders = [folder for folder in file.parents if folder.is_relative_to(entry)]
    if any(one.name in OUR_PACKAGES and (one / "__init__.py").is_file() for one in folders):
        return True
    is_lesson = file.parent.name == "examples" and (FOLDER.parent / file.name).is_file()
    return is_lesson or file.parts[-2:] == ("exercises", "check.py")


def text_of(file: Path) -> str:
    """The text of a script or a notebook. Marking says what is wrong with any other file."""
    if file.is_file() and not ARCHIVE.search(file.name):
        with suppress(OSError):
            return file.read_text("utf-8-sig", errors="replace")
    return ""
