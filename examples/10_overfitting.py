# %% [markdown]
# # 10. A model gets every training row right. Is that good news?
#
# A model **overfits** when it learns the accidents of its training rows along with the pattern. It
# then does well on those rows, and worse on new ones. The more features there are for each row, the
# easier that is. So this time we use all 30 measurements of the 569 tumours in the breast cancer
# table. We set 30% of the rows aside for testing.

# %%
import sys
import warnings
from pathlib import Path
from statistics import mean

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr

# %%
train, test = lr.train_test_split(lr.load_breast_cancer(), 0.3, seed=1)
(X, y), (X_test, y_test) = lr.features_and_labels(train), lr.features_and_labels(test)

with warnings.catch_warnings(action="ignore", category=lr.DataWarning):  # It warns of this.
    plain = lr.LogisticRegression().fit(X, y)
print("Separated:", plain.separated_)

# %% [markdown]
# The classes are **separated**: some boundary puts every training row on its own side. That sounds
# ideal, but now doubling all the coefficients keeps the boundary and makes every row more certain,
# which lowers the loss. So does doubling them again. No best fit exists, and the coefficients run
# off to infinity.
#
# ## A penalty
#
# The cure is to add a **penalty** for large coefficients to the loss, which is also called
# **regularization**. The **ridge** penalty is `l2 / 2` times the sum of the squared slopes,
# measured on **standardized** features: each has its mean subtracted, and is divided by its
# standard deviation, so that units do not matter. You choose `l2`. When the library finds
# separation it warns you, and predicts with a ridge penalty as strong as the training rows allow,
# up to 1. On this table that is `l2=1`. To see what it has saved us from, we ask for a penalty that
# is almost nothing, and work upward.

# %%
PENALTIES = [0.0001, 0.001, 0.01, 0.1, 1, 10, 100, 1000]

ridge = {l2: lr.LogisticRegression(l2=l2).fit(X, y) for l2 in PENALTIES}
train_loss = {l2: lr.log_loss(y, model.predict_proba(X)) for l2, model in ridge.items()}
test_loss = {l2: lr.log_loss(y_test, model.predict_proba(X_test)) for l2, model in ridge.items()}

print("    l2   train right   test right   train loss   test loss")
for l2, model in ridge.items():
    right = f"{model.score(X, y):14.1%}{model.score(X_test, y_test):13.1%}"
    print(f"{l2:6g}{right}{train_loss[l2]:13.3f}{test_loss[l2]:12.3f}")

curves = {"training rows": train_loss.items(), "test rows": test_loss.items()}
chart = lr.plot_curves(curves, "Too free, and too tight", "penalty l2", "log loss", log_x=True)
chart.show("train_and_test")

# %% [markdown]
# Read the picture from right to left. As the penalty weakens, the training loss only falls. The
# test loss falls with it at first, and then turns and climbs. The model that gets every training
# row right has a test loss of 1.17, which is worse than guessing (0.69). It is still right about
# most test rows, but it is certain of everything, its mistakes included.
#
# On the far right is the opposite fault, **underfitting**: the penalty is so strong that the model
# cannot follow even the pattern.
#
# ## Choosing the penalty
#
# We must not pick `l2` from that table. The test rows would have had a vote, which is a leak
# (lesson 7). Choose it by cross-validation within the training rows.


# %%
def cross_validated_loss(l2):
    algorithm = lr.as_algorithm(lr.LogisticRegression(l2=l2), probabilities=True)
    return mean(lr.evaluate_algorithm(train, algorithm, metric=lr.log_loss, seed=1))


best = min([0.01, 0.1, 1, 10, 100], key=cross_validated_loss)
print(f"Cross-validation chooses l2={best}, whose test loss is {test_loss[best]:.3f}")

# %% [markdown]
# scikit-learn applies a ridge penalty unless told not to. On standardized features its default is
# `l2=1`, which is why its coefficients differ from a textbook's.
#
# ## A penalty that drops features
#
# The **lasso** penalty is `l1` times the sum of the slopes' sizes, unsquared. It pulls on a small
# slope as hard as on a large one, so it sets some to exactly 0. Using both penalties at once is
# called the **elastic net**. The picture follows each coefficient as the lasso grows.

# %%
strengths = [10 ** (k / 4) for k in range(9)]
path = [lr.LogisticRegression(l1=strength).fit(X, y) for strength in strengths]
in_use = [sum(b != 0 for b in model.coef_[0]) for model in path]
for k in 0, 4, 8:
    print(f"With l1={path[k].l1:g} and l2={path[k].l2:g}, it uses {in_use[k]} of the 30 features")
lr.plot_path(path).show("lasso_path")

# %% [markdown]
# A feature that the lasso drops need not be useless. Many of these measure nearly the same thing,
# such as radius, perimeter and area, and the lasso tends to keep one of a kind.
#
# **Try.** Change `l1=strength` to `l2=strength`, which makes the path a ridge's. How many features
# does the strongest penalty use?
#
# <details><summary>Answer</summary>
#
# All 30. Ridge's pull fades as a slope nears 0, so it shrinks the slopes without removing any.
#
# </details>
