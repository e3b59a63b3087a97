"""Steps 1 to 4: files as people really save them, scaling, splitting, and predicting a row."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import IO, Any

from .. import normalization, prediction, splitting
from ..collector import collector_paused
from ..encoding.features import find_identifiers
from ..encoding.labels import coded_labels, looks_continuous
from ..errors import DataError, Setting, check_between, check_count, is_finite, notices_once
from ..files.lines import read_lines
from ..files.reading import read_sheet
from ..files.sheet import find_sheet
from ..keywords import explaining_keywords
from ..loading import Dataset, Row
from ..normalization import MinMax
from ..output.layout import listing, plural
from ..output.writing import FilePath
from ..tables.cells import Cell
from ..tables.inputs import Rows, as_table
from ..tables.numbers import Numbers, all_finite
from ..tables.table import Table, find_column


@explaining_keywords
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
    exclude: Iterable[str | int] = (),
    keep: Iterable[str | int] = (),
) -> Table:
    r"""Read a path or an open file: numbers become floats, gaps None, and the label goes last.

    `label` is a column's name or position, by default the last; False reads new rows, without one.
    `features` are the only columns to use, `exclude` some to leave out, and `keep` some to use
    though they look like identifiers. `text` are those to take just as they are spelled. `header`,
    `delimiter` and the `decimal` mark are found from the file, unless you give them. `encoding` is
    for a file that is not UTF-8. The plain method is in logreg_scratch/loading.py.

    >>> from io import StringIO
    >>> dataset = load_csv(StringIO("passed,hours\nno,0.5\nyes,4\nno,?"), label="passed")
    >>> dataset.columns, dataset
    (['hours', 'passed'], [[0.5, 'no'], [4.0, 'yes'], [None, 'no']])
    """
    with notices_once(), collector_paused():
        labelled = label is not False
        sheet = find_sheet(read_lines(path, encoding), header, delimiter, decimal, labelled)
        return read_sheet(sheet, label, features, text, exclude=exclude, keep=keep)


def str_column_to_float(dataset: list[list[Any]], column: str | int) -> None:
    """Turn a column, given by name or position, into floats, in place.

    It is the job of to_floats in logreg_scratch/loading.py, and it copes with gaps too.

    >>> rows = [["1.5", "yes"]]
    >>> str_column_to_float(rows, 0)
    >>> rows
    [[1.5, 'yes']]
    """
    names = as_table(dataset).columns
    j = find_column(names, column)
    numbers = Numbers().read([row[j] for row in dataset], names[j])
    for row, number in zip(dataset, numbers):
        row[j] = None if number is None else float(number)


def dataset_minmax(dataset: Rows) -> list[tuple[float, float]]:
    """The (min, max) of each feature, in rows that end in their labels.

    The method is in logreg_scratch/normalization.py.

    >>> dataset_minmax([[20, "no"], [50, "yes"]])
    [(20, 50)]
    """
    return normalization.dataset_minmax(numeric_rows(dataset, needs_01=False))


def normalize_row(row: Sequence[Cell], minmax: MinMax) -> list[Any]:
    """A copy of a row, with its features scaled by the ranges that dataset_minmax found.

    The method is in logreg_scratch/normalization.py.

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
    """Scale every row in place, by the ranges that dataset_minmax found.

    The method is in logreg_scratch/normalization.py.

    >>> rows = [[35, "yes"]]
    >>> normalize_dataset(rows, [(20, 50)])
    >>> rows
    [[0.5, 'yes']]
    """
    scaled = [normalize_row(row, minmax) for row in dataset]  # An error leaves no row half done.
    if isinstance(dataset, Table) and dataset:
        # A scaled counter no longer looks like one, so the table must remember which they were.
        for column in find_identifiers(dataset):
            dataset.known[dataset.columns[column.position]] = replace(column, cells=[])
    for row, new_row in zip(dataset, scaled):
        row[:] = new_row


def check_n_folds(n_folds: int, n_rows: int) -> None:
    check_count("n_folds", n_folds, least=2)
    if n_folds > n_rows:
        raise DataError(
            f"{n_folds} folds need at least {n_folds} rows, but there are {n_rows}. Lower ",
            Setting("n_folds", bare=True),
            ", or add rows.",
            kind="rows",
        )


def plain_seed(seed: int | None) -> int | None:
    """The random module takes no whole numbers but Python's own, and so not NumPy's."""
    return int(seed) if seed is not None and hasattr(seed, "__index__") else seed


def _with_codes(table: Table) -> Dataset:
    """Rows that the splitters can sort by class.

    Labels of 0 and 1 will do as they are. Any other label is followed by its class's number.
    """
    rows: list[Any] = list(table)
    _classes, codes = coded_labels(table)
    if codes == [row[-1] for row in rows]:
        return rows
    return [[*row, code] for row, code in zip(rows, codes)]


def _as_part_of(table: Table, rows: Dataset) -> Table:
    """Some rows from a splitter, under the table's names and without their classes' numbers."""
    width = len(table.columns)
    for row in rows:
        del row[width:]
    return table.with_rows(rows)


@explaining_keywords
def cross_validation_split(dataset: Rows, n_folds: int, *, seed: int | None = None) -> list[Table]:
    """Copy the rows into n_folds folds, each with its share of every class.

    A seed makes the deal repeatable. The method is in logreg_scratch/splitting.py.

    >>> cross_validation_split([[1, "a"], [1, "a"], [2, "b"], [2, "b"]], 2, seed=0)[0]
    [[2, 'b'], [1, 'a']]
    """
    table = as_table(dataset)
    check_n_folds(n_folds, len(table))
    with collector_paused():
        folds = splitting.cross_validation_split(_with_codes(table), n_folds, seed=plain_seed(seed))
        return [_as_part_of(table, fold) for fold in folds]


@explaining_keywords
def train_test_split(
    dataset: Rows, test_fraction: float = 0.2, *, seed: int | None = None
) -> tuple[Table, Table]:
    """Copy the rows into (train, test), each with its share of every class.

    A seed makes the split repeatable. The method is in logreg_scratch/splitting.py.

    >>> list(map(len, train_test_split([[x, x % 2] for x in range(10)], test_fraction=0.3)))
    [7, 3]
    """
    table = as_table(dataset)
    if isinstance(test_fraction, Iterable):
        raise DataError(
            "train_test_split takes one table, and not X and y. Put each label at the end of its "
            "row: train, test = train_test_split([[*row, label] for row, label in zip(X, y)])."
        )
    check_between("test_fraction", test_fraction, low=0, high=1, example=0.2)
    check_n_folds(n_folds=2, n_rows=len(table))
    with collector_paused():
        rows = _with_codes(table)
        train, test = splitting.train_test_split(rows, test_fraction, seed=plain_seed(seed))
        return _as_part_of(table, train), _as_part_of(table, test)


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


def numeric_rows(dataset: Rows, *, needs_01: bool) -> Dataset:
    """The rows, once their features are known to be numbers and, if needed, their labels 0 or 1."""
    table = as_table(dataset)
    labels = {row[-1] for row in table}
    other_labels = labels - {0, 1}
    if needs_01 and other_labels:
        raise DataError(
            f"The labels must be 0 and 1 here, not {listing(sorted(map(repr, other_labels)))}. "
            "Recode them, or use logistic_regression, which takes any labels.",
            kind="label",
        )
    ends_in_measurement = all_finite(labels) and looks_continuous(list(labels), len(table))
    if not needs_01 and (ends_in_measurement or not table.labelled):
        raise DataError(
            "The last column is a feature, but a dataset's rows end in their labels. Give the "
            "rows with their labels, or with None in their place: [[*row, None] for row in X].",
            kind="label",
        )
    if not all_finite(chain.from_iterable(row[:-1] for row in table)):
        for i, row in enumerate(table, 1):
            _finite_numbers(row[:-1], f"Row {i}")
    return table  # type: ignore[return-value]


def _check_scoring(features: Sequence[Cell], coefficients: Sequence[float]) -> Row:
    """The features, once they and the coefficients are known to be numbers that go together."""
    advice = "predict takes a row that ends in its label or None; probability takes features alone."
    numbers = _finite_features(features, len(coefficients) - 1, advice)
    _finite_numbers(coefficients, "The list of coefficients")
    return numbers


def _checked_probability(p: float, features: Row) -> float:
    if not is_finite(p):
        raise DataError(f"The row {features} is too extreme to score: it overflows.", kind="cell")
    return p


def probability(features: Sequence[Cell], coefficients: Sequence[float]) -> float:
    """The probability of class 1, for some features. The first coefficient is the intercept.

    The method is in logreg_scratch/prediction.py.

    >>> probability([2.0], [-3.0, 1.5])
    0.5
    """
    numbers = _check_scoring(features, coefficients)
    return _checked_probability(prediction.probability(numbers, coefficients), numbers)


def predict(row: Sequence[Any], coefficients: Sequence[float]) -> float:
    """The same as probability, for a row that ends in its label or in None.

    The method is in logreg_scratch/prediction.py.

    >>> predict([2.0, None], coefficients=[-3.0, 1.5])
    0.5
    """
    numbers = _check_scoring(row[:-1], coefficients)
    return _checked_probability(prediction.predict(row, coefficients), numbers)
