"""your_data.html in Chromium: from a reader's file to a report."""

import csv
import random
import re
import subprocess
import sys

from playwright.sync_api import expect

from tests.helpers import ROOT
from tests.peers.running import RunningCase

DROP = """text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], 'dropped.csv'));
    const drop = new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true});
    document.querySelector('#cell-2 .cm-content').dispatchEvent(drop);
}"""
ORDER = "pageParts().map(({words, code}) => words ?? code)"


def table(n_rows=120, classes=("no", "yes"), town="Malm\u00f6"):
    """A label that depends on a number with gaps, a text and a code. It is not the last column."""
    draw = random.Random(1)
    lines = ["hours,town,result,rank,noise"]
    for k in range(n_rows):
        hours, rank = round(draw.uniform(0, 10), 1), draw.choice([1, 2, 3])
        level = hours / 10 + draw.gauss(0, 0.3) + 0.2 * (rank == 2)
        label = classes[max(0, min(len(classes) - 1, int(level * len(classes))))]
        place = draw.choice([town, "<b>Lund</b>"])
        lines.append(f"{'' if k == 7 else hours},{place},{label},{rank},{draw.random():.3f}")
    return "\n".join(lines) + "\n"


class ReportCase(RunningCase):
    def setUp(self):
        super().setUp()
        self.visit("your_data.html")
        self.pickers = self.page.locator("#pickers")

    def pick(self, name, words):
        self.pickers.get_by_label(name, exact=True).select_option(label=words)
        self.wait()

    def open(self, content):
        path = self.file("mine.csv", content)
        self.choose("#table-file", path)
        self.pick("Label to predict", "result")
        return path

    def report(self):
        self.page.click("#make-report")
        self.assertEqual(self.wait(), "Done.")
        self.assertEqual(self.page.locator(".error, .old").count(), 0)
        return "\n".join(self.page.locator(".results").all_text_contents())

    def check_against_the_command(self, report, *arguments):
        command = [sys.executable, "-m", "logreg_scratch", *arguments]
        printed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
        self.assertIn(re.search("Folds: (.*)", printed)[1], report)
        self.assertRegex(report, "Log loss +" + re.search(r"Mean log loss: (\S+)", printed)[1])
        self.assertIn(re.search(r"(?s)\nterm .*?\n\n", printed)[0], report)


class Reports(ReportCase):
    def test_choices_become_code_and_the_figures_are_the_commands(self):
        path = self.open(table())
        self.pickers.get_by_label("Positive class").select_option(value='"no"')
        self.pickers.get_by_role("checkbox", name="noise").uncheck()
        self.pick("Take rank as", "categories")
        self.assertIn("COLUMNS = ['hours', 'town', 'rank']", self.code())
        report = self.report()
        self.assertIn("<b>Lund</b>", report)
        self.assertEqual(self.page.get_by_text("Lund", exact=True).count(), 0)
        self.assertEqual(self.page.locator(".results svg").count(), 4)
        flags = "--label result --positive no --features hours,town,rank --text rank"
        self.check_against_the_command(report, path, *flags.split())

        code = self.code()
        self.page.reload()
        self.expect_code(code)
        expect(self.pickers.get_by_label("Label to predict")).to_have_value('"result"')
        self.assertEqual(self.report(), report)

    def test_three_classes_and_predictions_for_a_second_file(self):
        path = self.open(table(classes=("a", "b", "c")))
        new = self.file(
            "new.csv", "hours,town,rank,noise\n0,Malm\u00f6,1,0.5\n10,Malm\u00f6,2,0.5\n"
        )
        self.choose("#new-file", new)
        report = self.report()
        self.assertIn("The ROC curve needs two classes", report)
        self.check_against_the_command(report, path, "--label", "result")
        saved = self.downloaded(self.page.get_by_text("Download new-predictions.csv"))
        _, low, high = csv.reader(saved.read_text("utf-8-sig").splitlines())
        self.assertTrue("a" in low and "c" in high)

    def test_a_refusal_is_mended_in_the_page(self):
        self.choose("#table-file", self.file("mine.csv", table().encode("cp1252")))
        expect(self.pickers.locator(".error")).to_contain_text("not UTF-8")
        self.pickers.get_by_role("button", name="Use encoding='cp1252'").click()
        self.pick("Label to predict", "result")
        self.assertIn("Malm\u00f6", self.report())

    def test_a_file_that_is_dropped_even_on_an_editor_and_then_a_bundled_table(self):
        expect(self.area()).to_be_attached()
        self.page.evaluate(DROP, table())
        expect(self.pickers).to_contain_text("120 rows")
        self.assertTrue(self.code().startswith("FILE = 'dropped.csv'\nLABEL = None\n"))
        self.assertEqual(self.page.locator(".results svg:visible").count(), 0)  # Not the penguins'.
        self.pick("Table", "data/breast-cancer-wisconsin.csv")
        expect(self.pickers).to_contain_text("569 rows")

    def test_the_pickers_follow_an_edit_by_hand(self):
        self.run_code(self.code().replace('"sex"', '"species"'))
        expect(self.pickers).to_contain_text("Its classes: Adelie (152)")

    def test_run_is_not_lost_while_the_pickers_have_python(self):
        self.write(self.code() + "\nprint(6 * 7)")
        self.page.reload()
        self.page.wait_for_selector("body.busy")
        self.cell.locator(".main").click()
        expect(self.cell.locator(".results")).to_have_text("42")

    def test_a_long_fit_shows_its_progress_and_can_be_stopped(self):
        self.open(table(n_rows=30_000))
        self.page.click("#make-report")
        self.page.wait_for_function(
            r"/cell \d+… Cross-validating, fold \d/.test(statusBar.textContent)"
        )
        self.page.click("#status button")
        self.assertIn("Stopped in cell", self.wait())


class Arranging(ReportCase):
    def press(self, block, words):
        block.locator(".arranging").get_by_text(words, exact=True).click()

    def test_cells_are_added_moved_and_deleted_and_a_reload_keeps_it_all(self):
        built = self.page.evaluate(ORDER)
        self.press(self.cell, "Add code")
        added = self.page.locator("[id^=code-]")
        self.assertEqual(self.run_code("print(LABEL)", added), "sex")
        self.press(added, "Up")
        added.locator(".main").click()
        self.wait()
        expect(added.locator(".error")).to_contain_text("NameError")
        self.press(added, "Down")

        self.press(added, "Add words")
        words = self.page.locator("[id^=text-]")
        self.write("My **finding** <b>", words)
        words.get_by_text("Done").click()
        expect(words.locator("strong")).to_have_text("finding")
        last = self.page.locator("[id^=cell-]").last
        self.press(last, "Delete")

        place = built.index(self.code(self.page.locator("#cell-2"))) + 1
        expected = [*built[:place], "print(LABEL)", "My **finding** <b>", *built[place:-1]]
        self.assertEqual(self.page.evaluate(ORDER), expected)
        self.page.reload()
        self.assertEqual(self.page.evaluate(ORDER), expected)
        expect(words.locator(".set strong")).to_have_text("finding")
        self.wait()
        self.assertNotIn("There is no NEW_FILE", self.from_the_menu("results").read_text("utf-8"))
        self.assertIn("# My **finding** <b>\n", self.from_the_menu("script").read_text("utf-8"))
        last.get_by_text("Bring back").click()
        self.assertEqual(self.page.evaluate(ORDER), [*expected, built[-1]])

    def test_another_tab_gets_an_added_cell(self):
        other = self.context.new_page()
        other.goto(self.page.url)
        self.press(self.cell, "Add code")
        self.write("mine = 1", self.page.locator("[id^=code-]"))
        other.wait_for_function(f"{ORDER}.includes('mine = 1')")
