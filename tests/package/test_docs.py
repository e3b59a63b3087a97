"""The doctests, the READMEs' code, and the list of public names."""

import doctest
import importlib
import io
import pkgutil
import re
import shutil
import tempfile
from contextlib import chdir, redirect_stdout
from pathlib import Path

import logreg_scratch as lr
from tests.helpers import ROOT, Case

READMES = [ROOT / "README.md", *sorted(ROOT.glob("[a-z]*/**/*.md"))]


def load_tests(loader, tests, pattern):
    for module in pkgutil.walk_packages(lr.__path__, "logreg_scratch."):
        tests.addTests(doctest.DocTestSuite(importlib.import_module(module.name)))
    return tests


class Docs(Case):
    def test_readme_code_prints_what_its_comments_say(self):
        self.enterContext(chdir(self.enterContext(tempfile.TemporaryDirectory())))
        self.enterContext(self.quietly())
        Path("examples/exercises").mkdir(parents=True)
        shutil.copy(ROOT / "examples" / "exercises" / "tidy-penguins.csv", "examples/exercises")
        Path("train.csv").write_text("Id,Survived,x\n1,0,1\n2,1,2\n3,0,3\n4,1,4\n")
        Path("test.csv").write_text("Id,x\n601,9\n")
        for readme in READMES:
            names = {}
            blocks = r"```python\n(.*?)```(?:\n\n```text\n(.*?)```)?"
            for code, shown in re.findall(blocks, readme.read_text("utf-8"), re.DOTALL):
                if "sklearn" not in code:  # That block runs in peers/.
                    with self.subTest(code), redirect_stdout(io.StringIO()) as out:
                        exec(code, names)
                        for promised in re.findall(r"# Prints (.*)", code):
                            self.assertIn(promised, out.getvalue())
                        self.assertIn(shown, out.getvalue())
        self.assertEqual(Path("submission.csv").read_text(), "Id,Survived\n601,1\n")

    def test_links(self):
        for readme in READMES:
            for target in re.findall(r"\]\((?!http|#)([^)#]+)", readme.read_text("utf-8")):
                self.assertTrue((readme.parent / target).exists(), f"{readme}: {target}")

    def test_every_public_name_is_in_the_reference(self):
        reference = (ROOT / "logreg_scratch" / "REFERENCE.md").read_text("utf-8")
        index, body = reference.split("\n## ", maxsplit=1)
        self.assertEqual(set(re.findall(r"`(\w+)`", index)), {*lr.__all__, "logreg_scratch"})
        self.assertEqual([name for name in lr.__all__ if f"`{name}" not in body], [])

    def test_help_on_a_public_step_has_an_example_and_names_its_module(self):
        eight = "loading|normalization|splitting|prediction|sgd|algorithms|metrics|evaluation"
        for name in lr.__all__:
            if ".public." in (public := getattr(lr, name)).__module__:
                self.assertRegex(
                    public.__doc__,
                    rf"(?s)(?=.*>>> )(?=.*logreg_scratch/({eight}|batches)\.py)",
                    name,
                )

    def test_help_on_a_model_explains_each_setting_and_method(self):
        for setting in lr.LogisticRegression().get_params():
            self.assertRegex(lr.LogisticRegression.__doc__, rf"\n *(\w+, )?{setting}\b")
        reference = (ROOT / "logreg_scratch" / "REFERENCE.md").read_text("utf-8")
        for name in dir(lr.LogisticRegression):
            if not re.match("_|[gs]et_", name):
                self.assertIn(name, reference)
