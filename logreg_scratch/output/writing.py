"""Writing a file so that a failure cannot damage the one that is there."""

import errno
import os
import stat
from typing import IO

FilePath = str | os.PathLike[str]

WRITE_PERMISSIONS = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def write_whole(path: FilePath, text: str) -> None:
    """Write text to a file as UTF-8: either all of it, or none and the old file stays."""
    try:
        _write(path, text.encode("utf-8"))
    except OSError as error:  # The error must name the user's path, and not that of our draft.
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from None


def _write(path: FilePath, content: bytes) -> None:
    if not os.path.exists(path):
        _swap_in(os.path.realpath(path), content, mode=None)
        return
    mode = os.stat(path).st_mode
    if not stat.S_ISREG(mode):  # A pipe or a device must be written to, and not replaced.
        with open(path, "wb") as stream:
            stream.write(content)
    elif mode & WRITE_PERMISSIONS and os.access(path, os.W_OK):
        _swap_in(os.path.realpath(path), content, mode)
    else:
        raise OSError(errno.EACCES, "The file is read-only")


def _swap_in(path: str, content: bytes, mode: int | None) -> None:
    """Write a draft beside the file, with that file's `mode` (its permissions), and swap it in."""
    draft = os.path.join(os.path.dirname(path), f".{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if mode is not None:
                os.chmod(draft, mode)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        if os.path.exists(draft):
            os.remove(draft)


def write_to_stream(stream: IO[str], text: str) -> None:
    """Write lines of text to an open file, so that a full disk is always noticed.

    An unbuffered stream says nothing when a write falls short, but it fails on the next write. So
    the last line end goes by itself, as print sends it.
    """
    print(text.removesuffix("\n"), file=stream, flush=True)
