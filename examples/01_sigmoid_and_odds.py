# %% [markdown]
# # 1. If something doubles the odds, does it double the probability?
#
# Logistic regression works in two moves. It adds up a **score** `z`, which can be any number at
# all. Then it turns the score into a probability `p` with the **sigmoid** function, in which `e` is
# the constant 2.718...
#
# ```text
# score          z = b0 + b1 * x
# probability    p = 1 / (1 + e^-z)
# ```

# %% tags=["hide-input"]
import sys
from pathlib import Path

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

# %%
from math import exp, log

import logreg_scratch as lr


def sigmoid(z):
    return 1 / (1 + exp(-z))  # exp(-z) is e^-z.


# %% tags=["hide-input"]
def draw_sigmoid(score=0):
    curve = [(k / 10, sigmoid(k / 10)) for k in range(-60, 61)]
    title = f"A score of {score:g} is a probability of {sigmoid(score):.3f}"
    chart = lr.plot_curves({"sigmoid(z)": curve}, title, "score z", "probability p")
    chart.mark((score, sigmoid(score)))
    return chart


lr.plot_sliders(draw_sigmoid, score=[k / 4 for k in range(-24, 25)]).show("sigmoid")

# %% [markdown]
# Drag the score. A score of 0 gives one half. High scores approach 1, and low scores approach 0.
# The library's `lr.sigmoid` is the same function.

# %%
print(" z    ours   the library's")
for z in [-4, -1, 0, 1, 4]:
    print(f"{z:2}{sigmoid(z):8.3f}{lr.sigmoid(z):16.3f}")

# %% [markdown]
# ## What the score means
#
# The **odds** of an event are its probability divided by the probability that it does not happen:
# `p / (1 - p)`. A probability of 0.75 is odds of 3, or "three to one". Odds run from 0 to infinity.
# Their logarithm, the **log-odds** or **logit**, runs over all numbers, just as a score does. (In
# this course `log` is always the natural logarithm, which undoes `exp`.)
#
# That is no coincidence. The sigmoid turns log-odds back into a probability, so the score *is* the
# log-odds.


# %%
def odds(p):
    return p / (1 - p)


print("    p    odds   log-odds   sigmoid(log-odds)")
for p in [0.1, 0.5, 0.75]:
    print(f"{p:5.2f}{odds(p):8.2f}{log(odds(p)):11.2f}{sigmoid(log(odds(p))):20.2f}")

# %% [markdown]
# ## What a coefficient means
#
# One more unit of `x` adds `b1` to the log-odds. Adding to a logarithm multiplies the thing itself,
# so the odds are multiplied by `exp(b1)`. That factor is called the **odds ratio**. For lesson 0's
# students it is 2.4. To keep the sums easy, suppose that it is 2: each hour of study doubles the
# odds of passing. Reports often turn that into "twice as likely". Let us see whether it is.

# %%
ODDS_RATIO = 2


def raised(p):
    """The probability, after its odds have been multiplied by the odds ratio."""
    return sigmoid(log(odds(p)) + log(ODDS_RATIO))


print("p before   p after   times as likely")
for p in [0.01, 0.1, 0.25, 0.5, 0.9]:
    print(f"{p:8.2f}{raised(p):10.3f}{raised(p) / p:18.2f}")

# %% [markdown]
# Drag the hour along the curve, and compare the two lines under the picture.

# %% tags=["hide-input"]
students = lr.Table([], ["hours", "result"])
for hours in [0.5, 1, 1.5, 2, 2.5, 3, 4, 4.5, 5.5, 7]:
    students.append([hours, "fail"])
for hours in [3.5, 5, 6, 6.5, 7.5, 8, 8.5, 9, 10, 11]:
    students.append([hours, "pass"])


def odds_at(hours):
    return ODDS_RATIO ** (hours - 5)  # Even odds at 5 hours.


def chance(hours):
    return sigmoid(log(odds_at(hours)))


def draw_step(hours=1):
    p, after = chance(hours), chance(hours + 1)
    chart = lr.plot_fit(
        students, {f"an odds ratio of {ODDS_RATIO}": chance}, "One more hour of study"
    )
    chart.arrow((hours, p), (hours + 1, after))
    chart.table(
        [
            ["", f"{hours:g} h", f"{hours + 1:g} h", "times"],
            ["odds", f"{odds_at(hours):.3g}", f"{odds_at(hours + 1):.3g}", f"{ODDS_RATIO:g}"],
            ["probability", f"{p:.3f}", f"{after:.3f}", (f"{after / p:.2f}", "green")],
        ]
    )
    return chart


lr.plot_sliders(draw_step, hours=[k / 2 for k in range(1, 21)]).show("odds_ratio")

# %% [markdown]
# It comes close only when the event is rare. Doubling the odds multiplies a probability of 0.01 by
# 1.98, but one of 0.9 by just 1.05, because there is no room above 1. The same step along the score
# is a large step in probability where the sigmoid is steep, and a small one where it is flat.
#
# **Try.** Set `ODDS_RATIO` to `10`. Which of the five probabilities rises the most, counting "p
# after" minus "p before"?
#
# <details><summary>Answer</summary>
#
# 0.25, which rises to 0.769. Its log-odds go from -1.1 to 1.2, so its step crosses the steepest
# part of the sigmoid.
#
# </details>
