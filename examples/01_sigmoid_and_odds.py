# %% [markdown]
# # 1. If something doubles the odds, does it double the probability?
#
# Logistic regression works in two moves. It adds up a **score**, `z = b0 + b1 * x`, which can be
# any number at all. Then it turns the score into a probability `p` with the **sigmoid** function:
#
# ```text
# p = sigmoid(z) = 1 / (1 + e^-z)
# ```
#
# Here `e` is the constant 2.718..., and `e^-z` is `math.exp(-z)`. A score of 0 gives one half. High
# scores approach 1, and low scores approach 0.

# %%
import sys
from math import log
from pathlib import Path

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr

# %%
for z in [-4, -1, 0, 1, 4]:
    print(f"sigmoid({z:2}) = {lr.sigmoid(z):.3f}")
lr.plot_sigmoid().show("sigmoid")

# %% [markdown]
# ## What the score means
#
# The **odds** of an event are its probability divided by the probability that it does not happen:
# `p / (1 - p)`. A probability of 0.75 is odds of 3, or "three to one". Odds run from 0 to infinity.
# Their logarithm, the **log-odds**, runs over all numbers, just as a score does. (In this course
# `log` is always the natural logarithm, which undoes `e^`.)
#
# That is no coincidence. The sigmoid turns log-odds back into a probability, so the score *is* the
# log-odds.

# %%
print("    p    odds   log-odds   sigmoid(log-odds)")
for p in [0.1, 0.5, 0.75]:
    odds = p / (1 - p)
    print(f"{p:5.2f}{odds:8.2f}{log(odds):11.2f}{lr.sigmoid(log(odds)):20.2f}")

# %% [markdown]
# ## What a coefficient means
#
# One more unit of `x` adds `b1` to the log-odds. Adding to a logarithm multiplies the thing itself,
# so the odds are multiplied by `e^b1`. That factor is called the **odds ratio**. Reports often say
# that an odds ratio of 2 makes something "twice as likely". Let us see whether it does.

# %%
ODDS_RATIO = 2


def raised(p):
    """The probability, after its odds have been multiplied by the odds ratio."""
    log_odds = log(p / (1 - p))
    return lr.sigmoid(log_odds + log(ODDS_RATIO))


print("p before   p after   times as likely")
for p in [0.01, 0.1, 0.25, 0.5, 0.9]:
    print(f"{p:8.2f}{raised(p):10.3f}{raised(p) / p:18.2f}")

# %% [markdown]
# It comes close only when the event is rare. Doubling the odds multiplies a probability of 0.01 by
# 1.98, but one of 0.9 by just 1.05, because there is no room above 1. The same step along the score
# is a large step in probability where the sigmoid is steep, and a small one where it is flat.
# Drag the slider to take that step from other places.


# %%
def draw_step(score):
    p = lr.sigmoid(score)
    chart = lr.plot_sigmoid()
    chart.arrow((score, p), (score + log(ODDS_RATIO), raised(p)))
    chart.note(f"{ODDS_RATIO} times the odds takes p from {p:.3f} to {raised(p):.3f}")
    return chart


lr.plot_sliders(draw_step, score=[-4, -3, -2, -1, 0, 1, 2, 3]).show("odds_ratio")

# %% [markdown]
# **Try.** Set `ODDS_RATIO` to `10`. Which of the five probabilities rises the most, counting
# `p after` minus `p before`?
#
# <details><summary>Answer</summary>
#
# 0.25, which rises to 0.769. Its log-odds go from -1.1 to 1.2, so its step crosses the steepest
# part of the sigmoid.
#
# </details>
