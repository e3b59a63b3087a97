"""Each trick for speed in the linear algebra changes no answer."""

import random
from unittest import mock

from logreg_scratch.solver import cholesky, design
from tests.helpers import Case, fit, many_levels


class Shortcuts(Case):
    def test_many_categories_factorize_as_a_diagonal(self):
        self.enterContext(self.quietly())
        rows = [[k, x, int(k[1:]) % 2, y] for k, x, y in many_levels(160)]  # The last is redundant.
        for table in [row[:2] + row[3:] for row in rows], rows:
            quick = fit(table).summary()
            with mock.patch.object(cholesky, "MANY_COLUMNS", 1000):
                slow = fit(table).summary()
            self.close([quick.coef, quick.std_error], [slow.coef, slow.std_error], 1e-5, 1e-6)

    def test_the_gram_matrix_of_dense_and_sparse_columns(self):
        rng = random.Random(0)
        columns = [[rng.gauss(0, scale) for _ in range(50)] for scale in (1, 1e-9, 1e6)]
        columns += [[rng.random() * (rng.random() < 0.2) for _ in range(50)] for _ in range(3)]
        weights = [rng.random() for _ in range(50)]
        expected = [
            [sum(w * x * z for w, x, z in zip(weights, a, b)) for b in columns] for a in columns
        ]
        self.close(
            design.Design(list(map(design.ScaledColumn, columns))).gram(weights), expected, 1e-10, 0
        )
