"""Whole processes: the command against a scikit-learn script, and the cost of the import."""

import compileall
import importlib
import re
import subprocess
import sys
from pathlib import Path

from logreg_scratch import load_csv

from .tools import duration, numeric_rows, report, text_rows, write_csv

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
COMMAND = ["-m", "logreg_scratch"]
# A child's peak memory starts at its parent's size, so a small process stands in between.
LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
sys.exit(status != 0)
"""


def race_processes(*commands, rounds):
    """For each command: its best time, its peak megabytes and the accuracy that it printed."""
    results = [[] for _ in commands]
    for _ in range(rounds):
        for found, command in zip(results, commands):
            words = [sys.executable, "-S", "-c", LAUNCHER, sys.executable, *command]
            out = subprocess.run(words, cwd=ROOT, capture_output=True, text=True, check=True).stdout
            found.append((*map(float, out.split()[-2:]), re.findall(r"Mean accuracy: (\S+)", out)))
    return [min(found) for found in results]


def against_peer(work, path, kind="numbers", rounds=3):
    peer = [str(HERE / "peer_script.py"), path, kind]
    ours, theirs = race_processes([*COMMAND, path], peer, rounds=rounds)
    report(f"Command, {work}", ours[0], "scikit-learn script", theirs[0])
    print(f"    {ours[1]:.0f} MB against {theirs[1]:.0f} MB; {ours[2][0]} against {theirs[2][0]}")


def predicting(work, path, folder):
    """Each side loads its saved model, and writes a prediction for each row of the file."""
    model, pickled = str(folder / "model.json"), str(folder / "model.pickle")
    peer = [str(HERE / "peer_predictions.py"), path, pickled]
    race_processes([*COMMAND, path, "--save", model], [*peer, "fit"], rounds=1)
    ours, theirs = race_processes([*COMMAND, path, "--model", model], peer, rounds=3)
    report(f"Command with --model, {work}", ours[0], "scikit-learn script", theirs[0])


def run(folder, table):
    compileall.compile_dir(ROOT / "logreg_scratch", quiet=1)  # The peers are compiled on install.
    bare, loaded = race_processes(["-c", "pass"], ["-c", "import logreg_scratch"], rounds=30)
    print(f"The import adds {duration(loaded[0] - bare[0])} to a start of {duration(bare[0])}")
    importlib.import_module("sklearn")  # Say so here if the peer is missing.
    against_peer("Pima", str(ROOT / "data" / "pima-indians-diabetes.csv"), rounds=9)
    paths = {
        n: write_csv(folder / f"{n}.csv", numeric_rows(n, 10)) for n in (10_000, 50_000, 100_000)
    }
    for n in 10_000, 50_000:
        against_peer(f"{n:,} x 10", paths[n])
    against_peer("40,000 x 12", write_csv(folder / "12.csv", numeric_rows(40_000, 12)))
    predicting("Pima", str(ROOT / "data" / "pima-indians-diabetes.csv"), folder)
    predicting("100,000 x 10", paths[100_000], folder)
    small, large = race_processes(*([*COMMAND, paths[n]] for n in (10_000, 100_000)), rounds=3)
    print(
        f"Command, 100,000 x 10: {duration(large[0])} and {large[1]:.0f} MB. Against 10,000:",
        end=" ",
    )
    print(f"{large[0] / small[0]:.1f}x the time, {large[1] / small[1]:.1f}x the memory")
    against_peer("2,000 x 100", write_csv(folder / "wide.csv", numeric_rows(2000, 100)))
    against_peer("3,000 x 10, 8 classes", write_csv(folder / "8.csv", numeric_rows(3000, 10, 8)))
    against_peer(
        "20,000 rows, 8 text columns", write_csv(folder / "t.csv", text_rows(20_000)), "text"
    )
    if table:
        kind = "text" if load_csv(table).named else "headerless-text"
        against_peer(table.name, str(table.resolve()), kind)
