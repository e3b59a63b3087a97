"""Remember a page's names as they were after a cell.

A cell may change what an earlier one made, as `rows.append(extra)` does. Run twice, it must not
append twice. So each Run starts from a copy of what the cells above it left.
"""

import io
import pickle
import random
import sys
import warnings
from types import FunctionType, ModuleType
from typing import Any

import logreg_scratch


class Snapshot:
    """Raises an error if something cannot be copied, such as a generator or a page's own class."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.shared: list[object] = []
        file = io.BytesIO()
        pickler = pickle.Pickler(file)
        pickler.persistent_id = self.share
        pickler.dump({name: value for name, value in names.items() if name != "__builtins__"})
        self.pickled = file.getvalue()
        self.library = {module: dict(vars(module)) for module in library_modules()}
        self.random_state = random.getstate()
        self.filters = list(warnings.filters)

    def share(self, value: object) -> int | None:
        """What needs no copy is kept as it is, and the pickle holds only its place in a list."""
        if not needs_no_copy(value):
            return None
        self.shared.append(value)
        return len(self.shared) - 1

    def restore(self, names: dict[str, Any]) -> None:
        """Refill the same dict, since the page's functions look their names up in it."""
        unpickler = pickle.Unpickler(io.BytesIO(self.pickled))
        unpickler.persistent_load = self.shared.__getitem__
        names.clear()
        names.update(unpickler.load())
        for module, contents in self.library.items():  # A cell may have replaced a function.
            vars(module).update(contents)
        random.setstate(self.random_state)
        warnings.resetwarnings()
        warnings.filters.extend(self.filters)


def library_modules() -> list[ModuleType]:
    modules = sys.modules.items()
    return [module for name, module in modules if name.split(".")[0] == logreg_scratch.__name__]


def needs_no_copy(value: object) -> bool:
    if isinstance(value, FunctionType):
        return not can_remember(value)
    if isinstance(value, io.IOBase):
        return value.closed
    return isinstance(value, str | ModuleType)


def can_remember(function: FunctionType) -> bool:
    """A function can keep things between calls in a closure, an attribute or a default."""
    defaults = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    if function.__closure__ or vars(function):
        return True
    return not all(isinstance(default, int | float | str | None) for default in defaults)
