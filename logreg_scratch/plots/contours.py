"""The loss of two coefficients as a map with contour lines, and some paths across it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise, product

from ..errors import DataError, is_finite
from .chart import Chart, Point

Spot = tuple[float, float, float]  # x, y and the height there.
CELLS, LEVELS = 48, 12


def plot_surface(
    loss: Callable[[list[float]], float],
    paths: Mapping[str, Iterable[Sequence[float]]],
    title: str = "The loss surface",
    x_label: str = "intercept b0",
    y_label: str = "slope b1",
) -> Chart:
    """Contours of loss([b0, b1]), under a line for each named list of [b0, b1] steps."""
    steps = {name: list(path) for name, path in paths.items()}
    if any(len(b) != 2 for path in steps.values() for b in path):
        raise DataError("A surface needs steps of two coefficients, [b0, b1]. Choose one feature.")
    lines = {name: [(b0, b1) for b0, b1 in path] for name, path in steps.items()}
    points = [point for line in lines.values() for point in line]
    tight = Chart(points, title, x_label, y_label)
    chart = Chart(list(zip(_wider(tight.x_ticks), _wider(tight.y_ticks))), title, x_label, y_label)

    xs, ys = _spaced(chart.x_ticks), _spaced(chart.y_ticks)
    height = {(x, y): loss([x, y]) for x, y in product(xs, ys)}
    if not all(map(is_finite, height.values())):
        raise DataError("The loss must be a finite number all around the paths.")
    low, high = min(height.values()), max(height.values())
    # Most of the walking is done near the bottom, so the contours are closest in height there.
    levels = [low + (high - low) * (k / (LEVELS + 1)) ** 3 for k in range(2, LEVELS + 1)]
    segments: list[list[Point]] = []
    for (x0, x1), (y0, y1) in product(pairwise(xs), pairwise(ys)):
        cell = [(x, y, height[x, y]) for x, y in [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]]
        for level in levels:
            ends = list(_crossings(cell, level))
            segments += [ends[:2], ends[2:]]  # Only at a saddle is there a second pair.
    chart.strokes(segments, "equal loss")
    for k, (name, line) in enumerate(lines.items()):
        chart.line(line, k, name)
        chart.dots(line, k, None)
    return chart


def _wider(ticks: list[float]) -> tuple[float, float]:
    """One tick more on each side, so that the lowest point has contours all around it."""
    step = ticks[1] - ticks[0]
    return ticks[0] - step, ticks[-1] + step


def _spaced(ticks: list[float]) -> list[float]:
    return [ticks[0] + (ticks[-1] - ticks[0]) * k / CELLS for k in range(CELLS + 1)]


def _crossings(corners: list[Spot], level: float) -> Iterator[Point]:
    """Where a contour cuts the sides of a cell. This method is known as marching squares."""
    for (x0, y0, z0), (x1, y1, z1) in pairwise([*corners, corners[0]]):
        if (z0 < level) != (z1 < level):
            share = (level - z0) / (z1 - z0)
            yield x0 + share * (x1 - x0), y0 + share * (y1 - y0)
