"""The licences that must go with a folder in which Pyodide or the editor is packed."""

from pathlib import Path

from .editor import MODULES, NPM, VERSIONS
from .runtime import VERSION

INTRODUCTION = f"""\
Keep this notice with the folder when you hand it on.

assets/runtime.js holds five files of Pyodide {VERSION}, compressed but otherwise unchanged.
Pyodide is the work of its contributors, and is under the Mozilla Public License, version 2.0.
Its source code is at https://github.com/pyodide/pyodide/tree/{VERSION}

Pyodide contains Python, parts of Emscripten, and the libraries that those are built with.
Their licences follow.
"""
EDITOR = """\
After them come those of the editor, CodeMirror. assets/editor-sources.js holds its modules,
compressed but otherwise unchanged.
"""
RULE = "#" * 79


def notice_file(editor_folder: Path | None) -> dict[str, bytes]:
    """Pyodide's npm package holds no licences, so we keep those. The editor's hold their own."""
    parts = [INTRODUCTION + (EDITOR if editor_folder else "")]
    parts.append((NPM / "pyodide-licences.txt").read_text("utf-8"))
    for package in MODULES if editor_folder else []:
        parts.append(f"{RULE}\n# {package} {VERSIONS[package]}\n{RULE}")
        parts.append((editor_folder / package / "LICENSE").read_text("utf-8"))
    return {"PYODIDE-NOTICE.txt": "\n\n".join(parts).encode()}
