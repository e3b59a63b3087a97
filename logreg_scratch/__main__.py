"""python -m logreg_scratch: the way in, and how each kind of failure ends."""

import errno
import io
import os
import sys

from .collector import collector_paused
from .command import fitting, predicting
from .command.flags import as_flag, parse
from .errors import DataError
from .output.layout import printable


def main(argv: list[str] | None = None) -> int:
    try:
        args = parse(argv)
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A file of predictions is UTF-8, like the file that it came from.
            to_file = args.model is not None and not sys.stdout.isatty()
            sys.stdout.reconfigure(encoding="utf-8" if to_file else None, errors="backslashreplace")
        with collector_paused():
            (fitting if args.model is None else predicting).run(args)
    except KeyboardInterrupt:
        return 130
    except DataError as error:
        return _fail(error.describe(as_flag))
    except OSError as error:
        if error.filename is not None:
            return _fail(f"{error.filename}: {error.strerror}")
        _give_up_output()
        if error.errno in (errno.EPIPE, errno.EINVAL):  # A closed pipe; the second on Windows.
            return 141
        return _fail(f"The output could not be written: {error.strerror or error}")
    return 0


def _fail(message: str) -> int:
    print(f"error: {printable(message)}", file=sys.stderr)
    return 2


def _give_up_output() -> None:
    """Python flushes standard output at exit, which must not fail all over again."""
    if sys.__stdout__ and sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.__stdout__.fileno())


if __name__ == "__main__":
    sys.exit(main())
