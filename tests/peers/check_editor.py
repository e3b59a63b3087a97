"""The editor in Chromium: its keys, what it keeps, and the plain box that stands in for it."""

from pathlib import Path

from playwright.sync_api import expect

from examples.pages.editor import MODULES, VERSIONS
from examples.pages.runtime import NPM_CDN
from tests.peers.handout import PYODIDE
from tests.peers.running import CODES, FIRST, RESULTS, RunningCase

PASTE = """(area, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    area.dispatchEvent(new ClipboardEvent('paste', {clipboardData, bubbles: true}));
}"""


class EditorCase(RunningCase):
    def setUp(self):
        super().setUp()
        self.visit(FIRST)
        self.second = self.page.locator(".cell:has(> .code)").nth(1)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def check_that_undo_stays_in_its_box(self):
        self.write("finished = 1")
        original = self.code(self.second)
        self.area(self.second).click()
        self.page.keyboard.type("abc")
        self.press(*["Control+z"] * 30)
        self.expect_code(original, self.second)
        self.second.locator(".main").focus()
        self.press(*["Control+z"] * 5)
        self.page.reload()
        self.expect_code("finished = 1")


class Keys(EditorCase):
    def test_undo_takes_back_a_run_of_typing_and_stays_in_its_box(self):
        self.check_that_undo_stays_in_its_box()
        self.area().click()
        self.press("Control+End")
        self.page.keyboard.insert_text(" + 23456")
        self.press("Control+z")
        self.expect_code("finished = 1")

    def test_indentation(self):
        for keys, code in [
            (["Enter", "c"], "if a:\n    b\n    c"),
            (["Enter", "Shift+Tab", "c"], "if a:\n    b\nc"),
            (["Enter", "Backspace", "c"], "if a:\n    b\nc"),
            (["Home", "Home", "Shift+Tab"], "if a:\nb"),
            (["Control+a", "Tab"], "    if a:\n        b"),
        ]:
            with self.subTest(keys):
                self.write("if a:\n    b")
                self.press(*keys)
                self.expect_code(code)

    def test_pasted_lines_take_the_depth_of_the_cursor_and_lose_their_tabs(self):
        for pasted in [
            "if a:\n    b\nc",
            "if a:\r\n\tb\r\nc",
            "        if a:\n            b\n        c",
            "if a:\n            b\n        c",
        ]:
            with self.subTest(pasted):
                self.write("def f():\n    ")
                self.area().evaluate(PASTE, pasted)
                self.expect_code("def f():\n    if a:\n        b\n    c")
        self.write("")
        self.area().evaluate(PASTE, "\tx = 'a\tb'")
        self.expect_code("    x = 'a\tb'")

    def test_tab_is_no_trap(self):
        self.area().focus()
        self.press("Tab")  # Only passing through.
        expect(self.cell.locator(".main")).to_be_focused()
        self.write("a")
        self.press("Tab", "Control+a", "Escape", "Tab")
        self.expect_code("    a")
        expect(self.cell.locator(".main")).to_be_focused()

    def test_on_a_phone_the_numbers_stay_and_the_way_out_is_shown(self):
        self.page.set_viewport_size({"width": 320, "height": 640})
        self.write("x = " + "1 + " * 40 + "1")
        self.cell.scroll_into_view_if_needed()
        self.cell.locator(".cm-scroller").evaluate("part => part.scrollLeft = 500")
        expect(self.cell.locator(".cm-gutterElement").last).to_be_in_viewport(ratio=0.9)
        expect(self.cell.get_by_text("Esc and then Tab")).to_be_in_viewport(ratio=0.99)


class Keeping(EditorCase):
    def test_reset_can_be_undone_by_key_and_after_a_reload(self):
        original, built = self.code(), self.page.evaluate(RESULTS)
        self.write("mine = 1")
        self.cell.get_by_role("button", name="Reset").dblclick()
        self.expect_code(original)
        self.assertEqual(self.page.evaluate(RESULTS), built)
        self.area().press("Control+z")
        self.expect_code("mine = 1")
        self.cell.get_by_role("button", name="Reset").click()
        self.page.reload()
        self.expect_code(original)
        self.cell.get_by_role("button", name="Undo reset").click()
        self.page.reload()
        self.expect_code("mine = 1")

    def test_edits_that_version_0_4_stored_are_there(self):
        place = int(self.cell.get_attribute("id").removeprefix("cell-")) - 1
        key = f"examples/{FIRST.replace('.html', '.py')} {place} {self.code()}"
        for name in key, "logreg_scratch mine.py sigmoid":
            self.page.evaluate("key => localStorage.setItem(key, 'old = 1')", name)
        self.page.reload()
        self.expect_code("old = 1")
        self.visit("exercises.html")
        self.expect_code("old = 1", self.page.locator("#sigmoid .box"))

    def test_an_edit_follows_a_cell_that_has_moved_and_is_offered_if_the_cell_has_changed(self):
        source = f"examples/{FIRST.replace('.html', '.py')}"
        original = self.code(self.second)
        for key, code in [
            (f"{source} 99 {self.code()}", "moved = 1"),
            (f"{source} 3 {original}  # As it once was.", "changed = '<b>'"),
        ]:
            self.page.evaluate("([key, code]) => localStorage.setItem(key, code)", [key, code])
        for _ in range(2):
            self.page.reload()
            self.expect_code("moved = 1")
            self.expect_code(original, self.second)
            expect(self.page.locator(".earlier pre")).to_have_text("changed = '<b>'")
        self.page.get_by_text("Put it in the cell below").click()
        self.page.reload()
        self.expect_code("changed = '<b>'", self.second)
        self.assertEqual(self.page.locator(".earlier").count(), 0)


class Downloaded(EditorCase):
    """The default build. We play the CDN, with npm's files."""

    packed = False
    network = "absent"

    def answer(self, route):
        self.asked.append(route.request.url)
        for package, module in MODULES.items():
            address = f"{NPM_CDN}{package}@{VERSIONS[package]}/{module['file']}"
            if route.request.url == address and self.network != "absent":
                body = (Path(PYODIDE).parent / package / module["file"]).read_bytes()
                body += b" " if self.network == "alters" else b""
                route.fulfill(body=body, headers={"Access-Control-Allow-Origin": "*"})
                return
        route.abort()

    def test_it_comes_when_a_box_is_entered_and_takes_over_the_text_and_the_cursor(self):
        self.assertEqual(self.asked, [])
        for network in "absent", "alters":
            self.network = network
            self.write("x = 12")
            self.area().click()
            self.page.wait_for_function("Editor.loading === null")
            self.assertEqual(self.page.locator(".cm-editor").count(), 0)
        self.network = "sound"
        self.press("End", "ArrowLeft")
        self.area().dispatch_event("click")  # A real click would move the cursor.
        expect(self.cell.locator(".cm-content")).to_be_focused()
        self.page.keyboard.type(".")
        self.expect_code("x = 1.2")

    def test_the_plain_box_keeps_edits_and_its_undo_reaches_no_other_box(self):
        self.check_that_undo_stays_in_its_box()
        self.assertIn("finished = 1", self.page.evaluate(CODES))
        self.assertEqual(self.page.locator(".cm-editor").count(), 0)
