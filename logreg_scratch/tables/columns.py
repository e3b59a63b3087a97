"""What a whole column holds: numbers or categories. One odd cell never changes which."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import islice
from math import isfinite

from .cells import (
    AMOUNT,
    ANY_AMOUNT,
    DASHES,
    Cell,
    category_key,
    decimal_mark,
    is_date,
    is_gap,
    is_number,
    read_number,
    spell,
    split_unit,
)
from .labels import distinct
from .problems import DataError, column_called, notice

DATES = "Dates and times are not used as features: {}. To use one, turn it into a number."


def plain_numbers(cells: Sequence[str], decimal: str | None) -> list[float]:
    """The cells as floats if none of them needs any judgement; otherwise nothing."""
    try:
        numbers = list(map(float, cells))
    except ValueError:
        return []
    joined = "".join(cells)
    doubtful = not isfinite(sum(numbers)) or "_" in joined or (decimal != "." and "." in joined)
    return [] if doubtful else numbers


def read_column(
    cells: Sequence[str], name: str, where: Callable[[int], str], decimal: str | None = "."
) -> list[Cell]:
    """Turn a column's text into floats or tidy words, with None for the gaps.

    `where(i)` names the place of cell i in an error. `decimal` settles a column that gives no
    sign of its own decimal mark.

    >>> read_column(["1,5", "?", "2"], "mass", str)
    [1.5, None, 2.0]
    >>> read_column(["Red", " red", "Red", "blue"], "colour", str)
    ['Red', 'Red', 'Red', 'blue']
    """
    if plain := plain_numbers(cells, decimal):
        return plain
    counts = Counter(cells)
    amounts = _amounts(counts)
    numbers = {cell: amount for cell, amount in amounts.items() if is_number(amount[0])}
    words = [cell for cell in amounts if cell not in numbers]
    if not numbers or _is_text(numbers, words, counts):
        return read_text(cells, name)

    def refuse(cell: str, cause: str) -> DataError:
        return DataError(
            f"{where(cells.index(cell))}, {column_called(name)}: {spell(cell)!r} {cause}"
        )

    unit = _commonest(unit for _, unit in numbers.values())
    mark = _commonest(filter(None, (decimal_mark(text) for text, _ in numbers.values()))) or decimal
    meaning = {}
    for cell, (text, its_unit) in amounts.items():
        meaning[cell] = number = read_number(text, mark or ".")
        if number is None or its_unit != unit:
            raise refuse(
                cell,
                f"is not a number like the rest of the column{unit and f' (in {unit})'}. Correct "
                f"it or empty it; if these are categories, load them with text=[{name!r}]."
                + (
                    " If this line is a second header or units, delete it."
                    if cell == cells[0]
                    else ""
                ),
            )
        if not mark and number != read_number(text, ","):
            raise refuse(cell, "could hold thousands or decimals. Say decimal='.' or decimal=','.")
    if unit:
        notice("Read as plain numbers, without their units: {}.", f"{name} ({unit})")
    return list(map(meaning.get, cells))


def _amounts(cells: Iterable[str]) -> dict[str, tuple[str, str]]:
    """Each cell but the gaps as (number, unit). Any ending is a unit if most cells share it."""
    texts = {cell: spell(cell) for cell in cells if not is_gap(cell)}
    texts = {cell: text for cell, text in texts.items() if text not in DASHES}
    endings = [split_unit(text, ANY_AMOUNT)[1] for text in islice(texts.values(), 50)]
    ending = _commonest(endings)
    shared = ending not in ("", "th", "()") and endings.count(ending) > max(3, 0.8 * len(endings))
    return {
        cell: split_unit(text, ANY_AMOUNT if shared else AMOUNT) for cell, text in texts.items()
    }


def _is_text(
    numbers: Mapping[str, tuple[str, str]], words: Sequence[str], counts: Counter[str]
) -> bool:
    """Are these categories, some spelled with digits, rather than numbers with bad cells?"""
    share = sum(counts[word] for word in words) / sum(counts[cell] for cell in [*numbers, *words])
    units = {unit for _, unit in numbers.values()}
    few = len(numbers) <= 10
    mostly_words = share > 0.5 and len(words) >= len(numbers)
    codes = share > 0.15 and len(words) >= max(10, len(numbers) / 10)  # 17599, "A/5 21171"
    open_ended = few and bool(words) and all(re.search(r"\d\+$|more$", spell(w)) for w in words)
    named_levels = few and 1 < len(units) == len(numbers) and "" not in units  # "1 low", "2 high"
    if codes and all(re.fullmatch(r"[(<>~]?[-\d.,$ ]+[)*-]?", spell(word)) for word in words):
        return False  # Numbers in a notation that is not read, such as (120) or <0.5.
    return mostly_words or codes or open_ended or (named_levels and counts.total() > 2 * len(units))


def read_text(cells: Sequence[str], name: str) -> list[Cell]:
    """Read a column as categories, each in its commonest spelling."""
    spellings = {category_key(cell): spell(cell) for cell in distinct(cells)}
    meaning = {cell: spellings.get(category_key(cell)) for cell in set(cells)}
    if holds_dates(spellings.values()):
        notice(DATES, name)
    return list(map(meaning.get, cells))


def holds_dates(categories: Collection[str]) -> bool:
    return sum(map(is_date, categories)) > len(categories) / 2


def _commonest(values: Iterable[str]) -> str:
    return next((value for value, _ in Counter(values).most_common(1)), "")
