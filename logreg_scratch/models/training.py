"""From the user's X, y and weights to the numbers that a likelihood needs."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import compress
from zlib import crc32

from ..prediction import dot
from ..tables.cells import Cell, category_key, is_gap, read_number, spell
from ..tables.checks import is_finite
from ..tables.encoder import Encoder
from ..tables.labels import code_labels, count_labels
from ..tables.problems import DataError, notice, plural, silently
from ..tables.table import Table, like, transpose
from .design import Vector, standardize


class Training:
    """The rows that a fit uses, encoded and turned into columns."""

    def __init__(self, X: Table, y: list[Cell], frequencies: list[Cell] | None) -> None:
        self.X, self.y = X, y
        self.frequencies = [1.0] * len(X) if frequencies is None else frequencies
        for name, values in ("y", y), ("sample_weight", self.frequencies):
            if len(values) != len(X):
                raise DataError(f"X has {plural(len(X), 'row')}, but {name} has {len(values)}.")
        if frequencies is not None:
            self.frequencies = _as_weights("sample_weight", frequencies)
            self._keep([w > 0 for w in self.frequencies])
        if gaps := {label for label in count_labels(self.y) if is_gap(label)}:
            lost = self._keep([label not in gaps for label in self.y])
            notice(f"Left out {plural(lost, 'row')} without a label.")
        self.filled = self.dropped = 0

    def _keep(self, wanted: Sequence[bool]) -> int:
        """Keep some rows, and say how many went."""
        if not any(wanted):
            raise DataError("No rows are left: each has a gap, no label or a weight of 0.")
        self.X = like(self.X, compress(self.X, wanted))
        self.y = list(compress(self.y, wanted))
        self.frequencies = list(compress(self.frequencies, wanted))
        return len(wanted) - len(self.y)

    def encode(self, categorical: Cell, missing: str) -> None:
        """Learn the encoder and apply it, filling the gaps or dropping their rows."""
        if missing not in ("fill", "drop"):
            raise DataError(f"missing must be 'fill' or 'drop', not {missing!r}.")
        encoder = Encoder.learn(
            self.X, self.frequencies, () if categorical is None else categorical
        )
        gaps: Counter[int] = Counter()
        if missing == "drop":
            silently(lambda: encoder.encode(self.X, gaps))
            if gaps:
                self.dropped = self._keep([i not in gaps for i in range(len(self.y))])
                notice("Rows with gaps were left out of the fit, as missing='drop' asks.")
                encoder, gaps = encoder.relearn(self.X, self.frequencies), Counter()
        self.encoder = encoder
        self.encoded = transpose(encoder.encode(self.X, gaps))
        self.columns = standardize(self.encoded, self.frequencies)
        self.filled = gaps.total()

    def weigh(self, find_classes: Callable[[list[Cell]], list[Cell]], class_weight: Cell) -> None:
        """Code the labels, and give each row its frequency times its class's weight."""
        self.classes = find_classes(self.y)
        self.codes = code_labels(self.y, self.classes)
        counts = [0.0] * len(self.classes)
        for code, frequency in zip(self.codes, self.frequencies):
            counts[code] += frequency
        if len(counts) > 2 and sum(counts) >= 20 and 1 in counts:
            lone = (spell(label) for label, count in zip(self.classes, counts) if count == 1)
            notice("Only one row has the label {}. Is it a slip, or a line of totals?", *lone)
        factors = [1.0] * len(counts)
        if class_weight == "balanced":
            factors = [sum(counts) / (len(counts) * count) for count in counts]
        elif isinstance(class_weight, Mapping):
            given = _as_weights("class_weight", list(class_weight.values()))
            for code, factor in zip(code_labels(list(class_weight), self.classes), given):
                factors[code] = factor
            if not all(factors):
                raise DataError("A class_weight of 0 removes a class. Leave out its rows instead.")
        elif class_weight is not None:
            raise DataError(f"class_weight must be 'balanced' or a dict, not {class_weight!r}.")
        self.weights = [w * factors[code] for w, code in zip(self.frequencies, self.codes)]
        self.counts = [count * factor for count, factor in zip(counts, factors)]

    def fingerprints(self) -> Vector:
        """Checksums of the labels, then of each feature with its labels, in any row order."""
        marks = [1 + crc32(category_key(label).encode()) / 2**32 for label in self.classes]
        mixed = [marks[code] * w for code, w in zip(self.codes, self.frequencies)]
        prints, slot = [sum(mixed)], 0
        for feature in self.encoder.features:
            if categories := feature.get("categories"):
                prints.append(dot(mixed, _as_numbers([row[feature["column"]] for row in self.X])))
                slot += len(categories) - 1
            else:
                prints.append(dot(mixed, self.encoded[slot]))
                slot += 1
        return prints


def _as_weights(name: str, values: list[Cell]) -> Vector:
    for value in values:
        if not is_finite(value) or value < 0:
            raise DataError(f"{name} must hold finite numbers of 0 or more, not {value!r}.")
    return list(map(float, values))


def _as_numbers(cells: Sequence[Cell]) -> Vector:
    """A number stands for itself, even as a category. Text and gaps get a number each."""
    numbers = {}
    for cell in set(cells):
        key = "" if is_gap(cell) else category_key(cell)
        number = read_number(key)
        numbers[cell] = crc32(key.encode()) / 2**32 if number is None else number
    return [numbers[cell] for cell in cells]
