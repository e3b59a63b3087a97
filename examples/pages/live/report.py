"""The jobs of your_data.html: follow its pickers, and set the words that the reader has written."""

from collections.abc import Iterator
from typing import Any

from ..links import Links
from ..markdown import render
from ..pickers import pickers
from ..printed import text_block
from ..project import HANDED_OUT, YOUR_DATA, matching
from ..settings import NotPlain, changes_for, read_settings, write_setting

News = dict[str, str]


def choose(code: str, actions: list[list[Any]], own_files: list[str]) -> Iterator[News]:
    """Yield the cell of choices as these actions leave it, and then the pickers to match."""
    try:
        for action in actions:
            for name, value in changes_for(action, read_settings(code)).items():
                code = write_setting(code, name, value)
        yield {"code": code}
        yield {"html": pickers(read_settings(code), own_files)}
    except NotPlain as error:
        yield {"html": text_block(str(error), "output notice")}


def set_words(texts: list[str]) -> Iterator[dict[str, list[str]]]:
    links = Links(matching(HANDED_OUT))
    yield {"htmls": [links.to_pages(render(text), YOUR_DATA) for text in texts]}
