# %% [markdown]
# # 7. Can a model score well on pure noise?
#
# Cross-validation is honest only if the test rows play no part in building the model. A **leak** is
# any way in which they do. Leaks are easy to make and hard to see, so we make one on purpose.
#
# Here are 100 made-up rows, half of them labelled 1. Each has 500 features, and every feature is a
# random number. There is nothing to learn, so no method can really beat 50%.

# %%
import random
import sys
from pathlib import Path
from statistics import correlation, mean

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr

# %%
N_FEATURES = 500

rng = random.Random(0)
noise = []
for label in [0, 1] * 50:
    row = [rng.random() for _ in range(N_FEATURES)]
    row.append(label)
    noise.append(row)

# %% [markdown]
# ## Choose, and then test
#
# That is too many features for 100 rows, so it seems sensible to keep the 8 best. We take those
# that have the strongest **correlation** with the label, meaning that they most nearly rise and
# fall with it. Then we cross-validate, just as in lesson 6.


# %%
def best_columns(rows):
    """The positions of the 8 features that follow the label most closely."""
    labels = [row[-1] for row in rows]
    strengths = {}
    for j in range(N_FEATURES):
        column = [row[j] for row in rows]
        strengths[j] = abs(correlation(column, labels))
    return sorted(strengths, key=strengths.get, reverse=True)[:8]


def keep(rows, columns):
    """The same rows, with only those features and the label."""
    shorter = []
    for row in rows:
        shorter.append([row[j] for j in columns] + row[-1:])
    return shorter


fit = lr.as_algorithm(lr.LogisticRegression())
leaky = mean(lr.evaluate_algorithm(keep(noise, best_columns(noise)), fit, seed=1))
print(f"Features chosen before the split: {leaky:.0f}%")

# %% [markdown]
# On 100 rows luck is worth about 10 points either way, and now and then more, but 73% is far beyond
# that. Among 500 random features, a few will follow the labels by chance. We picked those by
# looking at *all* the labels, so the test rows helped to choose the features that then predicted
# them.
#
# ## Choose inside each fold
#
# The cure is to make the choice a part of the algorithm, where it sees the training rows alone.


# %%
def choose_then_fit(train, test):
    columns = best_columns(train)
    return fit(keep(train, columns), keep(test, columns))


honest = mean(lr.evaluate_algorithm(noise, choose_then_fit, seed=1))
print(f"Features chosen inside each fold: {honest:.0f}%")

bars = {"before the split": leaky, "inside each fold": honest, "the truth": 50}
lr.plot_bars(bars, "When were the features chosen?", "percent right, on noise").show("leak")

# %% [markdown]
# Now we get 44%, which is within luck of the truth. Whatever is learned from data must be learned
# inside the fold: which features to use, how to scale them, and what to put in place of a missing
# value.
#
# **Try.** Set `N_FEATURES` to `8`. Why does the leak vanish?
#
# <details><summary>Answer</summary>
#
# The best 8 out of 8 are the same whichever rows you look at, so the test rows had no say, and both
# ways score 39%. (To fall below 50% is only bad luck.) The more there is to choose from, the more a
# leak can flatter.
#
# </details>
