# %% [markdown]
# # 4. Why log loss, and not squared loss?
#
# A straight line is fitted by making the squared errors small. We could do the same here, and
# charge each row a **squared loss**. Some tutorials do. It is not absurd, but logistic regression
# uses log loss, and this lesson gives three reasons and one price.

# %% tags=["hide-input"]
import random
import sys
from pathlib import Path
from statistics import mean, stdev

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr
from logreg_scratch.prediction import row_loss


# %%
def squared_loss(z, y):
    return (y - lr.sigmoid(z)) ** 2 / 2


# row_loss is the library's log loss. It too takes a score and a label.
LOSSES = {"log loss": row_loss, "squared loss": squared_loss}

# %% [markdown]
# ## 1. It learns most from its worst mistakes
#
# Here is what each loss charges for a row whose label is 1. The loss's steepness is the **push**
# that gradient descent gives to the row's score. Drag the score to the left, to make the model more
# and more wrong.

# %% tags=["hide-input"]
COLOURS = ["blue", "orange", "green", "pink", "yellow", "sky", "black"]  # Those of the lines.


def table_line(heading, figures):
    """A line of a table, with a figure for each loss in the colour of its curve."""
    return [heading] + [(figures[k], COLOURS[k % len(COLOURS)]) for k in range(len(figures))]


hills = {}
for name, loss in LOSSES.items():
    hills[name] = [(k / 10, loss(k / 10, 1)) for k in range(-50, 51)]


def draw_push(score=0):
    p = lr.sigmoid(score)
    chart = lr.plot_curves(hills, f"The label is 1, and p is {p:.3f}", "score z", "loss")
    names, charges, pushes = [""], ["loss"], []
    for name, loss in LOSSES.items():
        chart.mark((score, loss(score, 1)))
        names.append(name)
        charges.append(f"{loss(score, 1):.3f}")
        pushes.append(f"{(loss(score - 0.0001, 1) - loss(score + 0.0001, 1)) / 0.0002:.3f}")
    chart.table([names, charges, table_line("push", pushes)])
    return chart


lr.plot_sliders(draw_push, score=[k / 4 for k in range(-20, 21)]).show("losses")

# %% [markdown]
# For log loss, the push is `y - p`. For squared loss it is `(y - p) * p * (1 - p)`, which fades on
# the left. Just when the model is confidently wrong, it all but stops learning.
#
# ## 2. It has only one valley
#
# A function is **convex** if it curves upward everywhere, like a bowl. Log loss is convex in the
# coefficients, whatever the data. So it has no false valley, or **local minimum**, to get stuck in.
# Squared loss makes no such promise.
#
# To be able to draw it, take a model with a single coefficient, `z = b * x`, where `x` is how many
# hours more than usual a student worked. Of five who worked an hour less, one passed. Of five who
# worked an hour more, four passed. One more student worked 12 extra hours, and failed. We walk
# downhill in short steps, until neither direction is lower.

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


# %% tags=["hide-input"]
def height(loss, b):
    return total(loss, b) / total(loss, 0)


STARTS = [k / 5 for k in range(-2, 16)]
floors = [walk_downhill(loss, b) for loss in LOSSES.values() for b in [STARTS[0], STARTS[-1]]]
left, right = min(-1, min(floors)), max(3, max(floors))
places = [left + (right - left) * k / 400 for k in range(401)]
valleys = {}
for name, loss in LOSSES.items():
    points = [(b, height(loss, b)) for b in places]
    valleys[name] = [(b, h) for b, h in points if h <= 1.4]  # Just the valley floors.


def draw_walk(start=3):
    chart = lr.plot_curves(valleys, "One valley, or two", "coefficient b", "loss / loss at b = 0")
    names, ends = [""], []
    for name, loss in LOSSES.items():
        end = walk_downhill(loss, start)
        chart.mark((end, height(loss, end)))
        names.append(name)
        ends.append(f"b = {end:.2f}")
        if loss is not row_loss and height(loss, start) <= 1.4:
            chart.arrow((start, height(loss, start)), (end, height(loss, end)))
    chart.table([names, table_line("ends at", ends)])
    return chart


lr.plot_sliders(draw_walk, start=STARTS).show("valleys")

# %% [markdown]
# Drag the start, and watch the two rings, which are where the walks end. The ring on log loss never
# moves. With squared loss, whose walk is the arrow, the answer depends on where you started.
#
# ## 3. It gets more from the same rows
#
# The **likelihood** of some coefficients is the probability that they give to the labels that
# really occurred: multiply together `p` for each 1, and `1 - p` for each 0. A logarithm turns that
# product into a sum, and minus that sum is the total log loss. So the fit with the lowest log loss
# is the **maximum-likelihood** fit. But a name is no evidence, so here is a test that favours
# neither loss.
#
# Make up 200 groups of students, whose results really do follow a sigmoid with `b = 1`. In each
# group, 50 students study for each of 1, 3 and 5 hours. Fit every group with both losses, by trying
# many values of `b`. Which loss lands closer to the truth?

# %%
rng = random.Random(1)
HOURS = [1, 3, 5]
EACH = 50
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
print("              mean b   standard deviation")
for name, loss in LOSSES.items():
    estimates[name] = [best_slope(loss, passes) for passes in groups]
    print(f"{name:<12}{mean(estimates[name]):8.2f}{stdev(estimates[name]):21.2f}")

# %% [markdown]
# Both are about right on average. But the log-loss estimates have the smaller **standard
# deviation**, the typical distance from their mean, so any one of them is likely to be closer. This
# holds generally: when the model is right and the rows are many, no method that is right on average
# beats maximum likelihood.
#
# ## The price
#
# Here are the eleven students of section 2, under the best curve by each loss.

# %% tags=["hide-input"]
shares = lr.Table([], ["extra hours", "share who passed"])
for hours in sorted({x for x, _ in students}):
    shares.append([hours, mean(y for x, y in students if x == hours)])
best = {name: [0, walk_downhill(loss, 3)] for name, loss in LOSSES.items()}
chart = lr.plot_fit(shares, best, "One odd student")
for hours, share in shares:
    count = len([x for x, _ in students if x == hours])
    chart.mark((hours, share), f"{round(share * count)} of {count}")
chart.show("odd_student")

# %% [markdown]
# The lower of the squared-loss valleys, at 1.39, fits the ten ordinary students exactly, because
# squared loss charges at most 1/2 for a row and can afford to give up on the odd one. Log loss
# never gives up on a row. That one student drags its answer to -0.08, which says that study does no
# good at all.
#
# So log loss is sensitive to an **outlier**, a far-off row with a surprising label. Look for such
# rows, as lesson 16 does: they are often typing errors.
#
# **Try.** Remove the line `students.append((12, 0))`. Without the odd student, do the two losses
# still disagree?
#
# <details><summary>Answer</summary>
#
# No. From any start, both walks end at 1.39, which is `log(4)`: odds of four to one. When the model
# can match the observed rates exactly, both losses find that match.
#
# </details>
