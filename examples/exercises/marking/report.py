"""The text that the student reads."""

import sys
import textwrap
import traceback
from pathlib import Path

from .advice import ADVICE
from .exercises import EXERCISES, OPTIONAL
from .running import SOLUTION, OutOfTime
from .trials import Borrowed, Failure, Trial

CHECKER = Path(__file__).parent
STANDARD_LIBRARY = Path(textwrap.__file__).parent
NOT_THE_STUDENTS = (str(CHECKER), str(SOLUTION), str(STANDARD_LIBRARY), "<frozen")
NOT_WRITTEN = "not written"
BRIEF_MESSAGE = 100  # A table of marks has this many characters of an error's message.


def say(text: str) -> None:
    print(printable(text), flush=True)


def printable(text: str) -> str:
    """The text, with an escape code for each character that the console does not have."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)


def describe_mark(name: str, failure: Failure | None) -> str:
    if failure is None:
        state = "right"
    elif isinstance(failure, Borrowed):
        state = failure.verdict
    elif failure.unwritten:
        state = "not written yet"
    else:
        state = "NOT RIGHT"
    number = list(EXERCISES).index(name) + 1
    return f"{number:2}. {name:24}{state}{' (optional)' if name == OPTIONAL else ''}"


def describe_briefly(failure: Failure) -> str:
    """A few words on why an exercise got no mark, for a table of marks."""
    error = failure.trial.outcome.error if failure.trial else None
    if isinstance(failure, Borrowed):
        return "not the student's own code"
    if failure.unwritten:
        return NOT_WRITTEN
    if error is not None:
        return describe_error(error)
    return f"not right (likely mistake: {failure.mistake})" if failure.mistake else "not right"


def describe_trouble(trouble: Failure) -> str:
    """A sentence on what went wrong as a file was loaded, for a table of marks."""
    error = trouble.trial.outcome.error if trouble.trial else None
    if error is None:
        return f"Not marked: {trouble.note}"
    if isinstance(error, SyntaxError):
        return f"Syntax error at {place(error.filename, error.lineno)}: {error.msg}."
    return f"Outside the functions: {describe_error(error)}."


def describe_error(error: BaseException) -> str:
    """An error's name and its line in the student's code, and then the start of its message."""
    if isinstance(error, OutOfTime):
        return "ran out of time"  # The line at which a loop is stopped is a matter of chance.
    frames = students_frames(error)
    where = f" at {place(frames[-1].filename, frames[-1].lineno)}" if frames else ""
    message = textwrap.shorten(str(error), BRIEF_MESSAGE, placeholder="...")
    return f"{type(error).__name__}{where}" + (f" ({message})" if message else "")


def place(filename: str | None, line: int | None) -> str:
    """Such as "line 3" or, in a notebook, "cell 2, line 3"."""
    _, in_notebook, cell = (filename or "").rpartition(", cell ")
    return f"cell {cell}, line {line}" if in_notebook else f"line {line}"


def students_frames(error: BaseException) -> list[traceback.FrameSummary]:
    """The calls that led to an error, without the checker's and Python's own."""
    stack = traceback.extract_tb(error.__traceback__)
    return [frame for frame in stack if not frame.filename.startswith(NOT_THE_STUDENTS)]


def describe_success(scores: list[float], labels: list[float]) -> str:
    baseline = 100 * labels.count(1) / len(labels)
    return (
        f"Which of {len(labels)} penguins are male? Your code cross-validated their measurements:\n"
        f"  Folds:          {'  '.join(f'{score:.1f}%' for score in scores)}\n"
        f"  Mean accuracy:  {sum(scores) / len(scores):.1f}%\n"
        f"Always answering male would score {baseline:.1f}%. You have built logistic regression."
    )


def describe_losses(losses: dict[int, float]) -> str:
    lines = ["\nYour mean_loss, as your coefficients_sgd learns from all the penguins:"]
    for n_epoch, loss in losses.items():
        lines.append(f"  Epoch {n_epoch:3}:  {loss:.3f}  {'#' * round(60 * min(loss, 1))}")
    return "\n".join(lines)


def describe_failure(failure: Failure, where: str) -> str:
    """`where` is what to call the student's work, such as "mine.py"."""
    parts = []
    if failure.note:
        parts.append(failure.note)
    if failure.trial is not None:
        if not failure.unwritten:
            parts.append(describe_trial(failure.trial))
        if failure.trial.outcome.error is not None:
            parts.append(describe_lines(failure.trial.outcome.error, failure.trial.name))
    if failure.mistake is not None:
        title = "" if failure.unwritten else f"Likely mistake ({failure.mistake}):\n"
        parts.append(title + textwrap.fill(ADVICE[failure.mistake].format(where=where), 88))
    elif failure.trial is not None and failure.trial.outcome.error is None:
        parts.append("Work this input through by hand, beside the docstring, and then your code.")
    return "\n\n".join(part for part in parts if part)


def describe_trial(trial: Trial) -> str:
    """The input, what was expected and what came, and whatever else the check noted."""
    fields = {"input": trial.name}
    if trial.args is not None:
        fields["input"] += f"({', '.join(show(arg) for arg in trial.args)})"
    fields["expected"] = trial.expected if isinstance(trial.expected, str) else show(trial.expected)
    error = trial.outcome.error
    if error is None:
        fields["got"] = show(trial.got)
    elif isinstance(error, OutOfTime):
        fields["got"] = "no answer within the time limit"
    else:
        fields["got"] = traceback.format_exception_only(error)[-1].strip()
    for label, value in trial.details.items():
        fields[label] = value if isinstance(value, str) and label == "note" else show(value)

    lines = []
    for label, text in fields.items():
        start = f"  {label + ':':14}"
        lines.append(textwrap.fill(text, 100, initial_indent=start, subsequent_indent=" " * 16))
    printed = trial.outcome.printed.splitlines()[-8:]
    if printed:
        lines += ["  The last that your code printed:", *(f"    {line}" for line in printed)]
    return "\n".join(lines)


def describe_lines(error: BaseException, name: str) -> str:
    """Where the student's own code stopped, leaving out the checker's lines and Python's."""
    if isinstance(error, SyntaxError):
        return "".join(traceback.format_exception_only(error)[:-1]).rstrip()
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


def show(value: object, depth: int = 0) -> str:
    """Like repr, with floats to 7 digits and long lists cut short."""
    if isinstance(value, float):
        return repr(float(f"{value:.7g}"))
    if isinstance(value, list | tuple):
        if depth > 3:
            return "[...]"
        items: list[str] = []
        length = 0
        for item in value:
            if length > 360:
                items.append(f"... and {len(value) - len(items)} more")
                break
            items.append(show(item, depth + 1))
            length += len(items[-1]) + 2
        inside = ", ".join(items)
        if isinstance(value, list):
            return f"[{inside}]"
        return f"({inside},)" if len(value) == 1 else f"({inside})"
    if callable(value):
        return getattr(value, "__name__", "algorithm")
    return repr(value)[:300]
