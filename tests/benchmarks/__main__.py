"""Time the library beside its peers, which `pip install ".[dev]"` brings."""

import argparse
import platform
import tempfile
from pathlib import Path

from . import closeness, inference, models, processes, tutorial

PARTS = {"processes": processes, "tutorial": tutorial, "models": models}
PARTS |= {"inference": inference, "closeness": closeness}

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
parser.add_argument("--only", choices=PARTS, help="run one part")
parser.add_argument("--table", type=Path, help="also try this CSV file")
args = parser.parse_args()
print(f"Python {platform.python_version()} on {platform.machine()}")
with tempfile.TemporaryDirectory() as folder:
    for name in [args.only] if args.only else PARTS:
        try:
            PARTS[name].run(Path(folder), args.table)
        except ModuleNotFoundError as error:
            print(f"The rest of the {name} part needs {error.name}.")
