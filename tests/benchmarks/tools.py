"""Timing side by side, and made-up tables of any shape."""

import csv
import random
import time

from logreg_scratch import sigmoid


def race(*runs, rounds=5):
    """Each function's best time. They take turns, so that a busy spell hits them all alike."""
    best = [float("inf")] * len(runs)
    for _ in range(rounds):
        for k, run in enumerate(runs):
            start = time.perf_counter()
            run()
            best[k] = min(best[k], time.perf_counter() - start)
    return best


def duration(seconds):
    for unit, size in ("s", 1), ("ms", 1e-3):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} us"


def report(work, ours, other, theirs):
    verdict = f"{theirs / ours:.2f}x faster" if ours < theirs else f"{ours / theirs:.2f}x slower"
    print(f"{work:<46}{duration(ours):>9}  {other:<22}{duration(theirs):>9}  {verdict}", flush=True)


def numeric_rows(n_rows, n_features, n_classes=2):
    rng = random.Random(n_features)
    slopes = [
        [rng.gauss(0, 1.5 / n_features**0.5) for _ in range(n_features)] for _ in range(n_classes)
    ]
    rows = []
    for _ in range(n_rows):
        x = [round(rng.gauss(0, 1), 4) for _ in range(n_features)]
        scores = [sum(b * v for b, v in zip(w, x)) + rng.gauss(0, 1.3) for w in slopes]
        rows.append([*x, scores.index(max(scores))])
    return rows


def text_rows(n_rows, n_columns=8, n_categories=12):
    """Two numbers, and text columns whose categories run from common to rare."""
    rng = random.Random(1)
    effects = [[rng.gauss(0, 0.6) for _ in range(n_categories)] for _ in range(n_columns)]
    shares = [1 / (k + 1) ** 1.5 for k in range(n_categories)]
    rows = []
    for *x, _ in numeric_rows(n_rows, 2):
        picks = rng.choices(range(n_categories), shares, k=n_columns)
        z = x[0] + sum(effect[k] for effect, k in zip(effects, picks))
        rows.append([*x, *(f"kind_{k}" for k in picks), int(rng.random() < sigmoid(z))])
    return rows


def many_levels(n_rows=5000, n_levels=998):
    """One category with about five rows in each level, so that some hold a single class."""
    rng = random.Random(1)
    return [[f"level_{i % n_levels}", int(rng.random() < 0.5)] for i in range(n_rows)]


def rare_outcome(n_rows=48_000):
    """About 1.5% positives and 190 encoded columns, 140 of them from a category with a long tail.

    As in real tables, the other columns mostly follow that category, or one another.
    """
    rng = random.Random(1)
    shares = [1 / (k + 1) ** 1.5 for k in range(141)]
    effects, rows = [rng.gauss(0, 0.5) for _ in shares], []
    for k in rng.choices(range(141), shares, k=n_rows):
        size = rng.gauss(0, 1)
        x = [round(size + k / 20 + rng.gauss(0, 0.2), 3) for _ in range(6)]
        kinds = [(k // j if rng.random() < 0.98 else rng.randrange(12)) % 12 for j in (1, 2, 3, 5)]
        y = int(rng.random() < sigmoid(-4.6 + 0.8 * size + effects[k]))
        rows.append([*x, f"level_{k}", *(f"kind_{kind}" for kind in kinds), y])
    return rows


def word_counts(n_rows=1000, n_words=2000):
    rng = random.Random(1)
    effects, shares = (
        [rng.gauss(0, 1) for _ in range(n_words)],
        [1 / (k + 5) for k in range(n_words)],
    )
    rows = []
    for _ in range(n_rows):
        row, words = [0] * n_words, rng.choices(range(n_words), shares, k=12)
        for word in words:
            row[word] += 1
        rows.append([*row, int(rng.random() < sigmoid(sum(effects[word] for word in words)))])
    return rows


def write_csv(path, rows):
    with open(path, "w", newline="") as file:
        csv.writer(file).writerows([[*(f"x{j}" for j in range(len(rows[0]) - 1)), "y"], *rows])
    return str(path)
