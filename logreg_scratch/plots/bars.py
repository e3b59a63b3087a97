"""Named numbers as bars, such as the coefficients of words."""

from collections.abc import Mapping

from ..errors import DataError, is_finite
from .chart import COLOURS, round_ticks
from .picture import Picture, text

TOP, LENGTH, ROW = 45, 480, 20


def plot_bars(values: Mapping[str, float], title: str = "", x_label: str = "") -> Picture:
    """A bar for each name, from the top down. Those below zero point left."""
    if not values or not all(map(is_finite, values.values())):
        raise DataError("A picture needs at least one bar, and finite numbers throughout.")
    ticks = round_ticks(min(0, *values.values()), max(0, *values.values()))
    left = max(75, 20 + 8 * max(len(str(name)) for name in values))
    bottom = TOP + ROW * len(values)

    def across(value: float) -> float:
        return left + LENGTH * (value - ticks[0]) / (ticks[-1] - ticks[0])

    picture = Picture(title, left + LENGTH + 40, bottom + 55)
    picture.parts.append(text(left + LENGTH / 2, bottom + 42, x_label))
    for tick in ticks:
        colour = "#e4e4e4" if tick else "#222"
        picture.parts.append(f'<path d="M{across(tick):.1f} {TOP}V{bottom}" stroke="{colour}"/>')
        picture.parts.append(text(across(tick), bottom + 19, f"{tick:.12g}"))
    for k, (name, value) in enumerate(values.items()):
        y = TOP + ROW * (k + 0.5)
        style = f'stroke="{COLOURS[1 if value > 0 else 0]}" stroke-width="{ROW - 6}"'
        picture.parts.append(f'<path d="M{across(0):.1f} {y}H{across(value):.1f}" {style}/>')
        picture.parts.append(text(left - 7, y + 4, name, 'text-anchor="end"'))
    return picture
