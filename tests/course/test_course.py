"""examples/course.py, run as a user runs it: on small made-up lessons, then on the real ones."""

import base64
import csv
import gzip
import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
import zipfile
from hashlib import sha256
from html import unescape
from pathlib import Path

from tests.helpers import EIGHT, ROOT
from tests.lessons.running import LESSONS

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

```python
import pandas
```

## Afterwards
"""
STARTER = '''"""The exercises."""

import math


def double(x):
    """1. Double a <number>.

    Use math.fsum(both), or `x * 2`.

        y = x / 0.5

    >>> double(2)
    4
    """
    raise NotImplementedError
'''


def words(html):
    return unescape(re.sub(r"<[^>]*>", "", html))


def outputs(page):
    return [words(text) for text in re.findall(r"<samp>(.*?)</samp>", page, re.DOTALL)]


def files(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }


def zipped_files(folder):
    """What the pages hand to Python."""
    script = (folder / "assets" / "runtime.js").read_text("utf-8")
    packed = re.search(r'"project.zip": {\s*"packed": "[^,]*,([^"]*)', script)[1]
    with zipfile.ZipFile(io.BytesIO(gzip.decompress(base64.b64decode(packed)))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def main_part(page):
    return page.partition("<main>")[2].partition("</main>")[0]


class MadeUpCourse(unittest.TestCase):
    """A project of the builder, the library, a small guide and a lesson or two."""

    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.project, self.out = self.home / "project", self.home / "class [1]" / "pages"
        shutil.copytree(ROOT / "examples" / "pages", self.project / "examples" / "pages")
        shutil.copy(ROOT / "examples" / "course.py", self.project / "examples")
        shutil.copytree(ROOT / "logreg_scratch", self.project / "logreg_scratch")
        self.write("data/penguins.csv", (ROOT / "data" / "penguins.csv").read_text("utf-8"))
        self.write("data/README.md", "# The tables\n")
        self.write("examples/README.md", "# The course\n")
        self.write("examples/exercises/README.md", "# The exercises\n")
        self.write("examples/exercises/starter.py", STARTER)
        self.write("logreg_scratch/README.md", GUIDE)
        self.write("logreg_scratch/REFERENCE.md", "# Reference\n")
        self.lesson("00_first", "print('one')")

    def write(self, name, text):
        path = self.project / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")

    def lesson(self, name, *cells, prose=""):
        comments = "".join(f"# {line}\n" for line in f"# {name}\n\n{prose}".split("\n"))
        code = "".join(f"\n{cell}\n" if "# %%" in cell else f"\n# %%\n{cell}\n" for cell in cells)
        self.write(f"examples/{name}.py", f"# %% [markdown]\n{comments}{code}")

    def course(self, *args):
        """Run the command. In place of opening a browser, it prints the address."""
        start = (
            "import sys, webbrowser; sys.path.insert(0, 'project/examples'); import course\n"
            "webbrowser.open = lambda address: print('Opened', address)\n"
            "course.main()"
        )
        environment = os.environ | {"TMPDIR": str(self.home)}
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
        self.assertNotIn("<script", main_part(page))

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

    def test_links_lead_to_pages_or_files_or_become_words(self):
        links = (
            "[Guide](../logreg_scratch/README.md#afterwards), [home](README.md), [here](#a), "
            "[tasks](exercises/README.md), [table](../data/penguins.csv), [gone](redraw.py), "
            "[web](https://example.org/a#b)."
        )
        self.lesson("00_first", prose=links)
        self.assertIn(
            '<p><a href="guide.html#afterwards">Guide</a>, <a href="index.html">home</a>, '
            '<a href="#a">here</a>, <a href="exercises.html">tasks</a>, '
            '<a href="data/penguins.csv">table</a>, gone, '
            '<a href="https://example.org/a#b">web</a>.</p>',
            self.build()["00_first"],
        )

    def test_a_module_or_a_folder_that_is_linked_gets_a_page(self):
        self.write("logreg_scratch/extra/deep.py", "DEPTH = 1 < 2\n")
        self.write("logreg_scratch/extra/other.py", "OTHER = 3\n")
        links = "[a](../logreg_scratch/extra/deep.py) and [b](../logreg_scratch/extra)"
        self.lesson("00_first", prose=links)
        pages = self.build()
        module, folder = re.findall(r'<a href="(.*?)\.html">[ab]<', pages["00_first"])
        self.assertIn("DEPTH = 1 < 2", words(pages[module]))
        self.assertRegex(words(pages[folder]), r"(?s)DEPTH = 1 < 2.*OTHER = 3")

    def test_a_lesson_or_a_file_that_prose_names_is_a_link(self):
        prose = (
            "Lesson 7, lessons 0 and 7, lesson 70, `lesson 7`, [lesson 7](README.md), "
            "`logreg_scratch/README.md`."
        )
        self.lesson("00_first", "print('lesson 7')", prose=prose)
        self.lesson("07_second")
        page = self.build()["00_first"]
        self.assertIn(
            '<p><a href="07_second.html">Lesson 7</a>, lessons 0 and <a href="07_second.html">7</a>'
            ', lesson 70, <code>lesson 7</code>, <a href="index.html">lesson 7</a>, '
            '<a href="guide.html"><code>logreg_scratch/README.md</code></a>.</p>',
            page,
        )
        self.assertEqual(outputs(page), ["lesson 7"])

    def test_a_chore_is_folded_and_its_output_is_not(self):
        self.lesson("00_first", '# %% tags=["hide-input"]\nprint(6 * 7)', "print(2 * 4)")
        page = self.build()["00_first"]
        unfolded = re.sub(r"(?s)<details.*?</details>", "", page)
        self.assertIn("print(6 * 7)", words(page))
        self.assertNotIn("print(6 * 7)", words(unfolded))
        self.assertIn("print(2 * 4)", words(unfolded))
        self.assertEqual(outputs(unfolded), ["42", "8"])

    def test_a_try_leads_to_its_line(self):
        tries = {
            "Set `RATE` to `2`.": ("1", "2"),
            "Change `9` to `8` in `max(RATE, 5)`.": ("2", "1"),
            "At the end, add `print(RATE > 1)`.": ("2", "2"),
        }
        prose = "".join(f"\n# **Try.** {words}\n#" for words in tries)
        cells = ["FIRST_RATE = 0\nRATE = 1", "max(RATE, 5)\nx = 99"]
        chore = '# %% tags=["hide-input"]\nmax(RATE, 5)'
        self.lesson("00_first", *cells, chore, f"# %% [markdown]{prose}")
        found = re.findall(r'href="#cell-(\d)" data-line="(\d)"', self.build()["00_first"])
        self.assertEqual(found, list(tries.values()))

    def test_the_syllabus_gives_the_order_and_the_cards(self):
        rows = "| [7. Seven](07_second.py) | Why? | |\n| [0. Zero](00_first.py) | How? | |\n"
        table = f"## Basics\n\nIn order.\n\n| Lesson | Question | |\n|---|---|---|\n{rows}"
        self.write("examples/README.md", f"# The course\n\n## Building\n\nRun it.\n\n{table}")
        self.lesson("03_unlisted")
        self.lesson("07_second")
        pages = self.build()
        front = main_part(pages["index"])
        self.assertRegex(words(front), r"(?s)Basics.*In order.*7. Seven Why.*0. Zero How.*03_unl")
        self.assertNotIn("Run it", front)
        self.assertIn('href="07_second.html">Start', front)
        self.assertIn('rel="next" href="00_first.html"', pages["07_second"])

    def test_an_exercise_has_its_docstring_as_prose_and_the_rest_as_code(self):
        page = self.build()["exercises"]
        self.assertIn("1. Double a &lt;number&gt;</h2>", page)
        self.assertIn("Use <code>math.fsum(both)</code>, or <code>x * 2</code>.", page)
        self.assertIn("<mfrac><mi>x</mi><mn>0.5</mn></mfrac>", page)
        boxes = re.findall(r'(?s)<div class="code">(.*?)</div>', page)
        code = ["import math", "def double(x):\n    raise NotImplementedError"]
        self.assertEqual([words(box) for box in boxes[:2]], code)

    def test_previous_next_and_contents(self):
        self.lesson("07_second", prose="## What's `p`?\n\n## Again\n\n## Again\n\n## Contents")
        pages = self.build()
        for name, turns in [
            ("index", {"next": "00_first"}),
            ("07_second", {"prev": "00_first", "next": "exercises"}),
            ("reference", {"prev": "guide"}),
        ]:
            found = re.findall(r'rel="(\w+)" href="(\w+)\.html"', pages[name])
            self.assertEqual(dict(found), turns)
        main = main_part(pages["07_second"])
        contents = pages["07_second"].partition('id="contents"')[2].partition("</nav>")[0]
        anchors = ["whats-p", "again", "again-1", "contents-1"]
        self.assertEqual(re.findall(r'<h2 id="(.*?)"', main), anchors)
        self.assertEqual(
            re.findall(r'href="#?([\w-]+)', contents),
            ["index", "00_first", "07_second", *anchors, "exercises", "guide", "reference"],
        )

    def test_the_guide_runs_what_it_can_and_shows_a_module_in_its_section(self):
        page = self.build()["guide"]
        self.assertEqual(outputs(page), ["42"])
        order = (
            r"(?s)1\. Loading.*def load_csv.*# Prints the rows\s+Not run.*Not run.*pandas.*After"
        )
        self.assertRegex(words(main_part(page)), order)


class Command(MadeUpCourse):
    def test_given_a_folder_it_writes_only_there_and_opens_nothing(self):
        before = files(self.home)
        printed = self.course("out").stdout
        changed = {name for name, _ in files(self.home).items() - before.items()}
        self.assertEqual({name.partition("/")[0] for name in changed}, {"out"})
        self.assertRegex(printed, r"1/5 index.*\n.*2/5 00_first.*\n.*3/5 exercises")
        self.assertIn((self.home / "out" / "index.html").as_uri(), printed)
        self.assertNotIn("Opened", printed)

    def test_given_none_it_opens_the_pages_in_a_folder_that_git_ignores(self):
        index = self.project / "build" / "course" / "index.html"
        self.assertIn(f"Opened {index.as_uri()}\n", self.course().stdout)
        self.assertIn("<h1>Logistic regression", index.read_text("utf-8"))
        self.assertIn("build/", (ROOT / ".gitignore").read_text("utf-8").split())

    def test_building_again_replaces_our_pages_and_keeps_everything_else(self):
        self.build()
        shutil.copy(self.out / "00_first.html", self.out / "my_copy.html")
        (self.out / "notes.html").write_bytes(b"\xff mine")
        (self.project / "examples" / "00_first.py").unlink()
        self.lesson("01_moved", "print('two')")
        self.assertEqual(self.course(self.out).returncode, 0)
        found = files(self.out)
        self.assertEqual([name for name in found if "00_first" in name], [])
        self.assertLessEqual({"01_moved.html", "examples/01_moved.py", "my_copy.html"}, set(found))
        self.assertEqual(found["notes.html"], b"\xff mine")
        self.assertIn(b"01_moved.html", found["index.html"])

    def test_a_users_own_page_or_an_edited_one_is_not_overwritten(self):
        guide = self.build()["guide"]
        for text in "<h1>My site</h1>", "", guide.replace("Loading", "Homework"):
            (self.out / "guide.html").write_text(text, "utf-8")
            self.assertRegex(self.refusal(), r"^error: .*guide\.html is not as course\.py wrote it")

    def test_an_edited_lesson_file_is_not_overwritten(self):
        self.build()
        (self.out / "examples" / "00_first.py").write_text("print('mine')")
        self.assertRegex(self.refusal(), r"^error: .*00_first\.py is not as course\.py wrote it")

    def test_the_project_itself_is_not_overwritten(self):
        self.out = self.project
        self.assertIn("is not as course.py wrote it", self.refusal())

    def test_pages_that_end_in_their_own_checksum_are_replaced(self):
        self.out.mkdir(parents=True)
        signature = sha256(b"index.html<h1>Old</h1>").hexdigest()
        page = f"<h1>Old</h1><!-- course.py {signature} -->\n"
        (self.out / "index.html").write_bytes(page.encode())
        self.assertNotIn("Old", self.build()["index"])

    def test_your_own_tables_and_hand_ins_are_not_handed_out(self):
        for name in "data/patients.csv", "examples/exercises/mine.py", "examples/marks.csv":
            self.write(name, "Private")
        self.build()
        handed_out = files(self.out) | zipped_files(self.out)
        self.assertEqual([name for name in handed_out if handed_out[name] == b"Private"], [])

    def test_a_teachers_tables_are_packed_and_read_by_their_names(self):
        for name in "week 3.csv", "<b>.csv":
            self.write(f"private/{name}", "x,y\n1,0\n")
        self.lesson("00_first", "import pathlib; print(pathlib.Path('week 3.csv').read_text())")
        tables = [part for path in self.project.glob("private/*") for part in ("--data", path)]
        self.assertEqual(self.course(self.out, *tables).stderr, "")
        for found in files(self.out), zipped_files(self.out):
            self.assertEqual([found["week 3.csv"], found["<b>.csv"]], [b"x,y\n1,0\n"] * 2)
        page = (self.out / "00_first.html").read_text("utf-8")
        self.assertEqual(outputs(page), ["x,y\n1,0"])
        self.assertIn('href="%3Cb%3E.csv">&lt;b&gt;.csv<', page)

    def test_tables_that_cannot_be_packed(self):
        self.write("index.html", "x,y")
        self.write("penguins.csv", "x,y")
        self.write("large.csv", "x" * 10_000_001)
        for names, message in [
            (["none.csv"], "There is no file"),
            (["data"], "There is no file"),
            (["index.html"], "could be taken for part of the course"),
            (["penguins.csv", "data/penguins.csv"], "Two tables are called penguins.csv"),
            (["large.csv"], "is over 10 MB"),
        ]:
            tables = [part for name in names for part in ("--data", self.project / name)]
            self.assertRegex(self.course(self.out, *tables).stderr, f"^error: .*{message}")
            self.assertFalse(self.out.exists())

    def test_no_solution_leaves_out_the_file_and_the_links_even_after_a_build_with_them(self):
        for name in "solution.py", "README.md":
            shutil.copy(ROOT / "examples" / "exercises" / name, self.project / "examples/exercises")
        self.assertIn("our solution", self.build()["exercises"])
        self.assertEqual(self.course(self.out, "--no-solution").stderr, "")
        for name, content in (files(self.out) | zipped_files(self.out)).items():
            self.assertNotIn("solution", name)
            if name.endswith((".html", ".md")):
                link = r'href="[^"#]*solution|\]\(solution|our solution'
                self.assertEqual(re.findall(link, content.decode()), [], name)

    def test_a_folder_that_is_not_the_tested_pyodide(self):
        for message in "There is no file", "is not the file of Pyodide":
            done = self.course(self.out, "--pyodide", self.project / "pyodide")
            self.assertRegex(done.stderr, rf"^error: .*{message}.*npm install pyodide@\d")
            self.assertFalse(self.out.exists())
            self.write("pyodide/pyodide.mjs", "// Another version")

    @unittest.skipIf(os.name == "nt", "Making a link needs a privilege.")
    def test_nothing_is_written_through_a_link(self):
        self.out.mkdir(parents=True)
        (self.out / "index.html").symlink_to(self.home / "elsewhere.html")
        self.assertRegex(self.refusal(), r"^error: .*index\.html")
        (self.out / "index.html").unlink()
        (self.out / "assets").symlink_to(self.project)
        self.assertRegex(self.refusal(), r"^error: .*assets")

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
    """Built once, from a copy of the project."""

    @classmethod
    def setUpClass(cls):
        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        for name in "examples", "logreg_scratch", "data":
            shutil.copytree(ROOT / name, cls.home / name)
        cls.before = files(cls.home)
        command = [sys.executable, "-S", "-E", "examples/course.py", "out"]
        done = subprocess.run(command, cwd=cls.home, capture_output=True, text=True)
        if done.returncode or done.stderr:
            raise AssertionError(done.stderr)
        cls.files = files(cls.home / "out")
        cls.pages = {name: cls.files[name].decode() for name in cls.files if name.endswith(".html")}

    def test_a_page_for_each_lesson_with_its_output_pictures_and_answers(self):
        for lesson in LESSONS:
            with self.subTest(lesson.name):
                source, page = lesson.read_text("utf-8"), self.pages[f"{lesson.stem}.html"]
                self.assertTrue(outputs(page))
                self.assertEqual(page.count('<figure class="picture">'), source.count(".show("))
                self.assertEqual(page.count("Go to the code"), source.count("**Try"))
                unfolded = re.sub(r"(?s)<details.*?</details>", "", page)
                self.assertFalse("hide-input" in source and "sys.path" in unfolded)
                self.assertEqual(page.count("<details><summary>Answer"), source.count("<details>"))

    def test_the_front_page_and_lesson_16_lead_to_the_page_for_your_own_table(self):
        for name in "index.html", "16_a_whole_assignment.html":
            self.assertIn('href="your_data.html"', main_part(self.pages[name]))

    def test_each_module_is_whole_and_in_its_section(self):
        sections = re.split(r"<h[23] ", self.pages["guide.html"])
        for number, name in enumerate(EIGHT, 1):
            [section] = [text for text in sections if text.startswith(f'id="{number}-')]
            self.assertIn(
                (ROOT / "logreg_scratch" / f"{name}.py").read_text("utf-8"), words(section)
            )

    def test_every_link_leads_somewhere_in_the_folder(self):
        for name, page in self.pages.items():
            for target, anchor in re.findall(r' (?:href|src)="(?!\w+:)([^"#]*)#?([^"]*)"', page):
                with self.subTest(f"{name}: {target}#{anchor}"):
                    self.assertIn(target or name, list(self.files))
                    self.assertTrue(not anchor or f'id="{anchor}"' in self.pages[target or name])

    def test_no_prose_names_a_file_of_the_project_that_the_folder_lacks(self):
        lacking = {Path(name).name for name in self.before} | {"pyproject.toml"}
        lacking -= {Path(name).name for name in self.files}
        lacking.remove("course.py")  # A teacher who is told of it has the whole project.
        for name, page in self.pages.items():
            if '<body class="listing"' not in page:
                named = set(re.findall(r"[\w-]+\.\w+", words(main_part(page))))
                self.assertEqual(named & lacking, set(), name)

    def test_a_lesson_runs_from_the_folder(self):
        command = [sys.executable, "-B", "-S", f"examples/{LESSONS[0].name}"]
        pictures = {"LESSON_PICTURES": self.enterContext(tempfile.TemporaryDirectory())}
        printed = subprocess.check_output(
            command, cwd=self.home / "out", env=os.environ | pictures, text=True
        )
        self.assertIn(outputs(self.pages[f"{LESSONS[0].stem}.html"])[0], printed)

    def test_no_lesson_writes_outside_the_folder(self):
        changed = {name for name, _ in files(self.home).items() - self.before.items()}
        self.assertEqual(changed, {f"out/{name}" for name in self.files})

    def test_small_and_fit_to_hand_out(self):
        everything = b"".join(self.files.values())
        self.assertLess(len(everything), 15_000_000)
        for folder in self.home, Path(tempfile.gettempdir(), tempfile.gettempprefix()):
            self.assertFalse(bytes(folder) in everything, "A page names the builder's folder.")

    def test_no_page_file_or_zip_holds_a_row_of_the_pima_table(self):
        table = ROOT / "data" / "pima-indians-diabetes.csv"
        if not table.exists():
            self.skipTest("There is no table to compare with.")
        _, *rows = csv.reader(table.read_text("utf-8").splitlines())
        starts = {tuple(map(float, row[:6])) for row in rows}
        for name, content in (self.files | zipped_files(self.home / "out")).items():
            text = words(content.decode()) if name in self.pages else content.decode()
            numbers = [float(number) for number in re.findall(r"\d+(?:\.\d+)?", text)]
            runs = {tuple(numbers[k : k + 6]) for k in range(len(numbers))}
            self.assertEqual(runs & starts, set(), name)
