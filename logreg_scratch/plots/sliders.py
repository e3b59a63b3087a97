"""Sliders. Python draws a frame for every setting, and the script only chooses which to show."""

import json
from collections.abc import Callable, Iterable
from itertools import islice, product
from math import prod

from ..errors import DataError
from .picture import Picture, Showable, plain

MOST_SETTINGS = 1000
# `this` is one set's box, so a page can hold many. onkeydown keeps Jupyter from taking the keys.
CHOOSE = """const {labels, frames, lines} = JSON.parse(this.querySelector('script').textContent);
let frame = 0;
this.querySelectorAll('input').forEach((slider, k) => {
  frame = frame * labels[k].length + slider.valueAsNumber;
  slider.ariaValueText = slider.nextElementSibling.textContent = labels[k][slider.value];
});
this.querySelector('div').innerHTML = frames[frame].map(n => lines[n]).join('');"""
BOX = "max-width:100%;background:white;color:#222;color-scheme:light;font:15px sans-serif"
SLIDER = """<label style="display:flex;align-items:center;gap:8px;padding:4px 15px">
<span style="min-width:20%">{name}</span>
<input type="range" max="{last}" value="{start}" aria-label="{name}" aria-valuetext="{label}"
 autocomplete="off" onkeydown="event.stopPropagation()" style="flex:1;min-width:0;height:28px">
<output style="width:20%">{label}</output></label>"""


class Sliders(Showable):
    """Frames in the order of itertools.product, and each slider's name and labels."""

    suffix = ".html"

    def __init__(self, frames: list[Picture], labels: dict[str, list[str]]) -> None:
        self._frames = frames
        self._labels = labels

    def _repr_html_(self) -> str:
        controls = ""
        first = 0
        for name, labels in self._labels.items():
            last = len(labels) - 1
            start = last // 2
            label = plain(labels[start])
            controls += SLIDER.format(name=plain(name), last=last, start=start, label=label)
            first = first * len(labels) + start
        drawn = [frame._repr_svg_() for frame in self._frames]
        lines: dict[str, int] = {}  # Frames share most of their lines, so each is stored once.
        frames = [[lines.setdefault(line, len(lines)) for line in svg.split("\n")] for svg in drawn]
        data = {"labels": list(self._labels.values()), "frames": frames, "lines": list(lines)}
        stored = json.dumps(data).replace("<", "\\u003c")  # So that nothing can end the script.
        width = max(frame.width for frame in self._frames)
        return (
            f'<div style="width:{width}px;{BOX}" oninput="{plain(CHOOSE)}">{controls}'
            f'<div>{drawn[first]}</div><script type="application/json">{stored}</script></div>'
        )

    def _document(self) -> str:
        return (
            '<!doctype html><html lang="en"><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"<title>{plain(self._frames[0].title)}</title>{self._repr_html_()}</html>\n"
        )


def plot_sliders(draw: Callable[..., Picture], **values: Iterable[object]) -> Sliders:
    """A slider for each keyword, which lists its values. draw(b0=.., b1=..) gives each chart."""
    if not callable(draw) or not values:
        raise DataError("Give a function, and each slider's values: plot_sliders(draw, b=[1, 2]).")
    stops = {}
    labels = {}
    for name, given in values.items():
        is_list = isinstance(given, Iterable) and not isinstance(given, str)
        stops[name] = list(islice(given, MOST_SETTINGS + 1)) if is_list else []
        labels[name] = [f"{v:.10g}" if isinstance(v, float) else str(v) for v in stops[name]]
        if not stops[name]:
            raise DataError(f"The slider {name} needs a list of values, not {given!r:.40}.")
    if prod(map(len, stops.values())) > MOST_SETTINGS:
        raise DataError(f"These sliders need over {MOST_SETTINGS:,} frames. Give fewer values.")
    frames = [draw(**dict(zip(stops, setting))) for setting in product(*stops.values())]
    if not all(isinstance(frame, Picture) for frame in frames):
        raise DataError("draw must return a chart for every setting, such as plot_curves gives.")
    return Sliders(frames, labels)
