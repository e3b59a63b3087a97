"""What do we gain by telling the model that light < medium < heavy?

    log-odds of (class <= j) = threshold_j - slope * flipper length

Softmax gives each class its own slope. Ordinal regression has one slope and several thresholds.
"""

from bisect import bisect

from course import show

import logreg_scratch as lr

ORDER, GRAMS = ["light", "medium", "heavy"], [3700, 4600]

penguins = lr.load_penguins(features=["flipper_length_mm", "body_mass_g"])
weighed = [row for row in penguins if None not in row]
X = lr.Table([[flipper] for flipper, _, _ in weighed], ["flipper_length_mm"])
y = [ORDER[bisect(GRAMS, mass)] for _, mass, _ in weighed]

ordinal = lr.OrdinalRegression(order=ORDER).fit(X, y)
softmax = lr.LogisticRegression().fit(X, y)
print(__doc__, ordinal.summary(), "", sep="\n")
for name, model in ("ordinal", ordinal), ("softmax", softmax):
    print(f"{name}: {len(model.summary().coef)} coefficients, {model.score(X, y):.1%} right")
ratio = ordinal.summary().odds_ratio[-1]
print("\nAbout the same accuracy from fewer numbers, and one sentence that tells the story:")
print(f"each millimetre of flipper multiplies the odds of a heavier class by {ratio:.2f}.")

lengths = range(170, 231)
chances = zip(*ordinal.predict_proba([[length] for length in lengths]))
curves = {name: zip(lengths, column) for name, column in zip(ordinal.classes_, chances)}
show(lr.plot_curves(curves, "Ranked classes", "flipper length (mm)", "probability"), "ranks")
print("\nTry: fit a second model with order=sorted(ORDER), the alphabet's order, and print its")
print("summary().deviance. That is twice the total log loss: how much worse is it?")
