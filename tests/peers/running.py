"""What the checks of running code share: a page in Chromium that can reach no other machine."""

import re
import tempfile
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import TimeoutError, expect

from tests.lessons.running import LESSONS
from tests.peers.browser import BrowserCase
from tests.peers.handout import handout, needs_pyodide

FIRST = f"{LESSONS[0].stem}.html"
# Less what depends on the screen's width, and the offer of a file that the code wrote.
RESULTS = """[...document.querySelectorAll('.results')].map(results => results.innerHTML
    .replace(/ cut"| class="cut"/g, mark => mark.includes('=') ? '' : '"')
    .replace(/\\n?<p class="offer">.*?<.p>/g, ''))"""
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
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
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
        for _ in range(2):  # One job may lead straight to another.
            self.page.evaluate("new Promise(resolve => setTimeout(resolve, 50))")
            self.page.wait_for_selector("body:not(.busy)")
        return self.page.text_content("#status p")

    def run_code(self, code, box=None):
        box = box or self.cell
        self.write(code, box)
        box.locator(".main").click()
        self.wait()
        return box.locator(".results").text_content()

    def choose(self, selector, path):
        """Choose a file, and wait until the page has dealt with it."""
        self.page.set_input_files(selector, path)
        self.page.wait_for_function("input => !document.querySelector(input).value", arg=selector)
        return self.wait()

    def file(self, name, content):
        (self.home / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return self.home / name

    def downloaded(self, button):
        with self.page.expect_download() as started:
            button.click()
        path = self.home / "downloads" / started.value.suggested_filename
        started.value.save_as(path)
        return path

    def from_the_menu(self, name):
        self.page.click("header [popovertarget=files-menu]")
        return self.downloaded(self.page.locator(f"#files-menu [data-save={name}]"))
