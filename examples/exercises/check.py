"""Mark the exercises of starter.py, each by itself.

From a terminal:    python examples/exercises/check.py mine.py
From a notebook:    check("mine.py"), or check(globals()) for functions defined in its cells
A whole class:      python examples/exercises/check.py handed_in --output marks.csv
"""

import argparse
import os
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 (nothing has been installed, so pip has not checked)
    sys.exit(f"Python 3.11 is needed, or a later one. This is Python {sys.version.split()[0]}.")

sys.path.append(str(Path(__file__).resolve().parent))  # However this file came to be imported.

from marking.classroom import lines_of_marks, print_marks, save_marks, warn, would_lose_work
from marking.exercises import OPTIONAL, REQUIRED, mark_each
from marking.finale import cross_validate, falling_loss
from marking.hand_ins import HandIn, find_hand_ins
from marking.report import describe_failure, describe_losses, describe_mark, describe_success, say
from marking.trials import Failure, Functions
from marking.work import is_loading, load_work


def check(work: str | Path | Functions, seconds: float = 3.0) -> bool:
    """Mark a file, or a dict of functions such as globals(). Return True if all is right.

    The optional exercise may be left unwritten. A call that works for longer than `seconds` is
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


def run_command() -> int:
    parser = argparse.ArgumentParser(description="Mark your copy of starter.py, or a class's.")
    parser.add_argument(
        "files", nargs="*", type=Path, help="a .py or .ipynb file; several, or a folder, give CSV"
    )
    parser.add_argument("--output", type=Path, metavar="PATH", help="write the CSV to this file")
    parser.add_argument("--seconds", type=float, default=3.0, help="time limit for a call (3)")
    options = parser.parse_args()
    if not options.files:
        parser.print_help()
        return 1
    if not options.seconds > 0:
        parser.error("--seconds must be above 0")
    first, *others = options.files
    if not others and not first.is_dir() and options.output is None:
        return 0 if check(first, options.seconds) else 1

    if not any(path.exists() for path in options.files):
        parser.error(f"there is no file or folder {first}")
    found = list(find_hand_ins(options.files))
    n_hand_ins = len([one for one in found if isinstance(one, HandIn)])
    if n_hand_ins == 0:
        parser.error(f"there is no .py or .ipynb file in {first}, but for any that are hidden")
    if options.output is None:
        print_marks(lines_of_marks(found, options.seconds))
        return 0
    if would_lose_work(options.output, found):
        parser.error(f"--output names {options.output}, which would be lost. Choose another path")
    try:
        save_marks(lines_of_marks(found, options.seconds), options.output)
    except OSError as error:
        warn(f"error: The marks could not be written to {options.output}: {error.strerror}")
        return 2
    warn(f"Wrote a line for each hand-in ({n_hand_ins}) to {options.output}.")
    return 0


def main() -> int:
    """Run the command. Ctrl-C, a closed pipe and a full disk each get one line."""
    try:
        return run_command()
    except KeyboardInterrupt:
        warn("Stopped before the marking was finished.")
        return 130
    except OSError as error:
        # Python flushes standard output at exit, which must not fail all over again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        warn(f"error: {error.filename or 'The marks could not be written'}: {error.strerror}")
        return 2


if __name__ == "__main__":
    sys.exit(main())
