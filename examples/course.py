"""Build the course as pages, in which the code can be edited and run. They need no server."""

import argparse
import sys
import traceback
import webbrowser
from pathlib import Path

from pages.contents import BuildError, all_pages
from pages.editor import editor_files, holds_editor
from pages.folder import NotOurs, check_room, replace_files
from pages.handout import BadTable, read_tables, without_solution
from pages.layout import assets, whole_page
from pages.notices import notice_file
from pages.project import ROOT, project_files, working_in_a_copy
from pages.runtime import WrongPyodide, runtime_files

NO_EDITOR = """\
The editor is not beside Pyodide, so the pages will download it, or offer a plain box if offline.
To pack it too, run `npm install --prefix build --install-links ./examples/pages/npm`."""


def editor_beside(pyodide: Path | None) -> Path | None:
    """The node_modules folder that holds Pyodide, if it holds the editor too."""
    if pyodide is None:
        return None
    node_modules = pyodide.resolve().parent
    if holds_editor(node_modules):
        return node_modules
    print(NO_EDITOR)
    return None


def build(folder: Path, pyodide: Path | None, data: list[Path], *, solution: bool) -> None:
    """Replace our files in the folder, once every lesson has run. Leave all else alone."""
    project = project_files() if solution else without_solution(project_files())
    tables = read_tables(data)
    files = project | tables | assets() | runtime_files(project | tables, pyodide)
    editor_folder = editor_beside(pyodide)
    files |= editor_files(editor_folder)
    if pyodide is not None:
        files |= notice_file(editor_folder)
    check_room(folder, files)  # Say so now, and not after the wait.
    with working_in_a_copy(project | tables):
        pages = all_pages(list(project), list(tables))
    for page in pages:
        files[page.name] = whole_page(page, pages, list(tables)).encode()
    replace_files(folder, files)


def main() -> None:
    """Build where the command line says, or else in build/course and open the first page."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="write here, and open no browser")
    parser.add_argument(
        "--pyodide",
        type=Path,
        metavar="PATH",
        help="the folder of npm's pyodide package: pack it, so that Run needs no network",
    )
    parser.add_argument(
        "--data",
        type=Path,
        metavar="PATH",
        action="append",
        default=[],
        help="a table of your own, which every page can then read by its name; may be repeated",
    )
    parser.add_argument(
        "--no-solution", action="store_true", help="leave out the exercises' solution.py"
    )
    options = parser.parse_args()
    folder = (options.folder or ROOT / "build" / "course").absolute()
    try:
        build(folder, options.pyodide, options.data, solution=not options.no_solution)
    except BuildError as error:
        traceback.print_exception(error.__cause__)
        sys.exit(f"error: {error}")
    except (BadTable, NotOurs, WrongPyodide) as error:
        sys.exit(f"error: {error}")
    except OSError as error:
        sys.exit(f"error: Cannot write the pages in {folder}: {error}")
    address = (folder / "index.html").as_uri()
    print(f"The course starts at {address}", flush=True)
    if not options.folder:
        webbrowser.open(address)


if __name__ == "__main__":
    main()
