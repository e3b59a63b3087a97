"""What if the log-odds is not a weighted sum at all?

    z = b1 * x / (b2 + x)        an effect that levels off at b1, and is half way there at x = b2

Newton's method needs only a loss, a gradient and a Hessian. Put the slopes dz/db where the
features used to be, and each step is again a least-squares fit, weighted by n * p * (1 - p).
"""

import random
from math import inf, sqrt

from course import show

import logreg_scratch as lr
from logreg_scratch.prediction import dot, row_loss
from logreg_scratch.solver.cholesky import Cholesky

TRUTH, TRIALS = (10, 2), 20_000
DOSES = [0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6]


def log_odds(x, b):
    return b[0] * x / (b[1] + x)


rng = random.Random(1)
true_chances = [lr.sigmoid(log_odds(x, TRUTH)) for x in DOSES]
hits = [sum(rng.random() < p for _ in range(TRIALS)) for p in true_chances]


class LevellingOff(lr.Likelihood):
    def __init__(self, b):
        if b[1] <= 0:  # Impossible, so the driver will take a shorter step.
            self.loss = inf
            return
        z = [log_odds(x, b) for x in DOSES]
        self.p = [lr.sigmoid(score) for score in z]
        self.loss = sum(k * row_loss(s, 1) + (TRIALS - k) * row_loss(s, 0) for s, k in zip(z, hits))
        dz_db1 = [x / (b[1] + x) for x in DOSES]
        dz_db2 = [-b[0] * x / (b[1] + x) ** 2 for x in DOSES]
        self.slopes = [dz_db1, dz_db2]

    def gradient(self):
        errors = [TRIALS * p - k for p, k in zip(self.p, hits)]
        return [dot(column, errors) for column in self.slopes]

    def hessian(self):
        weights = [TRIALS * p * (1 - p) for p in self.p]
        weighted = [[w * s for w, s in zip(weights, column)] for column in self.slopes]
        return [[dot(one, other) for other in self.slopes] for one in weighted]


fit = lr.newton(LevellingOff, start=[1.0, 1.0])
factor = Cholesky(fit.likelihood.hessian())
errors = [sqrt(factor.variance(which)) for which in ([1, 0], [0, 1])]

print(__doc__)
print(f"{len(DOSES)} doses, {TRIALS:,} trials at each. After {len(fit.losses) - 1} steps:")
for name, b, error, truth in zip(["b1", "b2"], fit.coefficients, errors, TRUTH):
    print(f"  {name} = {b:.2f}, standard error {error:.2f}; the data was made with {truth}")
curves = {
    name: [(k / 10, log_odds(k / 10, b)) for k in range(61)]
    for name, b in [("fitted", fit.coefficients), ("true", TRUTH), ("start", (1, 1))]
}
show(lr.plot_curves(curves, "A log-odds that levels off", "dose x", "log-odds z"), "levelling_off")
print("\nTry: keep only the doses below 0.5. Why do the standard errors grow so much?")
