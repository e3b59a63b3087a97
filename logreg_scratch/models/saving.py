"""Fitted models as JSON. ../README.md describes the format; every version must stay readable."""

import os
from collections.abc import Iterable, Mapping
from zlib import crc32

from ..tables.cells import Cell
from ..tables.encoder import Encoder
from ..tables.problems import DataError
from .logistic import LogisticRegression
from .model import Model
from .ordinal import OrdinalRegression
from .summary import Summary

FORMAT, VERSION = "logreg_scratch model", 1
KINDS: dict[str, type[Model]] = {"logistic": LogisticRegression, "ordinal": OrdinalRegression}


def _checksum(content: Cell) -> int:
    """Of the meaning, not the bytes: spacing, key order and 1 against 1.0 make no difference."""
    import json  # Slow to import, and most programs never save.

    meaning = json.loads(json.dumps(content), parse_int=float)
    return crc32(json.dumps(meaning, sort_keys=True).encode())


def _plain(value: Cell) -> Cell:
    """JSON's stand-in for an array, an array's element, a set or a range."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    raise DataError(f"{value!r} cannot be saved. Labels and settings must be numbers or text.")


def save_model(model: Model, path: str | os.PathLike[str]) -> None:
    import json

    summary, encoder, settings = model.summary(), model._encoder, model.get_params()
    if isinstance(model.class_weight, Mapping):  # As pairs, since JSON's keys can only be text.
        settings["class_weight"] = list(model.class_weight.items())
    content = {
        "format": FORMAT,
        "version": VERSION,
        "settings": settings,
        "encoder": {
            "columns": encoder.columns,
            "named": encoder.named,
            "features": encoder.features,
        },
        "intercepts": model._intercepts,
        "slopes": model._slopes,
        "sorted_classes": model._sorts,
        "steps": model.n_iter_,
        "summary": vars(summary),
    }
    content = json.loads(json.dumps(content, default=_plain))
    text = json.dumps(content | {"checksum": _checksum(content)}, indent=1, ensure_ascii=False)
    _write_whole(os.path.realpath(path), text + "\n")


def _write_whole(path: str, text: str) -> None:
    """Write beside the old file and then swap, so that a failure leaves the old one as it was."""
    draft = f"{path}.{os.urandom(4).hex()}.tmp"
    try:
        with open(draft, "x", encoding="utf-8") as file:
            if os.path.exists(path):
                os.chmod(draft, os.stat(path).st_mode)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), path) from None
    finally:
        if os.path.exists(draft):
            os.remove(draft)


def load_model(path: str | os.PathLike[str]) -> Cell:
    """Read a model that `save` wrote. The file is data: nothing in it is run."""
    import json

    try:
        with open(path, encoding="utf-8-sig") as file:
            content = json.load(file)
    except (ValueError, RecursionError):
        raise DataError(f"{path} is damaged, or is not a saved model: it is not JSON.") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise DataError(f"{path} is not a model that logreg_scratch saved.")
    if isinstance(version := content.get("version"), int) and version > VERSION:
        raise DataError(f"{path} has the newer format version {version}. Upgrade logreg_scratch.")
    if content.pop("checksum", None) != _checksum(content):
        raise DataError(f"{path} is damaged: it has changed since it was saved. Save it again.")
    summary, settings = Summary(**content["summary"]), content["settings"]
    if isinstance(settings["class_weight"], list):
        settings["class_weight"] = dict(settings["class_weight"])
    settings["categorical"] = settings["categorical"] if settings["categorical"] != [] else ()
    model = KINDS[summary.kind](**settings)
    encoder = Encoder(**content["encoder"])
    fit = content["intercepts"], content["slopes"]
    model._adopt(encoder, summary.classes, *fit, summary, content["sorted_classes"])
    model.separated_, model.n_iter_ = summary.separated, content["steps"]
    return model
