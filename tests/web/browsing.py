"""What a player does on a page."""

import os
import shutil
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import pytest
from playwright.sync_api import expect

CHROMIUM = (
    os.environ.get("TRICKWISE_CHROMIUM")
    or shutil.which("chromium")
    or shutil.which("chromium-browser")
)
QUIET = ["--disable-background-networking", "--disable-component-update"]
# For a player who opens "More" and every seat. A `newcomer` does not.
OPEN_EVERYTHING = """new MutationObserver(() => {
  for (const fold of document.querySelectorAll(".fold:not([open])")) fold.open = true;
}).observe(document, { childList: true, subtree: true });"""
CURRENT_HEADLINE = ".answer:not(.stale) .headline"


def first_in_ci(*cases):
    """Cases of one kind. All but the first are left to `make test-slow`."""
    first, *others = (one if isinstance(one, tuple) else (one,) for one in cases)
    return [pytest.param(*first), *(pytest.param(*one, marks=pytest.mark.slow) for one in others)]


def link(page_id, **values):
    return f"#/{page_id}?{urlencode({'v': 1, **values})}"


def address(page):
    return dict(parse_qsl(page.evaluate("location.hash").partition("?")[2]))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def press(page, name):
    button(page, name).click()


def box(page, name):
    return page.locator(f"[name='{name}']")


def fill(page, **fields):
    for name, value in fields.items():
        box(page, name).fill(str(value))


def visit(page, title):
    page.get_by_role("navigation").get_by_role("link", name=title, exact=True).click()
    expect(page.locator("h1")).to_have_text(title)


def headline(page):
    return page.locator(CURRENT_HEADLINE)


def solve(page, **fields):
    fill(page, **fields)
    press(page, "Deal and solve")
    expect(headline(page)).to_be_visible()


def named_download(page, name):
    with page.expect_download() as saved:
        press(page, name)
    return saved.value.suggested_filename, Path(saved.value.path()).read_text("utf-8-sig")


def download(page, name):
    return named_download(page, name)[1]


def upload(page, name, text, encoding="utf-8"):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode(encoding)}
    page.locator("input[type=file]").first.set_input_files(file)


def saved_studies(page):
    return box(page, "saved").locator("option:not([value=''])")
