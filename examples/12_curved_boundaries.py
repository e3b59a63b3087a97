"""Can logistic regression draw a curve?

The score is a straight-line function of the features, but we choose the features. Add x1^2, x1*x2
and x2^2, and the boundary score = 0 can be an ellipse.
"""

import random
from statistics import mean

from course import show

import logreg_scratch as lr

DEGREE = 2

rng = random.Random(1)
spots = [(rng.uniform(-3, 3), rng.uniform(-3, 3)) for _ in range(300)]
points = [
    [a, b, "inside" if a * a + b * b + rng.gauss(0, 1) < 5.5 else "outside"] for a, b in spots
]


def powers(x1, x2, degree):
    return [x1**i * x2 ** (total - i) for total in range(1, degree + 1) for i in range(total + 1)]


print(__doc__)
model = lr.LogisticRegression(l2=0.1)
accuracy = {}
for degree in 1, DEGREE:
    rows = [[*powers(x1, x2, degree), label] for x1, x2, label in points]
    accuracy[degree] = mean(lr.evaluate_algorithm(rows, lr.as_algorithm(model), seed=1))
    print(f"Degree {degree}: {len(rows[0]) - 1} features, {accuracy[degree]:.1f}% right")
print("\nYes. No line can fence in a disc, but the same model on squared features can.")

model.fit(*lr.features_and_labels(rows))
chart = lr.plot_boundary(
    lr.Table(points, ["x1", "x2", "class"]),
    lambda grid: model.predict([powers(x1, x2, DEGREE) for x1, x2 in grid]),
    f"Polynomial features of degree {DEGREE}",
)
show(chart, "curved")
print("\nTry: set DEGREE to 8. Is the boundary better, or only more wiggly?")
