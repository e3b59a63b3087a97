"""What the exact fit does with rows that have gaps (missing values).

By default it uses the complete rows alone, as R does. The other way is to fill the gaps, which is
called imputation. But a fit takes filled values for observed ones, and so its p-values are false.

Complete rows have a danger of their own. If a question was not put to men, they hold no men. So
where a class or a sizeable category would be lost, the gaps are filled after all, and the fit gives
no standard errors.
"""

from collections.abc import Iterator
from dataclasses import replace

from ..errors import DataError, Names, Part, Setting, notice
from ..tables.categories import Categories
from ..tables.cells import spell
from ..tables.columns import Column
from .sample import NO_ROWS_LEFT, Sample

# A category is sizeable if it has so many rows, and this share of all the rows.
FEWEST_ROWS = 10
SMALLEST_SHARE = 0.02


def without_gaps(sample: Sample, missing: str) -> Sample:
    """The complete rows or, if the gaps are to be filled, all the rows."""
    with_gaps = [feature for feature in sample.features if feature.count_gaps()]
    if not with_gaps or missing == "fill":
        return sample
    # A column that never varies has no estimate, and so its gaps should cost no rows.
    costly = [feature for feature in with_gaps if len(set(feature.cells) - {None}) > 1]
    complete = _complete_rows(sample, costly)

    lost = next(_groups_lost(sample, complete), None) if missing == "auto" else None
    if lost:
        notice(
            f"Using complete rows alone would lose over {lost}, so gaps are filled and "
            "there are no standard errors. To have them, ",
            *_how_to_keep_rows(sample, costly),
            ".",
            kind="too many gaps",
        )
        return sample
    if not complete.rows:
        raise DataError(NO_ROWS_LEFT, kind="rows")

    n_rows = len(set(sample.rows))  # A row of counts is there once for each class.
    n_dropped = n_rows - len(set(complete.rows))
    if costly:
        notice(
            f"Rows with gaps were left out of the fit ({n_dropped:,} of {n_rows:,}). "
            "The gaps are in: ",
            Names(feature.name for feature in costly),
            ". To use every row, say ",
            Setting("missing", "fill"),
            ".",
            kind="gaps dropped",
        )
    for whole, feature in zip(sample.features, complete.features):
        if feature.count_gaps():  # It never varies, so its gaps get its one value.
            value = next((cell for cell in whole.cells if cell is not None), 0.0)
            feature.cells = [value] * len(feature.cells)
    return replace(complete, n_dropped=n_dropped)


def _complete_rows(sample: Sample, columns: list[Column]) -> Sample:
    """The rows that have no gap in some columns."""
    rows = zip(sample.rows, *(column.cells for column in columns))
    return sample.subset([place for place, cells in enumerate(rows) if None not in cells])


def _how_to_keep_rows(sample: Sample, costly: list[Column]) -> list[Part]:
    """Advice to leave out the columns with most gaps: as many of them as it takes."""
    rest = sorted(costly, key=Column.count_gaps)
    names: list[str] = []
    while any(_groups_lost(sample, _complete_rows(sample, rest))):
        names.append(rest.pop().name)
    if len(names) == len(sample.features):
        return ["use only the complete rows, with ", Setting("missing", "drop")]
    if sample.terms is not None:
        return [f"leave the columns with most gaps ({', '.join(names)}) out of ", Setting("terms")]
    if sample.from_file:
        return [
            "leave out the columns with most gaps: load the file with ",
            Setting("exclude", names),
        ]
    return [f"leave the columns with most gaps ({', '.join(names)}) out of X"]


def _groups_lost(sample: Sample, complete: Sample) -> Iterator[str]:
    """Words for each class and each sizeable category that the complete rows keep too little of."""
    kept = complete.class_totals()
    for label, total in sample.class_totals().items():
        if kept[label] < total / 2:
            yield "half of a class"
    n_rows = sum(sample.frequencies)
    for feature, remainder in zip(sample.features, complete.features):
        values = dict.fromkeys(feature.cells)
        has_two_values = len(values.keys() - {None}) == 2  # As in a column of 0 and 1.
        if not isinstance(feature.reading, Categories) and not has_two_values:
            continue
        kept = complete.totals(remainder, values)
        for value, total in sample.totals(feature, values).items():
            is_sizeable = value is not None and total >= max(FEWEST_ROWS, SMALLEST_SHARE * n_rows)
            if is_sizeable and kept[value] < total / 10:
                yield f"nine tenths of the rows with {feature.name}={spell(value)}"
