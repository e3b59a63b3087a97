"""What was found, in words. They must suit a terminal, a notebook and the course's page alike."""

import textwrap
import traceback
from dataclasses import dataclass
from pathlib import Path

from .advice import ADVICE
from .exercises import EXERCISES
from .running import OutOfTime
from .scripts import is_about_indentation
from .trials import BORROWED, UNWRITTEN, Failure, Trial
from .work import Step

RIGHT, WRONG, UNREADABLE, UNMARKED = "right", "NOT RIGHT", "NOT VALID PYTHON", "not marked"
FINALE = "the last run"

FOLDER = Path(__file__).resolve().parents[1]
SOLUTION = FOLDER / "solution.py"
LIBRARY = FOLDER.parent.parent / "logreg_scratch"
NOT_THE_STUDENTS = [FOLDER / "marking", SOLUTION, LIBRARY, Path(textwrap.__file__).parent]


@dataclass
class Verdict:
    name: str = ""  # An exercise, or FINALE, or "" for trouble outside the exercises' functions.
    state: str = WRONG  # Or RIGHT, UNWRITTEN, BORROWED, UNREADABLE or UNMARKED.
    reason: str = ""  # A few words, for a table of marks.
    advice: str = ""  # The whole story, for the student.
    printed: str = ""  # What a function that is right printed.
    line: int = 0  # Where the trouble is, if it came as the file was loaded.


def unmarked(reason: str) -> Verdict:
    """The verdict on a file that cannot be marked at all."""
    return Verdict(reason=f"Not marked: {reason}", advice=f"Not marked: {reason}.")


def on_failure(name: str, failure: Failure) -> Verdict:
    mistake, trial = failure.mistake, failure.trial
    error = trial.outcome.error if trial else None
    parts = [textwrap.fill(failure.note, 88)]
    if trial:
        parts += [
            describe_trial(trial) if mistake != UNWRITTEN else "",
            describe_printing([trial, *trial.earlier]),
            describe_lines(error, trial.name) if error else "",
        ]
    if mistake in (UNWRITTEN, BORROWED):
        reason = "not written" if mistake == UNWRITTEN else "not the student's own code"
        advice = "" if failure.note else textwrap.fill(ADVICE[mistake], 88)
        return Verdict(name, mistake, reason, paragraphs(*parts, advice))

    reason = "not right"
    if mistake:
        reason += f" (likely mistake: {mistake})"
        parts.append(describe_mistake(mistake))
    elif trial and not error:
        parts.append("Work this input through by hand, beside the docstring, and then your code.")
    return Verdict(name, WRONG, describe_briefly(error) if error else reason, paragraphs(*parts))


def on_step(step: Step) -> Verdict:
    """The verdict on a statement that Python could not read, or could not run."""
    error = step.outcome.error
    if not isinstance(error, SyntaxError) or not error.text:
        advice = paragraphs(
            f"{describe_lines(error, '')}\n{describe_error(error)}".strip(),
            describe_mistake("code outside the functions"),
        )
        reason = f"Outside the functions: {describe_briefly(error)}"
        return Verdict("", WRONG, reason, advice, line=step.line)

    indent = len(error.text) - len(error.text.lstrip())
    caret = "^".rjust((error.offset or 1) - indent)
    advice = paragraphs(
        f"{error.filename}, line {error.lineno}\n    {error.text.strip()}\n    {caret}\n"
        + describe_error(error),
        describe_mistake("indentation" if is_about_indentation(error) else "syntax error"),
    )
    reason = f"Syntax error at {place(error.filename, error.lineno)}: {error.msg}"
    return Verdict("", UNREADABLE, reason, advice, line=step.line)


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)


def describe_mistake(mistake: str) -> str:
    if mistake not in ADVICE:
        return f"Likely mistake: {mistake}."
    return f"Likely mistake ({mistake}):\n{textwrap.fill(ADVICE[mistake], 88)}"


def describe_error(error: BaseException) -> str:
    if isinstance(error, OutOfTime):
        return "no answer within the time limit"
    return traceback.format_exception_only(error)[-1].strip()


def describe_briefly(error: BaseException) -> str:
    """An error's name and its line in the student's code, and then the start of its message."""
    if isinstance(error, OutOfTime):
        return "ran out of time"  # The line at which a loop is stopped is a matter of chance.
    frames = students_frames(error)
    where = f" at {place(frames[-1].filename, frames[-1].lineno)}" if frames else ""
    message = textwrap.shorten(str(error), 100, placeholder="...")
    return f"{type(error).__name__}{where}" + (f" ({message})" if message else "")


def place(filename: str | None, line: int | None) -> str:
    """Such as "line 3" or, in a notebook, "cell 2, line 3"."""
    _, in_notebook, cell = (filename or "").rpartition(", cell ")
    return f"cell {cell}, line {line}" if in_notebook else f"line {line}"


def students_frames(error: BaseException) -> list[traceback.FrameSummary]:
    """The calls that led to an error, without ours and Python's own."""
    return [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith("<frozen")
        and not any(Path(frame.filename).is_relative_to(path) for path in NOT_THE_STUDENTS)
    ]


def describe_lines(error: BaseException, name: str) -> str:
    """Where the student's own code stopped, in the exercise of this name."""
    frames = students_frames(error)
    if not frames:
        return ""
    text = "Your code stopped here:\n" + "".join(traceback.format_list(frames[-4:])).rstrip()
    order = list(EXERCISES)
    earlier = order[: order.index(name)] if name in order else []
    passed = [frame.name for frame in frames if frame.name in earlier]
    if passed and not isinstance(error, OutOfTime):
        text += f"\n{passed[0]} passed its own checks, so look first at what it was given."
    return text


def describe_trial(trial: Trial) -> str:
    """The input, what was expected and what came, and whatever else the check noted."""
    error = trial.outcome.error
    fields = {
        "input": describe_call(trial),
        "expected": trial.expected if isinstance(trial.expected, str) else show(trial.expected),
        "got": describe_error(error) if error else show(trial.got),
    }
    for label, value in trial.details.items():
        fields[label] = value if label == "note" else show(value)
    return "\n".join(
        textwrap.fill(text, 100, initial_indent=f"  {label + ':':14}", subsequent_indent=" " * 16)
        for label, text in fields.items()
    )


def describe_call(trial: Trial) -> str:
    return f"{trial.name}({', '.join(show(arg) for arg in trial.args)})"


def describe_printing(trials: list[Trial]) -> str:
    """What was printed in the first of these calls that printed anything."""
    for trial in trials:
        if trial.outcome.printed:
            call = textwrap.shorten(describe_call(trial), 80, placeholder=" ...)")
            return f"{call} printed:\n{textwrap.indent(trial.outcome.printed, '    ')}"
    return ""


def show(value: object, depth: int = 0) -> str:
    """Like repr, with floats to 7 digits and long lists cut short."""
    if isinstance(value, float):
        return repr(float(f"{value:.7g}"))
    if callable(value):
        return getattr(value, "__name__", "algorithm")
    if not isinstance(value, list | tuple):
        return repr(value)[:300]
    items: list[str] = []
    for item in value:
        if depth > 3 or len(", ".join(items)) > 360:
            items.append(f"... and {len(value) - len(items)} more")
            break
        items.append(show(item, depth + 1))
    inside = ", ".join(items)
    if isinstance(value, list):
        return f"[{inside}]"
    return f"({inside},)" if len(value) == 1 else f"({inside})"
