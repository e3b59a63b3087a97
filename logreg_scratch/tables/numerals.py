"""The ways of writing one number: with a decimal point or comma, with thousands, with a unit."""

import re
from collections import Counter
from collections.abc import Iterable
from math import isfinite

from .cells import is_date

FLOAT_DIGITS = 15  # A float holds every whole number of this many digits exactly.

# Among numbers these are gaps. Among words they are categories, as in "+" and "-".
DASHES = {"-", "--", "\N{EN DASH}", "\N{EM DASH}", "."}

_TYPESET_SIGNS = str.maketrans(
    {
        "\N{MINUS SIGN}": "-",
        "\N{EN DASH}": "-",
        "\N{FULLWIDTH HYPHEN-MINUS}": "-",
        "\N{FULLWIDTH FULL STOP}": ".",
        "\N{FULLWIDTH COMMA}": ",",
    }
)

# Beside each decimal mark, the signs that may part the thousands: 1,234.5 or 1 234.5 or 1.234,5.
_SPACERS = " '\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{RIGHT SINGLE QUOTATION MARK}"
_THOUSANDS = {".": "," + _SPACERS, ",": "." + _SPACERS}

# Regular expressions for a number, under each decimal mark.
_EXPONENT = r"(?:[eE][+-]?\d+)?"
_NUMBER = {
    mark: rf"[+-]?(\d*([{mark}]\d+)?{_EXPONENT}"  # 1234.5 or 1.2e3
    rf"|[1-9]\d?\d?([{group}]\d\d\d?)*[{group}]\d\d\d([{mark}]\d+)?)"  # 1,234.5 or 12,34,567
    for mark, group in _THOUSANDS.items()
}

# An amount has four parts, as in "-$1,200 a year": a sign, a currency, digits and an ending.
_SIGN = r"[-+\N{MINUS SIGN}]?"
_CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹]|USD|EUR|GBP|CHF)"
_DIGITS = rf"[-+]?[.,]?\d(?:[\d.,{_SPACERS}]{{0,40}}\d)?{_EXPONENT}"
_ENDING = r"(?!_|[eE][+-]?\d)[^-+*()\d.,:/\s].*"  # Any text that could not be more of the number.
_AMOUNT = rf"({_SIGN})({_CURRENCY}?)\s?({_DIGITS})\s?({_ENDING}|)"

_KNOWN_UNIT = (
    r"[%‰$€£¥₹\"]|°[CF]?"  # Signs and degrees.
    r"|[kcm]?m|ft|in|[km]?g|lbs?|oz|m?[lL]"  # Lengths, weights and volumes.
    r"|m?s|min|hr?|yrs?"  # Times.
    r"|[kKM]|[KMGT]B"  # Thousands, millions and bytes.
    r"|[^\W\d]+/\w+"  # Rates, such as mg/dl.
)
_WORD_AFTER_A_SPACE = r"\d\s[^\W\d]\w*\.?$"


def read_number(text: str, decimal: str | None = None) -> float | None:
    """The finite number that the text spells, or None if it spells none.

    Without a `decimal` mark, only Python's own way of writing a number is read.

    >>> read_number("1,234.5", "."), read_number("1.234,5", ","), read_number("inf")
    (1234.5, 1234.5, None)
    """
    if not text.isascii():
        text = text.translate(_TYPESET_SIGNS)
    if decimal != ",":
        number = _finite_float(text)
        if number is not None:
            return number
    if not decimal or not any(map(str.isdigit, text)) or not re.fullmatch(_NUMBER[decimal], text):
        return None
    without_thousands = re.sub(f"[{_THOUSANDS[decimal]}]", "", text)
    return _finite_float(without_thousands.replace(",", "."))


def _finite_float(text: str) -> float | None:
    """What float() makes of the text, but for "inf", "nan" and "2024_01", which it also takes."""
    try:
        number = float(text)
    except ValueError:
        return None
    return number if isfinite(number) and "_" not in text else None


def is_number(text: str) -> bool:
    """Is this a number with either decimal mark?"""
    return read_number(text, ".") is not None or read_number(text, ",") is not None


def has_leading_zero(text: str) -> bool:
    """Is this a whole number such as 0420, whose spelling a float would lose?"""
    return len(text) > 1 and text[0] == "0" and text.isdigit()


def split_unit(text: str) -> tuple[str, str]:
    """Part an amount into its number and its unit. Other text comes back whole, with no unit.

    >>> split_unit("36 mm"), split_unit("-$1,200"), split_unit("1.5e-05"), split_unit("3+")
    (('36', 'mm'), ('-1,200', '$'), ('1.5e-05', ''), ('3+', ''))
    """
    if is_number(text) or not any(map(str.isdigit, text)):
        return text, ""
    match = re.fullmatch(_AMOUNT, text)
    if not match:
        return text, ""
    sign, currency, digits, ending = match.groups()
    if not is_number(sign + digits):
        return text, ""
    if any(map(str.isdigit, ending)) and is_date(text):
        return text, ""  # "3 May 2024" is not 3 of some unit.
    if len(ending) > 2:
        ending = ending.removesuffix("s")  # "years" and "year" are one unit. "ms" and "m" are two.
    return sign + digits, currency + ending


def is_amount(text: str) -> bool:
    """Is this a number, alone or with what is plainly a unit?

    That is a unit that we know, or any word that stands apart from the number.

    >>> is_amount("36mm"), is_amount("2 years"), is_amount("2B")
    (True, True, False)
    """
    number, unit = split_unit(text)
    if not unit:
        return is_number(number)
    if re.fullmatch(rf"{_CURRENCY}?({_KNOWN_UNIT})?", unit):
        return True
    return bool(re.search(_WORD_AFTER_A_SPACE, text))


def decimal_mark(numbers: Iterable[str]) -> str | None:
    """The decimal mark that most of these numbers show, or None if none of them shows one.

    >>> decimal_mark(["17,1", "12"]), decimal_mark(["3,700", "12"])
    (',', None)
    """
    shown = []
    for text in numbers:
        could_part_thousands = text[-4:-3] == "."  # As in 3.700.
        if text.count(".") == 1 and not could_part_thousands and read_number(text) is not None:
            shown.append(".")  # The common case, without the cost of compiling a pattern.
        elif "." in text or "," in text:
            marks_that_fit = [mark for mark in ".," if read_number(text, mark) is not None]
            if len(marks_that_fit) == 1:
                shown += marks_that_fit
    return commonest(shown) or None


def commonest(texts: Iterable[str]) -> str:
    """The text that occurs most often, or "" if there is none."""
    ranking = Counter(texts).most_common(1)
    return ranking[0][0] if ranking else ""
