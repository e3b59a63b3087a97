"""Remember a page's names as they were after a cell.

A cell may change what an earlier one made, as `rows.append(extra)` does. Run twice, it must not
append twice. So each Run starts from a copy of what the cells above it left.
"""

import io
import pickle
import random
import sys
import warnings
from time import monotonic
from types import FunctionType, ModuleType
from typing import Any, TypeGuard

import logreg_scratch

SLOW = 0.1  # Seconds for one snapshot.

Memory = tuple[Any, Any, dict[str, Any], list[Any]]


class Snapshot:
    """Raises an error if something cannot be copied, such as a generator or a page's own class."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.shared: list[object] = []
        self.functions: list[FunctionType] = []
        file = io.BytesIO()
        pickler = SharingPickler(file, self)
        pickler.dump({name: value for name, value in names.items() if name != "__builtins__"})
        for function in self.functions:  # The list grows if one function remembers another.
            pickler.dump(memory_of(function))
        self.pickled = file.getvalue()
        self.library = {module: dict(vars(module)) for module in library_modules()}
        self.random_state = random.getstate()
        self.filters = list(warnings.filters)

    def share(self, value: object) -> int:
        """Keep a value as it is, and give its place in our list."""
        if was_made_by_a_cell(value):
            self.functions.append(value)
        self.shared.append(value)
        return len(self.shared) - 1

    def restore(self, names: dict[str, Any]) -> None:
        """Refill the same dict, since the page's functions look their names up in it."""
        unpickler = SharingUnpickler(self)
        names.clear()
        names.update(unpickler.load())
        for function in self.functions:
            set_memory(function, unpickler.load())
        for module, contents in self.library.items():  # A cell may have replaced a function.
            vars(module).update(contents)
        random.setstate(self.random_state)
        warnings.resetwarnings()
        warnings.filters.extend(self.filters)


class Shared:
    """In a pickle, Shared(3) stands for the value at that place in a snapshot's list."""


class SharingPickler(pickle.Pickler):
    """It is not asked about plain numbers, strings and lists, so a large table is quickly done."""

    def __init__(self, file: io.BytesIO, snapshot: Snapshot) -> None:
        super().__init__(file)
        self.snapshot = snapshot

    def reducer_override(self, value: object) -> Any:
        return (Shared, (self.snapshot.share(value),)) if needs_no_copy(value) else NotImplemented


class SharingUnpickler(pickle.Unpickler):
    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(io.BytesIO(snapshot.pickled))
        self.snapshot = snapshot

    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name)
        return self.snapshot.shared.__getitem__ if found is Shared else found


class Camera:
    """Takes a run's snapshots. If they are slow, they get no more time than the cells take."""

    def __init__(self) -> None:
        self.next_time = 0.0

    def snapshot(self, names: dict[str, Any]) -> Snapshot | None:
        """Where there is none, the cell will simply run again."""
        start = monotonic()
        if start < self.next_time:
            return None
        try:
            return Snapshot(names)
        except Exception:
            return None
        finally:
            seconds = monotonic() - start
            self.next_time = monotonic() + seconds if seconds > SLOW else 0.0


def library_modules() -> list[ModuleType]:
    modules = sys.modules.items()
    return [module for name, module in modules if name.split(".")[0] == logreg_scratch.__name__]


def needs_no_copy(value: object) -> bool:
    if isinstance(value, io.IOBase):
        return value.closed
    return isinstance(value, str | ModuleType | FunctionType)


def was_made_by_a_cell(value: object) -> TypeGuard[FunctionType]:
    """Is it a function that a cell defined, or that a call returned, rather than an import?"""
    if not isinstance(value, FunctionType):
        return False
    return value.__module__ == "__main__" or "<locals>" in value.__qualname__


def memory_of(function: FunctionType) -> Memory:
    """What a function can keep between calls: its defaults, its attributes and its closure."""
    closure = [cell.cell_contents for cell in function.__closure__ or ()]
    return function.__defaults__, function.__kwdefaults__, vars(function), closure


def set_memory(function: FunctionType, memory: Memory) -> None:
    function.__defaults__, function.__kwdefaults__, function.__dict__, closure = memory
    for cell, contents in zip(function.__closure__ or (), closure):
        cell.cell_contents = contents
