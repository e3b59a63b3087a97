"""How does a method for two classes tell three penguin species apart?

One-vs-rest fits each species against all the others, and takes the most confident fit.
One-vs-one fits each pair, and lets the fits vote. Softmax fits one score for each species at once.
"""

from itertools import combinations
from statistics import mean, mode

from course import show

import logreg_scratch as lr

FEATURES = ["bill_length_mm", "flipper_length_mm"]

penguins = lr.load_penguins(features=FEATURES)
penguins[:] = [row for row in penguins if None not in row]


def one_vs_one(train, test):
    votes = []
    for pair in combinations(sorted({row[-1] for row in train}), 2):
        two_species = lr.Table([row for row in train if row[-1] in pair], train.columns)
        votes.append(lr.logistic_regression(two_species, test, 1.0))
    return [mode(ballot) for ballot in zip(*votes)]


def one_vs_rest(train, test):
    return lr.logistic_regression(train, test, 1.0)  # That is what it does with three classes.


softmax = lr.LogisticRegression(l2=0.1)
algorithms = {
    "baseline": lr.zero_rule,
    "one-vs-rest": one_vs_rest,
    "one-vs-one": one_vs_one,
    "softmax": lr.as_algorithm(softmax),
}
print(__doc__)
accuracy = {
    name: mean(lr.evaluate_algorithm(penguins, f, seed=1)) for name, f in algorithms.items()
}
for name, percent in accuracy.items():
    print(f"{name:<12}{percent:6.1f}%")

softmax.fit(*lr.features_and_labels(penguins))
[chances] = softmax.predict_proba([penguins[0][:-1]])
print("\nAll three work. Softmax alone gives probabilities that add up to 1 by design:")
print(", ".join(f"{species} {p:.3f}" for species, p in zip(softmax.classes_, chances)))
show(lr.plot_boundary(penguins, softmax, "Three species, by softmax"), "penguins")
print("\nTry: use bill_depth_mm and body_mass_g. Which two species become hard to tell apart?")
