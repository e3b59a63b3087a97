"""Run a page's cells from the top, skipping those that have not changed since they last ran."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..runner import first_names
from .errors import attempt, student_lines
from .snapshots import Camera, Snapshot

News = dict[str, object]


@dataclass
class Step:
    """A cell that has run, what the page was told of it, and perhaps the names after it."""

    code: str
    news: News
    snapshot: Snapshot | None


EMPTY = Snapshot({})
names: dict[str, Any] = {}
history: list[Step] = []


def run_cells(source: str, codes: list[str], folded: Sequence[int] = ()) -> Iterator[News]:
    """Yield word that a cell is running, and then its results. The last cell always runs.

    A cell that fails is the last to run, unless its place is among the `folded`. Those cells only
    do chores, such as drawing, and the cells after them can often do without.
    """
    del history[count_reusable(codes[:-1]) :]
    snapshot = history[-1].snapshot if history else EMPTY
    snapshot.restore(names)
    names.update(first_names(source))
    camera = Camera()
    places = {f"Cell {place + 1}": place for place in range(len(codes))}
    for (filename, place), code in zip(places.items(), codes):
        if place < len(history):
            yield history[place].news
            continue
        yield {"place": place, "running": True}
        html, error = attempt(code, filename, names, as_cell=True)
        news = {"place": place, "html": html, "finished": error is None}
        if error is not None:
            lines = student_lines(error)
            news["lines"] = [(places[name], line) for name, line in lines if name in places]
            news["missing"] = error.name if isinstance(error, NameError) else None
        yield news
        if error is not None and place not in folded:
            return
        history.append(Step(code, news, camera.snapshot(names)))


def count_reusable(codes: list[str]) -> int:
    """How many cells need not run: as far as the last snapshot before the first change."""
    count = 0
    for number, (step, code) in enumerate(zip(history, codes), start=1):
        if step.code != code:
            break
        if step.snapshot is not None:
            count = number
    return count
