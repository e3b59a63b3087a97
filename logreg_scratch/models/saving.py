"""What a fitted model knows, and how that is kept as JSON.

REFERENCE.md describes the format. Every version must stay readable.
"""

import os
from collections.abc import Iterable, Mapping
from typing import Any
from zlib import crc32

from ..errors import DataError
from ..output.writing import FilePath, write_whole
from ..solver.algebra import Matrix, Vector
from ..tables.categories import Categories
from ..tables.cells import Cell, spell
from ..tables.columns import Feature, described
from ..tables.encoder import Encoder
from ..tables.numbers import Numbers
from ..tables.table import Table
from .problem import Problem
from .summary import Summary


class Fit:
    """The fields are those of a saved model, which REFERENCE.md describes."""

    def __init__(
        self,
        *,
        settings: Mapping[str, object],
        encoder: Encoder,
        identifiers: list[int],  # The columns that were left out because they name the rows.
        label: str,
        classes: list[Cell],  # The reference class first, the positive one last, or by rank.
        spellings: list[str],  # How the training file wrote each class.
        intercepts: Vector,
        slopes: Matrix,
        steps: int,
        summary: Summary | None,  # A fold of a cross-validation needs none.
    ) -> None:
        self.settings, self.encoder, self.identifiers = settings, encoder, identifiers
        self.label, self.classes, self.spellings = label, classes, spellings
        self.intercepts, self.slopes, self.steps, self.summary = intercepts, slopes, steps, summary

    def describe(self, table: Table) -> Table:
        """Rows in the training rows' layout, marked so that any part is read as the whole was."""
        readings = {j: feature.reading for j, feature in self.encoder.features.items()}
        return described(table, readings, self.identifiers)

    def start_for(self, problem: Problem) -> Vector | None:
        """These coefficients as a first guess at a problem on similar rows."""
        if problem.data.classes != self.classes:
            return None
        by_name = [dict(zip(self.encoder.names, slopes)) for slopes in self.slopes]
        slopes = [
            [known.get(name, 0.0) for name in problem.data.encoder.names] for known in by_name
        ]
        return problem.from_data_units(self.intercepts, slopes)


FORMAT, VERSION = "logreg_scratch model", 2


def checksum(content: object) -> int:
    """Of the meaning, not the bytes: spacing, key order and 1 against 1.0 make no difference."""
    import json  # Slow to import, and most programs never save.

    meaning = json.loads(json.dumps(content), parse_int=float)
    return crc32(json.dumps(meaning, sort_keys=True).encode())


def save_fit(fit: Fit, order: list[int], path: FilePath) -> None:
    import json

    assert fit.summary is not None
    summary, uncertainty = dict(vars(fit.summary)), fit.summary.uncertainty
    if uncertainty:
        contrasts = [list(a.items()) if a else None for a in uncertainty.contrasts]
        summary["uncertainty"] = {"contrasts": contrasts, "inverse": uncertainty.inverse}
    content = {
        "format": FORMAT,
        "version": VERSION,
        "settings": {name: _setting_as_json(value) for name, value in fit.settings.items()},
        "encoder": {
            "columns": fit.encoder.columns,
            "features": list(map(_column_as_json, fit.encoder.features.values())),
            "terms": [[factor.key for factor in term] for term in fit.encoder.terms],
        },
        "identifiers": fit.identifiers,
        "label": fit.label,
        "spellings": fit.spellings,
        "order": order,
        "intercepts": fit.intercepts,
        "slopes": fit.slopes,
        "steps": fit.steps,
        "summary": summary,
    }
    try:
        content = json.loads(json.dumps(content, default=_plain, allow_nan=False))
    except DataError:
        raise
    except ValueError:
        raise DataError("The model holds an infinite number, which JSON cannot.") from None
    write_whole(path, json.dumps(content | {"checksum": checksum(content)}, indent=1) + "\n")


def _setting_as_json(value: object) -> object:
    """A dict is written as pairs, since JSON's keys can only be text."""
    return {"pairs": list(value.items())} if isinstance(value, Mapping) else value


def _column_as_json(feature: Feature) -> dict[str, object]:
    reading, entry = feature.reading, {"column": feature.column, "fill": feature.fill}
    if not isinstance(reading, Categories):
        return {**entry, "notation": vars(reading)}
    return {
        **entry,
        "notation": reading.notation and vars(reading.notation),
        "levels": feature.levels,
        "categories": reading.values,
        "verbatim": reading.verbatim,
        "ordered": reading.ordered,
        "blank": reading.blank,
    }


def _plain(value: Any) -> object:
    """JSON's stand-in for an array, an array's element, a set or a range."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    raise DataError(f"{value!r} cannot be saved. Labels and settings must be numbers or text.")


def may_overwrite(path: FilePath) -> bool:
    """Is there nothing at this path that saving would destroy, but for an earlier model?"""
    if not os.path.isfile(path):
        return True
    with open(path, "rb") as file:
        start = file.read(1 << 20)
    return not start or (
        start.lstrip(b"\xef\xbb\xbf \r\n")[:1] == b"{" and FORMAT.encode() in start
    )


Json = dict[str, Any]


def _cell(value: Any) -> Any:
    """JSON writes a tuple as a list, and a list can be no label."""
    return tuple(map(_cell, value)) if isinstance(value, list) else value


def _setting(name: str, value: Any) -> Any:
    if isinstance(value, dict):
        return {_cell(key): _cell(item) for key, item in value["pairs"]}
    if name in ("order", "terms"):
        return list(map(_cell, value)) if isinstance(value, list) else value
    return value if name == "categorical" and value else _cell(value)


def _feature(entry: Json, columns: list[str]) -> Feature:
    j = entry["column"]
    name = columns[j] or f"column {j + 1}"
    notation = entry["notation"] and Numbers(**entry["notation"])
    if "levels" not in entry:
        return Feature(j, name, notation, entry["fill"])
    values = map(_cell, entry["categories"])
    reading = Categories(values, entry["verbatim"], entry["ordered"], notation, entry["blank"])
    return Feature(j, name, reading, _cell(entry["fill"]), list(map(_cell, entry["levels"])))


def _from_version_1(content: Json) -> Json:
    """Version 1 had no terms, units, covariance or name for the label."""
    settings, encoder, figures = content["settings"], content["encoder"], content["summary"]
    if isinstance(settings["class_weight"], list):
        settings["class_weight"] = {"pairs": settings["class_weight"]}
    for entry in encoder["features"]:
        entry["notation"] = {"unit": None, "decimal": "."}
        if categories := entry.get("categories"):
            entry |= {"levels": categories, "verbatim": False, "ordered": False, "blank": None}
            if any(isinstance(category, str) for category in categories):
                entry["notation"] = None
    encoder["terms"] = [[[entry["column"]]] for entry in encoder["features"]]
    figures |= {"coef_in_use": figures["coef"], "runaway": [0] * len(figures["coef"])}
    figures |= {"firth": False, "uncertainty": None}
    classes = figures["classes"]
    order = list(range(len(classes)))
    if content["sorted_classes"]:
        order.sort(key=classes.__getitem__)
    spellings = [spell(_cell(label)) for label in classes]
    return content | {"identifiers": [], "label": "label", "spellings": spellings, "order": order}
