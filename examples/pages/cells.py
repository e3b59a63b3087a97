"""Cut a lesson or a Markdown document into prose and code."""

import re
from dataclasses import dataclass
from pathlib import Path

LESSON_CODE = re.compile(
    r"^# %%(?! \[markdown\])(?P<tags>[^\n]*)\n(?P<code>.*?)(?=^# %%|\Z)", re.MULTILINE | re.DOTALL
)
DOCUMENT_CODE = re.compile(r"^```python(?P<tags>)\n(?P<code>.*?)^```$", re.MULTILINE | re.DOTALL)


@dataclass
class Cell:
    """Some Markdown, and the code that follows it. Either may be empty."""

    prose: str
    code: str = ""
    lines_above: int = 0  # How many of the file's lines come before the code.
    is_chore: bool = False


def read_cells(path: Path) -> list[Cell]:
    source = path.read_text("utf-8")
    pattern = LESSON_CODE if path.suffix == ".py" else DOCUMENT_CODE
    cells = []
    done = 0
    for match in pattern.finditer(source):
        cell = Cell(
            prose=source[done : match.start()],
            code=match["code"].rstrip(),
            lines_above=source.count("\n", 0, match.start("code")),
            is_chore="hide-input" in match["tags"],
        )
        cells.append(cell)
        done = match.end()
    cells.append(Cell(source[done:]))
    if path.suffix == ".py":
        for cell in cells:
            cell.prose = re.sub(r"^# %%.*|^# ?", "", cell.prose, flags=re.MULTILINE)
    return cells
