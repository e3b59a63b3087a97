"""The summary as it is printed."""

import logreg_scratch as lr
from tests.helpers import BASE, Case, fit


class Reports(Case):
    def test_long_and_hostile_names(self):
        name = "<script>&" + "very_long_" * 15
        s = fit(lr.Table([[x * 1e-9, y] for x, y in BASE], [name, "y"])).summary()
        self.assertLessEqual(max(map(len, str(s).split("\n"))), 100)
        self.assertIn("<td>&lt;script&gt;&amp;very", s._repr_html_())
