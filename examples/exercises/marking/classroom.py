"""A table of marks, with a line for every student, as CSV that a spreadsheet can open."""

import re
import sys
from pathlib import Path

from .apart import mark_apart
from .exercises import EXERCISES, REQUIRED
from .hand_ins import ARCHIVE, OURS, Student, own_name, text_of
from .report import brief_note, describe_score, first_trouble, rightly_done
from .verdicts import RIGHT, UNMARKED, UNREADABLE, WRONG, Verdict, unmarked

HEADER = ["file", "student", "id", *EXERCISES, "right", "required", "note"]
DEFINES_AN_EXERCISE = re.compile(r"def +({0})\b|({0}) *=".format("|".join(EXERCISES)))
MOST_NAMED = 3  # Of one student's files that are skipped for one reason.

# A formula starts with -, =, + or @, or with the full-width form of one. Some spreadsheets split a
# line at semicolons, so it can start after one of those too. The library's predictions have the
# same rule, but this folder must work without the library.
BEFORE_A_FORMULA = re.compile(r'(^|;)(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])')
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

Marked = dict[Path, list[Verdict]]  # The files of one student that get a line.


def mark_student(student: Student, seconds: float, finale: bool) -> Marked:
    """Each file in which an exercise is attempted, the best first. Failing those, any one."""
    code = student.code()
    if not code:
        is_copy = OURS in student.files.values()
        reason = "the only code is the course's own" if is_copy else "no .py or .ipynb file"
        return {student.place: [unmarked(reason)]}

    likely = [file for file in code if DEFINES_AN_EXERCISE.search(text_of(file))]
    marked = {file: mark_copy(file, student, seconds, finale) for file in likely}
    attempts = [file for file in likely if is_attempted(marked[file])]
    if attempts:
        attempts.sort(key=lambda file: totals(marked[file])[::-1], reverse=True)
        return {file: marked[file] for file in attempts}
    archives = [file for file in code if ARCHIVE.search(file.name)]  # The work may be in one.
    file = [*archives, *likely, *code][0]
    return {file: marked.get(file) or mark_copy(file, student, seconds, finale)}


def mark_copy(file: Path, student: Student, seconds: float, finale: bool) -> list[Verdict]:
    """Mark a file among the student's other scripts, so that it can import those."""
    if not file.is_file():
        return [unmarked("there is no such file")]
    beside = [one for one in student.files if one.parent == file.parent and one.suffix == ".py"]
    try:
        files = {own_name(one): one.read_bytes() for one in [*filter(text_of, beside), file]}
    except OSError as error:
        return [unmarked(f"it cannot be opened ({error.strerror})")]
    return mark_apart(own_name(file), files, seconds, finale)


def is_attempted(verdicts: list[Verdict]) -> bool:
    return any(one.name and one.state in (RIGHT, WRONG, UNREADABLE, UNMARKED) for one in verdicts)


def totals(verdicts: list[Verdict]) -> tuple[int, int]:
    return len(rightly_done(verdicts, list(EXERCISES))), len(rightly_done(verdicts, REQUIRED))


def lines_of_marks(student: Student, marked: Marked) -> list[list[str]]:
    lines = []
    for file, verdicts in marked.items():
        points = [int(bool(rightly_done(verdicts, [name]))) for name in EXERCISES]
        note = brief_note(verdicts)
        if len(marked) > 1:
            note = f"One of this student's {len(marked)} files. {note}".strip()
        cells = [file, student.name, student.id, *points, *totals(verdicts), note]
        lines.append([as_text(str(cell)) for cell in cells])
    return lines


def warn_of(student: Student, marked: Marked) -> None:
    """Name the files that gave trouble, and those that get no line."""
    for file, verdicts in marked.items():
        if trouble := first_trouble(verdicts):
            warn(f"{file}: {trouble.reason}. It has {describe_score(verdicts)} right.")
        if cut_short := [one for one in verdicts if one.state == UNMARKED]:
            warn(f"{file}: Some exercises were {cut_short[0].reason}.")
    if len(marked) > 1:
        warn(f"{student.place}: This student has {len(marked)} lines. The best is the first.")
    others = {file: reason for file, reason in student.files.items() if file not in marked}
    unused = "no exercise was found in it, and another file has this student's line"
    warn_of_skipping({file: reason or unused for file, reason in others.items()})


def warn_of_skipping(reasons: dict[Path, str]) -> None:
    for reason in dict.fromkeys(reasons.values()):
        files = [file for file in reasons if reasons[file] == reason]
        if len(files) > MOST_NAMED:
            warn(f"{files[0]}: Skipped, as are {len(files) - 1} more like it, because {reason}.")
            continue
        for file in files:
            warn(f"{file}: Skipped, because {reason}.")


def warn(text: str) -> None:
    print(spelled_out(text), file=sys.stderr)


def spelled_out(text: str) -> str:
    """The text with an escape code for each character that could act on a terminal."""
    return UNPRINTABLE.sub(lambda match: ascii(match[0]).strip("'"), text)


def as_text(cell: str) -> str:
    """A spreadsheet would run =1+1.py as a formula. After an apostrophe, it is text."""
    return spelled_out(BEFORE_A_FORMULA.sub(r"\1'", cell))
