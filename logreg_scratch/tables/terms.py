"""The terms of a model, as a user writes them: "Age", "log(Fare)", "Age^2" and "Sex:Pclass"."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf, isfinite, log

from ..errors import DataError, Setting
from .cells import column_called
from .table import columns_named, describe_columns, find_column

MOST_POWER = 20


@dataclass(frozen=True)
class Factor:
    """One part of a product: a column, or its logarithm, perhaps to a power."""

    column: int
    logged: bool = False
    power: int = 1

    @property
    def plain(self) -> bool:
        return not self.logged and self.power == 1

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
                place = f"Row {i + 1}, {column_called(name)}: {self.label(name)} has no value"
                advice = f" at {x:g}, because {cause}. Mend or leave out such rows, or change "
                raise DataError(place, advice, Setting("terms"), kind="terms")
            results.append(result)
        return results

    def slope(self, x: float) -> float:
        """The factor's derivative at x."""
        inner, inner_slope = (log(x), 1 / x) if self.logged else (x, 1.0)
        return self.power * inner ** (self.power - 1) * inner_slope


Term = list[Factor]


def parse_terms(terms: Iterable[str | int], columns: Sequence[str]) -> list[Term]:
    """Each term as its factors. Text that is a column's whole name always means that column.

    >>> parse_terms(["log(a):b^2"], ["a", "b"])
    [[Factor(column=0, logged=True, power=1), Factor(column=1, logged=False, power=2)]]
    """
    if not isinstance(terms, Iterable):
        raise DataError(Setting("terms"), f" takes a list of terms, not {terms!r}.")
    parsed: dict[frozenset[Factor], Term] = {}
    for text in [terms] if isinstance(terms, str) else terms:
        if not isinstance(text, str):
            term = [Factor(find_column(columns, text))]
        else:
            term = parse_product(text, columns)
        if not term or len(set(term)) < len(term):
            problem = f"The term {text!r} cannot be read. A term is a column but for the label, a"
            forms = f" product (a:b), a whole power up to {MOST_POWER} (a^2) or a log (log(a))."
            advice = f" {describe_columns(columns)} Mend ", Setting("terms")
            raise DataError(problem, forms, *advice, kind="terms")
        parsed.setdefault(frozenset(term), term)
    return list(parsed.values())


def parse_product(text: str, columns: Sequence[str]) -> Term:
    """The factors, if any. A name may hold a colon, so each takes as much text as it can."""
    pieces, term = text.split(":"), []
    while pieces:
        for end in range(len(pieces), 0, -1):
            if factor := _parse_factor(":".join(pieces[:end]).strip(), columns):
                break
        else:
            return []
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
