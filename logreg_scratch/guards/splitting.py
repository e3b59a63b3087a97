"""Step 3, for any labels. The step splits the rows' positions, and the parts keep their names."""

from collections.abc import Iterable

from .. import splitting
from ..arguments import check_between, check_count
from ..errors import DataError, Setting
from ..loading import Dataset
from ..tables.inputs import Rows, as_table
from ..tables.labels import coded_labels
from ..tables.memory import collector_paused
from ..tables.table import Table


def check_n_folds(n_folds: int, n_rows: int) -> None:
    check_count("n_folds", n_folds, 2)
    if n_folds > n_rows:
        raise DataError(
            f"{n_folds} folds need at least {n_folds} rows, but there are {n_rows}. Lower ",
            Setting("n_folds", bare=True),
            ", or add rows.",
            kind="rows",
        )


def deal(codes: list[int], n_folds: int, seed: int | None) -> tuple[list[int], list[list[int]]]:
    """The rows' positions in shuffled order, and each fold's places in that order."""
    order = splitting.shuffled(len(codes), seed)
    return order, splitting.deal_folds([codes[i] for i in order], n_folds)


def _copy_parts(table: Table, parts: Iterable[Iterable[int]]) -> list[Table]:
    with collector_paused():
        copies = list(map(list, table))  # In file order, which is much quicker on a large table.
        return [table.with_rows([copies[i] for i in part]) for part in parts]


def cross_validation_split(dataset: Rows, n_folds: int, *, seed: int | None = None) -> list[Table]:
    """Copy each row into exactly one of n_folds folds, each with its share of each class."""
    table = as_table(dataset)
    check_n_folds(n_folds, len(table))
    _, codes = coded_labels(table)
    order, folds = deal(codes, n_folds, seed)
    return _copy_parts(table, ([order[place] for place in fold] for fold in folds))


def train_test_split(
    dataset: Rows, test_fraction: float = 0.2, *, seed: int | None = None
) -> tuple[Table, Table]:
    """Copy the rows into (train, test), each with its share of each class."""
    table = as_table(dataset)
    check_between("test_fraction", test_fraction, 0, 1, 0.2)
    check_n_folds(2, len(table))
    _, codes = coded_labels(table)
    stand_ins: Dataset = [[i, code] for i, code in enumerate(codes)]
    parts = splitting.train_test_split(stand_ins, test_fraction, seed=seed)
    train, test = _copy_parts(table, ([int(i) for i, _ in part] for part in parts))
    return train, test
