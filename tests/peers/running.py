"""What the checks of running code share: a page in Chromium that can reach no other machine."""

import re
from contextlib import suppress

from playwright.sync_api import TimeoutError, expect

from tests.lessons.running import LESSONS
from tests.peers.browser import BrowserCase
from tests.peers.handout import handout, needs_pyodide

FIRST = f"{LESSONS[0].stem}.html"
RESULTS = "[...document.querySelectorAll('.results')].map(results => results.innerHTML)"
# The editor draws only the lines that are near the screen, so we ask it for its code.
CODES = "[...Editor.all].map(editor => editor.code)"
CODE_IN = "box => [...Editor.all].find(editor => box.contains(editor.tools)).code"

expect.set_options(timeout=60_000)  # The machine may be busy.


@needs_pyodide
class RunningCase(BrowserCase):
    packed = True

    def setUp(self):
        self.context = self.enterContext(self.browser.new_context())
        self.context.set_default_timeout(180_000)
        self.context.route(re.compile("^https?:"), self.answer)
        self.asked = []
        self.errors = []
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))

    def tearDown(self):
        self.assertEqual(self.errors, [])
        if self.packed:
            self.assertEqual(self.asked, [])

    def answer(self, route):
        self.asked.append(route.request.url)
        route.abort()

    def visit(self, name):
        self.page.goto((handout(packed=self.packed) / name).as_uri())
        self.cell = self.page.locator(".cell:has(> .code)").first

    def area(self, box=None):
        """Where the code is typed. A packed page is sure to load the editor, so we wait for it."""
        return (box or self.cell).locator(".cm-content" if self.packed else ".cm-content, textarea")

    def write(self, code, box=None):
        self.area(box).focus()
        self.area(box).press("Control+a")
        self.page.keyboard.press("Delete")
        self.page.keyboard.insert_text(code)
        self.expect_code(code, box)

    def expect_code(self, code, box=None):
        handle = (box or self.cell).element_handle()
        with suppress(TimeoutError):
            holds = f"([box, code]) => ({CODE_IN})(box) === code"
            self.page.wait_for_function(holds, arg=[handle, code], timeout=20_000)
        self.assertEqual(self.code(box), code)

    def code(self, box=None):
        return (box or self.cell).evaluate(CODE_IN)

    def wait(self):
        """Until Python has finished. Gives what the status bar says."""
        self.page.wait_for_selector("body:not(.busy)")
        return self.page.text_content("#status p")

    def run_code(self, code, box=None):
        box = box or self.cell
        self.write(code, box)
        box.locator(".main").click()
        self.wait()
        return box.locator(".results").text_content()
