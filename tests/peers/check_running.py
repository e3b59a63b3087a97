"""Running code in the pages, in Chromium and from file://. No request leaves this machine."""

import re
import subprocess
import sys
import threading
from functools import partial
from http.server import (
    BaseHTTPRequestHandler,
    HTTPServer,
    SimpleHTTPRequestHandler,
    ThreadingHTTPServer,
)
from pathlib import Path

from playwright.sync_api import expect

from examples.pages.runtime import CDN, INTEGRITY
from tests.lessons.running import EXAMPLES, LESSONS
from tests.peers.handout import PYODIDE, handout
from tests.peers.running import CODES, FIRST, RESULTS, RunningCase

EXERCISES = EXAMPLES / "exercises"
CELL_WITH = "code => allCells().find(cell => cell.editor.code.includes(code)).element.id"
# From now on, each worker runs this script before its own.
WORKER_WITH = """fault => {
    const Real = Worker;
    window.Worker = function (address, options) {
        const script = `${fault};\\n${atob(address.split(',')[1])}`;
        return new Real(`data:text/javascript,${encodeURIComponent(script)}`, options);
    };
}"""
SIGMOID = "import math\ndef sigmoid(z):\n    return 0.5 + math.tanh(z / 2) / 2  # \u0141ukasz"


class Lessons(RunningCase):
    def test_every_page_gives_the_output_and_the_pictures_that_it_was_built_with(self):
        for name in [*(lesson.stem for lesson in LESSONS), "your_data", "guide", "reference"]:
            with self.subTest(name):
                self.visit(f"{name}.html")
                built = self.page.evaluate(RESULTS)
                self.page.evaluate(
                    "document.querySelectorAll('.results *').forEach(part => part.isBuilt = true)"
                )
                self.cell.get_by_text("Run all").click()
                self.assertEqual(self.wait(), "Done.")
                self.assertFalse(
                    self.page.locator(".results *").evaluate_all(
                        "all => all.some(part => part.isBuilt)"
                    )
                )
                for number, (got, expected) in enumerate(
                    zip(self.page.evaluate(RESULTS), built), 1
                ):
                    self.assertEqual(got.split("\n"), expected.split("\n"), f"Cell {number}")

    def test_edit_fail_stop_and_reset(self):
        self.visit(FIRST)
        built = self.page.evaluate(RESULTS)
        self.assertEqual(self.run_code("print('<b>\u03a3</b>')"), "<b>\u03a3</b>")
        expect(self.page.locator(".old:not(:empty)").first).to_be_visible()
        self.assertRegex(
            self.run_code("import logreg_scratch as lr\nlr.load_csv('none.csv')"),
            r"^Cell \d+, line 2\n    lr.load_csv\('none.csv'\)\n\w+Error: .*\nThe page sees",
        )
        self.assertIn("RecursionError", self.run_code("def f(): f()\nf()"))

        self.write("while True: print('more')")
        self.cell.locator(".main").click()
        expect(self.page.locator("#status")).to_contain_text("Running")
        self.cell.get_by_role("button", name="Stop").click()
        self.assertIn("Stopped", self.wait())
        self.assertEqual(self.run_code("print(6 * 7)"), "42")

        self.cell.get_by_text("Reset").click()
        self.assertEqual(self.page.evaluate(RESULTS), built)
        self.assertEqual(self.page.locator(".old").count(), 0)

    def test_an_edit_redraws_the_picture_under_it_and_marks_later_results_as_old(self):
        self.visit(FIRST)
        cell = self.page.locator(".cell:has(> .code):has(+ .cell > .chore)").first
        self.write(self.code(cell) + "\npass", cell)
        drawing = cell.locator("+ .cell .refresh")
        expect(drawing).to_be_visible()
        cell.locator(".main").click()
        self.assertIn("further down", self.wait())
        expect(drawing).to_be_hidden()
        self.page.locator(".refresh:visible").last.click()
        self.assertEqual(self.wait(), "Done.")
        self.assertEqual(self.page.locator(".refresh:visible").count(), 0)

    def test_stop_while_python_starts_and_then_a_slider_that_was_drawn_here(self):
        self.visit(FIRST)
        self.cell.locator(".main").click()
        self.page.locator("#status button").click()
        self.assertIn("Stopped", self.wait())
        chart = "lr.plot_curves({'a': [(0, 0), (1, 1)]}, f'Setting {k}', 'x', 'y')"
        self.run_code(
            f"import logreg_scratch as lr\nlr.plot_sliders(lambda k: {chart}, k=[1, 2, 3]).show()"
        )
        self.cell.locator("input").press("End")
        expect(self.cell.locator("svg")).to_contain_text("Setting 3")

    def test_each_try_leads_to_an_editor_and_back(self):
        for lesson in LESSONS:
            self.visit(f"{lesson.stem}.html")
            for link in self.page.get_by_text("Go to the code").all():
                with self.subTest(lesson.name):
                    link.click()
                    cell = self.page.locator(link.get_attribute("href"))
                    expect(self.area(cell)).to_be_focused()
                    expect(cell.locator(".marked")).to_be_in_viewport()
                    cell.get_by_text("Back to the answer").click()
                    expect(link).to_be_in_viewport()


class WhatHappened(RunningCase):
    def setUp(self):
        super().setUp()
        self.visit(FIRST)
        self.cells = self.page.locator(".cell:has(> .code)")

    def test_a_folded_cells_error_shows_with_the_readers_line_and_blocks_no_later_cell(self):
        cell = self.page.locator(f"#{self.page.evaluate(CELL_WITH, 'HER_LABEL = 1')}")
        original = self.code(cell)
        self.run_code(original.replace("HER_LABEL = 1", "HER_LABLE = 0"), cell)
        self.assertIn("stopped with an error, at line", self.wait())
        expect(cell.locator(".marked")).to_have_text("HER_LABLE = 0")
        expect(self.page.locator(".error")).to_contain_text("Did you mean: 'HER_LABLE'")
        expect(self.page.locator(".error")).to_be_in_viewport()

        self.run_code("HER_LABEL = 1\ndef refit(hours):\n    return 1 / 0", cell)
        self.assertRegex(self.wait(), r"at line 3 of cell \d")
        cell.scroll_into_view_if_needed()
        expect(cell.locator(".marked")).to_have_text("    return 1 / 0")
        self.run_code(original, cell)
        self.assertEqual(self.page.locator(".marked, .error").count(), 0)

        self.write("students = None")  # The picture under this cell fails.
        self.assertEqual(self.run_code("print(6 * 7)", self.cells.nth(1)), "42")
        expect(self.cell.locator("+ .cell .error")).to_contain_text("TypeError")

    def test_the_running_cell_is_named_and_has_stop_and_what_it_printed_stays(self):
        self.write("print('so far', end='')\nwhile True: pass")
        later = self.cells.nth(2)
        for _ in range(2):
            later.locator(".main").click()
            expect(self.cell.get_by_role("button", name="Stop")).to_be_attached()
            expect(self.cell.locator(".results")).to_have_text("so far")
            expect(self.page.locator("#status")).to_contain_text("Running cell 2")
            self.assertEqual(later.get_by_role("button", name="Stop").count(), 0)
            self.page.click("#status button")
            self.assertIn("Stopped in cell 2", self.wait())
            expect(self.cell.locator(".results")).to_have_text("so farStopped before its end.")

    def test_a_bare_last_line_is_shown(self):
        fit = "lr.LogisticRegression().fit([[1], [2], [3], [4]], [0, 1, 0, 1]).summary()"
        self.run_code(f"students = []\n{fit}")
        expect(self.cell.locator(".results table")).to_contain_text("Intercept")

    def test_a_double_click_runs(self):
        self.write("students = []\n6 * 7")
        self.cell.locator(".main").dblclick(delay=100)
        self.assertNotIn("Stopped", self.wait())
        expect(self.cell.locator(".results")).to_have_text("42")

    def test_run_leaves_a_slider_where_it_was(self):
        slider = self.page.locator(".results input[type=range]").last
        slider.press("End")
        cell = self.page.locator(f"#{self.page.evaluate(CELL_WITH, 'HER_LABEL = 1')}")
        before = self.page.locator(".results svg").last.text_content()
        self.run_code(self.code(cell).replace("HER_LABEL = 1", "HER_LABEL = 0"), cell)
        after = self.page.locator(".results svg").last.text_content()
        self.assertNotEqual(after, before)
        self.assertIn("60 hours", after)
        expect(slider).to_have_attribute("aria-valuetext", "60")

    def test_the_status_covers_only_the_top_bar(self):
        for width in 390, 1280:
            self.page.set_viewport_size({"width": width, "height": 700})
            self.run_code(f"{self.code()}\nprint({width})")
            self.assertIn("further down", self.wait())
            status, bar = (self.page.locator(s).bounding_box() for s in ("#status", "header"))
            self.assertLessEqual(status["y"] + status["height"], bar["y"] + bar["height"] + 1)

    def test_if_webassembly_cannot_start_the_page_says_so(self):
        for fault in [
            "delete self.WebAssembly",
            "WebAssembly.instantiateStreaming = async () => { throw new Error('No memory') }",
        ]:
            with self.subTest(fault):
                self.page.reload()
                self.page.evaluate(WORKER_WITH, fault)
                self.cell.locator(".main").click()
                self.assertRegex(self.wait(), "cannot start.*Chrome, Edge, Firefox or Safari")


class OnAWebServer(RunningCase):
    """The folder lies under a sub-path, as on GitHub Pages."""

    policy = None

    def setUp(self):
        super().setUp()
        (self.home / "owner").mkdir()
        (self.home / "owner" / "the course").symlink_to(handout(packed=True))
        case = self

        class Site(SimpleHTTPRequestHandler):
            def end_headers(self):
                if case.policy:
                    self.send_header("Content-Security-Policy", case.policy)
                super().end_headers()

            def log_request(self, code, size=None):
                if code not in (200, 304):
                    case.errors.append(f"{code} {self.path}")

        site = partial(Site, directory=self.home)
        server = self.enterContext(ThreadingHTTPServer(("127.0.0.1", 0), site))
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.shutdown)
        self.site = f"http://127.0.0.1:{server.server_port}/owner/the%20course/"
        self.context.route(re.compile(f"^{re.escape(self.site)}"), lambda route: route.continue_())
        self.cell = self.page.locator(".cell:has(> .code)").first

    def test_links_the_editor_python_and_saving_all_work(self):
        self.page.goto(self.site)
        self.page.click(".start a")
        self.page.wait_for_url(self.site + FIRST)
        self.assertEqual(self.run_code("print(6 * 7)"), "42")
        self.assertIn("<samp>42</samp>", self.from_the_menu("results").read_text("utf-8"))
        self.assertEqual(self.page.locator("#no-scripts").count(), 0)

    def test_a_strict_content_policy_is_named_as_the_cause(self):
        for self.policy in [
            "default-src 'self' 'unsafe-inline' data:; script-src 'self'",
            "default-src 'self' 'unsafe-inline'; img-src data:",
            "default-src 'self' 'unsafe-inline' data: blob:",  # This forbids only WebAssembly.
        ]:
            with self.subTest(self.policy):
                self.page.goto(self.site + FIRST)
                self.cell.locator(".main").click()
                self.assertIn("content policy", self.wait())

    def test_a_preview_that_allows_no_scripts_says_so(self):
        self.policy = "script-src 'none'"
        self.page.goto(self.site + FIRST)
        expect(self.page.get_by_text("scripts are not running")).to_be_visible()


class Exercises(RunningCase):
    def setUp(self):
        super().setUp()
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.visit("exercises.html")
        self.box = self.page.locator("#sigmoid .box")

    def open(self, path):
        self.page.set_input_files("#file", path)
        self.page.wait_for_function("!document.querySelector('#file').value")

    def download(self):
        with self.page.expect_download() as started:
            self.page.get_by_text("Download mine.py").first.click()
        self.assertEqual(started.value.suggested_filename, "mine.py")
        started.value.save_as(self.home / "mine.py")
        return self.home / "mine.py"

    def test_verdicts_and_work_that_survives_a_loop_and_a_reload(self):
        mirrored = self.run_code(SIGMOID.replace("+", "-"), self.box)
        self.assertRegex(mirrored, r"(?s)^Not right.*sigmoid mirrored")
        self.assertEqual(self.run_code(SIGMOID, self.box), "Right")
        failed = self.run_code("def sigmoid(z):\n    return z / 0", self.box)
        line = int(re.search(r'mine.py", line (\d+)', failed)[1])
        self.assertEqual(self.download().read_text().split("\n")[line - 1], "    return z / 0")

        endless = "def sigmoid(z):\n    while True: pass"
        self.assertIn("endless loop", self.run_code(endless, self.box))
        self.box.locator(".main").click()
        self.page.locator("#status button").click()
        self.assertIn("Stopped", self.wait())
        self.page.reload()
        self.expect_code(endless, self.box)

    def test_the_solution_meets_the_penguins_and_is_handed_in(self):
        self.open(EXERCISES / "solution.py")
        self.page.locator("#finale .main").click()
        self.wait()
        self.assertEqual(self.page.locator(".progress .right").count(), 11)
        command = [sys.executable, EXERCISES / "check.py", self.download()]
        printed = subprocess.check_output(command, text=True)
        self.assertEqual(self.page.text_content("#finale .results"), printed.rstrip())
        self.assertIn("10 of 10", printed)

    def test_a_download_opens_as_it_was(self):
        self.write(f"def helper(): pass\n\n{SIGMOID}", self.box)
        codes = self.page.evaluate(CODES)
        mine = self.download()
        self.box.get_by_text("Reset").click()
        self.assertNotEqual(self.page.evaluate(CODES), codes)
        mine.write_bytes(b"\xef\xbb\xbf" + mine.read_bytes().replace(b"\n", b"\r\n"))
        self.open(mine)
        self.assertEqual(self.page.evaluate(CODES), codes)

    def test_no_line_of_a_copy_of_the_starter_is_lost(self):
        self.open(EXERCISES / "starter.py")
        starter = (EXERCISES / "starter.py").read_text("utf-8")
        self.assertEqual("\n".join(self.page.evaluate(CODES)).split(), starter.split())

    def test_a_file_that_is_not_the_exercises_replaces_nothing(self):
        self.write(SIGMOID, self.box)
        for content in b"def sigmoid(z): '\xff'", b'{"cells": []}', b"":
            (self.home / "other.py").write_bytes(content)
            self.open(self.home / "other.py")
            self.assertIn("was not opened", self.wait())
        self.expect_code(SIGMOID, self.box)

    def test_two_tabs_share_one_piece_of_work(self):
        other = self.context.new_page()
        other.goto(self.page.url)
        other.fill("#sigmoid .cm-content", SIGMOID)
        self.expect_code(SIGMOID, self.box)

    def test_a_browser_that_keeps_nothing_says_so(self):
        self.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error() } }")
        self.write(SIGMOID, self.box)
        self.assertIn("not keeping your work", self.wait())


class Downloading(RunningCase):
    """The default build. We play the CDN, with npm's files, and refuse every other request."""

    packed = False
    network = "sound"

    def answer(self, route):
        if "pyodide" in route.request.url or "127.0.0.1" in route.request.url:  # Not the editor.
            self.asked.append(route.request.url)
        name = route.request.url.removeprefix(CDN)
        if name not in INTEGRITY or self.network == "absent":
            route.abort()
            return
        body = Path(PYODIDE, name).read_bytes()
        if self.network == f"alters {name}":
            body += b" "
        route.fulfill(body=body, headers={"Access-Control-Allow-Origin": "*"})

    def test_nothing_loads_until_run_and_then_only_the_five_files(self):
        loaded = []
        self.page.on("request", lambda request: loaded.append(request.url))
        self.visit(FIRST)
        self.write("pass")
        self.assertEqual([url for url in loaded if re.search("runtime|pyodide", url)], [])
        self.assertEqual(self.run_code("print(6 * 7)"), "42")
        self.assertCountEqual(self.asked, [CDN + name for name in INTEGRITY])

    def test_no_network_or_an_altered_file_is_told_and_nothing_runs(self):
        self.visit(FIRST)
        for network in "absent", *(f"alters {name}" for name in INTEGRITY):
            with self.subTest(network):
                self.network = network
                self.assertNotEqual(self.run_code("print(6 * 7)"), "42")
                self.assertRegex(self.wait(), "could not be downloaded.*no network")
                self.assertEqual(self.page.workers, [])
        self.network = "sound"
        self.assertEqual(self.run_code("print(6 * 7)"), "42")

    def test_these_checks_catch_a_workers_requests_too(self):
        reached = []

        class Witness(BaseHTTPRequestHandler):
            def do_GET(self):
                reached.append(self.path)

        server = self.enterContext(HTTPServer(("127.0.0.1", 0), Witness))
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.shutdown)
        address = f"http://127.0.0.1:{server.server_port}/"
        self.visit(FIRST)
        worker = f"data:text/javascript,fetch('{address}').catch(() => postMessage(0))"
        self.page.evaluate(
            "url => new Promise(end => new Worker(url, {type: 'module'}).onmessage = () => end())",
            worker,
        )
        self.assertEqual((self.asked, reached), ([address], []))
