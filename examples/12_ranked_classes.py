# %% [markdown]
# # 12. What do we gain by saying that light < medium < heavy?
#
# Some classes have an order: grades, ratings, the stages of a disease. Softmax ignores it, and
# gives each class its own slope. **Ordinal regression** uses it. It asks a yes-or-no question at
# each step of the ladder, "above light?" and "above medium?", and answers them all with the same
# slope:
#
# ```text
# log-odds of being above a class = slope * x - that class's threshold
# ```
#
# A **threshold** here is a coefficient, which plays the part of an intercept. Sharing the slope is
# an assumption, called **proportional odds**: one more unit of `x` multiplies the odds by the same
# factor at every step.
#
# For an example, we sort the penguins into three weight classes and predict the class from the
# flipper. (When you have the weights themselves, predict those. Cutting them up throws information
# away.)

# %%
import sys
from bisect import bisect
from pathlib import Path
from statistics import mean

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr

# %%
ORDER, GRAMS = ["light", "medium", "heavy"], [3700, 4600]

penguins = lr.load_penguins(features=["flipper_length_mm", "body_mass_g"])
rows = [[flipper, ORDER[bisect(GRAMS, mass)]] for flipper, mass, _ in penguins if mass]
ranked = lr.Table(rows, ["flipper_length_mm", "weight"])
X, y = lr.features_and_labels(ranked)

ordinal = lr.OrdinalRegression(order=ORDER).fit(X, y)
print(ordinal.summary())

lengths = range(170, 231)
chances = zip(*ordinal.predict_proba([[length] for length in lengths]))
curves = {name: zip(lengths, column) for name, column in zip(ordinal.classes_, chances)}
lr.plot_curves(curves, "Ranked classes", "flipper length (mm)", "probability").show("ranks")

# %% [markdown]
# The first two lines of the table are the thresholds. The third tells the whole story in a
# sentence: each millimetre of flipper multiplies the odds of a heavier class by 1.23.
#
# ## Does it predict better?
#
# Softmax needs four coefficients for this, and ordinal regression three. Models of different sizes
# must be compared on rows that they have not seen, so we cross-validate. We look at log loss as
# well as accuracy, since it judges the probabilities too.

# %%
right, loss = {}, {}
print("\nCross-validated   accuracy   log loss")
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
print("\nAbove...   odds ratio   95% interval")
for k, name in enumerate(ORDER[:-1]):
    above = [int(ORDER.index(label) > k) for label in y]
    summary = lr.LogisticRegression().fit(X, above).summary()
    steps[name] = low, high = summary.odds_interval[1]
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
# **Try.** At the end, add `print(lr.OrdinalRegression(order=sorted(ORDER)).fit(X, y).summary())`,
# which ranks the classes by the alphabet. How much worse is the deviance?
#
# <details><summary>Answer</summary>
#
# It rises from 418 to 628, where a model with no features has 750. The alphabet puts light between
# heavy and medium, and no single slope can do that. This is why the library makes you state the
# order of text labels.
#
# </details>
