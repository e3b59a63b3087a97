"""A table of marks for several students, as CSV that a spreadsheet can open."""

import codecs
import csv
import errno
import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from .apart import mark_apart
from .exercises import EXERCISES
from .hand_ins import HandIn, Skipped, may_hold_code
from .report import printable

HEADER = ["file", *EXERCISES, "right", "note"]
# A formula starts with -, =, + or @, or with the full-width form of one. Some spreadsheets split a
# line at semicolons, so it can start after one of those too. The library's predictions have the
# same rule, but this folder must work without the library.
BEFORE_A_FORMULA = re.compile(r'(^|;)(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])')
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def lines_of_marks(found: list[HandIn | Skipped], seconds: float) -> Iterator[list[str]]:
    """The header, and a line for each hand-in. What is skipped or gives trouble is named, too."""
    yield HEADER
    for one in found:
        if isinstance(one, Skipped):
            warn(f"{one.path}: Skipped, because {one.reason}.")
            continue
        marks = mark_apart(one, seconds)
        right = sum(marks.points)
        if marks.trouble:
            warn(f"{one.path}: {marks.trouble} It has {right} of {len(EXERCISES)} right.")
        note = f"{marks.trouble} {marks.mistakes}".strip()
        yield [as_text(str(one.path)), *map(str, marks.points), str(right), as_text(note)]


def warn(text: str) -> None:
    print(spelled_out(text), file=sys.stderr)


def spelled_out(text: str) -> str:
    """The text with an escape code for each character that could act on a terminal."""
    return UNPRINTABLE.sub(lambda match: ascii(match[0]).strip("'"), text)


def as_text(cell: str) -> str:
    """A spreadsheet would run =1+1.py as a formula. After an apostrophe, it is text."""
    return spelled_out(BEFORE_A_FORMULA.sub(r"\1'", cell))


def print_marks(lines: Iterator[list[str]]) -> None:
    """Print each line as soon as it is known."""
    table = csv.writer(sys.stdout, lineterminator="\n")
    for line in lines:
        table.writerow(map(printable, line))
        sys.stdout.flush()


def save_marks(lines: Iterator[list[str]], path: Path) -> None:
    """Write a draft, and swap it in once it is whole. Until then, earlier marks stay as they are.

    The draft is opened first, so that a path that cannot be written is refused before the marking.
    """
    if path.exists() and not path.is_file():  # A device or a pipe must not be replaced.
        write_for_excel(lines, path)
        return
    if path.exists() and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "The file is read-only")
    path = path.resolve()
    draft = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        write_for_excel(lines, draft)
        if path.exists():
            shutil.copymode(path, draft)  # Marks that were private stay private.
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_for_excel(lines: Iterator[list[str]], path: Path) -> None:
    """Excel takes a file as UTF-8 only if it starts with a byte-order mark, as utf-8-sig does."""
    with open(path, "w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(lines)


def would_lose_work(output: Path, found: list[HandIn | Skipped]) -> bool:
    """Is this path some code, or any other file that was handed in? Earlier marks are neither."""
    if not output.is_file():
        return False
    handed_in = any(one.path.is_file() and output.samefile(one.path) for one in found)
    if not handed_in and not may_hold_code(output):
        return False
    with open(output, "rb") as file:
        first_line = file.readline().removeprefix(codecs.BOM_UTF8)
    return not first_line.startswith(b"file,load_csv,")
