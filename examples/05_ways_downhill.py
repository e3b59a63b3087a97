"""How many rows should one step look at?

    b = b + rate * (mean over the batch of (y - p) * x  -  penalty * b)

A batch is all the rows, a handful, or one (SGD). The penalty pulls each slope a little toward
zero, and is called weight decay, or ridge. Newton's method, which LogisticRegression runs, uses all
the rows and the loss's curvature too. Features are scaled here by (x - mean) / standard deviation.
"""

import random
from statistics import mean, pstdev

from course import show

import logreg_scratch as lr
from logreg_scratch.normalization import rescale

PENALTY, EPOCHS = 0.01, 15

X, y = lr.features_and_labels(lr.load_pima())
means, spreads = [mean(column) for column in zip(*X)], [pstdev(column) for column in zip(*X)]
rows = [[*rescale(x, means, spreads), label] for x, label in zip(X, y)]


def cost(b):
    return lr.mean_loss(rows, b) + PENALTY / 2 * sum(slope**2 for slope in b[1:])


def descend(batch_size, rate):
    b, order, rng = [0.0] * 9, rows.copy(), random.Random(0)
    for _ in range(EPOCHS):
        rng.shuffle(order)
        for start in range(0, len(order), batch_size):
            batch = order[start : start + batch_size]
            errors = [row[-1] - lr.predict(row, b) for row in batch]
            for j, column in enumerate(zip(*([1.0, *row[:-1]] for row in batch))):
                downhill = sum(e * x for e, x in zip(errors, column)) / len(batch)
                b[j] += rate * (downhill - (PENALTY * b[j] if j else 0))
        yield cost(b)


runs = {
    "batch (768 rows)": list(descend(768, rate=1.0)),
    "mini-batch (32)": list(descend(32, rate=0.1)),
    "stochastic (1)": list(descend(1, rate=0.02)),
}
# The library's penalty is on the sum of the losses, not on their mean.
model = lr.LogisticRegression(l2=PENALTY * len(rows)).fit(*lr.features_and_labels(rows))
best = cost(model.intercept_ + model.coef_[0])

print(__doc__)
print(f"Newton's method reaches the lowest cost, {best:.5f}, in {model.n_iter_} steps.")
print(f"Still above it     after 1 epoch   after {EPOCHS}")
for name, run in runs.items():
    print(f"{name:<18}{run[0] - best:14.5f}{run[-1] - best:11.5f}")
print("\nSmall batches start fastest, then jitter. The full batch is slow and steady.")
show(lr.plot_loss(runs | {"Newton's answer": [best] * EPOCHS}), "descents")
print("\nTry: halve the stochastic rate. What happens to its first epoch, and to its last?")
