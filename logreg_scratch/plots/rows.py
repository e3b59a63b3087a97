"""Pictures of a dataset: its rows as points, under a fitted curve or a boundary."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import log
from typing import Any

from ..encoding.labels import code_labels, distinct
from ..errors import DataError, is_finite
from ..models.model import Model
from ..prediction import score, sigmoid
from ..sgd import mean_loss
from ..tables.cells import Cell, spell
from ..tables.inputs import as_table, features_and_labels
from ..tables.table import Table, find_column
from .animation import Animation
from .chart import Chart
from .contours import grid
from .tints import add_key, shade

Rows = Sequence[Sequence[Cell]]
Curve = Model | Sequence[float] | Callable[[float], float]

CURVE_STEPS = 120
MODEL_CELLS = 72  # Along each side of the grid on which a model is asked.
LABEL_CELLS = 180  # Labels cannot be interpolated, so their grid must be finer.
LEAST_CHANCE = 1e-300  # A probability of 0 has no logarithm.
MOST_FRAMES = 60


def plot_fit(
    dataset: Rows, fit: Curve | Mapping[str, Curve], title: str = "The fitted curve"
) -> Chart:
    """Rows of one feature and a label, with the curve of one fit or of several named ones.

    A fit is a fitted model, the coefficients [b0, b1], or a function from x to a probability.
    If it is a model that uses one feature, the rows may have other features too.
    A label is a class, or else a group's share of successes: its observed proportion.
    """
    fits = fit if isinstance(fit, Mapping) else {"fit": fit}
    models = [one for one in fits.values() if isinstance(one, Model)]
    table = as_table(dataset)
    j = _feature_in_use(table, models)
    rows = _complete([[row[j], row[-1]] for row in table])
    values, labels = zip(*rows)
    if any(isinstance(label, tuple | list) for label in labels):
        raise DataError(
            "To draw counts, give each row's share: successes / (successes + failures)."
        )
    label_name = table.columns[-1] if table.named else "the label"

    # A model says which class is the positive one.
    classes = models[0].summary().classes if models else [0, 1]
    _two_classes(classes)
    shares = _are_shares(labels) and not set(labels) <= set(classes)
    if shares:
        y_label = label_name if table.named else "proportion"
    else:
        classes = classes if models else _two_classes(labels)
        y_label = f"probability that {label_name} = {spell(classes[1])}"

    low, high = min(values), max(values)
    xs = [low + (high - low) * k / CURVE_STEPS for k in range(CURVE_STEPS + 1)]
    curves = {}
    for name, one in fits.items():
        if isinstance(one, Model):
            [k] = code_labels([classes[1]], list(one.classes_))
            ys = [chances[k] for chances in one.predict_proba(_varied(table, j, xs))]
        elif callable(one):
            ys = [one(x) for x in xs]
        else:
            ys = [sigmoid(_score([x], one)) for x in xs]
        curves[name] = list(zip(xs, ys))

    points = [(low, 0.0), (high, 1.0), *(point for curve in curves.values() for point in curve)]
    chart = Chart(points, title, table.columns[j], y_label)
    if shares:
        chart.dots(zip(values, labels), k=0, name="observed")
    else:
        _scatter(chart, list(zip(values, code_labels(labels, classes), labels)), classes)
    for k, (name, curve) in enumerate(curves.items()):
        chart.line(curve, k + 2, name, dashes=k)
    return chart


def _feature_in_use(table: Table, models: Sequence[Model]) -> int:
    """The position of the table's only feature, or else of the only one that the models use."""
    if len(table.columns) == 2:
        return 0
    used = {name for model in models for name in model.features_}
    if len(used) != 1:
        raise DataError(
            "This picture needs rows of one feature and a label, or a model that uses one feature."
        )
    return find_column(table.columns[:-1], used.pop())


def _varied(table: Table, j: int, values: Iterable[float]) -> Table:
    """Copies of the first row's features, with each of these values in column j."""
    first, _ = features_and_labels(table[:1])
    return first.with_rows([[*first[0][:j], x, *first[0][j + 1 :]] for x in values])


def _are_shares(labels: Sequence[Any]) -> bool:
    return all(is_finite(label) and 0 <= label <= 1 for label in labels)


def plot_boundary(
    dataset: Rows,
    classifier: Model | Sequence[float] | Callable[[Table], Sequence[Cell]],
    title: str = "Decision boundary",
    *,
    test: Rows | None = None,
) -> Chart:
    """Rows of two features and a label, over a classifier's regions, tinted by probability.

    That is a fitted model, a list of coefficients, or a function from [x1, x2] rows to labels.
    `test` is more rows, which are drawn hollow.
    """
    table = _two_features(dataset)
    rows = _complete(table)
    test_rows = [] if test is None else _complete(table[:0] + _two_features(test))
    x_name, y_name, _ = table.columns
    chart = Chart([(x, y) for x, y, _ in rows + test_rows], title, x_name, y_name)
    labels = [row[-1] for row in rows + test_rows]
    names = [x_name, y_name] if table.named else None
    if isinstance(classifier, Model):
        chances = classifier.predict_proba(Table(grid(chart, MODEL_CELLS), names))
        classes = distinct([*labels, *classifier.classes_])
        scores = [[log(max(p, LEAST_CHANCE)) for p in row] for row in chances]
        shade(chart, scores, code_labels(list(classifier.classes_), classes))
    elif callable(classifier):
        corners = grid(chart, LABEL_CELLS)
        guesses = list(classifier(Table(corners, names)))
        if len(guesses) != len(corners):
            raise DataError("The function must return one label for each row that it is given.")
        classes = distinct([*labels, *set(guesses)])
        codes = range(len(classes))
        one_hot = [[1.0 if k == code else 0.0 for k in codes] for code in codes]
        shade(chart, [one_hot[code] for code in code_labels(guesses, classes)], codes)
    else:
        classes = _two_classes(labels)
        _shade_by_coefficients(chart, classifier)
    if test_rows:
        _scatter(chart, test_rows, classes, hollow=True)
    _scatter(chart, rows, classes)
    if test_rows:
        chart.note("Training rows are solid, and test rows hollow.")
    if not callable(classifier):
        add_key(chart, len(classes))
    return chart


def plot_learning(
    dataset: Rows, epochs: Iterable[Sequence[float]], title: str = "Learning a boundary"
) -> Chart:
    """Rows of two features and a label, under the [b0, b1, b2] of each epoch, from sgd_epochs.

    The last epoch shows first, so a viewer that cannot animate shows the finished boundary.
    """
    table = _two_features(dataset)
    rows = _complete(table)
    labels = [row[-1] for row in rows]
    classes = _two_classes(labels)
    coded = [[x, y, code] for (x, y, _), code in zip(rows, code_labels(labels, classes))]
    history = [list(b) for b in epochs]
    if not history:
        raise DataError("Give [b0, b1, b2] for each epoch, and at least one epoch.")
    shown = sorted({round((len(history) - 1) * k / (MOST_FRAMES - 1)) for k in range(MOST_FRAMES)})

    x_name, y_name, _ = table.columns
    chart = Animation([(x, y) for x, y, _ in rows], title, x_name, y_name)
    for turn, epoch in enumerate(shown):
        chart.open_frame(turn, len(shown))
        _shade_by_coefficients(chart, history[epoch])
        chart.close_frame(f"epoch {epoch + 1}, log loss {mean_loss(coded, history[epoch]):.3f}")
    _scatter(chart, rows, classes)
    add_key(chart, len(classes))
    chart.add_pause()
    return chart


def _shade_by_coefficients(chart: Chart, b: Sequence[float]) -> None:
    """Each class's score changes evenly, so the frame's corners are all the grid that it needs."""
    shade(chart, [[0, _score(corner, b)] for corner in grid(chart, cells=1)], codes=[0, 1])


def _score(features: list[float], b: Sequence[float]) -> float:
    if len(b) == len(features) + 1 and all(map(is_finite, b)):
        z = score(features, b)
        if is_finite(z):
            return z
    wanted = "[b0, b1]" if len(features) == 1 else "[b0, b1, b2]"
    raise DataError(f"Coefficients must be {wanted}, and give finite scores. Or give a model.")


def _two_features(dataset: Rows) -> Table:
    table = as_table(dataset)
    if len(table.columns) != 3:
        raise DataError("This picture needs rows of two features and a label. Choose two features.")
    return table


def _complete(rows: Iterable[list[Any]]) -> list[list[Any]]:
    """A row with a gap has no place to be drawn, and is left out."""
    complete = [row for row in rows if None not in row]
    if not complete or not all(is_finite(cell) for row in complete for cell in row[:-1]):
        raise DataError("A picture needs at least one row, and features that are finite numbers.")
    return complete


def _two_classes(labels: Sequence[Cell]) -> list[Cell]:
    """The classes that 0 and 1 stand for."""
    pair: list[Cell] = [0, 1] if set(labels) <= {0, 1} else distinct(labels)
    if len(pair) != 2:
        raise DataError(f"This picture needs two classes, not {len(pair)}.")
    return pair


def _scatter(
    chart: Chart, rows: Sequence[Sequence[Any]], classes: Sequence[Cell], hollow: bool = False
) -> None:
    """Draw rows of (x, y, label), each class in a colour and a shape of its own."""
    codes = code_labels([label for _, _, label in rows], classes)
    for k, label in enumerate(classes):
        points = [(x, y) for (x, y, _), code in zip(rows, codes) if code == k]
        chart.dots(points, k, name=None if hollow else spell(label), hollow=hollow)
