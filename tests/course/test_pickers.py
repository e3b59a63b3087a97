"""The pickers of your_data.html, and the cell that they write."""

import re
import tempfile
from contextlib import chdir
from html import unescape
from pathlib import Path
from unittest import TestCase

from examples.pages.live.report import choose, set_words

CELL = """\
FILE = "a.csv"  # \u03a3 stays.
LABEL = None
POSITIVE = None
COLUMNS = None
OPTIONS = {}
NEW_FILE = None"""
TABLE = "id,rank,town,y\n" + "".join(f"{k},{k % 3},{'ab'[k % 2]},{k % 5 // 3}\n" for k in range(40))


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


class Pickers(TestCase):
    def setUp(self):
        self.enterContext(chdir(self.enterContext(tempfile.TemporaryDirectory())))
        Path("a.csv").write_text(TABLE, "utf-8")

    def pick(self, *actions, code=CELL):
        """What the cell then assigns, and the pickers."""
        written, drawn = choose(code, list(actions), ["a.csv"])
        self.code, settings = written["code"], {}
        exec(self.code, {}, settings)
        return settings, drawn["html"]

    def test_the_columns_and_the_classes_are_shown_and_an_identifier_is_not_ticked(self):
        _, html = self.pick()
        self.assertRegex(words(html), r"0 \(24\) 1 \(16\) 40 rows.* id identifier 0 0 1 2 3 4 rank")
        self.assertIn("town categories 0 a b a b a y the label", words(html))
        self.assertEqual(re.findall(r'value="(\w+)"[^>]* checked', html), ["rank", "town"])

    def test_any_name_is_written_as_python_and_stays_text(self):
        name = "<i>'\"\\ \u03a3"
        Path("a.csv").write_text(
            TABLE.replace("town", '"' + name.replace('"', '""') + '"'), "utf-8"
        )
        settings, html = self.pick(["label", name], ["set", "POSITIVE", "a"])
        self.assertEqual((settings["LABEL"], settings["POSITIVE"]), (name, "a"))
        self.assertTrue(self.code.startswith('FILE = "a.csv"  # \u03a3 stays.\n'))
        self.assertNotIn("<i>", html)

    def test_a_new_label_is_no_longer_a_feature_and_a_long_list_can_be_replaced(self):
        many = ["set", "COLUMNS", [f"column {k}" for k in range(40)]]
        settings, _ = self.pick(many, ["set", "COLUMNS", ["rank", "town"]], ["label", "town"])
        self.assertEqual(settings["COLUMNS"], ["rank"])
        self.assertEqual(len(self.code.split("\n")), 6)

    def test_another_file_starts_afresh_and_the_same_file_does_not(self):
        for name, label in ("a.csv", "town"), ("b.csv", None):
            settings, html = self.pick(["label", "town"], ["file", name])
            self.assertEqual(settings["LABEL"], label)
        self.assertIn("b.csv is not open in this page", html)

    def test_numbers_become_categories_and_numbers_again(self):
        self.assertEqual(self.pick(["text", "rank", True])[0]["OPTIONS"], {"text": ["rank"]})
        self.assertEqual(self.pick(["text", "rank", False], code=self.code)[0]["OPTIONS"], {})

    def test_a_column_that_is_refused_can_still_be_left_out(self):
        Path("a.csv").write_text(TABLE.replace("\n7,1,", "\n7,about 1,"), "utf-8")
        _, html = self.pick()
        self.assertRegex(html, r'(?s)output error.*about 1.*type="checkbox" value="rank"')
        self.assertNotIn("output error", self.pick(["set", "COLUMNS", ["town"]])[1])

    def test_a_cell_that_is_not_plain_is_left_alone(self):
        for code in "FILE = 'a' + '.csv'", "FILE = (", "OPTIONS = 3":
            [news] = choose(code, [["label", "y"]], [])
            self.assertIn("need plain values", news["html"])


class Words(TestCase):
    def test_markdown_is_set_a_link_finds_its_page_and_a_tag_stays_text(self):
        [news] = set_words(["**a** <b> [c](08_thresholds.py)"])
        html = '<p><strong>a</strong> &lt;b&gt; <a href="08_thresholds.html">c</a></p>'
        self.assertEqual(news["htmls"], [html])
