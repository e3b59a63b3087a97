"""Read and rewrite the cell of your_data.py whose plain assignments hold the reader's choices."""

import ast
from pprint import pformat
from typing import Any

Settings = dict[str, Any]

DEFAULTS: Settings = {
    "FILE": "data/penguins.csv",
    "LABEL": None,
    "POSITIVE": None,
    "COLUMNS": None,
    "OPTIONS": {},
    "NEW_FILE": None,
}


class NotPlain(Exception):
    def __init__(self, trouble: str) -> None:
        super().__init__(
            f"{trouble} These pickers need plain values in the cell under “Your choices”. "
            "Mend it and press its Run, or carry on without them."
        )


def assignments(code: str) -> dict[str, ast.expr]:
    """What each setting is last assigned."""
    try:
        statements = ast.parse(code).body
    except SyntaxError as error:
        raise NotPlain(f"Line {error.lineno} is not valid Python.") from None
    found = {}
    for statement in statements:
        match statement:
            case ast.Assign([ast.Name(name)], value) if name in DEFAULTS:
                found[name] = value
    return found


def read_settings(code: str) -> Settings:
    settings = dict(DEFAULTS)
    for name, value in assignments(code).items():
        try:
            settings[name] = ast.literal_eval(value)
        except (ValueError, TypeError):
            raise NotPlain(f"{name} is worked out by code.") from None
    for name, kinds, words in [
        ("FILE", str, "a name in quotes"),
        ("COLUMNS", list | tuple | None, "a list"),
        ("OPTIONS", dict, "a dict"),
    ]:
        if not isinstance(settings[name], kinds):
            raise NotPlain(f"{name} is not {words}.")
    return settings


def write_setting(code: str, name: str, value: object) -> str:
    """Change that one value. Comments and other lines stay as they are."""
    text = pformat(value, width=85, compact=True, sort_dicts=False)
    text = text.replace("\n", "\n" + " " * len(f"{name} = "))
    old = assignments(code).get(name)
    if old is None:
        return f"{code}\n{name} = {text}"
    lines = code.encode().splitlines(keepends=True)  # The offsets count bytes.
    before = b"".join(lines[: old.lineno - 1]) + lines[old.lineno - 1][: old.col_offset]
    after = lines[old.end_lineno - 1][old.end_col_offset :] + b"".join(lines[old.end_lineno :])
    return before.decode() + text + after.decode()


def changes_for(action: list[Any], settings: Settings) -> Settings:
    """What a picker's action, such as ["label", "sex"], does to the settings."""
    options = settings["OPTIONS"]
    match action:
        case ["file", name]:  # A file that is opened again has been mended, and keeps its choices.
            return {} if name == settings["FILE"] else DEFAULTS | {"FILE": name}
        case ["label", name]:
            columns = settings["COLUMNS"] and [one for one in settings["COLUMNS"] if one != name]
            return {"LABEL": name, "POSITIVE": None, "COLUMNS": columns}
        case ["text", name, is_text]:
            others = [one for one in options.get("text", []) if one != name]
            text = [*others, name] if is_text else others
            return changes_for(["option", "text", text or None], settings)
        case ["option", keyword, value]:
            options = {key: old for key, old in options.items() if key != keyword}
            changes = {"OPTIONS": options if value is None else options | {keyword: value}}
            if keyword in ("header", "delimiter"):  # The columns will have other names.
                changes |= {"LABEL": None, "POSITIVE": None, "COLUMNS": None}
                changes["OPTIONS"].pop("text", None)
            return changes
        case ["set", name, value]:
            return {name: value}
    raise ValueError(f"No picker does {action}.")
