"""Write the course in a folder. A file that we did not write, or that was edited, is left alone."""

import json
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

RECORD = ".course.json"  # The checksum of each file that the last build wrote.


class NotOurs(Exception):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is not as course.py wrote it. Move it, or use another folder.")


def checksum(content: bytes) -> str:
    return sha256(content).hexdigest()


def is_inside(folder: Path, name: str) -> bool:
    """Does the name lead straight into the folder, with no symbolic link or `..` on the way?"""
    path = folder.resolve() / name
    return path.resolve() == path and path.is_relative_to(folder.resolve())


def is_signed(page: Path) -> bool:
    """Version 0.3 kept no record. It ended each page with a checksum of its name and content."""
    content, _, signature = page.read_bytes().rpartition(b"<!-- course.py ")
    return signature == f"{checksum(page.name.encode() + content)} -->\n".encode()


def read_record(folder: Path) -> dict[str, str]:
    path = folder / RECORD
    if path.is_symlink():
        raise NotOurs(path)
    if not path.exists():
        return {}
    try:
        return dict(json.loads(path.read_bytes())["course.py wrote"])
    except (ValueError, KeyError, TypeError):
        raise NotOurs(path) from None


def our_files(folder: Path) -> set[str]:
    """The files that are still just as an earlier build left them."""
    record = read_record(folder)
    ours = set()
    for name in [*record, *(page.name for page in folder.glob("*.html"))]:
        path = folder / name
        if not is_inside(folder, name) or not path.is_file():
            continue
        if checksum(path.read_bytes()) == record.get(name) or is_signed(path):
            ours.add(name)
    return ours


def check_room(folder: Path, names: Iterable[str]) -> None:
    """Refuse if writing these names would harm anything."""
    folder.mkdir(parents=True, exist_ok=True)
    ours = our_files(folder)
    for name in names:
        path = folder / name
        if name not in ours and (path.exists() or not is_inside(folder, name)):
            raise NotOurs(path)


def replace_files(folder: Path, files: dict[str, bytes]) -> None:
    check_room(folder, files)
    for name in our_files(folder):  # Among them may be a lesson that has a new name now.
        (folder / name).unlink()
    record = {name: checksum(content) for name, content in files.items()}
    (folder / RECORD).write_text(json.dumps({"course.py wrote": record}, indent=1), "utf-8")
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
