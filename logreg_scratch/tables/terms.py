"""The terms of a model, as a user writes them: "Age", "log(Fare)", "Age^2" and "Sex:Pclass"."""

from collections.abc import Iterable, Sequence
from math import inf, isfinite, log

from ..errors import DataError, Setting
from ..output.layout import listing
from .cells import column_called
from .table import columns_named, find_column

MOST_POWER = 20


class Factor:
    """One part of a product: a column, or its logarithm, perhaps to a power."""

    def __init__(self, column: int, logged: bool = False, power: int = 1) -> None:
        self.column, self.logged, self.power = column, logged, power
        self.key = column, logged, power
        self.plain = not logged and power == 1

    def label(self, name: str) -> str:
        text = f"log({name})" if self.logged else name
        return text if self.power == 1 else f"{text}^{self.power}"

    def apply(self, values: list[float], name: str, rows: Sequence[int]) -> list[float]:
        """The factor in each row. `rows` holds the rows' positions, for an error."""
        if self.plain:
            return values
        results = []
        for i, x in zip(rows, values):
            try:
                result = (log(x) if self.logged else float(x)) ** self.power
            except (ValueError, OverflowError):
                result = inf
            if not isfinite(result):
                cause = "only a number above 0 has a logarithm" if self.logged else "it overflows"
                raise DataError(
                    f"Row {i + 1}, {column_called(name)}: {self.label(name)} has no value at "
                    f"{x:g}, because {cause}. Mend or leave out such rows, or change ",
                    Setting("terms"),
                    kind="terms",
                )
            results.append(result)
        return results

    def slope(self, x: float) -> float:
        """The factor's derivative at x."""
        inner, inner_slope = (log(x), 1 / x) if self.logged else (x, 1.0)
        return self.power * inner ** (self.power - 1) * inner_slope


Term = list[Factor]


def parse_terms(terms: Iterable[str | int], columns: Sequence[str]) -> list[Term]:
    """Each term as its factors. Text that is a column's whole name always means that column.

    >>> [[f.key for f in term] for term in parse_terms(["b", "log(a):b^2"], ["a", "b"])]
    [[(1, False, 1)], [(0, True, 1), (1, False, 2)]]
    """
    if not isinstance(terms, Iterable):
        raise DataError(Setting("terms"), f" takes a list of terms, not {terms!r}.")
    parsed: dict[frozenset[tuple[int, bool, int]], Term] = {}
    for text in [terms] if isinstance(terms, str) else terms:
        if not isinstance(text, str):
            term = [Factor(find_column(columns, text))]
        else:
            term = _parse_product(text, columns) or []
        keys = frozenset(factor.key for factor in term)
        if not term or len(keys) < len(term):
            raise DataError(
                f"The term {text!r} cannot be read. ",
                Setting("terms", bare=True),
                " lists columns, products of different ones (a:b), whole powers up to "
                f"{MOST_POWER} (a^2) and logarithms (log(a)). "
                f"The columns, but for the label, are: {listing(columns, 60)}.",
                kind="terms",
            )
        parsed.setdefault(keys, term)
    return list(parsed.values())


def _parse_product(text: str, columns: Sequence[str]) -> Term | None:
    """A name may hold a colon itself, so each factor takes as much of the text as it can."""
    pieces, term = text.split(":"), []
    while pieces:
        for end in range(len(pieces), 0, -1):
            if factor := _parse_factor(":".join(pieces[:end]).strip(), columns):
                break
        else:
            return None
        term.append(factor)
        pieces = pieces[end:]
    return term


def _parse_factor(text: str, columns: Sequence[str]) -> Factor | None:
    base, _, exponent = (piece.strip() for piece in text.rpartition("^"))
    readings = [(text, 1)]
    if base and exponent in map(str, range(1, MOST_POWER + 1)):
        readings.append((base, int(exponent)))
    for name, power in readings:
        if name and columns_named(columns, name):
            return Factor(find_column(columns, name), False, power)
        if name[:4] == "log(" and name[-1] == ")" and columns_named(columns, name[4:-1]):
            return Factor(find_column(columns, name[4:-1]), True, power)
    return None


def is_term(text: str, columns: Sequence[str]) -> bool:
    return bool(_parse_product(text, columns))
