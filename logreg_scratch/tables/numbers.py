"""A column of numbers: whether some cells are one, and how they are read.

One odd cell among numbers is an error: it never turns the column into categories. The ways of
writing a single number are in numerals.py.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from math import isfinite

from ..errors import DataError, Names, Part, Setting, notice
from ..loading import to_floats
from .cells import TRUTHS, Cell, column_called, count_cells, is_gap, spell
from .numerals import (
    DASHES,
    FLOAT_DIGITS,
    commonest,
    decimal_mark,
    has_leading_zero,
    is_amount,
    is_number,
    read_number,
    split_unit,
)

FEW_VALUES = 10  # So few different numbers could be the levels of a category.
LONGEST_SCALE = 100  # A scale with an open end, such as 1, 2, 3+, has at most so many numbers.
SHORT_QUESTION = 12  # A survey's question seldom has more answers than this.
UNIT_SAMPLE = 50  # A unit that we do not know is judged from this many different cells.

_CHOICES = r"[1-9]?\d(,([1-9]\d?))*"  # 1 or 1,3 or 2,10,11
_ACCOUNTANTS_MINUS = r"\([^a-z]*\d[^a-z]*\)|[\d.,]+-"  # (3.5) or 3.5-
_DECORATED_NUMBER = r"[(<>~]?[-\d.,$ ]+[)*-]?"  # (120) or <0.5 or 12*
_OPEN_END = (
    r"(?:[<>≤≥]=?|under|over|\w+ than) ?(\d+)\D*"  # >4 or less than 1 year
    r"|(\d+)\D*(?:\+|more|(?:or|and) (?:less|fewer|younger|older|over|under|above|below|up))\D*"
)

Where = Callable[[int], str]  # Names the place of a column's i-th cell, for an error.
Amounts = dict[Cell, tuple[str, str]]  # From a cell to its number, as text, and its unit.


def row_number(i: int) -> str:
    return f"Row {i + 1}"


def all_finite(cells: Iterable[object]) -> bool:
    """Is every cell a finite Python number? Their sum tells, far sooner than a look at each."""
    try:
        total = sum(cells, 0.0)  # type: ignore[type-var]
    except (TypeError, OverflowError):
        return False
    return type(total) is float and isfinite(total)


def plain_numbers(cells: Sequence[str], decimal: str | None) -> list[float]:
    """The cells as floats if none of them needs any judgement, and otherwise an empty list."""
    try:
        numbers = to_floats(cells)
    except ValueError:
        return []
    joined = "".join(cells)
    if not isfinite(sum(numbers)) or "_" in joined:  # float() takes "inf" and "2024_01".
        return []
    if decimal != "." and "." in joined:  # In this file, 3.700 may be 3700.
        return []
    return numbers


@dataclass
class Numbers:
    """How a column of numbers is written: its unit and its decimal mark. None means not known.

    >>> Numbers(unit="kg").read(["1,5 kg", "?", "2 kg"], "mass")
    [1.5, None, 2.0]
    """

    unit: str | None = None
    decimal: str | None = "."

    def read(self, cells: Sequence[Cell], name: str, where: Where = row_number) -> list[Cell]:
        """The cells as floats, with None for each gap. `name` and `where` are for an error.

        Either every cell has the unit, or none has. Each different cell is read only once.
        """
        if all_finite(cells):
            return list(cells)
        distinct = count_cells(cells)
        values: dict[Cell, Cell] = {c: c for c in distinct if type(c) is float and isfinite(c)}
        texts = _texts_without_gaps(cell for cell in distinct if cell not in values)
        amounts = {cell: split_unit(TRUTHS.get(text.lower(), text)) for cell, text in texts.items()}
        usual_unit = commonest(unit for digits, unit in amounts.values() if is_number(digits))
        mark = decimal_mark(digits for digits, _unit in amounts.values()) or self.decimal

        for cell, (digits, unit) in amounts.items():
            number = read_number(digits, mark or ".")
            if number is None or unit != usual_unit:
                fault = _unlike_the_rest(digits, usual_unit, name)
            else:
                fault = self._doubt_about(digits, unit, mark)
            if fault:
                place = f"{where(list(cells).index(cell))}, {column_called(name)}"
                raise DataError(f"{place}: {spell(cell)!r} ", *fault, kind="cell", about=name)
            values[cell] = number
        if usual_unit and self.unit is None:
            _announce_unit(name, usual_unit)
        return list(map(values.get, cells))

    def _doubt_about(self, digits: str, unit: str, mark: str | None) -> list[Part]:
        """Why a well-formed number cannot be taken as it stands, if there is a reason."""
        clash = self.clash(unit)
        if clash:
            return [clash]
        if mark is None and read_number(digits, ".") != read_number(digits, ","):
            return [
                "could hold thousands or decimals. Say ",
                Setting("decimal", "."),
                " or ",
                Setting("decimal", ","),
            ]
        return []

    def clash(self, unit: str) -> str | None:
        """What is wrong with new cells in this unit, if anything, as the end of a sentence."""
        if not unit or self.unit is None or self.unit == unit:
            return None
        if self.unit:
            return f"is in {unit}, but the training rows were in {self.unit}. Convert it."
        return f"is in {unit}, but the training rows had no unit. Convert it."

    def try_read(self, cells: Sequence[Cell], name: str = "") -> list[Cell] | None:
        """The same as read, but None where that would be an error."""
        try:
            return self.read(cells, name)
        except DataError:
            return None


def _unlike_the_rest(text: str, usual_unit: str, name: str) -> list[Part]:
    """What to say of a cell that is no number, or that has another unit than its column."""
    if re.fullmatch(_ACCOUNTANTS_MINUS, text):
        return ["may be a negative number. If so, write it with - in front."]
    in_unit = f" (in {usual_unit})" if usual_unit else ""
    return [
        f"is not a finite number like the rest of the column{in_unit}. Mend or empty it.",
        " If these are categories, load the file with ",
        Setting("text", [name]),
        ".",
    ]


def _announce_unit(name: str, unit: str) -> None:
    names = Names([f"{name} ({unit})"])
    notice("Read as plain numbers, without their units: ", names, ".", kind="units")


def _texts_without_gaps(cells: Iterable[Cell]) -> dict[Cell, str]:
    """The spelling of each cell that would not be a gap among numbers."""
    texts = {cell: spell(cell) for cell in cells}
    return {cell: text for cell, text in texts.items() if not is_gap(text) and text not in DASHES}


def learn_numbers(cells: Sequence[Cell], name: str, decimal: str | None = ".") -> Numbers | None:
    """How a column's numbers are written, or None if it holds categories.

    `decimal` is the mark for a column that does not show its own.

    >>> learn_numbers(["17,1", "?", "15,9"], "size"), learn_numbers(["red", "blue"], "colour")
    (Numbers(unit='', decimal=','), None)
    """
    counts = count_cells(cells)
    texts = _texts_without_gaps(counts)
    if not texts and any(spell(cell) in DASHES for cell in counts):
        return None  # With no number beside it, a dash is a category.
    amounts = _find_amounts(texts)
    words = [cell for cell in texts if cell not in amounts]
    if _are_categories(amounts, words, counts):
        return None
    reason = _reason_to_keep_as_text(texts, amounts, words, decimal)
    if reason:
        notice(
            f"The cells of {column_called(name)} were kept as text, because ",
            *reason,
            kind="doubt",
            about=name,
        )
        return None
    unit = commonest(unit for _digits, unit in amounts.values())
    if unit:
        _announce_unit(name, unit)
    mark = decimal_mark(digits for digits, _unit in amounts.values())
    return Numbers(unit, mark or decimal)


def _find_amounts(texts: dict[Cell, str]) -> Amounts:
    """The cells that are numbers, with or without a unit."""
    parts = {cell: split_unit(text) for cell, text in texts.items()}
    shared = _shared_ending([ending for _digits, ending in islice(parts.values(), UNIT_SAMPLE)])
    return {
        cell: (digits, ending)
        for cell, (digits, ending) in parts.items()
        if ending == shared or is_amount(texts[cell])
    }


def _shared_ending(endings: list[str]) -> str | None:
    """An ending that over four in five cells share. It is a unit, as in 120mmHg, but for 4th."""
    ending = commonest(endings)
    n_sharing = endings.count(ending)
    if ending not in ("", "th") and n_sharing > 3 and n_sharing > 0.8 * len(endings):
        return ending
    return None


def _are_categories(amounts: Amounts, words: list[Cell], counts: Counter[Cell]) -> bool:
    """Are these categories, perhaps some spelled with digits, and not numbers with bad cells?"""
    if not amounts:
        return bool(words)
    few_numbers = len(amounts) <= FEW_VALUES
    if not few_numbers and all(re.fullmatch(_DECORATED_NUMBER, spell(word)) for word in words):
        return False  # They are all numbers, though some are in a notation that is not read.

    rows_with_words = sum(counts[word] for word in words)
    rows_with_numbers = sum(counts[cell] for cell in amounts)
    share_of_words = rows_with_words / (rows_with_words + rows_with_numbers)
    if share_of_words >= 0.25 and len(words) >= len(amounts):
        return True  # Many words, as in "1 year", "2 years", "monthly" and "none".
    if share_of_words > 0.15 and len(words) >= max(FEW_VALUES, len(amounts) / 10):
        return True  # Codes, as in "17599" and "A/5 21171".

    # Numbered levels, as in "1 low" and "2 high": each has its own word, and they recur.
    units = {unit for _digits, unit in amounts.values()}
    each_has_its_word = len(units) == len(amounts) and "" not in units
    return few_numbers and each_has_its_word and len(units) > 1 and counts.total() > 2 * len(units)


def _reason_to_keep_as_text(
    texts: dict[Cell, str], amounts: Amounts, words: list[Cell], decimal: str | None
) -> list[Part]:
    """Why cells that look like numbers may mean something else, if they may, for a notice."""
    open_end = _find_open_end(words, amounts)
    if open_end:
        return [
            f"{open_end!r} is a range. To use the column as numbers, write a number in every cell."
        ]
    if decimal != "," and could_be_choices(texts.values()):
        example = next(text for text in texts.values() if "," in text)
        return [
            f"{example!r} could be a list of answers. If it is a number, say ",
            Setting("decimal", ","),
            ".",
        ]
    code = _code_that_a_float_loses(texts.values())
    if code:
        return [
            f"as a number {code!r} would lose digits that tell it from others. If they are "
            "numbers, write them all alike."
        ]
    return []


def _find_open_end(words: list[Cell], amounts: Amounts) -> str | None:
    """A word that is the open end of a scale of numbers, such as <1, 10+ years or 10 or younger.

    Such a scale is a list of answers to choose from, so it may have other words too, as in 1, 2, 3,
    4, >4 and never.
    """
    if not words:
        return None
    scale = [read_number(digits) or 0.0 for digits, _unit in amounts.values()]
    longest = LONGEST_SCALE if all(map(float.is_integer, scale)) else FEW_VALUES
    if len(scale) > longest:
        return None
    return next((word for word in map(spell, words) if _is_open_end(word, scale)), None)


def _is_open_end(word: str, scale: list[float]) -> bool:
    """Is this word a range that starts at one end of the scale, or beyond it?"""
    match = re.fullmatch(_OPEN_END, word, re.IGNORECASE)
    if not match:
        return False
    bound = float(match[1] or match[2])
    return bound <= min(scale) or bound >= max(scale)


def could_be_choices(texts: Collection[str]) -> bool:
    """Could these be ticked answers to a survey, such as 1,3 for the first and the third?

    No cell may name an answer twice. If a cell names an answer past the twelfth, then its answers
    must be numbered from 1 and come in order.

    >>> could_be_choices(["1", "2,1", "3,15"]), could_be_choices(["17,1"])
    (True, False)
    """
    if not any("," in text for text in texts):
        return False
    for text in texts:
        if not re.fullmatch(_CHOICES, text):
            return False
        answers = [int(answer) for answer in text.split(",")]
        if len(set(answers)) < len(answers):
            return False
        in_order = answers[0] > 0 and answers == sorted(answers)
        if max(answers) > SHORT_QUESTION and not in_order:
            return False
    return True


def _code_that_a_float_loses(texts: Iterable[str]) -> str | None:
    """A whole number that a float cannot tell from another: 0420 beside 420, or a long one."""
    codes = {text for text in texts if text.isascii() and text.isdigit()}
    n_spellings = Counter(map(float, codes))
    if "0" not in codes:
        del n_spellings[0.0]  # 0000 beside 00000 is only padding.
    padded = [code for code in codes if has_leading_zero(code) and n_spellings[float(code)] > 1]
    too_long = [code for code in codes if len(code.strip("0")) > FLOAT_DIGITS]
    return min(padded or too_long, default=None)
