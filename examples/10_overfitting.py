# %% [markdown]
# # 10. A model gets every training row right. Is that good news?
#
# Here are lesson 3's penguins, in `birds`, with only 67 of them to train on. Each is measured from
# the average bird, in standard deviations. The model has 27 features, listed in `TERMS`. They are
# powers and products of the two measurements, which let its boundary bend (lesson 14 shows how).
# The name `depth^2:mass` means depth squared, times mass.

# %% tags=["hide-input"]
import sys
import warnings
from pathlib import Path
from statistics import mean, stdev

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr

penguins = lr.load_penguins(features=["bill_depth_mm", "body_mass_g", "sex"])
birds = lr.Table([row[:3] for row in penguins if None not in row], ["depth", "mass", "sex"])
for j in 0, 1:  # Measure from the average bird, in standard deviations.
    column = [row[j] for row in birds]
    centre, spread = mean(column), stdev(column)
    for row in birds:
        row[j] = (row[j] - centre) / spread

TERMS = []
for power in range(1, 7):
    TERMS += [f"depth^{power}", f"mass^{power}"]
    for part in range(1, power):
        TERMS.append(f"depth^{part}:mass^{power - part}")

# %%
PENALTIES = [0.000001, 0.0001, 0.01, 0.1, 1, 10, 100]

train, test = lr.train_test_split(birds, test_fraction=0.8, seed=1)
X, y = lr.features_and_labels(train)
X_test, y_test = lr.features_and_labels(test)

ridge, train_loss, test_loss = {}, {}, {}
for l2 in PENALTIES:
    ridge[l2] = lr.LogisticRegression(terms=TERMS, l2=l2).fit(X, y)
    train_loss[l2] = lr.log_loss(y, ridge[l2].predict_proba(X))
    test_loss[l2] = lr.log_loss(y_test, ridge[l2].predict_proba(X_test))

# %% [markdown]
# A penalty, explained below, holds the coefficients back. At first it is next to nothing. Drag it
# to the right.

# %% tags=["hide-input"]
weakest = min(ridge)


def draw(penalty=weakest):
    model = ridge[penalty]
    chart = lr.plot_boundary(train, model, "Learning the pattern, or the accidents", test=test)
    chart.table(
        [
            ["", "training rows", "test rows"],
            ["right", f"{model.score(X, y):.0%}", (f"{model.score(X_test, y_test):.0%}", "green")],
            ["log loss", f"{train_loss[penalty]:.2f}", (f"{test_loss[penalty]:.2f}", "green")],
        ]
    )
    return chart


lr.plot_sliders(draw, penalty=sorted(ridge)).show("penalty")

# %% [markdown]
# A model **overfits** when it learns the accidents of its training rows along with the pattern.
# With the weakest penalty, the boundary bends this way and that to suit single birds, and gets
# every training row right. But its test loss is 9, far worse than guessing (0.69). It is still
# right about most test rows, but it is certain of everything, its mistakes included.
#
# ## The penalty
#
# A **penalty** is a charge for large coefficients, and using one is called **regularization**. It
# is added to the *total* log loss of the rows, not to their mean, so it counts for less as the rows
# grow in number. The **ridge** penalty, or L2, makes the fit lower this:
#
# ```text
# cost = total log loss + l2 * (b1^2 + b2^2 + ...) / 2
# ```
#
# You choose `l2`. The intercept goes free, and the slopes are measured on **standardized**
# features: each has its mean subtracted, and is divided by its standard deviation, so that units do
# not matter.

# %% tags=["hide-input"]
above_zero = sorted(l2 for l2 in ridge if l2 > 0)
if 0 in ridge:
    print("This picture needs penalties above 0, since its axis is logarithmic. It leaves out 0.")
if above_zero:
    curves = {"training rows": [(l2, train_loss[l2]) for l2 in above_zero]}
    curves["test rows"] = [(l2, min(test_loss[l2], 1)) for l2 in above_zero]
    dots = curves if len(above_zero) == 1 else {}  # One point makes no line.
    title = "Too free, and too tight"
    chart = lr.plot_curves(curves, title, "penalty", "mean log loss", points=dots, log_x=True)
    chart.note("A loss above 1 is drawn at 1.")
    chart.show("train_and_test")

# %% [markdown]
# Read the picture from right to left. As the penalty weakens, the training loss only falls. The
# test loss falls with it at first, and then turns and climbs. On the far right is the opposite
# fault, **underfitting**: the penalty is so strong that the model is sure of almost nothing.
#
# ## Choosing the penalty
#
# We must not pick `l2` from that picture. The test rows would have had a vote, which is a leak
# (lesson 7). Choose it by cross-validation within the training rows.


# %%
def cross_validated_loss(l2):
    algorithm = lr.as_algorithm(lr.LogisticRegression(terms=TERMS, l2=l2), probabilities=True)
    return mean(lr.evaluate_algorithm(train, algorithm, metric=lr.log_loss, seed=1))


best = min([0.01, 0.1, 1, 10, 100], key=cross_validated_loss)
chosen = lr.LogisticRegression(terms=TERMS, l2=best).fit(X, y)
its_loss = lr.log_loss(y_test, chosen.predict_proba(X_test))
print(f"It chooses l2={best}, whose test loss is {its_loss:.2f}")

# %% [markdown]
# scikit-learn, Python's best-known library for such models, applies a ridge penalty unless told not
# to. On standardized features its default is `l2=1`, so its coefficients differ from a textbook's.
#
# ## With no penalty at all

# %%
with warnings.catch_warnings(action="ignore", category=lr.DataWarning):  # It warns of this.
    plain = lr.LogisticRegression(terms=TERMS).fit(X, y)
print("Separated:", plain.separated_)

# %% [markdown]
# The classes are **separated**: some boundary puts every training row on its own side. Then
# doubling all the coefficients keeps the boundary and makes every row more certain, which lowers
# the loss. So does doubling them again. No best fit exists, and the coefficients run off to
# infinity. When the library finds separation it warns you.
#
# To predict all the same, it adds a **prior**: a belief, held before the rows were seen, that most
# effects are modest and a few are large. A prior acts as a penalty. This one, the Cauchy prior,
# charges `log(1 + (b / s)^2)` for each slope `b`. The scale `s` is 2.5, or less where there are
# under ten rows for each slope. Near 0 the charge grows as the ridge's does, so it calms an effect
# that rests on a few rows. Far from 0 it hardly grows, so it yields to strong evidence.
#
# ## A penalty that drops features
#
# The **lasso** penalty, or L1, is `l1` times the sum of the slopes' sizes, unsquared. It pulls on a
# small slope as hard as on a large one, so it sets some to exactly 0. Using both penalties at once
# is called the **elastic net**. The picture follows each coefficient as the lasso grows.

# %%
path = []
for k in range(-4, 5):
    strength = 10 ** (k / 4)
    path.append(lr.LogisticRegression(terms=TERMS, l1=strength).fit(X, y))

in_use = [len([b for b in model.coef_[0] if b != 0]) for model in path]
print("Features in use, as the penalty grows:", in_use)

# %% tags=["hide-input"]
lr.plot_path(path).show("lasso_path")

# %% [markdown]
# A feature that the lasso drops need not be useless. Where several say nearly the same thing, which
# is called being **collinear**, the lasso tends to keep one of them.
#
# **Try.** Change `l1=strength` to `l2=strength`, which makes the path a ridge's. How many features
# does the strongest penalty use?
#
# <details><summary>Answer</summary>
#
# All 27. Ridge's pull fades as a slope nears 0, so it shrinks the slopes without removing any.
#
# </details>
