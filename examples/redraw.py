"""Run every lesson, and put the pictures that the syllabus shows in pictures/."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent


def still(folder: Path, name: str) -> str:
    """The picture that was shown under this name. Of sliders, it is their starting frame."""
    [path] = folder.glob(f"{name}.*")
    return re.search(r"<svg.*?</svg>\n", path.read_text("utf-8"), re.DOTALL)[0]


def main() -> None:
    names = re.findall(r"\(pictures/(\w+)\.svg\)", (HERE / "README.md").read_text("utf-8"))
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"LESSON_PICTURES": folder}
        for lesson in sorted(HERE.glob("[0-9][0-9]_*.py")):
            print(lesson.name)
            words = [sys.executable, lesson]
            subprocess.run(words, env=environment, stdout=subprocess.DEVNULL, check=True)
        for name in names:
            (HERE / "pictures" / f"{name}.svg").write_text(still(Path(folder), name), "utf-8")


if __name__ == "__main__":
    main()
