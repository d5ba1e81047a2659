"""The Deal page, the files that it and Solve give, and a hand record as it prints."""

import re
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

import trickwise as tw
from tests.studies.played import DEAL, LIN
from tests.web.browsing import address, box, fill, headline, link, press, upload

SPILLS = """() => [...document.querySelectorAll(".board *")].filter((one) => {
  const [own, cell] = [one, one.closest(".board")].map((part) => part.getBoundingClientRect());
  return own.right > cell.right + 1 || own.bottom > cell.bottom + 1;
}).map((one) => one.outerHTML)"""


def downloaded(page, format):
    box(page, "format").select_option(format)
    with page.expect_download() as saved:
        press(page, "Download the boards")
    assert re.fullmatch(rf"\D+\.{format}", saved.value.suggested_filename)  # with no seed in it
    return Path(saved.value.path())


def test_boards_on_a_theme_and_their_files_agree_with_the_library(phone):
    phone.goto(link("deal", north="1NT", deals=5, rotate="yes", first_board=2))
    press(phone, "Deal")
    expect(headline(phone)).to_have_text("5 boards, dealt fairly.")
    expect(phone.locator(".dealt h2").first).to_have_text(
        "Board 2: East deals, North–South vulnerable"
    )
    plain = tw.deal(tw.Setting("1NT"), 5, seed=int(address(phone)["seed"]))
    turned = [np.roll(hands, turns, axis=0).tolist() for turns, hands in enumerate(plain.array, 1)]
    for format in ("pbn", "html", "bri"):
        assert tw.read_deals(downloaded(phone, format)).array.tolist() == turned
    expect(phone.locator(".message")).to_contain_text("The BRI leaves out the board numbers")
    assert phone.evaluate("document.documentElement.scrollWidth") == 390


def test_a_link_holds_the_whole_of_a_long_seed(page):
    page.goto(link("deal", deals=2))
    press(page, "Deal")
    expect(headline(page)).to_be_visible()
    seed = int(address(page)["seed"])
    page.reload()
    expect(headline(page)).to_be_visible()
    again = tw.read_deals(downloaded(page, "pbn")).array
    assert seed > 2**100 and again.tolist() == tw.deal(deals=2, seed=seed).array.tolist()


def test_a_script_can_take_the_place_of_the_seats(page):
    page.goto("#/deal")
    press(page, "Dealer script")
    expect(box(page, "north")).to_have_count(0)
    fill(page, script="condition hcp(north) >= 22 and", deals=2)
    press(page, "Deal")
    expect(page.get_by_role("alert")).to_be_visible()
    fill(page, script="condition hcp(north) == 23")
    press(page, "Deal")
    expect(page.locator(".dealt").get_by_text("· 23")).to_have_count(2)


def test_solve_converts_a_file_and_prints_its_hand_record(page):
    page.goto("#/solve")
    page.evaluate("""() => new MutationObserver(() => {
      const frame = document.querySelector("iframe");
      if (frame) frame.onload = () => { document.title = frame.contentDocument.body.innerText; };
    }).observe(document.body, { childList: true })""")
    upload(page, "game.lin", LIN)
    expect(headline(page)).to_contain_text("Par is")
    assert tw.play(tw.read_deals(downloaded(page, "pbn"))).boards == tw.play(LIN).boards
    box(page, "quiz").select_option("south")
    press(page, "Print the hand record")
    expect(page).to_have_title(re.compile(r"overleaf.*Par N–S \+430"))


@pytest.mark.server_only
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_hand_record_prints_18_boards_to_a_page(page, tmp_path, paper):
    hostile = LIN.replace("Sue", "<img src=x>").replace("A close one", "<script>x()</script>")
    freak = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"
    sources = [tw.parse_deals(text) for text in (hostile, freak, "\n".join([DEAL] * 34))]
    for quiz, pages in ((None, 2), ("south", 4)):
        tw.convert(sources, tmp_path / "a.html", renumber=True, quiz=quiz)
        page.set_content((tmp_path / "a.html").read_text("utf-8"))
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == pages
        assert page.evaluate(SPILLS) == []
    expect(page.locator("img, script")).to_have_count(0)
    expect(page.locator("details")).to_contain_text("South: <img src=x>")
    levels = [
        [max(n - 6, 0) for n in (row["NT"], *list(row.values())[:4])]
        for row in tw.solve(DEAL).boards[0].tricks.values()
    ]
    shown = page.locator(".makes").first.locator("td").all_inner_texts()
    assert [cell.replace("–", "0") for cell in shown if not cell.isalpha()] == [
        str(level) for seat in (0, 2, 1, 3) for level in levels[seat]
    ]
