"""your_data.html: the report of your_data.py, under the pickers that write its first cell."""

from pathlib import Path

from .cells import read_cells
from .menu import save_buttons
from .notebook import notebook
from .project import MOST_MEGABYTES, YOUR_DATA
from .settings import read_settings

FORM = Path(__file__).with_name("your_data.html")
HANDING_IN = """
<div class="handing" id="after-cells"><p>To hand it in, or to keep it safe:</p>
{buttons}</div>"""


def report_page(tables: list[str]) -> str:
    from .pickers import pickers  # Only now is the library that is handed out on the path.

    choices = next(cell for cell in read_cells(YOUR_DATA) if not cell.is_chore)
    panel = FORM.read_text("utf-8").format(
        megabytes=MOST_MEGABYTES, pickers=pickers(read_settings(choices.code), tables)
    )
    title, cells = notebook(YOUR_DATA, movable=True).split("</h1>", 1)
    ending = HANDING_IN.format(buttons=save_buttons(["results", "notebook", "script"]))
    return f"{title}</h1>\n{panel}{cells}{ending}"
