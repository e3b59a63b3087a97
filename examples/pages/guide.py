"""The guide, with each of the eight modules beside the section that explains it."""

import re

from .modules import listing
from .notebook import notebook
from .project import GUIDE

MODULE_ROW = re.compile(r"^\| (\d) \| \[(\w+\.py)\]", re.MULTILINE)
END_OF_PROSE = r'<h[23]>|<div class="cell"|\Z'  # A cell needs the whole width, so it comes below.


def guide_page() -> str:
    html = notebook(GUIDE)
    for number, name in MODULE_ROW.findall(GUIDE.read_text("utf-8")):
        section = re.search(rf"<h3>{number}\. .*?(?={END_OF_PROSE})", html, re.DOTALL)
        if not section:
            raise ValueError(f"The guide has no section '### {number}.' in which to show {name}.")
        code = listing(GUIDE.parent / name)
        module = f'<details class="module" open><summary>{name}</summary>{code}</details>'
        pair = f'<section class="pair" id="{name}"><div>{section[0]}</div>{module}</section>\n'
        html = html[: section.start()] + pair + html[section.end() :]
        html = html.replace(f'<a href="{name}">', f'<a href="#{name}">')
    return html
