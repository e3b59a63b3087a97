"""The pickers of your_data.html. Each control carries the action that settings.py takes for it."""

import json
from collections.abc import Iterable
from html import escape
from inspect import signature
from typing import Any

import logreg_scratch as lr
from logreg_scratch.errors import Setting

from .preview import Column, Preview, preview_of
from .printed import text_block
from .settings import Settings

BUNDLED = ["data/penguins.csv", "data/breast-cancer-wisconsin.csv"]
MOST_LETTERS = 30  # Of a cell or a class.
MOST_CLASSES = 10
FOUND = (None, "find out")
READING = {
    "encoding": [(None, "UTF-8"), *((name, name) for name in ["cp1252", "utf-16", "mac-roman"])],
    "header": [FOUND, (True, "names the columns"), (False, "none")],
    "delimiter": [FOUND, (",", "comma"), (";", "semicolon"), ("\t", "tab"), ("|", "bar")],
    "decimal": [FOUND, (".", "point"), (",", "comma")],
}

Choices = Iterable[tuple[Any, str]]  # Each value, and the words for it.


def pickers(settings: Settings, own_files: list[str]) -> str:
    preview = preview_of(settings)
    files = [(name, name) for name in [*own_files, *BUNDLED]]
    parts = [fields(picker("Table", ["file"], files, settings["FILE"]))]
    if preview.refusal:
        parts.append(refusal(preview.refusal, settings))
    if preview.columns:
        parts.append(fields(label_pickers(preview, settings)))
        parts.append(columns_table(preview, settings))
    parts += [text_block(notice, "output notice") for notice in preview.notices]
    parts.append(reading_pickers(settings["OPTIONS"], is_open=preview.refusal is not None))
    new_files = [(None, "no file"), *files]
    new = picker("New rows to predict", ["set", "NEW_FILE"], new_files, settings["NEW_FILE"])
    parts.append(fields(new + '<button class="button open-new">Choose a second file…</button>'))
    return "\n".join(parts)


def fields(html: str) -> str:
    return f'<div class="fields">{html}</div>'


def as_attribute(value: object) -> str:
    return escape(json.dumps(value, default=repr))


def select(name: str, action: list[Any], choices: Choices, chosen: object) -> str:
    """A value that was typed into the cell is shown too, though it is none of the choices."""
    choices = list(choices)
    if chosen not in [value for value, _ in choices]:
        choices.append((chosen, str(chosen)))
    options = ""
    for value, words in choices:
        selected = " selected" if value == chosen else ""
        options += f'<option value="{as_attribute(value)}"{selected}>{escape(words)}</option>'
    control = f'aria-label="{escape(name)}" data-action="{as_attribute(action)}" autocomplete="off"'
    return f"<select {control}>{options}</select>"


def picker(name: str, action: list[Any], choices: Choices, chosen: object) -> str:
    return f"<label>{escape(name)} {select(name, action, choices, chosen)}</label>"


def button(words: str, action: list[Any]) -> str:
    return f'<button class="button" data-action="{as_attribute(action)}">{escape(words)}</button>'


def refusal(error: Exception, settings: Settings) -> str:
    """The loader's own words, and a button for each setting that they suggest."""
    words = str(error)
    if isinstance(error, FileNotFoundError):
        words = f"{settings['FILE']} is not open in this page. Choose it, or drop it here."
    buttons = ""
    for part in getattr(error, "parts", []):
        is_keyword = isinstance(part, Setting) and part.name in signature(lr.load_csv).parameters
        if not is_keyword or part.value is None:
            continue
        action = ["option", part.name, part.value]
        if part.name in ("label", "features"):
            action = ["set", "LABEL" if part.name == "label" else "COLUMNS", part.value]
        elif isinstance(part.value, list):  # Add to the columns that it names already.
            action[2] = list(dict.fromkeys([*settings["OPTIONS"].get(part.name, []), *part.value]))
        buttons += button(f"Use {part}", action)
    return text_block(words, "output error") + (fields(buttons) if buttons else "")


def label_pickers(preview: Preview, settings: Settings) -> str:
    names = [(column.name, column.name) for column in preview.columns]
    html = picker("Label to predict", ["label"], names, preview.label)
    counts = {whole(label): count for label, count in preview.classes.items()}
    classes = [(label, f"{short(str(label))} ({count:,})") for label, count in counts.items()]
    if len(classes) == 2:
        choices = [(None, "the one that sorts last"), *classes]
        html += picker("Positive class", ["set", "POSITIVE"], choices, settings["POSITIVE"])
    elif len(classes) > MOST_CLASSES:
        html += (
            f"<p>It has {len(classes):,} values. A label needs a few classes: is it this one?</p>"
        )
    elif classes:
        html += f"<p>Its classes: {escape(', '.join(words for _, words in classes))}.</p>"
    return html


def whole(label: object) -> object:
    """1 and not 1.0."""
    return int(label) if isinstance(label, float) and label.is_integer() else label


def short(text: str) -> str:
    return text if len(text) <= MOST_LETTERS else text[: MOST_LETTERS - 1] + "…"


def columns_table(preview: Preview, settings: Settings) -> str:
    """A line for each column: whether to use it, what it was taken to be, and its first rows."""
    lines = ""
    for column in preview.columns:
        name = escape(column.name)
        if column.name == preview.label:
            heading, kind = f"<b>{name}</b>", "the label"
        else:
            checked = " checked" if column.is_used else ""
            box = f'<input type="checkbox" value="{name}" autocomplete="off"{checked}>'
            heading, kind = f"<label>{box} {name}</label>", taken_as(column, settings["OPTIONS"])
        gaps = "" if column.gaps is None or column.name == preview.label else f"{column.gaps:,}"
        cells = "".join(f"<td>{escape(short(cell))}</td>" for cell in column.cells)
        lines += f'<tr><th scope="row">{heading}</th><td>{kind}</td><td>{gaps}</td>{cells}</tr>'
    rows = "".join(f"<th>Row {i + 1}</th>" for i in range(len(preview.columns[0].cells)))
    head = f"<thead><tr><th>Column</th><th>Taken as</th><th>Gaps</th>{rows}</tr></thead>"
    size = f"{preview.n_rows:,} rows and {len(preview.columns):,} columns."
    advice = f"<p>{size} Tick the columns to predict from.</p>"
    buttons = button("All", ["set", "COLUMNS", None]) + button("None", ["set", "COLUMNS", []])
    return f'{fields(advice + buttons)}<table tabindex="0">{head}<tbody>{lines}</tbody></table>'


def taken_as(column: Column, options: dict[str, Any]) -> str:
    """Numbers may be codes, such as 1, 2 and 3 for three regions, so the reader can say that."""
    is_text = column.name in options.get("text", [])
    if column.kind == "numbers" or is_text:
        choices = [(False, "numbers"), (True, "categories")]
        return select(f"Take {column.name} as", ["text", column.name], choices, is_text)
    return column.kind


def reading_pickers(options: dict[str, Any], *, is_open: bool) -> str:
    html = ""
    for keyword, choices in READING.items():
        html += picker(keyword.capitalize(), ["option", keyword], choices, options.get(keyword))
    opened = " open" if is_open or options.keys() & READING.keys() else ""
    return f"<details{opened}><summary>How the file is read</summary>{fields(html)}</details>"
