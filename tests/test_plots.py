import re
from xml.etree import ElementTree

import logreg_scratch as lr
from logreg_scratch.plots.chart import BOTTOM, COLOURS, LEFT, RIGHT, TOP, round_ticks

from .helpers import Case, fit, noisy_rows


def elements(chart, tag):
    return ElementTree.fromstring(chart._repr_svg_()).findall(f"{{*}}{tag}")


class Plots(Case):
    def test_users_text_stays_text(self):
        nasty = '</text><script>"&'
        chart = lr.plot_curves({nasty: [(0, 0), (1, 1)]}, nasty, nasty, nasty + "\0")
        self.assertEqual([e.text.strip() for e in elements(chart, "text")].count(nasty), 4)

    def test_a_line_runs_from_corner_to_corner(self):
        paths = [e.get("d") for e in elements(lr.plot_curves({"a": [(0, 0), (10, 5)]}), "path")]
        self.assertIn(f"M{LEFT}.0 {BOTTOM}.0L{RIGHT}.0 {TOP}.0", paths)

    def test_ticks_cover_any_range(self):
        for low, high in (0, 1), (-3e-7, 2e-7), (5, 5), (0, 0), (1.7e9, 1.7e9 + 60):
            ticks = round_ticks(low, high)
            self.assertTrue(ticks[0] <= low <= high <= ticks[-1] and 3 <= len(ticks) <= 9, ticks)

    def test_the_boundary_lies_where_the_score_is_zero(self):
        chart = lr.plot_boundary([[0, 0, "a"], [10, 10, "b"]], [-2.5, 1, 0])
        [tint] = [
            e
            for e in elements(chart, "path")
            if e.get("fill-opacity") and e.get("fill") == COLOURS[0]
        ]
        self.assertEqual(
            set(re.findall(r"H([\d.]+)V", tint.get("d"))), {f"{(3 * LEFT + RIGHT) / 4}"}
        )

    def test_errors(self):
        for pattern, call in [
            ("finite", lambda: lr.plot_loss([1, float("inf")])),
            ("at least one", lambda: lr.plot_curves({})),
            ("two features", lambda: lr.plot_boundary(noisy_rows(9, 3), [0, 1, 1])),
            ("above 0", lambda: lr.plot_path([fit(noisy_rows(50, 2))])),
            ("SVG", lambda: lr.plot_sigmoid().save("picture.png")),
        ]:
            with self.subTest(pattern), self.refuses(pattern):
                call()
