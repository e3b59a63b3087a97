"""The Files menu of a page that runs code: files in, and work out."""

from html import escape
from pathlib import Path
from urllib.parse import quote

from .project import MOST_MEGABYTES

FORM = Path(__file__).with_name("files.html")
OPENER = '<button popovertarget="files-menu">Files</button>\n'
BUTTONS = {
    "notebook": "Download as a notebook",
    "script": "Download as a script",
    "results": "Save the results as HTML",
    "clear": "Clear this page…",
}


def files_menu(kind: str, tables: list[str]) -> str:
    """`tables` are a teacher's own. The exercises have their own ways to download and to clear."""
    links = [f'<a download href="{quote(name)}">{escape(name)}</a>' for name in tables]
    return FORM.read_text("utf-8").format(
        megabytes=MOST_MEGABYTES,
        packed="".join(f"<li>{link} came with the course.</li>" for link in links),
        buttons=save_buttons(["results"] if kind == "exercises" else list(BUTTONS)),
    )


def save_buttons(names: list[str]) -> str:
    return "\n".join(
        f'<button class="button" data-save="{name}">{BUTTONS[name]}</button>' for name in names
    )
