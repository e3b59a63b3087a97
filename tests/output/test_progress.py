"""The line of progress."""

import io
import time
from contextlib import redirect_stderr
from unittest import mock

import logreg_scratch as lr
from tests.helpers import BASE, Case, Terminal, fit


class Progress(Case):
    def shown(self, stream, call):
        with redirect_stderr(stream), mock.patch("logreg_scratch.output.progress.PATIENCE", 0.01):
            call()
        return stream.getvalue()

    def test_a_slow_cross_validation_shows_on_a_terminal_only(self):
        def watched(train, test):
            deadline = time.monotonic() + (5 if stream.isatty() else 0.02)
            while not stream.getvalue() and time.monotonic() < deadline:
                time.sleep(0.005)
            return lr.zero_rule(train, test)

        self.enterContext(self.quietly())
        stream = Terminal()
        text = self.shown(stream, lambda: lr.evaluate_algorithm(BASE, watched, 2))
        self.assertRegex(text, r"^\rCross-validating.*\.\.\. \d+ s.*\r +\r$")
        stream = io.StringIO()
        self.assertEqual(self.shown(stream, lambda: lr.evaluate_algorithm(BASE, watched, 2)), "")

    def test_a_quick_fit_shows_nothing(self):
        with redirect_stderr(Terminal()) as stream:
            fit(BASE)
        self.assertEqual(stream.getvalue(), "")
