"""A fit as JSON. REFERENCE.md describes the format; every version must stay readable."""

import os
from collections.abc import Iterable, Mapping
from typing import Any
from zlib import crc32

from ..errors import DataError
from ..output.writing import FilePath, write_whole
from ..tables.categories import Categories
from ..tables.features import Feature
from .fit import Fit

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
        "settings": {name: _setting(value) for name, value in fit.settings.items()},
        "encoder": {
            "columns": fit.encoder.columns,
            "features": list(map(_feature, fit.encoder.features.values())),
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


def _setting(value: object) -> object:
    """A dict is written as pairs, since JSON's keys can only be text."""
    return {"pairs": list(value.items())} if isinstance(value, Mapping) else value


def _feature(feature: Feature) -> dict[str, object]:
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
