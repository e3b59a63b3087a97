"""Write a class's marks and reports. Only what the checker itself wrote is ever replaced."""

import csv
import os
import re
import shutil
import zlib
from pathlib import Path

from .classroom import HEADER, Marked
from .hand_ins import Student, text_of
from .report import full_report

SIGNATURE = "\n\nMarked by check.py. Checksum: "


class Refusal(Exception):
    """The command cannot do as it was told. The message says why, and what to do."""


def require_room_for_marks(path: Path) -> None:
    """Refuse now, and not after the marking. Excel may have saved earlier marks its own way."""
    if path.exists():
        columns = set(re.findall(r"\w+", text_of(path).partition("\n")[0]))
        is_empty = path.is_file() and path.stat().st_size == 0
        if not is_empty and not {"file", "right"} <= columns <= set(HEADER):
            raise Refusal(
                f"{path} holds something other than earlier marks alone, which would be lost. "
                "Give --output another name."
            )
    try:
        if path.exists():
            path.open("a").close()
        draft = draft_of(path)
        draft.touch()
        draft.unlink()
    except OSError as error:
        raise Refusal(
            f"The marks could not be written to {path}: {error.strerror}. "
            "If it is open in Excel, close it. Otherwise give --output another path."
        ) from None


def draft_of(path: Path) -> Path:
    return path.resolve().with_name(f"{path.stem}-{os.urandom(3).hex()}.csv")


def save_marks(lines: list[list[str]], path: Path) -> None:
    """Write a draft, and swap it in once it is whole. If the swap fails, the draft is kept."""
    draft = draft_of(path)
    try:
        # Excel takes a file as UTF-8 only if it starts with a byte-order mark, as utf-8-sig does.
        with open(draft, "w", encoding="utf-8-sig", newline="") as file:
            if path.exists():
                shutil.copymode(path, draft)  # Marks that were private stay private.
            csv.writer(file).writerows(lines)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
    try:
        draft.replace(path.resolve())
    except OSError as error:
        raise Refusal(
            f"{path} could not be replaced ({error.strerror}), perhaps because it is open in "
            f"Excel. The new marks are in {draft}"
        ) from None


def report_paths(students: list[Student], folder: Path) -> list[Path]:
    """A file for each student. One that is there already must be a report that nobody edited."""
    folder.mkdir(parents=True, exist_ok=True)
    paths, stems = [], []
    for student in students:
        stem = f"{student.name}_{student.id}" if student.id else student.name
        n_namesakes = stems.count(stem.casefold())
        stems.append(stem.casefold())
        path = folder / (f"{stem} (namesake {n_namesakes}).txt" if n_namesakes else f"{stem}.txt")
        if path.exists() and text_of(path) != signed(text_of(path).rpartition(SIGNATURE)[0]):
            raise Refusal(
                f"{path} is not as the checker wrote it, and would be lost. "
                "Give --feedback another folder."
            )
        paths.append(path)
    return paths


def save_report(marked: Marked, path: Path) -> None:
    text = "\n\n\n".join(f"{file.name}\n\n{full_report(marked[file])}" for file in marked)
    text = "\n".join(text.encode("utf-8", "backslashreplace").decode().splitlines())
    path.write_text(signed(text), "utf-8")


def signed(text: str) -> str:
    return f"{text}{SIGNATURE}{zlib.crc32(text.encode()):08x}\n"
