"""Mark the exercises' page. `boxes` holds each box's part of mine.py.

The page marks the very file that it gives as a download, with the checker's own code, so the two
cannot disagree. All that is done here is to put each thing that the checker finds in its box.
"""

import math
import random
import sys
import warnings
from collections.abc import Iterator
from html import escape
from pathlib import Path

sys.path.append(str(Path("examples/exercises").absolute()))

from marking import marks as checker
from marking.exercises import EXERCISES, OPTIONAL
from marking.report import describe_score, first_trouble, full_report, rightly_done
from marking.scripts import Unreadable, read_statements
from marking.trials import UNWRITTEN
from marking.verdicts import RIGHT, UNREADABLE, Verdict
from marking.work import load_work

from ..runner import first_names, text_block
from .errors import attempt
from .newer_python import too_new

MINE = Path("mine.py")
SECONDS = 5.0  # For one call. A browser's Python is slower than a terminal's, and Stop is at hand.
STATES = {RIGHT: "right", UNWRITTEN: "unwritten", UNREADABLE: "invalid"}  # Any other is "wrong".
AS_IMPORTED = {module: vars(module).copy() for module in (math, random)}

News = dict[str, object]


def mark(boxes: dict[str, str], asked: str | None) -> Iterator[News]:
    """Yield what to show under each box. `asked` is the one whose Check was pressed, if any was."""
    yield from Marking(boxes, asked).news(finale=False)


def mark_whole(boxes: dict[str, str]) -> Iterator[News]:
    """The same, and then what the checker prints in a terminal, with the run on the penguins."""
    marking = Marking(boxes, None)
    yield from marking.news(finale=True)
    yield {"name": "finale", "html": text_block(full_report(marking.verdicts))}


def mark_download(boxes: dict[str, str]) -> Iterator[News]:
    """The same, and then what the file will score."""
    marking = Marking(boxes, None)
    yield from marking.news(finale=False)
    yield {"name": "score", "html": escape(marking.score())}


def run_whole(boxes: dict[str, str]) -> Iterator[News]:
    """Do what `python mine.py` does."""
    source = "".join(boxes.values())
    start_afresh(source)
    html, _ = attempt(source, MINE.name, first_names(MINE.name))
    yield {"name": "experiments", "state": "ran", "html": html}


def start_afresh(source: str) -> None:
    """A terminal starts a new Python for each run, so a slip such as random.seed = 1 is gone."""
    for module, names in AS_IMPORTED.items():
        vars(module).update(names)
    MINE.write_text(source, "utf-8")


class Marking:
    """One marking of the whole file."""

    def __init__(self, boxes: dict[str, str], asked: str | None) -> None:
        self.asked = asked
        self.verdicts: list[Verdict] = []
        self.lines: dict[str, range] = {}  # The numbers of each box's lines in the file.
        source = ""
        for name, code in boxes.items():
            first = source.count("\n") + 1
            source += code
            self.lines[name] = range(first, source.count("\n") + 1)
        start_afresh(source)
        self.work = load_work(MINE, SECONDS)
        self.too_new: dict[int, str] = {}  # The advice for each line.
        with warnings.catch_warnings(action="ignore"):
            for statement in read_statements(source, MINE.name):
                if not isinstance(statement, Unreadable):
                    self.too_new.update(too_new(statement, source))

    def news(self, *, finale: bool) -> Iterator[News]:
        for verdict in checker.mark(self.work, SECONDS, finale=finale):
            self.verdicts.append(verdict)
            if verdict.name in EXERCISES:
                yield self.under_box(verdict.name, verdict)
        for name in self.lines:
            if name not in EXERCISES:
                yield self.under_box(name, None)

    def under_box(self, name: str, verdict: Verdict | None) -> News:
        lines = self.lines.get(name, range(0))
        slip = first_trouble([one for one in self.verdicts if one.line in lines])
        if slip and (verdict is None or verdict.state == UNWRITTEN):
            verdict, slip = slip, None  # Such as a misspelt def, which is why there is no function.

        state = STATES.get(verdict.state, "wrong") if verdict else ""
        html = ""
        if verdict and (state != "unwritten" or name == self.asked):
            html = heading(verdict) + block(verdict.advice, "advice") + block(verdict.printed, "")
        elif name == self.asked and name != "imports":
            html = block(f"{name} has no check in marking/exercises.py.", "advice")
        if slip:
            html += block(slip.advice, "error")

        printed = [step.outcome.printed for step in self.work.steps if step.line in lines]
        html += block("\n".join(filter(None, printed)), "")
        for line, advice in self.too_new.items():
            if line in lines:
                warning = f"Line {line} needs a newer Python than your teacher may have. {advice}"
                html += f'<p class="too-new">{escape(warning)}</p>'
        elsewhere = first_trouble([one for one in self.verdicts if one.line not in lines])
        if elsewhere and name == self.asked:  # It may be the cause, and its box is out of sight.
            box = next(box for box in self.lines if elsewhere.line in self.lines[box])
            link = f'<a href="#{box}">{box}</a>'
            html += f'<p class="aside">Mend {link} too. {escape(elsewhere.reason)}.</p>'
        return {"name": name, "state": state, "html": html}

    def score(self) -> str:
        text = f"The file that you downloaded scores {describe_score(self.verdicts)}"
        extras = rightly_done(self.verdicts, OPTIONAL)
        text += f", and has the optional {' and '.join(extras)} right." if extras else "."
        if self.too_new:
            lines = ", ".join(f"line {line}" for line in sorted(self.too_new))
            text += f" But it may score less on a teacher's Python 3.11. Mend {lines} first."
        return text


def heading(verdict: Verdict) -> str:
    words = verdict.state.capitalize().replace("python", "Python")
    return f'<p class="verdict">{words}</p>'


def block(text: str, kind: str) -> str:
    return text_block(text, f"output {kind}".strip()) if text else ""
