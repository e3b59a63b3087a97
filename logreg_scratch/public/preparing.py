"""Steps 1 to 4: files as people really save them, scaling, splitting, and predicting a row."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import IO, Any

from .. import normalization, prediction, splitting
from ..collector import collector_paused
from ..errors import DataError, Setting, check_between, check_count, is_finite, notices_once
from ..files.lines import read_lines
from ..files.reading import read_sheet
from ..files.sheet import find_sheet
from ..loading import Dataset, Row
from ..normalization import MinMax
from ..output.layout import listing, plural
from ..output.writing import FilePath
from ..tables.cells import Cell
from ..tables.inputs import Rows, as_table
from ..tables.labels import coded_labels, looks_continuous
from ..tables.numbers import Numbers, all_finite
from ..tables.table import Table, find_column


def load_csv(
    path: FilePath | IO[str],
    *,
    label: str | int | None = None,
    features: Iterable[str | int] | None = None,
    header: bool | None = None,
    delimiter: str | None = None,
    encoding: str = "utf-8-sig",
    decimal: str | None = None,
    text: Iterable[str | int] = (),
) -> Table:
    r"""Read a path or an open file: numbers become floats, gaps None, and the label goes last.

    `label` is a column's name or position, by default the last; False reads new rows, without one.
    `features` are the columns to keep, and `text` those to take just as they are spelled. `header`,
    `delimiter` and the `decimal` mark are found from the file, unless you give them. `encoding` is
    for a file that is not UTF-8. The plain method is in loading.py.

    >>> from io import StringIO
    >>> dataset = load_csv(StringIO("passed,hours\nno,0.5\nyes,4\nno,?"), label="passed")
    >>> dataset.columns, dataset
    (['hours', 'passed'], [[0.5, 'no'], [4.0, 'yes'], [None, 'no']])
    """
    with notices_once(), collector_paused():
        labelled = label is not False
        sheet = find_sheet(read_lines(path, encoding), header, delimiter, decimal, labelled)
        return read_sheet(sheet, label, features, text)


def str_column_to_float(dataset: list[list[Any]], column: str | int) -> None:
    """Turn a column, given by name or position, into floats in place, as loading.py does.

    >>> str_column_to_float(rows := [["1.5", "yes"]], 0); rows
    [[1.5, 'yes']]
    """
    names = as_table(dataset).columns
    j = find_column(names, column)
    numbers = Numbers().read([row[j] for row in dataset], names[j])
    for row, number in zip(dataset, numbers):
        row[j] = None if number is None else float(number)


def dataset_minmax(dataset: Rows) -> list[tuple[float, float]]:
    """The (min, max) of each feature, in rows that end in their labels. See normalization.py.

    >>> dataset_minmax([[20, "no"], [50, "yes"]])
    [(20, 50)]
    """
    return normalization.dataset_minmax(numeric_rows(dataset, coded=False))


def normalize_row(row: Sequence[Cell], minmax: MinMax) -> list[Any]:
    """A copy of a row, scaled by dataset_minmax's ranges but for its label. See normalization.py.

    >>> normalize_row([35, "yes"], [(20, 50)])
    [0.5, 'yes']
    """
    cells: list[Any] = list(row)
    features = cells if len(cells) == len(minmax) else cells[:-1]
    _finite_features(features, len(minmax), "Give a row like those that dataset_minmax saw.")
    scaled = normalization.normalize_row(cells, minmax)
    if not all(map(is_finite, scaled[: len(minmax)])):
        raise DataError(f"The row {features} is too extreme to scale: it overflows.", kind="cell")
    return scaled


def normalize_dataset(dataset: list[list[Any]], minmax: MinMax) -> None:
    """Scale every row in place, by the ranges from dataset_minmax. See normalization.py.

    >>> normalize_dataset(rows := [[35, "yes"]], [(20, 50)]); rows
    [[0.5, 'yes']]
    """
    scaled = [normalize_row(row, minmax) for row in dataset]  # An error leaves no row half done.
    for row, new_row in zip(dataset, scaled):
        row[:] = new_row


def check_n_folds(n_folds: int, n_rows: int) -> None:
    check_count("n_folds", n_folds, 2)
    if n_folds > n_rows:
        problem = f"{n_folds} folds need at least {n_folds} rows, but there are {n_rows}. Lower "
        raise DataError(problem, Setting("n_folds", bare=True), ", or add rows.", kind="rows")


def plain_seed(seed: int | None) -> int | None:
    """The random module takes no whole numbers but Python's own, and so not NumPy's."""
    return int(seed) if seed is not None and hasattr(seed, "__index__") else seed


def deal(codes: list[int], n_folds: int, seed: int | None) -> tuple[list[int], list[list[int]]]:
    """The rows' positions in shuffled order, and each fold's places in that order."""
    order = splitting.shuffled(len(codes), plain_seed(seed))
    return order, splitting.deal_folds([codes[i] for i in order], n_folds)


def _copy_parts(table: Table, parts: Iterable[Iterable[int]]) -> list[Table]:
    with collector_paused():
        copies = list(map(list, table))  # In file order, which is much quicker on a large table.
        return [table.with_rows([copies[i] for i in part]) for part in parts]


def cross_validation_split(dataset: Rows, n_folds: int, *, seed: int | None = None) -> list[Table]:
    """Copy the rows into n_folds folds. A seed makes the deal repeatable. See splitting.py.

    >>> cross_validation_split([[1, "a"], [1, "a"], [2, "b"], [2, "b"]], 2, seed=0)[0]
    [[2, 'b'], [1, 'a']]
    """
    table = as_table(dataset)
    check_n_folds(n_folds, len(table))
    _, codes = coded_labels(table)
    order, folds = deal(codes, n_folds, seed)
    return _copy_parts(table, ([order[place] for place in fold] for fold in folds))


def train_test_split(
    dataset: Rows, test_fraction: float = 0.2, *, seed: int | None = None
) -> tuple[Table, Table]:
    """Copy the rows into (train, test). A seed makes the split repeatable. See splitting.py.

    >>> list(map(len, train_test_split([[x, x % 2] for x in range(10)], test_fraction=0.3)))
    [7, 3]
    """
    table = as_table(dataset)
    check_between("test_fraction", test_fraction, 0, 1, 0.2)
    check_n_folds(2, len(table))
    _, codes = coded_labels(table)
    stand_ins: Dataset = [[i, code] for i, code in enumerate(codes)]
    parts = splitting.train_test_split(stand_ins, test_fraction, seed=plain_seed(seed))
    train, test = _copy_parts(table, ([int(i) for i, _ in part] for part in parts))
    return train, test


def _finite_numbers(cells: Sequence[Cell], where: str = "The row") -> Row:
    """The same cells, once they are known to be finite numbers."""
    if not all_finite(cells):
        for j, cell in enumerate(cells, 1):
            if not is_finite(cell):
                raise DataError(
                    f"{where} has {cell!r} in column {j}, where a finite number is needed. Correct "
                    "it, or use logistic_regression, which fills gaps and encodes text.",
                    kind="cell",
                )
    return cells  # type: ignore[return-value]


def _finite_features(cells: Sequence[Cell], width: int, advice: str) -> Row:
    if len(cells) != width:
        problem = f"Expected {plural(width, 'feature')}, not {len(cells)}. {advice}"
        raise DataError(problem, kind="columns")
    return _finite_numbers(cells)


def numeric_rows(dataset: Rows, coded: bool) -> Dataset:
    """The rows, once their features are known to be numbers and, if `coded`, labels 0 or 1."""
    table = as_table(dataset)
    labels = {row[-1] for row in table}
    if coded and (others := labels - {0, 1}):
        raise DataError(
            f"The labels must be 0 and 1 here, not {listing(sorted(map(repr, others)))}. "
            "Recode them, or use logistic_regression, which takes any labels.",
            kind="label",
        )
    measured = all_finite(labels) and looks_continuous(list(labels), len(table))
    if not coded and (measured or not table.labelled):
        raise DataError(
            "The last column is a feature, but a dataset's rows end in their labels. Give the "
            "rows with their labels, or with None in their place: [[*row, None] for row in X].",
            kind="label",
        )
    if not all_finite(chain.from_iterable(row[:-1] for row in table)):
        for i, row in enumerate(table, 1):
            _finite_numbers(row[:-1], f"Row {i}")
    return table  # type: ignore[return-value]


def probability(features: Sequence[Cell], coefficients: Sequence[float]) -> float:
    """P(class 1) for some features. The intercept is the first coefficient. See prediction.py.

    >>> probability([2.0], [-3.0, 1.5])
    0.5
    """
    advice = "predict takes a row that ends in its label or None; probability takes features alone."
    numbers = _finite_features(features, len(coefficients) - 1, advice)
    p = prediction.probability(numbers, _finite_numbers(coefficients, "The list of coefficients"))
    if not is_finite(p):
        raise DataError(f"The row {numbers} is too extreme to score: it overflows.", kind="cell")
    return p


def predict(row: Sequence[Cell], coefficients: Sequence[float]) -> float:
    """The same as probability, for a row that ends in its label or in None. See prediction.py.

    >>> predict([2.0, None], coefficients=[-3.0, 1.5])
    0.5
    """
    return probability(row[:-1], coefficients)
