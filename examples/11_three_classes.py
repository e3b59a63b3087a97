# %% [markdown]
# # 11. How does a method for two classes tell three species apart?
#
# The penguins are of three species: Adelie, Chinstrap and Gentoo. A sigmoid gives one probability,
# which is enough for only two classes. There are three common ways to go further. We try each,
# using the lengths of the bill and the flipper.

# %%
import sys
from itertools import combinations
from math import exp
from pathlib import Path
from statistics import mean, mode

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr

# %%
FEATURES = ["bill_length_mm", "flipper_length_mm"]

penguins = lr.load_penguins(features=FEATURES)
penguins = lr.Table([row for row in penguins if None not in row], penguins.columns)
SPECIES = sorted({row[-1] for row in penguins})

# %% [markdown]
# ## One against the rest
#
# **One-vs-rest** fits a model for each species, which asks "this species, or any other?". The most
# confident model wins. `lr.logistic_regression` does this by itself when it meets three classes.
# The guide's function of that name, in `algorithms.py`, does not: it takes only the labels 0 and 1.
# The method is short enough to write out. (Each model here has a slight penalty, because some
# species can be separated perfectly.)


# %%
def fit(X, y):
    return lr.LogisticRegression(l2=0.1).fit(X, y)


def one_vs_rest(train, test):
    X, y = lr.features_and_labels(train)
    models = {name: fit(X, [int(label == name) for label in y]) for name in SPECIES}
    return [
        max(SPECIES, key=lambda name: models[name].predict_proba([row[:-1]])[0][1]) for row in test
    ]


# %% [markdown]
# ## One against one
#
# **One-vs-one** fits a model for each pair of species, on the rows of those two alone. Then the
# models vote.


# %%
def one_vs_one(train, test):
    votes = []
    for pair in combinations(SPECIES, 2):
        model = fit(*lr.features_and_labels([row for row in train if row[-1] in pair]))
        votes.append(model.predict([row[:-1] for row in test]))
    return [mode(ballot) for ballot in zip(*votes)]


# %% [markdown]
# ## All at once
#
# **Softmax regression**, also called multinomial logistic regression, gives each species a score of
# its own. It raises `e` to each score, and divides by the total, so the probabilities add up to 1.
# All the scores are fitted together, by log loss. With two classes this is the sigmoid again.
# `LogisticRegression` fits softmax whenever it sees three classes or more.

# %%
softmax = fit(*lr.features_and_labels(penguins))
bird = penguins[0][:-1]
[scores], [chances] = softmax.decision_function([bird]), softmax.predict_proba([bird])
by_hand = [exp(z) / sum(map(exp, scores)) for z in scores]

print("First penguin   score   e^score / total   predict_proba")
for name, z, ours, theirs in zip(softmax.classes_, scores, by_hand, chances):
    print(f"{name:<13}{z:8.2f}{ours:18.4f}{theirs:16.4f}")

# %% [markdown]
# ## Which is best?

# %%
algorithms = {
    "baseline": lr.zero_rule,
    "one-vs-rest": one_vs_rest,
    "one-vs-one": one_vs_one,
    "softmax": lr.as_algorithm(softmax),
}
accuracy = {}
print("\nCross-validated accuracy")
for name, algorithm in algorithms.items():
    accuracy[name] = mean(lr.evaluate_algorithm(penguins, algorithm, seed=1))
    print(f"{name:<12}{accuracy[name]:6.1f}%")
lr.plot_boundary(penguins, softmax, "Three species, by softmax").show("penguins")

# %% [markdown]
# All three score about 96%, and 342 rows leave about 2 points of doubt either way, so these figures
# cannot rank them. The reason to prefer softmax is that it is one model, whose probabilities add up
# to 1 by design. The boundaries between its regions are still straight lines, and the tint
# fades near them, where the model is unsure.
#
# **Try.** Set `FEATURES` to `["bill_depth_mm", "body_mass_g"]`. Which two species become hard to
# tell apart?
#
# <details><summary>Answer</summary>
#
# Adelie and Chinstrap. They have much the same bill depth and mass, so nearly every Chinstrap is
# taken for an Adelie, the commoner of the two. Gentoos stay easy. No method can make up for
# features that do not differ.
#
# </details>
