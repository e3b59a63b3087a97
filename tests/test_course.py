"""examples/course.py, run as a user runs it: on small made-up lessons, then on the real ones."""

import csv
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from html import unescape
from pathlib import Path

from examples.pages.highlight import code_block
from examples.pages.markdown import render

from .helpers import EIGHT, ROOT
from .lessons import LESSONS

GUIDE = """# The guide

| | Module |
|---|---|
| 1 | [loading.py](loading.py) |

### 1. Loading

```python
hours = 6
```

```python
print(hours * 7)
```

```python
print(load_pima())  # Prints the rows
```

## Afterwards
"""


def words(html):
    return unescape(re.sub(r"<[^>]*>", "", html))


def outputs(page):
    return [unescape(text) for text in re.findall(r"<samp>(.*?)</samp>", page, re.DOTALL)]


def files(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }


class Markup(unittest.TestCase):
    """peers/check_markdown.py compares far more, with markdown-it-py."""

    def test_markdown(self):
        for text, html in [
            ("## A `b`", "<h2>A <code>b</code></h2>"),
            ("a **b\nc** *d*\n\ne", "<p>a <strong>b c</strong> <em>d</em></p>\n<p>e</p>"),
            ("2 * 3 * 4, `*a* [b](c)`", "<p>2 * 3 * 4, <code>*a* [b](c)</code></p>"),
            ("- a\n  b\n- [c](d)", '<ul><li>a b</li>\n<li><a href="d">c</a></li></ul>'),
            ("1. a", "<ol><li>a</li></ol>"),
            ("```text\n# a\n\n<b>\n```", '<pre tabindex="0"><code># a\n\n&lt;b&gt;\n</code></pre>'),
            ("<script>a & b", "<p>&lt;script&gt;a &amp; b</p>"),
            ('![a"b](c)', '<p><img src="c" alt="a&quot;b"></p>'),
        ]:
            with self.subTest(text):
                self.assertEqual(render(text), html)

    def test_highlighting(self):
        code = 'def f(b1):  # if "a"\n    """<b>\n    # \\""""\n    return f\'#{b1}\', 1.5e-3\n'
        html = code_block(code)
        marked = re.findall(r'<span class="(\w+)">(.*?)</span>', html, re.DOTALL)
        self.assertEqual(words(html), code)
        self.assertEqual(
            [(kind, unescape(text)) for kind, text in marked],
            [
                ("keyword", "def"),
                ("defined", "f"),
                ("comment", '# if "a"'),
                ("string", '"""<b>\n    # \\""""'),
                ("keyword", "return"),
                ("string", "f'#{b1}'"),
                ("number", "1.5e-3"),
            ],
        )


class MadeUpCourse(unittest.TestCase):
    """A project of the builder, a small guide and a lesson or two. The library is the real one."""

    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.project, self.out = self.home / "project", self.home / "class [1]" / "pages"
        shutil.copytree(ROOT / "examples" / "pages", self.project / "examples" / "pages")
        shutil.copy(ROOT / "examples" / "course.py", self.project / "examples")
        self.write("examples/README.md", "# The course\n")
        self.write("logreg_scratch/README.md", GUIDE)
        self.write("logreg_scratch/loading.py", "def load_csv(): ...\n")
        self.lesson("00_first", "print('one')")

    def write(self, name, text):
        path = self.project / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")

    def lesson(self, name, *cells, prose=""):
        comments = "".join(f"# {line}\n" for line in f"# {name}\n\n{prose}".split("\n"))
        code = "".join(f"\n# %%\n{cell}\n" for cell in cells)
        self.write(f"examples/{name}.py", f"# %% [markdown]\n{comments}{code}")

    def course(self, *args):
        """Run the command. In place of opening a browser, it prints the address."""
        start = (
            "import sys, webbrowser; sys.path.insert(0, 'project/examples'); import course\n"
            "webbrowser.open = lambda address: print('Opened', address)\n"
            "course.main()"
        )
        environment = os.environ | {"PYTHONPATH": str(ROOT), "TMPDIR": str(self.home)}
        command = [sys.executable, "-c", start, *args]
        return subprocess.run(
            command, cwd=self.home, env=environment, capture_output=True, text=True
        )

    def build(self):
        done = self.course(self.out)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return {path.stem: path.read_text("utf-8") for path in self.out.glob("*.html")}

    def refusal(self):
        """The message of a build that fails, and so changes nothing."""
        before = files(self.home)
        done = self.course(self.out)
        self.assertEqual(done.returncode, 1)
        self.assertEqual(files(self.home), before)
        return done.stderr


class Pages(MadeUpCourse):
    def test_cells_share_their_names_and_lessons_do_not(self):
        self.lesson("00_first", "x = 6", "print(x * 7)", "print('  indented')")
        self.lesson("01_second", "import sys; print('x' in globals(), sys.argv[1:])")
        pages = self.build()
        self.assertEqual(outputs(pages["00_first"]), ["42", "  indented"])
        self.assertEqual(outputs(pages["01_second"]), ["False []"])

    def test_output_stays_text(self):
        printed = "</samp><script>alert('\u03a3 & {x}')</script>"
        self.lesson("00_first", f"print({printed!r})", prose="<script>")
        page = self.build()["00_first"]
        self.assertEqual(outputs(page), [printed])
        self.assertNotIn("<script", page)

    def test_pictures_and_fragments_stand_where_they_were_shown(self):
        chart = "lr.plot_curves({'a': [(0, 0), (1, 1)]}, 'Rising', 'x', 'y')"
        knob = "class Knob:\n    def _repr_html_(self):\n        return '<input type=range>'"
        shown = f"print('a'); {chart}.show('a'); print('b'); display(Knob()); print('c')"
        self.lesson("00_first", "import logreg_scratch as lr", knob, shown)
        page = self.build()["00_first"]
        self.assertEqual(outputs(page), ["a", "b", "c"])
        self.assertRegex(page, r"(?s)<samp>a.*<svg.*Rising.*<samp>b.*<input type=range>.*<samp>c")
        self.assertEqual([name for name in files(self.home) if name.endswith(".svg")], [])

    def test_a_warning_is_shown_without_its_path_and_a_filter_lasts_for_one_lesson(self):
        self.lesson("00_first", "from warnings import *; simplefilter('ignore')", "warn('Gaps')")
        self.lesson("01_second", "from warnings import *; warn('Gaps')")
        pages = self.build()
        self.assertEqual(outputs(pages["00_first"]), [])
        self.assertEqual(outputs(pages["01_second"]), ["UserWarning: Gaps"])

    def test_links_lead_to_pages_or_become_words(self):
        links = (
            "[Guide](../logreg_scratch/README.md#afterwards), [home](README.md), "
            "[module](../logreg_scratch/loading.py), [here](#a), [tasks](exercises/README.md), "
            "[redraw.py](redraw.py), [web](https://example.org/a#b)."
        )
        self.lesson("00_first", prose=links)
        self.assertIn(
            '<p><a href="guide.html#afterwards">Guide</a>, <a href="index.html">home</a>, '
            '<a href="guide.html#loading.py">module</a>, <a href="00_first.html#a">here</a>, '
            "tasks (<code>examples/exercises/README.md</code>), redraw.py, web.</p>",
            self.build()["00_first"],
        )

    def test_previous_next_and_contents(self):
        self.lesson("07_second", prose="## What's `p`?\n\n## Again\n\n## Again\n\n## Contents")
        pages = self.build()
        for name, turns in [
            ("index", {"next": "00_first"}),
            ("07_second", {"prev": "00_first", "next": "guide"}),
            ("guide", {"prev": "07_second"}),
        ]:
            found = re.findall(r'rel="(\w+)" href="(\w+)\.html"', pages[name])
            self.assertEqual(dict(found), turns)
        main, contents = pages["07_second"].split('id="contents"')
        anchors = ["whats-p", "again", "again-1", "contents-1"]
        self.assertEqual(re.findall(r'<h2 id="(.*?)"', main), anchors)
        self.assertEqual(
            re.findall(r'href="#?([\w-]+)', contents),
            ["index", "00_first", "07_second", *anchors, "guide"],
        )

    def test_the_guide_runs_all_but_pima_and_shows_a_module_in_its_section(self):
        page = self.build()["guide"]
        self.assertEqual(outputs(page), ["42"])
        order = r"(?s)1\. Loading.*# Prints the rows\s+Not run.*def load_csv\(\).*Afterwards"
        self.assertRegex(words(page.partition("</main>")[0]), order)


class Command(MadeUpCourse):
    def test_given_a_folder_it_writes_only_there_and_opens_nothing(self):
        before = files(self.home)
        printed = self.course("out").stdout
        new = {f"out/{name}.html" for name in ("index", "00_first", "guide")}
        self.assertEqual({name for name, _ in files(self.home).items() - before.items()}, new)
        self.assertRegex(printed, r"1/3 index.*\n.*2/3 00_first.*\n.*3/3 guide")
        self.assertIn((self.home / "out" / "index.html").as_uri(), printed)
        self.assertNotIn("Opened", printed)

    def test_given_none_it_opens_the_pages_in_a_folder_that_git_ignores(self):
        index = self.project / "build" / "course" / "index.html"
        self.assertIn(f"Opened {index.as_uri()}\n", self.course().stdout)
        self.assertIn("<h1>The course</h1>", index.read_text("utf-8"))
        self.assertIn("build/", (ROOT / ".gitignore").read_text("utf-8").split())

    def test_building_again_replaces_our_pages_and_keeps_everything_else(self):
        self.build()
        shutil.copy(self.out / "00_first.html", self.out / "my_copy.html")
        (self.out / "notes.html").write_bytes(b"\xff mine")
        (self.project / "examples" / "00_first.py").unlink()
        self.lesson("01_moved", "print('two')")
        self.assertEqual(self.course(self.out).returncode, 0)
        found = files(self.out)
        names = ["01_moved", "guide", "index", "my_copy", "notes"]
        self.assertEqual(sorted(found), [f"{name}.html" for name in names])
        self.assertEqual(found["notes.html"], b"\xff mine")
        self.assertIn(b"01_moved.html", found["index.html"])

    def test_a_users_own_page_or_an_edited_one_is_not_overwritten(self):
        guide = self.build()["guide"]
        for text in "<h1>My site</h1>", "", guide.replace("Loading", "Homework"):
            (self.out / "guide.html").write_text(text, "utf-8")
            self.assertRegex(self.refusal(), r"^error: .*guide\.html is not as course\.py wrote it")

    @unittest.skipIf(os.name == "nt", "Making a link needs a privilege.")
    def test_nothing_is_written_through_a_link(self):
        self.out.mkdir(parents=True)
        (self.out / "index.html").symlink_to(self.home / "elsewhere.html")
        self.assertRegex(self.refusal(), r"^error: .*index\.html")

    def test_a_file_in_place_of_the_folder(self):
        self.out = self.project / "examples" / "README.md"
        self.assertRegex(self.refusal(), r"^error: Cannot write the pages in .*README\.md")

    def test_a_lesson_that_fails_is_named_and_the_old_pages_stay(self):
        self.build()
        for code, message in [
            ("1 / 0", r'(?s)01_bad\.py", line 10.*ZeroDivisionError'),
            ("def (", r'(?s)01_bad\.py", line 10.*SyntaxError'),
            ("raise SystemExit('No file')", "No file"),
        ]:
            with self.subTest(code):
                self.lesson("01_bad", "x = 1", code)
                said = self.refusal()
                self.assertRegex(said, message)
                self.assertRegex(said, r"error: examples.01_bad\.py failed")

    def test_a_module_without_a_section(self):
        self.write("logreg_scratch/README.md", GUIDE.replace("### 1. ", "### "))
        self.assertIn("no section '### 1.' in which to show loading.py", self.refusal())


class RealCourse(unittest.TestCase):
    """Built once, from a copy of the project that lacks the Pima table."""

    @classmethod
    def setUpClass(cls):
        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        for name in "examples", "logreg_scratch", "data":
            shutil.copytree(ROOT / name, cls.home / name, ignore=shutil.ignore_patterns("pima-*"))
        cls.before = files(cls.home)
        command = [sys.executable, "-S", "-E", "examples/course.py", "out"]
        done = subprocess.run(command, cwd=cls.home, capture_output=True, text=True)
        if done.returncode or done.stderr:
            raise AssertionError(done.stderr)
        cls.pages = {name: page.decode() for name, page in files(cls.home / "out").items()}

    def test_a_page_for_each_lesson_with_its_output_pictures_and_answers(self):
        self.assertEqual(len(self.pages), len(LESSONS) + 2)
        for lesson in LESSONS:
            with self.subTest(lesson.name):
                source, page = lesson.read_text("utf-8"), self.pages[f"{lesson.stem}.html"]
                self.assertTrue(outputs(page))
                self.assertEqual(page.count('<figure class="picture">'), source.count(".show("))
                self.assertEqual(page.count("<details><summary>Answer"), source.count("<details>"))

    def test_each_module_is_whole_and_in_its_section(self):
        sections = re.split(r"<h[23] ", self.pages["guide.html"])
        for number, name in enumerate(EIGHT, 1):
            [section] = [text for text in sections if text.startswith(f'id="{number}-')]
            self.assertIn(
                (ROOT / "logreg_scratch" / f"{name}.py").read_text("utf-8"), words(section)
            )

    def test_every_link_leads_somewhere_in_the_folder(self):
        for name, page in self.pages.items():
            for target, anchor in re.findall(r' (?:href|src)="(?!data:)([^"#]*)#?([^"]*)"', page):
                with self.subTest(f"{name}: {target}#{anchor}"):
                    self.assertIn(target or name, list(self.pages))
                    self.assertTrue(not anchor or f'id="{anchor}"' in self.pages[target or name])

    def test_no_lesson_writes_outside_the_folder(self):
        changed = {name for name, _ in files(self.home).items() - self.before.items()}
        self.assertEqual(changed, {f"out/{name}" for name in self.pages})

    def test_small_and_fit_to_hand_out(self):
        everything = "".join(self.pages.values())
        self.assertLess(len(everything.encode()), 10_000_000)
        self.assertFalse(self.home.name in everything, "A page names the builder's folder.")

    def test_no_page_holds_a_row_of_the_pima_table(self):
        table = ROOT / "data" / "pima-indians-diabetes.csv"
        if not table.exists():
            self.skipTest("There is no table to compare with.")
        _, *rows = csv.reader(table.read_text("utf-8").splitlines())
        starts = {tuple(map(float, row[:6])) for row in rows}
        for name, page in self.pages.items():
            numbers = [float(text) for text in re.findall(r"\d+(?:\.\d+)?", words(page))]
            runs = {tuple(numbers[k : k + 6]) for k in range(len(numbers))}
            self.assertEqual(runs & starts, set(), name)
