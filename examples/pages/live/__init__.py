"""The Python that runs only in the browser, where worker.js calls `answer`.

session.py      runs a page's cells, from the top
snapshots.py    remembers the names after each cell, so that it need not run again
marks.py        marks the exercises, with the real checker
errors.py       shows an error with the student's own lines, and none of ours
"""

import json
from collections.abc import Callable
from importlib import import_module


def answer(request: str, send: Callable[[str], None]) -> None:
    """Do a job, such as "session.run_cells", and send the page each thing that it yields."""
    job, arguments = json.loads(request)
    module, function = job.split(".")
    for news in getattr(import_module(f".{module}", __name__), function)(*arguments):
        send(json.dumps(news))
