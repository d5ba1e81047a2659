"""The site installs, works with no connection, and is replaced whole."""

import json

import pytest
from playwright.sync_api import expect

from browser.__main__ import PAGES
from browser.publishing import publish
from browser.sources import files_under
from tests.web.browsing import box, fill, headline, press, saved_studies, visit
from tests.web.site.visiting import STUDY, banner, study_answer, until, until_kept

RELEASES = "(await caches.keys()).length"


def folder_of(site):
    (folder,) = (path for path in site.iterdir() if path.is_dir())
    return folder


def publish_another(site):
    """The same files, but for one word on the first page."""
    folder = folder_of(site)
    files = files_under(folder)
    facts = files.pop("js/device/release.js").decode()
    catalogue = json.loads(facts.partition("catalogue = ")[2].rstrip(";\n"))
    files["js/view/frame.js"] = files["js/view/frame.js"].replace(b'"Trickwise"', b'"Newer"')
    files["index.html"] = (PAGES / "index.html").read_bytes()
    publish(files, catalogue, site)


def test_after_one_visit_it_installs_and_works_with_no_connection(visitor, host):
    visitor.goto("#/poker")
    expect(headline(visitor)).to_be_visible()
    until_kept(visitor)
    assert sum(path.endswith("python.pack") for path in host.asked) == 1
    manifest = visitor.context.new_cdp_session(visitor).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], host.url)
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in manifest["manifest"]["icons"]}

    host.stop()
    visitor.context.set_offline(True)
    offline = visitor.context.new_page()
    visitor.close()
    offline.goto(f"{STUDY}&why=north")
    expect(headline(offline)).to_have_text(study_answer())
    expect(offline.locator(".js-plotly-plot").first).to_be_visible()
    visit(offline, "Help")
    offline.get_by_role("link", name="the licences").click()
    for words in (
        "Mozilla Public License",
        "PYTHON SOFTWARE FOUNDATION",
        "NumPy Developers",
        "MapLibre",
    ):
        expect(offline.locator("body")).to_contain_text(words)


@pytest.mark.slow
def test_a_new_release_replaces_the_old_one_whole_or_not_at_all(visitor, host):
    update = "await (await navigator.serviceWorker.ready).update().catch(() => {})"
    visitor.goto("#/advanced")
    fill(visitor, title="Mine")
    until_kept(visitor)
    publish_another(host.folder)

    host.faults["js/main.js"] = lambda content: content + b"// not what was built"
    visitor.evaluate(f"async () => {{ {update} }}")
    until(visitor, "!(await navigator.serviceWorker.ready).installing")
    visitor.reload()
    expect(visitor.locator(".brand")).to_have_text("Trickwise")
    expect(visitor.get_by_text("1 deal in")).to_be_visible()

    host.faults.clear()
    visitor.evaluate(f"async () => {{ {update} }}")
    expect(banner(visitor)).to_contain_text("A new release is ready")
    visitor.goto(STUDY)  # it needs an engine that this tab has not loaded, and the host has no more
    expect(headline(visitor)).to_have_text(study_answer())
    expect(visitor.locator(".brand")).to_have_text("Trickwise")

    host.stop()
    press(visitor, "Reload")
    expect(visitor.locator(".brand")).to_have_text("Newer")
    expect(headline(visitor)).to_have_text(study_answer())
    visit(visitor, "Advanced")
    expect(box(visitor, "title")).to_have_value("Mine")
    expect(saved_studies(visitor)).to_have_count(1)
    until(visitor, f"{RELEASES} === 1")
