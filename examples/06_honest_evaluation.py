# %% [markdown]
# # 6. Is 77% good, and can we believe it?
#
# **Accuracy** is the share of rows whose label is predicted right. Measured on the rows that the
# model was fitted to, it flatters: the model has seen the answers. So we fit on some rows, the
# **training rows**, and measure on others, the **test rows**.
#
# **Cross-validation** does that without wasting any. It deals the rows into five piles, called
# **folds**. Each fold takes a turn as the test rows, while the other four train. The deal is
# random, and a **seed** is a number that makes it repeatable. We use all eight features of the Pima
# table, to predict diabetes.

# %%
import random
import sys
import warnings
from math import sqrt
from pathlib import Path
from statistics import correlation, mean

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr

# %%
pima = lr.load_pima()
fit = lr.as_algorithm(lr.LogisticRegression())  # A function: (train, test) -> predicted labels.


def accuracy(dataset, algorithm, seed=1):
    return mean(lr.evaluate_algorithm(dataset, algorithm, seed=seed))


ours, baseline = accuracy(pima, fit), accuracy(pima, lr.zero_rule)
print(f"Logistic regression: {ours:.1f}%. Always saying 'no diabetes': {baseline:.1f}%")

# %% [markdown]
# A **baseline** is what you can score without learning anything. The **zero rule**, which always
# predicts the commonest label, gets 65% here. Measure from there, and not from 0.
#
# ## How sure is that figure?
#
# It is tempting to try other seeds, and take the spread as the uncertainty. But every seed tests
# the same 768 women. The larger question is what we would have scored on 768 *other* women.
#
# The typical distance by which a figure moves from one sample to the next is its **standard
# error**. For a share `a` of `n` rows, it is `sqrt(a * (1 - a) / n)`. The figure plus or minus 1.96
# standard errors is a **95% interval**: made this way, it holds the true value in about 95 samples
# out of 100.

# %%
by_seed = [accuracy(pima, fit, seed) for seed in range(10)]
margin = 1.96 * sqrt(ours * (100 - ours) / len(pima))  # The same formula, in percent.
print(f"Ten seeds:    {min(by_seed):.1f}% to {max(by_seed):.1f}%")
print(f"95% interval: {ours - margin:.1f}% to {ours + margin:.1f}%")

# %% [markdown]
# The seeds span 0.7 points, but the real uncertainty is about 3 points either way. Even that is
# approximate, since it treats the rows' results as independent although the folds share training
# rows. We clearly beat the baseline. Someone who reports 79% on another sample of this size has not
# shown that they beat us.
#
# ## Leakage
#
# A **leak** is any way in which the test rows help to build the model. Here is a common one. We
# make 500 features of pure noise, and keep the 8 that have the strongest **correlation** with the
# label, meaning that they most nearly rise and fall with it. First we choose them from all the
# rows. Then we choose them inside each fold, from its training rows alone.

# %%
rng = random.Random(0)
noise = [[*(rng.random() for _ in range(500)), y] for y in [0, 1] * 50]


def best_columns(rows):
    *columns, labels = zip(*rows)
    return sorted(range(len(columns)), key=lambda j: -abs(correlation(columns[j], labels)))[:8]


def keep(rows, columns):
    return [[*(row[j] for j in columns), row[-1]] for row in rows]


def choose_then_fit(train, test):
    columns = best_columns(train)
    return fit(keep(train, columns), keep(test, columns))


leaky, honest = accuracy(keep(noise, best_columns(noise)), fit), accuracy(noise, choose_then_fit)
print(f"Noise, chosen before the split: {leaky:.0f}%. Chosen inside each fold: {honest:.0f}%")

# %% [markdown]
# Noise holds nothing to learn, so the truth is 50%. On these 100 rows luck is worth about 10 points
# either way, and now and then more, but the first figure is far beyond that. It is false, because
# the test rows helped to choose the features. Whatever is learned from data must be learned inside
# the fold.
#
# ## Zeros that are not zeros
#
# Nobody alive has a glucose, blood pressure, skinfold, insulin or body mass index (BMI) of 0. Those
# cells are **gaps**: values that were not measured. Mark them as `None`, and `missing="fill"` fills
# each with its column's mean in the training rows.

# %%
gaps = [[None if x == 0 and 1 <= j <= 5 else x for j, x in enumerate(row)] for row in pima]
n_gaps = sum(row.count(None) for row in gaps)
with warnings.catch_warnings(action="ignore", category=lr.DataWarning):  # It says that it filled.
    filled = accuracy(gaps, lr.as_algorithm(lr.LogisticRegression(missing="fill")))
print(f"With {n_gaps} gaps filled: {filled:.1f}%. With them left as zeros: {ours:.1f}%")

# %% [markdown]
# For accuracy it makes little difference. For what the coefficients *mean* it makes a great deal,
# as lesson 9 shows.
#
# ## Who is missed?
#
# Accuracy counts two different mistakes as one. Call a row with the label 1 **positive**. A
# **confusion matrix** counts the positives that we found and missed, and the false alarms.
# **Recall** is the share of the positives that we find. **Precision** is the share of our alarms
# that are true.
#
# So far we have raised the alarm when the probability reaches 0.5. That **threshold** is ours to
# choose.

# %%
actual = [row[-1] for row in pima]
with_chances = lr.as_algorithm(lr.LogisticRegression(), probabilities=True)
chances = lr.held_out_predictions(pima, with_chances, seed=1)  # Each from the fold it sat out.

for threshold in 0.5, 0.25:
    predicted = [int(p >= threshold) for p in chances]
    recall, precision = lr.recall(actual, predicted), lr.precision(actual, predicted)
    print(f"\nThreshold {threshold}: recall {recall:.2f}, precision {precision:.2f}")
    print(lr.confusion_matrix(actual, predicted))

# %% [markdown]
# At 0.5, our 77% hides that we miss more than four cases in ten. A lower threshold finds more of
# them, and raises more false alarms.
#
# The **ROC curve** shows every threshold at once. It plots recall against the **false positive
# rate**, the share of the negative rows that raise an alarm. The area under it, the **AUC**, is how
# often a random positive row gets a higher probability than a random negative one: 0.5 for
# guessing, and 1 for a perfect ranking.

# %%
print(f"AUC {lr.roc_auc(actual, chances):.2f}")
lr.plot_roc(actual, chances).show("roc")

# %% [markdown]
# **Try.** Print `lr.threshold_table(actual, chances)`. What is the highest threshold in it that
# finds 95% of the cases, and what does that cost?
#
# <details><summary>Answer</summary>
#
# A threshold of 0.1. It also raises an alarm for about 70% of the women who do not have diabetes.
#
# </details>
