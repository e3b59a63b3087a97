"""Build the lessons and the guide as pages, which need no server and no network."""

import argparse
import sys
import traceback
import webbrowser
from hashlib import sha256
from pathlib import Path

from pages.content import PAGES, ROOT, content
from pages.layout import whole_page


def signed(name: str, page: bytes) -> bytes:
    """A page with a last line that fits only this name and these bytes."""
    return page + f"<!-- course.py {sha256(name.encode() + page).hexdigest()} -->\n".encode()


def is_ours(path: Path) -> bool:
    """Did we write this file? One that has been edited or renamed since is its owner's."""
    if path.is_symlink() or not path.is_file():
        return False
    found = path.read_bytes()
    return found == signed(path.name, found.rpartition(b"<!-- course.py ")[0])


def build(folder: Path) -> None:
    """Replace our pages in the folder, once every lesson has run. Leave all else alone."""
    folder.mkdir(parents=True, exist_ok=True)
    ours = [path for path in folder.glob("*.html") if is_ours(path)]
    for path in (folder / name for name in PAGES.values()):
        if path not in ours and (path.exists() or path.is_symlink()):
            sys.exit(f"error: {path} is not as course.py wrote it. Move it, or use another folder.")
    contents = {}
    for number, (source, name) in enumerate(PAGES.items(), 1):
        print(f"{number:2}/{len(PAGES)} {name}", flush=True)
        try:
            contents[name] = content(source)
        except (Exception, SystemExit):
            traceback.print_exc()
            sys.exit(f"error: {source.relative_to(ROOT)} failed, so no page was written.")
    for path in ours:  # Among them may be the page of a lesson that has a new name now.
        path.unlink()
    for name in contents:
        (folder / name).write_bytes(signed(name, whole_page(name, contents).encode()))


def main() -> None:
    """Build where the command line says, or else in build/course and open the first page."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="write here, and open no browser")
    given = parser.parse_args().folder
    folder = (given or ROOT / "build" / "course").absolute()
    sys.path.insert(0, str(ROOT))  # The guide's examples import the library.
    try:
        build(folder)
    except OSError as error:
        sys.exit(f"error: Cannot write the pages in {folder}: {error}")
    address = (folder / "index.html").as_uri()
    print(f"The course starts at {address}", flush=True)
    if not given:
        webbrowser.open(address)


if __name__ == "__main__":
    main()
