"""A frame with axes and a legend, on which lines, points and patches can be drawn."""

from collections.abc import Sequence
from math import ceil, floor, log10

from ..errors import DataError, is_finite
from .picture import Picture, text

Point = tuple[float, float]

# Okabe and Ito's colours for colour-blind readers. Dashes and shapes say the same thing again.
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"]
DASHES = ["none", "8 4", "2 3", "10 3 2 3"]
SHAPES = ["m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0", "m0-4l4 7h-8z", "m-3-3h6v6h-6z", "m0-4l4 4-4 4-4-4z"]
LINE_SAMPLE = "m-14 0h28"
LEFT, RIGHT, TOP, BOTTOM = 75, 555, 45, 365


def round_ticks(low: float, high: float) -> list[float]:
    """About six multiples of 1, 2 or 5 times a power of ten, which cover low to high.

    >>> round_ticks(3, 97)
    [0, 20, 40, 60, 80, 100]
    """
    if high - low <= 1e-12 * abs(high):
        low, high = low - (abs(low) or 1) / 2, high + (abs(high) or 1) / 2
    power = 10 ** floor(log10((high - low) / 7))
    step = next(k * power for k in (1, 2, 5, 10) if 7 * k * power >= (high - low) * 0.999)
    return [k * step for k in range(floor(low / step + 1e-9), ceil(high / step - 1e-9) + 1)]


def tint(k: int) -> str:
    """The style of the region in which class k is predicted."""
    return f'fill="{COLOURS[k % 7]}" fill-opacity="0.18"'


class Chart(Picture):
    """The axes cover `points`. What is drawn later lies on top."""

    def __init__(
        self, points: Sequence[Point], title: str, x_label: str, y_label: str, log_x: bool = False
    ) -> None:
        if not points or not all(is_finite(x) and is_finite(y) for x, y in points):
            raise DataError("A picture needs at least one point, and finite numbers throughout.")
        xs, ys = zip(*points)
        if log_x and min(xs) <= 0:
            raise DataError(
                f"The {x_label} axis is logarithmic, so each {x_label} must be above 0."
            )
        self._log_x, self._n_named = log_x, 0
        self.y_ticks = round_ticks(min(ys), max(ys))
        self.x_ticks = round_ticks(min(xs), max(xs))
        if log_x:
            first = floor(log10(min(xs)))
            self.x_ticks = [10**k for k in range(first, max(first + 1, ceil(log10(max(xs)))) + 1)]
        middle = (LEFT + RIGHT) / 2
        super().__init__(title, RIGHT + 65, BOTTOM + 55)
        self.parts += [
            text(middle, BOTTOM + 42, x_label),
            text(-(TOP + BOTTOM) / 2, 20, y_label, 'text-anchor="middle" transform="rotate(-90)"'),
        ]
        for tick in self.x_ticks:
            x, _ = self._place(tick, self.y_ticks[0])
            self.parts += [f'<path d="M{x:.1f} {TOP}V{BOTTOM}" stroke="#e4e4e4"/>']
            self.parts += [text(x, BOTTOM + 19, f"{tick:.12g}")]
        for tick in self.y_ticks:
            _, y = self._place(self.x_ticks[0], tick)
            self.parts += [f'<path d="M{LEFT} {y:.1f}H{RIGHT}" stroke="#e4e4e4"/>']
            self.parts += [text(LEFT - 7, y + 4, f"{tick:.12g}", 'text-anchor="end"')]
        self.parts += [f'<path d="M{LEFT} {TOP}V{BOTTOM}H{RIGHT}" fill="none" stroke="#222"/>']

    def _place(self, x: float, y: float) -> Point:
        """Where a point of the data lies in the picture."""
        x0, x1, y0, y1 = self.x_ticks[0], self.x_ticks[-1], self.y_ticks[0], self.y_ticks[-1]
        across = log10(x / x0) / log10(x1 / x0) if self._log_x else (x - x0) / (x1 - x0)
        return LEFT + across * (RIGHT - LEFT), BOTTOM - (y - y0) / (y1 - y0) * (BOTTOM - TOP)

    def draw(self, path: str, style: str, name: str | None = None, sample: str = "") -> None:
        self.parts.append(f'<path d="{path}" {style}/>')
        if name is not None:
            y = TOP + 10 + 20 * self._n_named
            self.parts.append(f'<path d="M{RIGHT + 28} {y}{sample}" {style}/>')
            self.parts.append(text(RIGHT + 48, y + 4, name, ""))
            self._n_named += 1
            self.width = max(self.width, RIGHT + 65 + 8 * len(str(name)))
            self.height = max(self.height, y + 20)

    def _pixels(self, points: Sequence[Point]) -> list[str]:
        return ["{:.1f} {:.1f}".format(*self._place(x, y)) for x, y in points]

    def path(self, points: Sequence[Point]) -> str:
        """SVG's words for a line through the points."""
        return "M" + "L".join(self._pixels(points)) if points else ""

    def line(
        self, points: Sequence[Point], k: int, name: str | None, dashes: int | None = None
    ) -> None:
        """The k-th line. One without a name is drawn in grey, and left out of the legend."""
        pattern = DASHES[(k if dashes is None else dashes) % 4]
        style = f'stroke="{COLOURS[k % 7]}" stroke-width="2" stroke-dasharray="{pattern}"'
        style = 'stroke="#bbb"' if name is None else style
        self.draw(self.path(points), f'fill="none" {style}', name, LINE_SAMPLE)

    def strokes(self, segments: Sequence[Sequence[Point]], name: str | None) -> None:
        """Thin grey lines that share one entry in the legend."""
        path = "".join(map(self.path, segments))
        self.draw(path, 'fill="none" stroke="#999"', name, LINE_SAMPLE)

    def dots(self, points: Sequence[Point], k: int, name: str | None) -> None:
        path = "".join(f"M{pixel}{SHAPES[k % 4]}" for pixel in dict.fromkeys(self._pixels(points)))
        style = f'fill="{COLOURS[k % 7]}" stroke="white" stroke-width="0.5"'
        self.draw(path, style, name, SHAPES[k % 4])

    def patches(self, boxes: Sequence[tuple[Point, Point]], k: int) -> None:
        """Tint some rectangles, each given by two opposite corners."""
        corners = [(*self._place(*a), *self._place(*b)) for a, b in boxes]
        path = "".join(f"M{a:.1f} {b:.1f}H{c:.1f}V{d:.1f}H{a:.1f}z" for a, b, c, d in corners)
        self.draw(path, tint(k))
