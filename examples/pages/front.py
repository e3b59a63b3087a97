"""The front page: what logistic regression is, where to start, and a card for each lesson."""

import re
from html import escape
from pathlib import Path

from .markdown import element, render
from .runtime import data_address
from .showpiece import showpiece
from .syllabus import Entry, Group

FORM = Path(__file__).with_name("front.html")
AXES = re.compile(r'<path d="M(\d+) (\d+)V(\d+)H(\d+)"')


def front_page(syllabus: list[Group]) -> str:
    sections = []
    for group in syllabus:
        cards = "\n".join(card(entry) for entry in group.entries)
        heading = element("h2", group.heading)
        sections.append(f'{heading}\n{render(group.introduction)}\n<ul class="cards">{cards}</ul>')
    return FORM.read_text("utf-8").format(
        first=syllabus[0].entries[0].lesson.name,
        showpiece=showpiece(),
        lessons="\n".join(sections),
    )


def card(entry: Entry) -> str:
    words = f"<b>{escape(entry.title)}</b> {element('span', entry.question)}"
    return f'<li><a href="{entry.lesson.name}">{thumbnail(entry.pictures)}{words}</a></li>'


def thumbnail(pictures: list[Path]) -> str:
    """The lesson's first picture, standing still: only its frame, with bold lines and no words."""
    if not pictures:
        return ""
    svg = pictures[0].read_text("utf-8")
    svg = re.sub(r"<text\b.*?</text>|<(?:animate|set)\b[^>]*/>", "", svg)
    svg = re.sub(r'stroke-width="[2-4](\.\d+)?"', 'stroke-width="8"', svg)
    if axes := AXES.search(svg):
        left, top, bottom, right = map(int, axes.groups())
        frame = f'viewBox="{left} {top} {right - left} {bottom - top}"'
        svg = re.sub(r'width="\d+" height="\d+" viewBox="[^"]*"', frame, svg, count=1)
    return f'<img src="{data_address(svg.encode(), "image/svg+xml")}" alt="">'
