"""Mark the exercises of starter.py, each by itself.

From a terminal:    python examples/exercises/check.py mine.py
From a notebook:    check("mine.py"), or check(globals()) for functions defined in its cells
A whole class:      python examples/exercises/check.py handed_in --output marks.csv
"""

import argparse
import csv
import os
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 (nothing has been installed, so pip has not checked)
    sys.exit(f"Python 3.11 is needed, or a later one. This is Python {sys.version.split()[0]}.")

HERE = Path(__file__).resolve().parent
sys.path += [str(HERE), str(HERE.parent.parent)]  # For marking/ and the library, from anywhere.

# ruff: noqa: E402
from marking.classroom import HEADER, lines_of_marks, mark_student, warn, warn_of, warn_of_skipping
from marking.hand_ins import find_students
from marking.marks import mark, mark_file
from marking.report import full_report, is_all_right, printable
from marking.saving import Refusal, report_paths, require_room_for_marks, save_marks, save_report
from marking.trials import Functions
from marking.work import Work, is_loading

MORE_TIME = (
    "If the code is right and the computer is slow, allow more time with --seconds 30,\n"
    "or with check(..., seconds=30) in a notebook."
)


def check(work: str | Path | Functions, seconds: float = 3.0) -> bool:
    """Mark a file, or a dict of functions such as globals(). Return True if all is right.

    An optional exercise may be left unwritten. A call that works for longer than `seconds` is
    stopped. Loading the file and the last run, on real data, are allowed longer.
    """
    if is_loading():  # The file that is being marked has a call of check in it.
        return True
    if isinstance(work, str | Path):
        verdicts = list(mark_file(Path(work), seconds, finale=True))
    else:
        verdicts = list(mark(Work(work), seconds, finale=True))
    report = full_report(verdicts)
    if "within the time limit" in report:
        report += f"\n\n{MORE_TIME}"
    print(printable(report), flush=True)
    return is_all_right(verdicts)


def check_class(
    paths: list[Path], seconds: float, output: Path | None, feedback: Path | None
) -> None:
    """Print a line of marks as each student is marked, or save them all in `output`."""
    students, strays = find_students(paths, feedback)
    if not students:
        raise Refusal(f"There is no .py or .ipynb file in {paths[0]}, but for any that are hidden.")
    if output:
        require_room_for_marks(output)
    report_files = report_paths(students, feedback) if feedback else []
    warn_of_skipping(strays)

    table = [HEADER]
    if not output:
        print_lines(table)
    results = []
    for student in students:
        marked = mark_student(student, seconds, finale=bool(feedback))
        warn_of(student, marked)
        results.append(marked)
        lines = lines_of_marks(student, marked)
        table += lines
        if not output:
            print_lines(lines)

    try:
        if output:
            save_marks(table, output)
            warn(f"Wrote the marks of each student ({len(students)}) to {output}.")
    finally:  # Whatever became of the marks, the reports are still wanted.
        if feedback:
            for marked, file in zip(results, report_files):
                save_report(marked, file)
            warn(f"Wrote a report for each student ({len(students)}) in {feedback}.")


def print_lines(lines: list[list[str]]) -> None:
    csv.writer(sys.stdout, lineterminator="\n").writerows(map(printable, line) for line in lines)
    sys.stdout.flush()


def run_command() -> int:
    parser = argparse.ArgumentParser(description="Mark your copy of starter.py, or a class's.")
    parser.add_argument(
        "files", nargs="*", type=Path, help="a .py or .ipynb file; several, or a folder, give CSV"
    )
    parser.add_argument("--output", type=Path, metavar="PATH", help="write the CSV to this file")
    parser.add_argument(
        "--feedback", type=Path, metavar="FOLDER", help="write each student's own report here"
    )
    parser.add_argument("--seconds", type=float, default=3.0, help="time limit for a call (3)")
    options = parser.parse_args()
    if not options.files:
        parser.print_help()
        return 1
    if not options.seconds > 0:
        parser.error("--seconds must be above 0")
    os.environ["MPLBACKEND"] = "Agg"  # Or a student's plt.show() would wait for a window to close.
    first, *others = options.files
    if not (others or first.is_dir() or options.output or options.feedback):
        return 0 if check(first, options.seconds) else 1
    if not any(path.exists() for path in options.files):
        parser.error(f"there is no file or folder {first}")
    check_class(options.files, options.seconds, options.output, options.feedback)
    return 0


def main() -> int:
    """Run the command. Ctrl-C, a closed pipe and a full disk each get one line."""
    try:
        return run_command()
    except KeyboardInterrupt:
        warn("Stopped before the marking was finished.")
        return 130
    except Refusal as error:
        warn(f"error: {error}")
        return 2
    except OSError as error:
        # Python flushes standard output at exit, which must not fail all over again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        warn(f"error: {error.filename or 'The marks could not be written'}: {error.strerror}")
        return 2


if __name__ == "__main__":
    sys.exit(main())
