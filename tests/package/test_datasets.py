"""The bundled tables."""

from collections import Counter
from unittest import mock

import logreg_scratch as lr
from tests.helpers import Case


class Bundled(Case):
    def test_pima(self):
        sums = [2953, 92847, 53073, 15772, 61286, 24570.3, 362.401, 25529, 268]
        self.close(list(map(sum, zip(*lr.load_pima()))), sums, 1e-12)

    def test_class_sizes(self):
        species = Counter(row[-1] for row in lr.load_penguins())
        self.assertEqual(species, {"Adelie": 152, "Chinstrap": 68, "Gentoo": 124})
        tumours = Counter((len(row), row[-1]) for row in lr.load_breast_cancer())
        self.assertEqual(tumours, {(31, "malignant"): 212, (31, "benign"): 357})

    def test_a_copy_without_pima_says_so(self):
        with (
            mock.patch("logreg_scratch.datasets.PIMA", "absent.csv"),
            self.refuses("not handed out"),
        ):
            lr.load_pima()
