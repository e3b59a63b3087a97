"""Step 4, called directly."""

from math import log

from logreg_scratch import prediction
from tests.helpers import Case


class Prediction(Case):
    def test_odds_multiply(self):
        coefficients = [log(1 / 2), log(3), log(2)]
        for row, p in ([0, 0, 1], 1 / 3), ([1, 0, 0], 3 / 5), ([1, 2, None], 6 / 7):
            with self.subTest(row):
                self.close(prediction.predict(row, coefficients), p)
