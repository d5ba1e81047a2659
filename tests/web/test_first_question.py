"""What a newcomer sees and taps, on a phone."""

import pytest
from playwright.sync_api import expect

import trickwise as tw
from tests.web.browsing import address, box, button, fill, headline, link, press, solve, visit

FLAT = "KJ74 Q83 A92 Q75"
STAYMAN = {"auction": "1NT-2C-2S", "hand": FLAT}


@pytest.mark.parametrize(
    ("name", "choices"), [("contracts", ["contracts"]), ("leads", []), ("decide", ["low", "high"])]
)
def test_the_question_fits_in_a_screen_and_a_half(newcomer, name, choices):
    newcomer.goto(f"#/{name}")
    expect(newcomer.locator(".other-seats summary")).to_have_count(3)
    shown = newcomer.locator("form :is(input, select, textarea):visible")
    names = shown.evaluate_all("boxes => boxes.map(box => box.name)")
    assert names == ["auction", "hand", *choices, "vul"]
    place = button(newcomer, "Deal and solve").bounding_box()
    assert place["y"] + place["height"] < 1.5 * 750

    newcomer.locator(".other-seats summary").first.click()
    fill(newcomer, north="17 balanced")
    expect(newcomer.locator(".other-seats summary").first).to_have_text("North 17 balanced")
    newcomer.get_by_text("More", exact=True).click()
    fill(newcomer, deals="lots")
    newcomer.get_by_text("More", exact=True).click()
    press(newcomer, "Deal and solve")
    expect(newcomer.get_by_role("alert")).to_contain_text("whole number")


def test_more_deals_go_on_from_those_that_are_solved(newcomer):
    newcomer.goto(link("contracts", **STAYMAN, contracts="3NT vs 4S", deals=3, seed=77))
    expect(newcomer.locator(".short-verdict")).to_contain_text("Too close to call: ")
    press(newcomer, "More deals")
    longer = tw.contracts("3NT", "4S", **STAYMAN, deals=12, seed=77).at_table
    expect(headline(newcomer)).to_have_text(longer.answer)
    expect(newcomer.locator(".short-verdict")).to_have_text(longer.verdict)
    expect(newcomer.locator(".notes")).to_contain_text("18 new solves")
    press(newcomer, "Open in Advanced")
    expect(box(newcomer, "south")).to_have_value(FLAT)


def test_a_short_hands_error_is_under_it_once(newcomer):
    newcomer.goto("#/leads")
    fill(newcomer, hand="J853 Q74 K6 T93")
    press(newcomer, "Deal and solve")
    expect(newcomer.locator(".own-hand .at-fault")).to_contain_text("12 cards")
    expect(newcomer.get_by_text("has 12 cards").locator("visible=true")).to_have_count(1)


def test_the_bidding_box_keeps_the_sides_and_outlasts_any_slip(page):
    page.goto(link("leads", auction="(1H) 1S (4H)", dealer="west"))
    press(page, "Bidding box")
    calls = page.get_by_role("group", name="Calls")
    expect(calls).to_contain_text("South to call")
    button(page, "4♠").evaluate("async key => { key.click(); await null; key.click() }")
    expect(calls).to_contain_text("West to call")
    press(page, "X")
    expect(box(page, "auction")).to_have_value("(1H) 1S (4H) 4S (X)")
    fill(page, auction="1S 1S")
    expect(page.locator("#auction-reading")).to_contain_text("not higher")
    press(page, "Take back")
    expect(calls).to_contain_text("North to call")
    press(page, "Clear")
    expect(box(page, "auction")).to_have_value("")


def test_the_hand_and_the_vulnerability_follow_and_a_fresh_deal_is_told(page):
    page.goto("#/contracts")
    solve(page, **STAYMAN, deals=2)
    box(page, "vul").select_option("ns")
    expect(page.get_by_role("status").filter(has_text="dealt afresh")).to_be_visible()
    visit(page, "Bid or pass")
    assert (address(page)["hand"], address(page)["vul"]) == (FLAT, "ns")
    visit(page, "Advanced")
    press(page, "Use the hands from Contracts")
    expect(box(page, "vul")).to_have_value("ns")
    visit(page, "Odds")
    expect(box(page, "south")).to_have_value(FLAT)


def test_a_link_that_is_cut_short_says_so_and_gives_no_figures(page):
    page.goto(link("contracts", **STAYMAN, contracts="3NT 4S", deals=2, seed=1))
    expect(headline(page)).to_be_visible()
    other = page.context.new_page()
    other.goto(page.url[: page.url.index("+4S")])
    expect(other.get_by_role("status").filter(has_text="link is damaged")).to_be_visible()
    expect(other.locator(".waiting")).to_contain_text("Press")


def test_an_example_leaves_nothing_behind_and_takes_no_choice_away(page):
    page.goto("#/poker")
    box(page, "ask").select_option("equity")
    fill(page, hand1="As Ks", hand2="Jd Jc")
    expect(headline(page)).to_have_text(tw.poker.equity(["AsKs", "JdJc"]).answer)
    fill(page, board="Qh 7h 2c")
    expect(headline(page)).to_contain_text("On Q♥ 7♥ 2♣, ")

    page.goto("#/lessons")
    box(page, "vul").select_option("ns")
    page.get_by_role("group", name="Examples").get_by_role("button").last.click()
    expect(page.locator(".examples [aria-current]")).to_have_count(1)
    expect(box(page, "vul")).to_have_value("ns")


def test_help_and_the_menu_keep_the_players_place(newcomer):
    newcomer.goto("#/help")
    example = newcomer.locator(".entry button").nth(30)
    example.scroll_into_view_if_needed()
    top = newcomer.evaluate("scrollY")
    example.click()
    expect(newcomer.locator("h1")).to_have_text("Odds")
    newcomer.go_back()
    expect(example).to_be_focused()
    assert newcomer.evaluate("scrollY") == top > 0

    button(newcomer, "Poker and rummy").press("Enter")
    newcomer.keyboard.press("Tab")
    expect(button(newcomer, "A flush draw")).to_be_focused()

    press(newcomer, "Menu")
    newcomer.keyboard.press("Escape")
    expect(newcomer.get_by_role("navigation")).to_be_hidden()
    newcomer.set_viewport_size({"width": 1181, "height": 750})
    tops = newcomer.locator("nav a").evaluate_all("links => links.map(one => one.offsetTop)")
    assert len(set(tops)) == 1


def test_no_column_is_cut_off(newcomer):
    deal = "N:AQ964.K72.Q5.J83 J7.QJT4.KJ82.965 KT3.A83.A764.KQ2 852.965.T93.AT74"
    board = f'[Deal "{deal}"]\n[Declarer "S"]\n[Contract "3NT"]\n[Result "9"]\n[Play "W"]\nS2 S4 SJ SK\n*\n'
    match = "\n".join(f'[Board "{n}"]\n[Room "Closed"]\n{board}' for n in (11, 12))
    decide = link("decide", auction="1H-2H", low="2H", high="4H", hands=3, deals=2, seed=1)
    why = link("contracts", auction="1S", contracts="3NT 4S", why="north", deals=9, seed=1)
    for where, words in (
        (decide, "Hand by hand"),
        (link("play", text=match), "2 boards"),
        (why, "3NT"),
        (link("poker", hole="AhKh", board="Qh7h2c"), "1,081 ways"),
    ):
        newcomer.goto(where)
        expect(headline(newcomer)).to_contain_text(words)
        spare = "all => all.map(one => one.scrollWidth - one.clientWidth)"
        assert set(newcomer.locator(".scroller").evaluate_all(spare)) == {0}
