"""Mark the exercises of starter.py, each by itself.

From a terminal:    python examples/exercises/check.py mine.py
From a notebook:    check("mine.py"), or check(globals()) for functions defined in its cells
A whole class:      python examples/exercises/check.py handed_in > marks.csv
"""

import argparse
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 (nothing has been installed, so pip has not checked)
    sys.exit(f"Python 3.11 is needed, or a later one. This is Python {sys.version.split()[0]}.")

sys.path.append(str(Path(__file__).resolve().parent))  # However this file came to be imported.

from marking.classroom import files_in, print_marks
from marking.exercises import OPTIONAL, REQUIRED, mark_each
from marking.finale import cross_validate, falling_loss
from marking.report import describe_failure, describe_losses, describe_mark, describe_success, say
from marking.trials import Failure, Functions
from marking.work import is_loading, load_work


def check(work: str | Path | Functions, seconds: float = 3.0) -> bool:
    """Mark a file, or a dict of functions such as globals(). Return True if all is right.

    The optional exercise may be left unwritten. A call that takes longer than `seconds` is
    stopped. Loading the file and the last run, on real data, are allowed longer.
    """
    if is_loading():  # The file that is being marked has a call of check in it.
        return True
    if not isinstance(work, str | Path):
        return check_functions(work, "your notebook", seconds)

    path = Path(work)
    functions, trouble = load_work(path, seconds)
    if trouble:
        say(describe_failure(trouble, path.name) + "\n")
        if not any(name in functions for name in REQUIRED):
            return False
    return check_functions(functions, path.name, seconds) and not trouble


def check_functions(functions: Functions, where: str, seconds: float) -> bool:
    failures = {}
    for name, failure in mark_each(functions, seconds):
        say(describe_mark(name, failure))
        if failure:
            failures[name] = failure

    to_do = [name for name in REQUIRED if name in failures]
    wrong = [name for name in failures if not failures[name].unwritten]
    say(f"\n{len(REQUIRED) - len(to_do)} of {len(REQUIRED)} right.")
    for name in wrong:
        say(f"\nTo mend: {name}.\n\n{describe_failure(failures[name], where)}")
    if to_do:
        if not wrong:
            say(f"\nNext: {to_do[0]}.\n\n{describe_failure(failures[to_do[0]], where)}")
        return False

    say("\nNow your code meets real data.\n")
    try:
        say(describe_success(*cross_validate(functions, 10 * seconds)))
        if OPTIONAL not in failures:
            say(describe_losses(falling_loss(functions, 10 * seconds)))
        elif not wrong:
            say(f"\nOptional: write {OPTIONAL}, the last in starter.py, and watch your loss fall.")
    except Failure as failure:
        say(describe_failure(failure, where))
        return False
    return not wrong


def main() -> int:
    parser = argparse.ArgumentParser(description="Mark your copy of starter.py, or a class's.")
    parser.add_argument(
        "files", nargs="*", type=Path, help="a .py or .ipynb file; several, or a folder, give CSV"
    )
    parser.add_argument("--seconds", type=float, default=3.0, help="time limit for a call (3)")
    options = parser.parse_args()
    if not options.files:
        parser.print_help()
        return 1
    if not options.seconds > 0:
        parser.error("--seconds must be above 0")
    if len(options.files) == 1 and not options.files[0].is_dir():
        return 0 if check(options.files[0], options.seconds) else 1

    files = files_in(options.files)
    if not files:
        parser.error(f"there is no .py or .ipynb file in {options.files[0]}")
    print_marks(files, options.seconds)
    return 0


if __name__ == "__main__":
    sys.exit(main())
