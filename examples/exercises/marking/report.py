"""The verdicts on one file: as the student's report, and as a note for the teacher."""

import sys

from .exercises import EXERCISES, OPTIONAL, REQUIRED
from .verdicts import FINALE, RIGHT, UNREADABLE, WRONG, Verdict, paragraphs


def rightly_done(verdicts: list[Verdict], names: list[str]) -> list[str]:
    return [one.name for one in verdicts if one.name in names and one.state == RIGHT]


def is_all_right(verdicts: list[Verdict]) -> bool:
    """An optional exercise may be left unwritten, but not wrong."""
    has_mistakes = any(one.state in (WRONG, UNREADABLE) for one in verdicts)
    return rightly_done(verdicts, REQUIRED) == REQUIRED and not has_mistakes


def first_trouble(verdicts: list[Verdict]) -> Verdict | None:
    """Of the errors outside the exercises, as the rest often follow from it. Syntax comes first."""
    troubles = [one for one in verdicts if not one.name]
    return min(troubles, key=lambda one: one.state != UNREADABLE, default=None)


def describe_score(verdicts: list[Verdict]) -> str:
    return f"{len(rightly_done(verdicts, REQUIRED))} of {len(REQUIRED)}"


def full_report(verdicts: list[Verdict]) -> str:
    trouble = first_trouble(verdicts)
    parts = [trouble.advice] if trouble else []
    marks = [one for one in verdicts if one.name in EXERCISES]
    if not marks:
        return paragraphs(*parts)

    table = [
        f"{number:2}. {one.name:23} {one.state}{' (optional)' if one.name in OPTIONAL else ''}"
        for number, one in enumerate(marks, start=1)
    ]
    parts += ["\n".join(table), f"{describe_score(verdicts)} right."]
    wrong = [one for one in marks if one.state in (WRONG, UNREADABLE)]
    for one in wrong:
        parts += [f"To mend: {one.name}.", one.advice]
    parts += [one.advice for one in verdicts if one.name == FINALE]

    to_do = [one for one in marks if one.state != RIGHT]
    required = [one for one in to_do if one.name in REQUIRED]
    if required and not wrong:
        parts += [f"Next: {required[0].name}.", required[0].advice]
    elif to_do and not wrong:
        parts.append(f"Optional: write {to_do[0].name}.")
    return paragraphs(*parts)


def brief_note(verdicts: list[Verdict]) -> str:
    """A sentence for any trouble, and for each reason for a 0, with the exercises that have it."""
    names_by_reason: dict[str, list[str]] = {}
    for one in verdicts:
        if one.name in EXERCISES and one.state != RIGHT:
            names_by_reason.setdefault(one.reason, []).append(one.name)
    trouble = first_trouble(verdicts)
    sentences = [f"{trouble.reason}."] if trouble else []
    for reason, names in names_by_reason.items():
        which = "Every exercise" if len(names) == len(EXERCISES) else ", ".join(names)
        sentences.append(f"{which}: {reason}.")
    return " ".join(sentences)


def printable(text: str) -> str:
    """The text, with an escape code for each character that the console does not have."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)
