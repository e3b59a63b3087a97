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
# ## Too much freedom
#
# If degree 2 is good, is degree 6 better? That makes 27 terms. We fit them to only the first 80
# points, and keep the other 220 for testing. The slider is the ridge penalty of lesson 10.

# %%
MANY = []
for power in range(1, 7):
    MANY += [f"x1^{power}", f"x2^{power}"]
    for part in range(1, power):
        MANY.append(f"x1^{part}:x2^{power - part}")

train, test = points[:80], points[80:]
(X, y), (X_test, y_test) = lr.features_and_labels(train), lr.features_and_labels(test)

PENALTIES = [0.0001, 0.001, 0.01, 0.1, 1, 10, 100]
fits, train_loss, test_loss = {}, {}, {}
for l2 in PENALTIES:
    fits[l2] = lr.LogisticRegression(terms=MANY, l2=l2).fit(X, y)
    train_loss[l2] = lr.log_loss(y, fits[l2].predict_proba(X))
    test_loss[l2] = lr.log_loss(y_test, fits[l2].predict_proba(X_test))


def draw(penalty):
    title = f"Training loss {train_loss[penalty]:.2f}, test loss {test_loss[penalty]:.2f}"
    return lr.plot_boundary(train, fits[penalty], title)


sliders = lr.plot_sliders(draw, penalty=PENALTIES)
sliders.show("penalty")

# %% [markdown]
# With the weakest penalty, the boundary bends this way and that to suit single points, and the tint
# is deep right up to it. The model is sure of a wrong shape, and its test loss is 1.45. With the
# strongest, it is sure of almost nothing. The test loss is lowest in between: 0.19, at a penalty of
# 0.1 or 1, where the boundary is much rounder.
#
# **Try.** Set `CURVED` to `["x1^2", "x2^2"]`, the only terms that this circle needs. Do fewer terms
# predict worse?
#
# <details><summary>Answer</summary>
#
# No, a little better: the cross-validated log loss falls from 0.162 to 0.156. The other three terms
# had nothing to fit but noise.
#
# </details>
