"""Printed text as HTML, such that a wide table can be read on a phone or on paper."""

import re
from html import escape

MOST_COLUMNS = 68  # What a phone can show in small letters. Wider text scrolls sideways instead.
FEWEST_COLUMNS = 56  # Narrower text fits any phone.
LONGEST_NAME = 36  # If longer names stayed in view, there would be no room for the figures.


def text_block(text: str, kind: str = "output") -> str:
    """The style sheet shrinks the text until its longest line fits, if it ever can."""
    columns = max(len(line) for line in text.split("\n"))
    style = f"--columns:{columns}" if columns <= MOST_COLUMNS else f"--on-paper:{columns}"
    if kind == "output" and columns > FEWEST_COLUMNS:
        html = "\n\n".join(with_names(paragraph) for paragraph in text.split("\n\n"))
    else:
        html = escape(text)
    return f'<pre class="{kind}" style="{style}" tabindex="0"><samp>{html}</samp></pre>'


def with_names(paragraph: str) -> str:
    """If these lines are a table, mark its first column, which stays in view as the rest scroll."""
    lines = paragraph.split("\n")
    width = first_column(lines)
    if width is None:
        return escape(paragraph)
    return "\n".join(f"<b>{escape(line[:width])}</b>{escape(line[width:])}" for line in lines)


def first_column(lines: list[str]) -> int | None:
    """How wide it is: it ends where every line has a gap of two spaces."""
    if len(lines) < 2:
        return None
    for width in range(1, LONGEST_NAME):
        has_names = any(line[:width].strip() for line in lines)
        if has_names and all(re.match(r" {2,}\S", line[width:]) for line in lines):
            return width + 1
    return None
