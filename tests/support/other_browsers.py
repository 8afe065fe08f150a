"""Debian's Firefox and WebKit, which Playwright cannot drive.

Their drivers share WebDriver's calls. Each is also given `get`, and `measure` to run a script.
"""

import os
import socket
import subprocess
from contextlib import contextmanager, suppress

from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.common import WebDriverException

from tests.support.left_out import need
from tests.support.processes import eventually

IS_LOADED = 'return document.readyState === "complete" && document.fonts.status === "loaded"'
TO_THE_MIDDLE = """
const [element, done] = arguments;
element.scrollIntoView({ block: "center" });
requestAnimationFrame(() => requestAnimationFrame(() => done()));
"""


def wait_for(browser, selector):
    """The element, once it is there and its page has loaded.

    A driver's own waiting fails if the page is replaced meanwhile.
    """

    def element():
        with suppress(MarionetteException, WebDriverException):
            found = browser.find_element("css selector", selector)
            return browser.execute_script(IS_LOADED) and found

    return eventually(element)


def click_on(browser, selector):
    """Scrolls to it first. A driver scrolls only to what is outside the window, not under a sticky bar."""
    element = wait_for(browser, selector)
    browser.measure(TO_THE_MIDDLE, element)
    element.click()


@contextmanager
def firefox(folder):
    program = need("firefox-esr", "firefox-esr", "firefox")
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    browser = Marionette(bin=program, port=port, headless=True, workspace=str(folder), gecko_log=str(folder))
    try:
        browser.start_session()
        browser.get = browser.navigate
        browser.measure = lambda script, *arguments: browser.execute_async_script(script, arguments)
        yield browser
    finally:
        browser.instance.close(clean=True)


@contextmanager
def webkit(folder):
    program = need("webkit2gtk-driver", "WebKitWebDriver")
    with _virtual_screen() as display:
        environment = os.environ | {
            "DISPLAY": display,
            "HOME": str(folder),
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        service = webdriver.WebKitGTKService(program, env=environment)
        with webdriver.WebKitGTK(options=webdriver.WebKitGTKOptions(), service=service) as browser:
            browser.measure = browser.execute_async_script
            yield browser


@contextmanager
def _virtual_screen():
    command = [need("xvfb", "Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1600x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()
