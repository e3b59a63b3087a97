"""Is 77% on Pima good, and can we believe it?"""

import random
import warnings
from statistics import correlation, mean

from course import show

import logreg_scratch as lr

pima = lr.load_pima()
fit = lr.as_algorithm(lr.LogisticRegression())


def accuracy(dataset, algorithm, seed=1):
    return mean(lr.evaluate_algorithm(dataset, algorithm, seed=seed))


print(__doc__)
baseline = accuracy(pima, lr.zero_rule)
by_seed = [accuracy(pima, fit, seed) for seed in range(10)]
print(f"\n1. Always saying 'no diabetes' scores {baseline:.1f}%. Measure from there, not from 0.")
print(f"2. Ten seeds give {min(by_seed):.1f}% to {max(by_seed):.1f}%. A smaller gain may be luck.")


def best_columns(rows):
    *columns, labels = zip(*rows)
    return sorted(range(len(columns)), key=lambda j: -abs(correlation(columns[j], labels)))[:8]


def keep(rows, columns):
    return [[*(row[j] for j in columns), row[-1]] for row in rows]


def choose_then_fit(train, test):
    columns = best_columns(train)
    return fit(keep(train, columns), keep(test, columns))


rng = random.Random(0)
noise = [[*(rng.random() for _ in range(500)), row[-1]] for row in pima[:120]]
leaky, honest = accuracy(keep(noise, best_columns(noise)), fit), accuracy(noise, choose_then_fit)
print(f"3. Leakage. Pick the best 8 of 500 columns of pure noise, then split: {leaky:.1f}%.")
print(f"   Pick them inside each fold, from its training rows alone: {honest:.1f}%.")
print(
    f"   The baseline is {accuracy(noise, lr.zero_rule):.1f}%. Noise holds nothing to learn, so the"
)
print("   first figure is fake: the test rows helped to choose the columns.")

# Nobody alive has a glucose, pressure, skinfold, insulin or BMI of 0. Those were not measured.
gaps = [[None if x == 0 and 1 <= j <= 5 else x for j, x in enumerate(row)] for row in pima]
n_gaps = sum(row.count(None) for row in gaps)
with warnings.catch_warnings(action="ignore", category=lr.DataWarning):
    filled = accuracy(gaps, fit)
print(f"4. {n_gaps} zeros are really gaps. Filling them gives {filled:.1f}%, against", end=" ")
print(f"{by_seed[1]:.1f}%.")

# Collect each row's probability from the fold that held it back. As a "metric", zip does no
# scoring: it just pairs each label with its probability.
chances_of = lr.as_algorithm(lr.LogisticRegression(), probabilities=True)
folds = lr.evaluate_algorithm(pima, chances_of, metric=zip, seed=1)
actual, chances = zip(*(pair for fold in folds for pair in fold))
print("5. Accuracy hides who is missed. A lower threshold finds more, and raises more alarms.")
found = {}
for threshold in 0.5, 0.25:
    predicted = [int(p >= threshold) for p in chances]
    found[threshold] = lr.recall(actual, predicted)
    print(f"\nThreshold {threshold}: precision {lr.precision(actual, predicted):.2f}")
    print(lr.confusion_matrix(actual, predicted))
print(f"\n6. The ROC curve shows every threshold. Its area is {lr.roc_auc(actual, chances):.2f}.")
show(lr.plot_roc(actual, chances), "roc")
print("\nTry: which threshold finds 95% of the cases? How many false alarms does that cost?")
