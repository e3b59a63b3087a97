"""Step 3, called directly."""

from logreg_scratch import splitting
from tests.helpers import Case

# Each row starts with its own position. The second column is a decoy that looks like a label.
NUMBERED = [[i, i % 2, int(i >= 40)] for i in range(60)]


def labels_of(rows):
    return [row[-1] for row in rows]


class Splitting(Case):
    def folds(self, seed):
        return splitting.cross_validation_split(NUMBERED, 4, seed=seed)

    def parts(self, seed):
        return splitting.train_test_split(NUMBERED, seed=seed)

    def test_the_seed_decides_the_split(self):
        for split in self.folds, self.parts:
            with self.subTest(split.__name__):
                self.assertEqual(split(0), split(0))
                self.assertNotEqual(split(0), split(1))

    def test_a_third_of_each_part_is_positive_as_in_the_whole(self):
        for seed in range(5):
            counts = [(len(p), sum(labels_of(p))) for p in [*self.folds(seed), *self.parts(seed)]]
            self.assertEqual(counts, [(15, 5)] * 4 + [(48, 16), (12, 4)])

    def test_a_rows_place_does_not_tell_its_class(self):
        """In a part that is ordered by class, the positive rows are all first or all last."""
        for split in self.folds, self.parts:
            parts = [labels_of(part) for seed in range(30) for part in split(seed)]
            for place in 0, -1:
                with self.subTest((split.__name__, place)):
                    self.close(sum(part[place] for part in parts) / len(parts), 1 / 3, within=0.2)

    def test_how_many_rows_are_held_back(self):
        for fraction, n_test in (0.01, 1), (0.1, 1), (0.24, 2), (0.26, 3), (0.9, 9), (0.99, 9):
            with self.subTest(fraction):
                train, test = splitting.train_test_split(NUMBERED[35:45], fraction, seed=0)
                self.assertEqual((len(train), len(test)), (10 - n_test, n_test))

    def test_the_rows_held_back_are_evenly_spaced(self):
        rows = [[0, k] for k in range(15)]  # With a class for each row, the deck is 0, 1, 2, ...
        for fraction, cards in (1 / 15, [7]), (3 / 15, [2, 7, 12]), (5 / 15, [1, 4, 7, 10, 13]):
            _, test = splitting.train_test_split(rows, fraction, seed=0)
            self.assertEqual(sorted(labels_of(test)), cards)
