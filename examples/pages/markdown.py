"""The Markdown that we write, as HTML. Blank lines part the blocks, and lists do not nest."""

import re
from html import escape

from .formulas import formula_block, is_formula
from .highlight import code_block

BLOCK = re.compile(r"^```.*\n(?:.*\n)*?```$|.+(?:\n(?!```).+)*", re.MULTILINE)
BULLET = re.compile(r"^(?:[-*]|\d+\.) ", re.MULTILINE)
FOLD = re.compile(r"<details><summary>[\w ]+</summary>|</details>")  # Any other tag is text.
SPAN = re.compile(
    r"`(?P<code>[^`]+)`"
    r"|(?P<image>!)?\[(?P<words>(?:`[^`]+`|[^][`])+)\]\((?P<target>[^\s)]+)\)"
    r"|(?P<stars>\*\*?)(?![\s*])(?P<stressed>(?:`[^`]+`|[^`])+?)(?<![\s*])(?P=stars)(?!\*)"
    r"|(?<=\be)\^(?P<power>-?\w+)"
    r"|\\(?P<literal>[][\\`*_|$.-])"
)


def render(text: str) -> str:
    """A whole text, block by block."""
    return "\n".join(block(lines) for lines in BLOCK.findall(text))


def block(text: str) -> str:
    """Code, formulas, either end of a folded answer, a heading, a table, a list or a paragraph."""
    if fence := re.fullmatch(r"```(\w*)\n(.*)```", text, re.DOTALL):
        language, code = fence.groups()
        if language == "text" and is_formula(code):
            return formula_block(code)
        return code_block(code, language)
    if FOLD.fullmatch(text):
        return text
    if heading := re.fullmatch(r"(#{1,6}) (.+)", text):
        return element(f"h{len(heading[1])}", heading[2])
    if re.match(r"\|.*\n\|[-| ]+\n", text):
        header, _, *rows = text.split("\n")
        body = "\n".join(table_row("td", row) for row in rows)
        table = f"<thead>{table_row('th', header)}</thead>\n<tbody>{body}</tbody>"
        return f'<table tabindex="0">{table}</table>'
    if BULLET.match(text):
        tag = "ol" if text[0].isdigit() else "ul"
        items = "\n".join(element("li", item) for item in BULLET.split(text)[1:])
        return f"<{tag}>{items}</{tag}>"
    return element("p", text)


def table_row(tag: str, line: str) -> str:
    """The cells lie between bars. A bar with a backslash before it is part of its cell."""
    cells = re.split(r"(?<!\\)\|", line)[1:-1]
    return "<tr>" + "".join(element(tag, cell.replace(r"\|", "|")) for cell in cells) + "</tr>"


def element(tag: str, text: str) -> str:
    """Some words on one line, inside a tag. They are escaped before any markup is added."""
    line = re.sub(r"\n *", " ", text.strip())
    return f"<{tag}>{SPAN.sub(span, escape(line))}</{tag}>"


def span(match: re.Match[str]) -> str:
    """Inline code, a picture, a link, bold, italics, a power of e, or an escaped character."""
    if match["code"]:
        return f"<code>{match['code']}</code>"
    if match["image"]:
        return f'<img src="{match["target"]}" alt="{match["words"]}">'
    if match["target"]:
        return f'<a href="{match["target"]}">{SPAN.sub(span, match["words"])}</a>'
    if match["stars"]:
        tag = "strong" if match["stars"] == "**" else "em"
        return f"<{tag}>{SPAN.sub(span, match['stressed'])}</{tag}>"
    if match["power"]:
        return f"<sup>{match['power']}</sup>"
    return match["literal"]
