"""NumPy, pandas and scikit-learn, met by their conventions. None is imported until it is in use."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from math import prod

from ..tables.cells import Cell, spell
from ..tables.problems import DataError, check_size, listing
from ..tables.table import Table, as_table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Self


def to_table(X: Cell) -> Table:
    """Rows from lists, dicts, an array, a sparse matrix or a data frame."""
    if isinstance(X, list):
        if X and isinstance(X[0], Mapping):
            names = list(dict.fromkeys(name for row in X for name in row))
            X = Table([[row.get(name) for name in names] for row in X], list(map(str, names)))
        return as_table(X)
    check_size(prod(getattr(X, "shape", ())), "X")
    if hasattr(X, "columns"):
        names = list(X.columns)
        named = any(isinstance(name, str) for name in names)
        table = Table(X.to_numpy(dtype=object).tolist(), list(map(str, names)) if named else None)
        categories = [j for j, kind in enumerate(X.dtypes) if str(kind) == "category"]
        table.text = [table.columns[j] for j in categories]
        for row, j in product(table, categories):
            row[j] = spell(row[j])
        return as_table(table)
    X = X.toarray() if hasattr(X, "toarray") else X
    return as_table(X.tolist() if hasattr(X, "tolist") else X)


def to_list(values: Cell) -> list[Cell]:
    """Plain Python values from a list, an array or a series."""
    if isinstance(values, str) or not isinstance(values, Iterable) or hasattr(values, "columns"):
        raise DataError(f"Expected a list of values, not a {type(values).__name__}.")
    listed = values.tolist() if hasattr(values, "tolist") else list(values)
    if any(hasattr(kind, "item") for kind in set(map(type, listed))):
        return [value.tolist() if hasattr(value, "item") else value for value in listed]
    return listed


def namespace(*inputs: Cell) -> Cell:
    """The array library that the inputs come from, or None for plain lists."""
    for given in inputs:
        if isinstance(given, list):
            continue
        if hasattr(given, "__array_namespace__"):
            return given.__array_namespace__()
        if hasattr(given, "__array__") or hasattr(given, "toarray"):
            return __import__("numpy")
    return None


class Estimator:
    """scikit-learn's protocol. Its scorers assume arrays, and an array cannot name its columns.

    So a clone answers in arrays, and any model that is fitted among arrays sorts its classes.
    """

    _cloned = _sorts = False

    def get_params(self, deep: bool = True) -> dict[str, Cell]:
        code = type(self).__init__.__code__
        names = code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount]
        return {name: getattr(self, name) for name in names}

    def set_params(self, **params: Cell) -> Self:
        if unknown := params.keys() - self.get_params().keys():
            raise DataError(f"No setting is named {listing(unknown)}: see {self.get_params()}.")
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        defaults = type(self).__init__.__defaults__ or ()
        pairs = zip(self.get_params().items(), defaults)
        changed = [f"{name}={x!r}" for (name, x), default in pairs if spell(x) != spell(default)]
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_clone__(self) -> Self:
        clone = type(self)(**self.get_params())
        clone._cloned = True
        return clone

    def __sklearn_tags__(self) -> Cell:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

        return Tags(
            estimator_type="classifier",
            target_tags=TargetTags(required=True),
            classifier_tags=ClassifierTags(),
            input_tags=InputTags(allow_nan=True, string=True, categorical=True, sparse=True),
        )

    def _answer(self, values: Cell, arrays: Cell) -> Cell:
        """Array in, array out."""
        arrays = arrays or (self._cloned and __import__("numpy"))
        return arrays.asarray(values) if arrays else values

    def _order(self, classes: Sequence[Cell]) -> Sequence[int]:
        positions = range(len(classes))
        return sorted(positions, key=classes.__getitem__) if self._sorts else positions

    def _sorted(self, rows: list[Cell], classes: Sequence[Cell]) -> list[Cell]:
        """Rows with an entry for each class, in the order of `classes_`."""
        if not self._sorts:
            return rows
        order = self._order(classes)
        return [[row[k] for k in order] for row in rows]
