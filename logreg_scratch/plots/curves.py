"""Charts of plain numbers: any curves, those that the course draws most, and bars."""

from collections.abc import Iterable, Mapping

from ..errors import DataError, is_finite
from ..inference.probabilities import calibration_table
from ..models.model import Model
from ..prediction import sigmoid
from ..public.metrics import roc_auc, roc_curve
from ..tables.inputs import Values
from ..tables.scoring import Probabilities
from .chart import COLOURS, GREY, SIDE, TOP, Chart, Point, path, round_ticks
from .picture import LETTER, LINE, Picture, text

MOST_NAMED = len(COLOURS)  # Of the lines in a coefficient path.


def plot_curves(
    curves: Mapping[str, Iterable[Point]],
    title: str = "",
    x_label: str = "x",
    y_label: str = "y",
    *,
    log_x: bool = False,
) -> Chart:
    """A line for each name, through its (x, y) points. `log_x` spaces powers of ten evenly."""
    lines = {name: list(points) for name, points in curves.items()}
    points = [point for line in lines.values() for point in line]
    chart = Chart(points, title, x_label, y_label, log_x)
    for k, (name, line) in enumerate(lines.items()):
        chart.line(line, k, name)
    return chart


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
    actual: Values, probabilities: Probabilities, *, classes: Values | None = None
) -> Chart:
    """Recall against the false positive rate, for every threshold."""
    area = roc_auc(actual, probabilities, classes=classes)
    curves = {
        f"model (AUC {area:.2f})": roc_curve(actual, probabilities, classes=classes),
        "guessing": [(0.0, 0.0), (1.0, 1.0)],
    }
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
    return chart


def plot_bars(values: Mapping[str, float], title: str = "", x_label: str = "") -> Picture:
    """A bar for each name, from the top down. Those below zero point left."""
    if not values or not all(map(is_finite, values.values())):
        raise DataError("A picture needs at least one bar, and finite numbers throughout.")
    ticks = round_ticks(min(0, *values.values()), max(0, *values.values()))
    left = max(75, 20 + LETTER * max(len(str(name)) for name in values))
    bottom = TOP + LINE * len(values)

    def across(value: float) -> float:
        return left + SIDE * (value - ticks[0]) / (ticks[-1] - ticks[0])

    picture = Picture(title, left + SIDE + 30, bottom + 33)
    picture.note(x_label)
    for tick in ticks:
        colour = "#e4e4e4" if tick else "#222"
        picture.parts.append(f'<path d="M{across(tick):.1f} {TOP}V{bottom}" stroke="{colour}"/>')
        picture.parts.append(text(across(tick), bottom + 19, f"{tick:.12g}"))
    for k, (name, value) in enumerate(values.items()):
        y = TOP + LINE * (k + 0.5)
        style = f'stroke="{COLOURS[1 if value > 0 else 0]}" stroke-width="{LINE - 6}"'
        picture.parts.append(f'<path d="M{across(0):.1f} {y}H{across(value):.1f}" {style}/>')
        picture.parts.append(text(left - 7, y + 4, name, "end"))
    return picture
