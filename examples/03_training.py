"""What makes training go well or badly?

Two clouds of points, one for each class, and SGD with a constant learning rate.
"""

import random
import warnings

from course import show

import logreg_scratch as lr

RATES = {"too small": 0.001, "about right": 0.3, "too large": 10}

rng = random.Random(1)
points = [[rng.gauss(2 + 2 * y, 1), rng.gauss(2 + 1.5 * y, 1), y] for y in [0, 1] * 100]
clouds = lr.Table(points, ["x1", "x2", "class"])


def scaled(rows):
    minmax = lr.dataset_minmax(rows)
    return lr.Table([lr.normalize_row(row, minmax) for row in rows], clouds.columns)


def losses(rows, rate):
    return [lr.mean_loss(rows, b) for b in lr.sgd_epochs(rows, rate, 40, decay=False)]


print(__doc__)
warnings.simplefilter("ignore", lr.DataWarning)  # The library spots the bad runs; so shall we.
runs = {name: losses(scaled(clouds), rate) for name, rate in RATES.items()}
print("Mean log loss over the last ten epochs (guessing scores 0.693):")
final = {name: sum(run[-10:]) / 10 for name, run in runs.items()}
for name, rate in RATES.items():
    print(f"  rate {rate:<6g} {name:<12} {final[name]:.3f}")

stretched = [[1000 * x1, x2, y] for x1, x2, y in clouds]  # Grams in place of kilograms.
raw = losses(stretched, RATES["about right"])[-1]
rescaled = losses(scaled(stretched), RATES["about right"])[-1]
print(f"\nWith x1 in units 1000 times smaller, the good rate ends at a loss of {raw:,.0f}.")
print(f"Scale those same rows, and it ends at {rescaled:.3f}. One rate needs one scale.")

show(lr.plot_loss({f"rate {RATES[name]:g}": run for name, run in runs.items()}), "loss_by_epoch")
show(lr.plot_boundary(scaled(clouds), lr.coefficients_sgd(scaled(clouds))), "two_clouds")
print("\nTry: set decay=True. Which of the three rates does it rescue?")
