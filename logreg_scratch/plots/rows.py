"""Pictures of a dataset: its rows as points, under a fitted curve or a boundary."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any

from ..errors import DataError, is_finite
from ..models.model import Model
from ..prediction import score
from ..public.learning import mean_loss, probability
from ..tables.cells import Cell, spell
from ..tables.inputs import as_table
from ..tables.labels import code_labels, distinct
from ..tables.table import Table
from .chart import LINE_SAMPLE, RIGHT, TOP, Chart, Point, tint
from .picture import text

Curve = Model | Sequence[float] | Callable[[float], float]
STEPS = 120


def plot_fit(
    dataset: Sequence[Sequence[Cell]],
    fit: Curve | Mapping[str, Curve],
    title: str = "The fitted curve",
) -> Chart:
    """Rows of one feature and a label, with the curve of one fit or of several named ones.

    A fit is a fitted model, the coefficients [b0, b1], or a function from x to a probability.
    """
    rows, columns, named = drawable(dataset, n_features=1)
    fits = fit if isinstance(fit, Mapping) else {"fit": fit}
    values, labels = zip(*rows)
    models = [one for one in fits.values() if isinstance(one, Model)]
    classes = two_classes(labels)
    if models:  # A model says which class is the positive one.
        classes = models[0].summary().classes
        two_classes(classes)
    low, high = min(values), max(values)
    xs = [low + (high - low) * k / STEPS for k in range(STEPS + 1)]
    names = columns[:1] if named else None
    curves = {
        name: list(zip(xs, _heights(one, xs, names, classes[1]))) for name, one in fits.items()
    }

    corners = [(low, 0.0), (high, 1.0)]
    points = corners + [point for curve in curves.values() for point in curve]
    y_label = f"probability that {columns[1] if named else 'the label'} = {spell(classes[1])}"
    chart = Chart(points, title, columns[0], y_label)
    scatter(chart, list(zip(values, code_labels(labels, classes), labels)), classes)
    for k, (name, curve) in enumerate(curves.items()):
        chart.line(curve, k + 2, name, dashes=k)
    return chart


def _heights(fit: Curve, xs: list[float], names: list[str] | None, positive: Cell) -> list[float]:
    if isinstance(fit, Model):
        [k] = code_labels([positive], list(fit.classes_))
        return [chances[k] for chances in fit.predict_proba(Table([[x] for x in xs], names))]
    if callable(fit):
        return list(map(fit, xs))
    if len(fit) != 2:
        raise DataError("Coefficients must be [b0, b1], for one feature. Or give a model.")
    return [probability([x], fit) for x in xs]


ACROSS, UP = 240, 160


def plot_boundary(
    dataset: Sequence[Sequence[Cell]],
    classifier: Model | Sequence[float] | Callable[[Table], Sequence[Cell]],
    title: str = "Decision boundary",
) -> Chart:
    """Rows of two features and a label, over the regions of a classifier.

    That is a fitted model, a list of coefficients, or a function from [x1, x2] rows to labels.
    """
    rows, (x_name, y_name, _), named = drawable(dataset, n_features=2)
    chart = Chart([(x, y) for x, y, _ in rows], title, x_name, y_name)
    (x0, *_, x1), (y0, *_, y1) = chart.x_ticks, chart.y_ticks

    def spot(i: float, j: float) -> Point:
        return x0 + (x1 - x0) * i / ACROSS, y0 + (y1 - y0) * j / UP

    centres = (list(spot(i + 0.5, j + 0.5)) for j in range(UP) for i in range(ACROSS))
    grid = Table(centres, [x_name, y_name] if named else None)
    labels = [row[-1] for row in rows]
    if isinstance(classifier, Model):
        guesses = list(classifier.predict(grid))
    elif callable(classifier):
        guesses = list(classifier(grid))
    else:
        if len(classifier) != 3 or len(distinct(labels)) > 2:
            raise DataError("Coefficients must be [b0, b1, b2], for two classes. Or give a model.")
        pair = two_classes(labels)
        guesses = [pair[probability(row, classifier) >= 0.5] for row in grid]

    classes = distinct([*labels, *set(guesses)])
    codes = code_labels(guesses, classes)
    boxes: list[list[tuple[Point, Point]]] = [[] for _ in classes]
    for j in range(UP):
        i = 0
        for code, run in groupby(codes[j * ACROSS : (j + 1) * ACROSS]):
            start, i = i, i + len(list(run))
            boxes[code].append((spot(start, j), spot(i, j + 1)))
    for k in range(len(classes)):
        chart.patches(boxes[k], k)
    scatter(chart, rows, classes)
    return chart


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


def drawable(
    dataset: Sequence[Sequence[Cell]], n_features: int
) -> tuple[list[list[Any]], list[str], bool]:
    """The rows, the columns' names, and whether those are the user's own.

    A row with a gap has no place to be drawn, and is left out.
    """
    table = as_table(dataset)
    if len(table.columns) != n_features + 1:
        wanted = "one feature" if n_features == 1 else "two features"
        raise DataError(f"This picture needs rows of {wanted} and a label. Choose {wanted}.")
    rows = [row for row in table if None not in row]
    if not rows or not all(is_finite(cell) for row in rows for cell in row[:-1]):
        raise DataError("A picture needs at least one row, and features that are finite numbers.")
    return rows, list(table.columns), table.named


def two_classes(labels: Sequence[Cell]) -> list[Cell]:
    """The classes that 0 and 1 stand for."""
    pair: list[Cell] = [0, 1] if set(labels) <= {0, 1} else distinct(labels)
    if len(pair) != 2:
        raise DataError(f"This picture needs two classes, not {len(pair)}.")
    return pair


def scatter(chart: Chart, rows: Sequence[Sequence[Any]], classes: Sequence[Cell]) -> None:
    """Draw rows of (x, y, label), each class in a colour and a shape of its own."""
    codes = code_labels([label for _, _, label in rows], classes)
    for k, label in enumerate(classes):
        chart.dots([(x, y) for (x, y, _), code in zip(rows, codes) if code == k], k, spell(label))
