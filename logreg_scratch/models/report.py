"""A summary laid out for a terminal of 100 columns, or for a notebook."""

from __future__ import annotations

from ..tables.cells import spell
from ..tables.predictions import align
from ..tables.problems import plural

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .summary import Summary

WIDTH = 100
HEADER = ["term", "coef", "std error", "z", "p-value", "odds ratio", "95% low", "95% high"]


def _figure(x: float | None, digits: int) -> str:
    return "-" if x is None else f"{x:#.{digits}g}".rstrip(".") if x else "0"


def _parts(s: Summary) -> tuple[list[str], list[list[str]], list[str]]:
    """The lines above the table, its rows, and the lines below."""
    names = list(map(spell, s.classes))
    if s.kind == "ordinal":
        title = f"Ordinal regression: {' < '.join(names)}. Odds are those of a higher class."
    elif len(names) == 2:
        title = f"Logistic regression. Positive class: {names[1]} (against {names[0]})."
    else:
        title = f"Softmax regression. Each class is set against the first, {names[0]}."
    above = [
        title,
        f"{plural(s.n_rows, 'row')} used, {plural(s.gaps_filled, 'gap')} filled, "
        f"{plural(s.rows_dropped, 'row')} dropped for gaps.",
    ]
    rows = [HEADER]
    columns = zip(s.terms, s.coef, s.std_error, s.z, s.p_value, s.odds_ratio, s.odds_interval)
    for term, b, se, z, p, ratio, interval in columns:
        test = ["-", "-"] if z is None else [f"{z:.2f}", _figure(p, 3) if p else "<1e-300"]
        odds = [_figure(x, 4) for x in (ratio, *(interval or (None, None)))]
        rows.append([term, _figure(b, 5), _figure(se, 4), *test, *odds])
    below = [
        f"Log-likelihood {s.log_likelihood:.2f}, deviance {s.deviance:.2f}, "
        f"null deviance {s.null_deviance:.2f}" + ("" if s.aic is None else f", AIC {s.aic:.2f}"),
        f"McFadden's R-squared {s.mcfadden_r2:.4f}",
        *s.notes,
    ]
    return above, rows, below


def _fold(text: str, width: int) -> list[str]:
    if len(text) <= width:
        return [text]
    from textwrap import wrap  # Slow to import, and seldom needed.

    return wrap(text, width) or [""]


def fold_lines(lines: list[str]) -> list[str]:
    return [piece for line in lines for piece in _fold(line, WIDTH)]


def as_text(summary: Summary) -> str:
    above, rows, below = _parts(summary)
    room = WIDTH - sum(max(map(len, column)) + 2 for column in list(zip(*rows))[1:])
    lines = []
    for term, *figures in rows:  # A long name runs over several lines; it is never cut.
        *starts, end = _fold(" ".join(term.split()), room)
        lines += [[start] + [""] * len(figures) for start in starts] + [[end, *figures]]
    return "\n".join(fold_lines([*above, "", *align(lines).split("\n"), "", *below]))


def as_html(summary: Summary) -> str:
    from html import escape

    def tagged(tag: str, texts: list[str]) -> str:
        return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)

    above, (header, *rows), below = _parts(summary)
    body = "".join(f"<tr>{tagged('td', row)}</tr>" for row in rows)
    table = f"<table><thead><tr>{tagged('th', header)}</tr></thead><tbody>{body}</tbody></table>"
    # These two classes stop Jupyter from reading the text between two dollar signs as maths.
    start = '<div class="tex2jax_ignore mathjax_ignore">'
    return f"{start}{tagged('p', above)}{table}{tagged('p', below)}</div>"
