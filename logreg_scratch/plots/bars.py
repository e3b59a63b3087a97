"""A frame with a row for each name and one axis, on which bars and intervals can be drawn."""

from collections.abc import Sequence
from math import ceil, log10

from ..errors import DataError
from .chart import AXIS, BLACK, GRID, LEFT, RIGHT, TOP, log_ticks, round_ticks
from .picture import LETTER, LINE, MARGIN, NAMED_COLOURS, WIDTH, Picture, text

# In pixels.
LEAST_AXIS = 240
LEAST_HEIGHT = 140  # Of the frame. A few bars are drawn thicker, to fill it.
TALLEST_ROW = 36


class Bars(Picture):
    """The axis covers `numbers`. Bars start at 0 or, on a logarithmic axis, at 1."""

    def __init__(
        self, names: Sequence[str], numbers: Sequence[float], title: str, x_label: str, log_x: bool
    ) -> None:
        if log_x and min(numbers) <= 0:
            raise DataError("The axis is logarithmic, so its values must be above 0.")
        self._log_x = log_x
        self._start = 1 if log_x else 0
        low, high = min(self._start, *numbers), max(self._start, *numbers)
        self._ticks = log_ticks(low, high) if log_x else round_ticks(low, high)
        self._left = max(LEFT, 20 + LETTER * max(len(str(name)) for name in names))
        self._length = max(LEAST_AXIS, RIGHT - self._left)
        self._row = min(max(LINE, LEAST_HEIGHT // len(names)), TALLEST_ROW)
        bottom = TOP + self._row * len(names)
        super().__init__(title, self._left + self._length + WIDTH - RIGHT, bottom + 55)
        half_label = LETTER * len(str(x_label)) // 2
        self.width = max(self.width, 2 * (MARGIN + half_label))
        middle = min(self._left + self._length / 2, self.width - MARGIN - half_label)
        self.parts.append(text(middle, bottom + 42, x_label))
        self._draw_axis(bottom)
        for k, name in enumerate(names):
            self.parts.append(text(self._left - 7, self._y(k) + 4, name, "end"))

    def _draw_axis(self, bottom: int) -> None:
        labels = [f"{tick:.12g}" for tick in self._ticks]
        widest = LETTER * (1 + max(map(len, labels)))
        every = ceil(widest * (len(labels) - 1) / self._length)  # Or the labels would collide.
        start = self._ticks.index(self._start)
        for k, (tick, label) in enumerate(zip(self._ticks, labels)):
            style = AXIS if k == start else GRID
            self.parts.append(f'<path d="M{self._x(tick)} {TOP}V{bottom}" {style}/>')
            if (k - start) % every == 0:
                self.parts.append(text(self._x(tick), bottom + 19, label))

    def _x(self, value: float) -> float:
        first, last = self._ticks[0], self._ticks[-1]
        if self._log_x:
            share = log10(value / first) / log10(last / first)
        else:
            share = (value - first) / (last - first)
        return round(self._left + self._length * share, 1)

    def _y(self, k: int) -> float:
        return TOP + self._row * (k + 0.5)

    def bar(self, k: int, value: float) -> None:
        """The k-th name's bar."""
        colour = NAMED_COLOURS["orange" if value > self._start else "blue"]
        words = f"M{self._x(self._start)} {self._y(k)}H{self._x(value)}"
        style = f'stroke="{colour}" stroke-width="{round(0.7 * self._row)}"'
        self.parts.append(f'<path d="{words}" {style}/>')

    def whisker(self, k: int, low: float, high: float) -> None:
        """The k-th name's interval: a line with a short upright at each end."""
        words = f"M{self._x(low)} {self._y(k)}m0 -5v10m0 -5H{self._x(high)}m0 -5v10"
        self.parts.append(f'<path d="{words}" {BLACK}/>')
