"""Words and figures laid out for a terminal of 100 columns, or for a notebook."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

WIDTH = 100
MOST_ROWS = 60  # A report with more rows than this is shown by its two ends,
END_ROWS = 10  # each of this many rows.

Lines = Sequence[Sequence[str]]  # A table as text: a list of cells for each line.

_CONTROL_CODES = [*range(0x20), *range(0x7F, 0xA0)]
_DIRECTION_CODES = [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]  # Such as "right to left".
_ESCAPES = {code: ascii(chr(code)).strip("'") for code in _CONTROL_CODES + _DIRECTION_CODES}


def printable(text: str) -> str:
    r"""The text with its control characters spelled out, so that none can act on a terminal.

    >>> print(printable("red\x1b[2J"))
    red\x1b[2J
    """
    return text if text.isprintable() else text.translate(_ESCAPES)


def listing(names: Iterable[str], most: int = 8) -> str:
    """Join names for a message, cutting a long list short.

    >>> listing(["age", "bmi", "glucose"], most=2)
    'age, bmi and 1 more'
    """
    names = list(names)
    shown = ", ".join(names[:most])
    return f"{shown} and {len(names) - most} more" if len(names) > most else shown


def plural(count: float, noun: str) -> str:
    """A count with its noun.

    >>> plural(1, "row"), plural(1200, "row")
    ('1 row', '1,200 rows')
    """
    ending = "" if count == 1 else "s"
    return f"{count:,.12g} {noun}{ending}"


def figure(x: float | None, digits: int = 4) -> str:
    """A number to so many significant digits, or a dash where there is no number.

    >>> figure(0.5), figure(1234.0), figure(None)
    ('0.5000', '1234', '-')
    """
    if x is None:
        return "-"
    if x == 0:
        return "0"
    return f"{x:#.{digits}g}".rstrip(".")


def wrap(text: str, width: int = WIDTH) -> list[str]:
    """Break text into lines at its spaces. A long word breaks after a colon, or else anywhere.

    >>> wrap("to be or not", 5)
    ['to be', 'or', 'not']
    """
    lines = []
    while len(text) > width:
        last_space = text.rfind(" ", 1, width + 1)
        last_colon = text.rfind(":", 0, width)
        if last_space != -1:
            end = last_space + 1
        elif last_colon != -1:
            end = last_colon + 1
        else:
            end = width
        lines.append(text[:end].removesuffix(" "))
        text = text[end:]
    return [*lines, text]


def paragraph(text: str) -> str:
    """Any text, made safe for a terminal and broken to its width."""
    return "\n".join(wrap(printable(text)))


def text_table(lines: Lines) -> str:
    """Lay out cells in columns: the first column to the left, and the others to the right."""
    lines = [[printable(cell) for cell in line] for line in lines]
    name_width, *widths = [max(map(len, column)) for column in zip(*lines)]
    texts = []
    for name, *cells in lines:
        padded = [cell.rjust(width) for cell, width in zip(cells, widths)]
        texts.append("  ".join([name.ljust(name_width), *padded]).rstrip())
    return "\n".join(texts)


def html_table(lines: Lines, above: Sequence[str] = (), below: Sequence[str] = ()) -> str:
    """A table in HTML, with the first line as its header, and paragraphs above and below it."""
    header, *rows = lines
    head = f"<thead><tr>{_tagged('th', header)}</tr></thead>"
    body = "".join(f"<tr>{_tagged('td', row)}</tr>" for row in rows)
    table = f"<table>{head}<tbody>{body}</tbody></table>"
    # These two classes stop Jupyter from reading the text between two dollar signs as maths.
    start = '<div class="tex2jax_ignore mathjax_ignore">'
    return f"{start}{_tagged('p', above)}{table}{_tagged('p', below)}</div>"


def _tagged(tag: str, texts: Sequence[str]) -> str:
    """Each text in an HTML element of its own. It is escaped, so that it stays text."""
    return "".join(f"<{tag}>{escape(printable(text))}</{tag}>" for text in texts)


class Report(list[dict[str, Any]]):
    """A list of dicts with the same keys. It prints as a table, and a long one by its two ends.

    >>> Report([{"term": "age", "df": 1, "p_value": 0.031337}])
    term  df  p_value
    age    1  0.03134
    """

    def _lines(self) -> list[list[str]]:
        keys = list(self[0]) if self else ["(no rows)"]

        def as_lines(rows: list[dict[str, Any]]) -> list[list[str]]:
            return [[_cell_text(row.get(key)) for key in keys] for row in rows]

        if len(self) <= MOST_ROWS:
            return [keys, *as_lines(self)]
        middle = [""] * len(keys)
        middle[0] = f"({len(self) - 2 * END_ROWS:,} more)"
        return [keys, *as_lines(self[:END_ROWS]), middle, *as_lines(self[-END_ROWS:])]

    def __repr__(self) -> str:
        return text_table(self._lines())

    def _repr_html_(self) -> str:
        return html_table(self._lines())


def _cell_text(value: object) -> str:
    return figure(value) if isinstance(value, float | None) else str(value)
