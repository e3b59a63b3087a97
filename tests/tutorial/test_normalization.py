"""Step 2, called directly."""

from logreg_scratch import normalization
from tests.helpers import Case


class Normalization(Case):
    def test_new_rows_may_land_outside_0_to_1(self):
        rows = [[-4, 7, 0], [11, 9, None]]
        scaled = normalization.normalize_rows(rows, [(-2, 2), (7, 7)])
        self.assertEqual(scaled, [[-0.5, 0, 0], [3.25, 0, None]])
        self.assertEqual(rows, [[-4, 7, 0], [11, 9, None]])
