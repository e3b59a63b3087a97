"""What one cell says: its spelling, and whether it is a gap or a date."""

import re
from collections import Counter
from collections.abc import Iterable
from unicodedata import normalize

from ..errors import DataError

Cell = float | str | None  # Whole numbers and booleans count as floats.

GAPS = {"", "?", "na", "n/a", "n.a.", "<na>", "nan", "null", "#n/a", "#na", "#div/0!", "#value!"}
GAPS |= {"#ref!", "#name?", "#num!", "#null!", "#spill!", "#calc!", "#error!"}
TRUTHS = {"false": "0", "true": "1"}


def spell(cell: object) -> str:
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


def loosely(cell: object) -> str:
    """A cell's spelling, whatever its case and Unicode form.

    >>> loosely(" Yes"), loosely("TRUE")
    ('yes', '1')
    """
    key = normalize("NFKC", spell(cell)).casefold()
    return TRUTHS.get(key, key)


def is_gap(cell: object) -> bool:
    """Is this None, NaN, or a word that programs write for a missing value?"""
    return loosely(cell) in GAPS or spell(cell) == "NaT"


def count_cells(cells: Iterable[Cell]) -> Counter[Cell]:
    try:
        return Counter(cells)
    except TypeError:
        raise DataError("A cell holds one value, such as 1 or 'yes', not a list.") from None


def column_called(name: str) -> str:
    return name if name.startswith("column ") else f"column {name!r}"


_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = (
    r"(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3(\d\d){1,2})([ T,].*)?"
    r"|(19|20)\d\d[-/_](0\d|1[012])|\d\d?/\d{4}"
    r"|(?!1:(10|16|20|25|32|40|50)$)\d\d?:[0-5]\d(:[\d.]+)? ?([ap]m)?"  # 1:20 is a dilution.
    rf"|([a-z]+,? )?(\d\d?\.?[- ]{_MONTH}|{_MONTH}( \d\d?(st|nd|rd|th)?)?),?[- ]\d\d+([ ,].*)?"
)


def is_date(text: str) -> bool:
    """Is this a date or a time of day, in one of the common spellings?"""
    return any(map(str.isdigit, text)) and bool(re.fullmatch(_DATE, text, re.IGNORECASE))
