"""Sliders. Python draws a frame for every setting, and the script only chooses which to show."""

import json
from collections.abc import Callable, Iterable
from inspect import signature
from itertools import islice, product
from math import prod

from ..errors import DataError
from .picture import Picture, Showable, plain

MOST_SETTINGS = 1000
# `this` is one set's box, so a page can hold many.
CHOOSE = """const {labels, frames, lines} = JSON.parse(this.querySelector('script').textContent);
let frame = 0;
this.querySelectorAll('input').forEach((slider, k) => {
  frame = frame * labels[k].length + slider.valueAsNumber;
  slider.ariaValueText = slider.nextElementSibling.textContent = labels[k][slider.value];
});
this.querySelector('div').innerHTML = frames[frame].map(n => lines[n]).join('');"""
BOX = "max-width:100%;background:white;color:#222;color-scheme:light;font:15px sans-serif"
# Jupyter would take the arrow keys. onkeydown stops its old versions, and data-lm-... its new ones.
SLIDER = """<label style="display:flex;align-items:center;gap:8px;padding:4px 15px">
<span style="min-width:20%">{name}</span>
<input type="range" max="{last}" value="{start}" aria-label="{name}" aria-valuetext="{label}"
 autocomplete="off" onkeydown="event.stopPropagation()" data-lm-suppress-shortcuts="true"
 style="flex:1;min-width:0;height:28px">
<output style="width:20%">{label}</output></label>"""


class Sliders(Showable):
    """Frames in the order of itertools.product, and each slider's name, labels and first stop."""

    suffix = ".html"

    def __init__(
        self, frames: list[Picture], labels: dict[str, list[str]], starts: dict[str, int]
    ) -> None:
        self._frames = frames
        self._labels = labels
        self._starts = starts
        self._first = 0  # The frame that those stops choose.
        for name, start in starts.items():
            self._first = self._first * len(labels[name]) + start
        self.title = frames[self._first].title

    def _repr_html_(self) -> str:
        controls = ""
        for name, labels in self._labels.items():
            start = self._starts[name]
            label = plain(labels[start])
            controls += SLIDER.format(
                name=plain(name), last=len(labels) - 1, start=start, label=label
            )
        # All the frames get one size, so that the page below does not jump.
        width = max(frame.width for frame in self._frames)
        height = max(frame.height for frame in self._frames)
        drawn = [frame.svg(width, height) for frame in self._frames]
        lines: dict[str, int] = {}  # Frames share most of their lines, so each is stored once.
        frames = [[lines.setdefault(line, len(lines)) for line in svg.split("\n")] for svg in drawn]
        data = {"labels": list(self._labels.values()), "frames": frames, "lines": list(lines)}
        stored = json.dumps(data).replace("<", "\\u003c")  # So that nothing can end the script.
        return self._if_trusted(
            f'<div style="width:{width}px;{BOX}" oninput="{plain(CHOOSE)}">{controls}'
            f"<div>{drawn[self._first]}</div>"
            f'<script type="application/json">{stored}</script></div>'
        )

    def _document(self) -> str:
        return (
            '<!doctype html><html lang="en"><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"<title>{plain(self.title)}</title>{self._repr_html_()}</html>\n"
        )


def plot_sliders(draw: Callable[..., Picture], **values: Iterable[object]) -> Sliders:
    """A slider for each keyword, which lists its values. draw(b0=.., b1=..) gives each chart.

    A slider starts at its argument's default, as in `def draw(b0=2)`, or else in the middle.
    """
    if not callable(draw) or not values:
        raise DataError("Give a function, and each slider's values: plot_sliders(draw, b=[1, 2]).")
    stops = {name: _stops(name, given) for name, given in values.items()}
    if prod(map(len, stops.values())) > MOST_SETTINGS:
        raise DataError(f"These sliders need over {MOST_SETTINGS:,} frames. Give fewer values.")
    frames = [draw(**dict(zip(stops, setting))) for setting in product(*stops.values())]
    if not all(isinstance(frame, Picture) for frame in frames):
        raise DataError("draw must return a chart for every setting, such as plot_curves gives.")

    labels = {name: list(map(_label, stops[name])) for name in stops}
    starts = {name: (len(stops[name]) - 1) // 2 for name in stops}
    for name, argument in signature(draw).parameters.items():
        if _label(argument.default) in labels.get(name, []):
            starts[name] = labels[name].index(_label(argument.default))
    return Sliders(frames, labels, starts)


def _stops(name: str, given: object) -> list[object]:
    """A slider's values, but no more of them than it takes to know that they are too many."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        stops = list(islice(given, MOST_SETTINGS + 1))
        if stops:
            return stops
    raise DataError(f"The slider {name} needs a list of values, not {given!r:.40}.")


def _label(value: object) -> str:
    return f"{value:.10g}" if isinstance(value, float) else str(value)
