"""A fit as JSON. REFERENCE.md describes the format; every version must stay readable."""

import json
import os
from codecs import BOM_UTF8
from collections.abc import Iterable, Mapping
from dataclasses import astuple
from zlib import crc32

from ..encoding.encoder import Encoder
from ..encoding.terms import Factor
from ..errors import DataError
from ..output.writing import FilePath, write_whole
from ..tables.categories import Categories
from ..tables.columns import Column
from ..tables.numbers import Numbers
from .fit import Fit, Limit
from .migrations import Json, cell_from_json, up_to_date
from .summary import Summary
from .uncertainty import Covariance

FORMAT = "logreg_scratch model"
VERSION = 4
AS_THEY_ARE = "identifiers", "label", "spellings", "intercepts", "slopes", "steps"  # Of a Fit.
MAX_BYTES = 500_000_000
START_OF_FILE = 1_000_000  # So many bytes are enough to tell a saved model from another file.


def checksum(content: object) -> int:
    """Of the meaning, not the bytes: spacing, key order and 1 against 1.0 make no difference."""
    meaning = json.loads(json.dumps(content), parse_int=float)
    return crc32(json.dumps(meaning, sort_keys=True).encode())


def save_fit(fit: Fit, order: list[int], path: FilePath) -> None:
    """Write a fit, and the order of its model's classes_."""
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
        "dependencies": list(map(_as_pairs, fit.dependencies)),
        "limit": _limit_as_json(fit.limit) if fit.limit else None,
        "summary": _summary_as_json(fit.summary),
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


def _as_pairs(weights: dict[int, float]) -> list[tuple[int, float]]:
    return list(weights.items())


def _from_pairs(pairs: list[list[float]]) -> dict[int, float]:
    return {int(position): weight for position, weight in pairs}


def _limit_as_json(limit: Limit) -> Json:
    return {"coefficients": limit.coefficients, "runaway": list(map(_as_pairs, limit.runaway))}


def _summary_as_json(summary: Summary) -> Json:
    figures = dict(vars(summary))
    if summary.uncertainty:
        contrasts = [_as_pairs(a) if a else None for a in summary.uncertainty.contrasts]
        figures["uncertainty"] = {"contrasts": contrasts, "inverse": summary.uncertainty.inverse}
    return figures


def _setting_as_json(value: object) -> object:
    """A dict is written as pairs, since JSON's keys can only be text."""
    return {"pairs": list(value.items())} if isinstance(value, Mapping) else value


def _column_as_json(feature: Column) -> dict[str, object]:
    reading = feature.reading
    entry = {"column": feature.position, "fill": feature.fill}
    if not isinstance(reading, Categories):
        return {
            **entry,
            "notation": vars(reading),
            "usual": feature.usual,
            "binary": feature.binary,
        }
    return {
        **entry,
        "notation": vars(reading.notation) if reading.notation else None,
        "levels": feature.levels,
        "categories": reading.values,
        "verbatim": reading.verbatim,
        "ordered": reading.ordered,
        "blank": reading.blank,
    }


def _plain(value: object) -> object:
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
        start = file.read(START_OF_FILE)
    is_json = start.removeprefix(BOM_UTF8).lstrip().startswith(b"{")
    return not start or (is_json and FORMAT.encode() in start)


def read_fit(path: FilePath) -> tuple[Fit, list[int]]:
    """The fit in a file, and the order of its model's classes_."""

    def refuse(problem: str) -> DataError:
        return DataError(f"{path} {problem}", kind="saved model")

    if os.path.getsize(path) > MAX_BYTES:
        raise refuse(f"is past the limit of {MAX_BYTES // 10**6} MB for a saved model.")
    with open(path, "rb") as file:
        written = file.read()
    content = None
    if FORMAT.encode() in written:  # Parsing a large foreign file would take a lot of memory.
        try:
            content = json.loads(written.decode("utf-8-sig"))
        except (ValueError, RecursionError):
            raise refuse("is damaged, or is not a saved model: it is not JSON.") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise refuse("is not a model that logreg_scratch saved.")
    version = content.get("version")
    if isinstance(version, int) and version > VERSION:
        raise refuse(f"has the newer format version {version}. Upgrade logreg_scratch.")
    saved_checksum = content.pop("checksum", None)
    if saved_checksum != checksum(content):
        raise refuse("is damaged: it has changed since it was saved. Save it again.")
    content = up_to_date(content)
    return _fit(content), content["order"]


def _fit(content: Json) -> Fit:
    summary = _summary(content["summary"])
    columns = content["encoder"]["columns"]
    features = [_feature(entry, columns) for entry in content["encoder"]["features"]]
    terms = [[Factor(*factor) for factor in term] for term in content["encoder"]["terms"]]
    return Fit(
        settings={name: _setting(name, value) for name, value in content["settings"].items()},
        encoder=Encoder(columns, features, terms),
        classes=summary.classes,
        ranked="order" in content["settings"],
        **{name: content[name] for name in AS_THEY_ARE},
        dependencies=list(map(_from_pairs, content["dependencies"])),
        limit=_limit(content["limit"]) if content["limit"] else None,
        summary=summary,
    )


def _limit(entry: Json) -> Limit:
    return Limit(entry["coefficients"], list(map(_from_pairs, entry["runaway"])))


def _summary(figures: Json) -> Summary:
    figures["classes"] = list(map(cell_from_json, figures["classes"]))
    saved = figures["uncertainty"]
    if saved:
        contrasts = [_from_pairs(pairs) if pairs else None for pairs in saved["contrasts"]]
        figures["uncertainty"] = Covariance(contrasts, saved["inverse"])
    return Summary(**figures)


def _setting(name: str, value: object) -> object:
    if isinstance(value, dict):
        return {cell_from_json(key): cell_from_json(item) for key, item in value["pairs"]}
    if name in ("order", "terms") and isinstance(value, list):
        return list(map(cell_from_json, value))
    if name == "categorical" and value:
        return value
    return cell_from_json(value)


def _feature(entry: Json, columns: list[str]) -> Column:
    j = entry["column"]
    name = columns[j] or f"column {j + 1}"
    fill = cell_from_json(entry["fill"])
    if "levels" not in entry:
        numbers = Numbers(**entry["notation"])
        usual = tuple(entry["usual"]) if entry["usual"] else None
        return Column(j, name, numbers, fill=fill, usual=usual, binary=entry["binary"])
    notation = Numbers(**entry["notation"]) if entry["notation"] else None
    values = map(cell_from_json, entry["categories"])
    reading = Categories(values, entry["verbatim"], entry["ordered"], notation, entry["blank"])
    return Column(j, name, reading, fill=fill, levels=list(map(cell_from_json, entry["levels"])))
