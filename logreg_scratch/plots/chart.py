"""A frame with axes and a legend, on which lines, points and remarks can be drawn.

The frame is square, so that a circle is round when both axes have the same range. A spot in it is
(across, up), each from 0 to 1. A point is (x, y), in the data's units.
"""

from collections.abc import Iterable, Sequence
from math import atan2, ceil, degrees, floor, log10

from ..errors import DataError, is_finite
from .picture import LETTER, LINE, MARGIN, Picture, text

Point = tuple[float, float]

# Okabe and Ito's colours for colour-blind readers. Dashes and shapes say the same thing again.
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"]
DASHES = ["none", "8 4", "2 3", "10 3 2 3"]
SHAPES = ["m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0", "m0-4l4 7h-8z", "m-3-3h6v6h-6z", "m0-4l4 4-4 4-4-4z"]
BLACK, GREY = 'fill="none" stroke="#222" stroke-width="2"', 'fill="none" stroke="#aaa"'
HALO = 'stroke="white" stroke-width="4" stroke-linejoin="round" paint-order="stroke"'
LEFT, TOP, SIDE = 75, 45, 360
RIGHT, BOTTOM = LEFT + SIDE, TOP + SIDE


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


def pixel(across: float, up: float) -> Point:
    return round(LEFT + across * SIDE, 1), round(BOTTOM - up * SIDE, 1)


def path(*lines: Iterable[Point]) -> str:
    """SVG's words for some lines, each through its spots."""
    words = ["L".join("{:.1f} {:.1f}".format(*pixel(*spot)) for spot in line) for line in lines]
    return "".join(f"M{line}" for line in words if line)


class Chart(Picture):
    """The axes cover `points`. What is drawn later lies on top."""

    def __init__(
        self, points: Sequence[Point], title: str, x_label: str, y_label: str, log_x: bool = False
    ) -> None:
        if not points or not all(is_finite(x) and is_finite(y) for x, y in points):
            raise DataError("A picture needs at least one point, and finite numbers throughout.")
        xs, ys = zip(*points)
        if log_x and min(xs) <= 0:
            raise DataError(f"The {x_label} axis is logarithmic, so its values must be above 0.")
        super().__init__(title, RIGHT + 30, BOTTOM + 55)
        self.title = title or f"{y_label} against {x_label}"
        self._log_x, self._legend_x = log_x, self.width
        self.x_ticks, self.y_ticks = round_ticks(min(xs), max(xs)), round_ticks(min(ys), max(ys))
        if log_x:
            first = floor(log10(min(xs)))
            self.x_ticks = [10**k for k in range(first, max(first + 1, ceil(log10(max(xs)))) + 1)]

        self.parts.append(text((LEFT + RIGHT) / 2, BOTTOM + 42, x_label))
        self.parts.append(text(-(TOP + BOTTOM) / 2, 20, y_label, style='transform="rotate(-90)"'))
        labels = [f"{tick:.12g}" for tick in self.x_ticks]
        every = ceil(LETTER * (1 + max(map(len, labels))) * (len(labels) - 1) / SIDE)
        for k, label in enumerate(labels):
            x, _ = pixel(k / (len(labels) - 1), 0)
            self.draw(f"M{x} {TOP}V{BOTTOM}", 'stroke="#e4e4e4"')
            if k % every == 0:  # Long labels would run into each other.
                self.parts.append(text(x, BOTTOM + 19, label))
        for k, tick in enumerate(self.y_ticks):
            _, y = pixel(0, k / (len(self.y_ticks) - 1))
            self.draw(f"M{LEFT} {y}H{RIGHT}", 'stroke="#e4e4e4"')
            self.parts.append(text(LEFT - 7, y + 4, f"{tick:.12g}", "end"))
        self.draw(f"M{LEFT} {TOP}V{BOTTOM}H{RIGHT}", 'fill="none" stroke="#222"')

    def spot(self, point: Point) -> Point:
        """Where a point of the data lies in the frame."""
        (x0, *_, x1), (y0, *_, y1), (x, y) = self.x_ticks, self.y_ticks, point
        if not (is_finite(x) and is_finite(y)) or (self._log_x and x <= 0):
            raise DataError(f"The point {point} has no place on these axes.")
        across = log10(x / x0) / log10(x1 / x0) if self._log_x else (x - x0) / (x1 - x0)
        return across, (y - y0) / (y1 - y0)

    def draw(self, words: str, style: str, name: str | None = None, sample: str = "") -> None:
        """Add a path. If it has a name, the legend under the frame shows a line or the sample."""
        self.parts.append(f'<path d="{words}" {style}/>')
        if name is not None:
            room = 45 + LETTER * len(str(name))
            if self._legend_x + room > self.width:
                self._legend_x, self.height = MARGIN, self.height + LINE
            x, y = self._legend_x, self.height - LINE + 4
            self.parts.append(f'<path d="M{x + 14} {y}{sample or "m-14 0h28"}" {style}/>')
            self.parts.append(text(x + 33, y + 5, name, "start"))
            self._legend_x += room
            self.width = max(self.width, self._legend_x)

    def line(self, points: Iterable[Point], k: int, name: str, dashes: int | None = None) -> None:
        """The k-th line."""
        pattern = DASHES[(k if dashes is None else dashes) % 4]
        style = f'stroke="{COLOURS[k % 7]}" stroke-width="2" stroke-dasharray="{pattern}"'
        self.draw(path(map(self.spot, points)), f'fill="none" {style}', name)

    def dots(self, points: Iterable[Point], k: int, name: str | None) -> None:
        starts = dict.fromkeys(path([self.spot(point)]) for point in points)
        style = f'fill="{COLOURS[k % 7]}" stroke="white" stroke-width="0.5"'
        self.draw("".join(start + SHAPES[k % 4] for start in starts), style, name, SHAPES[k % 4])

    def mark(self, point: Point, words: str = "") -> None:
        """Ring a point, and put some words beside it: below and to the right, if there is room."""
        x, y = pixel(*self.spot(point))
        self.parts.append(f'<circle cx="{x}" cy="{y}" r="6" {BLACK}/>')
        shift, anchor = (10, "start") if x + LETTER * len(str(words)) < RIGHT else (-10, "end")
        self.parts.append(text(x + shift, min(y + 20, BOTTOM - 8), words, anchor, HALO))

    def arrow(self, start: Point, end: Point) -> None:
        """Draw an arrow from one point to another."""
        (x0, y0), (x1, y1) = pixel(*self.spot(start)), pixel(*self.spot(end))
        turn = f"rotate({degrees(atan2(y1 - y0, x1 - x0)):.0f} {x1} {y1})"
        self.draw(f"M{x0} {y0}L{x1} {y1}", BLACK)
        self.draw(f"M{x1} {y1}l-13 -5v10z", f'transform="{turn}"')
