# %% [markdown]
# # 2. What does one step of learning do?
#
# To improve a model we need a number that says how wrong it is. That is called a **loss**. The
# **log loss** of a row is `-log` of the probability that the model gave to the row's true label:
# `-log(p)` if the label is 1, and `-log(1 - p)` if it is 0. It is near 0 for a confident right
# answer, and grows without limit for a confident wrong one.
#
# **Stochastic gradient descent**, or SGD, takes one row at a time and nudges each coefficient so as
# to lower that row's loss. ("Gradient" means slope, and "stochastic" means that the rows come in
# random order.) For a row with the label `y`, the nudge is:
#
# ```text
# b = b + rate * (y - p) * x
# ```
#
# `x` is the feature that `b` multiplies, or 1 for the intercept. The **learning rate** is a number
# that we choose, and sets the size of the step. The guide, `logreg_scratch/README.md`, derives this
# rule. Here we work it once.

# %%
import argparse
import sys
from pathlib import Path

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr
from logreg_scratch.prediction import row_loss, score
from logreg_scratch.sgd import as_example, run_epoch

# %% [markdown]
# The next cell only chooses the numbers. To check your homework, give your own on the command line,
# or in a notebook put the same words in `FLAGS`:
#
# ```sh
# python examples/02_one_update.py --row 2 -1 --label 0 --coefficients 0.1 0.4 -0.2 --rate 0.3
# ```
#
# If your course's rule has an extra factor `p * (1 - p)`, add `--loss squared`. Lesson 4 compares
# the two.

# %%
FLAGS = ""

parser = argparse.ArgumentParser(description="Work one SGD update, number by number.")
parser.add_argument("--row", type=float, nargs="+", default=[0.8, 0.3], help="the features")
parser.add_argument("--label", type=int, choices=[0, 1], default=1)
parser.add_argument("--coefficients", type=float, nargs="+", help="the intercept first")
parser.add_argument("--rate", type=float, default=0.5)
parser.add_argument("--loss", choices=["log", "squared"], default="log")
in_notebook = "get_ipython" in globals()
args = parser.parse_args(FLAGS.split() + ([] if in_notebook else sys.argv[1:]))
row, y, rate = args.row, args.label, args.rate
before = args.coefficients or [-0.5] + [0.25] * len(row)
if len(before) != len(row) + 1:
    parser.error(f"give {len(row) + 1} coefficients: the intercept, then one for each feature")

# %% [markdown]
# ## Predict
#
# With several features, the score has a coefficient for each: `z = b0 + b1 * x1 + b2 * x2`. The
# **error**, `y - p`, is positive if the probability was too low and negative if it was too high.

# %%
z = score(row, before)
p = lr.sigmoid(z)
products = " + ".join(f"{b:g} * {x:g}" for b, x in zip(before[1:], row))
print(f"score        z = {before[0]:g} + {products} = {z:.4f}")
print(f"probability  p = sigmoid(z) = {p:.4f}")
print(f"error    y - p = {y} - {p:.4f} = {y - p:.4f}")

# %% [markdown]
# ## Update
#
# `run_epoch` is the very code that training runs, here on a single row. All the coefficients share
# one error, and each moves in proportion to its own feature.

# %%
after = before.copy()
run_epoch(after, [as_example([*row, y])], rate, args.loss)

extra = f" * {p:.4f} * {1 - p:.4f}" if args.loss == "squared" else ""
for j, (old, x, new) in enumerate(zip(before, [1, *row], after)):
    print(f"b{j} = {old:g} + {rate:g} * {y - p:.4f}{extra} * {x:g} = {new:.4f}")

# %% [markdown]
# ## Did it help?
#
# The probability has moved toward the label, so the row's loss has fallen. Training is nothing more
# than this step, repeated for every row, many times over.

# %%
z_after = score(row, after)
loss, loss_after = row_loss(z, y), row_loss(z_after, y)
print(f"probability  {p:.4f} -> {lr.sigmoid(z_after):.4f}")
print(f"log loss     {loss:.4f} -> {loss_after:.4f}")

curves = {
    "log loss": [(z + k / 10, row_loss(z + k / 10, y)) for k in range(-25, 26)],
    "this step": [(z, loss), (z_after, loss), (z_after, loss_after)],
}
lr.plot_curves(curves, "One step downhill", "score z", "the row's loss").show("one_update")

# %% [markdown]
# **Try.** Run it with `--row 0 0.3`. What happens to `b1`?
#
# <details><summary>Answer</summary>
#
# Nothing: it stays at 0.25. A feature of 0 had no part in the score, so its coefficient takes none
# of the blame.
#
# </details>
#
# **Try.** Find a row with large features for which almost nothing moves.
#
# <details><summary>Answer</summary>
#
# `--row 20 20` is one. Its score is 9.5, so `p` is 0.9999 and the error is almost 0. SGD learns
# only from what it gets wrong, or is unsure of. Add `--label 0`, and the same row moves each slope
# by about 10.
#
# </details>
