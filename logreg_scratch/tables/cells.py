"""What one cell says: its spelling, and whether it is a gap (a missing value) or a date."""

import re
from collections import Counter
from collections.abc import Iterable
from unicodedata import normalize

from ..errors import DataError

Cell = float | str | None  # Whole numbers and booleans count as floats.

GAP_WORDS = {"", "?", "na", "n/a", "n.a.", "<na>", "nan", "null", "#n/a", "#na"}
SPREADSHEET_ERRORS = {
    "#calc!",
    "#div/0!",
    "#error!",
    "#name?",
    "#null!",
    "#num!",
    "#ref!",
    "#spill!",
    "#value!",
}
GAPS = GAP_WORDS | SPREADSHEET_ERRORS
TRUTHS = {"false": "0", "true": "1"}

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY_AND_MONTH = rf"(\d\d?\.?[- ]{_MONTH}|{_MONTH}( \d\d?(st|nd|rd|th)?)?)"  # 3 May, May 3rd, May
_DATE_FORMS = [
    r"\d{4}(?P<a>[-/.])\d\d?(?P=a)\d\d?([ T,].*)?",  # 2024-05-03, perhaps with a time after it
    r"\d\d?(?P<b>[-/.])\d\d?(?P=b)(\d\d){1,2}([ T,].*)?",  # 3/5/2024 or 03.05.24, likewise
    r"(19|20)\d\d[-/_](0\d|1[012])",  # 2024-05
    r"\d\d?/\d{4}",  # 5/2024
    rf"([a-z]+,? )?{_DAY_AND_MONTH},?[- ]\d\d+([ ,].*)?",  # Friday, 3 May 2024
    r"(?!1:(10|16|20|25|32|40|50)$)\d\d?:[0-5]\d(:[\d.]+)? ?([ap]m)?",  # 9:30; 1:20 is a dilution
]
_DATE = "|".join(_DATE_FORMS)


def spell(cell: object) -> str:
    """A cell as people write it, without the spaces or single quotes around it.

    >>> spell(1.0), spell(0.25), spell(" 'yes' "), spell(None)
    ('1', '0.25', 'yes', '')
    """
    if cell is None:
        return ""
    if not isinstance(cell, str):
        return str(cell).removesuffix(".0")
    text = cell.strip().strip("\N{ZERO WIDTH SPACE}\N{BYTE ORDER MARK}")
    if len(text) > 1 and text[0] == text[-1] == "'":
        text = text[1:-1].strip()
    return normalize("NFC", text)  # Unicode has two ways to write é. This picks one of them.


def loosely(cell: object) -> str:
    """A cell's spelling for comparing it with others, whatever its case and Unicode form.

    >>> loosely(" Yes"), loosely("TRUE")
    ('yes', '1')
    """
    key = normalize("NFKC", spell(cell)).casefold()
    return TRUTHS.get(key, key)


def is_gap(cell: object) -> bool:
    """Is this None, NaN, or a word that programs write for a missing value?"""
    return loosely(cell) in GAPS or spell(cell) == "NaT"  # NaT is a missing time. Nat is a name.


def is_date(text: str) -> bool:
    """Is this a date or a time of day, in one of the common spellings?"""
    return any(map(str.isdigit, text)) and bool(re.fullmatch(_DATE, text, re.IGNORECASE))


def count_cells(cells: Iterable[Cell]) -> Counter[Cell]:
    """How often each different cell occurs."""
    try:
        return Counter(cells)
    except TypeError:
        raise DataError("A cell holds one value, such as 1 or 'yes', not a list.") from None


def column_called(name: str) -> str:
    """How a message speaks of a column.

    >>> column_called("age"), column_called("column 3")
    ("column 'age'", 'column 3')
    """
    return name if name.startswith("column ") else f"column {name!r}"
