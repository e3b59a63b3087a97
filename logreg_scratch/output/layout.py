"""Words and figures laid out for a terminal of 100 columns, or for a notebook."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

WIDTH = 100
Lines = Sequence[Sequence[str]]

# Control characters, and the marks that make a terminal write from right to left.
_UNSAFE = [*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_ESCAPES = {code: ascii(chr(code))[1:-1] for code in _UNSAFE}


def printable(text: str) -> str:
    r"""Text in which nothing can act on a terminal.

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
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def plural(count: float, noun: str) -> str:
    return f"{count:,.12g} {noun}{'' if count == 1 else 's'}"


def figure(x: float | None, digits: int = 4) -> str:
    """A number to so many significant digits, or a dash where there is none."""
    if x is None:
        return "-"
    return f"{x:#.{digits}g}".rstrip(".") if x else "0"


def wrap(text: str, width: int = WIDTH) -> list[str]:
    """Break text into lines at its spaces. A long word breaks at a colon, or anywhere.

    >>> wrap("to be or not", 5)
    ['to be', 'or', 'not']
    """
    lines = []
    while len(text) > width:
        cut = text.rfind(" ", 1, width + 1) + 1 or text.rfind(":", 0, width) + 1 or width
        lines.append(text[:cut].removesuffix(" "))
        text = text[cut:]
    return [*lines, text]


def paragraph(text: str) -> str:
    return "\n".join(wrap(printable(text)))


def text_table(lines: Lines) -> str:
    """Lay out cells in columns: the first to the left, the others to the right."""
    lines = [list(map(printable, line)) for line in lines]
    first, *widths = [max(map(len, column)) for column in zip(*lines)]
    padded = ([name.ljust(first), *map(str.rjust, cells, widths)] for name, *cells in lines)
    return "\n".join("  ".join(line).rstrip() for line in padded)


def html_table(lines: Lines, above: Sequence[str] = (), below: Sequence[str] = ()) -> str:
    """The same in HTML, with the first line as its header, between some paragraphs."""

    def tagged(tag: str, texts: Sequence[str]) -> str:
        return "".join(f"<{tag}>{escape(printable(text))}</{tag}>" for text in texts)

    header, *rows = lines
    body = "".join(f"<tr>{tagged('td', row)}</tr>" for row in rows)
    table = f"<table><thead><tr>{tagged('th', header)}</tr></thead><tbody>{body}</tbody></table>"
    # These two classes stop Jupyter from reading the text between two dollar signs as maths.
    start = '<div class="tex2jax_ignore mathjax_ignore">'
    return f"{start}{tagged('p', above)}{table}{tagged('p', below)}</div>"


MOST_ROWS = 60


class Report(list[dict[str, Any]]):
    """A list of dicts with the same keys. It prints as a table, a long one by its two ends.

    >>> Report([{"term": "age", "df": 1, "p_value": 0.031337}])
    term  df  p_value
    age    1  0.03134
    """

    def _lines(self) -> list[list[str]]:
        keys = list(self[0]) if self else ["(no rows)"]
        shown = self if len(self) <= MOST_ROWS else [*self[:10], *self[-10:]]
        rows = ([row.get(key) for key in keys] for row in shown)
        lines = [[figure(x) if isinstance(x, float | None) else str(x) for x in r] for r in rows]
        if len(shown) < len(self):
            lines.insert(10, [f"({len(self) - len(shown):,} more)"] + [""] * (len(keys) - 1))
        return [keys, *lines]

    def __repr__(self) -> str:
        return text_table(self._lines())

    def _repr_html_(self) -> str:
        return html_table(self._lines())
