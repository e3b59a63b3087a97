"""A table of marks for several students.

Each is marked in a process of their own, so that nothing their code does can reach another's marks.
"""

import csv
import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from .exercises import EXERCISES, mark_each
from .report import printable
from .work import load_work


def files_in(paths: list[Path]) -> list[Path]:
    """The paths, with each folder replaced by the .py and .ipynb files in it."""
    files = []
    for path in paths:
        if path.is_dir():
            files += sorted([*path.glob("*.py"), *path.glob("*.ipynb")])
        else:
            files.append(path)
    return files


def print_marks(files: list[Path], seconds: float) -> None:
    """Print the table as CSV, and on standard error a line for each file that gave trouble."""
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["file", *EXERCISES, "right"])
    for path in files:
        marks = mark_in_a_process(path, seconds)
        table.writerow([as_text(printable(str(path))), *marks, sum(marks)])
        sys.stdout.flush()


def as_text(cell: str) -> str:
    """A spreadsheet would run =1+1.py as a formula. After an apostrophe, it is text."""
    return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def mark_in_a_process(path: Path, seconds: float) -> list[int]:
    """A 1 or a 0 for each exercise. If the process dies or hangs, the marks so far stand."""
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).resolve().parents[1])}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        record = Path(folder, "marks")
        record.touch()
        # -P keeps the current folder, where a student's file may be called csv.py, off the path.
        command = [sys.executable, "-P", "-B", "-m", __name__, str(path), str(seconds), str(record)]
        nowhere = subprocess.DEVNULL
        process = subprocess.Popen(
            command, env=environment, stdin=nowhere, stdout=nowhere, stderr=nowhere
        )
        with suppress(subprocess.TimeoutExpired):
            process.wait(20 * seconds)
        process.kill()
        process.wait()
        marks = [int(digit) for digit in record.read_text()]

    if len(marks) < len(EXERCISES):
        print(f"{path}: crashed or hung after {len(marks)} exercises.", file=sys.stderr)
    elif process.returncode != 0:
        print(f"{path}: could not be read, or run to its end. Check it alone.", file=sys.stderr)
    return marks + [0] * (len(EXERCISES) - len(marks))


def record_marks(path: Path, seconds: float, record: Path) -> int:
    """What that process does: write each mark as soon as it is known. Return the exit status."""
    with record.open("w") as file:
        functions, trouble = load_work(path, seconds)
        for _, failure in mark_each(functions, seconds):
            print(0 if failure else 1, end="", file=file, flush=True)
    return 1 if trouble else 0


if __name__ == "__main__":
    sys.exit(record_marks(Path(sys.argv[1]), float(sys.argv[2]), Path(sys.argv[3])))
