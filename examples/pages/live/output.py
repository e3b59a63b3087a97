"""Tell the page what a cell prints and shows as it comes, since the cell may never end."""

from collections.abc import Callable

from logreg_scratch.output import progress

from ..runner import Results

listeners: list[Callable[[dict[str, str]], None]] = []  # In a browser, the page.


def tell(kind: str, text: str) -> None:
    for listener in listeners:
        listener({"live": kind, "text": text})


class LiveResults(Results):
    def add_text(self, text: str) -> None:
        super().add_text(text)
        tell("printed", text)

    def add(self, html: str) -> None:
        super().add(html)
        tell("shown", html)


progress.listeners.append(lambda description: tell("task", description))
