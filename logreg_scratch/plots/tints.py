"""Tint each class's region of a chart, more strongly where that class is likelier."""

from collections.abc import Sequence
from math import log

from .chart import BLACK, Chart, colour, path
from .contours import contour, outlines
from .picture import LINE, MARGIN, WIDTH, box, text

ODDS = [1, 3, 9, 99]  # Each adds a layer of tint.
KEY = "Tint: the odds of a class against its closest rival"
KEY_STEP = (WIDTH - 2 * MARGIN) // len(ODDS)
SWATCH = 44  # In pixels. The classes share this width.


def tint(code: int) -> str:
    return f'fill="{colour(code)}" fill-opacity="0.09"'


def shade(chart: Chart, scores: Sequence[Sequence[float]], codes: Sequence[int]) -> None:
    """Tint where each class leads, and again at each of ODDS. A lead in score is a log-odds.

    `scores` has a row for each corner of a grid, with a score for each of the classes in `codes`.
    """
    borders = ""
    for k, code in enumerate(codes):
        leads = [row[k] - max([*row[:k], *row[k + 1 :]], default=0) for row in scores]
        for odds in ODDS:
            chart.draw(path(*outlines(leads, log(odds))), tint(code))
        if k > 0:  # The first class's border is also another's.
            borders += contour(leads, level=0)
    chart.draw(borders, BLACK)


def add_key(chart: Chart, n_classes: int) -> None:
    """Under the chart, a swatch of each strength of tint, layered as it is in the frame."""
    chart.note(KEY)
    width = SWATCH / n_classes
    for level, odds in enumerate(ODDS):
        x = MARGIN + KEY_STEP * level
        for code in range(n_classes):
            layer = box(x + width * code, chart.height - 4, width, LINE - 4, tint(code))
            chart.parts += [layer] * (level + 1)
        chart.parts.append(text(x + SWATCH + 4, chart.height + 9, f"over {odds}", "start"))
    chart.height += LINE + 4
