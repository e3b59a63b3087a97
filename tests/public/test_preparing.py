"""The public forms of scaling and splitting."""

import random
from collections import Counter

import logreg_scratch as lr
from logreg_scratch import splitting
from tests.helpers import BASE, Case, noisy_rows


class Scaling(Case):
    def test_label_and_constant_column(self):
        rows = [[1, 7, 5], [3, 7, 9]]
        lr.normalize_dataset(rows, lr.dataset_minmax(rows))
        self.assertEqual(rows, [[0, 0, 5], [1, 0, 9]])

    def test_a_bad_row_leaves_the_dataset_as_it_was(self):
        rows = [[1, 0], ["x", 1]]
        with self.refuses("'x' in column 1"):
            lr.normalize_dataset(rows, [(0, 2)])
        self.assertEqual(rows, [[1, 0], ["x", 1]])

    def test_str_column_to_float(self):
        rows = [[" 1.5", "a"], [2.0, "b"], ["?", "c"]]
        lr.str_column_to_float(rows, 0)
        self.assertEqual(rows, [[1.5, "a"], [2.0, "b"], [None, "c"]])
        with self.refuses("Row 1, column 2: 'a'"):
            lr.str_column_to_float(rows, 1)


class Splitting(Case):
    def test_folds_share_out_every_row_and_every_class(self):
        rng = random.Random(0)
        for seed in range(50):
            rows = [[rng.randrange(3), rng.choice("aab")] for _ in range(rng.randint(7, 40))]
            folds = lr.cross_validation_split(rows, rng.randint(2, 7), seed=seed)
            self.assertEqual(sorted(row for fold in folds for row in fold), sorted(rows))
            for labels in "a", "b", "ab":
                sizes = [sum(row[-1] in labels for row in fold) for fold in folds]
                self.assertLessEqual(max(sizes) - min(sizes), 1)

    def test_the_public_split_is_the_steps_own(self):
        rows = noisy_rows(23, 2)
        for name, size in ("cross_validation_split", 4), ("train_test_split", 0.3):
            ours, theirs = (getattr(module, name)(rows, size, seed=2) for module in (lr, splitting))
            self.assertEqual(ours, theirs)

    def test_train_test_split(self):
        pima = lr.load_pima()
        train, test = lr.train_test_split(pima, seed=3)
        self.assertEqual(sorted(train + test), sorted(pima))
        self.assertEqual(Counter(row[-1] for row in test), {0: 100, 1: 54})
        self.assertEqual([train.columns, test[:5].columns], [pima.columns] * 2)
        lr.normalize_dataset(train, lr.dataset_minmax(train))
        self.assertEqual(pima, lr.load_pima())

    def test_random_seed_is_respected(self):
        def split(seed):
            random.seed(seed)
            return lr.cross_validation_split(BASE, 5)

        self.assertEqual(split(1), split(1))
        self.assertNotEqual(split(1), split(2))
