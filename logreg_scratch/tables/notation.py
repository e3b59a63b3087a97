"""The ways of writing a number: decimal marks, thousands and units."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from math import isfinite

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
