"""A link gives the same figures, and released links still open."""

import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import trickwise as tw
from tests.web.browsing import (
    address,
    box,
    download,
    fill,
    first_in_ci,
    headline,
    link,
    press,
    solve,
)

# As releases wrote them.
RELEASED_STUDY = (
    '{"seats":{"north":"@mine","south":"bm8M9"},"where":"hcp(east) < 15","types":{"mine":"bm15M17"},'
    '"vul":"ns","side":"ew","seed":7,"deals":DEALS,"options":[{"name":"Pass","contract":"1NT-N"},'
    '{"name":"Invite","branches":[{"seat":"N","when":"m17","contract":"3NT-N","name":"Top"},'
    '{"contract":"2NT-N"}]}]}'
)
RELEASED_LINKS = {
    "#/odds?v=1&ask=standard&name=breaks&west_places=7&east_places=12": lambda: tw.table("breaks", vacant=(7, 12)),
    "#/odds?v=1&north=%401nt&ask=table&rows=hcp%28south%29": lambda: tw.distribution("hcp(south)", setting=tw.Setting(north="@1nt")),
    "#/odds?v=2&auction=1NT&dealer=east&system=acol&east=12-14&ask=table&rows=hcp%28east%29": lambda: tw.distribution("hcp(east)", auction="1NT", dealer="east", system="acol", east="12-14"),
    "#/poker?v=1&ask=ranksets&n=2&length=5&given=9+8+7": lambda: tw.poker.ranksets(2, straight=5, given="987"),
    "#/poker?v=1&hole=Ah+Kh&board=Qh+7h+2c&n=5": lambda: tw.poker.hands(hole="AhKh", board="Qh7h2c"),
    "#/lessons?v=1&name=1h-2h&hand=K54.AQJ72.A93.Q6&vul=both": lambda: tw.lesson("1h-2h").show("K54.AQJ72.A93.Q6", "both"),
}  # fmt: skip


def test_a_copied_link_gives_what_the_command_gives(new_player, cli, tmp_path):
    mine, theirs = new_player(permissions=["clipboard-read", "clipboard-write"]), new_player()
    mine.goto("#/contracts")
    solve(mine, deals=12)
    box(mine, "vul").select_option("both")
    expect(mine.locator(".answer:not(.stale)")).to_contain_text("both")
    press(mine, "Copy link")
    expect(mine.get_by_text("Link copied.")).to_be_visible()
    copied, asked = mine.evaluate("navigator.clipboard.readText()"), address(mine)
    assert copied == mine.evaluate("location.href") and asked["release"] == tw.__version__

    command = ["contracts", *asked["contracts"].split()]
    for name in ("auction", "hand", "deals", "vul", "why", "seed"):
        command += [f"--{name}", asked[name]]
    theirs.goto(copied)
    printed = cli(*command, "--json", "--csv", "rows.csv").stdout
    expect(headline(theirs)).to_have_text(json.loads(printed)["at_table"]["answer"])
    expect(box(theirs, "why")).to_have_value("north")
    expect(theirs.get_by_text("may differ")).to_have_count(0)
    assert download(theirs, "Download CSV") == (tmp_path / "rows.csv").read_text("utf-8-sig")


@pytest.mark.parametrize(
    ("page_id", "size"),
    first_in_ci(
        ("advanced", {"deals": 4}), ("leads", {"deals": 3}), ("decide", {"hands": 2, "deals": 2})
    ),
)
def test_a_reload_gives_the_same_figures(page, page_id, size):
    page.goto(f"#/{page_id}")
    solve(page, **size)
    before = download(page, "Download CSV")
    page.reload()
    assert download(page, "Download CSV") == before


@pytest.mark.parametrize(
    ("page_id", "size"),
    first_in_ci(
        ("decide", {"low": "2H", "high": "4H", "hands": 2, "deals": 2}),
        ("leads", {"contract": "3NT", "deals": 2}),
        ("advanced", {"study": '{"deals": 2, "options": [{"name": "A", "contract": "3NT"}]}'}),
    ),
)
def test_the_switch_to_double_dummy_only_rescores_and_is_in_the_link(new_player, page_id, size):
    mine, theirs = new_player(), new_player()
    mine.goto(link(page_id, **size, seed=1))
    expect(headline(mine)).to_contain_text("At the table")
    seed = address(mine)["seed"]
    press(mine, "Double dummy")
    expect(mine.locator(".answer:not(.stale)")).to_contain_text("Double-dummy estimates")
    expect(mine.locator(".answer:not(.stale)")).to_contain_text(" 0 new solves")
    assert address(mine)["seed"] == seed
    theirs.goto(mine.evaluate("location.href"))
    expect(headline(theirs)).to_have_text(headline(mine).inner_text())
    press(theirs, "At the table")
    expect(headline(theirs)).to_contain_text("At the table")


def test_an_estimate_of_odds_is_repeated_by_its_link(page):
    question = {"south": "m29", "north": "m11", "event": "tricks(south, notrumps) == 13"}
    page.goto(link("odds", **question, seed=5))
    expect(page.locator(".notes")).to_contain_text("Seed 5")
    fill(page, event="hcp(south) > 29")
    expect(page.locator(".notes")).to_contain_text("Exact")
    assert "seed" not in address(page)


def test_the_seed_is_in_the_address_only_while_its_deals_apply(page):
    page.goto(link("contracts", contracts="3NT", deals=3, seed=11, release="0.0.1"))
    expect(page.get_by_text("made with Trickwise 0.0.1")).to_contain_text("may differ")
    fill(page, north="m20")
    assert "seed" not in address(page)
    fill(page, north="")
    assert address(page)["seed"] == "11"
    solve(page)
    assert address(page)["seed"] != "11"
    expect(page.get_by_text("may differ")).to_have_count(0)


@pytest.mark.parametrize(
    ("made", "warning"),
    [("v=2&release=1.1.0", "dealt evenly"), ("v=3&release=1.2.0&model=0a1b2c3d", "another model")],
)
def test_a_link_with_an_auction_says_if_it_was_dealt_in_another_way(page, made, warning):
    page.goto(f"#/contracts?{made}&seed=4&auction=1NT-3NT&contracts=3NT&deals=3")
    expected = tw.contracts("3NT", auction="1NT-3NT", deals=3, seed=4)
    expect(headline(page)).to_have_text(expected.report().headline)
    expect(page.get_by_text(warning)).to_be_visible()
    solve(page)
    assert (address(page)["v"], address(page)["model"]) == ("3", expected.model)
    expect(page.get_by_text(warning)).to_have_count(0)
    expect(page.get_by_text("usually 15–17 points").first).to_be_visible()


@pytest.mark.parametrize(("deals", "count"), first_in_ci(("1,000", 1000), ("", 500)))
def test_an_advanced_link_opens_however_deals_was_typed(new_player, deals, count):
    mine, theirs = new_player(), new_player()
    mine.goto("#/advanced")
    fill(mine, deals=deals)
    box(mine, "why").select_option("other")
    fill(mine, quantity="aces(ns)")
    theirs.goto(mine.evaluate("location.href"))
    expect(box(theirs, "deals")).to_have_value(str(count))
    expect(box(theirs, "quantity")).to_have_value("aces(ns)")
    assert download(theirs, "Export") == download(mine, "Export")


def test_open_in_advanced_keeps_the_deals_and_the_why(page):
    page.goto("#/contracts")
    solve(page, deals=6, contracts="3NT 4S-N")  # as Advanced will name them
    before = download(page, "Download CSV")
    press(page, "Open in Advanced")
    expect(page.locator(".walked")).to_be_visible()
    expect(box(page, "why")).to_have_value("north")
    assert download(page, "Download CSV") == before


def test_released_advanced_links_open_whole(page):
    for written, deals in (("30", 30), ('"1,000"', 1000), ('""', 500)):
        page.goto(link("advanced", study=RELEASED_STUDY.replace("DEALS", written)))
        expect(box(page, "deals")).to_have_value(str(deals))
        expected = tw.Study.parse(RELEASED_STUDY.replace("DEALS", str(deals)))
        expected = replace(expected, name="From a link")
        assert tw.Study.parse(download(page, "Export")) == expected


def test_released_links_give_their_answers(page):
    for released, ask in RELEASED_LINKS.items():
        page.goto(released)
        expect(headline(page)).to_have_text(ask().report().headline)
        assert (
            download(page, "Download CSV").replace('"=""', "").replace('"""', "") == ask().to_csv()
        )


def test_a_damaged_link_says_so_and_keeps_what_it_has(page):
    cut_short = RELEASED_STUDY[:60]
    page.goto(link("advanced", study=cut_short))
    expect(page.get_by_role("alert")).to_contain_text("not valid JSON")
    expect(box(page, "text")).to_have_value(cut_short)
    page.goto(link("contracts", contracts="4H", seed="12x"))
    expect(page.get_by_text("seed in this link is damaged")).to_be_visible()
    expect(box(page, "contracts")).to_have_value("4H")


def test_a_stored_link_with_a_slip_in_it_opens_and_points_it_out(page):
    page.goto(link("contracts", south="12+ with 4S or 4H", contracts="3NT", deals=5, seed=1))
    expect(box(page, "south")).to_have_value("12+ with 4S or 4H")
    expect(page.get_by_text("(12+, 4S) or 4H").first).to_be_visible()
    expect(headline(page)).to_have_count(0)
