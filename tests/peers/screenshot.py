"""Retake examples/pictures/page.png, for the README: python -m tests.peers.screenshot

It needs playwright, and chromium on the PATH.
"""

from playwright.sync_api import sync_playwright

from tests.helpers import ROOT
from tests.peers.browser import chromium
from tests.peers.handout import handout

PICTURE = ROOT / "examples" / "pictures" / "page.png"
LESSON = "00_why_not_a_line.html"


def main():
    with sync_playwright() as playwright:
        page = chromium(playwright).new_page(viewport={"width": 860, "height": 1030})
        page.goto((handout(packed=False) / LESSON).as_uri())
        page.locator("input[type=range]").last.press("End")
        page.evaluate("document.activeElement.blur()")
        page.locator(".cell:has(> .code)").last.evaluate("cell => cell.scrollIntoView()")
        page.screenshot(path=PICTURE)
    print(f"Wrote {PICTURE}")


if __name__ == "__main__":
    main()
