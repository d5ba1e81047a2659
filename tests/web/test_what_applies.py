"""What a page shows is what applies, and an error sits at its field, in its words."""

import re

import pytest
from playwright.sync_api import expect

import trickwise as tw
from tests.web.browsing import (
    address,
    box,
    button,
    download,
    fill,
    headline,
    link,
    named_download,
    press,
    solve,
    upload,
)

CHANGED = "The question has changed"
LONG_SEED = 2**62 + 1
HIDDEN_PARTS = f"""deals = 5
seed = {LONG_SEED}
types = {{ big = "m20" }}
seats = {{ north = "@big" }}
[[options]]
name = "A"
branches = [{{ name = "Huge", seat = "N", when = "m21", contract = "6NT" }}, {{ contract = "3NT" }}]
"""


def test_an_override_belongs_to_its_input_and_a_file_stays_chosen(page):
    boards = tw.deal(None, 2, seed=1).to_text("pbn")
    page.goto("#/solve")
    press(page, "A sacrifice")
    press(page, "Solve")
    expect(headline(page)).to_be_visible()
    upload(page, "club.pbn", boards)
    expect(page.locator(".answer:not(.stale)")).to_contain_text("From club.pbn")
    expect(box(page, "vul")).to_have_value("")
    assert named_download(page, "Download CSV") == ("club-solved.csv", tw.solve(boards).to_csv())
    box(page, "vul").select_option("both")
    press(page, "Solve")
    expect(headline(page)).to_be_visible()
    assert download(page, "Download CSV") == tw.solve(boards, vul="both").to_csv()
    button(page, "Copy link").click(force=True)
    expect(page.get_by_text("A link cannot hold a file")).to_be_visible()
    page.reload()
    press(page, "Solve")
    expect(page.get_by_role("alert")).to_contain_text("Choose it again")


def test_an_imported_seed_type_and_branch_name_are_seen_and_removed(page):
    page.goto("#/advanced")
    upload(page, "in.toml", HIDDEN_PARTS)
    shown = {
        "fixed_seed": str(LONG_SEED),
        "types.0.text": "m20",
        "options.0.branches.0.name": "Huge",
    }
    for name, text in shown.items():
        expect(box(page, name)).to_have_value(text)
    solve(page)
    assert download(page, "Download CSV") == tw.Study.parse(HIDDEN_PARTS).run().to_csv()
    assert address(page)["seed"] == str(LONG_SEED)
    page.click("[data-key='types.0.remove']")
    fill(page, **{"fixed_seed": "", "north": "", "options.0.branches.0.name": ""})
    study = tw.Study.parse(download(page, "Export"))
    assert (study.seed, study.types, study.options[0].branches[0].name) == (None, {}, None)


def test_a_standard_table_uses_the_hands_beside_it_or_puts_them_aside(page):
    page.goto(link("odds", south="@1nt", ask="standard", name="hcp"))
    expect(page.get_by_role("rowheader")).to_have_text(["15", "16", "17", "Total"])
    box(page, "name").select_option("breaks")
    expect(page.locator(".answer:not(.stale)")).to_contain_text("67.8%")
    expect(box(page, "south")).to_have_count(0)


def test_bid_or_pass_rescores_a_level_and_the_vulnerability(page, cli, tmp_path):
    page.goto(link("decide", south="m15", low="2H", high="4H", hands=3, deals=3, seed=2))
    expect(headline(page)).to_be_visible()
    box(page, "vul").select_option("ns")
    fill(page, high="6H")
    expect(headline(page)).to_contain_text("6H")
    expect(page.locator(".notes")).to_contain_text(" 0 new solves")
    command = "decide 2H 6H -S m15 --hands 3 -n 3 --seed 2 --vul ns --csv rows.csv"
    cli(*command.split())
    assert download(page, "Download CSV") == (tmp_path / "rows.csv").read_text("utf-8-sig")


def test_an_answer_is_current_again_once_the_question_is_changed_back(page):
    page.goto("#/contracts")
    solve(page, deals=3)
    fill(page, deals=4)
    expect(page.get_by_text(CHANGED)).to_be_visible()
    expect(headline(page)).to_have_count(0)
    fill(page, deals=3)
    expect(headline(page)).to_be_visible()
    expect(page.get_by_text(CHANGED)).to_have_count(0)


def test_a_typo_in_the_text_hides_the_answer_and_an_import_ends_an_error(page):
    page.goto("#/advanced")
    solve(page, deals=3)
    press(page, "Text")
    good = box(page, "text").input_value()
    fill(page, text=good + "oops")
    expect(page.locator("#text-fault")).to_contain_text("not valid TOML")
    expect(page.locator(".headline")).to_have_count(0)
    fill(page, text=good)
    expect(headline(page)).to_be_visible()
    upload(page, "bad.toml", "deals = 0")
    expect(page.get_by_role("alert")).to_contain_text("bad.toml was not imported")
    expect(box(page, "text")).to_have_value(good)
    upload(page, "good.toml", good)
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.server_only
@pytest.mark.slow
def test_a_restarted_server_is_tried_again_and_gives_the_same_deals(page, start_server):
    server = start_server()
    page.goto(server.url + "#/contracts")
    solve(page, deals=3, east="M9")
    expect(page.locator(".diagram")).to_be_visible()
    before = download(page, "Download CSV")
    odds = page.context.new_page()
    odds.goto(server.url + "#/odds")
    expect(headline(odds)).to_be_visible()
    table = download(odds, "Download CSV")
    for tab in (page, odds):
        expect(tab.locator(".js-plotly-plot")).to_be_visible()

    server.stop()
    box(page, "why").select_option("south")
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    start_server(server.port)
    press(page, "Try again")
    expect(page.get_by_role("heading", name="by South's HCP")).to_be_visible()
    assert download(page, "Download CSV") == before
    assert download(odds, "Download CSV") == table


@pytest.mark.server_only
def test_the_app_starts_once_its_server_answers(page):
    page.route("**/api/catalogue", lambda route: route.abort(), times=1)
    page.goto("#/poker")
    press(page, "Try again")
    expect(headline(page)).to_be_visible()


MISTAKES = {
    "contracts": [
        ({"contracts": "3NT", "deals": "lots"}, "deals", "whole number from 1 up"),
        ({"contracts": "3NT", "deals": "200,000"}, "deals", "limit of MOST for “Deals”"),
        ({"contracts": "3NT 4X"}, "contracts", "strain"),
        ({}, "contracts", "Fill this in"),
        ({"contracts": "3NT", "west": "s5q1"}, "west", "q"),
        ({"contracts": "3NT", "where": "hcp(ns) >"}, "where", "Expected"),
        ({"contracts": "3NT", "deals": 1, "why": "other", "quantity": "acse"}, "quantity", "acse"),
    ],
    "decide": [
        ({"low": "2H", "high": "9H", "hands": 1, "deals": 1}, "high", "level"),
        ({"low": "2H", "high": "4H", "hands": 2000, "deals": 2000}, "deals", "deals in all"),
    ],
    "odds": [
        ({"ask": "standard", "name": "breaks", "east_places": "x"}, "east_places", "from 1 to 13"),
        ({"ask": "table", "rows": "hcp", "cols": "acse"}, "cols", "acse"),
    ],
    "poker": [
        ({"ask": "ranksets", "length": 15}, "length", "“Ranks in a straight”"),
        ({"ask": "ranksets", "adding": 1, "using": 1}, "using", "“Cards it may lack”"),
        ({"ask": "flushes", "known": "Az"}, "known", "suit"),
        ({"hole": "AhKh", "board": "2c3c4c5c", "street": "flop"}, "street", "past this"),
    ],
    "solve": [({"text": "N:AK"}, "text", "four hands")],
    "play": [
        ({"text": "N:AK"}, "text", "four hands"),
        ({"text": "N:A... K... Q... J...", "contract": "8S"}, "contract", "a level"),
        ({"text": "N:A... K... Q... J...", "contract": "1NT", "played": "SZ"}, "played", "a rank"),
    ],
}


@pytest.mark.parametrize("page_id", MISTAKES)
def test_a_mistake_is_marked_at_its_box_until_it_is_changed(page, page_id, on_site):
    most = "20,000" if on_site else "100,000"
    for values, name, words in MISTAKES[page_id]:
        page.goto(link(page_id, **values))
        expect(box(page, name)).to_have_value(str(values.get(name, "")))
        if page_id not in ("odds", "poker", "play"):
            page.click("button.primary")
            expect(box(page, name)).to_be_focused()
        alert = page.locator(f".box:has([name={name}][aria-invalid=true]) [role=alert]")
        expect(alert).to_contain_text(words.replace("MOST", most))
        assert not re.search(r"'(deals|why|cols|straight|adding|using|with|n)'", alert.inner_text())
    press(page, page.get_by_role("group", name="Examples").get_by_role("button").first.inner_text())
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_faulty_branch_is_marked_and_brought_into_view(phone):
    phone.goto("#/advanced")
    when = "options.1.branches.1.branches.0.when"
    fill(phone, **{when: "m17q", "deals": 3})
    press(phone, "Deal and solve")
    expect(box(phone, when)).to_have_attribute("aria-invalid", "true")
    expect(phone.get_by_role("alert")).to_be_in_viewport()
    fill(phone, **{when: "m17"})
    expect(phone.get_by_role("alert")).to_have_count(0)

    gap = '{"deals": 2, "options": [{"name": "A", "branches": [{"branches": [{"seat": "north", "when": "m37", "contract": "7NT"}]}]}]}'
    phone.goto(link("advanced", study=gap, seed=1))
    alert = phone.locator(".option > .node > [role=alert]")
    expect(alert).to_contain_text("o branch takes 2 of the deals")
    expect(alert).not_to_contain_text("'when'")


def test_an_empty_box_is_not_yet_an_error(page):
    for values, words in (
        (link("odds", ask="table"), "Rows: Fill this in"),
        (link("lessons"), "Fill this in"),
        (link("poker", game="omaha"), "4 hole cards"),
    ):
        page.goto(values)
        expect(page.locator(".waiting")).to_contain_text(words)
        expect(page.locator("[role=alert], [aria-invalid=true]")).to_have_count(0)
