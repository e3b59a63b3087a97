"""Chromium, for the checks that need a browser."""

import shutil
import unittest

from playwright.sync_api import sync_playwright

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    # No name or number leads anywhere but to this machine, for a page or for its workers.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]


def chromium(playwright):
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        raise RuntimeError("These checks need chromium on the PATH.")
    return playwright.chromium.launch(executable_path=program, args=QUIET)


class BrowserCase(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = chromium(cls.enterClassContext(sync_playwright()))
        cls.addClassCleanup(cls.browser.close)
