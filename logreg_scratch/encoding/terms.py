"""The terms of a model, as a user writes them: "Age", "log(Fare)", "Age^2" and "Sex:Pclass".

A term is a product of one or more factors. A product of two columns is called an interaction.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf, isfinite, log

from ..errors import DataError, Setting
from ..tables.cells import column_called
from ..tables.table import columns_named, describe_columns, find_column

MOST_POWER = 20
_POWERS = {str(power): power for power in range(1, MOST_POWER + 1)}


@dataclass(frozen=True)
class Factor:
    """One part of a product: a column, or its logarithm, perhaps raised to a power."""

    column: int
    logged: bool = False
    power: int = 1

    @property
    def plain(self) -> bool:
        """Is this factor just the column itself?"""
        return not self.logged and self.power == 1

    def label(self, name: str) -> str:
        """How the factor is written, given its column's name.

        >>> Factor(0, logged=True, power=2).label("Fare")
        'log(Fare)^2'
        """
        text = f"log({name})" if self.logged else name
        return text if self.power == 1 else f"{text}^{self.power}"

    def apply(self, values: list[float], name: str, rows: Sequence[int]) -> list[float]:
        """The factor for each of a column's values. `name` and `rows` say where an error is."""
        if self.plain:
            return values
        results = []
        for i, x in zip(rows, values):
            try:
                result = (log(x) if self.logged else float(x)) ** self.power
            except (ValueError, OverflowError):
                result = inf
            if not isfinite(result):
                raise self._no_value(x, name, i)
            results.append(result)
        return results

    def _no_value(self, x: float, name: str, row: int) -> DataError:
        cause = "only a number above 0 has a logarithm" if self.logged else "it overflows"
        return DataError(
            f"Row {row + 1}, {column_called(name)}: {self.label(name)} has no value at {x:g}, "
            f"because {cause}. Mend or leave out such rows, or change ",
            Setting("terms"),
            kind="terms",
        )

    def slope(self, x: float) -> float:
        """The factor's derivative at x, by the chain rule."""
        inner = log(x) if self.logged else x
        inner_slope = 1 / x if self.logged else 1.0
        return self.power * inner ** (self.power - 1) * inner_slope


Term = list[Factor]


def parse_terms(terms: Iterable[str | int], columns: Sequence[str]) -> list[Term]:
    """Each term as its factors. Text that is a column's whole name always means that column.

    A term that is given twice, even as a:b and b:a, counts once.

    >>> parse_terms(["log(a):b^2"], ["a", "b"])
    [[Factor(column=0, logged=True, power=1), Factor(column=1, logged=False, power=2)]]
    """
    if not isinstance(terms, Iterable):
        raise DataError(Setting("terms"), f" takes a list of terms, not {terms!r}.")
    if isinstance(terms, str):
        terms = [terms]
    parsed: dict[frozenset[Factor], Term] = {}
    for written in terms:
        term = _parse_term(written, columns)
        parsed.setdefault(frozenset(term), term)
    return list(parsed.values())


def _parse_term(written: str | int, columns: Sequence[str]) -> Term:
    """One term, which is given as text or as a column's position."""
    if not isinstance(written, str):
        return [Factor(find_column(columns, written))]
    term = parse_product(written, columns)
    repeats_a_factor = len(set(term)) < len(term)
    if not term or repeats_a_factor:
        raise DataError(
            f"The term {written!r} cannot be read. A term is a feature's name, a product as in "
            f"a:b, a whole power up to {MOST_POWER} as in a^2, or a logarithm as in log(a). For "
            "R's a*b, list the three terms a, b and a:b. "
            f"{describe_columns(columns)} Mend ",
            Setting("terms"),
            kind="terms",
        )
    return term


def parse_product(text: str, columns: Sequence[str]) -> Term:
    """The factors of a product such as "a:b", or an empty list if the text is no product.

    A column's name may itself hold a colon, so each factor takes as much of the text as it can.
    """
    pieces = text.split(":")
    for n_taken in range(len(pieces), 0, -1):
        factor = _parse_factor(":".join(pieces[:n_taken]).strip(), columns)
        if factor is None:
            continue
        if n_taken == len(pieces):
            return [factor]
        others = parse_product(":".join(pieces[n_taken:]), columns)
        return [factor, *others] if others else []
    return []


def _parse_factor(text: str, columns: Sequence[str]) -> Factor | None:
    """A column or its logarithm, perhaps with a power. A column named "a^2" is taken as itself."""
    factor = _parse_base(text, columns, power=1)
    base, _, exponent = (piece.strip() for piece in text.rpartition("^"))
    if factor is None and exponent in _POWERS:
        factor = _parse_base(base, columns, power=_POWERS[exponent])
    return factor


def _parse_base(text: str, columns: Sequence[str], *, power: int) -> Factor | None:
    """The factor whose base is "a" or "log(a)", if there is such a column."""
    if text and columns_named(columns, text):
        return Factor(find_column(columns, text), power=power)
    if text.startswith("log(") and text.endswith(")"):
        name = text.removeprefix("log(").removesuffix(")")
        if columns_named(columns, name):
            return Factor(find_column(columns, name), logged=True, power=power)
    return None
