"""The bundled tables. data/README.md credits them and gives their units."""

import os
from collections.abc import Iterable

from .errors import DataError
from .public.preparing import load_csv
from .tables.table import Table

PIMA = "pima-indians-diabetes.csv"


def bundled(name: str) -> str:
    """An installed package holds the data folder; in a clone it lies beside the package."""
    package = os.path.dirname(os.path.abspath(__file__))
    installed = os.path.join(package, "data", name)
    return installed if os.path.exists(installed) else os.path.join(package, "..", "data", name)


def pima_path() -> str:
    """The Pima table is the one bundled table that a copy of the library may lack."""
    path = bundled(PIMA)
    if not os.path.exists(path):
        raise DataError(
            "The Pima table is not handed out with the course: see data/README.md. Use another "
            "table, such as load_breast_cancer(), or a file of your own.",
            kind="rows",
        )
    return path


def load_pima() -> Table:
    """768 women, 8 measurements, and the label diabetes (0 or 1).

    Its collectors are reported to have asked that it not be distributed: see data/README.md.
    """
    return load_csv(pima_path())


def load_penguins(*, label: str = "species", features: Iterable[str | int] | None = None) -> Table:
    """344 penguins of three species, with text and gaps. For two classes, say label="sex"."""
    return load_csv(bundled("penguins.csv"), label=label, features=features)


def load_breast_cancer() -> Table:
    """569 tumours, 30 measurements, and the label diagnosis (benign or malignant)."""
    return load_csv(bundled("breast-cancer-wisconsin.csv"))
