"""The sliders in Chromium, by mouse and by keyboard. Needs playwright, and chromium on the PATH."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import logreg_scratch as lr
from tests.lessons.running import LESSONS
from tests.peers.browser import BrowserCase

# The words of a picture that reach outside it.
CUT_OFF = """svg => [...svg.querySelectorAll('text')].filter(text => {
  const words = text.getBoundingClientRect(), sheet = svg.getBoundingClientRect();
  return words.width && (words.left < sheet.left || words.right > sheet.right
    || words.top < sheet.top || words.bottom > sheet.bottom);
}).map(text => text.textContent)"""


def draw(**setting):
    return lr.plot_curves({"line": [(0, 0), (1, 1)]}, " ".join(map(str, setting.values())))


class Sliders(BrowserCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.sliders = lr.plot_sliders(draw, a=[1, 2, 3], b=["v", "w", "x", "y", "z"])

    def open(self, path):
        """A page that must raise no error, and ask for nothing but its own file."""
        page = self.browser.new_page(viewport={"width": 1000, "height": 700}, offline=True)
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url == path.as_uri() or faults.append(request))
        self.addCleanup(self.assertEqual, faults, [])
        self.addCleanup(page.close)
        page.goto(path.as_uri())
        return page

    def saved(self, sliders):
        sliders.save(self.folder / "sliders.html")
        return self.open(self.folder / "sliders.html")

    def titles(self, page):
        return page.locator("svg > title").all_text_contents()

    def test_the_keyboard_reaches_every_frame(self):
        page = self.saved(self.sliders)
        self.assertEqual(self.titles(page), ["2 x"])
        page.keyboard.press("Tab")
        page.keyboard.press("Home")
        for a in "123":
            page.keyboard.press("Tab")
            page.keyboard.press("Home")
            for b in "vwxyz":
                self.assertEqual(self.titles(page), [f"{a} {b}"])
                self.assertEqual(page.locator("output").all_text_contents(), [a, b])
                slider = page.get_by_role("slider", name="b", exact=True)
                self.assertEqual(slider.get_attribute("aria-valuetext"), b)
                page.keyboard.press("ArrowRight")
            page.keyboard.press("Shift+Tab")
            page.keyboard.press("ArrowRight")

    def test_the_picture_follows_a_drag(self):
        page = self.saved(self.sliders)
        box = page.get_by_role("slider").last.bounding_box()
        middle = box["y"] + box["height"] / 2
        page.mouse.move(box["x"] + box["width"] / 2, middle)
        page.mouse.down()
        page.mouse.move(box["x"] + box["width"], middle, steps=4)
        self.assertEqual(self.titles(page), ["2 z"])

    def test_two_in_one_page_move_apart(self):
        """The second is in a cell like Jupyter's: filled late, and keen to take the keys."""
        html = self.sliders._repr_html_()
        cell = '<main tabindex="0" onkeydown="this.focus(); event.preventDefault()"></main>'
        (self.folder / "two.html").write_text(f"<!doctype html>{html}{cell}", "utf-8")
        page = self.open(self.folder / "two.html")
        page.locator("main").evaluate("(main, html) => { main.innerHTML = html }", html)
        page.get_by_role("slider").nth(3).press("End")
        self.assertEqual(self.titles(page), ["2 x", "2 z"])
        page.get_by_role("slider").nth(0).press("Home")
        self.assertEqual(self.titles(page), ["1 x", "2 z"])

    def test_the_animation_pauses_by_mouse_and_plays_again_by_keyboard(self):
        epochs = [[-k / 10, 1, 1] for k in range(20)]
        lr.plot_learning([[0, 0, 0], [1, 1, 1]], epochs).save(self.folder / "learning.svg")
        page = self.open(self.folder / "learning.svg")
        paused = "document.documentElement.animationsPaused()"
        button = page.locator("[role=button]")
        self.assertEqual((page.evaluate(paused), button.text_content()), (False, "Pause"))
        button.click()
        self.assertEqual((page.evaluate(paused), button.text_content()), (True, "Play"))
        button.press("Space")
        self.assertEqual((page.evaluate(paused), button.text_content()), (False, "Pause"))

    def test_without_their_style_as_in_an_untrusted_notebook_only_words_show(self):
        page = self.saved(self.sliders)
        self.assertNotIn("not trusted", page.inner_text("body"))
        page.locator("style").evaluate("style => style.remove()")
        self.assertRegex(page.inner_text("body"), "^A picture belongs here.*Trust Notebook.$")

    def test_long_numbers_keep_clear_of_the_y_axiss_name(self):
        for top in 0.00025, 2.5e8:
            lr.plot_curves({"a": [(0, 0), (1, top)]}, y_label="name").save(self.folder / "a.svg")
            page = self.open(self.folder / "a.svg")
            name = page.locator("text", has_text="name").bounding_box()
            for number in page.locator("text[text-anchor=end]").all():
                self.assertGreater(number.bounding_box()["x"], name["x"] + name["width"] - 1)

    def test_users_text_stays_text(self):
        nasty = """</script><b>"'&amp;"""
        page = self.saved(lr.plot_sliders(draw, **{nasty: ["first", nasty]}))
        page.get_by_role("slider", name=nasty).press("End")
        self.assertEqual([*self.titles(page), page.locator("output").text_content()], [nasty] * 2)
        self.assertEqual(page.locator("b").count(), 0)

    def test_the_lessons_sliders_move_and_fit_a_phone_and_a_desk(self):
        environment = os.environ | {"LESSON_PICTURES": str(self.folder)}
        for lesson in LESSONS:
            subprocess.run(
                [sys.executable, lesson], env=environment, check=True, capture_output=True
            )
        pages = sorted(self.folder.glob("*.html"))
        self.assertLessEqual(
            {"epochs", "fit_by_hand", "penalty", "threshold"}, {p.stem for p in pages}
        )
        for path in pages:
            with self.subTest(path.name), self.open(path) as page:
                for width in 390, 1200:
                    page.set_viewport_size({"width": width, "height": 700})
                    self.check_ends(page, width)
        for path in self.folder.glob("*.svg"):
            with self.subTest(path.name), self.open(path) as page:
                self.assertEqual(page.locator("svg").evaluate(CUT_OFF), [])

    def check_ends(self, page, width):
        """Each slider changes the picture, which keeps its size and stays on the screen."""
        picture = page.get_by_role("img")
        box = picture.bounding_box()
        for slider in page.get_by_role("slider").all():
            slider.press("End")
            for key in "Home", "End":
                before = picture.inner_html()
                slider.press(key)
                self.assertNotEqual(picture.inner_html(), before)
                self.assertEqual(picture.bounding_box(), box)
                self.assertEqual(picture.evaluate(CUT_OFF), [])
        self.assertLessEqual(page.evaluate("document.documentElement.scrollWidth"), width)
        if width < 400:
            self.assertLessEqual(box["y"] + box["height"], 640)  # This leaves room for a margin.
