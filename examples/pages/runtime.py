"""What a page loads at its first Run: Pyodide, which is Python for browsers, and our own files.

A page that was opened from a folder may not fetch the files beside it, but it may load a script.
So the files travel inside a script, as data: addresses.
"""

import gzip
import io
import json
import zipfile
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from .project import matching, name_of

VERSION = "314.0.8"
NPM_CDN = "https://cdn.jsdelivr.net/npm/"
CDN = f"{NPM_CDN}pyodide@{VERSION}/"
# The browser refuses a download that does not have its checksum. These are of npm's package.
INTEGRITY = {
    "pyodide.mjs": "sha256-G7jMFPlAWqp81OAMEu3QqFOd6cwCZhjW7lqWY/Nn3HA=",
    "pyodide.asm.mjs": "sha256-IlFLi+aYDiigLIsdY4fOjf5mb8Tt+NVHz/Xc4p/02XI=",
    "pyodide.asm.wasm": "sha256-4U1JzsqbSg4nTqkY86iY3i04gLblVzps/hoiZ+zHAyk=",
    "python_stdlib.zip": "sha256-K9M5ShRb+75bvJ2darkTaru5hsb+9sFCs6KWIieqXCg=",
    "pyodide-lock.json": "sha256-XcL8EZEIvBSMdFfchudnW1yH4cr9QgucNMHq73s2wBA=",
}
RUN_IN_THE_BROWSER = ["examples/pages/*.py", "examples/pages/live/*.py"]
WORKER = Path(__file__).parent / "live" / "worker.js"


class WrongPyodide(Exception):
    def __init__(self, trouble: str) -> None:
        super().__init__(
            f"{trouble} Run `npm install pyodide@{VERSION}`, "
            "and then give --pyodide node_modules/pyodide."
        )


def runtime_files(project: dict[str, bytes], pyodide: Path | None) -> dict[str, bytes]:
    """The script. Pyodide is packed in it, or else the browser downloads that."""
    sources = {"project.zip": packed(zipped(project))}
    for name, integrity in INTEGRITY.items():
        if pyodide is None:
            sources[name] = {"download": CDN + name, "integrity": integrity}
        else:
            sources[name] = packed(read_checked(pyodide / name, integrity))
    runtime = {"worker": data_address(WORKER.read_bytes(), "text/javascript"), "sources": sources}
    return {"assets/runtime.js": f"const RUNTIME = {json.dumps(runtime, indent=1)};\n".encode()}


def read_checked(path: Path, integrity: str) -> bytes:
    if not path.is_file():
        raise WrongPyodide(f"There is no file {path}.")
    content = path.read_bytes()
    if checksum(content) != integrity:
        raise WrongPyodide(f"{path} is not the file of Pyodide {VERSION}.")
    return content


def checksum(content: bytes) -> str:
    """In the form that a browser checks a download against."""
    return f"sha256-{b64encode(sha256(content).digest()).decode()}"


def zipped(project: dict[str, bytes]) -> bytes:
    helpers = {name_of(path): path.read_bytes() for path in matching(RUN_IN_THE_BROWSER)}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in (project | helpers).items():
            archive.writestr(zipfile.ZipInfo(name), content)  # With no date, builds are alike.
    return buffer.getvalue()


def packed(content: bytes) -> dict[str, str]:
    compressed = gzip.compress(content, compresslevel=6, mtime=0)
    return {"packed": data_address(compressed, "application/gzip")}


def data_address(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"
