"""What does one step of SGD do to the coefficients?

Check your homework with your own numbers:
    python examples/02_one_update.py --row 2 -1 --label 0 --coefficients 0.1 0.4 -0.2 --rate 0.3
"""

import argparse

from course import show

from logreg_scratch import plot_curves, sigmoid
from logreg_scratch.prediction import row_loss, score
from logreg_scratch.sgd import as_example, run_epoch

parser = argparse.ArgumentParser(description="Work one SGD update, number by number.")
parser.add_argument("--row", type=float, nargs="+", default=[0.8, 0.3], help="the features")
parser.add_argument("--label", type=int, choices=[0, 1], default=1)
parser.add_argument("--coefficients", type=float, nargs="+", help="the intercept first")
parser.add_argument("--rate", type=float, default=0.5)
parser.add_argument("--loss", choices=["log", "squared"], default="log")
args = parser.parse_args()
row, y, rate = args.row, args.label, args.rate
before = args.coefficients or [-0.5] + [0.25] * len(row)
if len(before) != len(row) + 1:
    parser.error(f"give {len(row) + 1} coefficients: the intercept, then one for each feature")

z = score(row, before)
p = sigmoid(z)
after = before.copy()
run_epoch(after, [as_example([*row, y])], rate, args.loss)  # The very code that training runs.

print(__doc__)
products = " + ".join(f"{b:g} * {x:g}" for b, x in zip(before[1:], row))
print(f"score        z = {before[0]:g} + {products} = {z:.4f}")
print(f"probability  p = sigmoid(z) = {p:.4f}")
print(f"error    y - p = {y} - {p:.4f} = {y - p:.4f}\n")
extra = f" * {p:.4f} * {1 - p:.4f}" if args.loss == "squared" else ""
for j, (old, x, new) in enumerate(zip(before, [1, *row], after)):
    print(f"b{j} = {old:g} + {rate:g} * {y - p:.4f}{extra} * {x:g} = {new:.4f}")

z_after = score(row, after)
print(f"\nEach coefficient moves in proportion to its feature. p goes from {p:.4f} to", end=" ")
print(f"{sigmoid(z_after):.4f},\nand the row's log loss from {row_loss(z, y):.4f} to", end=" ")
print(f"{row_loss(z_after, y):.4f}.")
curves = {
    "log loss": [(z + k / 10, row_loss(z + k / 10, y)) for k in range(-25, 26)],
    "this step": [(z, row_loss(z, y)), (z_after, row_loss(z, y)), (z_after, row_loss(z_after, y))],
}
show(plot_curves(curves, "One step downhill", "score z", "the row's loss"), "one_update")
print("\nTry: give a feature the value 0. Then find a row for which almost nothing moves.")
