"""The exercises' page: each function of starter.py, with its docstring as prose and an editor."""

import ast
import re
import textwrap
from pathlib import Path

from .formulas import formula_block
from .highlight import code_block
from .markdown import element, render
from .project import EXERCISES
from .runner import text_block

STARTER = EXERCISES.with_name("starter.py")
FORM = Path(__file__).with_name("exercises.html")
EQUATION = re.compile(r"\w+ = \S+(?: \S+)*(?: {2,}\S+(?: \S+)*)?")  # With one remark at most.
# What has backticks already; a call, such as math.exp(-z); a name with a dot or an underscore.
CODE_IN_PROSE = re.compile(r'`[^`]*`|(?:"[^" ]*")?[\w.]+\([^()]*\)|\b[a-z]+(?:[_.][a-z]+)+\b')


def exercises_page() -> str:
    source = STARTER.read_text("utf-8")
    lines = source.split("\n")
    module = ast.parse(source)
    functions = [node for node in module.body if isinstance(node, ast.FunctionDef)]
    imports = lines[module.body[0].end_lineno : functions[0].lineno - 1]
    _, readme = EXERCISES.read_text("utf-8").split("\n", 1)
    return FORM.read_text("utf-8").format(
        progress="".join(progress_item(function) for function in functions),
        imports=box("imports", "\n".join(imports).strip()),
        exercises="\n".join(exercise(function, lines) for function in functions),
        readme=render(re.sub(r"^## ", "### ", readme, flags=re.MULTILINE)),
    )


def progress_item(function: ast.FunctionDef) -> str:
    return f'<li data-for="{function.name}"><a href="#{function.name}">{function.name}</a></li>'


def exercise(function: ast.FunctionDef, lines: list[str]) -> str:
    """The editor starts with the function as it is in starter.py, but for its docstring."""
    docstring = function.body[0]
    signature = lines[function.lineno - 1 : docstring.lineno - 1]
    body = lines[docstring.end_lineno : function.end_lineno]
    title, *paragraphs = (ast.get_docstring(function) or "").split("\n\n")
    heading = element("h2", title.removesuffix("."))
    prose = "\n".join(paragraph(text) for text in paragraphs)
    editor = box(function.name, "\n".join(signature + body))
    return (
        f'<section class="pair" id="{function.name}"><div>{heading}{prose}</div>{editor}</section>'
    )


def paragraph(text: str) -> str:
    """A docstring holds examples, indented formulas and tables, and prose."""
    if text.startswith(">>>"):
        return code_block(text)
    if not text.startswith(" "):
        return render(CODE_IN_PROSE.sub(with_backticks, text))
    text = textwrap.dedent(text)
    if all(EQUATION.fullmatch(line) for line in text.split("\n")):
        return formula_block(text)
    return text_block(text, kind="typed")


def with_backticks(match: re.Match[str]) -> str:
    return f"`{match[0].strip('`')}`"


def box(name: str, code: str) -> str:
    editor = f'<div class="code">{code_block(code)}</div>'
    return f'<div class="box" data-name="{name}">{editor}<div class="results"></div></div>'
