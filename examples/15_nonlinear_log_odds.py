# %% [markdown]
# # 15. What if the log-odds is not a weighted sum at all?
#
# This lesson is harder than the rest, and nothing later depends on it. It uses derivatives, and
# Newton's method from lesson 5.
#
# Lesson 14 bent the features, but each coefficient still just multiplied one of them. Sometimes
# theory gives a formula in which that is not so. The effect of a dose `x` often levels off:
#
# ```text
# z = b1 * x / (b2 + x)
# ```
#
# The log-odds approaches the ceiling `b1`, and is half way there at the dose `b2`. No choice of
# terms can fit this, because `b2` is inside the fraction. We make up an experiment with known
# coefficients, and see whether we can get them back. At each dose we count the **hits**, the trials
# whose label is 1.

# %%
import random
import sys
from math import inf, sqrt
from pathlib import Path

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr
from logreg_scratch.prediction import dot, row_loss

# %%
TRUTH, TRIALS = (10, 2), 20_000
DOSES = [0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6]


def log_odds(x, b):
    return b[0] * x / (b[1] + x)


rng = random.Random(1)
true_chances = [lr.sigmoid(log_odds(x, TRUTH)) for x in DOSES]
hits = [sum(rng.random() < p for _ in range(TRIALS)) for p in true_chances]

# %% [markdown]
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
for name, b, error, truth in zip(["b1", "b2"], fit.coefficients, errors, TRUTH):
    print(f"{name} = {b:.2f}, standard error {error:.2f}; the data was made with {truth}")

curves = {
    name: [(k / 10, log_odds(k / 10, b)) for k in range(61)]
    for name, b in [("fitted", fit.coefficients), ("true", TRUTH), ("start", (1, 1))]
}
lr.plot_curves(curves, "A log-odds that levels off", "dose x", "log-odds z").show("levelling_off")

# %% [markdown]
# Both estimates lie within two standard errors of the truth.
#
# **Try.** Set `DOSES` to `[0.05, 0.1, 0.2, 0.3, 0.5, 0.75]`, the lower half. Half the data would
# usually make a standard error about 1.4 times as large. What happens here, and why?
#
# <details><summary>Answer</summary>
#
# Both become more than three times as large. At low doses the curve is almost the straight line
# `z = (b1 / b2) * x`. The data fixes that ratio, but hardly either coefficient alone. To learn
# where an effect levels off, you must measure where it levels off.
#
# </details>
