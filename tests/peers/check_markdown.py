"""The course's Markdown comes out as markdown-it-py has it, and its cells as jupytext has them."""

import re
import unittest
from html.parser import HTMLParser

import jupytext
from markdown_it import MarkdownIt

from examples.pages.cells import read_cells
from examples.pages.markdown import render
from examples.pages.project import CREDITS, EXERCISES, GUIDE, LESSONS, REFERENCE

PEER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PEER.add_render_rule("softbreak", lambda *_: " ")


class Outline(HTMLParser):
    """Tags, addresses and text. Colouring is left out, and so is spacing that no reader sees."""

    def __init__(self, html):
        super().__init__()
        self.items, self.text = [], ""
        self.feed(html)
        self.close()
        self.add("end")

    def add(self, tag, *attributes):
        if "pre" in self.items[-2:]:
            self.items.append(("text", self.text))
        elif self.text.strip("\n"):
            self.items.append(("text", self.text.replace("\n", " ")))
        self.items += [tag, *attributes]
        self.text = ""

    def handle_starttag(self, tag, attrs):
        if tag != "span":
            self.add(tag, *(pair for pair in attrs if pair[0] not in ("class", "tabindex")))

    def handle_endtag(self, tag):
        if tag not in ("span", "img"):
            self.add(f"/{tag}")

    def handle_data(self, data):
        self.text += data


def outlines(text):
    """Formulas are set in our own way, so they are compared as plain code."""
    text = text.replace("```text", "```").replace("e^", "e")
    return Outline(render(text)).items, Outline(PEER.render(text)).items


class Markdown(unittest.TestCase):
    def test_every_piece_that_is_built(self):
        self.assertTrue(LESSONS)
        for source in *LESSONS, CREDITS, EXERCISES, GUIDE, REFERENCE:
            for cell in read_cells(source):
                with self.subTest(source=source.name, start=cell.prose.strip()[:50]):
                    self.assertEqual(*outlines(cell.prose))

    def test_what_we_might_write_next(self):
        for text in [
            "**`a * b`** and *`c`*, **bold with *italics* inside**, *a **b** c*",
            "2 * 3 * 4, 2 ** 3, a_b_c, x < y & z > 'w', \"q\"",
            r"\*not stressed\*, \$5, `a\*b`",
            "[`a[0]` and **b**](c.md#d), [0, 1] (not a link), ![a < b](c.svg)",
            "Words\n```sh\n# a\n\n  b\n```\nMore words",
            "| | a |\n|---|---|\n| `b \\| c` | |",
            "* a\n  b\n* c\n\nThen\n\n1. d\n   e\n2. f",
            "<details><summary>Answer</summary>\n\n- a\n\n```python\nb = '<'\n```\n\n</details>",
        ]:
            with self.subTest(text):
                self.assertEqual(*outlines(text))

    def test_markdown_that_the_builder_lacks_would_be_noticed(self):
        for text in ["> a", "_a_", "- a\n  - b", "- a\n\n- b", "3. a", "a\n- b", "<b>a</b>", "---"]:
            with self.subTest(text):
                self.assertNotEqual(*outlines(text))

    def test_the_cells_are_those_of_the_notebook(self):
        for lesson in LESSONS:
            with self.subTest(lesson.name):
                cells = jupytext.read(lesson).cells
                ours = read_cells(lesson)
                prose = [cell.prose for cell in ours]
                self.assertEqual(
                    [(cell.code.strip(), cell.is_chore) for cell in ours if cell.code],
                    [
                        (cell.source.strip(), "hide-input" in cell.metadata.get("tags", []))
                        for cell in cells
                        if cell.cell_type == "code"
                    ],
                )
                self.assertEqual(
                    re.sub(r"\n{3,}", "\n\n", "\n\n".join(prose)).strip(),
                    "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown"),
                )
