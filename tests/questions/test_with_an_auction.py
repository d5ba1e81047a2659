"""An auction as the setting of any question."""

import json

import pytest

import trickwise as tw
from trickwise.api.dispatch import dispatch

GAME = "1S-2C-2H-3NT"
WEST = "J853 Q74 K6 T932"
MINE = 'extends = "standard"\n[opening]\n1NT = "10-12, balanced"\n'
FEW = {"deals": 4, "seed": 1}


def points(hand):
    return sum(" JQKA".find(card) for card in hand if card in "JQKA")


def hands(answer, seat):
    return [line[2:].split()["NESW".index(seat)] for line in answer["deals"]]


def test_a_lead_is_against_the_auctions_contract_and_from_the_hand(cli):
    by_hand = dispatch("leads", {"contract": "3NT-S", "auction": f"{GAME} AP", "west": WEST, **FEW})
    done = cli("leads", "--auction", GAME, "--hand", WEST, "-n", 4, "--seed", 1, "--json")
    assert json.loads(done.stdout)["leads"] == by_hand["leads"]
    assert not done.stderr

    setting = tw.read_auction(f"{GAME} AP").setting_with(west=WEST)
    assert tw.simulate(setting, 4, seed=1).leads().to_dict()["leads"] == by_hand["leads"]


@pytest.mark.parametrize(
    ("auction", "asked", "names", "side"),
    [
        ("1S-2C-2H", ["4S", "4H", "5C", "3NT", "4H-S"], ["4S-N", "4H-N", "5C", "3NT", "4H"], "ns"),
        ("1NT-2D-2H", ["4H", "3NT"], ["4H-N", "3NT-N"], "ns"),
        ("P 1NT P 3NT", ["3NT", "6NT"], ["3NT-E", "6NT-E"], "ew"),
        ("(1S)-2H-(P)-2S", ["3S", "4H", "3NT"], ["3S-N", "4H-E", "3NT-E"], "ew"),
        ("1H 1S 2H 2S", ["3H", "2S"], ["3H-N", "2S-E"], "ns"),
    ],
)
def test_the_auction_gives_each_declarer_and_the_side(auction, asked, names, side):
    answer = dispatch("contracts", {"auction": auction, "contracts": asked, "deals": 2, "seed": 1})
    assert ([one["name"] for one in answer["options"]], answer["side"]) == (names, side)


@pytest.mark.parametrize(
    ("hands", "dealer", "names", "side"),
    [
        ({"south": "KQ AJT9 AJ962 AK"}, "east", ["3NT", "3SX-E"], "ns"),
        ({"south": "20+"}, "east", ["3NT", "3SX-E"], "ns"),
        ({"east": "KQ AJT9 AJ962 AK"}, "north", ["3NT-E", "3SX-N"], "ew"),
        ({"east": "@quiet"}, "north", ["3NT", "3SX-N"], "ns"),
    ],
)
def test_my_own_hand_shows_my_side_when_only_they_have_bid(hands, dealer, names, side):
    asked = {"auction": "3S", "dealer": dealer, "contracts": ["3NT", "3SX"], "deals": 2}
    answer = dispatch("contracts", asked | hands)
    assert ([one["name"] for one in answer["options"]], answer["side"]) == (names, side)


def test_in_python_the_auction_gives_the_defaults_and_an_argument_overrides_them():
    run = tw.simulate(tw.read_auction("1NT-3NT", "east", "ew").setting, 2, seed=1)
    usual, chosen = run.contracts("3NT"), run.contracts("3NT", vul="none", side="ns")
    assert (usual.vul, usual.side, chosen.vul, chosen.side) == ("ew", "ew", "none", "ns")


def test_the_decision_is_the_next_callers():
    asked = {"auction": "1NT-2NT", "low": "2NT", "high": "3NT", "hands": 2, "deals": 2}
    assert dispatch("decide", asked)["me"] == "N"
    assert dispatch("decide", asked | {"me": "south"})["me"] == "S"


def test_a_seats_own_text_replaces_its_reading():
    answer = dispatch("deal", {"auction": "1NT-3NT", "north": "20", "deals": 30})
    assert {points(hand) for hand in hands(answer, "N")} == {20}
    assert min(map(points, hands(answer, "S"))) >= 9
    (warning,) = answer["warnings"]
    assert "does not fit North's 1NT" in warning and "The hand is used" in warning


def test_a_hand_that_leaves_the_others_too_little_loosens_them_and_says_so():
    answer = dispatch("deal", {"auction": "1NT-3NT", "west": "AKQx AKxx Qxx Jx", "deals": 30})
    assert all(15 <= points(hand) <= 17 for hand in hands(answer, "N"))
    assert any("South's 3NT clashes" in warning for warning in answer["warnings"])


def test_a_hand_that_holds_the_cards_of_a_good_suit_loosens_that():
    system = 'extends = "standard"\n[opening]\n3S = "7 spades, good spades"\n'
    asked = {"auction": "3S", "system": system, "east": "AKQ # # #", "deals": 5}
    answer = dispatch("deal", asked)
    assert {len(hand.split(".")[0]) for hand in hands(answer, "N")} == {7}
    assert any("left out: good spades" in warning for warning in answer["warnings"])


def test_the_odds_are_those_of_the_deals():
    hearts = [
        hands(dispatch("deal", {"auction": "1H-(1S)", "deals": 4000, "seed": 2}), seat)
        for seat in "NS"
    ]
    fits = [
        len(one.split(".")[1] + other.split(".")[1]) for one, other in zip(*hearts, strict=True)
    ]
    found = dispatch("odds", {"auction": "1H-(1S)", "event": "hearts(ns) >= 9", "seed": 1})
    assert found["probability"] == pytest.approx(sum(fit > 8 for fit in fits) / 4000, abs=0.025)


def test_boards_have_the_auctions_dealer_and_vulnerability(cli):
    asked = ["--auction", "1NT", "--dealer", "w", "--vul", "ns", "-n", 3, "--format", "pbn"]
    boards = cli("deal", *asked).stdout
    assert boards.count('[Dealer "W"]') == boards.count('[Vulnerable "NS"]') == 3


@pytest.mark.parametrize(
    ("route", "body", "field", "words"),
    [
        ("odds", {"dealer": "south"}, "dealer", "none is given"),
        ("contracts", {"contracts": ["3NT"], "system": "acol"}, "system", "none is given"),
        ("odds", {"auction": "1S 1H"}, "auction", "East cannot bid 1♥"),
        ("leads", {"auction": "P P"}, "auction", "Nobody has bid"),
        ("leads", {"auction": GAME, "hand": WEST, "west": "5S"}, "hand", "You are West"),
    ],
)
def test_a_fault_names_its_field(route, body, field, words):
    with pytest.raises(tw.InputError, match=words) as caught:
        dispatch(route, body)
    assert caught.value.field == field


def test_a_saved_study_asks_the_same_again_from_any_folder(cli, tmp_path):
    (tmp_path / "mine.toml").write_text(MINE)
    (tmp_path / "saved").mkdir()
    asked = ["3NT", "3NT-S", "--auction", "1NT", "--system", "mine.toml", "-n", 4, "--seed", 1]
    first = cli("contracts", *asked, "--json", "--save-study", "saved/study.toml")
    again = cli("run", "saved/study.toml", "--json")
    study = tw.Study.load(tmp_path / "saved/study.toml")
    options = json.loads(first.stdout)["options"]
    assert json.loads(again.stdout)["options"] == options == study.run().to_dict()["options"]
    assert "10–12 HCP" in study.setting.english


def test_a_study_sent_to_the_server_cannot_name_a_file(tmp_path):
    (tmp_path / "mine.toml").write_text(MINE)
    options = [{"name": "game", "contract": "3NT"}]
    study = {"auction": "1NT", "system": str(tmp_path / "mine.toml"), "options": options, **FEW}
    with pytest.raises(tw.InputError, match="There is no system"):
        dispatch("run", {"study": study})
    assert dispatch("run", {"study": study | {"system": MINE}})["deals"] == 4
