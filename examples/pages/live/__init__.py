"""The Python that runs only in the browser, where worker.js calls `answer`.

session.py      runs a page's cells, from the top
snapshots.py    remembers the names after each cell, so that it need not run again
marks.py        marks the exercises, with the real checker
newer_python.py finds what the page's Python has and Python 3.11 lacks
report.py       follows the pickers of your_data.html
errors.py       shows an error with the student's own lines, and none of ours
output.py       passes on what is printed, as it comes
files.py        the files that the reader opens, and those that their code writes
"""

import json
from collections.abc import Callable
from importlib import import_module

from . import files, output, session


def answer(request: str, send: Callable[[str], None]) -> None:
    """Do a job, such as "session.run_cells", and send the page each thing that it yields."""
    job, arguments = json.loads(request)
    output.listeners[:] = [lambda news: send(json.dumps(news))]
    module, function = job.split(".")
    for news in getattr(import_module(f".{module}", __name__), function)(*arguments):
        send(json.dumps(news))


def receive(opened: dict[str, bytes]) -> None:
    """Take the files that are open in the page. Any cell may have read the earlier ones."""
    files.put_in_place(opened)
    session.history.clear()
