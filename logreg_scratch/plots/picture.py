"""A sheet of SVG with a title, what can be written under it, and the ways to look at it."""

import builtins
import os
from collections.abc import Callable, Iterable
from html import escape
from typing import Any

from ..errors import DataError
from ..output.layout import wrap
from ..output.writing import FilePath, write_whole

# All in pixels.
WIDTH = 465  # Of a picture whose words need no more. It can still be read on a phone.
MARGIN = 15
LINE = 21  # The height of a line of words.
LETTER = 8  # About the width of one letter.
NOTE_COLUMN = 140
CELL_PADDING = 12

# Okabe and Ito's colours for colour-blind readers.
NAMED_COLOURS = {
    "blue": "#0072b2",
    "orange": "#d55e00",
    "green": "#009e73",
    "pink": "#cc79a7",
    "yellow": "#e69f00",
    "sky": "#56b4e9",
    "black": "#000000",
}
FOLDER = "lesson-pictures"
UNTRUSTED = (
    "A picture belongs here: {title}. Jupyter hides it in a notebook that is not trusted. "
    "Run the cell again, or choose Trust Notebook."
)
# Jupyter takes the <style> out of a notebook that is not trusted. That leaves the words showing.
IF_TRUSTED = (
    "<style>.logreg-untrusted {{ display: none }} "
    ".logreg-trusted {{ display: block !important }}</style>"
    '<p class="logreg-untrusted">{words}</p>'
    '<div class="logreg-trusted" style="display:none">{html}</div>'
)


def plain(words: object) -> str:
    """All words reach a picture through here, so that none can be taken for markup."""
    return escape("".join(c if c.isprintable() else " " for c in str(words)))


def text(x: float, y: float, words: object, anchor: str = "middle", style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {style}>{plain(words)}</text>'


def box(x: float, y: float, width: float, height: float, style: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" {style}/>'


class Showable:
    """What can be saved as a file, or shown in a notebook."""

    title: str
    suffix: str
    _document: Callable[..., str]  # Gives the text of the file.

    def save(self, path: FilePath) -> None:
        """Write a file that any browser opens: SVG for a picture, and HTML for sliders."""
        if os.path.splitext(path)[1].lower() != self.suffix:
            kind = self.suffix[1:].upper()
            raise DataError(f"This is saved as {kind}, so end its name in {self.suffix}: {path}.")
        write_whole(path, self._document())

    def show(self, name: str = "picture") -> None:
        """In a notebook, draw it here. Elsewhere, save it under this name and say where.

        It goes to lesson-pictures in the current folder, unless the environment variable
        LESSON_PICTURES names another place.
        """
        given = vars(builtins)  # IPython adds its two functions to Python's own.
        if "get_ipython" in given and hasattr(given["get_ipython"](), "kernel"):
            given["display"](self)
            return
        if os.path.basename(name) != name:
            raise DataError(f"show takes a plain name, not {name}. To choose a folder, use save.")
        folder = os.path.abspath(os.environ.get("LESSON_PICTURES") or FOLDER)
        os.makedirs(folder, exist_ok=True)
        path = os.path.join(folder, name.removesuffix(self.suffix) + self.suffix)
        self.save(path)
        print(f"Picture (open it in a browser): {path}")

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """What IPython shows where it will not show the picture."""
        printer.text(self._missing())

    def _missing(self) -> str:
        return UNTRUSTED.format(title=self.title or "a chart")

    def _if_trusted(self, html: str) -> str:
        """HTML that gives way to a few words, where a notebook would strip it to a jumble."""
        return IF_TRUSTED.format(words=plain(self._missing()), html=html)


class Picture(Showable):
    """The background is white, so that the picture reads the same on a dark page."""

    suffix = ".svg"

    def __init__(self, title: str, width: int, height: int) -> None:
        self.title = title
        self.height = height
        self.width = max(width, 2 * MARGIN + (LETTER + 1) * len(str(title)))
        self.parts = [text(MARGIN, 26, title, "start", 'font-size="15" font-weight="bold"')]

    def note(self, *cells: object) -> None:
        """Add words at the bottom, on as many lines as they need. Several cells share one line."""
        if len(cells) == 1:
            letters = (self.width - MARGIN) // LETTER
            lines: list[tuple[object, ...]] = [(line,) for line in wrap(str(cells[0]), letters)]
        else:
            lines = [cells]
        for line in lines:
            for k, cell in enumerate(line):
                x = MARGIN + NOTE_COLUMN * k
                self.parts.append(text(x, self.height + 9, cell, "start"))
                self.width = max(self.width, x + LETTER * len(str(cell)))
            self.height += LINE

    def table(self, rows: Iterable[Iterable[object]]) -> None:
        """Add a table at the bottom. Its first column is flush left, and the others are centred.

        A cell is some words, or a pair that gives them a colour: ("test", "orange").
        A new line in the words starts a new line in the cell.
        """
        cells = [[_read_cell(cell) for cell in row] for row in rows]
        if not cells or not cells[0] or any(len(row) != len(cells[0]) for row in cells):
            raise DataError("A table needs at least one cell, and as many in each row as in row 1.")
        widths = []
        for column in zip(*cells):
            longest = max(len(line) for lines, _ in column for line in lines)
            widths.append(CELL_PADDING + LETTER * longest)
        self.width = max(self.width, 2 * MARGIN + sum(widths))
        # The room to spare is shared by the columns after the first, which holds the names.
        spare = self.width - 2 * MARGIN - sum(widths)
        widths[1:] = [width + spare // (len(widths) - 1) for width in widths[1:]]
        for row in cells:
            self._table_row(row, widths)
        self.height += MARGIN - 5

    def _table_row(self, row: list[tuple[list[str], str | None]], widths: list[int]) -> None:
        height = LINE * max(len(lines) for lines, _ in row) + 8
        x = MARGIN
        for (lines, colour), width in zip(row, widths):
            if colour:
                tint = f'fill="{colour}" fill-opacity="0.25"'
                self.parts.append(box(x + 1, self.height + 1, width - 2, height - 2, tint))
            y = self.height + (height - LINE * len(lines)) / 2 + 15
            for line in lines:
                if x == MARGIN:
                    self.parts.append(text(x + CELL_PADDING / 2, y, line, "start"))
                else:
                    self.parts.append(text(x + width / 2, y, line))
                y += LINE
            x += width
        self.height += height

    def svg(self, width: int, height: int) -> str:
        """The picture, at the top left of a sheet of this size."""
        size = f'width="{width}" height="{height}"'
        head = (
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" {size} '
            f'viewBox="0 0 {width} {height}" style="max-width:100%;height:auto" '
            'font-family="sans-serif" font-size="14" fill="#222">'
        )
        title = f"<title>{plain(self.title or 'A chart')}</title>"
        return "\n".join([head, title, f'<rect {size} fill="white"/>', *self.parts, "</svg>\n"])

    def _repr_svg_(self) -> str:
        return self.svg(self.width, self.height)

    _document = _repr_svg_


def _read_cell(cell: object) -> tuple[list[str], str | None]:
    """A table's cell as its lines of words, and its colour if it has one."""
    if not isinstance(cell, tuple):
        return str(cell).split("\n"), None
    if len(cell) != 2 or str(cell[1]) not in NAMED_COLOURS:
        names = ", ".join(NAMED_COLOURS)
        raise DataError(f"A cell with a colour is (words, colour). The colours are: {names}.")
    return str(cell[0]).split("\n"), NAMED_COLOURS[cell[1]]


def plot_table(rows: Iterable[Iterable[object]], title: str = "") -> Picture:
    """A table as a picture. A cell is some words, or a pair such as ("test", "orange")."""
    picture = Picture(title, WIDTH, height=40)
    picture.table(rows)
    return picture
