"""The files that are handed out with the pages. The lessons run among these, and no others."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SYLLABUS = ROOT / "examples" / "README.md"
EXERCISES = ROOT / "examples" / "exercises" / "README.md"
GUIDE = ROOT / "logreg_scratch" / "README.md"
REFERENCE = ROOT / "logreg_scratch" / "REFERENCE.md"
CREDITS = ROOT / "data" / "README.md"
YOUR_DATA = ROOT / "examples" / "your_data.py"
LESSONS = sorted(ROOT.glob("examples/[0-9][0-9]_*.py"))
MOST_MEGABYTES = 10  # Of a file that a page takes.

# Tables are named one by one, so that neither Pima's nor one of your own is handed out.
HANDED_OUT = [
    "LICENSE",
    "data/README.md",
    "data/breast-cancer-wisconsin.csv",
    "data/penguins.csv",
    "examples/[0-9][0-9]_*.py",
    "examples/pima_diabetes.py",
    "examples/published_results.py",
    "examples/sentences.tsv",
    "examples/your_data.py",
    "examples/exercises/README.md",
    "examples/exercises/check.py",
    "examples/exercises/marking/*.py",
    "examples/exercises/solution.py",
    "examples/exercises/starter.py",
    "examples/exercises/tidy-penguins.csv",
    "logreg_scratch/*.md",
    "logreg_scratch/**/*.py",
]


def name_of(path: Path) -> str:
    """The path from the project's folder, which is also the path in the handout."""
    return path.relative_to(ROOT).as_posix()


def matching(patterns: list[str]) -> list[Path]:
    return [path for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def project_files() -> dict[str, bytes]:
    return {name_of(path): path.read_bytes() for path in matching(HANDED_OUT)}


@contextmanager
def working_in_a_copy(files: dict[str, bytes]) -> Iterator[None]:
    """Work among the same files as the browser will. What a lesson writes there is thrown away."""
    with tempfile.TemporaryDirectory() as copy, chdir(copy):
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content)
        sys.path.insert(0, copy)
        try:
            yield
        finally:
            sys.path.remove(copy)
