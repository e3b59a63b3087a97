"""What may import what. The eight tutorial modules are a whole library by themselves."""

import ast
import shutil
import subprocess
import sys
import tempfile
import typing
from graphlib import TopologicalSorter
from pathlib import Path

import logreg_scratch as lr
from tests.helpers import EIGHT, ROOT, Case

PACKAGE = ROOT / "logreg_scratch"
LAYERS = [
    *([name] for name in EIGHT[:4]),
    ["tuning"],
    *([name] for name in EIGHT[4:]),
    ["output", "collector"],
    ["errors"],
    ["keywords"],
    ["solver"],
    ["likelihoods"],
    ["multiclass", "batches"],
    ["tables"],
    ["files", "encoding"],
    ["models"],
    ["inference", "public"],
    ["datasets", "plots"],
    ["command"],
    ["__main__", "__init__"],
]


def imports(path):
    """Every module that a file imports, even inside a function or for type hints alone."""
    folders = path.relative_to(PACKAGE).parent.parts
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module
        elif isinstance(node, ast.ImportFrom):
            base = [*folders[: len(folders) + 1 - node.level], *(node.module or "").split()]
            is_folder = PACKAGE.joinpath(*base).is_dir()
            for alias in node.names:
                yield "." + ".".join([*base, alias.name] if is_folder else base)


IMPORTS = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): set(imports(path))
    for path in PACKAGE.rglob("*.py")
}
OURS = {name: {m[1:] for m in modules if m[0] == "."} for name, modules in IMPORTS.items()}


def layer(module):
    return next(k for k, rooms in enumerate(LAYERS) if module.split(".")[0] in rooms)


class Layers(Case):
    def test_each_module_imports_only_its_own_folder_and_lower_layers(self):
        for module, imported in OURS.items():
            for other in imported:
                same_room = module.split(".")[0] == other.split(".")[0]
                allowed = layer(other) < layer(module) + same_room
                self.assertTrue(allowed, f"{module} imports {other}")

    def test_the_exact_fit_can_be_read_without_meeting_a_table(self):
        rungs = {*EIGHT, "tuning", "multiclass", "batches", "solver", "likelihoods"}
        for module, imported in OURS.items():
            if module.split(".")[0] in rungs:
                self.assertLessEqual({other.split(".")[0] for other in imported}, rungs, module)

    def test_no_cycles(self):
        self.assertEqual(set(TopologicalSorter(OURS).static_order()), set(OURS))

    def test_the_standard_library_is_enough(self):
        for module, imported in IMPORTS.items():
            others = {m.split(".")[0] for m in imported if m[0] != "."} - sys.stdlib_module_names
            self.assertEqual(others, {"numpy", "sklearn"} if "ecosystem" in module else set())

    def test_every_public_name_leads_to_its_code(self):
        for name in lr.__all__:
            with self.subTest(name):
                public = getattr(lr, name)
                typing.get_type_hints(public.__init__ if isinstance(public, type) else public)
                self.assertTrue(public.__doc__)

    def test_the_eight_alone_cross_validate_pima(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "eight").mkdir()
        for name in [*EIGHT, "tuning"]:
            shutil.copy(PACKAGE / f"{name}.py", folder / "eight")
        program = (
            "import sys; from eight import evaluation, loading\n"
            "rows = loading.load_csv(sys.argv[1])\n"
            "scores = evaluation.evaluate_algorithm(rows, l_rate=0.1, n_epoch=100, seed=1)\n"
            "print(round(sum(scores) / 5, 2))"
        )
        words = [sys.executable, "-S", "-c", program, ROOT / "data" / "pima-indians-diabetes.csv"]
        done = subprocess.run(words, cwd=folder, capture_output=True, text=True)
        self.assertEqual((done.stdout.strip(), done.stderr), ("77.22", ""))
