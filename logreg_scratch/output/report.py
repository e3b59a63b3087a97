"""The one type in which questions about a fit are answered."""

from typing import Any

from .layout import figure, html_table, text_table

MOST_ROWS = 60


class Report(list["dict[str, Any]"]):
    """A list of dicts with the same keys. It prints as a table, a long one by its two ends.

    >>> Report([{"term": "age", "df": 1, "p_value": 0.031337}])
    term  df  p_value
    age    1  0.03134
    """

    def _lines(self) -> list[list[str]]:
        keys = list(self[0]) if self else ["(no rows)"]
        shown = self if len(self) <= MOST_ROWS else [*self[:10], *self[-10:]]
        lines = [[_as_text(row.get(key)) for key in keys] for row in shown]
        if len(shown) < len(self):
            lines.insert(10, [f"({len(self) - len(shown):,} more)"] + [""] * (len(keys) - 1))
        return [keys, *lines]

    def __repr__(self) -> str:
        return text_table(self._lines())

    def _repr_html_(self) -> str:
        return html_table(self._lines())


def _as_text(value: object) -> str:
    return figure(value) if value is None or isinstance(value, float) else str(value)
