"""A frame with axes and a legend, on which lines, points and remarks can be drawn.

The frame is square, so that a circle is round when both axes have the same range. A spot in it is
(across, up), each from 0 to 1. A point is (x, y), in the data's units.
"""

from collections.abc import Iterable, Sequence
from math import atan2, ceil, degrees, floor, log10

from ..errors import DataError, is_finite
from .picture import LETTER, LINE, MARGIN, NAMED_COLOURS, WIDTH, Picture, text

Point = tuple[float, float]

COLOURS = list(NAMED_COLOURS.values())
# Dashes and shapes say again what the colours say.
DASHES = ["none", "8 4", "2 3", "10 3 2 3"]
SHAPES = [
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "m0-5l5 9h-10z",
    "m-4-4h8v8h-8z",
    "m0-5l5 5-5 5-5-5z",
]
BLACK = 'fill="none" stroke="#222" stroke-width="2"'
GREY = 'fill="none" stroke="#aaa"'
GRID = 'stroke="#e4e4e4"'
AXIS = 'fill="none" stroke="#222"'
HALO = 'stroke="white" stroke-width="4" stroke-linejoin="round" paint-order="stroke"'

# The frame, in pixels from the picture's top left corner.
LEFT = 75
TOP = 45
SIDE = 360
RIGHT = LEFT + SIDE
BOTTOM = TOP + SIDE

FITTING_LETTERS = 5  # Between the y axis and its name. Longer labels are set smaller.
MOST_STEPS = 7  # Between the ticks of an axis, before its ends are rounded outward.
SAME_VALUE = 1e-12  # Ends that differ by less than this share are one value.
HAIR = 1e-9  # A value this close to a tick, in steps, is on it.


def colour(k: int) -> str:
    """The k-th colour. After the last, they start again."""
    return COLOURS[k % len(COLOURS)]


def round_ticks(low: float, high: float) -> list[float]:
    """About six multiples of 1, 2 or 5 times a power of ten, which cover low to high.

    >>> round_ticks(3, 97)
    [0, 20, 40, 60, 80, 100]
    """
    if high - low <= SAME_VALUE * abs(high):  # One value has no range, so give it room.
        low -= (abs(low) or 1) / 2
        high += (abs(high) or 1) / 2
    least_step = (high - low) / MOST_STEPS
    power = 10 ** floor(log10(least_step))
    step = min(k * power for k in (1, 2, 5, 10) if k * power >= 0.999 * least_step)
    first = floor(low / step + HAIR)
    last = ceil(high / step - HAIR)
    return [k * step for k in range(first, last + 1)]


def log_ticks(low: float, high: float) -> list[float]:
    """Two or more powers of ten, which cover low to high.

    >>> log_ticks(3, 970)
    [1, 10, 100, 1000]
    """
    first = floor(log10(low))
    last = max(first + 1, ceil(log10(high)))
    return [10**k for k in range(first, last + 1)]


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
        super().__init__(title, WIDTH, BOTTOM + 55)
        self.title = title or f"{y_label} against {x_label}"
        self._log_x = log_x
        self._legend_x = self.width  # No room is left, so the first name starts a line.
        self.x_ticks = log_ticks(min(xs), max(xs)) if log_x else round_ticks(min(xs), max(xs))
        self.y_ticks = round_ticks(min(ys), max(ys))
        self._draw_axes(x_label, y_label)

    def _draw_axes(self, x_label: str, y_label: str) -> None:
        self.parts.append(text((LEFT + RIGHT) / 2, BOTTOM + 42, x_label))
        self.parts.append(text(-(TOP + BOTTOM) / 2, 20, y_label, style='transform="rotate(-90)"'))
        labels = [f"{tick:.12g}" for tick in self.x_ticks]
        widest = LETTER * (1 + max(map(len, labels)))
        every = ceil(widest * (len(labels) - 1) / SIDE)  # Long labels would run into each other.
        for k, label in enumerate(labels):
            x, _ = pixel(k / (len(labels) - 1), 0)
            self.draw(f"M{x} {TOP}V{BOTTOM}", GRID)
            if k % every == 0:
                self.parts.append(text(x, BOTTOM + 19, label))

        labels = [f"{tick:.12g}" for tick in self.y_ticks]
        longest = max(map(len, labels))
        size = f'font-size="{FITTING_LETTERS / longest:.0%}"' if longest > FITTING_LETTERS else ""
        for k, label in enumerate(labels):
            _, y = pixel(0, k / (len(labels) - 1))
            self.draw(f"M{LEFT} {y}H{RIGHT}", GRID)
            self.parts.append(text(LEFT - 7, y + 4, label, "end", size))
        self.draw(f"M{LEFT} {TOP}V{BOTTOM}H{RIGHT}", AXIS)

    def spot(self, point: Point) -> Point:
        """Where a point of the data lies in the frame."""
        x, y = point
        if not (is_finite(x) and is_finite(y)) or (self._log_x and x <= 0):
            raise DataError(f"The point {point} has no place on these axes.")
        left, right = self.x_ticks[0], self.x_ticks[-1]
        bottom, top = self.y_ticks[0], self.y_ticks[-1]
        up = (y - bottom) / (top - bottom)
        if self._log_x:
            return log10(x / left) / log10(right / left), up
        return (x - left) / (right - left), up

    def draw(self, words: str, style: str, name: str | None = None, sample: str = "") -> None:
        """Add a path. If it has a name, the legend under the frame shows a line or the sample."""
        self.parts.append(f'<path d="{words}" {style}/>')
        if name is not None:
            self._add_to_legend(name, style, sample or "m-14 0h28")

    def _add_to_legend(self, name: str, style: str, sample: str) -> None:
        room = 45 + LETTER * len(str(name))
        if self._legend_x + room > self.width:
            self._legend_x = MARGIN
            self.height += LINE
        x, y = self._legend_x, self.height - LINE + 4
        self.parts.append(f'<path d="M{x + 14} {y}{sample}" {style}/>')
        self.parts.append(text(x + 33, y + 5, name, "start"))
        self._legend_x += room
        self.width = max(self.width, self._legend_x)

    def line(
        self, points: Iterable[Point], k: int, name: str | None, dashes: int | None = None
    ) -> None:
        """A line in the k-th colour and, unless `dashes` chooses another, the k-th pattern."""
        if dashes is None:
            dashes = k
        pattern = DASHES[dashes % len(DASHES)]
        style = f'stroke="{colour(k)}" stroke-width="2" stroke-dasharray="{pattern}"'
        self.draw(path(map(self.spot, points)), f'fill="none" {style}', name)

    def dots(self, points: Iterable[Point], k: int, name: str | None, hollow: bool = False) -> None:
        """A dot at each point, in the k-th colour and shape."""
        starts = dict.fromkeys(path([self.spot(point)]) for point in points)
        shape = SHAPES[k % len(SHAPES)]
        if hollow:
            style = f'fill="none" stroke="{colour(k)}" stroke-opacity="0.6"'
        else:
            style = f'fill="{colour(k)}" stroke="white" stroke-width="0.7" stroke-opacity="0.5"'
        self.draw("".join(start + shape for start in starts), style, name, shape)

    def mark(self, point: Point, words: str = "") -> None:
        """Ring a point, and put some words beside it: below and to the right, if there is room."""
        x, y = pixel(*self.spot(point))
        self.parts.append(f'<circle cx="{x}" cy="{y}" r="6" {BLACK}/>')
        below = min(y + 20, BOTTOM - 8)
        if x + LETTER * len(str(words)) < RIGHT:
            self.parts.append(text(x + 10, below, words, "start", HALO))
        else:
            self.parts.append(text(x - 10, below, words, "end", HALO))

    def arrow(self, start: Point, end: Point) -> None:
        """Draw an arrow from one point to another."""
        x0, y0 = pixel(*self.spot(start))
        x1, y1 = pixel(*self.spot(end))
        turn = f"rotate({degrees(atan2(y1 - y0, x1 - x0)):.0f} {x1} {y1})"
        self.draw(f"M{x0} {y0}L{x1} {y1}", BLACK)
        self.draw(f"M{x1} {y1}l-13 -5v10z", f'transform="{turn}"')
