"""A sheet of SVG with a title, and the ways to look at it."""

import builtins
import os
import tempfile
from collections.abc import Callable
from functools import cache
from html import escape

from ..errors import DataError
from ..output.writing import FilePath, write_whole

# All in pixels.
MARGIN = 15
LINE = 21  # The height of a line of words.
LETTER = 8  # About the width of one letter.
NOTE_COLUMN = 140


def plain(words: object) -> str:
    """All words reach a picture through here, so that none can be taken for markup."""
    return escape("".join(c if c.isprintable() else " " for c in str(words)))


def text(x: float, y: float, words: object, anchor: str = "middle", style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {style}>{plain(words)}</text>'


@cache
def temporary_folder() -> str:
    """One folder for all the pictures of a run."""
    return tempfile.mkdtemp(prefix="pictures-")


class Showable:
    """What can be saved as a file, or shown in a notebook."""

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

        The folder is a temporary one, unless the environment has LESSON_PICTURES.
        """
        given = vars(builtins)  # IPython adds its two functions to Python's own.
        if "get_ipython" in given and hasattr(given["get_ipython"](), "kernel"):
            given["display"](self)
            return
        if os.path.basename(name) != name:
            raise DataError(f"show takes a plain name, not {name}. To choose a folder, use save.")
        folder = os.environ.get("LESSON_PICTURES") or temporary_folder()
        os.makedirs(folder, exist_ok=True)
        path = os.path.join(folder, name.removesuffix(self.suffix) + self.suffix)
        self.save(path)
        print(f"Picture (open it in a browser): {path}")


class Picture(Showable):
    """The background is white, so that the picture reads the same on a dark page."""

    suffix = ".svg"

    def __init__(self, title: str, width: int, height: int) -> None:
        self.title = title
        self.height = height
        self.width = max(width, 2 * MARGIN + (LETTER + 1) * len(str(title)))
        self.parts = [text(MARGIN, 26, title, "start", 'font-size="15" font-weight="bold"')]

    def note(self, *cells: object) -> None:
        """Add a line of words at the bottom. Several cells stand in columns, as a table's row."""
        for k, cell in enumerate(cells):
            x = MARGIN + NOTE_COLUMN * k
            self.parts.append(text(x, self.height + 9, cell, "start"))
            self.width = max(self.width, x + LETTER * len(str(cell)))
        self.height += LINE

    def _repr_svg_(self) -> str:
        size = f'width="{self.width}" height="{self.height}"'
        head = (
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" {size} '
            f'viewBox="0 0 {self.width} {self.height}" style="max-width:100%;height:auto" '
            'font-family="sans-serif" font-size="14" fill="#222">'
        )
        title = f"<title>{plain(self.title or 'A chart')}</title>"
        return "\n".join([head, title, f'<rect {size} fill="white"/>', *self.parts, "</svg>\n"])

    _document = _repr_svg_
