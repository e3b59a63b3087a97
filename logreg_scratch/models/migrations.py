"""A model that was saved in an earlier format is brought up to date, one version at a time."""

from typing import Any

from ..tables.cells import spell

Json = dict[str, Any]


def cell_from_json(value: Any) -> Any:
    """JSON writes a tuple as a list, and a list can be no label."""
    return tuple(map(cell_from_json, value)) if isinstance(value, list) else value


def up_to_date(content: Json) -> Json:
    """The content of a saved model, as today's version would hold it."""
    migrations = {1: _from_version_1, 2: _from_version_2, 3: _from_version_3}
    for version, migrate in migrations.items():
        if content["version"] <= version:
            migrate(content)
    return content


def _from_version_1(content: Json) -> None:
    """Version 1 had no terms, units, covariance or name for the label."""
    settings = content["settings"]
    if isinstance(settings["class_weight"], list):
        settings["class_weight"] = {"pairs": settings["class_weight"]}

    encoder = content["encoder"]
    for entry in encoder["features"]:
        entry["notation"] = {"unit": None, "decimal": "."}
        categories = entry.get("categories")
        if categories:
            entry |= {"levels": categories, "verbatim": False, "ordered": False, "blank": None}
            if any(isinstance(category, str) for category in categories):
                entry["notation"] = None
    encoder["terms"] = [[[entry["column"]]] for entry in encoder["features"]]

    figures = content["summary"]
    figures |= {"coef_in_use": figures["coef"], "runaway": [0] * len(figures["coef"])}
    figures |= {"firth": False, "uncertainty": None}

    classes = figures["classes"]
    order = list(range(len(classes)))
    if content["sorted_classes"]:
        order.sort(key=classes.__getitem__)
    spellings = [spell(cell_from_json(label)) for label in classes]
    content |= {"identifiers": [], "label": "label", "spellings": spellings, "order": order}


def _from_version_2(content: Json) -> None:
    """Version 2 did not record the linear dependencies among the columns."""
    content["ties"] = []


def _from_version_3(content: Json) -> None:
    """Version 3 had another name for the dependencies, and no limit, counts or usual ranges."""
    content["limit"] = None
    content["summary"] |= {"n_trials": None, "saturated_log_likelihood": 0.0}
    content["dependencies"] = content.pop("ties")
    for entry in content["encoder"]["features"]:
        if "levels" not in entry:
            entry["usual"] = None
            # The fill was the mean, which lies between 0 and 1 for a column of those two values.
            entry["binary"] = 0 < entry["fill"] < 1
