"""Pictures of a dataset: its rows as points, under a fitted curve or a boundary."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import log
from typing import Any

from ..errors import DataError, is_finite
from ..models.model import Model
from ..prediction import score, sigmoid
from ..sgd import mean_loss
from ..tables.cells import Cell, spell
from ..tables.inputs import as_table
from ..tables.labels import code_labels, distinct
from ..tables.table import Table
from .chart import BLACK, HALO, RIGHT, TOP, Chart, colour, path
from .contours import contour, grid, outlines
from .picture import text

Rows = Sequence[Sequence[Cell]]
Curve = Model | Sequence[float] | Callable[[float], float]

ODDS = [1, 3, 9, 99]
TINTS = "Deeper tints: 3, 9, 99 times as likely as the next class"
CURVE_STEPS = 120
MODEL_CELLS = 72  # Along each side of the grid on which a model is asked.
LABEL_CELLS = 180  # Labels cannot be interpolated, so their grid must be finer.
LEAST_CHANCE = 1e-300  # A probability of 0 has no logarithm.
MOST_FRAMES = 60
SECONDS = 10
REST = 0.2  # The last frame's share of the time.
HOLD_STILL = """<style>@media (prefers-reduced-motion: reduce) {
.logreg-frame { visibility: hidden !important }
.logreg-frame[visibility=visible] { visibility: visible !important } }</style>"""


def plot_fit(
    dataset: Rows, fit: Curve | Mapping[str, Curve], title: str = "The fitted curve"
) -> Chart:
    """Rows of one feature and a label, with the curve of one fit or of several named ones.

    A fit is a fitted model, the coefficients [b0, b1], or a function from x to a probability.
    """
    rows, columns, named = _drawable(dataset, n_features=1)
    fits = fit if isinstance(fit, Mapping) else {"fit": fit}
    values, labels = zip(*rows)
    models = [one for one in fits.values() if isinstance(one, Model)]
    # A model says which class is the positive one.
    classes = models[0].summary().classes if models else _two_classes(labels)
    _two_classes(classes)
    low, high = min(values), max(values)
    xs = [low + (high - low) * k / CURVE_STEPS for k in range(CURVE_STEPS + 1)]
    curves = {}
    for name, one in fits.items():
        if isinstance(one, Model):
            [k] = code_labels([classes[1]], list(one.classes_))
            new_rows = Table([[x] for x in xs], columns[:1] if named else None)
            curves[name] = [(x, p[k]) for x, p in zip(xs, one.predict_proba(new_rows))]
        elif callable(one):
            curves[name] = [(x, one(x)) for x in xs]
        else:
            curves[name] = [(x, sigmoid(_score([x], one))) for x in xs]

    points = [(low, 0.0), (high, 1.0), *(point for curve in curves.values() for point in curve)]
    y_label = f"probability that {columns[1] if named else 'the label'} = {spell(classes[1])}"
    chart = Chart(points, title, columns[0], y_label)
    _scatter(chart, list(zip(values, code_labels(labels, classes), labels)), classes)
    for k, (name, curve) in enumerate(curves.items()):
        chart.line(curve, k + 2, name, dashes=k)
    return chart


def plot_boundary(
    dataset: Rows,
    classifier: Model | Sequence[float] | Callable[[Table], Sequence[Cell]],
    title: str = "Decision boundary",
) -> Chart:
    """Rows of two features and a label, over a classifier's regions, tinted by probability.

    That is a fitted model, a list of coefficients, or a function from [x1, x2] rows to labels.
    """
    rows, (x_name, y_name, _), named = _drawable(dataset, n_features=2)
    chart = Chart([(x, y) for x, y, _ in rows], title, x_name, y_name)
    labels = [row[-1] for row in rows]
    names = [x_name, y_name] if named else None
    if isinstance(classifier, Model):
        chances = classifier.predict_proba(Table(grid(chart, MODEL_CELLS), names))
        classes = distinct([*labels, *classifier.classes_])
        scores = [[log(max(p, LEAST_CHANCE)) for p in row] for row in chances]
        _shade(chart, scores, code_labels(list(classifier.classes_), classes))
    elif callable(classifier):
        corners = grid(chart, LABEL_CELLS)
        guesses = list(classifier(Table(corners, names)))
        if len(guesses) != len(corners):
            raise DataError("The function must return one label for each row that it is given.")
        classes = distinct([*labels, *set(guesses)])
        codes = range(len(classes))
        one_hot = [[1.0 if k == code else 0.0 for k in codes] for code in codes]
        _shade(chart, [one_hot[code] for code in code_labels(guesses, classes)], codes)
    else:
        classes = _two_classes(labels)
        _shade(chart, _corner_scores(chart, classifier), [0, 1])
    _scatter(chart, rows, classes)
    if not callable(classifier):
        chart.note(TINTS)
    return chart


def plot_learning(
    dataset: Rows, epochs: Iterable[Sequence[float]], title: str = "Learning a boundary"
) -> Chart:
    """Rows of two features and a label, under the [b0, b1, b2] of each epoch, from sgd_epochs.

    The last epoch shows first, so a viewer that cannot animate shows the finished boundary.
    """
    rows, (x_name, y_name, _), _ = _drawable(dataset, n_features=2)
    labels = [row[-1] for row in rows]
    classes = _two_classes(labels)
    coded = [[x, y, code] for (x, y, _), code in zip(rows, code_labels(labels, classes))]
    history = [list(b) for b in epochs]
    if not history:
        raise DataError("Give [b0, b1, b2] for each epoch, and at least one epoch.")
    shown = sorted({round((len(history) - 1) * k / (MOST_FRAMES - 1)) for k in range(MOST_FRAMES)})

    chart = Chart([(x, y) for x, y, _ in rows], title, x_name, y_name)
    chart.parts.append(HOLD_STILL)
    for turn, epoch in enumerate(shown):
        chart.parts.append(_open_frame(turn, len(shown)))
        _shade(chart, _corner_scores(chart, history[epoch]), [0, 1])
        caption = f"epoch {epoch + 1}, log loss {mean_loss(coded, history[epoch]):.3f}"
        chart.parts += [text(RIGHT - 6, TOP + 18, caption, "end", HALO), "</g>"]
    _scatter(chart, rows, classes)
    chart.note(TINTS)
    return chart


def _open_frame(turn: int, n_frames: int) -> str:
    """The start of a group that SVG's own <animate> shows only during its turn."""
    if turn == n_frames - 1:
        still = "visible"
        start = 0.0
        end = REST if n_frames > 1 else 1.0
    else:
        each = (1 - REST) / (n_frames - 1)
        still = "hidden"
        start = REST + turn * each
        end = REST + (turn + 1) * each
    return (
        f'<g class="logreg-frame" visibility="{still}"><animate attributeName="visibility" '
        f'calcMode="discrete" values="hidden;visible;hidden" keyTimes="0;{start:.4f};{end:.4f}" '
        f'dur="{SECONDS}s" repeatCount="indefinite"/>'
    )


def _shade(chart: Chart, scores: Sequence[Sequence[float]], codes: Sequence[int]) -> None:
    """Tint where each class leads, and again at each of ODDS. A lead in score is a log-odds."""
    borders = ""
    for k, code in enumerate(codes):
        leads = [row[k] - max([*row[:k], *row[k + 1 :]], default=0) for row in scores]
        tint = f'fill="{colour(code)}" fill-opacity="0.09"'
        for odds in ODDS:
            chart.draw(path(*outlines(leads, log(odds))), tint)
        if k > 0:  # The first class's border is also another's.
            borders += contour(leads, 0)
    chart.draw(borders, BLACK)


def _corner_scores(chart: Chart, b: Sequence[float]) -> list[list[float]]:
    """Each class's score changes evenly, so the frame's corners are all the grid that it needs."""
    return [[0, _score(corner, b)] for corner in grid(chart, 1)]


def _score(features: list[float], b: Sequence[float]) -> float:
    if len(b) == len(features) + 1 and all(map(is_finite, b)):
        z = score(features, b)
        if is_finite(z):
            return z
    wanted = "[b0, b1]" if len(features) == 1 else "[b0, b1, b2]"
    raise DataError(f"Coefficients must be {wanted}, and give finite scores. Or give a model.")


def _drawable(dataset: Rows, n_features: int) -> tuple[list[list[Any]], list[str], bool]:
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


def _two_classes(labels: Sequence[Cell]) -> list[Cell]:
    """The classes that 0 and 1 stand for."""
    pair: list[Cell] = [0, 1] if set(labels) <= {0, 1} else distinct(labels)
    if len(pair) != 2:
        raise DataError(f"This picture needs two classes, not {len(pair)}.")
    return pair


def _scatter(chart: Chart, rows: Sequence[Sequence[Any]], classes: Sequence[Cell]) -> None:
    """Draw rows of (x, y, label), each class in a colour and a shape of its own."""
    codes = code_labels([label for _, _, label in rows], classes)
    for k, label in enumerate(classes):
        chart.dots([(x, y) for (x, y, _), code in zip(rows, codes) if code == k], k, spell(label))
