"""A fit as JSON. REFERENCE.md describes the format; every version must stay readable."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import astuple
from typing import Any
from zlib import crc32

from ..errors import DataError
from ..output.writing import FilePath, write_whole
from ..tables.categories import Categories
from ..tables.cells import spell
from ..tables.columns import Column
from ..tables.encoder import Encoder
from ..tables.numbers import Numbers
from ..tables.terms import Factor
from .fit import Fit
from .summary import Summary
from .uncertainty import Covariance

Json = dict[str, Any]
FORMAT, VERSION = "logreg_scratch model", 4
AS_THEY_ARE = "identifiers", "label", "spellings", "intercepts", "slopes", "steps"
MAX_BYTES = 500_000_000


def checksum(content: object) -> int:
    """Of the meaning, not the bytes: spacing, key order and 1 against 1.0 make no difference."""
    meaning = json.loads(json.dumps(content), parse_int=float)
    return crc32(json.dumps(meaning, sort_keys=True).encode())


def save_fit(fit: Fit, order: list[int], path: FilePath) -> None:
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
            "terms": [list(map(astuple, term)) for term in fit.encoder.terms],
        },
        **{name: getattr(fit, name) for name in AS_THEY_ARE},
        "order": order,
        "ties": [list(tie.items()) for tie in fit.ties],
        "summary": summary,
    }
    try:
        content = json.loads(json.dumps(content, default=_plain, allow_nan=False))
    except DataError:
        raise
    except ValueError:
        raise DataError("The model holds an infinite number, which JSON cannot.") from None
    text = json.dumps(content | {"checksum": checksum(content)}, indent=1) + "\n"
    if len(text) > MAX_BYTES:
        raise DataError(f"The model is past the limit of {MAX_BYTES // 10**6} MB.", kind="limit")
    write_whole(path, text)


def _setting_as_json(value: object) -> object:
    """A dict is written as pairs, since JSON's keys can only be text."""
    return {"pairs": list(value.items())} if isinstance(value, Mapping) else value


def _column_as_json(feature: Column) -> dict[str, object]:
    reading, entry = feature.reading, {"column": feature.position, "fill": feature.fill}
    if not isinstance(reading, Categories):
        return {
            **entry,
            "notation": vars(reading),
            "usual": feature.usual,
            "binary": feature.binary,
        }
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
    is_json = start.lstrip(b"\xef\xbb\xbf \r\n")[:1] == b"{"
    return not start or (is_json and FORMAT.encode() in start)


def read_fit(path: FilePath) -> tuple[Fit, list[int]]:
    """The fit in a file, and the order of its model's classes_."""

    def refuse(problem: str) -> DataError:
        return DataError(f"{path} {problem}", kind="saved model")

    if os.path.getsize(path) > MAX_BYTES:
        raise refuse(f"is past the limit of {MAX_BYTES // 10**6} MB for a saved model.")
    with open(path, "rb") as file:
        written = file.read()
    try:  # Parsing a large foreign file would take many times its size in memory.
        content = FORMAT.encode() in written and json.loads(written.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        raise refuse("is damaged, or is not a saved model: it is not JSON.") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise refuse("is not a model that logreg_scratch saved.")
    if isinstance(version := content.get("version"), int) and version > VERSION:
        raise refuse(f"has the newer format version {version}. Upgrade logreg_scratch.")
    if content.pop("checksum", None) != checksum(content):
        raise refuse("is damaged: it has changed since it was saved. Save it again.")
    content = _from_version_1(content) if version == 1 else content
    return _fit(content), content["order"]


def _fit(content: Json) -> Fit:
    figures, encoder = content["summary"], content["encoder"]
    figures["classes"] = list(map(_cell, figures["classes"]))
    if saved := figures["uncertainty"]:
        contrasts = [pairs and {int(j): a for j, a in pairs} for pairs in saved["contrasts"]]
        figures["uncertainty"] = Covariance(contrasts, saved["inverse"])
    features = [_feature(entry, encoder["columns"]) for entry in encoder["features"]]
    terms = [[Factor(*key) for key in term] for term in encoder["terms"]]
    return Fit(
        settings={name: _setting(name, value) for name, value in content["settings"].items()},
        encoder=Encoder(encoder["columns"], features, terms),
        classes=figures["classes"],
        **{name: content[name] for name in AS_THEY_ARE},
        ties=[{int(j): a for j, a in tie} for tie in content.get("ties", [])],  # From version 3.
        summary=Summary(**figures),
    )


def _cell(value: Any) -> Any:
    """JSON writes a tuple as a list, and a list can be no label."""
    return tuple(map(_cell, value)) if isinstance(value, list) else value


def _setting(name: str, value: Any) -> Any:
    if isinstance(value, dict):
        return {_cell(key): _cell(item) for key, item in value["pairs"]}
    if name in ("order", "terms"):
        return list(map(_cell, value)) if isinstance(value, list) else value
    return value if name == "categorical" and value else _cell(value)


def _feature(entry: Json, columns: list[str]) -> Column:
    j = entry["column"]
    name = columns[j] or f"column {j + 1}"
    notation = entry["notation"] and Numbers(**entry["notation"])
    if "levels" not in entry:
        usual = _cell(entry.get("usual"))
        # Before version 4 the fill was the mean, which lies between 0 and 1 for a column of those.
        binary = entry.get("binary", 0 < entry["fill"] < 1)
        return Column(j, name, notation, fill=entry["fill"], usual=usual, binary=binary)
    values = map(_cell, entry["categories"])
    reading = Categories(values, entry["verbatim"], entry["ordered"], notation, entry["blank"])
    levels = list(map(_cell, entry["levels"]))
    return Column(j, name, reading, fill=_cell(entry["fill"]), levels=levels)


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
