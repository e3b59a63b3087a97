# %% [markdown]
# # 5. What is the quickest way downhill?
#
# With an intercept and one slope, the mean log loss is a landscape: two coefficients say where you
# stand, and the loss is the height. Fitting is finding the lowest point. This lesson walks there in
# four ways.
#
# The data is the Pima table: medical records of 768 women, labelled 1 for diabetes. We use one
# feature, blood glucose, and leave out the five rows in which it was not measured. To keep the
# numbers small, we measure it in steps of 25 from a normal reading of 100.

# %%
import random
import sys
from pathlib import Path
from statistics import mean

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr
from logreg_scratch.sgd import mean_loss

# %%
rows = [[(row[1] - 100) / 25, row[-1]] for row in lr.load_pima() if row[1] > 0]
START = [0.5, -0.5]  # A poor guess at [b0, b1], so that there is some way to go.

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
    errors = [(lr.sigmoid(b[0] + b[1] * x) - y, x) for x, y in batch]
    return [sum(e for e, _ in errors) / len(batch), sum(e * x for e, x in errors) / len(batch)]


def descend(batch_size, rate, n_epoch=15):
    """The coefficients at the start, and after each epoch."""
    b, path, order, rng = START, [START], rows.copy(), random.Random(0)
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
# it means solving two equations.


# %%
def newton_step(b):
    chances = [(lr.sigmoid(b[0] + b[1] * x), x) for x, _ in rows]
    h00, h01, h11 = (mean(p * (1 - p) * x**power for p, x in chances) for power in (0, 1, 2))
    g0, g1 = gradient(rows, b)
    determinant = h00 * h11 - h01 * h01
    return [b[0] - (h11 * g0 - h01 * g1) / determinant, b[1] - (h00 * g1 - h01 * g0) / determinant]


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
model = lr.LogisticRegression().fit(*lr.features_and_labels(rows))
lowest = mean_loss(rows, model.intercept_ + model.coef_[0])
losses = {name: [mean_loss(rows, b) for b in path] for name, path in paths.items()}

print("Above the lowest loss, after   1 pass   5 passes   15 passes")
for name, run in losses.items():
    print(f"{name:<26}", *(f"{abs(run[k] - lowest):10.6f}" for k in (1, 5, 15)))

lr.plot_surface(lambda b: mean_loss(rows, b), paths, "Four ways down").show("surface")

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
# **Try.** Halve SGD's rate, to 0.02. What happens to its jitter?
#
# <details><summary>Answer</summary>
#
# It shrinks: over the last ten passes, SGD stays less than half as far above the lowest loss. A
# lower rate settles closer, which is the reason for letting the rate decay.
#
# </details>
#
# **Try.** Set `START` to `[3.0, -3.0]`, and print `newton_step(START)`. Is the first jump a good
# one?
#
# <details><summary>Answer</summary>
#
# No. So far from the bottom the ground is almost a straight ramp, so the curvature is tiny and the
# jump is huge: it lands at a higher loss than it left. A few more such jumps, and our function
# divides by zero. The library's version shortens any jump that does not lower the loss, which is
# called a **line search**.
#
# </details>
