"""Mark the ten exercises of starter.py, in order.

From a terminal:    python examples/exercises/check.py mine.py
From a notebook:    check("mine.py"), or check(globals()) for functions defined in its cells
"""

import argparse
import sys
from collections.abc import Mapping
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent))  # However this file came to be imported.

from marking.exercises import EXERCISES, cross_validate_pima, mark
from marking.report import describe_failure, describe_success
from marking.trials import Failure, load_file


def check(work: str | Path | Mapping[str, object], seconds: float = 3.0) -> bool:
    """Mark a file, or a dict of functions such as globals(). Return True if all is right.

    A call that takes longer than `seconds` is stopped. Loading the file and the last run, on real
    data, are allowed longer.
    """
    passed = 0
    where = "your notebook" if isinstance(work, Mapping) else Path(work).name
    try:
        functions = work if isinstance(work, Mapping) else load_file(Path(work), 3 * seconds)
    except Failure as failure:
        print(describe_failure(failure, where))
        return False

    try:
        for name in EXERCISES:
            mark(name, functions, seconds)
            print_progress(name, "right")
            passed += 1
        print(f"\n{passed} of {len(EXERCISES)} right. Now your code meets real data.\n", flush=True)
        print(describe_success(cross_validate_pima(functions, 10 * seconds)))
    except Failure as failure:
        remaining = list(EXERCISES)[passed:]
        if remaining:
            print_progress(remaining[0], "not written yet" if failure.unwritten else "NOT RIGHT")
            for name in remaining[1:]:
                print_progress(name, "waiting")
            print(f"\n{passed} of {len(EXERCISES)} right. Next: {remaining[0]}.\n")
        print(describe_failure(failure, where))
        return False
    return True


def print_progress(name: str, state: str) -> None:
    number = list(EXERCISES).index(name) + 1
    print(f"{number:2}. {name:24}{state}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description="Mark your copy of starter.py.")
    parser.add_argument("file", nargs="?", help="your copy of starter.py")
    parser.add_argument("--seconds", type=float, default=3.0, help="time limit for a call (3)")
    options = parser.parse_args()
    if options.file is None:
        parser.print_help()
        return 1
    return 0 if check(options.file, options.seconds) else 1


if __name__ == "__main__":
    sys.exit(main())
