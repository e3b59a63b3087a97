"""Writing a file so that a failure cannot damage the one that is there."""

import errno
import os
import stat

FilePath = str | os.PathLike[str]


def write_whole(path: FilePath, text: str) -> None:
    """Write beside the old file, and then swap the two. A pipe or a device is written to."""
    content = text.encode("utf-8")
    try:
        mode = os.stat(path).st_mode if os.path.exists(path) else None
        if mode is not None and not stat.S_ISREG(mode):
            with open(path, "wb") as stream:
                stream.write(content)
        elif mode is not None and not (mode & 0o222 and os.access(path, os.W_OK)):
            raise OSError(errno.EACCES, "The file is read-only")
        else:
            _swap_in(os.path.realpath(path), content, mode)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from None


def _swap_in(path: str, content: bytes, mode: int | None) -> None:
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
