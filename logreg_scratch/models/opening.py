"""From a saved file back to a model. An older format is first rewritten as the current one."""

from typing import Any

from ..errors import DataError
from ..inference.covariance import Covariance
from ..inference.summary import Summary
from ..output.writing import FilePath
from ..tables.categories import Categories
from ..tables.cells import spell
from ..tables.encoder import Encoder
from ..tables.features import Feature
from ..tables.numbers import Numbers
from ..tables.terms import Factor
from .fit import Fit
from .logistic import LogisticRegression
from .ordinal import OrdinalRegression
from .saving import FORMAT, VERSION, checksum

Json = dict[str, Any]


def load_model(path: FilePath) -> LogisticRegression | OrdinalRegression:
    """Read a model that `save` wrote. The file is data: nothing in it is run."""
    import json  # Slow to import, and most programs never need it.

    def refuse(problem: str) -> DataError:
        return DataError(f"{path} {problem}", kind="saved model")

    try:
        with open(path, encoding="utf-8-sig") as file:
            content = json.load(file)
    except (ValueError, RecursionError):
        raise refuse("is damaged, or is not a saved model: it is not JSON.") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise refuse("is not a model that logreg_scratch saved.")
    if isinstance(version := content.get("version"), int) and version > VERSION:
        raise refuse(f"has the newer format version {version}. Upgrade logreg_scratch.")
    if content.pop("checksum", None) != checksum(content):
        raise refuse("is damaged: it has changed since it was saved. Save it again.")
    return _model(_from_version_1(content) if version == 1 else content)


def _model(content: Json) -> LogisticRegression | OrdinalRegression:
    figures, encoder = content["summary"], content["encoder"]
    figures["classes"] = list(map(_cell, figures["classes"]))
    if saved := figures["uncertainty"]:
        contrasts = [
            {int(j): a for j, a in pairs} if pairs else None for pairs in saved["contrasts"]
        ]
        figures["uncertainty"] = Covariance(contrasts, saved["inverse"])
    features = [_feature(entry, encoder["columns"]) for entry in encoder["features"]]
    terms = [[Factor(*key) for key in term] for term in encoder["terms"]]
    settings = {name: _setting(name, value) for name, value in content["settings"].items()}
    model = (OrdinalRegression if figures["kind"] == "ordinal" else LogisticRegression)(**settings)
    fit = Fit(
        settings=model.get_params(),
        encoder=Encoder(encoder["columns"], features, terms),
        identifiers=content["identifiers"],
        label=content["label"],
        classes=figures["classes"],
        spellings=content["spellings"],
        intercepts=content["intercepts"],
        slopes=content["slopes"],
        steps=content["steps"],
        summary=Summary(**figures),
    )
    return model.adopt(fit, content["order"])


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
