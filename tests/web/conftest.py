"""A real browser, for the tests of the pages."""

import re
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.browsing import CHROMIUM, OPEN_EVERYTHING, QUIET
from tests.web.site.hosting import FileHost

PATIENCE_MS = 60_000
HERE = Path(__file__).parent

expect.set_options(timeout=PATIENCE_MS)


def pytest_ignore_collect(collection_path, config):
    """The site has tests of its own, and no HTTP API."""
    left_out = HERE / ("test_api.py" if config.getoption("site") else "site")
    return collection_path == left_out or None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("long")
    if config.getoption("site"):
        items[:] = [item for item in items if not item.get_closest_marker("server_only")]


@pytest.fixture(scope="session")
def on_site(request):
    return request.config.getoption("site")


@pytest.fixture(scope="session")
def app_url(request, on_site):
    if on_site:
        host = FileHost()
        request.addfinalizer(host.stop)
        return host.url
    return request.getfixturevalue("server").url


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("skipped the browser tests: Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@contextmanager
def watched(context, may_fail):
    """Fails on a fault in any tab's script, a cookie, or a request to another host. `may_fail`
    matches further addresses that need not load."""
    faults = []

    def on_console(message):
        # The browser logs each refusal by the server, which is how bad input is answered. It also
        # asks for the icon whenever the address changes, even of a server that has been stopped.
        asked = message.location["url"]
        is_refusal = "Failed to load" in message.text and re.search(
            rf"/api/|\.svg$|{may_fail}", asked
        )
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
def new_player(browser, app_url, on_site):
    """Gives a tab in a browser that has nothing saved."""
    revoked = "^blob:" if on_site else "(?!)"  # which is how the site cancels work
    with ExitStack() as contexts:

        def new_tab(url=app_url, may_fail=revoked, opens_everything=True, **device):
            context = browser.new_context(base_url=url, **device)
            if opens_everything:
                context.add_init_script(OPEN_EVERYTHING)
            return contexts.enter_context(watched(context, may_fail)).new_page()

        yield new_tab


@pytest.fixture
def page(new_player):
    return new_player()


@pytest.fixture
def phone(new_player):
    return new_player(viewport={"width": 390, "height": 750}, has_touch=True, is_mobile=True)


@pytest.fixture
def newcomer(new_player):
    return new_player(opens_everything=False, viewport={"width": 390, "height": 750})
