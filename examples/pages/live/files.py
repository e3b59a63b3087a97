"""The reader's files: those that they open in the page, and those that their code writes."""

import os
from base64 import b64encode
from html import escape
from pathlib import Path

HOW_TO_OPEN = (
    '<p class="offer">The page sees only the files that you open in it. Open yours, and give the '
    "code its name alone, with no folder. "
    '<button class="button open-file">Open a file…</button></p>'
)
MOST_OFFERS = 20

opened: dict[str, bytes | None] = {}  # With what each one replaced, if that name was taken.

Stamps = dict[str, tuple[int, int]]


def put_in_place(files: dict[str, bytes]) -> None:
    """Put these files in the working folder, and take away those that were opened before."""
    while opened:
        name, replaced = opened.popitem()
        if replaced is None:
            Path(name).unlink(missing_ok=True)
        else:
            Path(name).write_bytes(replaced)
    for name, content in files.items():
        path = Path(name)
        if not path.is_dir():
            opened[name] = path.read_bytes() if path.exists() else None
            path.write_bytes(content)


def stamps() -> Stamps:
    """When each file in the working folder was last written, and its size."""
    found = {}
    for folder, _, names in os.walk("."):
        for path in [os.path.join(folder, name) for name in names]:
            status = os.lstat(path)
            found[path] = status.st_mtime_ns, status.st_size
    return found


def offers(before: Stamps) -> list[str]:
    """A link to download each file that has been written since."""
    written = [Path(path) for path, stamp in stamps().items() if before.get(path) != stamp]
    links = [offer(path) for path in sorted(written)[:MOST_OFFERS] if path.is_file()]
    if len(written) > MOST_OFFERS:
        links.append(f'<p class="offer">These are {MOST_OFFERS} of {len(written)} files.</p>')
    return links


def offer(path: Path) -> str:
    address = f"data:application/octet-stream;base64,{b64encode(path.read_bytes()).decode()}"
    name = escape(path.name)
    link = f'<a class="button" download="{name}" href="{address}">Download {name}</a>'
    return f'<p class="offer">{link}</p>'


def lacks_a_file(error: BaseException) -> bool:
    """Is that the error, or what led to it?"""
    return any(isinstance(one, FileNotFoundError) for one in (error, error.__context__))
