"""Every page, with an answer on it, as axe judges it."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.browsing import box, fill, headline, press

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
FEW_DEALS = {"deals": 3, "hands": 2}
VIOLATIONS = """async () => (await axe.run({resultTypes: ["violations"]})).violations.map(
    ({id, nodes}) => `${location.hash.split("?")[0]}: ${id} at ${nodes[0].html}`)"""


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed: run `npm install`")
@pytest.mark.parametrize(
    ("scheme", "width"), [pytest.param("light", 1300, marks=pytest.mark.slow), ("dark", 390)]
)
def test_every_page_fits_and_passes_axe(new_player, scheme, width):
    page = new_player(color_scheme=scheme, viewport={"width": width, "height": 800})
    page.goto("")
    expect(page.locator("main a").first).to_be_visible()
    page.evaluate(AXE.read_text("utf-8"))
    violations = page.evaluate(VIOLATIONS)
    for address in page.locator("nav a").evaluate_all("links => links.map(link => link.hash)"):
        page.goto(address)
        expect(page.locator(f"nav a[aria-current][href='{address}']")).to_be_attached()
        fill(page, **{name: size for name, size in FEW_DEALS.items() if box(page, name).count()})
        if page.locator("button.primary").count():
            page.click("button.primary")
        if page.locator("form").count():
            expect(headline(page)).to_be_visible()
        expect(page.locator(".chart:not(.js-plotly-plot), .stale")).to_have_count(0)
        violations += page.evaluate(VIOLATIONS)
        assert page.evaluate("document.documentElement.scrollWidth") == width

    page.goto("#/leads")
    fill(page, deals="lots")
    press(page, "Deal and solve")
    expect(page.get_by_role("alert")).to_be_visible()
    assert violations + page.evaluate(VIOLATIONS) == []
