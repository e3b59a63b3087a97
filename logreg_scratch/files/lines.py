"""From a path or an open file to its lines. An oversized file is refused before it is all read."""

import io
import os
import re
from typing import IO

from ..errors import DataError, Setting, check_size
from ..output.writing import FilePath

SEPARATORS = "\t;|,"  # The rarer a sign is inside cells, the earlier it wins a tie.
MAX_CHARACTERS, MAX_LINES = 500_000_000, 10_000_000


def read_lines(source: "FilePath | IO[str]", encoding: str) -> list[str]:
    if isinstance(source, str | os.PathLike):
        try:
            "a".encode(encoding)
        except (LookupError, ValueError):
            problem = f"There is no text encoding named {encoding!r}. Try "
            raise DataError(problem, Setting("encoding", "cp1252"), kind="encoding") from None
        with open(source, encoding=encoding) as file:
            return read_lines(file, encoding)
    if not hasattr(source, "read"):
        raise DataError(f"load_csv needs a path or an open file, not a {type(source).__name__}.")
    try:
        text = "".join(_blocks(source)).removeprefix("\N{BYTE ORDER MARK}")
    except UnicodeError as error:
        raise _not_text(getattr(error, "encoding", "Unicode").upper()) from None
    return io.StringIO(text, newline=None).readlines()


def _blocks(file: "IO[str]") -> list[str]:
    blocks, cells, lines, characters = [], 0, 0, 0
    while block := file.read(1 << 20):
        if not isinstance(block, str):
            raise DataError("The file is open in binary mode. Give its path, or open it as text.")
        if "\0" in block:
            raise _not_text("plain UTF-8")
        bare = re.sub(r'"[^"\n]*"', "_", block) if '"' in block else block
        separators = max(bare.count(sign) if sign in bare else 0 for sign in SEPARATORS)
        ends = bare.count("\n") or bare.count("\r")
        cells += separators + ends if separators >= max(ends / 2, 1) else len(bare.split())
        lines, characters = lines + ends, characters + len(block)
        check_size(cells, "The file")
        if lines > MAX_LINES or characters > MAX_CHARACTERS:
            limit = (
                f"{MAX_LINES:,} lines" if lines > MAX_LINES else f"{MAX_CHARACTERS:,} characters"
            )
            raise DataError(f"The file is past the limit of {limit}.", kind="limit")
        blocks.append(block)
    return blocks


def _not_text(name: str) -> DataError:
    return DataError(
        f"The file is not {name} text. Save it as CSV UTF-8, or name its encoding: ",
        Setting("encoding", "cp1252"),
        " and ",
        Setting("encoding", "utf-16"),
        " are the usual ones on Windows.",
        kind="encoding",
    )
