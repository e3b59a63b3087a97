# %% [markdown]
# # 5. What is the quickest way downhill?
#
# Here are lesson 3's penguins, with one feature: the depth of the bill, counted in steps of 2 mm
# from 15 mm. They are in the list `rows`. We start from a poor curve, and want to reach the best
# one. This lesson gets there in four ways.

# %% tags=["hide-input"]
import random
import sys
from pathlib import Path
from statistics import mean

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr
from logreg_scratch.sgd import mean_loss

rows = []
named = lr.Table([], ["bill depth, in steps of 2 mm from 15 mm", "sex"])
for depth, sex, _species in lr.load_penguins(features=["bill_depth_mm", "sex"]):
    if sex is not None:
        rows.append([(depth - 15) / 2, 1 if sex == "male" else 0])
        named.append([(depth - 15) / 2, sex])

# %%
START = [-1.5, 0.5]  # A poor guess at [b0, b1].

X, y = lr.features_and_labels(rows)  # By custom, X holds the features and y the labels.
model = lr.LogisticRegression().fit(X, y)
best = [model.intercept_[0], model.coef_[0][0]]

# %% tags=["hide-input"]
if len(START) != 2:
    sys.exit("error: START needs two numbers: the intercept, and the slope.")
lr.plot_fit(named, {"best": best, "start": START}, "From here to there").show("start_and_best")

# %% [markdown]
# `LogisticRegression` finds the very lowest loss, so we call it the **exact fit**. Think of the
# loss as a landscape: the two coefficients say where you stand, and the loss is the height.
#
# ## How many rows should a step look at?
#
# The **gradient** is the list of the loss's slopes, one for each coefficient. It points uphill, so
# we step against it. For one row it is `(p - y) * x`, as in lesson 2, and for the total loss of
# several rows it is the sum of that.
#
# The rows that one step looks at are a **batch**. **Batch descent** uses all of them, SGD uses one,
# and **mini-batch descent** uses a handful. Each divides the gradient by the size of its batch, so
# that more rows do not make a longer step.


# %%
def gradient(batch, b):
    g0, g1 = 0, 0
    for x, y in batch:
        p = lr.sigmoid(b[0] + b[1] * x)
        g0 += p - y
        g1 += (p - y) * x
    return [g0, g1]


def descend(batch_size, rate, n_epoch=15):
    """The coefficients at the start, and after each epoch."""
    b = START
    path = [b]
    order = rows.copy()
    rng = random.Random(0)
    for _ in range(n_epoch):
        rng.shuffle(order)
        for first in range(0, len(order), batch_size):
            batch = order[first : first + batch_size]
            g = gradient(batch, b)
            b = [b[0] - rate * g[0] / len(batch), b[1] - rate * g[1] / len(batch)]
        path.append(b)
    return path


# %% [markdown]
# In this map of the landscape, each thin line joins places of equal loss, and each mark is the end
# of one pass through the rows. The rate is 0.1 throughout. Drag the size of the batch down from all
# 333 rows to one.

# %% tags=["hide-input"]
heights = {}  # Every frame asks for the same places, so each is worked out once.


def height(b):
    if tuple(b) not in heights:
        heights[tuple(b)] = mean_loss(rows, b)
    return heights[tuple(b)]


SIZES = [1, 3, 9, 37, 111, 333]
walks = {size: descend(size, 0.1) for size in SIZES}
everywhere = []
for walk in walks.values():
    everywhere += walk


def draw_batch(batch=333):
    title = f"Steps in each pass: {len(range(0, len(rows), batch))}"
    walk = {f"{len(walks[batch]) - 1} passes": walks[batch]}
    return lr.plot_surface(height, walk, title, cover=everywhere)


lr.plot_sliders(draw_batch, batch=SIZES).show("batch_size")

# %% [markdown]
# A large batch takes few steps in a pass, so it is steady and slow. A small one takes hundreds, and
# is soon near the bottom, but then it jitters, because each row pulls its own way.
#
# ## Newton's method
#
# The gradient says which way is down, but not how far to go, which is why we needed a rate.
# **Curvature** says how far: where the slope changes quickly, the bottom is near. The **Hessian**
# is the table of curvatures. Its entry `j, k` says how the slope along coefficient `j` changes as
# coefficient `k` moves. For the total log loss, that is the sum over the rows of
# `p * (1 - p) * xj * xk`.
#
# **Newton's method** takes the bowl that has this gradient and this Hessian, and jumps to the
# bowl's lowest point. With one coefficient the jump would be slope divided by curvature. With two,
# it means solving two equations. The loss is not quite a bowl, so a jump can overshoot. If it lands
# higher than it began, we halve it until it does not, which is called a **line search**.

# %%
ROUNDING = 1e-12  # A rise in the loss that is too small to be real.


def full_jump(b):
    """Where the bowl has its lowest point."""
    h00, h01, h11 = 0, 0, 0
    for x, _ in rows:
        p = lr.sigmoid(b[0] + b[1] * x)
        h00 += p * (1 - p)
        h01 += p * (1 - p) * x
        h11 += p * (1 - p) * x * x
    g0, g1 = gradient(rows, b)
    determinant = h00 * h11 - h01 * h01
    return [b[0] - (h11 * g0 - h01 * g1) / determinant, b[1] - (h00 * g1 - h01 * g0) / determinant]


def newton_step(b):
    new = full_jump(b)
    while mean_loss(rows, new) > mean_loss(rows, b) + ROUNDING:
        new = [(b[0] + new[0]) / 2, (b[1] + new[1]) / 2]
    return new


at_start = mean_loss(rows, START)
after_jump = mean_loss(rows, full_jump(START))
print(f"The first full jump: from {at_start:.2f} to {after_jump:.2f}")

# %% [markdown]
# ## The race
#
# Now each way gets a rate of its own. The table shows how far above the lowest loss each one still
# is.

# %%
paths = {
    "batch": descend(len(rows), rate=1.0),
    "mini-batch": descend(37, rate=0.3),
    "SGD": descend(1, rate=0.04),
    "Newton": [START],
}
for _ in range(15):
    paths["Newton"].append(newton_step(paths["Newton"][-1]))

# %% tags=["hide-input"]
columns = sorted({1, 5} | {len(path) - 1 for path in paths.values()})
above, race = {}, lr.Report()
for name, path in paths.items():
    above[name] = [abs(height(b) - height(best)) for b in path]
    line = {"After": name}
    for n in columns:
        heading = "1 pass" if n == 1 else f"{n} passes"
        line[heading] = f"{above[name][n]:.6f}" if n < len(path) else "-"
    race.append(line)
print(race)
lr.plot_surface(height, paths, "The ways down", cover=everywhere).show("surface")

# %% [markdown]
# SGD leads after one pass, and then jitters. Mini-batches are a compromise: ahead of batch descent
# in every column, and calmer than SGD. Newton's method has arrived, to six decimals, within five
# passes, and needs no rate. It is how the exact fit works.
#
# Its price is the Hessian, which has an entry for every pair of coefficients. With a dozen features
# that is nothing. With millions, as in a neural network, it is out of reach, and mini-batches are
# the usual choice.
#
# ## Does the way down change the predictions?
#
# Our `descend` knows only two coefficients. The library's `coefficients_batch`, in
# `logreg_scratch/batches.py`, is the same loop for any number of them, and starts from zeros. A few
# lines make it an algorithm, which we can cross-validate as in lesson 6.

# %%
N_EPOCH = 50


def batch_descent(train, test, batch_size, rate):
    b = lr.coefficients_batch(train, rate, N_EPOCH, batch_size=batch_size)
    return [1 if lr.predict(row, b) >= 0.5 else 0 for row in test]


by_fold = {
    "batch": lr.evaluate_algorithm(rows, batch_descent, batch_size=None, rate=1, seed=1),
    "mini-batch": lr.evaluate_algorithm(rows, batch_descent, batch_size=37, rate=0.3, seed=1),
    "exact fit": lr.evaluate_algorithm(rows, lr.as_algorithm(model), seed=1),
    "baseline": lr.evaluate_algorithm(rows, lr.zero_rule, seed=1),
}
print("Cross-validated accuracy")
for name, percents in by_fold.items():
    print(f"{name:<12}{mean(percents):6.1f}%")

# %% [markdown]
# Hardly. There is only one valley, so every way that reaches the bottom finds the same model. Both
# kinds of batch score within two points of the exact fit, where luck is worth about five. The
# choice mostly decides how long you wait.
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
