"""The scripts in examples/ run, and the lessons keep to their form."""

import ast
import re
import subprocess
import sys

import logreg_scratch as lr
from tests.helpers import EIGHT, ROOT, Case
from tests.lessons import test_lessons
from tests.lessons.running import EDIT, EXAMPLES, LESSONS, Example, cells, tries


class Scripts(Example):
    def test_from_another_folder_with_nothing_installed(self):
        for name, expected in [
            ("pima_diabetes.py", r"(?s)Fold 5.*Mean accuracy: 7[67]\.\d\d%.*65\.10%.*Probability"),
            ("13_sentiment.py", r"(?s)160 sentences.*Picture"),
        ]:
            words = [sys.executable, "-S", "-E", "-B", EXAMPLES / name]
            done = subprocess.run(words, cwd=self.folder, capture_output=True, text=True)
            self.assertRegex(done.stdout, expected)
            self.assertEqual(done.stderr, "")

    def test_published_results(self):
        r = self.script("published")
        ten = [0.299, 0.146, 0.085, 0.220, 0.247, 0.955, 0.862, 0.972, 0.999, 0.905]
        self.close(r.chances, ten, 0, 5e-4)
        self.close(
            r.coefficients, [-0.8596443546618897, 1.5223825112460005, -2.218700210565016], 1e-12
        )
        self.close(r.scores, [73.856, 78.431, 81.699, 75.817, 75.817], 0, 5e-4)
        self.assertTrue(min(r.splits) < 78.5 < max(r.splits))


class Form(Case):
    def test_each_lesson_is_a_notebook_in_the_syllabus_with_an_answer_to_every_try(self):
        syllabus = (EXAMPLES / "README.md").read_text("utf-8")
        for path in LESSONS:
            with self.subTest(path.name):
                source = path.read_text("utf-8")
                self.assertIn(f"({path.name})", syllabus)
                self.assertTrue(source.startswith(f"# %% [markdown]\n# # {int(path.name[:2])}. "))
                marks = re.findall(r"\*\*Try\.\*\*|</?details>", source)
                expected = ["**Try.**", "<details>", "</details>"] * max(1, len(marks) // 3)
                self.assertEqual(marks, expected)

    def test_lessons_use_only_documented_names(self):
        guide = (ROOT / "logreg_scratch" / "README.md").read_text("utf-8")
        for path in [*LESSONS, EXAMPLES / "your_data.py"]:
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                if isinstance(node, ast.Import):
                    for alias in node.names:
                        if (alias.name, alias.asname) != ("logreg_scratch", "lr"):
                            self.assertIn(alias.name, sys.stdlib_module_names, path.name)
                elif (
                    isinstance(node, ast.ImportFrom) and node.module not in sys.stdlib_module_names
                ):
                    self.assertIn(node.module, [f"logreg_scratch.{m}" for m in EIGHT], path.name)
                    for alias in node.names:
                        self.assertTrue(f"`{alias.name}`" in guide, f"{path.name}: {alias.name}")
                elif isinstance(node, ast.Attribute):
                    self.assertFalse(node.attr.startswith("_"), f"{path.name}: {node.attr}")
                    if getattr(node.value, "id", None) == "lr":
                        self.assertIn(node.attr, lr.__all__, path.name)

    def test_every_try_names_an_edit_and_has_a_test(self):
        for path in LESSONS:
            tests = getattr(test_lessons, f"Lesson{path.name[:2]}")
            for number, words in enumerate(tries(path.read_text("utf-8")), 1):
                self.assertRegex(words, EDIT)
                self.assertIn(f"test_try_{number}", vars(tests), path.name)

    def test_the_first_lessons_keep_to_plain_python(self):
        for path in LESSONS[:10]:
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                self.assertNotIsInstance(node, ast.Lambda | ast.NamedExpr | ast.Starred, path.name)
                self.assertNotIn(getattr(node, "id", None), ["next", "map", "zip"], path.name)

    def test_no_lesson_needs_the_pima_table(self):
        for path in LESSONS:
            self.assertNotRegex(path.read_text("utf-8"), "(?i)pima|diabetes", path.name)

    def test_the_kept_pictures_are_those_of_the_syllabus(self):
        shown = re.findall(r"\(pictures/(.*?)\)", (EXAMPLES / "README.md").read_text("utf-8"))
        self.assertCountEqual([path.name for path in (EXAMPLES / "pictures").iterdir()], shown)

    def test_no_two_pictures_share_a_name_and_so_a_file(self):
        code = "".join(path.read_text("utf-8") for path in LESSONS)
        names = re.findall(r'\.show\("(\w+)"\)', code)
        self.assertCountEqual(names, set(names))

    def test_chores_are_folded_and_no_try_asks_for_an_edit_among_them(self):
        for path in LESSONS:
            source = path.read_text("utf-8")
            visible = "".join(code for kind, code in cells(source) if not kind)
            self.assertNotRegex(visible, r"sys\.path|argparse|lr\.plot_|\.show\(", path.name)
            for verb, code, _ in EDIT.findall(" ".join(tries(source))):
                if verb != "At the end, add":
                    self.assertIn(code, visible, path.name)

    def test_every_lesson_has_a_slider_and_an_early_picture(self):
        for path in LESSONS:
            source = path.read_text("utf-8")
            self.assertIn("plot_sliders(", source, path.name)
            above = cells(source.partition(".show(")[0])
            lines = "".join(text for kind, text in above if "hide-input" not in kind).split("\n")
            self.assertLess(len([line for line in lines if line.strip("# ")]), 25, path.name)
