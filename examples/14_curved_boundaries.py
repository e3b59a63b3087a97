# %% [markdown]
# # 14. Can logistic regression draw a curve?
#
# With plain features the boundary is straight, because the score is a weighted sum of them. Here
# are 300 made-up `points` for which that is hopeless: one class lies in a disc, with a blurred
# edge, and the other lies all around it.

# %% tags=["hide-input"]
import random
import sys
import warnings
from pathlib import Path
from statistics import mean

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr

# The library warns when a model is no better than the baseline. Our straight model is meant to be.
warnings.filterwarnings("ignore", "(?s).*zero rule", lr.DataWarning)

rng = random.Random(1)
points = lr.Table([], ["x1", "x2", "class"])
dots = {"inside": [], "outside": []}
for _ in range(300):
    x1, x2 = rng.uniform(-3, 3), rng.uniform(-3, 3)
    side = "inside" if x1**2 + x2**2 + rng.gauss(0, 1) < 5.5 else "outside"
    points.append([x1, x2, side])
    dots[side].append((x1, x2))
lr.plot_curves({}, "No line can part these", "x1", "x2", points=dots).show("disc")

# %% [markdown]
# ## New features from old
#
# The score must be a weighted sum, but we choose what it is a sum *of*. Add the squares `x1^2` and
# `x2^2` as features, and the product of `x1` and `x2`. Then the places where the score is 0 can
# form a circle, or any ellipse. These are called **polynomial features**, and the highest power is
# their **degree**. Making new features from old is **feature engineering**.
#
# `terms=` makes such features for us. It writes a product with a colon, as `x1:x2`. The model
# remembers its terms, so new rows still need only `x1` and `x2`. A very slight penalty keeps the
# fit finite if a flexible model separates the classes.

# %%
STRAIGHT = ["x1", "x2"]
CURVED = ["x1", "x2", "x1^2", "x2^2", "x1:x2"]

X, y = lr.features_and_labels(points)


def fit(terms):
    return lr.LogisticRegression(terms=terms, l2=0.001).fit(X, y)


# %% [markdown]
# The slider adds the terms one at a time.


# %% tags=["hide-input"]
def draw_terms(terms=2):
    model = fit(CURVED[:terms])
    in_use = ", ".join(CURVED[:terms]) if terms <= 5 else f"{terms}, up to {CURVED[terms - 1]}"
    chart = lr.plot_boundary(points, model, f"Terms: {in_use}")
    chart.note(f"Right on {model.score(X, y):.0%} of these rows")
    return chart


if CURVED:
    lr.plot_sliders(draw_terms, terms=range(1, len(CURVED) + 1)).show("terms")
else:
    print("This picture needs at least one term in CURVED.")

# %% [markdown]
# One square gives a band, and the second closes it into a ring. Those figures are for the training
# rows, so check them by cross-validation.

# %%
right, loss = {}, {}
print("Cross-validated   accuracy   log loss")
for name, terms in {"straight": STRAIGHT, "curved": CURVED}.items():
    model = fit(terms)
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
model = fit(CURVED)
slopes = dict(zip(model.terms_, model.coef_[0]))
print(f"Log-odds of outside\n{'intercept':<12}{model.intercept_[0]:7.2f}")
for term, b in slopes.items():
    print(f"{term:<12}{b:7.2f}")

# %% tags=["hide-input"]
lr.plot_boundary(points, model, "A boundary made of squares and products").show("curved")

# %% [markdown]
# The two squares have much the same coefficient, and the other slopes are small beside them. That
# is the equation of a circle, which is how the points were made.
#
# If degree 2 is good, is degree 6 better? That makes 27 terms, and lesson 10 shows what so much
# freedom does without a penalty.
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
