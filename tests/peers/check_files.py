"""Files into a page and work out of it, and what a packed folder holds. In Chromium."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock

import nbformat
from nbclient import NotebookClient
from playwright.sync_api import expect

from examples.pages.editor import MODULES
from tests.helpers import ROOT
from tests.lessons.running import LESSONS
from tests.peers.handout import PYODIDE, handout
from tests.peers.running import FIRST, RunningCase

TABLE = "hours,passed\n1,no\n2,yes\n3,no\n4,yes\n"
READ = "import logreg_scratch as lr\nprint(len(lr.load_csv('mine.csv')))"


class FilesIn(RunningCase):
    def setUp(self):
        super().setUp()
        self.visit(FIRST)

    def test_a_missing_file_says_how_and_then_outlasts_stop_and_a_reload(self):
        self.assertIn("FileNotFoundError", self.run_code(READ))
        with self.page.expect_file_chooser() as asked:
            self.cell.get_by_text("Open a file").click()
        asked.value.set_files(self.file("mine.csv", TABLE))
        expect(self.page.locator("#status")).to_contain_text("Opened mine.csv")
        self.assertEqual(self.run_code(READ), "4")
        self.page.reload()
        self.assertEqual(self.run_code(READ), "4")

        self.choose("#reader-file", self.file("mine.csv", TABLE + "5,yes\n"))
        expect(self.cell.locator(".refresh")).to_be_visible()
        self.assertEqual(self.run_code(READ), "5")

    def test_a_file_over_the_limit_is_refused_without_starting_python(self):
        said = self.choose("#reader-file", self.file("mine.csv", b"1" * 10_000_001))
        self.assertRegex(said, "mine.csv is 10.1 MB.* 10 MB at most")
        self.assertEqual(self.page.workers, [])

    def test_a_browser_that_keeps_no_files_says_so_and_still_reads_them(self):
        self.page.add_init_script("indexedDB.open = () => { throw new Error() }")
        self.page.reload()
        self.assertIn("will not keep it", self.choose("#reader-file", self.file("mine.csv", TABLE)))
        self.assertEqual(self.run_code(READ), "4")

    def test_the_exercises_read_a_file_too(self):
        self.visit("exercises.html")
        self.choose("#reader-file", self.file("mine.csv", TABLE))
        self.assertEqual(self.run_code(READ, self.page.locator("#experiments .box")), "4")

    def test_clear_leaves_nothing_of_this_page_and_all_of_another(self):
        original = self.code()
        self.write("first = 1")
        self.cell.get_by_text("Reset").click()
        self.write("second = 2")
        self.choose("#reader-file", self.file("mine.csv", TABLE))
        self.page.evaluate("localStorage.setItem('logreg_scratch mine.py sigmoid', 'kept')")
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.click("header [popovertarget=files-menu]")
        expect(self.page.locator("#files-menu")).to_contain_text("a download is the safe copy")
        with self.page.expect_event("load"):
            self.page.get_by_text("Clear this page").click()
        self.expect_code(original)
        self.assertEqual(self.page.evaluate("Object.values(localStorage)"), ["kept"])
        self.assertIn("FileNotFoundError", self.run_code(READ))


class WorkOut(RunningCase):
    def on_a_desktop(self, script):
        """What it prints, away from the course, with the library on the path as if installed."""
        environment = os.environ | {"PYTHONPATH": str(ROOT)}
        command = [sys.executable, "-W", "ignore", script.name]
        return subprocess.check_output(command, cwd=script.parent, env=environment, text=True)

    def test_a_file_that_the_code_writes_is_offered_whole(self):
        self.visit(FIRST)
        self.run_code("open('a <b>.bin', 'wb').write(bytes(range(256)) * 20_000);")
        saved = self.downloaded(self.cell.get_by_text("Download a <b>.bin"))
        self.assertEqual(saved.read_bytes(), bytes(range(256)) * 20_000)

    def test_every_page_runs_as_a_script(self):
        for name in [*(lesson.stem for lesson in LESSONS), "your_data", "guide", "reference"]:
            with self.subTest(name):
                self.visit(f"{name}.html")
                script = self.from_the_menu("script")
                self.assertEqual(script.name, f"{name}.py")
                printed = self.on_a_desktop(script)
                self.assertNotIn("stand-in", printed)
                shutil.rmtree(script.parent)

    def test_a_download_has_the_edits_and_the_words_and_runs_in_a_kernel(self):
        self.visit(FIRST)
        self.write(self.code() + "\nprint(6 * 7, '\\n# %%')")
        self.assertIn("42 \n", self.on_a_desktop(self.from_the_menu("script")))
        path = self.from_the_menu("notebook")
        notebook = nbformat.read(path, as_version=4)
        nbformat.validate(notebook)
        self.assertTrue(notebook.cells[0].source.startswith("# 0. Why not a straight line?"))
        with mock.patch.dict(os.environ, PYTHONPATH=str(ROOT)):
            NotebookClient(notebook, timeout=300).execute(cwd=str(path.parent))
        outputs = [out for cell in notebook.cells for out in cell.get("outputs", [])]
        self.assertIn("42 \n", "".join(out.get("text", "") for out in outputs))

    def test_saved_results_are_one_file_with_live_sliders_and_nothing_out_of_date(self):
        self.visit(FIRST)
        self.run_code(self.code() + "\nprint('<b>', 6 * 7)")
        self.assertIn("has not been run", self.from_the_menu("results").read_text("utf-8"))
        self.cell.get_by_text("Run all").click()
        self.wait()
        saved = self.from_the_menu("results")
        loaded = []
        self.page.on("request", lambda request: loaded.append(request.url))
        self.page.goto(saved.as_uri())
        self.assertEqual(loaded, [saved.as_uri()])
        expect(self.cell).to_contain_text("print('<b>', 6 * 7)<b> 42")
        expect(self.cell.locator(".code")).to_have_css("border-top-style", "solid")
        self.page.locator("input[type=range]").last.press("End")
        expect(self.page.locator("svg").last).to_contain_text("60 hours")
        self.assertEqual(self.page.locator("button, a[href$='.html']").count(), 0)


class Packing(RunningCase):
    def test_the_notice_holds_the_licences_texts(self):
        notice = (handout(packed=True) / "PYODIDE-NOTICE.txt").read_text("utf-8")
        for package in MODULES:
            self.assertIn((Path(PYODIDE).parent / package / "LICENSE").read_text("utf-8"), notice)
        for words in [
            "Mozilla Public License Version 2.0",
            "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2",
            "Emscripten authors",
            "Stefan Krah",  # libmpdec
            "Expat maintainers",
            "Anthony Green",  # libffi
            "Meta Platforms",  # Zstandard
            "Rich Felker",  # musl
        ]:
            self.assertIn(words, notice)

    def test_pyodide_alone_with_a_teachers_table_and_no_solution(self):
        alone = shutil.copytree(PYODIDE, self.home / "node_modules" / "pyodide")
        table = self.file("mine.csv", TABLE)
        folder = handout("--pyodide", alone, "--data", table, "--no-solution", packed=False)
        self.packed = False  # It may ask for the editor, which it will not get.
        self.page.goto((folder / "your_data.html").as_uri())
        self.page.get_by_label("Table", exact=True).select_option(label="mine.csv")
        self.wait()
        expect(self.page.locator("#pickers")).to_contain_text("4 rows")
        self.page.goto((folder / "exercises.html").as_uri())
        sigmoid = "import math\ndef sigmoid(z):\n    return 0.5 + math.tanh(z / 2) / 2"
        self.assertEqual(self.run_code(sigmoid, self.page.locator("#sigmoid .box")), "Right")
        self.assertEqual([address for address in self.asked if "pyodide" in address], [])
