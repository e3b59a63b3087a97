"""The doctests, the READMEs' code, and the promises about names and imports."""

import ast
import doctest
import importlib
import io
import pkgutil
import re
import sys
import tempfile
from contextlib import chdir, redirect_stdout

import logreg_scratch as lr

from .helpers import ROOT, Case

READMES = [ROOT / "README.md", *sorted(ROOT.glob("[a-z]*/README.md"))]
TUTORIAL = ["loading", "normalization", "splitting", "prediction"]
TUTORIAL += ["sgd", "algorithms", "metrics", "evaluation"]


def load_tests(loader, tests, pattern):
    for module in pkgutil.walk_packages(lr.__path__, "logreg_scratch."):
        tests.addTests(doctest.DocTestSuite(importlib.import_module(module.name)))
    return tests


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield "." * node.level + node.module.split(".")[0]
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


class Docs(Case):
    def test_readme_code_prints_what_its_comments_say(self):
        self.enterContext(chdir(self.enterContext(tempfile.TemporaryDirectory())))
        self.enterContext(self.quietly())
        for readme in READMES:
            names = {}
            for code in re.findall(r"```python\n(.*?)```", readme.read_text("utf-8"), re.DOTALL):
                if "sklearn" not in code:  # That block runs in peers/.
                    with self.subTest(code), redirect_stdout(io.StringIO()) as out:
                        exec(code, names)
                        for promised in re.findall(r"# Prints (.*)", code):
                            self.assertIn(promised, out.getvalue())

    def test_links(self):
        for readme in READMES:
            for target in re.findall(r"\]\((?!http|#)([^)#]+)", readme.read_text("utf-8")):
                self.assertTrue((readme.parent / target).exists(), f"{readme}: {target}")

    def test_every_public_name_is_in_the_reference(self):
        reference = (ROOT / "logreg_scratch" / "README.md").read_text("utf-8")
        self.assertEqual([name for name in lr.__all__ if f"`{name}" not in reference], [])

    def test_the_tutorial_imports_only_what_came_before(self):
        for k, name in enumerate(TUTORIAL):
            ours = {m[1:] for m in imports(ROOT / "logreg_scratch" / f"{name}.py") if m[0] == "."}
            self.assertLessEqual(ours, {"tables", *TUTORIAL[:k]})

    def test_the_standard_library_is_enough(self):
        for path in (ROOT / "logreg_scratch").rglob("*.py"):
            others = {m for m in imports(path) if m[0] != "."} - sys.stdlib_module_names
            self.assertEqual(others, {"sklearn"} if path.name == "ecosystem.py" else set())
