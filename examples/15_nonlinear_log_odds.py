# %% [markdown]
# # 15. What if the log-odds is not a weighted sum at all?
#
# This lesson is harder than the rest, and nothing later depends on it. It uses derivatives, and
# Newton's method from lesson 5. The effect of a dose `x` often levels off, and theory gives a
# formula for it:
#
# ```text
# z = b1 * x / (b2 + x)
# ```
#
# The log-odds approaches the ceiling `b1`, and is half way there at the dose `b2`. We make up an
# experiment, and at each dose count the **hits**, the trials whose label is 1.

# %% tags=["hide-input"]
import random
import sys
from math import inf, log, sqrt
from pathlib import Path

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr
from logreg_scratch.prediction import dot, row_loss

# %%
TRUTH = (3, 2)
TRIALS = 1000
DOSES = [0.2, 0.4, 0.6, 0.8, 1, 1.5, 3, 6, 12, 20, 30, 40]


def log_odds(x, b):
    return b[0] * x / (b[1] + x)


rng = random.Random(1)
hits = []
for x in DOSES:
    p = lr.sigmoid(log_odds(x, TRUTH))
    hits.append([rng.random() < p for _ in range(TRIALS)].count(True))

# %% [markdown]
# Move the two coefficients until the curve runs through the results.

# %% tags=["hide-input"]
if TRUTH[1] <= 0:
    sys.exit("error: The second number in TRUTH is a dose, and must be above 0.")
right = max(40, *DOSES)
observed = [(x, log(k / (TRIALS - k))) for x, k in zip(DOSES, hits) if 0 < k < TRIALS]
# The sliders' stops lie around the truth.
CEILINGS = [round(TRUTH[0] * k / 12, 3) for k in range(4, 17)]
HALF_WAYS = [TRUTH[1] * k / 4 for k in [1, 2, 4, 6, 8, 12, 16]]


def draw_curve(b, title):
    curve = [(x, log_odds(x, b)) for x in [right * (k / 40) ** 2 for k in range(41)]]
    curves = {"curve": curve, "its ceiling": [(0, b[0]), (right, b[0])]}
    dots, cover = {"observed": observed}, [(0, CEILINGS[-1])]
    chart = lr.plot_curves(curves, title, "dose x", "log-odds z", points=dots, cover=cover)
    if len(observed) < len(DOSES):
        chart.note("A dose with all hits or none has no log-odds to draw.")
    return chart


def draw_guess(b1=1, b2=1):
    return draw_curve([b1, b2], "Lay the curve through the marks")


lr.plot_sliders(draw_guess, b1=CEILINGS, b2=HALF_WAYS).show("guess")

# %% [markdown]
# Lesson 14 bent the features, but each coefficient still just multiplied one of them. No choice of
# terms can fit this, because `b2` is inside the fraction.
#
# ## A loss, a gradient and a Hessian
#
# Those three are all that Newton's method needs. In ordinary logistic regression, the gradient adds
# up `(p - y) * x`. The `x` is there because it is `dz/db`, the rate at which the score changes with
# that coefficient. So we put our own formula's derivatives wherever the features used to be.
#
# Doing the same in the Hessian leaves out a part that averages to zero when the model is right.
# That shortcut is called **Fisher scoring**.


# %%
class LevellingOff(lr.Likelihood):
    def __init__(self, b):
        if b[1] <= 0:  # Impossible, so Newton's method will take a shorter step.
            self.loss = inf
            return
        z = [log_odds(x, b) for x in DOSES]
        self.p = [lr.sigmoid(score) for score in z]
        self.loss = sum(k * row_loss(s, 1) + (TRIALS - k) * row_loss(s, 0) for s, k in zip(z, hits))
        dz_db1 = [x / (b[1] + x) for x in DOSES]
        dz_db2 = [-b[0] * x / (b[1] + x) ** 2 for x in DOSES]
        self.slopes = [dz_db1, dz_db2]

    def gradient(self):
        errors = [TRIALS * p - k for p, k in zip(self.p, hits)]
        return [dot(column, errors) for column in self.slopes]

    def hessian(self):
        weights = [TRIALS * p * (1 - p) for p in self.p]
        weighted = [[w * s for w, s in zip(weights, column)] for column in self.slopes]
        return [[dot(one, other) for other in self.slopes] for one in weighted]


fit = lr.newton(LevellingOff, start=[1.0, 1.0])
print(f"Converged: {fit.converged}, after {len(fit.losses) - 1} steps")

# %% tags=["hide-input"]
draw_curve(fit.coefficients, "A log-odds that levels off").show("levelling_off")

# %% [markdown]
# **Converged** means that another step would gain next to nothing. This loss need not be convex, so
# with a formula of your own it is wise to try several starts.
#
# ## Standard errors from the Hessian
#
# Where the loss curves sharply, the data pins the coefficients down. Where it is flat, many values
# fit almost equally well. So uncertainty is the inverse of curvature: the squared standard errors
# are the diagonal of the Hessian's **inverse**, the matrix that undoes it. This is where those of
# lesson 9 came from. A 2-by-2 matrix can be inverted by hand.

# %%
[[h11, h12], [_, h22]] = fit.likelihood.hessian()
determinant = h11 * h22 - h12 * h12
errors = [sqrt(h22 / determinant), sqrt(h11 / determinant)]
print("     estimate   standard error   truth")
for name, b, error, truth in zip(["b1", "b2"], fit.coefficients, errors, TRUTH):
    print(f"{name}{b:11.2f}{error:17.2f}{truth:8}")

# %% [markdown]
# Both estimates lie within two standard errors of the truth.
#
# **Try.** Set `DOSES` to `[0.2, 0.4, 0.6, 0.8, 1, 1.5]`, the lower half. Half the data would
# usually make a standard error about 1.4 times as large. What happens here, and why?
#
# <details><summary>Answer</summary>
#
# Both become more than three times as large. At low doses the curve is almost the straight line
# `z = (b1 / b2) * x`. The data fixes that ratio, but hardly either coefficient alone. To learn
# where an effect levels off, you must measure where it levels off.
#
# </details>
