import io
import json
import os
import random
import re
import tempfile
from collections import Counter
from contextlib import chdir, redirect_stdout
from html.parser import HTMLParser
from itertools import count, pairwise, product
from math import hypot, log
from pathlib import Path
from types import SimpleNamespace
from unittest import mock
from xml.etree import ElementTree

import logreg_scratch as lr
from logreg_scratch.plots.chart import BOTTOM, COLOURS, LEFT, RIGHT, TOP, round_ticks
from logreg_scratch.plots.contours import outlines
from tests.helpers import BASE, BASE_COEF, Case, fit, noisy_rows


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


def flat_line(**setting):
    return lr.plot_curves({"line": [(0, 1), (1, 1)]}, " ".join(map(str, setting.values())))


def tints(chart, k):
    """The points of each layer of tint that class k has, from the widest to the deepest."""
    layers = [e for e in elements(chart, "path") if e.get("fill-opacity")]
    return [points(e) for e in layers if e.get("fill") == COLOURS[k]]


def boundary(chart):
    return drawn(chart, **{"stroke": "#222", "stroke-width": "2"})


def rings(chart):
    return [(float(e.get("cx")), float(e.get("cy"))) for e in elements(chart, "circle")]


class Plots(Case):
    def test_every_picture_has_a_title_and_a_role(self):
        for picture, title in [
            (lr.plot_sigmoid(), "The sigmoid"),
            (lr.plot_curves({"a": [(0, 1)]}, x_label="age"), "y against age"),
            (lr.plot_bars({"a": 1}, "a < b"), "a < b"),
            (lr.plot_bars({"a": 1}), "A chart"),
        ]:
            self.assertEqual(ElementTree.fromstring(picture._repr_svg_()).get("role"), "img")
            self.assertEqual([e.text for e in elements(picture, "title")], [title])

    def test_marks_arrows_and_notes(self):
        chart = lr.plot_curves({"a": [(0, 0), (10, 5)]})
        height = chart.height
        chart.mark((10, 5), "<here>")
        chart.arrow((0, 5), (10, 0))
        chart.note("<left>", 2)
        self.assertEqual(rings(chart), [(RIGHT, TOP)])
        *_, shaft, head = elements(chart, "path")
        self.assertEqual(points(shaft), [(0, 1), (1, 0)])
        self.assertEqual(head.get("transform"), f"rotate(45 {RIGHT}.0 {BOTTOM}.0)")
        mark, left, right = elements(chart, "text")[-3:]
        self.assertEqual([mark.text, left.text, right.text], ["<here>", "<left>", "2"])
        self.assertEqual(mark.get("text-anchor"), "end")
        self.assertTrue(height < float(left.get("y")) == float(right.get("y")) < chart.height)

    def test_a_long_legend_stays_inside_the_picture(self):
        chart = lr.plot_curves({"x" * n: [(0, n)] for n in range(5, 80, 5)})
        legend = elements(chart, "text")[-15:]
        self.assertEqual(len({(e.get("x"), e.get("y")) for e in legend}), 15)
        for e in legend:
            self.assertLess(float(e.get("x")) + 8 * len(e.text), chart.width)
            self.assertLess(float(e.get("y")), chart.height)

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
            lr.plot_curves({}, nasty, nasty, points={nasty: [(0, 0)]}),
            lr.plot_table([[nasty, (nasty, "blue")]], nasty),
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
        radii = sorted(hypot(x - 0.5, y - 0.5) for x, y in drawn(chart, stroke="#aaa"))
        jumps = [b - a for a, b in pairwise(radii) if b - a > 0.003]
        self.assertEqual(len(jumps), 10)  # Between eleven rings.
        self.assertEqual(rings(chart)[1], ((LEFT + RIGHT) / 2, (TOP + BOTTOM) / 2))
        self.assertEqual([e.text for e in elements(chart, "text")[-2:]], ["start", "lowest"])

    def test_outlines_enclose_just_the_high_corners(self):
        rng = random.Random(0)
        for _ in range(20):
            heights = [rng.random() for _ in range(7 * 7)]
            edges = [edge for loop in outlines(heights, 0.5) for edge in pairwise(loop)]
            for i, j in product(range(1, 6), repeat=2):
                x, y = i / 6, j / 6 + 1e-9
                crossing = [(a, b) for a, b in edges if (a[1] > y) != (b[1] > y)]
                on_the_right = [(a, b) for a, b in crossing if min(a, b, key=lambda p: p[1])[0] > x]
                winding = sum(1 if b[1] > y else -1 for _, b in on_the_right)
                self.assertEqual(winding, heights[7 * j + i] > 0.5)

    def test_bars_start_at_zero_and_are_to_scale(self):
        paths = elements(lr.plot_bars({"up": 2, "down": -1}), "path")
        bars = [e.get("d") for e in paths if e.get("stroke") in COLOURS]
        (zero, _, up), (start, _, down) = (map(float, re.findall(r"[\d.]+", d)) for d in bars)
        self.close([start, up - zero], [zero, 2 * (zero - down)])

    def test_frames_take_turns_and_the_last_is_the_still(self):
        rows = [[0, 0, "a"], [10, 10, "b"]]
        for n_epochs, n_frames in (1, 1), (3, 3), (500, 60):
            epochs = ([-2.5 * (k + 1) / n_epochs, 1, 0] for k in range(n_epochs))
            *frames, _button = elements(lr.plot_learning(rows, epochs), "g")
            *hidden, still = frames
            self.assertEqual(len(frames), n_frames)
            self.assertEqual([g for g in frames if g.get("visibility") == "visible"], [still])
            self.assertEqual(still.find("{*}text").text.split(",")[0], f"epoch {n_epochs}")
            *_, line = still.findall("{*}path")
            self.close(sorted(points(line)), [(0.25, 0), (0.25, 1)])
            turns = [g.find("{*}animate").get("keyTimes").split(";")[1:] for g in [still, *hidden]]
            starts, ends = ([float(time) for time in times] for times in zip(*turns))
            self.assertEqual([*starts, 1], [0, *ends])

    def test_a_boundary_outside_the_frame_leaves_one_tint(self):
        chart = lr.plot_boundary([[0, 0, 0], [1, 1, 1]], [1, 0, 0])
        self.assertEqual((boundary(chart), tints(chart, 0)), ([], [[]] * 4))
        everywhere, *deeper = tints(chart, 1)
        self.assertEqual((set(everywhere), deeper), (set(product([0, 1], [0, 1])), [[]] * 3))

    def test_a_tie_everywhere_leaves_none(self):
        chart = lr.plot_boundary([[0, 0, 0], [1, 1, 1]], [0, 0, 0])
        self.assertEqual(tints(chart, 0) + tints(chart, 1), [[]] * 8)

    def test_pictures_go_to_a_folder_that_the_user_can_see(self):
        self.enterContext(mock.patch.dict(os.environ, LESSON_PICTURES=""))
        self.enterContext(chdir(self.enterContext(tempfile.TemporaryDirectory())))
        with redirect_stdout(io.StringIO()) as out:
            lr.plot_sigmoid().show("one")
            lr.plot_sliders(flat_line, a=[1]).show("two")
        paths = [Path(line.split(": ")[1]) for line in out.getvalue().splitlines()]
        self.assertEqual(paths, sorted((Path.cwd() / "lesson-pictures").iterdir()))
        self.assertEqual([path.name for path in paths], ["one.svg", "two.html"])

    def test_where_a_notebook_hides_a_picture_words_say_so(self):
        words = []
        lr.plot_sigmoid()._repr_pretty_(SimpleNamespace(text=words.append), cycle=False)
        self.assertRegex(words[0], "The sigmoid.*not trusted")
        for moving in [
            lr.plot_sliders(flat_line, a=["<Title>"]),
            lr.plot_learning([[0, 0, 0], [1, 1, 1]], [[0, 1, 1]], "<Title>"),
        ]:
            shown, _, _ = moving._repr_html_().partition('style="display:none"')
            self.assertRegex(shown, "&lt;Title&gt;.*not trusted")

    def test_points_are_dots_and_share_a_colour_with_the_line_of_their_name(self):
        curves = {"line": [(0, 0), (5, 5)], "both": [(0, 5), (5, 0)]}
        chart = lr.plot_curves(curves, points={"dots": iter([(10, 1)]), "both": [(5, 2)]})
        self.assertEqual(drawn(chart, fill=COLOURS[0]), [(1, 0.2)])
        self.assertEqual(drawn(chart, fill=COLOURS[1]), [(0.5, 0.4)])
        self.assertEqual(drawn(chart, stroke=COLOURS[1]), [(0, 1), (0.5, 0)])
        self.assertEqual([e.text for e in elements(chart, "text")[-3:]], ["dots", "both", "line"])

    def test_cover_widens_the_axes_and_draws_nothing(self):
        chart = lr.plot_curves({}, points={"a": [(5, 1)]}, cover=[(0, 0), (10, 5)])
        self.assertEqual(drawn(chart, fill=COLOURS[0]), [(0.5, 0.2)])
        self.assertIn("10", [e.text for e in elements(lr.plot_bars({"a": 1}, cover=[10]), "text")])

    def test_shares_are_drawn_where_they_lie(self):
        shares = [[0, 0.2], [1, 0.4], [2, 0.6], [3, 1]]
        for curve in fit(BASE), BASE_COEF:
            chart = lr.plot_fit(shares, curve)
            expected = [(x / 3, share) for x, share in shares]
            self.close(drawn(chart, fill=COLOURS[0]), expected, within=0.001)

    def test_a_models_own_classes_are_not_shares(self):
        rows = [[x, [0.25, 0.75][y]] for x, y in BASE]
        self.assertEqual({y for _, y in drawn(lr.plot_fit(rows, fit(rows)), fill=COLOURS[1])}, {1})

    def test_a_model_of_one_feature_is_drawn_from_a_wider_table(self):
        rows = [[None, "ab"[k % 2], x, k * k, y] for k, (x, y) in enumerate(BASE)]
        narrow = lr.plot_fit(BASE, BASE_COEF)
        named = lr.Table(rows, ["gaps", "text", "dose", "other", "y"])
        for table, term in (named, "dose"), (rows, "column 3"):
            chart = lr.plot_fit(table, fit(table, terms=[term]))
            self.assertIn(term, [e.text for e in elements(chart, "text")])
            self.close(drawn(chart, stroke=COLOURS[2]), drawn(narrow, stroke=COLOURS[2]), 0, 0.001)
            self.assertEqual(drawn(chart, fill=COLOURS[1]), drawn(narrow, fill=COLOURS[1]))

    def test_intervals_are_to_scale_and_odds_ratios_turn_about_one(self):
        picture = lr.plot_bars({"a": 2, "b": 0.5}, intervals={"a": (0.5, 8)}, log_x=True)
        ends = [re.findall(r"[MH]([\d.]+)", e.get("d")) for e in elements(picture, "path")[-3:]]
        (one, two), (low, high), (start, half) = ([float(x) for x in pair] for pair in ends)
        doubling = two - one
        expected = [one, one - doubling, one - doubling, one + 3 * doubling]
        self.close([start, half, low, high], expected, within=0.3)

    def test_test_rows_are_hollow_matched_by_name_and_inside_the_frame(self):
        train = lr.Table([[0, 0, "a"], [5, 5, "b"]], ["x", "z", "y"])
        test = lr.Table([[2, 10, "b"]], ["z", "x", "y"])
        chart = lr.plot_boundary(train, [-5, 1, 1], test=test)
        self.assertEqual(drawn(chart, fill="none", stroke=COLOURS[1]), [(1, 0.4)])

    def test_the_key_layers_each_classs_tint_as_the_frame_does(self):
        chart = lr.plot_boundary([[0, 0, "a"], [10, 10, "b"]], [-5, 1, 0])
        for k in 0, 1:
            swatches = [e.get("x") for e in elements(chart, "rect") if e.get("fill") == COLOURS[k]]
            self.assertEqual(list(Counter(swatches).values()), [1, 2, 3, 4])
        words = [e.text for e in elements(chart, "text")[-4:]]
        self.assertEqual(words, ["over 1", "over 3", "over 9", "over 99"])

    def test_a_tables_cells_line_up_inside_their_colours(self):
        picture = lr.plot_table([["", "head"], ["name", ("two\nlines", "orange")]])
        _, _, head, name, two, lines = elements(picture, "text")
        _, cell = elements(picture, "rect")
        self.assertEqual(cell.get("fill"), COLOURS[1])
        left, top, width, height = (float(cell.get(key)) for key in ("x", "y", "width", "height"))
        self.close([float(e.get("x")) for e in (head, two, lines)], [left + width / 2] * 3)
        heights = [top, *(float(e.get("y")) for e in (two, name, lines)), top + height]
        self.assertEqual(heights, sorted(heights))
        self.assertLess(top + height, picture.height)

    def test_a_long_note_wraps(self):
        chart = lr.plot_sigmoid()
        chart.note("word " * 30)
        self.assertEqual(chart.width, lr.plot_sigmoid().width)
        self.assertEqual(chart._repr_svg_().count("word"), 30)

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
        self.close(sorted(boundary(chart)), [(0.25, 0), (0.25, 1)])
        edges = [min(x for x, _ in layer) for layer in tints(chart, 1)]
        self.close(edges, [(2.5 + log(odds)) / 10 for odds in (1, 3, 9, 99)], within=0.001)

    def test_a_model_is_tinted_as_its_coefficients_are_whichever_class_is_positive(self):
        rows = [[x, z, "ab"[y]] for x, z, y in noisy_rows(60, 2)]
        model = fit(rows, positive="a")
        charts = [lr.plot_boundary(rows, c) for c in (model, model.intercept_ + model.coef_[0])]
        for k in 0, 1:
            for ours, exact in zip(*(tints(chart, k) for chart in charts)):
                self.close(sorted(ours)[:1], sorted(exact)[:1], within=0.02)

    def test_a_circle_is_round(self):
        rows = [[-3, -3, "out"], [3, 3, "out"], [0, 0, "in"]]
        chart = lr.plot_boundary(rows, lambda X: ["in" if hypot(*x) < 1.5 else "out" for x in X])
        radii = [hypot(x - 0.5, y - 0.5) for x, y in boundary(chart)]
        self.close([min(radii), max(radii)], [0.25, 0.25], within=0.004)
        self.assertEqual(RIGHT - LEFT, BOTTOM - TOP)
        self.assertEqual(tints(chart, 0)[1:], [[]] * 3)  # Labels say nothing of probability.

    def test_a_model_may_take_the_log_of_an_axis_that_starts_at_zero(self):
        rows = lr.Table([[x + 0.1, x % 3, y] for x, y in BASE], ["dose", "z", "y"])
        model = fit(rows, terms=["log(dose)"])
        chart = lr.plot_boundary(rows, model)
        dose = chart.x_ticks[-1] * boundary(chart)[0][0]
        self.close(model.predict_proba([[dose, 0]]), [0.5, 0.5], within=0.001)

    def test_each_of_three_classes_has_its_own_region(self):
        rows = [[x, x % 2, "cab"[x // 4]] for x in range(12)]
        chart = lr.plot_boundary(rows, fit(rows, l2=1))
        lefts = [min(x for x, _ in tints(chart, k)[0]) for k in range(3)]
        self.assertTrue(0 == lefts[2] < lefts[0] < lefts[1])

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
            ("finite", lambda: lr.plot_boundary(noisy_rows(9, 2), [0, 1e308, 1e308])),
            ("b0, b1, b2", lambda: lr.plot_learning(noisy_rows(9, 2), [[0, "a", 1]])),
            ("one label for each", lambda: lr.plot_boundary(noisy_rows(9, 2), lambda X: [0])),
            ("no place", lambda: lr.plot_sigmoid().mark((0, float("nan")))),
            ("points as a dict", lambda: lr.plot_curves({}, points=[(0, 1)])),
            ("curves as a dict", lambda: lr.plot_curves({"a": [1, 2]})),
            ("finite", lambda: lr.plot_curves({}, points={"a": [(0, None)]})),
            ("no bar of that name", lambda: lr.plot_bars({"a": 1}, intervals={"b": (0, 2)})),
            ("intervals as a dict", lambda: lr.plot_bars({"a": 1}, intervals=[(0, 2)])),
            ("finite", lambda: lr.plot_bars({"a": 1}, intervals={"a": (0, None)})),
            ("above 0", lambda: lr.plot_bars({"a": -1}, log_x=True)),
            ("uses one feature", lambda: lr.plot_fit(noisy_rows(50, 2), fit(noisy_rows(50, 2)))),
            ("each row's share", lambda: lr.plot_fit([[0, (1, 2)], [1, (2, 1)]], [0, 1])),
            ("as many in each row", lambda: lr.plot_table([[1, 2], [3]])),
            ("at least one cell", lambda: lr.plot_table([])),
            ("The colours are", lambda: lr.plot_table([[("a", '"><script>')]])),
            ("at least one bar", lambda: lr.plot_bars({})),
            ("plain name", lambda: lr.plot_sigmoid().show("folder/picture")),
            ("SVG", lambda: lr.plot_sigmoid().save("picture.png")),
        ]:
            with self.subTest(pattern), self.refuses(pattern):
                call()


class Page(HTMLParser):
    """The tags of some HTML, and the sliders' data."""

    def __init__(self, html):
        super().__init__()
        self.tags = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        if self.cdata_elem == "script":
            self.data = json.loads(data)


class Sliders(Case):
    """peers/check_sliders.py moves them in a browser."""

    def test_there_is_a_frame_for_each_setting_and_the_middle_one_shows(self):
        html = lr.plot_sliders(flat_line, a=[0.1 + 0.2, 2.0], b=iter("xyz"))._repr_html_()
        page = Page(html)
        self.assertEqual(page.data["labels"], [["0.3", "2"], ["x", "y", "z"]])
        stored = ["\n".join(page.data["lines"][n] for n in frame) for frame in page.data["frames"]]
        drawn = [flat_line(a=a, b=b)._repr_svg_() for a in (0.1 + 0.2, 2.0) for b in "xyz"]
        self.assertEqual(stored, drawn)
        self.assertIn(drawn[1], html)
        inputs = [(a["aria-label"], a["value"], a["max"]) for tag, a in page.tags if tag == "input"]
        self.assertEqual(inputs, [("a", "0", "1"), ("b", "1", "2")])

    def test_a_slider_starts_at_its_arguments_default_if_that_is_one_of_its_stops(self):
        def draw(a=0.3, b="elsewhere", c=None):
            return flat_line(a=a, b=b)

        html = lr.plot_sliders(draw, b=["x", "y", "z"], a=[0.1, 0.2, 0.1 + 0.2])._repr_html_()
        self.assertEqual([a["value"] for tag, a in Page(html).tags if tag == "input"], ["1", "2"])
        self.assertIn(draw(0.1 + 0.2, "y")._repr_svg_(), html)

    def test_frames_of_different_sizes_get_sheets_of_one_size(self):
        def draw(n):
            return lr.plot_bars({"a" * 9 * k: 1 for k in range(1, n)})

        lines = Page(lr.plot_sliders(draw, n=[2, 9])._repr_html_()).data["lines"]
        [head] = [line for line in lines if line.startswith("<svg")]
        self.assertIn(f'width="{draw(9).width}" height="{draw(9).height}"', head)

    def test_users_text_stays_text(self):
        nasty = """</script><!--<b id="x" {name}'&"""
        page = Page(lr.plot_sliders(flat_line, **{nasty: [nasty]})._repr_html_())
        tame = Page(lr.plot_sliders(flat_line, a=["b"])._repr_html_())
        self.assertEqual(*([(tag, list(a)) for tag, a in p.tags] for p in (page, tame)))
        self.assertEqual(page.data["labels"], [[nasty]])

    def test_saved_alone_they_are_a_whole_page(self):
        path = Path(self.enterContext(tempfile.TemporaryDirectory()), "sliders.html")
        sliders = lr.plot_sliders(flat_line, size=["\u00b5"])
        sliders.save(path)
        self.assertRegex(path.read_text("utf-8"), '^<!doctype html>.*"utf-8".*<title>\u00b5<')
        self.assertIn(sliders._repr_html_(), path.read_text("utf-8"))
        with self.refuses("end its name in .html"):
            sliders.save(path.with_suffix(".svg"))

    def test_too_many_frames_are_refused_before_any_is_drawn(self):
        for values in {"a": range(10**12)}, {"a": count()}, {"a": range(7), "b": range(143)}:
            with self.refuses("over 1,000 frames"):
                lr.plot_sliders(lambda **setting: self.fail("It drew."), **values)
        most = lr.plot_sliders(flat_line, a=range(10), b=range(100))
        self.assertEqual(len(Page(most._repr_html_()).data["frames"]), 1000)

    def test_errors(self):
        for pattern, draw, values in [
            ("each slider's values", flat_line, {}),
            ("Give a function", lr.plot_sigmoid(), {"a": [1]}),
            ("slider a needs a list", flat_line, {"a": []}),
            ("slider a needs a list", flat_line, {"a": 3}),
            ("slider a needs a list", flat_line, {"a": "123"}),
            ("must return a chart", lambda a: None, {"a": [1]}),
        ]:
            with self.subTest(pattern), self.refuses(pattern):
                lr.plot_sliders(draw, **values)
