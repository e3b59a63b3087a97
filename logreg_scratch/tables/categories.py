"""A column of categories: which spellings mean the same, and in what order they come."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from unicodedata import combining, normalize

from ..errors import DataError, Names, Setting, notice
from .cells import TRUTHS, Cell, column_called, count_cells, is_gap, loosely, spell
from .numbers import Numbers
from .numerals import has_leading_zero, read_number

WORD_LETTERS = 3  # Text with this many letters is a word. Anything shorter is a code,
SHORT_WORD_LETTERS = 2  # unless it has this many and stands among words, as No does beside Yes.

# For sorting, each of these signs becomes a character that comes before the digits and the letters.
_SIGNS_IN_ORDER = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$"
_SIGN_RANKS = {sign: chr(rank) for rank, sign in enumerate(_SIGNS_IN_ORDER)}
_PLAIN_LETTERS = {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d"}
_FOR_SORTING = str.maketrans(_SIGN_RANKS | _PLAIN_LETTERS)


def sort_key(cell: Cell) -> tuple[int, float, str, str, str]:
    """Sort numbers first, by size, and then words as a dictionary does.

    Accents and case matter only between words that are otherwise the same.

    >>> sorted(["succès", "+", "Zoo", "échec", "-", 10, 9], key=sort_key)
    [9, 10, '-', '+', 'échec', 'succès', 'Zoo']
    """
    text = loosely(cell)
    number = read_number(text.partition(",")[0])  # The ticked answers "1,2" come after "1".
    group = 1 if number is None else 0
    return group, number or 0.0, _without_accents(text).translate(_FOR_SORTING), text, spell(cell)


def _without_accents(text: str) -> str:
    if text.isascii():
        return text
    return "".join(character for character in normalize("NFD", text) if not combining(character))


def _family(cell: Cell) -> float | str:
    """What two cells must share to have any chance of meaning the same.

    >>> _family("Yes."), _family("yes"), _family("01"), _family(1)
    ('yes', 'yes', 1.0, 1.0)
    """
    text = loosely(cell)
    number = read_number(text)
    if number is not None:
        return number
    return text.rstrip(".") or text


def _count_letters(cell: Cell) -> int:
    """How many letters a word has. AAA and AaBb are codes, not words, and get 0."""
    letters = "".join(filter(str.isalpha, spell(cell).casefold()))
    one_letter_repeated = len(set(letters)) == 1
    letters_in_pairs = letters[::2] == letters[1::2]
    return 0 if one_letter_repeated or letters_in_pairs else len(letters)


def _has_inner_capital(text: str) -> bool:
    """Does a capital follow a small letter, as in mW? No slip of the hand makes that."""
    return bool(re.search("[a-z][A-Z]", text))


class Categories:
    """The values that a column can take, which statisticians call its levels.

    In a word, case or a full stop is a slip of the hand: Yes and yes. are one category. In a code
    it matters: B and b are two categories, and so are AA and Aa.

    verbatim  nothing is a slip, and only an empty cell is a gap
    ordered   the user has declared the order of the values
    notation  how the values are written if they are numbers, such as with a unit
    blank     the category that a gap stands for, in a column of tick boxes

    >>> answers = Categories(["No", "Yes", "B"])
    >>> answers.find(" yes"), answers.find("NO"), answers.find("b")
    (1, 0, None)
    """

    def __init__(
        self,
        values: Iterable[Cell] = (),
        verbatim: bool = False,
        ordered: bool = False,
        notation: Numbers | None = None,
        blank: Cell = None,
    ) -> None:
        self.verbatim = verbatim
        self.ordered = ordered
        self.notation = notation
        self.blank = blank
        self.values: list[Cell] = []
        # These two lead from a cell to the positions of the values that it could stand for.
        self._by_spelling: dict[str, int] = {}
        self._by_family: dict[float | str, list[int]] = {}
        self._has_words = False
        for value in values:
            self._add(value)

    def __repr__(self) -> str:
        return f"Categories({self.values}, verbatim={self.verbatim}, ordered={self.ordered})"

    def with_values(self, values: Iterable[Cell]) -> Categories:
        """Other values that are read in the same way."""
        return Categories(values, self.verbatim, self.ordered, self.notation, self.blank)

    def _add(self, value: Cell) -> int:
        """Add a value, and give its position."""
        position = len(self.values)
        self.values.append(value)
        self._by_spelling[spell(value)] = position
        self._by_family.setdefault(_family(value), []).append(position)
        self._has_words = self._has_words or _count_letters(value) >= WORD_LETTERS
        return position

    def find(self, cell: Cell) -> int | None:
        """The position of the value that a cell stands for, or None if it stands for none."""
        if not isinstance(cell, str):
            return self._find_number(cell)
        position = self._by_spelling.get(spell(cell))
        if position is not None:
            return position
        family = self._by_family.get(_family(cell), [])
        matches = [k for k in family if self._means_the_same(cell, self.values[k])]
        return matches[0] if len(matches) == 1 else None

    def _find_number(self, number: float | None) -> int | None:
        """A number has no spelling of its own, so 1 matches "1" or, failing that, "01"."""
        matches = self._by_family.get(_family(number), [])
        if len(matches) > 1:
            unpadded = [k for k in matches if not has_leading_zero(spell(self.values[k]))]
            matches = unpadded or matches
        if len(matches) > 1:
            either = " or ".join(repr(self.values[k]) for k in matches)
            raise DataError(
                f"The number {spell(number)} could be {either}. Load its column with ",
                Setting("text"),
                kind="cell",
            )
        return matches[0] if matches else None

    def _means_the_same(self, cell: str, value: Cell) -> bool:
        """Does some text mean the same as a value of its own family?"""
        if not isinstance(value, str):
            return True
        if self.verbatim:
            return False
        one = normalize("NFKC", spell(cell))
        other = normalize("NFKC", spell(value))
        if one == other or one.lower() in TRUTHS or other.lower() in TRUTHS:
            return True
        if _has_inner_capital(one) and _has_inner_capital(other):
            return False
        return _count_letters(cell) >= (SHORT_WORD_LETTERS if self._has_words else WORD_LETTERS)

    def is_gap(self, cell: Cell) -> bool:
        """Is this cell a gap here? A word such as NA is not, if it is one of the values."""
        if isinstance(cell, str) and (self.verbatim or spell(cell) in self._by_spelling):
            return spell(cell) == ""
        return is_gap(cell)

    def read(self, cells: Sequence[Cell]) -> list[Cell]:
        """Each cell as the value that it stands for: None for a gap, and itself if it is new."""
        meanings = {cell: self._meaning(cell) for cell in count_cells(cells)}
        return list(map(meanings.get, cells))

    def _meaning(self, cell: Cell) -> Cell:
        as_number = self.notation.try_read([cell]) if self.notation else None
        if as_number:
            [cell] = as_number
        if self.is_gap(cell):
            return self.blank
        position = self.find(cell)
        return cell if position is None else self.values[position]

    def learn(self, cells: Sequence[Cell], name: str = "") -> Categories:
        """The categories that some cells hold, in order, starting from those that are known.

        A new category takes its commonest spelling. If the column's `name` is given, notices say
        where its text could have meant something else.
        """
        counts = count_cells(cells)
        present = [cell for cell, _count in counts.most_common() if not self.is_gap(cell)]
        known = Categories(self.values, self.verbatim)
        if any(_count_letters(cell) >= WORD_LETTERS for cell in present):
            known._has_words = True
        positions: dict[Cell, int] = {}
        for cell in present:
            position = known.find(cell)
            positions[cell] = known._add(cell) if position is None else position

        if name and not self.verbatim:
            _announce_slips(name, {cell: known.values[k] for cell, k in positions.items()})
            _announce_look_alikes(known, n_known_before=len(self.values))
            _announce_doubtful_gaps(name, counts.keys() - positions.keys(), known.values)

        # The values whose order the user has declared come first. The others are sorted.
        n_declared = len(self.values) if self.ordered else 0
        found = sorted(set(positions.values()))
        declared = [known.values[k] for k in found if k < n_declared]
        others = [known.values[k] for k in found if k >= n_declared]
        return self.with_values(declared + sorted(others, key=sort_key))


def _announce_slips(name: str, meanings: dict[Cell, Cell]) -> None:
    """Say which words were read as another spelling, such as yes as Yes."""
    slips = [
        f"{spell(cell)!r} as {spell(value)!r}"
        for cell, value in meanings.items()
        if isinstance(cell, str) and spell(cell) != spell(value) and _count_letters(cell)
    ]
    if slips:
        notice(
            f"In {column_called(name)}, read ",
            Names(slips),
            ". To keep them apart, load the file with ",
            Setting("text", [name]),
            ".",
            kind="spellings",
            about=name,
        )


def _announce_look_alikes(categories: Categories, n_known_before: int) -> None:
    """Say which new codes were kept apart from others of their family, such as b from B."""
    look_alikes = [
        " and ".join(repr(spell(categories.values[k])) for k in members)
        for family, members in categories._by_family.items()
        if isinstance(family, str) and len(members) > 1 and members[-1] >= n_known_before
    ]
    if look_alikes:
        notice(
            "Kept apart, though they look alike: ",
            Names(look_alikes),
            ". If they mean the same, spell them alike.",
            kind="case",
        )


def _announce_doubtful_gaps(name: str, gaps: Iterable[Cell], values: list[Cell]) -> None:
    """Say where a gap is written just as the categories are: NA among EU and US, Na among Cl."""
    words = [value for value in values if isinstance(value, str) and len(value) > 1]
    for gap in sorted({spell(cell) for cell in gaps if isinstance(cell, str)}):
        has_its_case = str.isupper if gap.isupper() else str.istitle
        if gap.isalpha() and has_its_case(gap) and any(map(has_its_case, words)):
            notice(
                f"In {column_called(name)}, {gap!r} was taken as a gap. If it is a category, load "
                "the file with ",
                Setting("text", [name]),
                ".",
                kind="doubt",
                about=name,
            )
