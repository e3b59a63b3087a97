"""A sheet of SVG with a title, and the ways to look at it."""

import builtins
import os

from ..errors import DataError
from ..output.writing import FilePath, write_whole


def text(x: float, y: float, words: str, style: str = 'text-anchor="middle"') -> str:
    """All words reach a picture through here, so that none can be taken for markup."""
    from html import escape  # Slow to import, and most programs draw nothing.

    printable = "".join(c if c.isprintable() else " " for c in str(words))
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(printable)}</text>'


class Picture:
    """The background is white, so that the picture reads the same on a dark page."""

    def __init__(self, title: str, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.parts = [text(75, 27, title, 'font-size="15" font-weight="bold"')]

    def _repr_svg_(self) -> str:
        size = f'width="{self.width}" height="{self.height}"'
        head = (
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {self.width} '
            f'{self.height}" font-family="sans-serif" font-size="13" fill="#222">'
        )
        return "\n".join([head, f'<rect {size} fill="white"/>', *self.parts, "</svg>\n"])

    def save(self, path: FilePath) -> None:
        """Write the picture as an SVG file, which any browser opens."""
        if os.path.splitext(path)[1].lower() != ".svg":
            raise DataError(f"A picture is saved as SVG, so end its name in .svg: {path}.")
        write_whole(path, self._repr_svg_())

    def show(self, name: str = "picture") -> None:
        """In a notebook, draw the picture here. Elsewhere, save it as name.svg and say where.

        The folder is a new temporary one, unless the environment has LESSON_PICTURES.
        """
        import tempfile  # Slow to import, too.

        given = vars(builtins)  # IPython adds its two functions to Python's own.
        if "get_ipython" in given and hasattr(given["get_ipython"](), "kernel"):
            given["display"](self)
            return
        if os.path.basename(name) != name:
            raise DataError(f"show takes a plain name, not {name}. To choose a folder, use save.")
        folder = os.environ.get("LESSON_PICTURES") or tempfile.mkdtemp(prefix="pictures-")
        os.makedirs(folder, exist_ok=True)
        path = os.path.join(folder, name.removesuffix(".svg") + ".svg")
        self.save(path)
        print(f"Picture (open it in a browser): {path}")
