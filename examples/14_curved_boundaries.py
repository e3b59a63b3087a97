# %% [markdown]
# # 14. Can logistic regression draw a curve?
#
# Every boundary so far has been straight, because the score is a weighted sum of the features. Here
# are 300 made-up points for which that is hopeless: one class lies in a disc, with a blurred edge,
# and the other lies all around it.

# %%
import random
import sys
from pathlib import Path
from statistics import mean

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr

# %%
rng = random.Random(1)
points = lr.Table([], ["x1", "x2", "class"])
for _ in range(300):
    x1, x2 = rng.uniform(-3, 3), rng.uniform(-3, 3)
    points.append([x1, x2, "inside" if x1**2 + x2**2 + rng.gauss(0, 1) < 5.5 else "outside"])

# %% [markdown]
# ## New features from old
#
# The score must be a weighted sum, but we choose what it is a sum *of*. Add the squares `x1^2` and
# `x2^2` as features, and the product of `x1` and `x2`. Then the places where the score is 0 can
# form a circle, or any ellipse. These are called **polynomial features**, and the highest power is
# their **degree**.
#
# `terms=` makes such features for us. It writes a product with a colon, as `x1:x2`. The model
# remembers its terms, so new rows still need only `x1` and `x2`. A very slight penalty keeps the
# fit finite if a flexible model separates the classes.

# %%
STRAIGHT = ["x1", "x2"]
CURVED = ["x1", "x2", "x1^2", "x2^2", "x1:x2"]

right, loss = {}, {}
print("Cross-validated   accuracy   log loss")
for name, terms in {"straight": STRAIGHT, "curved": CURVED}.items():
    model = lr.LogisticRegression(terms=terms, l2=0.001)
    chances = lr.as_algorithm(model, probabilities=True)
    right[name] = mean(lr.evaluate_algorithm(points, lr.as_algorithm(model), seed=1))
    loss[name] = mean(lr.evaluate_algorithm(points, chances, metric=lr.log_loss, seed=1))
    print(f"{name:<17}{right[name]:8.1f}%{loss[name]:11.3f}")

# %% [markdown]
# No line can fence in a disc, so the straight model does about as well as tossing a coin. The same
# method with three more features is right more than nine times in ten.
#
# ## What did it find?

# %%
model = lr.LogisticRegression(terms=CURVED, l2=0.001).fit(*lr.features_and_labels(points))
slopes = dict(zip(model.terms_, model.coef_[0]))
print(f"\nLog-odds of outside\n{'intercept':<12}{model.intercept_[0]:7.2f}")
for term, b in slopes.items():
    print(f"{term:<12}{b:7.2f}")
lr.plot_boundary(points, model, "A boundary made of squares and products").show("curved")

# %% [markdown]
# The two squares have much the same coefficient, and the other slopes are small beside them. That
# is the equation of a circle, which is how the points were made.
#
# **Try.** Go up to degree 8: after the line that sets `CURVED`, add
# `CURVED += [f"x{i}^{k}" for i in (1, 2) for k in range(3, 9)]`. Is the boundary better, or only
# more wiggly?
#
# <details><summary>Answer</summary>
#
# Only more wiggly. The cross-validated log loss gets worse. The truth is a circle, so the twelve
# new terms have nothing to fit but noise. This is the overfitting of lesson 10.
#
# </details>
