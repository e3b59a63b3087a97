# %% [markdown]
# # 2. What does one step of learning do?
#
# Try learning by hand first. Here are lesson 0's `students` again, with their hours counted from 5,
# which is about the usual. The number above the picture says how wrong the curve is. Move the
# intercept and the slope, and see how low you can get it.

# %% tags=["hide-input"]
import argparse
import sys
from math import inf, log
from pathlib import Path

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr
from logreg_scratch.prediction import row_loss, score
from logreg_scratch.sgd import run_epoch

students = []
for hours in [0.5, 1, 1.5, 2, 2.5, 3, 4, 4.5, 5.5, 7]:
    students.append([hours - 5, 0])
for hours in [3.5, 5, 6, 6.5, 7.5, 8, 8.5, 9, 10, 11]:
    students.append([hours - 5, 1])

in_words = lr.Table([], ["hours more than 5", "result"])
for hours, label in students:
    in_words.append([hours, "pass" if label == 1 else "fail"])


def draw_fit(intercept=2, slope=-0.4):
    b = [intercept, slope]
    chart = lr.plot_fit(in_words, {"your curve": b}, f"Log loss {lr.mean_loss(students, b):.3f}")
    worst = students[0]
    for student in students:
        if lr.mean_loss([student], b) > lr.mean_loss([worst], b):
            worst = student
    chart.mark(worst, f"worst row: {lr.mean_loss([worst], b):.2f}")
    return chart


INTERCEPTS = [k / 2 for k in range(-4, 5)]
SLOPES = [k / 5 for k in range(-3, 10)]
lr.plot_sliders(draw_fit, intercept=INTERCEPTS, slope=SLOPES).show("fit_by_hand")

# %% [markdown]
# The intercept lifts or lowers the curve, and the slope makes it steeper. The lowest number on
# these sliders is 0.362, at an intercept of 0 and a slope of 0.8. With ten coefficients you could
# not find it by hand, so we need a rule.
#
# ## The loss
#
# That number is called a **loss**. The **log loss** of a row is `-log` of the probability that the
# model gave to the row's true label. It is near 0 for a confident right answer, and grows without
# limit for a confident wrong one. A model's loss is the mean of its rows' losses.
#
# Below, `b` is the list of coefficients, and `x` is a row's features with a 1 in front. That 1 is
# the intercept's own feature, which lets us treat all the coefficients alike.


# %%
def probability(b, x):
    z = 0
    for j in range(len(b)):
        z += b[j] * x[j]
    return lr.sigmoid(z)  # Lesson 1's 1 / (1 + exp(-z)).


def loss(b, x, y):
    p = probability(b, x)
    chance = p if y == 1 else 1 - p  # An `if` can choose between two values in one line.
    if chance == 0:  # So sure, and so wrong, that a float cannot hold it.
        return inf  # Infinity.
    return -log(chance)


total = 0
for hours, label in students:
    total += loss([0, 0.8], [1, hours], label)
print(f"Ours:          {total / len(students):.3f}")
print(f"The library's: {lr.mean_loss(students, [0, 0.8]):.3f}")

# %% [markdown]
# ## Which way is down?
#
# Take one row, this time with two features, and some coefficients that are not much good yet. Nudge
# each coefficient by a hair, and measure how fast the row's loss changes. That is the loss's slope
# along that coefficient. (It is a different thing from the curve's slope, which you dragged above.)

# %%
ROW = [0.8, 0.3]
LABEL = 1
BEFORE = [-0.5, 0.25, 0.25]
RATE = 0.5
LOSS = "log"

# %% tags=["hide-input"]
if "get_ipython" not in globals():  # Not a notebook, so the command line may give other numbers.
    parser = argparse.ArgumentParser(description="Work one SGD update, number by number.")
    parser.add_argument("--row", type=float, nargs="+", default=ROW, help="the features")
    parser.add_argument("--label", type=int, choices=[0, 1], default=LABEL)
    parser.add_argument("--coefficients", type=float, nargs="+", help="the intercept first")
    parser.add_argument("--rate", type=float, default=RATE)
    parser.add_argument("--loss", choices=["log", "squared"], default=LOSS)
    args = parser.parse_args()
    if args.coefficients:
        BEFORE = args.coefficients
    elif len(args.row) != len(ROW):
        BEFORE = [-0.5] + [0.25] * len(args.row)
    ROW = args.row
    LABEL = args.label
    RATE = args.rate
    LOSS = args.loss

ROW, BEFORE, LOSS = list(ROW), list(BEFORE), LOSS.strip().lower()
if len(BEFORE) != len(ROW) + 1:
    wanted = "the intercept, then one for each feature"
    sys.exit(f"error: Give {len(ROW) + 1} coefficients in BEFORE: {wanted}.")
if LABEL not in [0, 1]:
    sys.exit(f"error: LABEL must be 0 or 1, and not {LABEL!r}.")
if LOSS not in ["log", "squared"]:
    sys.exit(f"error: LOSS must be 'log' or 'squared', and not {LOSS!r}.")

# %%
x = ROW.copy()
x.insert(0, 1)
y = LABEL
p = probability(BEFORE, x)
print(f"p = {p:.4f}, and the loss is {loss(BEFORE, x, y):.4f}")

HAIR = 0.000001
slopes = []
print("     measured slope   (p - y) * x")
for j in range(len(x)):
    nudged = BEFORE.copy()
    nudged[j] += HAIR
    slopes.append((loss(nudged, x, y) - loss(BEFORE, x, y)) / HAIR)
    print(f"b{j}{slopes[j]:17.4f}{(p - y) * x[j]:14.4f}")

# %% [markdown]
# The two columns agree. The slope along each coefficient is `(p - y) * x`, where `x` is that
# coefficient's own feature, so we need never nudge again. (The guide derives this.) The list of
# these slopes is the **gradient**. A negative slope says that raising the coefficient lowers the
# loss, so to go downhill we step against the gradient.
#
# ## The update
#
# ```text
# b = b + rate * (y - p) * x
# ```
#
# The **error**, `y - p`, is positive if the probability was too low and negative if it was too
# high. All the coefficients share it, and each moves in proportion to its own feature. The
# **learning rate** is a number that we choose, and sets the size of the step. Taking such a step
# for one row at a time, in random order, is **stochastic gradient descent**, or SGD.


# %%
def update(b, x, y, rate):
    p = probability(b, x)
    error = y - p
    if LOSS == "squared":  # Some courses teach this rule. Lesson 4 compares the two.
        error = error * p * (1 - p)
    new = []
    for j in range(len(b)):
        new.append(b[j] + rate * error * x[j])
    return new


after = update(BEFORE, x, y, RATE)

theirs = BEFORE.copy()
run_epoch(theirs, [(x, y)], RATE, LOSS)  # The code that the library trains with, on one row.
print("Ours:         ", [round(b, 4) for b in after])
print("The library's:", [round(b, 4) for b in theirs])

# %% [markdown]
# Here is the working for that step, number by number. In the picture below it, drag the rate to
# see what a shorter or a longer step would do.

# %% tags=["hide-input"]
z = score(ROW, BEFORE)
working = f"{BEFORE[0]:g}"
for j in range(1, len(x)):
    working += f" + {BEFORE[j]:g} * {x[j]:g}"
print(f"z = {working} = {z:.4f}")
print(f"p = sigmoid(z) = {p:.4f}")
print(f"y - p = {y} - {p:.4f} = {y - p:.4f}")
factors = f"{y - p:.4f}"
if LOSS == "squared":
    factors += f" * {p:.4f} * {1 - p:.4f}"
for j in range(len(x)):
    print(f"b{j} = {BEFORE[j]:g} + {RATE:g} * {factors} * {x[j]:g} = {after[j]:.4f}")


def loss_at(z):
    return (y - lr.sigmoid(z)) ** 2 / 2 if LOSS == "squared" else row_loss(z, y)


RATES = [RATE * k / 5 for k in range(1, 31)]
farthest = score(ROW, update(BEFORE, x, y, RATES[-1]))
left = min(z, farthest) - 1
right = max(z, farthest) + 1
hill = []
for k in range(101):
    some_z = left + (right - left) * k / 100
    hill.append((some_z, loss_at(some_z)))


def draw_step(rate=RATE):
    new_z = score(ROW, update(BEFORE, x, y, rate))
    curves = {f"{LOSS} loss": hill}
    chart = lr.plot_curves(curves, "One step downhill", "score z", "the row's loss", cover=[(z, 1)])
    chart.arrow((z, loss_at(z)), (new_z, loss_at(new_z)))
    chart.table(
        [
            ["", "before", "after"],
            ["probability", f"{p:.4f}", f"{lr.sigmoid(new_z):.4f}"],
            [f"{LOSS} loss", f"{loss_at(z):.4f}", (f"{loss_at(new_z):.4f}", "blue")],
        ]
    )
    return chart


lr.plot_sliders(draw_step, rate=RATES).show("one_update")

# %% [markdown]
# The probability has moved toward the label, so the row's loss has fallen. A longer step always
# suits this one row better, but the other rows want other things. Training is nothing more than a
# short step, repeated for every row, many times over.
#
# To check your homework, put its numbers in `ROW`, `LABEL`, `BEFORE` and `RATE`. If your course's
# rule has the extra factor `p * (1 - p)`, make `LOSS` say `"squared"`. The lesson's file takes the
# same numbers on the command line:
#
# ```sh
# python examples/02_one_update.py --row 2 -1 --label 0 --coefficients 0.1 0.4 -0.2 --rate 0.3
# ```
#
# **Try.** Set `ROW` to `[0, 0.3]`. What happens to `b1`?
#
# <details><summary>Answer</summary>
#
# Nothing: it stays at 0.25. A feature of 0 had no part in the score, so its coefficient takes none
# of the blame.
#
# </details>
#
# **Try.** Find a `ROW` with large features for which almost nothing moves.
#
# <details><summary>Answer</summary>
#
# Set `ROW` to `[20, 20]`. The score is 9.5, so `p` is 0.9999 and the error is almost 0. SGD learns
# only from what it gets wrong, or is unsure of. Set `LABEL` to `0` as well, and the same row moves
# `b1` and `b2` by about 10.
#
# </details>
