"""Seats that are filled from an auction."""

import json

from playwright.sync_api import expect

import trickwise as tw
from tests.web.browsing import address, box, button, download, fill, headline, link, press, solve

WEST = "J853 Q74 K6 T932"


def shown(calls, seat, **options):
    return tw.read_auction(calls, **options).to_dict()["seats"][seat]["text"]


def test_the_bidding_box_fills_the_seats_and_the_lead_is_the_commands(phone, cli):
    phone.goto("#/leads")
    press(phone, "Clear the seats")
    press(phone, "Bidding box")
    for call in ("1♠", "Pass", "2♣", "Pass", "2♦", "Take back", "2♥", "Pass", "3NT"):
        press(phone, call)
    expect(box(phone, "auction")).to_have_value("1S P 2C P 2H P 3NT")
    expect(button(phone, "3♠")).to_be_disabled()
    expect(box(phone, "north")).to_have_value(shown("1S-2C-2H-3NT-AP", "north"))
    solve(phone, hand=WEST, deals=4)
    expect(box(phone, "west")).to_have_count(0)
    asked = ["--auction", "1S-2C-2H-3NT", "--hand", WEST, "-n", 4, "--seed", address(phone)["seed"]]
    expect(headline(phone)).to_have_text(
        json.loads(cli("leads", *asked, "--json").stdout)["at_table"]["answer"]
    )


def test_a_filled_seat_can_be_edited_emptied_and_given_back(page):
    page.goto(link("odds", auction="1NT", event="hcp(north) >= 17"))
    expect(box(page, "north")).to_have_value(shown("1NT", "north"))
    fill(page, north="17-19 balanced")
    expect(headline(page)).to_contain_text("100%")
    fill(page, north="")
    anyone = tw.probability(tw.Setting(), "hcp(north) >= 17").probability
    expect(headline(page)).to_contain_text(f"{anyone:.4%}")
    expect(box(page, "north")).to_have_value("")
    press(page, "Use the auction's")
    page.select_option("[name=system]", "acol")
    expect(box(page, "north")).to_have_value(shown("1NT", "north", system="acol"))
    expect(headline(page)).to_contain_text("no case was found")


def test_a_new_auction_keeps_my_cards_and_undo_keeps_the_rest(page):
    page.goto(link("contracts", north="6-9, 3 hearts", south=WEST, contracts="2S"))
    expect(page.locator("#south-reading")).to_contain_text("6 HCP, 4=3=2=4, 9 losers")
    fill(page, auction="1S")
    expect(box(page, "north")).to_have_value(shown("1S", "north"))
    expect(box(page, "south")).to_have_value(WEST)
    press(page, "Undo")
    expect(box(page, "north")).to_have_value("6-9, 3 hearts")


def test_an_illegal_call_and_an_explained_call_are_shown_under_the_auction(page):
    page.goto(link("contracts", auction="1S-1H", contracts="2S"))
    expect(page.locator("#auction-reading")).to_contain_text("South cannot bid 1♥")
    fill(page, auction="1S-3S-4C!{cue}")
    expect(page.locator("#auction-reading")).to_contain_text("4♣ cue: read as experts use it")


def test_a_new_vulnerability_reads_the_auction_again(page):
    asked = {"auction": "(1C)-2S", "dealer": "west", "contracts": "3S 4S", "deals": 6, "seed": 1}
    page.goto(link("contracts", **asked))
    expect(headline(page)).to_be_visible()
    page.select_option("[name=vul]", "ns")
    expect(page.locator(".answer:not(.stale)")).to_contain_text("North–South vulnerable")
    assert shown("(1C)-2S", "north", dealer="west") != shown(
        "(1C)-2S", "north", dealer="west", vul="ns"
    )
    run = tw.simulate(tw.read_auction("(1C)-2S", "west", "ns").setting, 6, seed=1)
    assert download(page, "Download CSV") == run.contracts("3S", "4S").to_csv()


def test_a_study_keeps_its_auction_from_contracts_to_its_file(page):
    page.goto(link("contracts", auction="1NT-2C", dealer="south", contracts="3NT", deals=2, seed=1))
    press(page, "Open in Advanced")
    expect(page.locator("h1")).to_have_text("Advanced")
    expect(box(page, "south")).to_have_value(shown("1NT-2C", "south", dealer="south"))
    study = tw.Study.parse(download(page, "Export"))
    assert (study.auction, study.dealer, study.seats) == ("1NT-2C", "south", {})
