# %% [markdown]
# # 12. What do we gain by saying that light < medium < heavy?
#
# Some classes have an order: grades, ratings, the stages of a disease. For an example, we sort the
# penguins into three weight classes, and predict the class from the flipper. The rows are in
# `ranked`. (When you have the weights themselves, predict those. Cutting them up throws information
# away.)

# %% tags=["hide-input"]
import sys
from bisect import bisect
from pathlib import Path
from statistics import mean

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr

ORDER = ["light", "medium", "heavy"]
GRAMS = [3700, 4600]  # Where one class ends and the next begins.

ranked = lr.Table([], ["flipper_length_mm", "weight"])
dots = {name: [] for name in ORDER}
for flipper, mass, _ in lr.load_penguins(features=["flipper_length_mm", "body_mass_g"]):
    if mass is not None:
        name = ORDER[bisect(GRAMS, mass)]
        ranked.append([flipper, name])
        dots[name].append((flipper, mass))
chart = lr.plot_curves({}, "Three classes in order", "flipper (mm)", "body mass (g)", points=dots)
chart.show("weights")

# %% [markdown]
# Softmax ignores the order, and gives each class its own slope. **Ordinal regression** uses it. It
# asks a yes-or-no question at each step of the ladder, "above light?" and "above medium?", and
# answers them all with the same slope:
#
# ```text
# log-odds of being above a class = slope * x - threshold
# ```
#
# Each step has its own **threshold**, which here is a coefficient that plays the part of an
# intercept. Sharing the slope is an assumption, called **proportional odds**: one more unit of `x`
# multiplies the odds by the same factor at every step.

# %%
X, y = lr.features_and_labels(ranked)
ordinal = lr.OrdinalRegression(order=["light", "medium", "heavy"]).fit(X, y)
print(ordinal.summary())

# %% [markdown]
# The first two lines of the table are the thresholds. The third tells the whole story in a
# sentence: each millimetre of flipper multiplies the odds of a heavier class by 1.23. The two
# answers give all three probabilities, by subtraction.


# %%
def three_chances(flipper):
    [slope] = ordinal.coef_
    above_light, above_medium = [lr.sigmoid(slope * flipper - t) for t in ordinal.thresholds_]
    return [1 - above_light, above_light - above_medium, above_medium]


# %% tags=["hide-input"]
ranks = ordinal.classes_  # In the order that the model was given.
curves = {name: [] for name in ranks}
for flipper in range(170, 231):
    for name, p in zip(ranks, three_chances(flipper)):
        curves[name].append((flipper, p))
observed = {name: [] for name in ranks}
for low in range(170, 231, 8):
    band = [row for row in ranked if low <= row[0] < low + 8]
    middle = mean(flipper for flipper, _ in band)
    for name in ranks:
        observed[name].append((middle, [row[-1] for row in band].count(name) / len(band)))


def draw_ranks(flipper=180):
    chart = lr.plot_curves(curves, "Ranked classes", "flipper (mm)", "probability", points=observed)
    chart.note("Marks: each class's share of the birds in 8 mm.")
    chances = three_chances(flipper)
    for p in chances:
        chart.mark((flipper, p))
    figures = zip([f"{p:.2f}" for p in chances], ["blue", "orange", "green"])
    chart.table([["", *ranks], ["probability", *figures]])
    return chart


lr.plot_sliders(draw_ranks, flipper=range(170, 231, 2)).show("ranks")

# %% [markdown]
# ## Does it predict better?
#
# Ordinal regression has three coefficients here. Softmax has six, an intercept and a slope for each
# class. Only the differences between its scores matter, so four of the six are free, and its
# summary shows those four. Models of different sizes must be compared on rows that they have not
# seen, so we cross-validate. We look at log loss as well as accuracy, since it judges the
# probabilities too.

# %%
right, loss = {}, {}
print("Cross-validated   accuracy   log loss")
for name, model in {"ordinal": ordinal, "softmax": lr.LogisticRegression()}.items():
    right[name] = mean(lr.evaluate_algorithm(ranked, lr.as_algorithm(model), seed=1))
    algorithm = lr.as_algorithm(model, probabilities=True)
    loss[name] = mean(lr.evaluate_algorithm(ranked, algorithm, metric=lr.log_loss, seed=1))
    print(f"{name:<17}{right[name]:8.1f}%{loss[name]:11.3f}")

# %% [markdown]
# One wins on accuracy and the other on log loss, both by a hair. On 342 rows that is a tie: here
# the order has not bought better predictions.
#
# ## Are the odds proportional?
#
# To check, ask each yes-or-no question with an ordinary logistic regression of its own. If the odds
# are proportional, the two odds ratios should be about the same.

# %%
steps = {}
print("Above...   odds ratio   95% confidence interval")
for name, higher in {"light": ["medium", "heavy"], "medium": ["heavy"]}.items():
    above = [1 if label in higher else 0 for label in y]
    summary = lr.LogisticRegression().fit(X, above).summary()
    low, high = summary.odds_interval[1]
    steps[name] = (low, high)
    print(f"{name:<11}{summary.odds_ratio[1]:10.2f}   {low:.2f} to {high:.2f}")

# %% [markdown]
# They are 1.19 and 1.28, and our 1.23 is a compromise between them. Each lies outside the other's
# interval, which is a warning: a millimetre of flipper seems to say more about being heavy than
# about being light. Here proportional odds is a fair summary, but probably not the exact truth.
# (The formal version of this comparison is called the Brant test.)
#
# So what we gain is fewer coefficients and a simpler story, which is worth most when the rows are
# few and the features many. What we pay is an assumption. Check it before you tell the story.
#
# **Try.** At the end, add `print(lr.OrdinalRegression(order=sorted(set(y))).fit(X, y).summary())`,
# which ranks the classes by the alphabet. How much worse is the deviance?
#
# <details><summary>Answer</summary>
#
# It rises from 418 to 628, where a model with no features has 750. The alphabet puts light between
# heavy and medium, and no single slope can do that. This is why the library makes you state the
# order of text labels.
#
# </details>
