"""Source files to read: one module, or all those of a folder."""

from pathlib import Path

from .highlight import code_block
from .project import name_of

NO_PIMA = (
    '<p class="aside">This program reads the Pima table, which is not handed out with the course. '
    "To run it, you need the whole project.</p>"
)


def module_page(source: Path) -> str:
    if source.is_file():
        needs_pima = source.parent.name == "examples" and "pima" in source.read_text("utf-8")
        return f"<h1>{name_of(source)}</h1>\n{NO_PIMA if needs_pima else ''}{listing(source)}"
    parts = [f"<h1>{name_of(source)}/</h1>"]
    for module in sorted(source.glob("*.py")):
        parts.append(f"<h2>{module.name}</h2>\n{listing(module)}")
    return "\n".join(parts)


def listing(module: Path) -> str:
    return code_block(module.read_text("utf-8"))
