# %% [markdown]
# # 4. Why log loss, and not squared loss?
#
# A straight line is fitted by making the squared errors small. We could do the same here, and
# charge each row a **squared loss** of `(y - p)^2 / 2`. Some tutorials do. It is not absurd, but
# logistic regression uses log loss, and this lesson gives three reasons and one price.
#
# First, where log loss comes from. The **likelihood** of some coefficients is the probability that
# they give to the labels that really occurred: multiply together `p` for each 1, and `1 - p` for
# each 0. A logarithm turns that product into a sum, and minus that sum is the total log loss. So
# the fit with the lowest log loss is the **maximum-likelihood** fit. That gives it a name, but it
# is no evidence: each loss wins by its own measure. We need tests that favour neither.

# %%
import random
import sys
from pathlib import Path
from statistics import mean, stdev

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr
from logreg_scratch.prediction import row_loss

# %% [markdown]
# ## 1. It learns most from its worst mistakes
#
# Gradient descent moves by the slope of the loss. For log loss, the push on a row's score is
# `y - p`. For squared loss it is `(y - p) * p * (1 - p)`. Take a row whose label is 1, and make the
# model more and more wrong about it.


# %%
def squared_loss(z, y):
    return (y - lr.sigmoid(z)) ** 2 / 2


LOSSES = {"log loss": row_loss, "squared loss": squared_loss}

print("    p   push from log loss   from squared loss")
for p in [0.5, 0.1, 0.01, 0.001]:
    print(f"{p:5.3f}{1 - p:21.3f}{(1 - p) * p * (1 - p):20.3f}")

curves = {}
for name, loss in LOSSES.items():
    curves[name] = [(k / 10, loss(k / 10, 1)) for k in range(-50, 51)]
lr.plot_curves(curves, "The loss when the label is 1", "score z", "loss").show("losses")

# %% [markdown]
# Squared loss goes flat on the left. Just when the model is confidently wrong, it all but stops
# learning.
#
# ## 2. It has only one valley
#
# A function is **convex** if it curves upward everywhere, like a bowl. Log loss is convex in the
# coefficients, whatever the data. So it has no false valley to get stuck in. Squared loss makes no
# such promise.
#
# To be able to draw it, take a model with a single coefficient, `z = b * x`, where `x` is how many
# hours more than usual a student worked. Of five who worked an hour less, one passed. Of five who
# worked an hour more, four passed. One more student worked 12 extra hours, and failed. We walk
# downhill from two starting points, in short steps, until neither direction is lower.

# %%
students = [(-1, 0), (-1, 0), (-1, 0), (-1, 0), (-1, 1), (1, 0), (1, 1), (1, 1), (1, 1), (1, 1)]
students.append((12, 0))


def total(loss, b):
    return sum(loss(b * x, y) for x, y in students)


def walk_downhill(loss, b):
    while total(loss, b + 0.01) < total(loss, b):
        b += 0.01
    while total(loss, b - 0.01) < total(loss, b):
        b -= 0.01
    return b


curves = {}
for name, loss in LOSSES.items():
    left, right = walk_downhill(loss, -1), walk_downhill(loss, 3)
    print(f"{name:<12}  from b = -1 it ends at {left:5.2f}, and from b = 3 at {right:5.2f}")
    curves[name] = []
    for k in range(-100, 301):
        height = total(loss, k / 100) / total(loss, 0)
        if height < 1.4:  # Draw just the valley floors.
            curves[name].append((k / 100, height))
chart = lr.plot_curves(curves, "One valley, or two", "coefficient b", "loss, against that at b = 0")
chart.show("valleys")

# %% [markdown]
# Log loss gives one answer from either side. With squared loss, the answer depends on where you
# happened to start.
#
# ## 3. It gets more from the same rows
#
# Make up 200 groups of 150 students each, whose results really do follow a sigmoid with `b = 1`.
# Fit every group with both losses, by trying many values of `b`. Which loss lands closer to the
# truth? In each group, 50 students study for each of 1, 3 and 5 hours, and we count how many of
# each 50 passed.

# %%
rng = random.Random(1)
HOURS, EACH = [1, 3, 5], 50
CANDIDATES = [k / 50 for k in range(20, 121)]


def make_group():
    """How many passed, for each number of hours."""
    passes = {}
    for x in HOURS:
        passes[x] = 0
        for _ in range(EACH):
            if rng.random() < lr.sigmoid(x):
                passes[x] += 1
    return passes


def best_slope(loss, passes):
    costs = []
    for b in CANDIDATES:
        cost = 0
        for x in HOURS:
            cost += passes[x] * loss(b * x, 1) + (EACH - passes[x]) * loss(b * x, 0)
        costs.append(cost)
    return CANDIDATES[costs.index(min(costs))]


groups = [make_group() for _ in range(200)]
estimates = {}
for name, loss in LOSSES.items():
    found = [best_slope(loss, passes) for passes in groups]
    estimates[name] = found
    print(f"{name:<12}  mean estimate {mean(found):.2f}, standard deviation {stdev(found):.2f}")

# %% [markdown]
# Both are about right on average. But the log-loss estimates have the smaller **standard
# deviation**, the typical distance from their mean, so any one of them is likely to be closer. This
# holds generally: when the model is right and the rows are many, no method that is right on average
# beats maximum likelihood.
#
# ## The price
#
# Look again at the second test. For the ten ordinary students, 20% and 80% passed. The lower of the
# squared-loss valleys, at 1.39, fits those rates exactly, because squared loss charges at most 1/2
# for a row and can afford to give up on the odd student. Log loss never gives up on a row. That one
# student drags its answer to -0.08, which says that study does no good at all.
#
# So log loss is sensitive to a far-off row with a surprising label. Look for such rows, as lesson
# 16 does: they are often typing errors.
#
# **Try.** Remove the line `students.append((12, 0))`. Without the odd student, do the two losses
# still disagree?
#
# <details><summary>Answer</summary>
#
# No. All four walks end at 1.39, which is `log(4)`: odds of four to one. When the model can match
# the observed rates exactly, both losses find that match.
#
# </details>
