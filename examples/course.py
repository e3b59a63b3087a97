"""What the lessons share: finding the library in a clone, and a place to put pictures."""

import os
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))  # So that nothing has to be installed.


def show(chart, name: str) -> None:
    """Save a picture in the folder LESSON_PICTURES, or else a temporary one, and say where."""
    folder = Path(os.environ.get("LESSON_PICTURES") or tempfile.mkdtemp(prefix="lesson-"))
    folder.mkdir(parents=True, exist_ok=True)
    chart.save(folder / f"{name}.svg")
    print(f"Picture (open it in a browser): {folder / name}.svg")
