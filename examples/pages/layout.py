"""What surrounds a page's content: its style, the contents list, and previous and next."""

import re
from html import unescape
from pathlib import Path

HERE = Path(__file__).parent


def plain(html: str) -> str:
    """The words without their tags. They stay escaped."""
    return re.sub(r"<[^>]*>", "", html)


def with_anchors(html: str) -> tuple[str, str]:
    """Name each section as GitHub does, so that a link suits both. Also give a list of them."""
    anchors, items = ["contents"], ""
    for tag, words in re.findall(r"<(h[23])>(.*?)</\1>", html):
        stem = re.sub(r"[^\w -]", "", unescape(plain(words))).lower().replace(" ", "-")
        anchor = f"{stem}-{anchors.count(stem)}" if stem in anchors else stem
        anchors.append(stem)
        html = html.replace(f"<{tag}>{words}<", f'<{tag} id="{anchor}">{words}<', 1)
        items += f'<li class="{tag}"><a href="#{anchor}">{plain(words)}</a></li>\n'
    return html, f"<ul>{items}</ul>" if items else ""


def whole_page(name: str, contents: dict[str, str]) -> str:
    """`contents` holds each page's HTML by file name, in reading order. Each starts with <h1>."""
    titles = {page: plain(html.partition("</h1>")[0]) for page, html in contents.items()}
    main, sections = with_anchors(contents[name])
    items, turns = "", ""
    for place, (page, title) in enumerate(titles.items(), -list(titles).index(name)):
        if place == 0:
            items += f'<li><a href="{page}" aria-current="page">{title}</a>{sections}</li>\n'
        else:
            items += f'<li><a href="{page}">{title}</a></li>\n'
        if place in (-1, 1):
            rel, word = ("prev", "Previous") if place == -1 else ("next", "Next")
            turns += f'<a rel="{rel}" href="{page}"><b>{word}</b> <span>{title}</span></a>\n'
    style, form = ((HERE / file).read_text("utf-8") for file in ("style.css", "page.html"))
    return form.format(title=titles[name], style=style, turns=turns, main=main, items=items)
