"""The Play page, with a finger. These run on the site too."""

import re

from playwright.sync_api import expect

import trickwise as tw
from tests.studies.played import DEAL, LIN, PBN
from tests.web.browsing import box, button, download, fill, headline, link, press, upload


def scores(page, words):
    """The tricks under each legal card, once the table says this."""
    expect(page.locator(".felt + .verdict")).to_contain_text(words)
    expect(page.locator(".felt")).to_have_attribute("aria-busy", "false")
    labels = page.locator(".felt button").evaluate_all("all => all.map(one => one.ariaLabel)")
    found = (re.match(r"(..) (\d+) tricks for declarer", label) for label in labels)
    return {one[1].translate(str.maketrans("♠♥♦♣", "SHDC")): int(one[2]) for one in found}


def expected(played):
    return tw.play(DEAL, contract="4S-N", played=played).boards[0].cards


def test_stepping_through_a_board_and_trying_another_line_agrees_with_the_library(phone):
    phone.goto(link("play", text=LIN))
    expect(headline(phone)).to_have_text(tw.play(LIN).answer)
    assert scores(phone, "Ed played ♦2, which cost a trick") == expected("")
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    expect(phone.locator(".record .costly")).to_have_text(["♦2?", "♦A?"])
    press(phone, "Next mistake")
    assert scores(phone, "Nan played ♦A from dummy") == expected("D2")
    phone.get_by_role("button", name="♦4 11").tap()
    assert scores(phone, "West to play") == expected("D2 D4")
    phone.get_by_role("button", name="♦9 11").tap()
    assert scores(phone, "North to play") == expected("D2 D4 D9")
    press(phone, "As played")
    press(phone, "Next")
    assert scores(phone, "West to play") == expected("D2 DA")


def test_the_other_hands_can_be_hidden_to_ask_which_card_was_best(phone):
    phone.goto(link("play", text=LIN))
    button(phone, "♣K").tap()
    scores(phone, "Trick 5, South to play")
    press(phone, "Hide the other hands: which card was best?")
    expect(phone.locator(".face-down")).to_have_count(2)
    expect(ranked := phone.locator(".ranking tbody th")).to_have_count(2)
    assert {*ranked.all_inner_texts()} == {"♣KQ", "♣2"}
    expect(phone.locator(".ranking")).to_contain_text("Auction, from North: 1♠")
    expect(phone.locator(".felt small:not(:empty)")).to_have_count(0)
    fill(phone, E="no diamonds")
    expect(phone.locator(".ranking")).to_have_count(0)
    press(phone, "Which card was best?")
    expect(phone.get_by_role("alert")).to_contain_text("East")


def test_hidden_hands_follow_a_files_explanations_and_no_system(page):
    lin = (
        "md|1SAKQ4HAQ3DKJ52C62,S852H965DT93CAT74,SJT963HK72DQ6CKJ3,|sv|o|mb|1C!|an|16+|mb|p|"
        "mb|1H!|an|8+, 5+ spades|mb|p|mb|2S|mb|p|mb|4S|mb|p|mb|p|mb|p|"
    )
    page.goto(link("play", text=lin))
    press(page, "Hide the other hands: which card was best?")
    expect(page.locator(".ranking")).to_contain_text(re.compile("South: usually 1[67]–"))
    expect(page.locator(".ranking")).to_contain_text("five or six spades")


def test_solve_leads_to_the_play_of_a_file_or_of_a_deal(page):
    page.goto("#/solve")
    second = PBN.replace('"1"', '"2"', 1).replace("SK S2", "SK H5")
    upload(page, "club.pbn", f"{PBN}\n{second}")
    expect(headline(page)).to_contain_text("2 boards solved")
    page.get_by_role("link", name="Play this deal").first.click()
    expect(box(page, "contract")).to_have_value(re.compile("^3NT-"))
    expect(page.locator(".felt button")).to_have_count(13)

    page.go_back()
    press(page, "Review the play")
    expect(headline(page)).to_contain_text("2 boards reviewed")
    expect(page.locator(".message")).to_contain_text("Board 2: At trick 2, West revokes")
    page.get_by_role("combobox", name="Board").select_option("1")
    expect(page.locator(".record button")).to_have_count(5)


def test_a_suit_can_be_tapped_in(phone):
    phone.goto(link("suit", north="AQ", south="32"))
    expect(headline(phone)).to_have_text(tw.suit("AQ", "32").answer)
    press(phone, "10")
    press(phone, "South")
    press(phone, "4")
    press(phone, "Q")
    expect(box(phone, "north")).to_have_value("AT")
    expect(phone.locator(".keys [data-holder=N]")).to_have_text(["A", "10"])
    expect(headline(phone)).to_have_text(tw.suit("AT", "432").answer)
    fill(phone, south="A4")
    expect(phone.get_by_role("alert")).to_contain_text("both have the A")


def test_the_contract_and_the_cards_outlast_a_space_the_vulnerability_and_a_reload(page):
    page.goto(link("play", text=DEAL, contract="4S-N"))
    page.locator(".felt button").first.click()
    scores(page, "South to play")
    fill(page, text=f"{DEAL} ")
    box(page, "vul").select_option("both")
    expect(page.locator("#board")).to_contain_text("both")
    page.reload()
    scores(page, "Trick 1, South to play")
    expect(box(page, "contract")).to_have_value("4S-N")


def test_a_boards_number_dealer_and_vulnerability_go_on_from_solve(page):
    page.goto(link("solve", text=PBN.replace('"1"', '"7"', 1), vul="ew"))
    press(page, "Solve")
    title = page.locator(".answer h2").first.inner_text()
    assert title.startswith("Board 7") and "East–West" in title
    assert "OptimumResultTable" in download(page, "Download the boards")
    page.get_by_role("link", name="Play this deal").click()
    expect(page.locator("#board")).to_have_text(title)
    page.go_back()
    press(page, "Review the play")
    expect(page.locator(".record")).to_be_visible()
    expect(page.locator("#board")).to_have_text(title)


def test_a_match_lists_the_cards_that_cost_and_marks_the_one_that_cost_the_contract(page):
    page.goto("#/play")
    upload(page, "match.lin", f"qx|o1|{LIN}\nqx|c1|{LIN.replace('mb|4S', 'mb|5S')}")
    expect(headline(page)).to_contain_text("2 boards")
    expect(page.locator(".costly-cards li")).to_have_count(4)
    decisive = page.locator(".costly-cards li", has_text="and the contract")
    expect(decisive).to_have_text(
        "Board 1 closed, trick 1: Nan's ♦A cost a trick, and the contract."
    )
    decisive.get_by_role("link").click()
    scores(page, "played ♦A from dummy, which cost a trick, and the contract")
    expect(page.get_by_role("cell", name="5♠")).to_be_visible()
