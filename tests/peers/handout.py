"""The course, built once and then moved, as a handout is. The browsers' checks share it."""

import atexit
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from functools import cache
from pathlib import Path

from tests.helpers import ROOT

PYODIDE = os.environ.get("PYODIDE")
needs_pyodide = unittest.skipUnless(PYODIDE, "PYODIDE does not name npm's pyodide folder")


@cache
def handout(*options, packed):
    home = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, home)
    command = [sys.executable, ROOT / "examples" / "course.py", home / "built", *options]
    if packed:
        command += ["--pyodide", PYODIDE]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return (home / "built").rename(home / "handed out")
