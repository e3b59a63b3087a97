"""The editor, CodeMirror. Like Pyodide, it is packed in a script or downloaded by the browser.

It is a set of modules, each from its own npm package. npm/package.json pins their versions, and
npm/editor.json gives each one's file and checksum.
"""

import json
from pathlib import Path

from .runtime import NPM_CDN, checksum, packed

NPM = Path(__file__).with_name("npm")
VERSIONS = json.loads((NPM / "package.json").read_bytes())["dependencies"]
MODULES = json.loads((NPM / "editor.json").read_bytes())


def holds_editor(node_modules: Path) -> bool:
    """Is every module there, just as it was tested?"""
    for package, module in MODULES.items():
        path = node_modules / package / module["file"]
        if not path.is_file() or checksum(path.read_bytes()) != module["integrity"]:
            return False
    return True


def editor_files(node_modules: Path | None) -> dict[str, bytes]:
    """The script that holds the modules or, with no folder to take them from, their addresses."""
    sources = {}
    for package, module in MODULES.items():
        if node_modules is None:
            address = f"{NPM_CDN}{package}@{VERSIONS[package]}/{module['file']}"
            sources[package] = {"download": address, "integrity": module["integrity"]}
        else:
            sources[package] = packed((node_modules / package / module["file"]).read_bytes())
    script = f"const EDITOR_SOURCES = {json.dumps(sources, indent=1)};\n"
    return {"assets/editor-sources.js": script.encode()}
