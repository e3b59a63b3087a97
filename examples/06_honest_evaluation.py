# %% [markdown]
# # 6. Is 76% good, and can we believe it?
#
# **Accuracy** is the share of rows whose label is predicted right. Measured on the rows that the
# model was fitted to, it flatters: the model has seen the answers. So we fit on some rows, the
# **training rows**, and measure on others, the **test rows**.
#
# **Cross-validation** does that without wasting any. It deals the rows into five piles, called
# **folds**. Each fold takes a turn as the test rows, while the other four train. The deal is
# random, and a **seed** is a number that makes it repeatable.
#
# The breast cancer table has 30 measurements of the cells in each of 569 tumours, labelled benign
# or malignant. So that there are mistakes to study, we use only two: texture and smoothness.

# %%
import sys
from math import sqrt
from pathlib import Path
from statistics import mean

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr

# %%
FEATURES = ["texture_mean", "smoothness_mean"]

tumours = lr.load_breast_cancer()
model = lr.LogisticRegression(terms=FEATURES)
algorithm = lr.as_algorithm(model)  # A function: (train, test) -> predicted labels.

by_fold = lr.evaluate_algorithm(tumours, algorithm, seed=1)
accuracy = mean(by_fold)
print("Each fold:", [round(percent, 1) for percent in by_fold])
print(f"Their mean: {accuracy:.1f}%")

# %% [markdown]
# ## Good, compared with what?
#
# A **baseline** is what you can score without learning anything. The simplest, `zero_rule`, always
# predicts the commonest label.

# %%
baseline = mean(lr.evaluate_algorithm(tumours, lr.zero_rule, seed=1))
print(f"Always saying benign: {baseline:.1f}%")

# %% [markdown]
# It gets 63% here. Measure from there, and not from 0.
#
# ## How sure is that figure?
#
# It is tempting to try other seeds, and take the spread as the uncertainty. But every seed tests
# the same 569 tumours. The larger question is what we would have scored on 569 *other* tumours.
#
# The typical distance by which a figure moves from one sample to the next is its **standard
# error**. For a share `a` of `n` rows, it is `sqrt(a * (1 - a) / n)`. The figure plus or minus 1.96
# standard errors is a **95% interval**: made this way, it holds the true value in about 95 samples
# out of 100.

# %%
by_seed = {}
for seed in range(1, 11):
    by_seed[seed] = mean(lr.evaluate_algorithm(tumours, algorithm, seed=seed))
margin = 1.96 * sqrt(accuracy * (100 - accuracy) / len(tumours))  # The same formula, in percent.
low, high = accuracy - margin, accuracy + margin
print(f"Ten seeds:    {min(by_seed.values()):.1f}% to {max(by_seed.values()):.1f}%")
print(f"95% interval: {low:.1f}% to {high:.1f}%")

curves = {
    "accuracy": by_seed.items(),
    "baseline": [(1, baseline), (10, baseline)],
    "95% interval": [(1, low), (10, low), (10, high), (1, high), (1, low)],
}
lr.plot_curves(curves, "Other seeds understate the doubt", "seed", "percent right").show("seeds")

# %% [markdown]
# The seeds span 1.4 points, but the real uncertainty is about 3.5 points either way. Even that is
# approximate, since it treats the rows' results as independent although the folds share training
# rows. We clearly beat the baseline. Someone who reports 79% on another sample of this size has not
# shown that they beat us.
#
# **Try.** Set `FEATURES` to `["texture_mean", "smoothness_mean", "radius_mean"]`. Is the gain more
# than luck could explain?
#
# <details><summary>Answer</summary>
#
# Yes. The accuracy rises to 93%, and its whole interval lies far above the old one. Malignant cells
# tend to have larger nuclei, and the radius measures that.
#
# </details>
