"""Lines of equal height over a chart: of a loss, or of a classifier's confidence."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from math import inf, isqrt
from typing import Any

from ..errors import DataError, is_finite
from .chart import GREY, HAIR, Chart, Point, path

SURFACE_CELLS = 48  # Along each side of the grid on which a loss is measured.
SURFACE_LEVELS = 13


def grid(chart: Chart, cells: int) -> list[list[float]]:
    """The [x, y] corners of cells * cells squares that fill the frame, row by row."""
    x0, x1 = chart.x_ticks[0], chart.x_ticks[-1]
    y0, y1 = chart.y_ticks[0], chart.y_ticks[-1]
    # The first is a hair inside the frame: an axis may start at 0, and a model take its log.
    shares = [max(k / cells, HAIR) for k in range(cells + 1)]
    return [[x0 + (x1 - x0) * across, y0 + (y1 - y0) * up] for up in shares for across in shares]


def outlines(heights: Sequence[float], level: float) -> list[list[Point]]:
    """Closed loops around the parts of a grid that are above a level, by marching squares.

    Stand on a high corner (i, j), facing (di, dj) toward a low one: the loop passes between them.
    Then edge to your left, always facing low ground, until you are back.
    """
    side = isqrt(len(heights))
    ground = {(k % side, k // side): height for k, height in enumerate(heights)}
    high = {corner for corner, height in ground.items() if height > level}
    compass = [(1, 0), (0, 1), (-1, 0), (0, -1)]
    stands = {(i, j, di, dj) for i, j in high for di, dj in compass if (i + di, j + dj) not in high}
    loops = []
    while stands:
        i, j, di, dj = min(stands)
        loop = []
        while (i, j, di, dj) in stands:
            stands.remove((i, j, di, dj))
            here = ground[i, j]
            there = ground.get((i + di, j + dj), -inf)
            share = (here - level) / (here - there)
            loop.append(((i + share * di) / (side - 1), (j + share * dj) / (side - 1)))
            if (i - dj, j + di) not in high:  # Low on the left: turn to face it.
                di, dj = -dj, di
            elif (i - dj + di, j + di + dj) not in high:  # Step to the left.
                i, j = i - dj, j + di
            else:  # High ahead of that, too: step there, and turn right.
                i, j = i - dj + di, j + di + dj
                di, dj = dj, -di
        loops.append([*loop, loop[0]])
    return loops


def contour(heights: Sequence[float], level: float) -> str:
    """The path of those outlines, without the stretches that only follow the frame."""
    lines = []
    for loop in outlines(heights, level):
        lines.append([loop[0]])
        for (x0, y0), (x1, y1) in pairwise(loop):
            along_a_side = x0 == x1 and x0 in (0, 1)
            along_the_top_or_bottom = y0 == y1 and y0 in (0, 1)
            if along_a_side or along_the_top_or_bottom:
                lines.append([])
            lines[-1].append((x1, y1))
    return path(*(line for line in lines if len(line) > 1))


def plot_surface(
    loss: Callable[[list[float]], float],
    paths: Mapping[str, Iterable[Sequence[float]]],
    title: str = "The loss surface",
    x_label: str = "intercept b0",
    y_label: str = "slope b1",
    *,
    cover: Iterable[Point] = (),
) -> Chart:
    """Contours of loss([b0, b1]), under a line for each named list of [b0, b1] steps.

    The axes also reach the points in `cover`.
    """
    lines: dict[str, list[Any]] = {name: [tuple(b) for b in walk] for name, walk in paths.items()}
    if any(len(b) != 2 for line in lines.values() for b in line):
        raise DataError("A surface needs steps of two coefficients, [b0, b1]. Choose one feature.")
    points = [point for line in lines.values() for point in line]
    tight = Chart([*points, *cover], title, x_label, y_label)
    # One tick more on each side, so that the lowest point has contours all around it.
    left, right = _one_tick_wider(tight.x_ticks)
    bottom, top = _one_tick_wider(tight.y_ticks)
    chart = Chart([(left, bottom), (right, top)], title, x_label, y_label)

    corners = grid(chart, SURFACE_CELLS)
    heights = list(map(loss, corners))
    if not all(map(is_finite, heights)):
        raise DataError("The loss must be a finite number all around the paths.")
    low, high = min(heights), max(heights)
    # Most of the walking is done near the bottom, so the contours are closest in height there.
    levels = [low + (high - low) * (k / SURFACE_LEVELS) ** 3 for k in range(2, SURFACE_LEVELS)]
    chart.draw("".join(contour(heights, level) for level in levels), GREY, "equal loss")
    for k, (name, line) in enumerate(lines.items()):
        chart.line(line, k, name)
        chart.dots(line, k, None)
    for start in dict.fromkeys(line[0] for line in lines.values() if line):
        chart.mark(start, "start")
    b0, b1 = min([corners[heights.index(low)], *map(list, points)], key=loss)
    chart.mark((b0, b1), "lowest")
    return chart


def _one_tick_wider(ticks: Sequence[float]) -> tuple[float, float]:
    return 2 * ticks[0] - ticks[1], 2 * ticks[-1] - ticks[-2]
