"""Step 6, called directly."""

from math import log

from logreg_scratch import algorithms
from tests.helpers import Case


class Algorithms(Case):
    def test_scores_worked_by_hand(self):
        """Scaled, these are the rows [0, 1] and [1, 0], and b ends at log(3) * [-1/2, -3/2]."""
        train, test = [[10, 1], [30, 0]], [[10, None], [30, None], [70, None]]
        for rows, sign in (train, -1), ([[x, 1 - y] for x, y in train], 1):
            chances = algorithms.logistic_probabilities(rows, test, 2 * log(3), 1, shuffle=False)
            self.close(chances, [1 / (1 + 3 ** (-sign * z)) for z in (0.5, 2, 5)])

    def test_the_settings_move_the_boundary(self):
        """One epoch in order ends at b = rate * [1/2 - p, -p], where p = sigmoid(rate / 2).

        So the boundary is at x = 1 / (2p) - 1. A long run would put it at 1/2.
        """
        train = [[0, 1], [1, 0]]
        for odds, boundary in (3, -1 / 3), (9, -4 / 9):
            test = [[boundary - 0.001, None], [boundary + 0.001, None]]
            labels = algorithms.logistic_regression(train, test, 2 * log(odds), 1, shuffle=False)
            self.assertEqual(labels, [1, 0])

    def test_the_loss_moves_the_boundary(self):
        """At this rate p is 3/4, and b ends at log(3) * [1 - 9/8, -9/8]: the boundary is -1/9."""
        train, test = [[0, 1], [1, 0]], [[-0.112, None], [-0.110, None]]
        options = {"shuffle": False, "loss": "squared"}
        labels = algorithms.logistic_regression(train, test, 8 * log(3), 1, **options)
        self.assertEqual(labels, [1, 0])
