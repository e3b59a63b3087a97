"""A column of categories: which spellings mean the same, and in what order they come."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from unicodedata import combining, normalize

from ..errors import DataError, Names, Setting, notice
from .cells import TRUTHS, Cell, column_called, count_cells, is_gap, loosely, spell
from .numbers import Numbers, has_leading_zero, read_number

# Signs sort in this order, before the digits and the letters.
_SIGNS = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$"
_RANKS = {ord(sign): chr(rank) for rank, sign in enumerate(_SIGNS)}
_RANKS |= {ord("æ"): "ae", ord("œ"): "oe", ord("ø"): "o", ord("ł"): "l", ord("đ"): "d"}


def sort_key(cell: Cell) -> tuple[bool, float, str, str, str]:
    """Numbers by size, then words as in a dictionary: accents and case only break ties.

    >>> sorted(["succès", "+", "Zoo", "échec", "-", 10, 9], key=sort_key)
    [9, 10, '-', '+', 'échec', 'succès', 'Zoo']
    """
    key = loosely(cell)
    number = read_number(key.partition(",")[0])  # The answers "1,2" come after "1".
    bare = key if key.isascii() else "".join(c for c in normalize("NFD", key) if not combining(c))
    return number is None, number or 0.0, bare.translate(_RANKS), key, spell(cell)


def _family(cell: Cell) -> float | str:
    """What two cells must share to have any chance of meaning the same."""
    key = loosely(cell)
    number = read_number(key)
    return (key.rstrip(".") or key) if number is None else number


def _count_letters(cell: Cell) -> int:
    """How many letters a word has. AAA and AaBb are codes, not words, and get 0."""
    letters = "".join(filter(str.isalpha, spell(cell).casefold()))
    return 0 if len(set(letters)) == 1 or letters[::2] == letters[1::2] else len(letters)


class Categories:
    """The values that a column can take.

    Case or a full stop is a slip in a word (Yes, yes.), but matters in a code (B, b; AA, Aa). A
    word has three letters or more, or two if it stands among longer ones. With `verbatim`, nothing
    is a slip and only an empty cell is a gap. With `ordered`, the user has declared the order.
    Categories that are numbers may have a `notation`, such as a unit. In a column of tick boxes, a
    gap stands for the category `blank`.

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
        self.verbatim, self.ordered, self.notation, self.blank = verbatim, ordered, notation, blank
        self.values: list[Cell] = []
        self._by_spelling: dict[str, int] = {}
        self._by_family: dict[float | str, list[int]] = {}
        self._among_words = False
        for value in values:
            self._add(value)

    def __repr__(self) -> str:
        return f"Categories({self.values}, verbatim={self.verbatim}, ordered={self.ordered})"

    def with_values(self, values: Iterable[Cell]) -> Categories:
        return Categories(values, self.verbatim, self.ordered, self.notation, self.blank)

    def _add(self, value: Cell) -> None:
        self._by_spelling[spell(value)] = len(self.values)
        self._by_family.setdefault(_family(value), []).append(len(self.values))
        self._among_words = self._among_words or _count_letters(value) >= 3
        self.values.append(value)

    def find(self, cell: Cell) -> int | None:
        """The position of the value that a cell stands for, if there is one."""
        if isinstance(cell, str) and (k := self._by_spelling.get(spell(cell))) is not None:
            return k
        family = self._by_family.get(_family(cell), [])
        matches = [k for k in family if self._same(cell, self.values[k])]
        if len(matches) > 1 and not isinstance(cell, str):
            matches = [k for k in matches if not has_leading_zero(spell(self.values[k]))] or matches
            if len(matches) > 1:
                either = " or ".join(repr(self.values[k]) for k in matches)
                doubt = f"The number {spell(cell)} could be {either}. Load its column with "
                raise DataError(doubt, Setting("text"), kind="cell")
        return matches[0] if len(matches) == 1 else None

    def _same(self, a: Cell, b: Cell) -> bool:
        """Do two cells of one family mean the same?"""
        if not isinstance(a, str) or not isinstance(b, str):
            return True  # A number has no spelling of its own.
        if self.verbatim:
            return False
        one, other = (normalize("NFKC", spell(cell)) for cell in (a, b))
        if one == other or one.lower() in TRUTHS or other.lower() in TRUTHS:
            return True
        humps = [text for text in (one, other) if re.search("[a-z][A-Z]", text)]  # As in "mW".
        return len(humps) < 2 and _count_letters(a) >= (2 if self._among_words else 3)

    def is_gap(self, cell: Cell) -> bool:
        if isinstance(cell, str) and (self.verbatim or spell(cell) in self._by_spelling):
            return not spell(cell)
        return is_gap(cell)

    def read(self, cells: Sequence[Cell]) -> list[Cell]:
        """Each cell as the value that it stands for: None for a gap, and itself if it is new."""
        meaning: dict[Cell, Cell] = {}
        for cell in count_cells(cells):
            number = self.notation.try_read([cell]) if self.notation else None
            [value] = number or [cell]
            if self.is_gap(value):
                meaning[cell] = self.blank
            else:
                k = self.find(value)
                meaning[cell] = value if k is None else self.values[k]
        return list(map(meaning.get, cells))

    def learn(self, cells: Sequence[Cell], name: str = "") -> Categories:
        """The categories that some cells hold, in order, starting from what is known already.

        A new one takes its commonest spelling. A column's `name` is for the notices.
        """
        counts = count_cells(cells)
        present = [cell for cell, _ in counts.most_common() if not self.is_gap(cell)]
        known = Categories(self.values, self.verbatim)
        known._among_words |= any(_count_letters(cell) >= 3 for cell in present)
        found: dict[Cell, int] = {}
        for cell in present:
            if (k := known.find(cell)) is None:
                k = len(known.values)
                known._add(cell)
            found[cell] = k
        if name and not self.verbatim:
            _announce(name, counts, found, known, len(self.values))
        declared = len(self.values) if self.ordered else 0
        order = sorted(
            set(found.values()), key=lambda k: (min(k, declared), sort_key(known.values[k]))
        )
        return self.with_values(known.values[k] for k in order)


def _announce(
    name: str, cells: Iterable[Cell], found: dict[Cell, int], known: Categories, n_old: int
) -> None:
    """Say where the text could have meant something else."""
    keep = Setting("text", [name])
    column = column_called(name)
    words = [value for value in known.values if isinstance(value, str)]
    slips = [
        f"{spell(cell)!r} as {spell(known.values[k])!r}"
        for cell, k in found.items()
        if isinstance(cell, str) and spell(cell) != spell(known.values[k]) and _count_letters(cell)
    ]
    if slips:
        advice = ". To keep them apart, load the file with "
        notice(f"In {column}, read ", Names(slips), advice, keep, ".", kind="spellings", about=name)
    alike = [
        " and ".join(repr(spell(known.values[k])) for k in members)
        for family, members in known._by_family.items()
        if isinstance(family, str) and len(members) > 1 and members[-1] >= n_old
    ]
    if alike:
        advice = ". If they mean the same, spell them alike."
        notice("Kept apart, though they look alike: ", Names(alike), advice, kind="case")
    for text in {spell(cell) for cell in cells if cell not in found and isinstance(cell, str)}:
        # NA among EU and US, or Na among Cl and Fe, is written just as its neighbours are.
        like_it = str.isupper if text.isupper() else str.istitle
        if text.isalpha() and like_it(text) and any(len(w) > 1 and like_it(w) for w in words):
            doubt = f"In {column}, {text!r} was taken as a gap. If it is a category, load the file"
            notice(f"{doubt} with ", keep, ".", kind="doubt", about=name)
