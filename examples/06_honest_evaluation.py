# %% [markdown]
# # 6. Is 76% good, and can we believe it?
#
# This lesson does the whole job, from a file to a figure that we can defend. The file has 30
# measurements of the cells in each of 569 breast tumours. Each tumour is **malignant**, which means
# cancer, or **benign**, which means not. So that there are mistakes to study, we use only two
# measurements: the cells' texture and the smoothness of their outlines.

# %% tags=["hide-input"]
import sys
import warnings
from inspect import getfile
from math import sqrt
from pathlib import Path
from statistics import mean

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr

# The library warns of a test row far from the training rows. With ten of those, some will be.
warnings.filterwarnings("ignore", "(?s).*far outside", lr.DataWarning)

# An installed library holds the data folder. In a clone it lies beside the library.
library = Path(getfile(lr)).parent
FILE = library / "data" / "breast-cancer-wisconsin.csv"
if not FILE.exists():
    FILE = library.parent / "data" / FILE.name

# %%
FEATURES = ["texture_mean", "smoothness_mean"]

tumours = lr.load_csv(FILE, features=FEATURES)  # FILE is the path of breast-cancer-wisconsin.csv.
print("As loaded:", tumours[0])
for row in tumours:
    row[-1] = 1 if row[-1] == "malignant" else 0


# %% tags=["hide-input"]
def in_words(rows):
    named = lr.Table([row.copy() for row in rows], tumours.columns)
    for row in named:
        row[-1] = "malignant" if row[-1] == 1 else "benign"
    return named


n_features = len(tumours.columns) - 1
dots = {"benign": [], "malignant": []}
for row in in_words(tumours):
    dots[row[-1]].append((row[0], row[1] if n_features > 1 else int(row[-1] == "malignant")))
x_label, y_label = tumours.columns[:2]
chart = lr.plot_curves({}, "How well can a line part these?", x_label, y_label, points=dots)
if n_features > 2:
    chart.note(f"These are the first two of the {n_features} features.")
chart.show("tumours")

# %% [markdown]
# ## The algorithm
#
# An **algorithm**, here, is a function that learns from some rows, the **training rows**, and
# predicts the labels of others, the **test rows**. Ours is lesson 3 in four moves: scale, learn,
# predict, classify. The library has the same four moves under the name `logistic_regression`.

# %%
RATE = 0.5
N_EPOCH = 40


def our_algorithm(train, test):
    minmax = lr.dataset_minmax(train)  # From the training rows alone. Lesson 7 says why.
    scaled = [lr.normalize_row(row, minmax) for row in train]
    b = lr.coefficients_sgd(scaled, RATE, N_EPOCH)
    predicted = []
    for row in test:
        p = lr.predict(lr.normalize_row(row, minmax), b)
        predicted.append(1 if p >= 0.5 else 0)
    return predicted


# Hold back a random 30% of the rows for the test. The seed makes that the same 30% every time.
train, test = lr.train_test_split(tumours, test_fraction=0.3, seed=1)
same = our_algorithm(train, test) == lr.logistic_regression(train, test, RATE, N_EPOCH)
print("The library predicts the same:", same)

# %% [markdown]
# ## Training accuracy flatters
#
# **Accuracy** is the share of rows whose label is predicted right. Measured on the training rows it
# flatters, because the model has seen the answers. Here we train on a few rows, test on all the
# others, and take the mean over ten random splits. A **seed** is a number that makes a random
# choice repeatable.


# %%
def accuracy_on(rows, train):
    actual = [row[-1] for row in rows]
    return lr.accuracy_metric(actual, lr.logistic_regression(train, rows, RATE, N_EPOCH))


def split(n_train, seed):
    return lr.train_test_split(tumours, 1 - n_train / len(tumours), seed=seed)


SIZES = [4, 6, 10, 30, 100]
on_train, on_test = {}, {}
print("Training rows   right on those   on the others")
for n in SIZES:
    splits = [split(n, seed) for seed in range(10)]
    on_train[n] = mean(accuracy_on(train, train) for train, _ in splits)
    on_test[n] = mean(accuracy_on(test, train) for train, test in splits)
    print(f"{n:13}{on_train[n]:16.0f}%{on_test[n]:15.0f}%")


# %% tags=["hide-input"]
def unscaled_coefficients(train):
    """What our algorithm learns, in the units of the picture's axes."""
    minmax = lr.dataset_minmax(train)
    b = lr.coefficients_sgd([lr.normalize_row(row, minmax) for row in train], RATE, N_EPOCH)
    for j, (low, high) in enumerate(minmax, 1):
        b[j] /= (high - low) or 1  # A feature may be the same in a few rows.
        b[0] -= b[j] * low
    return b


def draw_flattery(rows=4):
    train, test = split(rows, seed=0)
    figures = [(f"{accuracy_on(these, train):.0f}%", "green") for these in [train, test]]
    scores = [["", "training rows", "test rows"], ["right", figures[0], figures[1]]]
    if n_features != 2:
        chart = lr.plot_table(scores, "One of those splits")
        chart.note(f"A boundary can be drawn for two features, and not for {n_features}.")
        return chart
    b = unscaled_coefficients(train)
    chart = lr.plot_boundary(in_words(train), b, "One of those splits", test=in_words(test))
    if rows <= 10:
        for x1, x2, _ in train:
            chart.mark((x1, x2))
    chart.table(scores)
    return chart


lr.plot_sliders(draw_flattery, rows=SIZES).show("flattery")

# %% [markdown]
# With 6 training rows, the model claims 90% and delivers 66%. More rows close the gap, and more
# features open it again, as lesson 10 shows. So we measure only on test rows.
#
# ## Folds
#
# **Cross-validation** does that without wasting any rows. It deals them into five piles, called
# **folds**. Each fold takes a turn as the test rows, while the other four train.

# %%
folds = lr.cross_validation_split(tumours, 5, seed=1)
by_hand = []
for k in range(len(folds)):
    train = []
    for other in folds[:k] + folds[k + 1 :]:
        train += other
    actual = [row[-1] for row in folds[k]]
    by_hand.append(lr.accuracy_metric(actual, our_algorithm(train, folds[k])))

# %% tags=["hide-input"]
diagram = [["fold"] + [k + 1 for k in range(len(folds))] + ["right"]]
for k in range(len(by_hand)):
    roles = [("train", "blue")] * len(folds)
    roles[k] = ("test", "orange")
    roles.insert(0, f"turn {k + 1}")
    roles.append(f"{by_hand[k]:.1f}%")
    diagram.append(roles)
diagram.append(["rows"] + [len(fold) for fold in folds] + [""])
lr.plot_table(diagram, "Every row is tested once").show("folds")

# %% [markdown]
# `evaluate_algorithm` is that loop. It takes any algorithm, and passes the last arguments on to it.
# It also hides the test rows' labels, so that no algorithm can peek.


# %%
def cross_validate(seed):
    return lr.evaluate_algorithm(tumours, lr.logistic_regression, 5, RATE, N_EPOCH, seed=seed)


by_fold = cross_validate(seed=1)
accuracy = mean(by_fold)
print("Each fold:", [round(percent, 1) for percent in by_fold])
print(f"Their mean: {accuracy:.1f}%")

baseline = mean(lr.evaluate_algorithm(tumours, lr.zero_rule, seed=1))
print(f"Always saying benign: {baseline:.1f}%")

# %% [markdown]
# Is that good? A **baseline** is what you can score without learning anything. The simplest,
# `zero_rule`, always predicts the commonest label, and gets 63% here. Measure from there, and not
# from 0. The more one class outnumbers the other, which is called **class imbalance**, the higher
# the baseline is, and the less accuracy says.
#
# ## How sure is that figure?
#
# It is tempting to try other seeds, and take the spread as the uncertainty. But every seed tests
# the same 569 tumours. The larger question is what we would have scored on 569 *other* tumours.
#
# The typical distance by which a figure moves from one sample to the next is its **standard
# error**. For a share `a` of `n` rows, it is `sqrt(a * (1 - a) / n)`. The figure plus or minus 1.96
# standard errors is a 95% **confidence interval**: made this way, it holds the true value in about
# 95 samples out of 100.

# %%
by_seed = {seed: mean(cross_validate(seed)) for seed in range(1, 6)}
margin = 1.96 * sqrt(accuracy * (100 - accuracy) / len(tumours))  # The same formula, in percent.
low, high = accuracy - margin, accuracy + margin
print(f"The seeds:    {min(by_seed.values()):.1f}% to {max(by_seed.values()):.1f}%")
print(f"95% interval: {low:.1f}% to {high:.1f}%")

# %% tags=["hide-input"]
left, right = min(by_seed) - 1, max(by_seed) + 1
curves = {
    "95% interval": [(left, low), (right, low), (right, high), (left, high), (left, low)],
    "baseline": [(left, baseline), (right, baseline)],
}
title = "Other seeds understate the doubt"
dots = {"accuracy": list(by_seed.items())}
chart = lr.plot_curves(
    curves, title, "seed", "percent right", points=dots, cover=[(left, high + 2)]
)
chart.show("seeds")

# %% [markdown]
# The seeds agree to within one point, but the real uncertainty is about 3.5 points either way. Even
# that is approximate, since it treats the rows' results as independent although the folds share
# training rows. We clearly beat the baseline. Someone who reports 79% on another sample of this
# size has not shown that they beat us.
#
# **Try.** Set `FEATURES` to `["texture_mean", "radius_mean"]`. Is the gain more than luck could
# explain?
#
# <details><summary>Answer</summary>
#
# Yes. The accuracy rises to 89%, and its whole interval lies far above the old one. Malignant cells
# tend to have larger nuclei, and the radius measures that.
#
# </details>
