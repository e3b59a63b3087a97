"""Reproduce published results with the library's own parts, and print ours beside theirs.

The first two are from Jason Brownlee's tutorial "How To Implement Logistic Regression From
Scratch in Python" (Machine Learning Mastery). The third is Pushkara Sharma's set-up.
"""

import random
import sys
from pathlib import Path
from statistics import mean, stdev

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # Runs from a bare clone.

import logreg_scratch as lr

TUTORIAL_RULE = {"loss": "squared", "shuffle": False, "decay": False}


def compare(what: str, ours: list[float], published: list[float], digits: int) -> None:
    print(what)
    for name, figures in ("ours", ours), ("published", published):
        print(f"  {name:<10}", *(f"{figure:.{digits}f}" for figure in figures))


points = [
    [2.7810836, 2.550537003, 0],
    [1.465489372, 2.362125076, 0],
    [3.396561688, 4.400293529, 0],
    [1.38807019, 1.850220317, 0],
    [3.06407232, 3.005305973, 0],
    [7.627531214, 2.759262235, 1],
    [5.332441248, 2.088626775, 1],
    [6.922596716, 1.77106367, 1],
    [8.675418651, -0.242068655, 1],
    [7.673756466, 3.508563011, 1],
]
chances = [lr.predict(row, [-0.406605464, 0.852573316, -1.104746259]) for row in points]
published = [0.299, 0.146, 0.085, 0.220, 0.247, 0.955, 0.862, 0.972, 0.999, 0.905]
compare("Ten points: predictions from given coefficients", chances, published, 3)

coefficients = lr.coefficients_sgd(points, 0.3, 100, **TUTORIAL_RULE)
published = [-0.8596443546618897, 1.5223825112460005, -2.218700210565016]
compare("Ten points: coefficients after 100 epochs", coefficients, published, 12)

# Brownlee's recipe for Pima differs from the library's defaults in two more ways: the whole table
# is scaled before it is split, and five folds of 153 rows leave three rows out.
remaining = lr.load_pima()
lr.normalize_dataset(remaining, lr.dataset_minmax(remaining))
random.seed(1)
drawn = [remaining.pop(random.randrange(len(remaining))) for _ in range(5 * 153)]


def tutorial_algorithm(train, test):
    b = lr.coefficients_sgd(train, 0.1, 100, **TUTORIAL_RULE)
    return [int(lr.predict(row, b) >= 0.5) for row in test]


folds = [range(153 * k, 153 * (k + 1)) for k in range(5)]
scores = lr.evaluate_algorithm(drawn, tutorial_algorithm, folds=folds)
compare("Pima, Brownlee: the five folds", scores, [73.856, 78.431, 81.699, 75.817, 75.817], 3)
compare("Pima, Brownlee: the mean", [mean(scores)], [77.124], 3)

# Sharma's figure is from one unseeded split, so it cannot be repeated. Its spread can be shown.
splits = []
for seed in range(8):
    train, test = lr.train_test_split(lr.load_pima(), 0.2, seed=seed)
    predicted = lr.logistic_regression(train, test, 0.001, 1000, shuffle=False, decay=False)
    splits.append(lr.accuracy_metric([row[-1] for row in test], predicted))
compare(
    "Pima, Sharma: an 80/20 split, log loss, rate 0.001, 1000 epochs", [mean(splits)], [78.5], 1
)
print(f"  Ours is the mean of {len(splits)} splits, which run from {min(splits):.1f} to ", end="")
print(f"{max(splits):.1f} (standard deviation {stdev(splits):.1f}).")
