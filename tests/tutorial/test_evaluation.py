"""Step 8, called directly."""

from logreg_scratch import evaluation, splitting
from tests.helpers import Case

# Each row starts with its own position. The second column is a decoy that looks like a label.
NUMBERED = [[i, i % 2, int(i >= 40)] for i in range(60)]


class Evaluation(Case):
    def folds(self, **options):
        """Each fold's rows, by way of an algorithm and a metric that pass on what they see."""
        return evaluation.evaluate_algorithm(
            NUMBERED,
            lambda train, test: test,
            metric=lambda actual, test: [[*row[:-1], y] for row, y in zip(test, actual)],
            **options,
        )

    def test_the_folds_are_those_of_cross_validation_split(self):
        for n_folds, options in (5, {}), (3, {"n_folds": 3}):
            for seed in 0, 1:
                with self.subTest((n_folds, seed)):
                    expected = splitting.cross_validation_split(NUMBERED, n_folds, seed=seed)
                    self.assertEqual(self.folds(seed=seed, **options), expected)

    def test_settings_reach_the_algorithm(self):
        def between(train, test, low=0, *, high=0):
            return [int(low <= row[0] < high) for row in test]

        # It misses the ten positive rows from 50 on, out of sixty rows in two equal folds.
        scores = evaluation.evaluate_algorithm(NUMBERED, between, 2, 40, high=50, seed=0)
        self.close(sum(scores) / 2, 100 * 50 / 60)
