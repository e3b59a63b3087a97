"""What one cell means: a gap, a number or a category."""

import re
from math import isfinite
from unicodedata import normalize

TYPE_CHECKING = False  # Importing `typing` takes longer than fitting Pima.
if TYPE_CHECKING:
    from typing import Any

    Cell = Any
else:
    Cell = object

GAPS = {"", "?", "na", "n/a", "n.a.", "<na>", "nan", "null", "#n/a", "#na", "#div/0!", "#value!"}
GAPS |= {"#ref!", "#name?", "#num!", "#null!", "#spill!", "#calc!", "#error!"}
TRUTHS = {"false": "0", "true": "1"}
# Among numbers these are gaps. Among words they can be categories, as in "+" and "-".
DASHES = {"-", "--", "\N{EN DASH}", "\N{EM DASH}", "."}

_SIGNS = {
    0x2212: "-",
    0x2013: "-",
    0xFF0D: "-",
    0xFF0E: ".",
    0xFF0C: ",",
}  # Typeset and wide forms.
_SPACERS = " '\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{RIGHT SINGLE QUOTATION MARK}"
_THOUSANDS = {".": "," + _SPACERS, ",": "." + _SPACERS}
_NUMBER = {
    mark: rf"[+-]?(\d*|[1-9]\d?\d?([{group}]\d\d\d?)*[{group}]\d\d\d)([{mark}]\d+)?([eE][+-]?\d+)?"
    for mark, group in _THOUSANDS.items()
}


def spell(cell: Cell) -> str:
    """A cell as people write it, without the spaces or single quotes around it.

    >>> spell(1.0), spell(0.25), spell(" 'yes' ")
    ('1', '0.25', 'yes')
    """
    if not isinstance(cell, str):
        return "" if cell is None else str(cell).removesuffix(".0")
    text = cell.strip().strip("\N{ZERO WIDTH SPACE}\N{BYTE ORDER MARK}")
    if len(text) > 1 and text[0] == text[-1] == "'":
        text = text[1:-1].strip()
    return normalize("NFC", text)


def category_key(cell: Cell) -> str:
    """What all spellings of a category share, whatever their case, spaces and Unicode form."""
    key = normalize("NFKC", spell(cell)).casefold()
    return TRUTHS.get(key, key)


def category_order(cell: Cell) -> tuple[bool, float, str]:
    """A sort key: numbers by size, then words by the alphabet."""
    key = category_key(cell)
    number = read_number(key)
    return number is None, number or 0.0, key


def is_gap(cell: Cell) -> bool:
    return category_key(cell) in GAPS


def read_number(text: str, decimal: str | None = None) -> float | None:
    """The finite number that the text spells, or None. Thousands need a known decimal mark.

    >>> read_number("1,234.5", "."), read_number("1.234,5", ","), read_number("inf")
    (1234.5, 1234.5, None)
    """
    text = text if text.isascii() else text.translate(_SIGNS)
    if decimal == "." and (plain := read_number(text)) is not None:
        return plain
    if decimal:
        if not re.fullmatch(_NUMBER[decimal], text):
            return None
        text = re.sub(f"[{_THOUSANDS[decimal]}]", "", text).replace(",", ".")
    try:
        number = float(text)
    except ValueError:
        return None
    return number if isfinite(number) and "_" not in text else None  # float() takes "2024_01".


def is_number(text: str) -> bool:
    """Is this a number with either decimal mark?"""
    return any(read_number(text, mark) is not None for mark in ".,")


def decimal_mark(text: str) -> str | None:
    """The decimal mark that a number gives away: "17,1" does, but "3,700" and "12" do not."""
    if "." not in text and "," not in text:
        return None
    if text.count(".") == 1 and text[-4:-3] != "." and read_number(text) is not None:
        return "."  # The common case, without the cost of compiling a pattern.
    fits = [mark for mark in ".," if read_number(text, mark) is not None]
    return fits[0] if len(fits) == 1 else None


_CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹]|USD|EUR|GBP|CHF)"
_UNIT = r"[%‰$€£¥₹\"]|°[CF]?|[kcm]?m|[km]?g|lbs?|oz|m?[lL]|ft|in|m?s|min|hr?|yrs?|[kKM]|[KMGT]B"
_DIGITS = rf"([-+]?[.,]?\d(?:[\d.,{_SPACERS}]{{0,40}}\d)?)"
_SIGN = "([-+\N{MINUS SIGN}]?)"
AMOUNT = rf"{_SIGN}({_CURRENCY}?)\s?{_DIGITS}(\s?(?:{_UNIT}|[^\W\d]+/\w+)|\s[^\W\d]\w*\.?|)"
ANY_AMOUNT = rf"{_SIGN}([^\w\s.,#<>+-]?)\s?{_DIGITS}(\s?[^-\d.,:/\s].*|)"


def split_unit(text: str, pattern: str = AMOUNT) -> tuple[str, str]:
    """Part an amount into its number and its unit. Other text comes back whole.

    >>> split_unit("36 mm"), split_unit("-$1,200"), split_unit("2B")
    (('36', 'mm'), ('-1,200', '$'), ('2B', ''))
    """
    match = re.fullmatch(pattern, text)
    if not match:
        return text, ""
    sign, currency, number, unit = match.groups()
    unit = unit.strip()
    return sign + number, currency + (unit[:-1] if len(unit) > 2 and unit[-1] == "s" else unit)


_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = (
    r"(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3(\d\d){1,2})([ T,].*)?"
    r"|(19|20)\d\d[-/_](0\d|1[012])|\d\d?/\d{4}|\d\d?:\d\d(:[\d.]+)? ?([ap]m)?"
    rf"|([a-z]+,? )?(\d\d?\.?[- ]{_MONTH}|{_MONTH}( \d\d?(st|nd|rd|th)?)?),?[- ]\d\d+([ ,].*)?"
)


def is_date(text: str) -> bool:
    """Is this a date or a time of day, in one of the common spellings?"""
    return any(map(str.isdigit, text)) and bool(re.fullmatch(_DATE, text, re.IGNORECASE))
