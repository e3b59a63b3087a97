"""Look at the reader's file as the report will read it, for the pickers of your_data.html."""

import warnings
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import logreg_scratch as lr
from logreg_scratch.files.lines import read_lines
from logreg_scratch.files.sheet import find_sheet

from .settings import Settings

FIRST_ROWS = 5


@dataclass
class Column:
    name: str
    cells: list[str]  # The first few, as the file spells them.
    kind: str = ""  # "numbers", "categories", "identifier", "date" or "empty", once it is read.
    gaps: int | None = None
    is_used: bool = False


@dataclass
class Preview:
    """As much as could be found out. If the file is refused, the columns may yet be known."""

    columns: list[Column] = field(default_factory=list)
    n_rows: int = 0
    label: str | None = None
    classes: Counter[Any] = field(default_factory=Counter)
    notices: list[str] = field(default_factory=list)
    refusal: Exception | None = None


def preview_of(settings: Settings) -> Preview:
    preview = Preview()
    with warnings.catch_warnings(record=True) as notices:
        warnings.simplefilter("always")
        try:
            find_columns(preview, settings)
            notices.clear()  # load_csv gives them again.
            read_columns(preview, settings)
        except (OSError, ValueError, TypeError) as error:
            preview.refusal = error
    preview.notices = [str(notice.message) for notice in notices]
    return preview


def find_columns(preview: Preview, settings: Settings) -> None:
    """The first step of load_csv. It leaves the cells as text, and so no odd cell can stop it."""
    options = settings["OPTIONS"]
    lines = read_lines(settings["FILE"], options.get("encoding", "utf-8-sig"))
    layout = [options.get(keyword) for keyword in ("header", "delimiter", "decimal")]
    sheet = find_sheet(lines, *layout, labelled=True)
    preview.n_rows = len(sheet.lines)
    preview.label = sheet.names[-1] if settings["LABEL"] is None else settings["LABEL"]
    for j, name in enumerate(sheet.names):
        is_used = settings["COLUMNS"] is None or name in settings["COLUMNS"]
        preview.columns.append(Column(name, sheet.column(j)[:FIRST_ROWS], is_used=is_used))


def read_columns(preview: Preview, settings: Settings) -> None:
    table = lr.load_csv(
        settings["FILE"],
        label=settings["LABEL"],
        features=settings["COLUMNS"],
        **settings["OPTIONS"],
    )
    preview.n_rows = len(table)
    preview.label = table.columns[-1]
    preview.classes = Counter(row[-1] for row in table)
    cells_of = dict(zip(table.columns, zip(*table)))
    for column in preview.columns:
        cells = cells_of.get(column.name, ())
        role = table.known[column.name].role if cells else ""
        column.is_used = role == "feature" or (bool(cells) and settings["COLUMNS"] is not None)
        column.gaps = cells.count(None) if cells else None
        column.kind = role
        if role == "feature":
            column.kind = "categories" if any(isinstance(c, str) for c in cells) else "numbers"
