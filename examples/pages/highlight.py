"""Code as HTML, with Python's comments, strings, keywords and numbers marked for colouring."""

import keyword
import re
from html import escape

KINDS = {
    "comment": r"#[^\n]*",
    "string": r"""(?:\b[bfr]{1,2})?(?P<quote>"{3}|'{3}|"|')(?:\\.|[^\\])*?(?P=quote)""",
    "keyword": rf"\b(?:{'|'.join(keyword.kwlist)})\b",
    "defined": r"(?<=\bdef )\w+|(?<=\bclass )\w+",
    "number": r"\b\d[\d_]*\.?\d*(?:e[-+]?\d+)?",
}
TOKEN = re.compile("|".join(f"(?P<{kind}>{form})" for kind, form in KINDS.items()), re.DOTALL)


def code_block(code: str, language: str = "python") -> str:
    """A box of code. It can take the focus, so that the arrow keys can scroll a long line."""
    tokens = TOKEN.finditer(code) if language in ("python", "py") else []
    html = ""
    done = 0
    for token in tokens:
        html += escape(code[done : token.start()])
        html += f'<span class="{token.lastgroup}">{escape(token[0])}</span>'
        done = token.end()
    return f'<pre tabindex="0"><code>{html}{escape(code[done:])}</code></pre>'
