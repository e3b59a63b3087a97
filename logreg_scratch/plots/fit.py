"""The S-curve: one feature across, the labels at 0 and 1, and a fit's probabilities between."""

from collections.abc import Callable, Mapping, Sequence

from ..errors import DataError
from ..models.model import Model
from ..public.learning import probability
from ..tables.cells import Cell, spell
from ..tables.labels import code_labels
from ..tables.table import Table
from .chart import Chart
from .rows import drawable, scatter, two_classes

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
