# %% [markdown]
# # 5. What is the quickest way downhill?
#
# With an intercept and one slope, the mean log loss is a landscape: two coefficients say where you
# stand, and the loss is the height. Fitting is finding the lowest point. This lesson walks there in
# four ways.
#
# The data is lesson 3's penguins, labelled 1 for a male. We use one feature, the depth of the bill.
# To keep the numbers small, we measure it in steps of 2 mm from a depth of 15 mm.

# %%
import random
import sys
from pathlib import Path

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr
from logreg_scratch.sgd import mean_loss

# %%
START = [-1.5, 0.5]  # A poor guess at [b0, b1], so that there is some way to go.

rows = []
for depth, sex, _species in lr.load_penguins(features=["bill_depth_mm", "sex"]):
    if sex is not None:
        rows.append([(depth - 15) / 2, 1 if sex == "male" else 0])

# %% [markdown]
# ## How many rows should a step look at?
#
# The **gradient** is the list of the loss's slopes, one for each coefficient. It points uphill, so
# we step against it. For one row it is `(p - y) * x`, as in lesson 2, and for several rows it is
# the mean of that.
#
# The rows that one step looks at are a **batch**. **Batch descent** uses all of them, SGD uses one,
# and **mini-batch descent** uses a handful.


# %%
def gradient(batch, b):
    g0, g1 = 0, 0
    for x, y in batch:
        error = lr.sigmoid(b[0] + b[1] * x) - y
        g0 += error / len(batch)
        g1 += error * x / len(batch)
    return [g0, g1]


def descend(batch_size, rate, n_epoch=15):
    """The coefficients at the start, and after each epoch."""
    b, path = START, [START]
    order, rng = rows.copy(), random.Random(0)
    for _ in range(n_epoch):
        rng.shuffle(order)
        for first in range(0, len(order), batch_size):
            g = gradient(order[first : first + batch_size], b)
            b = [b[0] - rate * g[0], b[1] - rate * g[1]]
        path.append(b)
    return path


paths = {
    "batch": descend(len(rows), rate=1.0),
    "mini-batch": descend(32, rate=0.2),
    "SGD": descend(1, rate=0.04),
}

# %% [markdown]
# ## Newton's method
#
# The gradient says which way is down, but not how far to go, which is why we needed a rate.
# **Curvature** says how far: where the slope changes quickly, the bottom is near. The **Hessian**
# is the table of curvatures. Its entry `j, k` says how the slope along coefficient `j` changes as
# coefficient `k` moves, and for log loss that is the mean of `p * (1 - p) * xj * xk`.
#
# **Newton's method** takes the bowl that has this gradient and this Hessian, and jumps to the
# bowl's lowest point. With one coefficient the jump would be slope divided by curvature. With two,
# it means solving two equations. The loss is not quite a bowl, so a jump can overshoot. If it lands
# higher than it began, we halve it until it does not, which is called a **line search**.


# %%
def full_jump(b):
    """Where the bowl has its lowest point."""
    h00, h01, h11 = 0, 0, 0
    for x, _ in rows:
        p = lr.sigmoid(b[0] + b[1] * x)
        h00 += p * (1 - p) / len(rows)
        h01 += p * (1 - p) * x / len(rows)
        h11 += p * (1 - p) * x * x / len(rows)
    g0, g1 = gradient(rows, b)
    determinant = h00 * h11 - h01 * h01
    return [b[0] - (h11 * g0 - h01 * g1) / determinant, b[1] - (h00 * g1 - h01 * g0) / determinant]


def newton_step(b):
    new = full_jump(b)
    while mean_loss(rows, new) > mean_loss(rows, b) + 1e-12:  # The 1e-12 forgives rounding.
        new = [(b[0] + new[0]) / 2, (b[1] + new[1]) / 2]
    return new


at_start, after_jump = mean_loss(rows, START), mean_loss(rows, full_jump(START))
print(f"The first full jump takes the loss from {at_start:.2f} to {after_jump:.2f}")

paths["Newton"] = [START]
for _ in range(15):
    paths["Newton"].append(newton_step(paths["Newton"][-1]))

# %% [markdown]
# ## The race
#
# `LogisticRegression` finds the lowest point itself, by Newton's method, so we call it the **exact
# fit**. The table shows how far above its loss each walker still is, after some passes through the
# rows. In the map, each grey line joins places of equal loss, and each mark is one pass.

# %%
X, y = lr.features_and_labels(rows)  # By custom, X holds the features and y the labels.
model = lr.LogisticRegression().fit(X, y)
best = [model.intercept_[0], model.coef_[0][0]]


def height(b):
    return mean_loss(rows, b)


above = {}
print("Above the lowest loss, after   1 pass   5 passes   15 passes")
for name, path in paths.items():
    run = [abs(height(b) - height(best)) for b in path]
    above[name] = run
    print(f"{name:<26}{run[1]:11.6f}{run[5]:11.6f}{run[15]:12.6f}")

lr.plot_surface(height, paths, "Four ways down").show("surface")

# %% [markdown]
# Batch descent takes one step for each pass, so it is steady and slow. SGD takes hundreds, and is
# near the bottom after one pass, but then it jitters, because each row pulls its own way.
# Mini-batches are a compromise, quicker than the one and calmer than the other. Newton's method has
# arrived, to six decimals, within five passes, and needs no rate.
#
# Its price is the Hessian, which has an entry for every pair of coefficients. With a dozen features
# that is nothing. With millions, as in a neural network, it is out of reach, and mini-batches are
# the usual choice.
#
# **Try.** Change `rate=0.04` to `rate=0.02`, which halves SGD's rate. What happens to its jitter?
#
# <details><summary>Answer</summary>
#
# It shrinks: over the last ten passes, SGD stays less than half as far above the lowest loss. A
# lower rate settles closer, which is the reason for letting the rate decay.
#
# </details>
#
# **Try.** Set `START` to `[3.0, -3.0]`. Is Newton's first full jump a good one?
#
# <details><summary>Answer</summary>
#
# No: it takes the loss from 1.98 to 3.60. So far from the bottom the ground is almost a straight
# ramp, so the curvature is tiny and the jump is huge. The line search shortens it, and Newton's
# method still arrives.
#
# </details>
