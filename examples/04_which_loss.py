"""Why does logistic regression use log loss, and not squared loss?

The likelihood is the probability that the coefficients give to the labels that really occurred:
the product of p for the 1s and 1 - p for the 0s. Minus its logarithm is the total log loss.
"""

from math import exp, prod

from course import show

import logreg_scratch as lr
from logreg_scratch.prediction import row_loss

# Of ten students who study for 0, 1, 2 and 3 hours, 1, 3, 7 and 9 pass. One fails after 8 hours.
PASSED = {0: 1, 1: 3, 2: 7, 3: 9}
rows = [[hours, int(k < passed)] for hours, passed in PASSED.items() for k in range(10)]
rows.append([8, 0])

print(__doc__)
print("descending    intercept   slope   likelihood   e^-(total log loss)   expected passes")
likelihood, expected = {}, {}
for loss in "log", "squared":
    b = lr.coefficients_sgd(rows, 0.3, 1000, loss=loss)
    chances = [lr.predict(row, b) for row in rows]
    likelihood[loss] = prod(p if y else 1 - p for p, (_, y) in zip(chances, rows))
    expected[loss] = sum(chances)
    from_loss = exp(-len(rows) * lr.mean_loss(rows, b))
    print(f"{loss + ' loss':<14}{b[0]:9.2f}{b[1]:8.2f}{likelihood[loss]:13.2e}", end="")
    print(f"{from_loss:22.2e}{expected[loss]:18.1f}")

times = likelihood["log"] / likelihood["squared"]
print(f"\nThe log-loss fit makes the data {times:.1f} times as likely. Its probabilities add up")
print(f"to the {sum(y for _, y in rows)} who passed. Squared loss charges at most 1/2, so it goes")
print("flat for a confident mistake, and gives up on any row that is far from the trend.")

scores = [k / 10 for k in range(-50, 51)]
curves = {
    "log loss": [(z, row_loss(z, 1)) for z in scores],
    "squared loss": [(z, (1 - lr.sigmoid(z)) ** 2 / 2) for z in scores],
}
show(lr.plot_curves(curves, "The loss when the label is 1", "score z", "loss"), "losses")
print("\nTry: remove the 8-hour student. Do the two fits still disagree?")
