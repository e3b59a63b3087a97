"""A model gets every training row right. Is that good news?

The breast cancer table has 30 features, enough to separate its two classes perfectly. A penalty
charges for large coefficients: ridge (l2) shrinks them all, and lasso (l1) sets some to zero.
"""

import warnings
from statistics import mean

from course import show

import logreg_scratch as lr

PENALTIES = [0.01, 0.1, 1, 10, 100]

train, test = lr.train_test_split(lr.load_breast_cancer(), 0.3, seed=1)
(X, y), (X_test, y_test) = lr.features_and_labels(train), lr.features_and_labels(test)


def cross_validated_loss(l2):
    algorithm = lr.as_algorithm(lr.LogisticRegression(l2=l2), probabilities=True)
    return mean(lr.evaluate_algorithm(train, algorithm, metric=lr.log_loss, seed=1))


print(__doc__)
losses = {l2: cross_validated_loss(l2) for l2 in PENALTIES}  # The test rows get no vote.
best = min(losses, key=losses.get)
print("Cross-validated log loss:", ", ".join(f"l2={l2}: {x:.3f}" for l2, x in losses.items()))

models = {
    "no penalty": lr.LogisticRegression(),
    f"ridge, l2={best}": lr.LogisticRegression(l2=best),
    "lasso, l1=1": lr.LogisticRegression(l1=1),
    "elastic net, both": lr.LogisticRegression(l2=1, l1=1),
}
print("\n                   separated   features   train right   test right   test log loss")
test_loss = {}
for name, model in models.items():
    with warnings.catch_warnings(action="ignore", category=lr.DataWarning):
        model.fit(X, y)
    used = sum(b != 0 for b in model.coef_[0])
    test_loss[name] = lr.log_loss(y_test, model.predict_proba(X_test))
    print(f"{name:<19}{model.separated_!s:>9}{used:11}{model.score(X, y):14.1%}", end="")
    print(f"{model.score(X_test, y_test):13.1%}{test_loss[name]:16.3f}")

print("\nNo. Without a penalty the model is certain of everything, its mistakes included.")
path = [lr.LogisticRegression(l1=10 ** (k / 4)).fit(X, y) for k in range(9)]
show(lr.plot_path(path), "lasso_path")
print("\nTry: draw the path for l2 in place of l1. Does any coefficient stay at zero?")
