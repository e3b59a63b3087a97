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

# The exit statuses. The last two are those that a shell gives to a program stopped in that way.
SUCCESS = 0
BAD_INPUT = 2
INTERRUPTED = 130
CLOSED_PIPE = 141


def main(argv: list[str] | None = None) -> int:
    """Run the command, and give its exit status. A failure gets one line, never a traceback."""
    try:
        args = parse(argv)
        _prepare_output(is_csv=args.model is not None)
        with collector_paused():
            if args.model is None:
                fitting.run(args)
            else:
                predicting.run(args)
    except KeyboardInterrupt:
        return INTERRUPTED
    except DataError as error:
        return _fail(error.describe(as_flag))
    except OSError as error:
        if error.filename is not None:
            return _fail(f"{error.filename}: {error.strerror}")
        _give_up_output()
        if error.errno in (errno.EPIPE, errno.EINVAL):  # A closed pipe. Windows gives the second.
            return CLOSED_PIPE
        return _fail(f"The output could not be written: {error.strerror or error}")
    return SUCCESS


def _prepare_output(*, is_csv: bool) -> None:
    """Spell out any letter that the terminal lacks. CSV that goes to a file is always UTF-8."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        encoding = "utf-8" if is_csv and not sys.stdout.isatty() else sys.stdout.encoding
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")


def _fail(message: str) -> int:
    print(f"error: {printable(message)}", file=sys.stderr)
    return BAD_INPUT


def _give_up_output() -> None:
    """Python flushes standard output at exit, which must not fail all over again."""
    if sys.__stdout__ and sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.__stdout__.fileno())


if __name__ == "__main__":
    sys.exit(main())
