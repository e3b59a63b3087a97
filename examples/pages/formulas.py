"""Formulas that were typed as plain text, such as `p = 1 / (1 + e^-z)`, set in MathML.

Two or more spaces part a line into columns. A column with no = or ← in it is a label or a remark.
"""

import re
from collections import deque
from html import escape
from unicodedata import normalize

RELATION = re.compile(r" *([=←]) +")
SUBSCRIPT = "₀-₉ᵢⱼₖₘₙ"
WORD = r"[A-Za-z]{2,}(?:['_-][A-Za-z]{2,}|'s)*\d*|[a-z]_[a-z]{2,}"
TOKEN = re.compile(
    rf"(?P<words>(?:{WORD})(?: (?:a )?(?:{WORD}))*)"
    rf"|(?P<letter>[A-Za-zα-ω∂])(?P<subscript>[{SUBSCRIPT}]+|\d+|_\w)?"  # noqa: RUF001
    r"|(?P<number>\d+(?:\.\d+)?)"
    r"|(?P<power>\^|[²³])"
    r"|(?P<space> +)"
    r"|(?P<sign>\.\.\.|.)"
)
SIGNS = {"-": "\N{MINUS SIGN}", "*": "·", "...": "…", "Σ": "∑"}
GAP = '<mspace width="0.25em"></mspace>'

Tokens = deque[re.Match[str]]


def is_formula(text: str) -> bool:
    return RELATION.search(text.partition("\n")[0]) is not None


def formula_block(text: str) -> str:
    text = re.sub(r"\n *=", " =", text.strip())  # A line that starts with = carries on the last.
    rows = []
    for line in text.split("\n"):
        columns = re.split(r" {2,}", RELATION.sub(r" \1 ", line).strip())
        rows.append(f"<div>{''.join(column(words) for words in columns)}</div>")
    return f'<div class="formulas">{"".join(rows)}</div>'


def column(text: str) -> str:
    """A formula comes in pieces, so that a narrow screen can break the line before a sign."""
    if not is_formula(text):
        return f'<span class="remark">{escape(text)}</span>'
    pieces = [""]
    for item in sequence(deque(TOKEN.finditer(text))):
        if re.fullmatch(r"<mo [^>]*infix[^>]*>[=←+\N{MINUS SIGN}]</mo>", item):
            pieces.append("")
        pieces[-1] += item
    maths = "<wbr>".join(f'<math displaystyle="true">{piece}</math>' for piece in pieces)
    return f"<span>{maths}</span>"


def sequence(tokens: Tokens, closer: str = "") -> list[str]:
    """Terms and the signs between them, as far as the closing bracket."""
    items: list[str] = []
    follows_a_term = False
    while tokens and tokens[0][0] != closer:
        if tokens[0]["space"]:
            tokens.popleft()
        elif starts_a_term(tokens):
            if follows_a_term:
                items.append(GAP)
            items.append(term(tokens))
            follows_a_term = True
        elif tokens[0][0] == "/" and follows_a_term:
            tokens.popleft()
            items[-1] = f"<mfrac>{unbracketed(items[-1])}{unbracketed(operand(tokens))}</mfrac>"
        else:
            text = tokens.popleft()[0]
            items.append(sign(text, "infix" if follows_a_term else "prefix"))
            follows_a_term = text in ("...", "…")
    return items


def starts_a_term(tokens: Tokens) -> bool:
    if not tokens:
        return False
    return tokens[0][0] == "(" or tokens[0].lastgroup not in ("sign", "space", "power")


def term(tokens: Tokens) -> str:
    """What stands together with no space or sign, such as p(1 - p) or b₁x₁²."""
    factors = []
    while starts_a_term(tokens):
        factor = atom(tokens)
        if tokens and tokens[0]["power"]:
            mark = tokens.popleft()[0]
            power = operand(tokens) if mark == "^" else f"<mn>{normalize('NFKC', mark)}</mn>"
            factor = f"<msup>{factor}{unbracketed(power)}</msup>"
        factors.append(factor)
    return factors[0] if len(factors) == 1 else f"<mrow>{''.join(factors)}</mrow>"


def operand(tokens: Tokens) -> str:
    """The term after / or ^, with its minus sign if it has one."""
    if tokens and tokens[0]["space"]:
        tokens.popleft()
    if tokens and tokens[0][0] == "-":
        return f"<mrow>{sign(tokens.popleft()[0], 'prefix')}{term(tokens)}</mrow>"
    return term(tokens)


def atom(tokens: Tokens) -> str:
    """Some words, a number, a letter with its subscript, or whatever is between brackets."""
    token = tokens.popleft()
    if token["words"]:
        return f"<mtext>{escape(token[0])}</mtext>"
    if token["number"]:
        return f"<mn>{token[0]}</mn>"
    if token["subscript"]:
        subscript = normalize("NFKC", token["subscript"]).lstrip("_")
        tag = "mn" if subscript.isdigit() else "mi"
        return f"<msub><mi>{token['letter']}</mi><{tag}>{subscript}</{tag}></msub>"
    if token["letter"]:
        return f"<mi>{token[0]}</mi>"
    inside = "".join(sequence(tokens, closer=")"))
    closer = sign(tokens.popleft()[0], "postfix") if tokens else ""
    return f'<mrow class="bracketed">{sign("(", "prefix")}{inside}{closer}</mrow>'


def unbracketed(html: str) -> str:
    """The top or bottom of a fraction needs no brackets round it, and nor does a power."""
    start = f'<mrow class="bracketed">{sign("(", "prefix")}'
    end = f"{sign(')', 'postfix')}</mrow>"
    if html.startswith(start) and html.endswith(end):
        return f"<mrow>{html.removeprefix(start).removesuffix(end)}</mrow>"
    return html


def sign(text: str, form: str) -> str:
    return f'<mo form="{form}" stretchy="false">{escape(SIGNS.get(text, text))}</mo>'
