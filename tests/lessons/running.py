"""Run a lesson as it stands, or with the edit that one of its Trys describes."""

import io
import os
import re
import sys
import tempfile
from contextlib import redirect_stdout
from pathlib import Path
from types import SimpleNamespace
from unittest import mock
from xml.etree import ElementTree

from examples.redraw import still
from tests.helpers import ROOT, Case

EXAMPLES = ROOT / "examples"
LESSONS = sorted(EXAMPLES.glob("[0-9][0-9]_*.py"))
EDIT = re.compile(r"(Set|Change|Remove the line|At the end, add) `(.+?)`(?: to `(.+?)`)?")


def prose(source):
    return " ".join(line[2:].strip() for line in source.splitlines() if line.startswith("# "))


def tries(source):
    """Each Try, with its answer."""
    return re.findall(r"\*\*Try\.\*\*(.*?)</details>", prose(source))


def edited(source, verb, code, new):
    """Do as a Try says. What it names must be in the code exactly once."""
    if verb == "At the end, add":
        return f"{source}\n{code}\n"
    pattern, replacement = {
        "Set": (rf"^{re.escape(code)} = .*", lambda _: f"{code} = {new}"),
        "Change": (rf"^([^#\n]*){re.escape(code)}", lambda match: match[1] + new),
        "Remove the line": (rf"^{re.escape(code)}\n", ""),
    }[verb]
    source, count = re.subn(pattern, replacement, source, flags=re.MULTILINE)
    assert count == 1, f"{code} is in the code {count} times"
    return source


def cells(source):
    """Each cell's first line after the # %%, and the rest of it."""
    return re.findall(r"^# %% ?(.*)\n((?:(?!# %%).*\n)*)", source, re.MULTILINE)


def words_in(picture):
    svg = picture if isinstance(picture, str) else picture._repr_svg_()
    return [text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")]


class Example(Case):
    def setUp(self):
        super().setUp()
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(mock.patch.dict(os.environ, LESSON_PICTURES=str(self.folder)))
        self.enterContext(mock.patch("sys.path", sys.path.copy()))

    def script(self, start, *args, edits=(), **names):
        """Run a file, perhaps with some edits, and give its variables and what it printed."""
        [path] = EXAMPLES.glob(f"{start}*.py")
        source = path.read_text("utf-8")
        self.prose = prose(source)
        for edit in edits:
            source = edited(source, *edit)
        names = {"__file__": str(path)} | names
        with mock.patch("sys.argv", ["", *args]), redirect_stdout(io.StringIO()) as out:
            exec(compile(source, path, "exec"), names)
        return SimpleNamespace(**names, printed=out.getvalue())

    def lesson(self, start):
        """Run a lesson as it stands. Its picture in the syllabus must be up to date."""
        result = self.script(start)
        syllabus = (EXAMPLES / "README.md").read_text("utf-8")
        [name] = re.findall(rf"\({start}_.*\(pictures/(\w+)\.svg\)", syllabus)
        self.assertEqual(self.drawn(name), self.drawn(name, EXAMPLES / "pictures"))
        for file in self.folder.iterdir():
            self.assertIn(str(file), result.printed)
        size = sum(file.stat().st_size for file in self.folder.iterdir())
        self.assertLess(size, 400_000)
        return result

    def attempt(self, start, number, n_edits=1):
        """Run a lesson with the first edits that a Try names. `says` then looks only in the Try."""
        [path] = EXAMPLES.glob(f"{start}*.py")
        words = tries(path.read_text("utf-8"))[number - 1]
        result = self.script(start, edits=EDIT.findall(words)[:n_edits])
        self.prose = words
        return result

    def drawn(self, name, folder=None):
        """The words in a saved picture, or in the frame at which saved sliders start."""
        return words_in(still(folder or self.folder, name))

    def says(self, *phrases):
        """The last lesson's prose holds these phrases, which are built from computed figures."""
        for phrase in phrases:
            self.assertTrue(phrase in self.prose, f"The lesson does not say: {phrase}")

    def ascending(self, *values):
        self.assertEqual(list(values), sorted(set(values)))
