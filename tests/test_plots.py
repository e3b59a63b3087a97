import io
import os
import re
import tempfile
from contextlib import redirect_stdout
from itertools import pairwise
from math import hypot
from pathlib import Path
from types import SimpleNamespace
from unittest import mock
from xml.etree import ElementTree

import logreg_scratch as lr
from logreg_scratch.plots.chart import BOTTOM, COLOURS, LEFT, RIGHT, TOP, round_ticks

from .helpers import BASE, BASE_COEF, Case, fit, noisy_rows


def elements(chart, tag):
    return ElementTree.fromstring(chart._repr_svg_()).findall(f"{{*}}{tag}")


def points(element):
    """A path's corners, as shares of the frame's width and height."""
    pixels = re.findall(r"[ML]([\d.]+) ([\d.]+)", element.get("d"))
    return [
        ((float(x) - LEFT) / (RIGHT - LEFT), (BOTTOM - float(y)) / (BOTTOM - TOP))
        for x, y in pixels
    ]


def drawn(chart, **style):
    """The points of the first path in this style."""
    return points(next(e for e in elements(chart, "path") if style.items() <= e.attrib.items()))


class Plots(Case):
    def test_users_text_stays_text(self):
        nasty = '</text><script>"&'
        chart = lr.plot_curves({nasty: [(0, 0), (1, 1)]}, nasty, nasty, nasty + "\0")
        self.assertEqual([e.text.strip() for e in elements(chart, "text")].count(nasty), 4)

    def test_names_and_labels_stay_text_in_every_picture(self):
        nasty = '</text><script>"&'
        one = lr.Table([[0, "a"], [1, nasty]], [nasty, "y"])
        two = lr.Table([[0, 0, "a"], [1, 1, nasty]], [nasty, "x2", "y"])
        for picture in [
            lr.plot_bars({nasty: 1}, nasty, nasty),
            lr.plot_fit(one, {nasty: [0, 1]}),
            lr.plot_learning(two, [[0, 1, -1]], nasty),
            lr.plot_surface(sum, {nasty: [[0, 1]]}, nasty, nasty),
        ]:
            self.assertEqual([e.text for e in elements(picture, "text")].count(nasty), 3)
            self.assertNotIn("<script", picture._repr_svg_())

    def test_a_model_its_coefficients_and_a_function_draw_one_curve(self):
        def by_hand(x):
            return lr.probability([x], BASE_COEF)

        expected = [(k / 120, by_hand(3 * k / 120)) for k in range(121)]
        for curve in fit(BASE), BASE_COEF, by_hand:
            chart = lr.plot_fit([*BASE, [None, 1]], curve)
            self.close(drawn(chart, stroke=COLOURS[2]), expected, within=0.001)
            self.assertEqual({y for _, y in drawn(chart, fill=COLOURS[1])}, {1})

    def test_the_positive_class_is_drawn_at_the_top(self):
        rows = [[x, "yes" if y else "no"] for x, y in BASE]
        chart = lr.plot_fit(rows, fit(rows, positive="no"))
        self.assertIn("probability that the label = no", chart._repr_svg_())
        start = drawn(chart, stroke=COLOURS[2])[0]
        self.close(start, (0, 1 - lr.sigmoid(BASE_COEF[0])), within=0.001)

    def test_the_contours_of_a_round_bowl_are_circles(self):
        chart = lr.plot_surface(lambda b: hypot(*b) ** 2, {"walk": [[-1, -1], [1, 1]]})
        radii = sorted(hypot(x - 0.5, y - 0.5) for x, y in drawn(chart, stroke="#999"))
        jumps = [b - a for a, b in pairwise(radii) if b - a > 0.003]
        self.assertEqual(len(jumps), 10)  # Between eleven rings.

    def test_bars_start_at_zero_and_are_to_scale(self):
        paths = elements(lr.plot_bars({"up": 2, "down": -1}), "path")
        bars = [e.get("d") for e in paths if e.get("stroke") in COLOURS]
        (zero, _, up), (start, _, down) = (map(float, re.findall(r"[\d.]+", d)) for d in bars)
        self.close([start, up - zero], [zero, 2 * (zero - down)])

    def test_frames_take_turns_and_the_last_is_the_still(self):
        rows = [[0, 0, "a"], [10, 10, "b"]]
        for n_epochs, n_frames in (1, 1), (3, 3), (500, 60):
            epochs = ([-2.5 * (k + 1) / n_epochs, 1, 0] for k in range(n_epochs))
            *hidden, still = frames = elements(lr.plot_learning(rows, epochs), "g")
            self.assertEqual(len(frames), n_frames)
            self.assertEqual([g for g in frames if g.get("visibility") == "visible"], [still])
            self.assertEqual(still.find("{*}text").text, f"epoch {n_epochs}")
            *_, boundary = still.findall("{*}path")
            self.close(points(boundary), [(0.25, 0), (0.25, 1)])
            turns = [g.find("{*}animate").get("keyTimes").split(";")[1:] for g in [still, *hidden]]
            starts, ends = ([float(time) for time in times] for times in zip(*turns))
            self.assertEqual([*starts, 1], [0, *ends])

    def test_a_boundary_outside_the_frame_leaves_one_tint(self):
        [frame] = elements(lr.plot_learning([[0, 0, 0], [1, 1, 1]], [[0, 0, 0]]), "g")
        self.assertEqual([len(points(e)) for e in frame.findall("{*}path")], [0, 4, 0, 0])

    def test_show_saves_a_file_or_draws_in_a_notebook(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()), "new")
        self.enterContext(mock.patch.dict(os.environ, LESSON_PICTURES=str(folder)))
        out = self.enterContext(redirect_stdout(io.StringIO()))
        chart, shown = lr.plot_sigmoid(), []
        notebook = {"get_ipython": lambda: SimpleNamespace(kernel=1), "display": shown.append}
        with mock.patch.dict("builtins.__dict__", notebook):
            chart.show("curve")
        self.assertEqual((shown, out.getvalue(), folder.exists()), ([chart], "", False))
        chart.show("curve")
        self.assertIn(str(folder / "curve.svg"), out.getvalue())
        self.assertEqual((folder / "curve.svg").read_text("utf-8"), chart._repr_svg_())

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
            ("one feature", lambda: lr.plot_fit(noisy_rows(9, 2), [0, 1])),
            ("two classes", lambda: lr.plot_fit(noisy_rows(50, 1, 3), [0, 1])),
            ("finite numbers", lambda: lr.plot_fit([["a", 0], ["b", 1]], [0, 1])),
            ("b0, b1", lambda: lr.plot_fit(BASE, [0, 1, 2])),
            ("at least one epoch", lambda: lr.plot_learning(noisy_rows(9, 2), [])),
            ("two coefficients", lambda: lr.plot_surface(sum, {"a": [[1, 2, 3]]})),
            ("finite", lambda: lr.plot_surface(lambda b: float("nan"), {"a": [[1, 2]]})),
            ("at least one bar", lambda: lr.plot_bars({})),
            ("plain name", lambda: lr.plot_sigmoid().show("folder/picture")),
            ("SVG", lambda: lr.plot_sigmoid().save("picture.png")),
        ]:
            with self.subTest(pattern), self.refuses(pattern):
                call()
