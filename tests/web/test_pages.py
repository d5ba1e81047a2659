"""Each page's main job, in a real browser and with the real solver."""

import json
import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import trickwise as tw

CHROMIUM = (
    os.environ.get("TRICKWISE_CHROMIUM")
    or shutil.which("chromium")
    or shutil.which("chromium-browser")
)
pytestmark = pytest.mark.skipif(
    not CHROMIUM, reason="skipped the browser tests: Chromium is not installed"
)
expect.set_options(timeout=60_000)
PAGES = ("contracts", "leads", "advanced", "decide", "lessons", "odds", "solve", "poker", "help")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)


@pytest.fixture
def page(browser, server):
    """Fails on a console error, a cookie, or a request to another host."""
    context = browser.new_context(base_url=server.url)
    page, faults = context.new_page(), []
    page.set_default_timeout(60_000)
    page.refusals_expected = False

    def on_console(message):
        if message.type == "error" and not (
            page.refusals_expected and "Failed to load" in message.text
        ):
            faults.append(message.text)

    page.on("console", on_console)
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("request", lambda request: "://127.0.0.1:" in request.url or faults.append(request.url))
    yield page
    assert (faults, context.cookies()) == ([], [])
    context.close()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def solve(page, **fields):
    for name, value in fields.items():
        page.fill(f"[name={name}]", str(value))
    press(page, "Deal and solve")
    expect(page.locator(".answer:not(.stale) .headline")).to_be_visible()


def download(page, name):
    with page.expect_download() as saved:
        press(page, name)
    return Path(saved.value.path()).read_text("utf-8-sig")


def test_contracts_rescore_without_solving(page):
    page.goto("#/contracts")
    answer, notes = page.locator(".answer"), page.locator(".notes")
    solve(page, deals=30)
    expect(notes).to_contain_text("60 new solves")
    seed = notes.inner_text().split("seed ")[1].split(";")[0]
    page.select_option("[name=vul]", "ns")
    expect(answer).to_contain_text("with North–South vulnerable")
    expect(notes).to_contain_text(" 0 new solves")
    press(page, "IMPs")
    expect(page.locator(".gtitle").first).to_contain_text("IMPs a deal by North's HCP")
    page.fill("[name=contracts]", "2NT 4S 4H")
    expect(notes).to_contain_text("30 new solves")
    expect(page.get_by_role("button", name="IMPs", exact=True)).to_be_disabled()
    run = tw.simulate(tw.Setting(north="s5bm11M15", south="b108S3m13M15"), 30, seed=int(seed))
    assert download(page, "Download CSV") == run.contracts("2NT", "4S", "4H", vul="ns").to_csv()
    press(page, "Next")
    expect(answer).to_contain_text("Deal 2 of 30")
    expect(page.locator(".diagram")).to_contain_text(run.deals[1][2:].split(".")[0])
    page.press("[name=deals]", "Enter")
    expect(notes).not_to_contain_text(seed)


def test_seats_are_read_as_they_are_typed_and_follow_the_user(page):
    page.refusals_expected = True
    page.goto("#/contracts?v=1&north=h3H3m6M9&south=bh5m15M18&contracts=4H")
    expect(page.locator(".rarity")).to_have_text("1 deal in 1,706")
    expect(page.locator("[name=south]")).to_have_attribute("autocapitalize", "none")
    page.fill("[name=south]", "s5q1")
    expect(page.locator("#south-reading mark")).to_have_text("q")
    page.fill("[name=south]", "a3M11")
    expect(page.locator(".rarity")).to_contain_text("impossible")
    page.fill("[name=south]", "KJx.#.#.#")
    expect(page.locator("#south-reading .hand")).to_contain_text("♠KJx")
    page.get_by_role("link", name="Opening leads").click()
    expect(page.locator("h1")).to_have_text("Opening leads")
    page.reload()
    expect(page.locator("[name=south]")).to_have_value("KJx.#.#.#")


def test_a_long_study_shows_progress_and_can_be_cancelled(page):
    page.goto("#/contracts")
    page.fill("[name=deals]", "50,000")
    press(page, "Deal and solve")
    expect(page.get_by_text("Solving")).to_contain_text("left")
    press(page, "Cancel")
    expect(page.get_by_text("Cancelled.")).to_be_visible()
    solve(page, deals=5)


def test_a_restarted_server_loses_nothing_that_was_typed(page, start_server):
    page.refusals_expected = True
    first = start_server()
    page.goto(first.url + "#/contracts")
    solve(page, deals=4, east="M9")
    first.stop()
    page.select_option("[name=vul]", "ns")
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    start_server(first.port)
    page.select_option("[name=vul]", "ew")
    expect(page.get_by_role("alert")).to_contain_text("no longer kept")
    expect(page.locator("[name=east]")).to_have_value("M9")


def test_leads(page):
    page.goto("#/leads")
    solve(page, deals=6)
    expect(page.get_by_role("rowheader", name="♠QJ")).to_be_visible()
    expect(page.locator(".chart .bars .point")).to_have_count(11)
    assert download(page, "Download CSV").count("\n") == 1 + 6 * 11


def test_an_offered_setting_waits_and_never_replaces_the_work(page):
    page.goto("#/advanced")
    name = page.locator("[name='options.0.name']")
    name.fill("My own plan")
    page.goto("#/contracts")
    solve(page, deals=4)
    press(page, "Open in Advanced")
    expect(name).to_have_value("My own plan")
    page.reload()
    expect(name).to_have_value("My own plan")
    press(page, "Use this setting")
    expect(name).to_have_value("3NT")
    expect(page.locator("[name=deals]")).to_have_value("4")
    press(page, "Restore previous")
    press(page, "Invite or blast?")
    press(page, "Stayman or pass?")
    press(page, "Restore previous")
    expect(name).to_have_value("My own plan")


def test_saved_work_of_version_1_opens(page):
    work = {
        "version": 1,
        "study": {"options": [{"name": "Old", "contract": "4H"}]},
        "text": None,
        "offer": None,
        "previous": None,
    }
    page.add_init_script(
        f"localStorage.setItem('trickwise.advanced', {json.dumps(json.dumps(work))})"
    )
    page.goto("#/advanced")
    expect(page.locator("[name='options.0.name']")).to_have_value("Old")


def test_trees_are_edited_walked_and_exported(page, tmp_path):
    attack = '<img src=x onerror="document.title=1">'
    (tmp_path / "in.toml").write_text(
        'deals = 12\nseed = 1\n[seats]\nNorth = "@1nt"\n[[options]]\nname = "A"\ncontract = "1NT"\n',
        "utf-16",
    )
    page.goto("#/advanced")
    page.set_input_files("input[type=file]", tmp_path / "in.toml")
    expect(page.locator("[name='options.0.name']")).to_have_value("A")
    press(page, "Add option")
    page.fill("[name='options.1.name']", attack)
    page.fill("[name='options.1.contract']", "2NT")
    page.click("[data-key='options.1.add']")
    page.keyboard.type("m16")
    page.fill("[name='options.1.branches.0.contract']", "3NT")
    page.click("[data-key='options.1.up']")
    solve(page)
    expect(page.locator(".walked strong").first).to_have_text(attack)
    expect(page.locator(".sankey")).to_contain_text("<img src=x")
    assert page.locator("main img").count() == 0 and "Advanced" in page.title()
    page.locator(".walked summary", has_text="North m16").click()
    expect(page.locator(".walked details[open]").first).to_contain_text("standard error")
    press(page, "Contribution")
    page.fill("[name='options.0.branches.0.when']", "m30")
    expect(page.locator(".walked")).to_contain_text("too tight")
    expect(page.locator(".notes")).to_contain_text(" 0 new solves")

    press(page, "Text")
    page.fill("textarea", page.input_value("textarea").replace("m30", "m17"))
    press(page, "Tree")
    expect(page.locator("[name='options.0.branches.0.when']")).to_have_value("m17")
    page.click("[data-key='options.1.remove']")
    branches = (tw.Branch("north", "m17", "3NT"), tw.Branch(contract="2NT"))
    assert [
        (o.name, tuple(o.branches)) for o in tw.Study.parse(download(page, "Export")).options
    ] == [(attack, branches)]


def test_bid_or_pass_draws_its_line(page):
    page.goto("#/decide")
    solve(page, hands=4, deals=5)
    expect(page.locator("table")).to_have_count(2)
    expect(page.locator(".line-before, .line-after")).to_have_count(1)


def test_lessons(page):
    page.refusals_expected = True
    page.goto("#/lessons")
    page.fill("[name=hand]", "K54.AQJ72.A93.Q6")
    expect(page.locator(".headline")).to_have_text(
        tw.lesson("1h-2h").show("K54.AQJ72.A93.Q6").answer
    )
    page.fill("[name=hand]", "K54.AJ972.A93.76")
    expect(page.get_by_role("alert")).to_contain_text("outside the lesson")
    expect(page.locator(".headline")).to_be_hidden()
    page.get_by_role("group", name="Hands to try").get_by_role("button").first.click()
    expect(page.locator(".headline")).to_contain_text("Choose 2H")


def test_odds_and_the_helps_examples(page):
    page.goto("#/help")
    expect(page.locator("main")).to_contain_text("Apache License")
    press(page, "@1nt")
    expect(page.locator(".headline")).to_contain_text("4.8656%")
    press(page, "Pattern by points")
    expect(page.locator(".chart .heatmaplayer image")).to_be_visible()
    press(page, "Suit breaks")
    expect(page.locator(".answer")).to_contain_text("67.8261%")
    assert "5,3-2,0.678" in download(page, "Download CSV")


def test_solve_takes_a_paste_or_a_file(page, tmp_path):
    page.goto("#/solve")
    press(page, "A sacrifice")
    press(page, "Solve")
    expect(page.locator(".headline")).to_contain_text("by North–South, doubled")
    (tmp_path / "a.lin").write_text(tw.deal(None, 2, seed=1).to_text("lin") + "qx|o3|md|1SA|")
    page.set_input_files("input[type=file]", tmp_path / "a.lin")
    expect(page.locator(".headline")).to_have_text("2 boards solved, and 1 skipped.")
    assert download(page, "Download PBN").count("OptimumScore") == 2


def test_poker_cards_and_ranks_are_picked(page):
    page.goto("#/poker")
    expect(page.locator(".headline")).to_contain_text("1,081")
    press(page, "Board")
    page.click("[data-key='3d']")
    expect(page.locator(".headline")).to_contain_text("46 ways")
    press(page, "Filling a straight")
    page.click("[data-key='6']")
    expect(page.locator(".headline")).to_contain_text(
        str(tw.poker.ranksets(2, straight=5, given="9876").count)
    )


def test_every_page_fits_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 800})
    for name in PAGES:
        page.goto(f"#/{name}")
        expect(page.locator(f"nav a[aria-current][href='#/{name}']")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 390
