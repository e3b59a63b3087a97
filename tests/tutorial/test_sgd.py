"""Step 5, called directly."""

import random
from itertools import pairwise
from math import exp, log

from logreg_scratch import sgd
from tests.helpers import BASE, Case


class Descent(Case):
    def rates(self, l_rate, **options):
        """Each epoch's rate, read from the intercept, which one row moves by rate * (1 - p)."""
        path = [0.0] + [b for b, _ in sgd.sgd_epochs([[0.0, 1]], l_rate, 4, **options)]
        return [(after - before) * (1 + exp(before)) for before, after in pairwise(path)]

    def test_a_given_rate_falls_as_the_square_of_what_is_left(self):
        self.close(self.rates(1.6), [1.6, 0.9, 0.4, 0.1])

    def test_without_decay_the_rate_stays(self):
        self.close(self.rates(1.6, decay=False), [1.6] * 4)

    def test_one_step_of_each_loss(self):
        """From p = 1/2, the step is rate / 2, and the squared loss takes a quarter of that."""
        self.close(sgd.coefficients_sgd([[3, 1]], 0.8, 1), [0.4, 1.2])
        self.close(sgd.coefficients_sgd([[3, 1]], 0.8, 1, loss="squared"), [0.1, 0.3])

    def test_unshuffled_rows_are_taken_in_order(self):
        """The first row moves the intercept to log(3), so the second meets p = 3/4."""
        b = sgd.coefficients_sgd([[0, 1], [2, 0]], 2 * log(3), 1, shuffle=False)
        self.close(b, [-log(3) / 2, -3 * log(3)])

    def test_the_seed_decides_the_order(self):
        def run(**options):
            return sgd.coefficients_sgd(BASE, 0.1, 2, **options)

        self.assertEqual(run(), run(seed=0))
        self.assertNotEqual(run(), run(seed=1))
        self.assertNotEqual(run(), run(shuffle=False))
        self.addCleanup(random.setstate, random.getstate())
        random.seed(5)
        self.assertEqual(run(seed=None), run(seed=5))
