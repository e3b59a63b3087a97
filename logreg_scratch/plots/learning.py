"""The boundary as it moves, epoch by epoch. SVG's own <animate> plays it, with no script."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from ..errors import DataError
from ..prediction import score
from ..public.learning import mean_loss
from ..tables.cells import Cell
from ..tables.labels import code_labels
from .chart import LINE_SAMPLE, RIGHT, TOP, Chart, Point, tint
from .picture import text
from .rows import drawable, scatter, two_classes

MOST_FRAMES, SECONDS, PAUSE = 60, 10, 0.2  # The pause is the last frame's share of the time.
BOUNDARY = 'fill="none" stroke="#222" stroke-width="2.5"'
HOLD_STILL = (
    "<style>@media (prefers-reduced-motion: reduce) {"
    " .logreg-frame { visibility: hidden !important }"
    " .logreg-frame[visibility=visible] { visibility: visible !important } }</style>"
)


def plot_learning(
    dataset: Sequence[Sequence[Cell]],
    epochs: Iterable[Sequence[float]],
    title: str = "Learning a boundary",
) -> Chart:
    """Rows of two features and a label, under the [b0, b1, b2] of each epoch, from sgd_epochs.

    The last epoch shows first, so a viewer that cannot animate shows the finished boundary.
    """
    rows, (x_name, y_name, _), _ = drawable(dataset, n_features=2)
    labels = [row[-1] for row in rows]
    classes = two_classes(labels)
    coded = [[x, y, code] for (x, y, _), code in zip(rows, code_labels(labels, classes))]
    history = [list(b) for b in epochs]
    if not history or any(len(b) != 3 for b in history):
        raise DataError("Give [b0, b1, b2] for each epoch, and at least one epoch.")
    last = len(history) - 1
    shown = sorted({round(last * k / (MOST_FRAMES - 1)) for k in range(MOST_FRAMES)})
    losses = [mean_loss(coded, history[epoch]) for epoch in shown]

    chart = Chart([(x, y) for x, y, _ in rows], title, x_name, y_name)
    (x0, *_, x1), (y0, *_, y1) = chart.x_ticks, chart.y_ticks
    frame = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]
    chart.parts.append(HOLD_STILL)
    for turn, (epoch, loss) in enumerate(zip(shown, losses)):
        sides, boundary = _cut(frame, history[epoch])
        chart.parts.append(_open_frame(turn, len(shown)))
        for k, side in enumerate(sides):
            chart.draw(chart.path(side), tint(k))
        earlier = [history[2**k - 1] for k in range(epoch.bit_length())]  # Epochs 1, 2, 4, 8...
        chart.strokes([_cut(frame, b)[1] for b in earlier], None)
        chart.draw(chart.path(boundary), BOUNDARY)
        chart.parts.append(text(RIGHT + 14, TOP + 125, f"epoch {epoch + 1}", 'font-size="20"'))
        chart.parts.append(text(RIGHT + 14, TOP + 147, f"log loss {loss:.3f}", ""))
        chart.parts.append("</g>")
    scatter(chart, rows, classes)
    chart.draw("", BOUNDARY, "boundary", LINE_SAMPLE)
    chart.strokes([], "earlier epochs")
    return chart


def _open_frame(turn: int, n_frames: int) -> str:
    """The start of a group that is visible only during its own turn."""
    if turn == n_frames - 1:
        still, start, end = "visible", 0.0, PAUSE if turn else 1.0
    else:
        each = (1 - PAUSE) / (n_frames - 1)
        still, start, end = "hidden", PAUSE + turn * each, PAUSE + (turn + 1) * each
    return (
        f'<g class="logreg-frame" visibility="{still}"><animate attributeName="visibility" '
        f'calcMode="discrete" values="hidden;visible;hidden" keyTimes="0;{start:.4f};{end:.4f}" '
        f'dur="{SECONDS}s" repeatCount="indefinite"/>'
    )


def _cut(corners: list[Point], b: Sequence[float]) -> tuple[list[list[Point]], list[Point]]:
    """Cut a polygon along score = 0: the corners of each class's side, and the cut's two ends."""
    sides: list[list[Point]] = [[], []]
    ends = []
    for here, there in pairwise([*corners, corners[0]]):
        z0, z1 = score(here, b), score(there, b)
        sides[z0 >= 0].append(here)
        if (z0 >= 0) != (z1 >= 0):
            x, y = (start + (end - start) * z0 / (z0 - z1) for start, end in zip(here, there))
            ends.append((x, y))
            for side in sides:
                side.append((x, y))
    return sides, ends
