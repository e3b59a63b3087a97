# %% [markdown]
# # 11. How does a method for two classes tell three species apart?
#
# The penguins are of three species: Adelie, Chinstrap and Gentoo. A sigmoid gives one probability,
# which is enough for only two classes. There are three common ways to go further. We try each,
# using two measurements.

# %% tags=["hide-input"]
import sys
from copy import deepcopy
from itertools import combinations
from math import exp
from pathlib import Path
from statistics import mean, median, mode

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr

# %%
FEATURES = ["bill_length_mm", "flipper_length_mm"]

penguins = lr.load_penguins(features=FEATURES)
penguins = penguins.with_rows([row for row in penguins if None not in row])
SPECIES = sorted({row[-1] for row in penguins})

# %% tags=["hide-input"]
names = penguins.columns[:-1]
can_draw = len(names) == 2 and not any(isinstance(cell, str) for cell in penguins[0][:-1])
NO_PICTURE = "This picture needs FEATURES to be two columns of numbers. The figures work with any."
if can_draw:
    dots = {name: [row[:2] for row in penguins if row[-1] == name] for name in SPECIES}
    lr.plot_curves({}, "Three species", *names, points=dots).show("three_species")
else:
    print(NO_PICTURE)

# %% [markdown]
# ## One against the rest
#
# **One-vs-rest** fits a model for each species, which asks "this species, or any other?". The most
# confident model wins. (Each model here has a slight penalty, because some species can be separated
# perfectly.)


# %%
def fit(X, y):
    return lr.LogisticRegression(l2=0.1).fit(X, y)


def against_the_rest(train, name):
    X, y = lr.features_and_labels(train)
    return fit(X, [1 if label == name else 0 for label in y])


def one_vs_rest(train, test):
    X_test, _ = lr.features_and_labels(test)
    # decision_function gives each row's score z. zip(*scores) gathers each row's three scores.
    scores = [against_the_rest(train, name).decision_function(X_test) for name in SPECIES]
    return [SPECIES[three.index(max(three))] for three in zip(*scores)]


# %% tags=["hide-input"]
def draw_one(species="Adelie"):
    model = against_the_rest(penguins, species)
    rows = penguins.with_rows(
        [[a, b, "yes" if name == species else "no"] for a, b, name in penguins]
    )
    chart = lr.plot_boundary(rows, model.intercept_ + model.coef_[0], f"Is it {species}?")
    chart.note(f"Here orange is {species}, and blue is the rest.")
    return chart


if can_draw:
    lr.plot_sliders(draw_one, species=SPECIES).show("one_vs_rest")
else:
    print(NO_PICTURE)

# %% [markdown]
# Each model needs one straight line to cut its species off from all the others. Here that works. It
# fails for a class that lies between two others, as "medium" does between "small" and "large".
#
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
    return [mode(ballot) for ballot in zip(*votes)]  # The mode is the commonest vote.


# %% [markdown]
# ## All at once
#
# **Softmax regression**, also called multinomial logistic regression, gives each species a score of
# its own. It raises `e` to each score, and divides by the total, so the probabilities add up to 1.
# All the scores are fitted together, by log loss. With two classes this is the sigmoid again. Both
# `LogisticRegression` and `lr.logistic_regression` fit softmax whenever they see three classes or
# more.


# %%
def softmax(scores):
    total = sum(exp(z) for z in scores)
    return [exp(z) / total for z in scores]


model = fit(*lr.features_and_labels(penguins))
bird = penguins[0][:-1]
[scores] = model.decision_function([bird])
[chances] = model.predict_proba([bird])
print("Ours:         ", [round(p, 4) for p in softmax(scores)])
print("The library's:", [round(p, 4) for p in chances])

# %% [markdown]
# Walk a bird across the map, and watch the three probabilities share out the 1.


# %% tags=["hide-input"]
def place(step):
    """Where the bird stands: it walks to the right, and from step 15 it also climbs."""
    firsts, seconds, _ = zip(*penguins)
    first = min(firsts) + (max(firsts) - min(firsts)) * (0.2 + 0.5 * step / 30)
    return [first, median(seconds) + (max(seconds) - median(seconds)) * max(0, step - 15) / 25]


def draw_bird(step=0):
    chart = deepcopy(regions)
    chart.mark(place(step), "our bird")
    [scores] = model.decision_function([place(step)])
    shares = [f"{p:.2f}" for p in softmax(scores)]
    chart.table(
        [
            ["", *SPECIES],
            ["score", *(f"{z:.1f}" for z in scores)],
            ["probability", *zip(shares, ["blue", "orange", "green"])],
        ]
    )
    return chart


if can_draw:
    regions = lr.plot_boundary(penguins, model, "Three species, by softmax")
    lr.plot_sliders(draw_bird, step=range(31)).show("penguins")
else:
    print(NO_PICTURE)

# %% [markdown]
# ## Which is best?

# %%
algorithms = {
    "baseline": lr.zero_rule,
    "one-vs-rest": one_vs_rest,
    "one-vs-one": one_vs_one,
    "softmax": lr.as_algorithm(model),
}
accuracy = {}
print("Cross-validated accuracy")
for name, algorithm in algorithms.items():
    accuracy[name] = mean(lr.evaluate_algorithm(penguins, algorithm, seed=1))
    print(f"{name:<12}{accuracy[name]:6.1f}%")

# %% [markdown]
# All three score about 96%, and 342 rows leave about 2 points of doubt either way, so these figures
# cannot rank them. The reasons to prefer softmax are that it is one model, whose probabilities add
# up to 1 by design, and that it can find a class in the middle. The boundaries between its regions
# are still straight lines.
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
