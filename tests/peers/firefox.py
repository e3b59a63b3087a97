"""Firefox, offline, driven by its own Marionette protocol. A message is `length:JSON`."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

PREFERENCES = {
    "marionette.port": 0,  # Any free port. Firefox writes which in the profile.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.manage-offline-status": False,
    "app.normandy.enabled": False,
    "app.update.enabled": False,
    "browser.safebrowsing.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
}
PATIENCE = 120  # Seconds.


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("Firefox did not get there.")
        time.sleep(0.1)


class Firefox:
    def __init__(self, connection):
        self.stream = connection.makefile("rwb")
        self.read()  # Its greeting.
        self.send("NewSession")

    def read(self):
        length = b""
        while not length.endswith(b":"):
            digit = self.stream.read(1)
            if not digit:
                raise ConnectionError("Firefox has gone.")
            length += digit
        return json.loads(self.stream.read(int(length[:-1])))

    def send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.read()
        if error:
            raise RuntimeError(error["message"])
        return result.get("value") if isinstance(result, dict) else result

    def visit(self, path):
        self.send("Navigate", url=path.as_uri())

    def evaluate(self, expression):
        return self.send("ExecuteScript", script=f"return {expression}", args=[])

    def find(self, selector):
        [element] = self.send("FindElement", using="css selector", value=selector).values()
        return element

    def has(self, selector):
        return self.evaluate(f"document.querySelector({selector!r}) !== null")

    def click(self, selector):
        wait_for(lambda: self.has(selector))
        self.evaluate(f"document.querySelector({selector!r}).scrollIntoView({{block: 'center'}})")
        self.send("ElementClick", id=self.find(selector))

    def type(self, selector, text):
        self.send("ElementSendKeys", id=self.find(selector), text=text)

    def press(self, *keys):
        """Press these keys together."""
        downs = [{"type": "keyDown", "value": key} for key in keys]
        ups = [{"type": "keyUp", "value": key} for key in reversed(keys)]
        self.send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": downs + ups}])

    def text(self, selector):
        return self.evaluate(f"document.querySelector({selector!r}).textContent")


@contextmanager
def firefox():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        raise RuntimeError("These checks need firefox-esr or firefox on the PATH.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        lines = [f'user_pref("{name}", {json.dumps(to)});' for name, to in PREFERENCES.items()]
        Path(profile, "user.js").write_text("\n".join(lines))
        command = [program, "--headless", "--offline", "--marionette", "--profile", profile]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, env=os.environ | {"HOME": profile}, **quiet) as process:
            try:
                port = Path(profile, "MarionetteActivePort")
                wait_for(lambda: port.exists() and port.read_text())
                address = ("127.0.0.1", int(port.read_text()))
                with socket.create_connection(address, PATIENCE) as connection:
                    browser = Firefox(connection)
                    with browser.stream:
                        yield browser
            finally:
                process.terminate()
