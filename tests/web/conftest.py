"""A real browser, for the tests of the pages."""

import os
import re
import shutil
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = (
    os.environ.get("TRICKWISE_CHROMIUM")
    or shutil.which("chromium")
    or shutil.which("chromium-browser")
)
PATIENCE_MS = 60_000

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("skipped the browser tests: Chromium is not installed")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)


@contextmanager
def watched(context):
    """Fails on a fault in any tab's script, a cookie, or a request to another host."""
    faults = []

    def on_console(message):
        # The browser logs each refusal by the server, which is how bad input is answered. It also
        # asks for the icon whenever the address changes, even of a server that has been stopped.
        asked = message.location["url"]
        is_refusal = "Failed to load" in message.text and re.search(r"/api/|\.svg$", asked)
        if message.type == "error" and (not is_refusal or "status of 500" in message.text):
            faults.append(f"{message.text} at {asked}")

    context.set_default_timeout(PATIENCE_MS)
    context.on("console", on_console)
    context.on("weberror", lambda event: faults.append(str(event.error)))
    context.on("request", lambda sent: "://127.0.0.1:" in sent.url or faults.append(sent.url))
    yield context
    cookies = context.cookies()
    context.close()
    assert (faults, cookies) == ([], [])


@pytest.fixture
def new_player(browser, server):
    """Gives a tab in a browser that has nothing saved."""
    with ExitStack() as contexts:
        yield lambda **device: contexts.enter_context(
            watched(browser.new_context(base_url=server.url, **device))
        ).new_page()


@pytest.fixture
def page(new_player):
    return new_player()


@pytest.fixture
def phone(new_player):
    return new_player(viewport={"width": 390, "height": 750}, has_touch=True, is_mobile=True)
