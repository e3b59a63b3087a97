"""Run a page's cells from the top, skipping those that have not changed since they last ran."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..runner import first_names
from .errors import attempt
from .snapshots import Snapshot


@dataclass
class Step:
    """A cell that ran to its end, and the names after it if they could be copied."""

    code: str
    html: str
    snapshot: Snapshot | None


EMPTY = Snapshot({})
names: dict[str, Any] = {}
history: list[Step] = []


def run_cells(source: str, codes: list[str]) -> Iterator[dict[str, object]]:
    """Yield each cell's results, as far as the first that fails. The last cell always runs."""
    del history[count_reusable(codes[:-1]) :]
    snapshot = history[-1].snapshot if history else EMPTY
    snapshot.restore(names)
    names.update(first_names(source))
    for place, code in enumerate(codes):
        if place < len(history):
            yield {"place": place, "html": history[place].html, "finished": True}
            continue
        html, finished = attempt(code, f"Cell {place + 1}", names)
        yield {"place": place, "html": html, "finished": finished}
        if not finished:
            return
        history.append(Step(code, html, try_snapshot()))


def count_reusable(codes: list[str]) -> int:
    """How many cells need not run: as far as the last snapshot before the first change."""
    count = 0
    for number, (step, code) in enumerate(zip(history, codes), start=1):
        if step.code != code:
            break
        if step.snapshot is not None:
            count = number
    return count


def try_snapshot() -> Snapshot | None:
    try:
        return Snapshot(names)
    except Exception:  # Then this cell will simply run again.
        return None
