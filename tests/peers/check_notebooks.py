"""Each lesson, converted by jupytext, runs in a real kernel with its pictures inline."""

import os
import tempfile
import unittest
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

import jupytext
from nbclient import NotebookClient

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"


class Notebooks(unittest.TestCase):
    def check(self, pattern, folder, library=""):
        """Start each kernel in `folder`. A `library` on the path stands for an installed one."""
        lessons = sorted(EXAMPLES.glob(f"{pattern}_*.py"))
        self.assertTrue(lessons)
        for lesson in lessons:
            with self.subTest(lesson.name), mock.patch.dict(os.environ, PYTHONPATH=library):
                notebook = jupytext.read(lesson)
                self.assertEqual(notebook.cells[0].cell_type, "markdown")
                self.assertIn("<details>", notebook.cells[-1].source)
                NotebookClient(notebook, timeout=120, kernel_name="python3").execute(cwd=folder)

                outputs = [out for cell in notebook.cells for out in cell.get("outputs", [])]
                shown = [out.data for out in outputs if "data" in out]
                pictures = [data["image/svg+xml"] for data in shown if "image/svg+xml" in data]
                sliders = [data for data in shown if 'type="range"' in data.get("text/html", "")]
                source = lesson.read_text("utf-8")
                self.assertEqual(len(pictures) + len(sliders), source.count(".show("))
                self.assertEqual(len(sliders), source.count("plot_sliders("))
                for picture in pictures:
                    ElementTree.fromstring(picture)
                self.assertEqual([out.text for out in outputs if out.get("name") == "stderr"], [])
                printed = "".join(out.get("text", "") for out in outputs)
                self.assertNotIn("Picture (", printed)
                self.assertEqual("stand-in" in printed, bool(library) and "13" in lesson.name)

    def test_started_in_the_examples_folder(self):
        self.check("[0-9][0-9]", str(EXAMPLES))

    # All the lessons find the library in one way. Only 2, 6 and 13 read arguments or a file.

    def test_started_in_the_project_folder(self):
        self.check("02", str(ROOT))
        self.check("06", str(ROOT))
        self.check("13", str(ROOT))

    def test_copied_elsewhere(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        self.check("02", folder, library=str(ROOT))
        self.check("06", folder, library=str(ROOT))
        self.check("13", folder, library=str(ROOT))

    def test_the_report_on_your_own_table_copied_elsewhere(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        self.enterContext(mock.patch.dict(os.environ, PYTHONPATH=str(ROOT)))
        notebook = jupytext.read(EXAMPLES / "your_data.py")
        NotebookClient(notebook, timeout=120, kernel_name="python3").execute(cwd=folder)
        outputs = [out for cell in notebook.cells for out in cell.get("outputs", [])]
        self.assertEqual(sum("image/svg+xml" in out.get("data", {}) for out in outputs), 4)
        self.assertIn("333 rows", "".join(out.get("text", "") for out in outputs))
        self.assertEqual(os.listdir(folder), [])
