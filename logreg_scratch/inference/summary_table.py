"""A summary's rows as text."""

from collections.abc import Sequence
from math import floor, log10

from ..output.layout import WIDTH, Lines, figure, printable, text_table, wrap
from ..output.report import Report

HEADER = ["term", "coef", "std error", "z", "p-value", "odds ratio", "95% low", "95% high"]
NO_ESTIMATE = {1: "no estimate (+inf)", -1: "no estimate (-inf)"}


def ratio_figure(ratio: float | None) -> str:
    """Four digits, or as many as it takes to show two digits of the difference from 1.

    >>> ratio_figure(2.5), ratio_figure(1.0000312), ratio_figure(0.99987)
    ('2.500', '1.000031', '0.99987')
    """
    if ratio is None or not 1e-10 < abs(ratio - 1) < 0.001:
        return figure(ratio)
    return f"{ratio:.{1 - floor(log10(abs(ratio - 1)))}f}"


def table_lines(rows: Report, runaway: Sequence[int]) -> Lines:
    """The header, then a line for each term. Under separation, empty columns make room for one."""
    separated = "coef_in_use" in rows[0]
    lines = [HEADER + ["in use"] * separated]
    for row, way in zip(rows, runaway):
        z, p = row["z"], row["p_value"]
        test = ["-", "-"] if z is None else [f"{z:.2f}", figure(p, 3) if p else "<1e-300"]
        odds = [ratio_figure(row[key]) for key in ("odds_ratio", "odds_low", "odds_high")]
        coef = NO_ESTIMATE[way] if way else figure(row["coef"], 5)
        in_use = [figure(row["coef_in_use"], 5)] if separated else []
        lines.append([row["term"], coef, figure(row["std_error"]), *test, *odds, *in_use])
    if separated:
        columns = [column for column in zip(*lines) if set(column[1:]) != {"-"}]
        return list(zip(*columns))
    return lines


def narrow_text(lines: Lines, above: Sequence[str], below: Sequence[str]) -> str:
    """The table between its paragraphs. A long name runs over several lines; it is never cut."""
    room = max(12, WIDTH - sum(max(map(len, column)) + 2 for column in list(zip(*lines))[1:]))
    folded = []
    for term, *figures in lines:
        *starts, end = wrap(printable(" ".join(term.split())), room)
        folded += [[start] + [""] * len(figures) for start in starts] + [[end, *figures]]
    top, bottom = ([line for p in part for line in wrap(printable(p))] for part in (above, below))
    return "\n".join([*top, "", text_table(folded), "", *bottom])
