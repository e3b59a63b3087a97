# %% [markdown]
# # 7. Can a model score well on pure noise?
#
# Cross-validation is honest only if the test rows play no part in building the model. A **leak** is
# any way in which they do. Leaks are easy to make and hard to see, so we make one on purpose. The
# diagram shows which rows each step of the work looks at.

# %% tags=["hide-input"]
import random
import sys
import warnings
from pathlib import Path
from statistics import correlation, mean

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr

# The library warns when a model is no better than the baseline. On noise it should be.
warnings.filterwarnings("ignore", "(?s).*zero rule", lr.DataWarning)

seen = ("looks", "blue")
diagram = [
    ["With a leak", "training rows", "test rows"],
    ["1. choose features", seen, ("looks: a leak", "orange")],
    ["2. fit", seen, ""],
    ["3. score", "", seen],
    ["", "", ""],
    ["Without", "training rows", "test rows"],
    ["1. choose features", seen, ""],
    ["2. fit", seen, ""],
    ["3. score", "", seen],
]
lr.plot_table(diagram, "Who sees the test rows?").show("leak")

# %% [markdown]
# Here are 100 made-up rows, half of them labelled 1. Each has 500 features, and every feature is a
# random number. There is nothing to learn, so no method can really beat 50%.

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
# That is too many features for 100 rows, so it seems sensible to keep the 8 best, which is called
# **feature selection**. We take those that have the strongest **correlation** with the label,
# meaning that they most nearly rise and fall with it. Then we cross-validate, just as in lesson 6.
#
# From here on we mostly use `LogisticRegression`. It fits the same model as SGD, but finds the very
# lowest loss and needs no rate, so we call it the **exact fit**.


# %%
def best_columns(rows):
    """The positions of the 8 features that follow the label most closely."""
    labels = [row[-1] for row in rows]
    strengths = {}
    for j in range(len(rows[0]) - 1):
        column = [row[j] for row in rows]
        strengths[j] = abs(correlation(column, labels))
    # Sort the columns by their strengths, from the highest down, and keep the first eight.
    return sorted(strengths, key=strengths.get, reverse=True)[:8]


def keep(rows, columns):
    """The same rows, with only those features and the label."""
    shorter = []
    for row in rows:
        shorter.append([row[j] for j in columns] + row[-1:])
    return shorter


fit = lr.as_algorithm(lr.LogisticRegression())  # A function of (train, test), as in lesson 6.


def with_a_leak(rows):
    return mean(lr.evaluate_algorithm(keep(rows, best_columns(rows)), fit, seed=1))


leaky = with_a_leak(noise)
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


def without_a_leak(rows):
    return mean(lr.evaluate_algorithm(rows, choose_then_fit, seed=1))


honest = without_a_leak(noise)
print(f"Features chosen inside each fold: {honest:.0f}%")

# %% [markdown]
# Now we get 44%, which is within luck of the truth. Drag the number of features that there are to
# choose from. The picture shows the rows by the best two of them: a pattern appears, made of
# nothing.


# %% tags=["hide-input"]
def draw_choice(features=8):
    rows = keep(noise, range(features))
    chosen = best_columns(rows)
    title = f"The best of {features} random features"
    figures = [(f"{with_a_leak(rows):.0f}%", "orange"), (f"{without_a_leak(rows):.0f}%", "blue")]
    scores = [[f"best {len(chosen)}", "with a leak", "without"], ["right", figures[0], figures[1]]]
    if len(chosen) < 2:
        chart = lr.plot_table(scores, title)
        chart.note("To draw the rows, at least two features must be kept.")
        return chart
    table = lr.Table(keep(rows, chosen[:2]), ["the best feature", "the second best", "label"])
    X, y = lr.features_and_labels(table)
    model = lr.LogisticRegression().fit(X, y)
    b = [model.intercept_[0], model.coef_[0][0], model.coef_[0][1]]
    chart = lr.plot_boundary(table, b, title)
    chart.table(scores)
    return chart


COUNTS = [n for n in [8, 20, 50, 100, 200] if n < N_FEATURES] + [N_FEATURES]
lr.plot_sliders(draw_choice, features=COUNTS).show("choice")

# %% [markdown]
# Whatever is learned from data must be learned inside the fold: which features to use, how to scale
# them, and what to put in place of a missing value, which is called **imputing** it.
#
# ## Copied rows
#
# When one class is rare, it is common to copy its rows until the classes are even. That is called
# **oversampling**. Take our fifty 0s and only ten of the 1s, with their first 20 features, and make
# five copies of each 1. We score by the **AUC** of lesson 8, for which guessing gets 0.5.

# %%
COPIES = 5

few = keep(noise, range(min(20, N_FEATURES)))
zeros = [row for row in few if row[-1] == 0]
ones = [row for row in few if row[-1] == 1][:10]


def auc(rows):
    algorithm = lr.as_algorithm(lr.LogisticRegression(l2=1), probabilities=True)  # l2: lesson 10.
    return mean(lr.evaluate_algorithm(rows, algorithm, metric=lr.roc_auc, seed=1))


plain, copied = auc(zeros + ones), auc(zeros + ones * COPIES)
print(f"AUC with each row once:           {plain:.2f}")
print(f"AUC with copies before the split: {copied:.2f}")

# %% [markdown]
# The copies lift the AUC from 0.52 to 0.88, on pure noise. They are dealt into different folds, so
# the model is tested on rows that it has already learned. Rows that were entered twice leak in the
# same way, and so do several visits by one patient. Keep such rows in one fold. To oversample, copy
# only the training rows, inside the algorithm, or use `class_weight="balanced"` instead.
#
# **Try.** Set `N_FEATURES` to `8`. Why does the leak vanish?
#
# <details><summary>Answer</summary>
#
# The best 8 out of 8 are the same whichever rows you look at, so the test rows had no say, and both
# ways score 39%. (These are new random numbers, and to fall below 50% is only bad luck.) The more
# there is to choose from, the more a leak can flatter.
#
# </details>
