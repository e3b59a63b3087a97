# %% [markdown]
# # 2. What does one step of learning do?
#
# To improve a model we need a number that says how wrong it is. That is called a **loss**. The
# **log loss** of a row is `-log` of the probability that the model gave to the row's true label:
# `-log(p)` if the label is 1, and `-log(1 - p)` if it is 0. It is near 0 for a confident right
# answer, and grows without limit for a confident wrong one.

# %%
import argparse
import sys
from pathlib import Path

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr
from logreg_scratch.prediction import row_loss, score
from logreg_scratch.sgd import run_epoch

# %% [markdown]
# ## Fit it by hand
#
# Here are lesson 0's students again. A model's loss is the mean of its rows' losses. Move the
# intercept and the slope, and see how low you can get it.

# %%
students = []
for hours in [0.5, 1, 1.5, 2, 2.5, 3, 4, 4.5, 5.5, 7]:
    students.append([hours, 0])
for hours in [3.5, 5, 6, 6.5, 7.5, 8, 8.5, 9, 10, 11]:
    students.append([hours, 1])

in_words = lr.Table([], ["hours", "result"])
for hours, label in students:
    in_words.append([hours, "pass" if label == 1 else "fail"])


def draw_fit(intercept, slope):
    b = [intercept, slope]
    return lr.plot_fit(in_words, {"your curve": b}, f"Log loss {lr.mean_loss(students, b):.3f}")


SLOPES = [-1.2, -1, -0.8, -0.6, -0.4, -0.2, 0, 0.2, 0.4, 0.6, 0.8, 1, 1.2]
sliders = lr.plot_sliders(draw_fit, intercept=range(-6, 7), slope=SLOPES)
sliders.show("fit_by_hand")

# %% [markdown]
# The intercept slides the curve sideways, and the slope makes it steeper. The lowest loss on these
# sliders is 0.362, at an intercept of -4 and a slope of 0.8. With ten coefficients you could not
# find it by hand, so we need a rule.
#
# ## The rule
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
# rule. Here we work it once, for a row with two features.
#
# The next cell only chooses the numbers, and you need not follow how. To check your homework, give
# your own on the command line, or put the same words in `FLAGS`:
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
words = FLAGS.split()
if "get_ipython" not in globals():  # Not in a notebook, so there is a command line.
    words += sys.argv[1:]
args = parser.parse_args(words)
row, y, rate = args.row, args.label, args.rate
before = args.coefficients
if before is None:
    before = [-0.5] + [0.25] * len(row)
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
working = f"{before[0]:g}"
for j in range(len(row)):
    working += f" + {before[j + 1]:g} * {row[j]:g}"
print(f"score        z = {working} = {z:.4f}")
print(f"probability  p = sigmoid(z) = {p:.4f}")
print(f"error    y - p = {y} - {p:.4f} = {y - p:.4f}")

# %% [markdown]
# ## Update
#
# `run_epoch` is the very code that training runs, here on a single row. All the coefficients share
# one error, and each moves in proportion to its own feature.

# %%
x = row.copy()
x.insert(0, 1)  # The intercept's feature is always 1.
after = before.copy()
run_epoch(after, [(x, y)], rate, args.loss)

error = f"{y - p:.4f}"
if args.loss == "squared":
    error += f" * {p:.4f} * {1 - p:.4f}"
for j in range(len(x)):
    print(f"b{j} = {before[j]:g} + {rate:g} * {error} * {x[j]:g} = {after[j]:.4f}")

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

left, right = min(z, z_after) - 1.5, max(z, z_after) + 1.5
curve = []
for k in range(101):
    some_z = left + (right - left) * k / 100
    curve.append((some_z, row_loss(some_z, y)))
chart = lr.plot_curves({"log loss": curve}, "One step downhill", "score z", "the row's loss")
chart.arrow((z, loss), (z_after, loss_after))
chart.note("The arrow goes from before the update to after it.")
chart.show("one_update")

# %% [markdown]
# **Try.** Set `FLAGS` to `"--row 0 0.3"`. What happens to `b1`?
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
# Set `FLAGS` to `"--row 20 20"`. The score is 9.5, so `p` is 0.9999 and the error is almost 0. SGD
# learns only from what it gets wrong, or is unsure of. Set `FLAGS` to `"--row 20 20 --label 0"`,
# and the same row moves each slope by about 10.
#
# </details>
