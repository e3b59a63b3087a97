"""The checker reads a notebook's cells as IPython does: they define the same things."""

import ast
import io
import random
import tempfile
import textwrap
import unittest
from contextlib import chdir, redirect_stdout
from unittest import mock

from IPython.core.inputtransformer2 import TransformerManager
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from tests.exercises.test_check import IPYTHON_CELLS

# isort: split
# Importing the checker has put its folder on the path.
from marking.notebooks import as_python

PYTHON = [
    "a = 7",
    "b = (7\n%n)",
    "c = 7 \\\n    % n",
    "d = (n\n!= 2)",
    'e = """\n%time x\n!ls\nwhy?\n"""',
    "f = 1  # Why?",
    "g = '%d = !x' % n",
    "def h(x):\n    return (x\n        %n)",
    "# A comment, isn't it?",
    "",
]
COMMANDS = [
    "len?",
    "?len",
    "str.join??",
    "str.*find*?",
    "!echo it's",
    '! echo "a',
    "!echo one \\\n    two",
    "files = !echo a",
    "t = %timeit -o -n1 -r1 n + 1",
    "%pwd",
    "%env A_NAME=1",
]
HOLDERS = ["{}", "{}", "if n:\n    {}", "for i in range(2):\n    {}\n    k = i"]


def random_cell(rng):
    pieces = rng.choices(PYTHON, k=rng.randint(1, 4))
    pieces += [rng.choice(HOLDERS).format(c) for c in rng.choices(COMMANDS, k=rng.randint(0, 3))]
    rng.shuffle(pieces)
    return textwrap.indent("\n".join(["n = 4", *pieces]), rng.choice(["", "", "  ", "\t"]))


class WithoutCommands(ast.NodeTransformer):
    """Turn the calls that IPython makes of its commands into what the checker puts there."""

    def visit_Expr(self, node):
        return ast.Pass() if ast.unparse(node).startswith("get_ipython()") else node

    def visit_Call(self, node):
        return ast.List([], ast.Load()) if ast.unparse(node).startswith("get_ipython()") else node


class AsIPythonDoes(unittest.TestCase):
    def test_random_cells_become_the_same_python(self):
        transformer = TransformerManager()
        for seed in range(2000):
            cell = random_cell(random.Random(seed))
            theirs = WithoutCommands().visit(ast.parse(transformer.transform_cell(cell)))
            with self.subTest(cell):
                self.assertEqual(ast.unparse(ast.parse(as_python(cell))), ast.unparse(theirs))

    def test_a_real_shell_defines_the_same_names(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        self.enterContext(chdir(folder))
        self.enterContext(mock.patch.dict("os.environ", IPYTHONDIR=folder))
        self.enterContext(mock.patch.dict("sys.modules"))  # A shell replaces __main__.
        self.enterContext(redirect_stdout(io.StringIO()))
        settings = Config({"HistoryManager": {"enabled": False}})
        shell = InteractiveShell.instance(config=settings, display_page=True)
        self.addCleanup(InteractiveShell.clear_instance)
        whole_cells = ["time", "capture", "prun -q", "timeit -n1 -r1", "writefile a.py", "html"]
        for cell in [*IPYTHON_CELLS, *(f"%%{name}\nimport math" for name in whole_cells), "pwd"]:
            with self.subTest(cell):
                shell.user_ns.pop("math", None)
                self.assertTrue(shell.run_cell(cell).success)
                names = {}
                exec(as_python(cell), names)
                self.assertEqual("math" in names, "math" in shell.user_ns)
