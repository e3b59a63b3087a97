"""The decision boundary: classify a fine grid, and tint each spot by its predicted class."""

from collections.abc import Callable, Sequence
from itertools import groupby

from ..errors import DataError
from ..models.model import Model
from ..public.learning import probability
from ..tables.cells import Cell
from ..tables.labels import code_labels, distinct
from ..tables.table import Table
from .chart import Chart, Point
from .rows import drawable, scatter, two_classes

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
