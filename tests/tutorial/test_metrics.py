"""Step 7, called directly."""

from math import inf

from logreg_scratch import metrics
from tests.helpers import Case


class Metrics(Case):
    def test_precision_recall_and_f1_at_their_edges(self):
        scores = metrics.precision, metrics.recall, metrics.f1_score
        for name, actual, predicted, expected in [
            ("all right", [0, 1], [0, 1], [1, 1, 1]),
            ("one of each", [0, 0, 1, 1], [0, 1, 0, 1], [0.5, 0.5, 0.5]),
            ("all wrong", [0, 1], [1, 0], [0, 0, 0]),
            ("none called positive", [0, 1], [0, 0], [0, 0, 0]),
            ("none positive", [0, 0], [0, 1], [0, 0, 0]),
        ]:
            with self.subTest(name):
                self.close([score(actual, predicted) for score in scores], expected)

    def test_certainty_costs_nothing_or_everything(self):
        for probabilities, loss in ([0.0, 1.0], 0), ([1.0, 1.0], inf), ([0.0, 0.0], inf):
            self.assertEqual(metrics.log_loss([0, 1], probabilities), loss)
