"""Debian's Firefox and WebKit, which Playwright cannot drive: it needs builds of its own.

Firefox is driven through Marionette, as Debian has no geckodriver, and WebKit through WebDriver.
"""

import os
import shutil
import socket
import subprocess
import time
from collections.abc import Callable
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from marionette_driver.marionette import Marionette
from selenium import webdriver

from tests.support import needs

PATIENCE = 30  # seconds; only a failing test waits this long
WINDOW = {"width": 500, "height": 800}  # as narrow as both will go
_FIREFOX_SETTINGS = """\
user_pref("marionette.port", 0);  // it picks a free one, and writes that in the profile
user_pref("network.dns.disabled", true);  // with no proxy either, it cannot call home
user_pref("network.proxy.type", 0);
"""


class Browser(NamedTuple):
    """Both drivers find elements and run scripts alike, but open an address differently."""

    driver: Marionette | webdriver.Remote
    open: Callable[[str], None]

    def find(self, selector):
        self.wait_for(f"document.querySelector({selector!r})?.getClientRects().length")
        return self.driver.find_element("css selector", selector)

    def click(self, selector):
        element = self.find(selector)
        self.run(f"document.querySelector({selector!r}).scrollIntoView({{block: 'center'}})")
        element.click()

    def text(self, selector):
        return self.find(selector).get_property("textContent")

    def run(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def wait_for(self, expression):
        return _eventually(lambda: self.run(expression), expression)

    def wait_for_text(self, selector, text):
        self.wait_for(f"document.querySelector({selector!r})?.textContent.includes({text!r})")


@contextmanager
def firefox(folder):
    program = needs(shutil.which("firefox-esr"), "firefox-esr")
    (folder / "user.js").write_text(_FIREFOX_SETTINGS)
    written = folder / "MarionetteActivePort"
    with _running(
        [program, "--headless", "--marionette", "--no-remote", "--profile", folder], folder
    ):
        port = _eventually(lambda: written.exists() and written.read_text().strip(), "Firefox")
        driver = Marionette(port=int(port))
        driver.start_session()
        driver.set_window_rect(**WINDOW)
        try:
            yield Browser(driver, driver.navigate)
        finally:
            driver.delete_session()


@contextmanager
def webkit(folder):
    program = needs(shutil.which("WebKitWebDriver"), "webkit2gtk-driver")
    with ExitStack() as stack:
        display, port = stack.enter_context(_screen(folder)), _free_port()
        stack.enter_context(_running([program, f"--port={port}"], folder, DISPLAY=display))
        _eventually(lambda: _is_listening(port), "WebKit's driver")
        driver = webdriver.Remote(f"http://127.0.0.1:{port}", options=webdriver.WebKitGTKOptions())
        stack.callback(driver.quit)
        driver.set_window_rect(**WINDOW)
        yield Browser(driver, driver.get)


@contextmanager
def _screen(folder):
    """WebKit has no headless mode. The server prints a free display's number once it is ready."""
    command = [needs(shutil.which("Xvfb"), "xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with _running(command, folder, stdout=subprocess.PIPE) as server:
        yield f":{int(server.stdout.readline())}"


@contextmanager
def _running(command, home, stdout=None, **variables):
    environment = os.environ | {"HOME": str(home)} | variables
    with subprocess.Popen(command, env=environment, stdout=stdout) as process:
        try:
            yield process
        finally:
            process.terminate()


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def _is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def _eventually(look, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return found
