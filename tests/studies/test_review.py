"""`play`, and endings."""

import json
import re
from urllib.parse import quote

import pytest
from endplay.dds import analyse_play, solve_board
from endplay.parsers import lin as endplay_lin
from endplay.types import Deal, Denom, Player

import trickwise as tw
from tests.studies.played import CARDS, DEAL, LIN, LINK_BY_FIELDS, PBN, RBN
from trickwise.boards.review.boards import Claim

SQUEEZE = "N:AJ.K.. ..654. 4.2..A KQ.A.."


def name_of(card):
    return "SHDC"[card.suit] + card.rank.abbr


def by_endplay(cards):
    """Declarer's tricks before the lead and after each card, and each next card's."""
    deal = Deal(DEAL, first=Player.east, trump=Denom.spades)
    tricks, won = list(analyse_play(deal, cards)), 0
    for number, card in enumerate(cards, 1):
        deal.play(card)
        won += number % 4 == 0 and deal.first in (Player.north, Player.south)
    left, is_ours = 13 - len(cards) // 4, deal.curplayer in (Player.north, Player.south)
    return tricks, {name_of(c): won + (n if is_ours else left - n) for c, n in solve_board(deal)}


def faults_of(text, **options):
    with pytest.warns(tw.TrickwiseWarning) as caught:
        review = tw.play(text, **options)
    faults = [fault for board in review.boards for fault in board.faults]
    assert all(any(fault in str(one.message) for one in caught) for fault in faults)
    return review.boards, faults


@pytest.mark.parametrize(
    "text", [LIN, PBN, RBN, LINK_BY_FIELDS, f"https://example.org/handviewer.html?lin={quote(LIN)}"]
)
def test_each_format_gives_the_same_review(text):
    review = tw.play(text)
    (board,), (tricks, cards) = review.boards, by_endplay(CARDS.split())
    assert (board.contract, board.played, board.faults) == ("4S-N", tuple(CARDS.split()), ())
    assert board.auction == ("1S", "Pass", "2D", "Pass", "2NT", "Pass", "4S", *["Pass"] * 3)
    assert (list(board.tricks), board.cards) == (tricks, cards)
    assert (board.result, board.score, board.claim) == (10, 420, Claim(10, 10))
    assert board.par == tw.solve(DEAL).boards[0].par
    assert [(one.trick, one.seat, one.player, one.card, one.cost) for one in board.errors] == [
        (1, "E", "Ed", "D2", 1),
        (1, "S", "Nan", "DA", 1),
    ]
    for place, error in enumerate(board.errors):
        options = by_endplay(CARDS.split()[:place])[1]
        assert {*error.better} == {card for card in options if options[card] == tricks[place]}
    lost = {one.player: (one.declared, one.defended, one.tricks) for one in review.players}
    assert lost == {"Nan": (1, 0, 1), "Ed": (0, 1, 1), "Wes": (0, 1, 0)}


@pytest.mark.parametrize("engine", ["native", "dds"])
@pytest.mark.parametrize("count", [0, 3, 4, 14])
def test_typed_cards_are_followed_and_the_next_are_scored(engine, count):
    cards, solver = CARDS.split()[:count], tw.Solver(engine=engine, cache=False)
    (board,) = tw.play(DEAL, contract="4S-N", played=" ".join(cards), solver=solver).boards
    assert (list(board.tricks), board.cards) == by_endplay(cards)
    assert (board.result, board.score, board.claim) == (None, None, None)


def test_marks_comments_and_cards_taken_back_do_not_disturb_the_play():
    marked = PBN.replace("D2 DA D3 D5", "D2? DA $2 {Why?} D3 =1= D5 ; SA")
    undone = LIN.replace("pc|DA|", "pc|D4|pc|D9|up|2|pc|DA|")
    assert tw.play(marked).boards == tw.play(undone).boards == tw.play(LIN).boards


def test_cards_can_be_written_in_other_ways():
    written = tw.play(DEAL, contract="4S-N", played=" ♦2, ad-3♦ d5 / s10").boards[0].played
    assert written == ("D2", "DA", "D3", "D5", "ST")
    with pytest.raises(tw.ParseError) as error:
        tw.play(DEAL, contract="4S-N", played="D2 A")
    assert (error.value.field, error.value.position) == ("played", 3)


@pytest.mark.parametrize(
    ("tricks", "words"),
    [(11, "1 more than best defence"), (8, "2 fewer than declarer"), (10, "is right")],
)
def test_a_claim_is_judged(tricks, words):
    assert words in tw.play(LIN.replace("mc|10", f"mc|{tricks}")).answer
    assert words in tw.play(PBN.replace('Result "10"', f'Result "EW {13 - tricks}"')).answer


@pytest.mark.parametrize(
    ("text", "analysed", "fault"),
    [
        (LIN.replace("pc|S2|", "pc|H5|"), 5, "trick 2, West revokes: ♥5 .* with ♠852 still"),
        (PBN.replace("SK S2", "SK H5"), 5, "trick 2, West revokes"),
        (LIN.replace("pc|S5|", "pc|S2|"), 9, "trick 3, West does not hold ♠2"),
        (LIN.replace("pc|S5|", "pc|S1|"), 9, "trick 3, 'S1' is not a card"),
        (PBN.replace("ST S5", "ST Z5"), 9, "trick 3, 'Z5' is not a card"),
        (PBN.replace("D2 DA D3", "D2 DA -"), 2, "trick 1, West's card is not known"),
        (PBN.replace('Play "E"', 'Play "W"'), 0, "'W' on lead, but East leads"),
        (LIN.replace("mc|10", "mc|2"), 24, "2 tricks does not fit"),
        (LIN.replace("mc|10", "mc|lots"), 24, "not a number of tricks"),
    ],
)
def test_a_fault_is_named_and_the_rest_is_still_reviewed(text, analysed, fault):
    good = PBN.replace('"1"', '"2"', 1) if text.startswith("[") else LIN
    (damaged, other), faults = faults_of(f"{text}\n{good}")
    assert len(faults) == 1
    assert re.search(fault, faults[0])
    assert list(damaged.tricks) == by_endplay(CARDS.split()[:analysed])[0]
    assert (damaged.claim, len(other.played)) == (None, 24)


def test_boards_with_no_play_to_review_are_still_listed():
    start = LIN.partition("mb|")[0]
    passed, unbid = start + "mb|p|" * 4, start
    illegal = LIN.replace("mb|2N|", "mb|1N|")
    boards, faults = faults_of("\n".join([passed, unbid, illegal, LIN]))
    assert [(one.contract, one.score) for one in boards] == [
        ("Pass", 0), (None, None), (None, None), ("4S-N", 420)
    ]  # fmt: skip
    assert "North cannot call 1NT" in faults[0]


def test_the_tags_overrule_an_auction_that_differs_and_say_so():
    (board,), (fault,) = faults_of(PBN.replace('Contract "4S"', 'Contract "4SX"'))
    assert (board.contract, board.score) == ("4SX-N", 590)
    assert "auction ends in 4♠ by North" in fault


@pytest.mark.parametrize(
    ("text", "options", "field"),
    [
        (DEAL, {}, "contract"),
        (DEAL, {"played": "D2"}, "contract"),
        (DEAL, {"contract": "pass"}, "contract"),
        (f"{LIN}\n{LIN}", {"contract": "4S"}, "contract"),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused(text, options, field):
    with pytest.raises(tw.InputError) as error:
        tw.play(text, **options)
    assert error.value.field == field


def test_another_contract_does_not_take_the_files_cards():
    assert len(tw.play(LIN, contract="5S-N").boards[0].played) == 24
    with pytest.warns(tw.TrickwiseWarning, match="played in another contract"):
        assert tw.play(LIN, contract="3NT-N").boards[0].played == ()
    with pytest.warns(tw.TrickwiseWarning, match="played in another contract"):
        (board,) = tw.play(PBN.partition("[Play")[0], contract="3NT-N").boards
    assert (board.result, board.score) == (None, None)


@pytest.mark.parametrize("name", ["bbo_robots_alerts.lin", "bbo_multi_qx.lin"])
def test_real_files_agree_with_endplay_and_with_their_own_pbn(shared, name):
    file = tw.read_deals(shared / "samples" / name)
    boards = tw.play(file).boards
    text = re.sub(r"qx\|\w+\||zz\|[^|]*\|", "", (shared / "samples" / name).read_text())
    for ours, theirs in zip(boards, endplay_lin.loads(text), strict=True):
        assert list(ours.played) == list(map(name_of, theirs.play))
        theirs.deal.first, theirs.deal.trump = theirs.contract.declarer.lho, theirs.contract.denom
        tricks = list(analyse_play(theirs.deal, theirs.play))
        assert list(ours.tricks[: len(tricks)]) == tricks
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("trickwise.boards.solve.figures.warn", lambda _: None)
        assert tw.play(tw.solve(file).to_pbn()).boards == boards


def test_the_command_prints_json_and_spares_its_source(cli, tmp_path):
    (tmp_path / "game.lin").write_text(LIN)
    (board,) = json.loads(cli("play", "game.lin", "--json").stdout)["boards"]
    assert (board["contract"], board["tricks"][:3]) == ("4S-N", [10, 11, 10])
    assert board["errors"][1]["better"] == ["D7", "D6", "D4"]
    assert board["cards"] == by_endplay(CARDS.split())[1]
    assert "♦A from dummy" in cli("play", "game.lin").stdout
    assert "named twice" in cli("play", "game.lin", "--csv", "game.lin", "--force", status=2).stderr


@pytest.mark.parametrize("engine", ["native", "dds"])
def test_an_ending_has_a_table_and_no_par(engine):
    solution = tw.solve(SQUEEZE, solver=tw.Solver(engine=engine, cache=False))
    (board,) = solution.boards
    # With South to lead, the ♣A squeezes West. With West to lead, West makes the ♥A and a spade.
    assert (board.tricks["E"]["NT"], board.tricks["S"]["NT"], board.par) == (0, 1, None)
    assert solution.to_dict()["boards"][0]["par"] is None
    assert "Par" not in solution.to_pbn()
    assert tw.solve(solution.to_pbn()).boards[0].tricks == board.tricks
    (played,) = tw.play(SQUEEZE, contract="1NT-E", played="CA").boards
    assert (played.cards, played.score) == ({"SK": 0, "SQ": 0, "HA": 0}, None)


def test_endings_that_differ_only_in_wests_card_are_not_confused():
    low, high = "N:K... Q... J... 2...", "N:K... Q... J... A..."
    for text in (low, high, f"{low}\n{high}"):  # apart through the cache, and then together
        tricks = [board.tricks["N"]["NT"] for board in tw.solve(text).boards]
        assert tricks == [int(line == low) for line in text.split("\n")]


@pytest.mark.parametrize(
    "text",
    [
        DEAL.removesuffix("4"),
        DEAL.replace("AQ964", "AQ96").rpartition(" ")[0],
        "N:AJ.K.. ..654. 4.2.. KQ.A..",
        "N:AJ.K.. ..654. 4.2..A -",
        "N:AJ.K.. ..654. 4.2..A KJ.A..",
    ],
)
def test_hands_that_do_not_match_are_no_ending(text):
    with pytest.raises(tw.InputError, match=r"has 12 cards|same number|another seat"):
        tw.solve(text)


def test_a_study_leaves_endings_out():
    with pytest.warns(tw.TrickwiseWarning, match="leaves out 1 ending"):
        assert len(tw.simulate(source=tw.parse_deals(f"{SQUEEZE}\n{DEAL}")).deals) == 1
    with pytest.raises(tw.InputError, match="all endings"):
        tw.simulate(source=tw.parse_deals(SQUEEZE))
