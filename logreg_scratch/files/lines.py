"""From a path or an open file to its lines of text.

The file is read a block at a time, so that an oversized one is refused before it fills the memory.
"""

import io
import os
import re
from typing import IO

from ..errors import DataError, Setting, check_size
from ..output.writing import FilePath
from .separators import SEPARATORS

MAX_CHARACTERS = 500_000_000
MAX_LINES = 10_000_000
BLOCK_SIZE = 2**20  # In characters.


def read_lines(source: FilePath | IO[str], encoding: str) -> list[str]:
    """The lines of a file. Whichever line ends the file has, they all become newlines."""
    if isinstance(source, str | os.PathLike):
        _check_encoding(encoding)
        with open(source, encoding=encoding) as file:
            return read_lines(file, encoding)
    if not hasattr(source, "read"):
        raise DataError(f"load_csv needs a path or an open file, not a {type(source).__name__}.")
    try:
        text = _read_within_limits(source).removeprefix("\N{BYTE ORDER MARK}")
    except UnicodeError:
        raise _not_text(source) from None
    return io.StringIO(text, newline=None).readlines()


def _check_encoding(encoding: str) -> None:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise DataError(
            f"There is no text encoding named {encoding!r}. Try ",
            Setting("encoding", "cp1252"),
            kind="encoding",
        ) from None


def _read_within_limits(file: IO[str]) -> str:
    """The whole text of a file, unless it has too many cells, lines or characters."""
    blocks = []
    n_cells = n_lines = n_characters = 0
    while block := file.read(BLOCK_SIZE):
        if not isinstance(block, str):
            raise DataError("The file is open in binary mode. Give its path, or open it as text.")
        if "\0" in block:
            raise _not_text(file, evidence=": it holds a NUL character")
        more_lines, more_cells = _count_lines_and_cells(block)
        n_lines += more_lines
        n_cells += more_cells
        n_characters += len(block)
        check_size(n_cells, "The file")
        if n_lines > MAX_LINES or n_characters > MAX_CHARACTERS:
            raise DataError(
                f"The file is past the limit of {MAX_LINES:,} lines and {MAX_CHARACTERS:,} "
                "characters.",
                kind="limit",
            )
        blocks.append(block)
    return "".join(blocks)


def _count_lines_and_cells(block: str) -> tuple[int, int]:
    """Roughly how many lines and cells some text holds, before its separator is known."""
    if '"' in block:
        block = re.sub(r'"[^"\n]*"', "_", block)  # Text in quotes is one cell, whatever it holds.
    n_lines = block.count("\n") or block.count("\r")
    n_separators = max((block.count(sign) for sign in SEPARATORS if sign in block), default=0)
    if n_separators >= max(n_lines / 2, 1):
        return n_lines, n_separators + n_lines
    return n_lines, len(block.split())  # So few separators mean that spaces part the cells.


def _not_text(file: IO[str], evidence: str = "") -> DataError:
    """The error for bytes that are no text. We do not guess what they are, but name the causes."""
    encoding = (getattr(file, "encoding", None) or "UTF-8").upper().removesuffix("-SIG")
    return DataError(
        f"The file is not {encoding} text{evidence}. If it is a workbook, such as .xlsx, save it "
        "as CSV UTF-8. If it is compressed, such as .zip or .gz, unpack it first. If it is text in "
        "another encoding, name that, such as ",
        Setting("encoding", "cp1252"),
        " or ",
        Setting("encoding", "utf-16"),
        ".",
        kind="encoding",
    )
