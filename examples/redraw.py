"""Run every lesson, and put its pictures in pictures/, where the READMEs find them."""

import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent

environment = os.environ | {"LESSON_PICTURES": str(HERE / "pictures")}
for lesson in sorted(HERE.glob("[0-9][0-9]_*.py")):
    print(lesson.name)
    subprocess.run([sys.executable, lesson], env=environment, stdout=subprocess.DEVNULL, check=True)
for sliders in (HERE / "pictures").glob("*.html"):  # A README cannot show them.
    sliders.unlink()
