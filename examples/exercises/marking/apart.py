"""Mark one hand-in apart from the others: in a process of its own, and in a folder of its own.

So a crash, a file that it writes, or its name, such as statistics.py, costs nobody else a mark.
"""

import faulthandler
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from . import running
from .exercises import EXERCISES, mark_each
from .finale import PENGUINS
from .hand_ins import HandIn
from .report import NOT_WRITTEN, describe_briefly, describe_trouble
from .work import load_work

CHECKER = Path(__file__).resolve().parents[1]
# The marking process tells what happened in these two files, beside the folder that it works in.
RECORD = "record.jsonl"  # A line about the loading of the file, then a line for each exercise.
STUCK = "stuck.txt"  # Empty, unless a call was stuck and the process was ended for that.

# The time limit acts between lines of Python, so it cannot stop one line that never ends, such as a
# long sleep. Such a process is ended when a call has taken this many times its limit on the clock.
STUCK_AFTER = running.PATIENCE + 5
LONGEST_WAIT = 1e6  # In seconds. The timer takes no infinite wait.


@dataclass
class Marks:
    points: list[int]  # A 1 or a 0 for each exercise.
    trouble: str = ""  # What went wrong with the file as a whole.
    mistakes: str = ""  # Why each 0 was given.


def unmarked(reason: str) -> Marks:
    return Marks([0] * len(EXERCISES), trouble=f"Not marked: {reason}.")


def mark_apart(hand_in: HandIn, seconds: float) -> Marks:
    """Mark a copy of the hand-in. If its process dies or is stuck, the marks so far stand."""
    path = hand_in.path
    if not path.is_file():
        return unmarked("no .py or .ipynb file was found there")
    helpers = path.parent.glob("*.py") if hand_in.has_own_folder else []
    readable = [file for file in helpers if file.is_file() and os.access(file, os.R_OK)]
    try:
        copies = {file.name: file.read_bytes() for file in [*readable, path]}
    except OSError as error:
        return unmarked(f"it cannot be opened ({error.strerror})")
    if PENGUINS.is_file():  # For experiments that load the penguins from their usual places.
        copies[PENGUINS.name] = PENGUINS.read_bytes()
        copies[f"examples/exercises/{PENGUINS.name}"] = PENGUINS.read_bytes()

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        for place, content in copies.items():
            copy = folder / "work" / place
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(content)
        (folder / RECORD).touch()
        (folder / STUCK).touch()
        # -P keeps the working folder, where a student's file may be called csv.py, off the path.
        subprocess.run(
            [sys.executable, "-P", "-B", "-m", __name__, path.name, str(seconds), folder],
            cwd=folder / "work",
            env=os.environ | {"PYTHONPATH": str(CHECKER), "PYTHONHASHSEED": "0"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        return read_record(folder)


def read_record(folder: Path) -> Marks:
    """The marks that a process wrote down, with 0 for the exercises that it never reached."""
    *whole_lines, _unfinished = (folder / RECORD).read_text().split("\n")
    ending = "ran out of time" if (folder / STUCK).stat().st_size else "crashed"
    if not whole_lines:
        return unmarked(f"the code outside the functions {ending}")
    trouble, *reasons = [json.loads(line) for line in whole_lines]
    points = [0 if reason else 1 for reason in reasons]
    unreached = list(EXERCISES)[len(points) :]
    if unreached:
        trouble += f" {unreached[0]} {ending}, and no exercise after it was marked."
    if trouble and set(reasons) == {NOT_WRITTEN}:
        return Marks([0] * len(EXERCISES), trouble.strip())  # They may be written, but unread.
    return Marks(points + [0] * len(unreached), trouble.strip(), list_mistakes(reasons))


def list_mistakes(reasons: list[str]) -> str:
    """A sentence for each reason for a 0, which names the exercises that have that reason."""
    names_by_reason: dict[str, list[str]] = {}
    for name, reason in zip(EXERCISES, reasons):
        if reason:
            names_by_reason.setdefault(reason, []).append(name)
    sentences = []
    for reason, names in names_by_reason.items():
        which = "Every exercise" if len(names) == len(EXERCISES) else ", ".join(names)
        sentences.append(f"{which}: {reason}.")
    return " ".join(sentences)


def write_record(path: Path, seconds: float, folder: Path) -> None:
    """What the marking process does. It writes each result down as soon as it is known."""
    with open(folder / RECORD, "w") as record, open(folder / STUCK, "w") as stuck:

        def restart_timer(limit: float) -> None:
            """faulthandler's timer is no Python code, so it can end a process that is stuck."""
            wait = min(STUCK_AFTER * limit, LONGEST_WAIT)
            faulthandler.dump_traceback_later(wait, file=stuck, exit=True)

        def write(text: str) -> None:
            print(json.dumps(text), file=record, flush=True)

        running.before_each_run.append(restart_timer)
        functions, trouble = load_work(path, seconds)
        write(describe_trouble(trouble) if trouble else "")
        for _name, failure in mark_each(functions, seconds):
            write(describe_briefly(failure) if failure else "")


if __name__ == "__main__":
    write_record(Path(sys.argv[1]), float(sys.argv[2]), Path(sys.argv[3]))
    os._exit(0)  # Do not wait for any thread that the student's code has started.
