"""Small tables whose fits are known, and assertions that many tests need."""

import io
import math
import random
import sys
import unittest
import warnings
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest import mock

import logreg_scratch as lr

ROOT = Path(__file__).resolve().parent.parent
EIGHT = ["loading", "normalization", "splitting", "prediction"]
EIGHT += ["sgd", "algorithms", "metrics", "evaluation"]


def from_counts(*groups):
    """Rows from (x, how many 0s, how many 1s)."""
    return [[x, y] for x, zeros, ones in groups for y in [0] * zeros + [1] * ones]


# Its fit by statsmodels is BASE_COEF, with the standard errors BASE_ERRORS.
BASE = from_counts((0, 8, 2), (1, 6, 4), (2, 4, 6), (3, 2, 8))
BASE_COEF, BASE_ERRORS = [-1.362276394, 0.9081842626], [0.624513, 0.343168]


def noisy_rows(n_rows, n_features, n_classes=2, seed=0):
    """Classes that overlap, on columns of which every third is mostly zero."""
    rng = random.Random(seed)
    rows = []
    for _ in range(n_rows):
        x = [rng.gauss(j, 1) * (j % 3 != 2 or rng.random() < 0.3) for j in range(n_features)]
        rank = int(n_classes * lr.sigmoid(x[0] + rng.gauss(0, 1.5)))
        rows.append([*x, min(rank, n_classes - 1)])
    return rows


def many_levels(n_levels):
    """Five rows for each level, so that some levels hold a single class."""
    rng = random.Random(0)
    return [[f"k{i % n_levels}", rng.random(), rng.random() < 0.5] for i in range(5 * n_levels)]


def load(text, /, **options):
    return lr.load_csv(io.StringIO(text, newline=""), **options)


def column(*cells, **options):
    """Some cells as they come back from a file in which they are one column."""
    text = "x\ty\n" + "".join(f"{cell}\t{i % 2}\n" for i, cell in enumerate(cells))
    return [row[0] for row in load(text, **options)]


def complete_penguins():
    """The 333 penguins whose sex is known, which is the label."""
    with warnings.catch_warnings(action="ignore", category=lr.DataWarning):
        return lr.load_penguins(label="sex")


def fit(rows, **settings):
    return lr.LogisticRegression(**settings).fit(*lr.features_and_labels(rows))


def flat(values):
    return [x for v in values for x in (flat(v) if isinstance(v, list | tuple) else [v])]


class Terminal(io.StringIO):
    def isatty(self):
        return True


class Case(unittest.TestCase):
    """A notice that a test does not expect is a failure."""

    def setUp(self):
        self.enterContext(warnings.catch_warnings(action="error", category=lr.DataWarning))

    def close(self, actual, expected, rel=1e-6, within=1e-12):
        actual, expected = flat([actual]), flat([expected])
        self.assertEqual(len(actual), len(expected))
        for a, b in zip(actual, expected):
            if a is None or b is None:
                self.assertEqual(a, b)
            else:
                self.assertTrue(math.isclose(a, b, rel_tol=rel, abs_tol=within), f"{a} is not {b}")

    def refuses(self, pattern):
        return self.assertRaisesRegex(lr.DataError, pattern)

    @contextmanager
    def notices(self, *patterns):
        """Expect exactly these notices, once each and in this order."""
        with warnings.catch_warnings(record=True, action="always", category=lr.DataWarning) as got:
            yield got
        self.assertEqual(len(got), len(patterns), [str(w.message) for w in got])
        for warning, pattern in zip(got, patterns):
            self.assertRegex(str(warning.message), pattern)

    def quietly(self):
        return warnings.catch_warnings(action="ignore", category=lr.DataWarning)


@contextmanager
def edited(original, replacement):
    """As if a reader had edited a function in its file: every module that uses it is affected."""
    with ExitStack() as stack:
        for name, module in list(sys.modules.items()):
            if name.startswith("logreg_scratch."):
                for attribute, value in list(vars(module).items()):
                    if value is original:
                        stack.enter_context(mock.patch.object(module, attribute, replacement))
        yield
