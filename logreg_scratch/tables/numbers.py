"""The ways of writing a number, with decimal marks, thousands and units, and a column of them.

One odd cell among numbers is an error: it never turns the column into categories.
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

# Among numbers these are gaps. Among words they are categories, as in "+" and "-".
DASHES = {"-", "--", "\N{EN DASH}", "\N{EM DASH}", "."}

_TYPESET_SIGNS = {0x2212: "-", 0x2013: "-", 0xFF0D: "-", 0xFF0E: ".", 0xFF0C: ","}
_SPACERS = " '\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{RIGHT SINGLE QUOTATION MARK}"
_THOUSANDS = {".": "," + _SPACERS, ",": "." + _SPACERS}
_EXPONENT = r"(?:[eE][+-]?\d+)?"
_NUMBER = {
    mark: rf"[+-]?(\d*([{mark}]\d+)?{_EXPONENT}"
    rf"|[1-9]\d?\d?([{group}]\d\d\d?)*[{group}]\d\d\d([{mark}]\d+)?)"
    for mark, group in _THOUSANDS.items()
}
_CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹]|USD|EUR|GBP|CHF)"
_DIGITS = rf"[-+]?[.,]?\d(?:[\d.,{_SPACERS}]{{0,40}}\d)?{_EXPONENT}"
_ENDING = r"(?!_|[eE][+-]?\d)[^-+*()\d.,:/\s].*"
_AMOUNT = rf"([-+\N{{MINUS SIGN}}]?)({_CURRENCY}?)\s?({_DIGITS})\s?({_ENDING}|)"
_OPEN_END = (
    r"(?:[<>≤≥]=?|under|over|\w+ than) ?(\d+)\D*"
    r"|(\d+)\D*(?:\+|more|(?:or|and) (?:less|fewer|younger|older|over|under|above|below|up))\D*"
)
_KNOWN_UNIT = (
    r"[%‰$€£¥₹\"]|°[CF]?|[kcm]?m|[km]?g|lbs?|oz|m?[lL]|ft|in|m?s|min|hr?|yrs?|[kKM]|[KMGT]B"
    r"|[^\W\d]+/\w+"
)


def read_number(text: str, decimal: str | None = None) -> float | None:
    """The finite number that the text spells, or None. Thousands need a known decimal mark.

    >>> read_number("1,234.5", "."), read_number("1.234,5", ","), read_number("inf")
    (1234.5, 1234.5, None)
    """
    text = text if text.isascii() else text.translate(_TYPESET_SIGNS)
    if decimal == "." and (plain := read_number(text)) is not None:
        return plain
    if decimal:
        if not any(map(str.isdigit, text)) or not re.fullmatch(_NUMBER[decimal], text):
            return None
        text = re.sub(f"[{_THOUSANDS[decimal]}]", "", text).replace(",", ".")
    try:
        number = float(text)
    except ValueError:
        return None
    return number if isfinite(number) and "_" not in text else None  # float() takes "2024_01".


def is_number(text: str) -> bool:
    """Is this a number with either decimal mark?"""
    return read_number(text, ".") is not None or read_number(text, ",") is not None


def has_leading_zero(text: str) -> bool:
    return len(text) > 1 and text[0] == "0" and text.isdigit()


def split_unit(text: str) -> tuple[str, str]:
    """Part an amount into its number and whatever stands around it. Other text comes back whole.

    >>> split_unit("36 mm"), split_unit("-$1,200"), split_unit("1.5e-05"), split_unit("3+")
    (('36', 'mm'), ('-1,200', '$'), ('1.5e-05', ''), ('3+', ''))
    """
    if is_number(text) or not any(map(str.isdigit, text)):
        return text, ""
    if not (match := re.fullmatch(_AMOUNT, text)) or not is_number(match[1] + match[3]):
        return text, ""
    sign, currency, number, ending = match.groups()
    return sign + number, currency + (ending.removesuffix("s") if len(ending) > 2 else ending)


def is_amount(text: str) -> bool:
    """Is this a number, alone or with what is plainly a unit: a known one, or a word apart?

    >>> is_amount("36mm"), is_amount("2 years"), is_amount("2B")
    (True, True, False)
    """
    number, unit = split_unit(text)
    if not unit:
        return is_number(number)
    known = rf"{_CURRENCY}?({_KNOWN_UNIT})?"
    return bool(re.fullmatch(known, unit) or re.search(r"\d\s[^\W\d]\w*\.?$", text))


def decimal_mark(numbers: Iterable[str]) -> str | None:
    """The decimal mark that most of these show: "17,1" shows one, "3,700" and "12" do not."""
    shown: list[str] = []
    for text in numbers:
        if text.count(".") == 1 and text[-4:-3] != "." and read_number(text) is not None:
            shown.append(".")  # The common case, without the cost of compiling a pattern.
        elif "." in text or "," in text:
            fits = [mark for mark in ".," if read_number(text, mark) is not None]
            shown += fits if len(fits) == 1 else []
    return commonest(shown) or None


def could_be_choices(texts: Collection[str]) -> bool:
    """Could these be ticked answers to a survey, such as 1,3 for the first and the third?

    No cell names an answer twice. Past a dozen answers, they are numbered from 1 and come in order.

    >>> could_be_choices(["1", "2,1", "3,15"]), could_be_choices(["17,1"])
    (True, False)
    """
    if not any("," in text for text in texts):
        return False
    for text in texts:
        if not re.fullmatch(r"[1-9]?\d(,([1-9]\d?))*", text):
            return False
        answers = list(map(int, text.split(",")))
        in_order = answers[0] > 0 and answers == sorted(answers)
        if len(set(answers)) < len(answers) or (max(answers) > 12 and not in_order):
            return False
    return True


def commonest(values: Iterable[str]) -> str:
    return next((value for value, _ in Counter(values).most_common(1)), "")


Where = Callable[[int], str]  # Names the place of a column's i-th cell, for an error.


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
    """The cells as floats if none of them needs any judgement; otherwise nothing."""
    try:
        numbers = to_floats(cells)
    except ValueError:
        return []
    joined = "".join(cells)
    doubtful = not isfinite(sum(numbers)) or "_" in joined or (decimal != "." and "." in joined)
    return [] if doubtful else numbers


@dataclass
class Numbers:
    """How a column of numbers is written: its unit and its decimal mark. None means not known.

    >>> Numbers("kg").read(["1,5 kg", "?", "2 kg"], "mass")
    [1.5, None, 2.0]
    """

    unit: str | None = None
    decimal: str | None = "."

    def read(self, cells: Sequence[Cell], name: str, where: Where = row_number) -> list[Cell]:
        """Floats, with None for the gaps. The cells may all leave the unit out, but not some."""
        if all_finite(cells):
            return list(cells)
        distinct = count_cells(cells)
        meaning: dict[Cell, Cell] = {c: c for c in distinct if type(c) is float and isfinite(c)}
        texts = _without_gaps(cell for cell in distinct if cell not in meaning)
        amounts = {cell: split_unit(TRUTHS.get(text.lower(), text)) for cell, text in texts.items()}
        unit = commonest(unit for number, unit in amounts.values() if is_number(number))
        mark = decimal_mark(number for number, _ in amounts.values()) or self.decimal

        def refuse(cell: Cell, *cause: Part) -> DataError:
            place = f"{where(list(cells).index(cell))}, {column_called(name)}"
            return DataError(f"{place}: {spell(cell)!r} ", *cause, kind="cell", about=name)

        for cell, (text, its_unit) in amounts.items():
            meaning[cell] = number = read_number(text, mark or ".")
            if number is None and re.fullmatch(r"\([^a-z]*\d[^a-z]*\)|[\d.,]+-", text):
                raise refuse(cell, "may be a negative number. If so, write it with - in front.")
            if number is None or its_unit != unit:
                rest = f"like the rest of the column{unit and f' (in {unit})'}. Mend or empty it."
                advice = " If these are categories, load the file with ", Setting("text", [name])
                raise refuse(cell, f"is not a finite number {rest}", *advice, ".")
            if problem := self.clash(unit):
                raise refuse(cell, problem)
            if not mark and number != read_number(text, ","):
                point, comma = Setting("decimal", "."), Setting("decimal", ",")
                raise refuse(cell, "could hold thousands or decimals. Say ", point, " or ", comma)
        if unit and self.unit is None:
            _announce_unit(name, unit)
        return list(map(meaning.get, cells))

    def clash(self, unit: str) -> str | None:
        """What is wrong with new cells in this unit, if anything."""
        if not unit or self.unit in (None, unit):
            return None
        had = f"were in {self.unit}" if self.unit else "had no unit"
        return f"is in {unit}, but the training rows {had}. Convert it."

    def try_read(self, cells: Sequence[Cell], name: str = "") -> list[Cell] | None:
        """The same as read, but None where that would be an error."""
        try:
            return self.read(cells, name)
        except DataError:
            return None


def _announce_unit(name: str, unit: str) -> None:
    names = Names([f"{name} ({unit})"])
    notice("Read as plain numbers, without their units: ", names, ".", kind="units")


def learn_numbers(cells: Sequence[Cell], name: str, decimal: str | None = ".") -> Numbers | None:
    """How a column's numbers are written, or None if it holds categories.

    `decimal` settles a column that gives no sign of its own decimal mark.
    """
    counts = count_cells(cells)
    texts = _without_gaps(counts)
    amounts = {cell: split_unit(text) for cell, text in texts.items()}
    # Any ending is a unit if most cells share it, but for the "th" of ranks.
    endings = [unit for _, unit in islice(amounts.values(), 50)]
    shared = commonest(endings)
    if shared in ("", "th") or endings.count(shared) <= max(3, 0.8 * len(endings)):
        shared = "none"
    numbers = {c: a for c, a in amounts.items() if a[1] == shared or is_amount(texts[c])}
    words = [cell for cell in texts if cell not in numbers]
    if (words and not numbers) or (numbers and _are_categories(numbers, words, counts)):
        return None
    if not texts and any(spell(cell) in DASHES for cell in counts):
        return None

    as_text = f"The cells of {column_called(name)} were kept as text, because "
    if words and _are_open_ends(list(map(spell, words)), [text for text, _ in numbers.values()]):
        cause = f"{spell(words[0])!r} is a range. To use the column as numbers, "
        notice(as_text + cause, "write a number in its place.", kind="doubt", about=name)
        return None
    if decimal != "," and could_be_choices(texts.values()):
        example = next(text for text in texts.values() if "," in text)
        cause = f"{example!r} could be a list of answers. If it is a number, say "
        notice(as_text + cause, Setting("decimal", ","), ".", kind="doubt", about=name)
        return None
    if code := _lost_code(texts.values()):
        cause = f"as a number {code!r} would lose digits that tell it from others."
        advice = " If they are numbers, write them all alike."
        notice(as_text + cause, advice, kind="doubt", about=name)
        return None
    unit = commonest(unit for _, unit in numbers.values())
    if unit:
        _announce_unit(name, unit)
    return Numbers(unit, decimal_mark(number for number, _ in numbers.values()) or decimal)


def _without_gaps(cells: Iterable[Cell]) -> dict[Cell, str]:
    texts = {cell: spell(cell) for cell in cells}
    return {cell: text for cell, text in texts.items() if not is_gap(text) and text not in DASHES}


def _are_categories(
    numbers: dict[Cell, tuple[str, str]], words: Sequence[Cell], counts: Counter[Cell]
) -> bool:
    """Are these categories, some spelled with digits, rather than numbers with bad cells?"""
    few = len(numbers) <= 10
    if not few and all(re.fullmatch(r"[(<>~]?[-\d.,$ ]+[)*-]?", spell(word)) for word in words):
        return False  # Numbers, perhaps some in a notation that is not read: (120) or <0.5.
    share = sum(counts[word] for word in words) / sum(counts[cell] for cell in [*numbers, *words])
    units = {unit for _, unit in numbers.values()}
    many_words = share >= 0.25 and len(words) >= len(numbers)  # "1 year", "monthly"
    codes = share > 0.15 and len(words) >= max(10, len(numbers) / 10)  # 17599, "A/5 21171"
    named_levels = few and 1 < len(units) == len(numbers) and "" not in units  # "1 low", "2 high"
    return many_words or codes or (named_levels and counts.total() > 2 * len(units))


def _are_open_ends(words: list[str], texts: list[str]) -> bool:
    """Are these the ends of a scale of whole numbers, such as <1, 10+ years or 10 or younger?"""
    scale = [read_number(text) or 0.0 for text in texts]
    if len(scale) > (100 if all(map(float.is_integer, scale)) else 10):
        return False
    ends = [re.fullmatch(_OPEN_END, word, re.IGNORECASE) for word in words]
    return all(end and not min(scale) < float(end[1] or end[2]) < max(scale) for end in ends)


def _lost_code(texts: Iterable[str]) -> str | None:
    """A whole number that a float cannot tell from another: 0420 beside 420, or 20 digits."""
    codes = {text for text in texts if text.isascii() and text.isdigit()}
    values = Counter(map(float, codes))
    if "0" not in codes:
        del values[0.0]  # 0000 beside 00000 is only padding.
    padded = (code for code in codes if has_leading_zero(code) and values[float(code)] > 1)
    rounded = (code for code in codes if len(code.strip("0")) > 15)
    return min(padded, default=None) or min(rounded, default=None)
