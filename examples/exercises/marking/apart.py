"""Mark one file apart from the others: in a process of its own, and in a folder of its own.

So a crash, a file that it writes, or its name, such as statistics.py, costs nobody else a mark.
"""

import faulthandler
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from . import running
from .exercises import EXERCISES
from .finale import PENGUINS
from .marks import mark_file
from .verdicts import FOLDER, LIBRARY, UNMARKED, Verdict

# The marking process tells what happened in these two files, beside the folder that it works in.
RECORD = "record.jsonl"  # A line for each verdict, written as soon as it is known.
STUCK = "stuck.txt"  # Empty, unless a call was stuck and the process was ended for that.

# The time limit acts between lines of Python, so it cannot stop one line that never ends, such as a
# long sleep. Such a process is ended when a call has taken this many times its limit on the clock.
STUCK_AFTER = running.PATIENCE + 5
LONGEST_WAIT = 1e6  # In seconds. The timer takes no infinite wait.


def mark_apart(name: str, files: dict[str, bytes], seconds: float, finale: bool) -> list[Verdict]:
    """Mark one of these files, among the others. If its process dies, the marks so far stand."""
    if PENGUINS.is_file():  # For experiments that load the penguins from their usual places.
        places = [PENGUINS.name, f"examples/exercises/{PENGUINS.name}"]
        files = files | dict.fromkeys(places, PENGUINS.read_bytes())

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary)
        for place, content in files.items():
            copy = folder / "work" / place
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(content)
        (folder / RECORD).touch()
        (folder / STUCK).touch()
        # -P keeps the working folder, where a student's file may be called csv.py, off the path.
        subprocess.run(
            [sys.executable, "-P", "-B", "-m", __name__, json.dumps([name, seconds, finale])],
            cwd=folder / "work",
            env=os.environ | {"PYTHONPATH": str(FOLDER), "PYTHONHASHSEED": "0"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        *whole_lines, _unfinished = (folder / RECORD).read_text().split("\n")
        ending = "ran out of time" if (folder / STUCK).stat().st_size else "crashed"

    verdicts = [Verdict(**json.loads(line)) for line in whole_lines if line]
    reached = [verdict.name for verdict in verdicts]
    unreached = [name for name in EXERCISES if name not in reached]
    if unreached and "" not in whole_lines:
        where = unreached[0] if set(reached) & set(EXERCISES) else "the file"
        reason = f"not marked, because {where} {ending}"
        verdicts += [Verdict(name, UNMARKED, reason, f"It was {reason}.") for name in unreached]
    return verdicts


def write_record(name: str, seconds: float, finale: bool) -> None:
    """What the marking process does. An empty line says that it got to its end."""
    with open(Path("..", RECORD), "w") as record, open(Path("..", STUCK), "w") as stuck:

        def restart_timer(limit: float) -> None:
            """faulthandler's timer is no Python code, so it can end a process that is stuck."""
            wait = min(STUCK_AFTER * limit, LONGEST_WAIT)
            faulthandler.dump_traceback_later(wait, file=stuck, exit=True)

        running.before_each_run.append(restart_timer)
        for verdict in mark_file(Path(name), seconds, finale=finale):
            print(json.dumps(vars(verdict)), file=record, flush=True)
        print(file=record)


if __name__ == "__main__":
    sys.path.append(str(LIBRARY.parent))
    write_record(*json.loads(sys.argv[1]))
    os._exit(0)  # Do not wait for any thread that the student's code has started.
