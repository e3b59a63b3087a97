"""The packed handout in Firefox, from file:// and offline. Chromium's checks go deeper."""

import unittest

from tests.helpers import ROOT
from tests.lessons.running import LESSONS
from tests.peers.firefox import firefox, wait_for
from tests.peers.handout import handout, needs_pyodide

CONTROL, ENTER, END = "\ue009", "\ue006", "\ue010"  # WebDriver's codes for these keys.
RESULTS = """[...document.querySelectorAll('.results :is(samp, svg)')].map(e => e.textContent)"""


@needs_pyodide
class InFirefox(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = handout(packed=True)
        cls.browser = cls.enterClassContext(firefox())

    def press(self, button):
        self.browser.click(button)
        wait_for(lambda: self.browser.has("#status:is(.done, .trouble)"))

    def write(self, box, keys):
        """Type over all that the box's editor holds."""
        self.browser.click(f"{box} .cm-content")
        self.browser.press(CONTROL, "a")
        for key in keys:
            self.browser.press(key)

    def test_a_lesson_runs_fails_stops_and_resets(self):
        browser = self.browser
        browser.visit(self.folder / f"{LESSONS[0].stem}.html")
        built = browser.evaluate(RESULTS)
        cell = "#" + browser.evaluate("document.querySelector('.cell:has(> .code)').id")
        self.press(f"{cell} .all")
        self.assertEqual(browser.text("#status p"), "Done.")
        self.assertEqual(browser.evaluate(RESULTS), built)

        self.write(cell, f"while True:{ENTER}pass")  # Enter indents.
        browser.click(f"{cell} .main")
        wait_for(lambda: browser.text("#status p") == "Running cell 2…")
        self.press("#status button")
        self.assertIn("Stopped", browser.text("#status p"))

        self.write(cell, f"print(6 * 7){ENTER}1 / 0")
        self.press(f"{cell} .main")
        self.assertRegex(browser.text(f"{cell} .results"), r"^42\nCell \d+, line 2\n.*\nZeroDiv")
        browser.click(f"{cell} .reset")
        self.assertEqual(browser.evaluate(RESULTS), built)

    def test_the_exercises_are_opened_kept_and_marked(self):
        browser = self.browser
        browser.visit(self.folder / "exercises.html")
        browser.type("#file", str(ROOT / "examples" / "exercises" / "solution.py"))
        wait_for(lambda: "Opened" in browser.text("#status p"))
        browser.click("#sigmoid .cm-content")
        for keys in (CONTROL, END), ENTER, "#", "a", "b":
            browser.press(*keys)
        browser.send("Refresh")
        self.assertIn("#ab", browser.text("#sigmoid .code"))
        self.press("#finale .main")
        self.assertRegex(browser.text("#finale .results"), r"(?s)10 of 10.*accuracy: +8[7-9]")
        self.assertEqual(browser.text("#sigmoid .verdict"), "Right")

    def test_a_file_of_the_readers_is_reported_on_and_outlasts_a_reload(self):
        browser = self.browser
        browser.visit(self.folder / "your_data.html")
        browser.type("#table-file", str(ROOT / "examples" / "exercises" / "tidy-penguins.csv"))
        wait_for(lambda: "tidy-penguins.csv" in browser.text("#pickers"))
        browser.send("Refresh")
        browser.click("#make-report")
        wait_for(lambda: not browser.has(".old, .busy"))
        self.assertFalse(browser.has(".error"))
        self.assertIn("tidy-penguins.csv", browser.text("#cell-2 .code"))
        self.assertRegex(browser.text("main"), r"Accuracy +(89|90)\.\d\d%")

    def test_the_front_pages_slider_and_the_contents(self):
        self.browser.visit(self.folder / "index.html")
        self.browser.type(".showpiece input", END)
        self.assertIn("over 99%", self.browser.text("output .chosen"))
        self.browser.click("header button")
        self.browser.click("#contents [href='guide.html']")
        wait_for(lambda: self.browser.evaluate("location.href").endswith("guide.html"))
