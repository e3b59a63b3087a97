"""Charts of plain numbers: any curves, those that the course draws most, and bars."""

from collections.abc import Iterable, Mapping

from ..encoding.scoring import Probabilities
from ..errors import DataError, is_finite
from ..inference.probabilities import calibration_table
from ..models.model import Model
from ..prediction import sigmoid
from ..public.metrics import roc_auc, roc_curve
from ..tables.cells import Cell
from ..tables.inputs import Values
from .bars import Bars
from .chart import COLOURS, GREY, Chart, Point, path
from .picture import Picture

MOST_NAMED = len(COLOURS)  # Of the lines in a coefficient path.


def plot_curves(
    curves: Mapping[str, Iterable[Point]],
    title: str = "",
    x_label: str = "x",
    y_label: str = "y",
    *,
    points: Mapping[str, Iterable[Point]] | None = None,
    log_x: bool = False,
    cover: Iterable[Point] = (),
) -> Chart:
    """A line for each name in `curves`, and dots for each name in `points`, from their (x, y).

    A line and dots of one name share a colour. `log_x` spaces powers of ten evenly. The axes also
    reach the points in `cover`, which are not drawn: that holds them still while a slider moves.
    """
    lines = _named_points("curves", curves)
    dots = _named_points("points", {} if points is None else points)
    everything = [point for group in [*lines.values(), *dots.values()] for point in group]
    chart = Chart([*everything, *cover], title, x_label, y_label, log_x)
    names = list(dots | lines)
    for name, group in dots.items():
        chart.dots(group, names.index(name), name)
    for k, (name, line) in enumerate(lines.items()):
        chart.line(line, names.index(name), name=None if name in dots else name, dashes=k)
    return chart


def _named_points(setting: str, groups: Mapping[str, Iterable[Point]]) -> dict[str, list[Point]]:
    try:
        return {name: [(x, y) for x, y in group] for name, group in groups.items()}
    except (AttributeError, TypeError, ValueError) as error:
        example = "{'name': [(1, 5), (2, 7)]}"
        raise DataError(f"Give {setting} as a dict of (x, y) points: {example}.") from error


def plot_sigmoid() -> Chart:
    """The sigmoid, for scores from -6 to 6."""
    curve = [(k / 10, sigmoid(k / 10)) for k in range(-60, 61)]
    return plot_curves({"sigmoid(z)": curve}, "The sigmoid", "score z (log-odds)", "probability")


def plot_loss(losses: Iterable[float] | Mapping[str, Iterable[float]]) -> Chart:
    """The loss after each epoch, for one run or for several named ones."""
    runs = losses if isinstance(losses, Mapping) else {"loss": losses}
    curves = {name: enumerate(run, 1) for name, run in runs.items()}
    return plot_curves(curves, "Loss by epoch", "epoch", "mean log loss")


def plot_calibration(
    actual: Values,
    probabilities: Probabilities,
    sample_weight: Values | None = None,
    *,
    groups: int = 10,
    classes: Values | None = None,
) -> Chart:
    """Each group's share of positive rows, against the mean probability that it was given."""
    table = calibration_table(actual, probabilities, sample_weight, groups=groups, classes=classes)
    diagonal = [(0.0, 0.0), (1.0, 1.0)]
    chart = Chart(diagonal, "Calibration", "predicted probability", "observed share")
    chart.line(diagonal, k=1, name="perfect")
    dots = [(group["predicted"], group["observed"]) for group in table]
    chart.dots(dots, k=0, name="groups of rows")
    return chart


def plot_roc(
    actual: Values,
    probabilities: Probabilities,
    *,
    classes: Values | None = None,
    positive: Cell = None,
) -> Chart:
    """Recall against the false positive rate, for every threshold."""
    area = roc_auc(actual, probabilities, classes=classes, positive=positive)
    curve = roc_curve(actual, probabilities, classes=classes, positive=positive)
    curves = {f"model (AUC {area:.2f})": curve, "guessing": [(0.0, 0.0), (1.0, 1.0)]}
    return plot_curves(curves, "ROC curve", "false positive rate", "true positive rate (recall)")


def plot_path(models: Iterable[Model]) -> Chart:
    """Standardized coefficients against l1 + l2. The seven that last longest are named."""
    paths: dict[str, list[Point]] = {}
    for model in sorted(models, key=lambda model: -(model.l1 + model.l2)):
        for term, b in model.summary().importance:
            paths.setdefault(term, []).append((model.l1 + model.l2, b))
    points = [point for line in paths.values() for point in line]
    chart = Chart(points, "Coefficient path", "penalty", "standardized coefficient", log_x=True)
    ranked = sorted(paths, key=lambda term: [-abs(b) for _, b in paths[term]])
    for term in ranked[MOST_NAMED:]:
        chart.draw(path(map(chart.spot, paths[term])), GREY)
    for k, term in enumerate(ranked[:MOST_NAMED]):
        chart.line(paths[term], k, term)
    if len(ranked) > MOST_NAMED:
        chart.note("The grey lines are the other terms.")
    return chart


def plot_bars(
    values: Mapping[str, float],
    title: str = "",
    x_label: str = "",
    *,
    intervals: Mapping[str, tuple[float, float]] | None = None,
    log_x: bool = False,
    cover: Iterable[float] = (),
) -> Picture:
    """A bar for each name, from the top down. Those below zero point left.

    `intervals` gives some or all of the names a (low, high), drawn as a whisker. With `log_x` the
    bars start at 1, so that odds ratios of 2 and 1/2 are equally long. `cover` is more values
    for the axis to reach.
    """
    whiskers = _checked_intervals(values, {} if intervals is None else intervals)
    numbers = [*values.values(), *cover, *(end for ends in whiskers.values() for end in ends)]
    if not values or not all(map(is_finite, numbers)):
        raise DataError("A picture needs at least one bar, and finite numbers throughout.")
    bars = Bars(list(values), numbers, title, x_label, log_x)
    for k, (name, value) in enumerate(values.items()):
        bars.bar(k, value)
        if name in whiskers:
            bars.whisker(k, *whiskers[name])
    return bars


def _checked_intervals(
    values: Mapping[str, float], intervals: Mapping[str, tuple[float, float]]
) -> dict[str, tuple[float, float]]:
    try:
        pairs = {name: (low, high) for name, (low, high) in intervals.items()}
    except (AttributeError, TypeError, ValueError) as error:
        raise DataError("Give intervals as a dict from the bars' names to (low, high).") from error
    for name in pairs:
        if name not in values:
            raise DataError(f"There is an interval for {name!r}, but no bar of that name.")
    return pairs
