"""Which files in a class's folder are hand-ins. Every other file is named, with the reason."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .work import code_suffix

ARCHIVES = {".zip", ".7z", ".rar", ".tar", ".gz", ".tgz"}
MADE_BY_PROGRAMS = {"__MACOSX", "__pycache__"}  # And so is any name that starts with a dot.


@dataclass
class HandIn:
    """What gets a line of marks."""

    path: Path
    has_own_folder: bool = False  # If so, the files beside it are not those of classmates.


@dataclass
class Skipped:
    path: Path
    reason: str


def find_hand_ins(paths: list[Path]) -> Iterator[HandIn | Skipped]:
    """A file that is named is a hand-in. A folder is searched, and so are its sub-folders."""
    for path in paths:
        if not path.is_dir():
            yield HandIn(path)
            continue
        for entry in sorted(path.iterdir()):
            found = list(search(entry, in_sub_folder=False))
            yield from found
            has_no_code = not any(isinstance(one, HandIn) for one in found)
            if entry.is_dir() and has_no_code and not is_made_by_a_program(entry):
                yield HandIn(entry)  # A student who handed in only a PDF still gets a line.


def search(path: Path, *, in_sub_folder: bool) -> Iterator[HandIn | Skipped]:
    if is_made_by_a_program(path):
        yield Skipped(path, "it is hidden, or was made by a program and not by a student")
    elif path.is_dir() and path.is_symlink():
        yield Skipped(path, "it is a link to a folder. To mark that folder, give its name")
    elif path.is_dir():
        try:
            entries = sorted(path.iterdir())
        except OSError as error:
            yield Skipped(path, f"it cannot be opened ({error.strerror})")
            return
        for entry in entries:
            yield from search(entry, in_sub_folder=True)
    elif may_hold_code(path):
        yield HandIn(path, has_own_folder=in_sub_folder)
    else:
        yield Skipped(path, "it is no .py or .ipynb file")


def may_hold_code(path: Path) -> bool:
    """An archive cannot be marked as it is, but it gets a line that says so."""
    return code_suffix(path) is not None or path.suffix.lower() in ARCHIVES


def is_made_by_a_program(path: Path) -> bool:
    """Such as macOS's ._mine.py, or Jupyter's .ipynb_checkpoints."""
    return path.name.startswith(".") or path.name in MADE_BY_PROGRAMS
