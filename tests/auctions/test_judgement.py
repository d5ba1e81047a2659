"""The hands that an auction deals are those that players hold."""

import json
from pathlib import Path

import numpy as np
import pytest

import trickwise as tw
from trickwise.api.dispatch import dispatch
from trickwise.bidding.explanations import explained
from trickwise.bidding.notation import parse_auction
from trickwise.cards.deals import parse_hand
from trickwise.cards.names import Seat, Vul
from trickwise.judgement.model import FILE, fitted_model, likely_calls

STORED = Path(__file__).parents[1] / "release" / "stored"
FLANNERY = 'extends = "standard"\n[opening]\n2D = { name = "Flannery", shows = "11-15, 4 spades, 5 hearts" }'


def mean(quantity, auction, **fields):
    run = tw.simulate(tw.Setting(auction=auction, **fields), 600, seed=1)
    return run.frame(f"({quantity}) + 0").iloc[:, 0].mean()


@pytest.mark.parametrize(
    ("auction", "quantity", "least", "most"),
    [
        ("1S-2NT-3C-4NT-5H-7S", "aces(ns) < 4", 0, 0.01),
        ("1NT-2C-2H-4NT-6NT", "hcp(ns)", 31, 33.5),
        ("1S-3S-4NT-5H", 'is(south, "2 keycards for spades, no queen of spades")', 1, 1),
        ("1NT-4C-4S", "aces(north) == 2", 1, 1),
        ("3H-(X)-4H", "hearts(south) < 3", 0, 0.3),
        ("1S-3S-4S", "hcp(ns) <= 21", 0, 0.12),
        ("1D P P 1NT P 3NT", 'is(east, "no diamond stopper") and is(west, "no diamond stopper")', 0, 0.1),
        ("1NT-2C", "spades(south) != 4 and hearts(south) != 4", 0, 0),
        ("1S-4C", "clubs(south) < 2 and spades(south) > 3", 1, 1),
        ("1NT-3NT-AP", "hcp(east) > 12 and longest(east) > 5", 0, 0.005),
    ],
)  # fmt: skip
def test_the_hands_make_sense(auction, quantity, least, most):
    assert least <= mean(quantity, auction) <= most


def test_a_slam_is_usually_made():
    asked = {"auction": "1S-4C-4D-4H-4NT-5H-6S", "hand": "73 K952 QT84 A63"}
    assert max(one.beats for one in tw.leads(**asked, deals=150, seed=1).leads) < 0.4


def test_a_weak_notrump_is_weak_and_partner_allows_for_it():
    # A third of the balanced hands of 12 to 14 points have 13, and rather more have 12.
    assert mean("hcp(north)", "1NT", system="acol") == pytest.approx(12.9, abs=0.15)
    only_the_opening = '[opening]\n1NT = "12-14, balanced"'
    weak = mean("hcp(south)", "1NT-3NT", system=only_the_opening)
    assert weak - mean("hcp(south)", "1NT-3NT") == pytest.approx(2.3, abs=0.6)
    assert mean("hcp(south) < 12", "1C-1H-1NT-3NT", system="acol") > 0.5
    assert mean("hcp(north)", "1S-2NT-3C") > 12.5  # Jacoby has no range to move
    assert mean("hcp(north)", "1NT-2NT-3NT", system="acol") > 13.1
    assert mean("hearts(north) == 4", "1H", system="acol") > 0.2


def test_a_convention_of_your_own_is_not_read_as_the_experts_use_that_call():
    limits = tw.distribution("hcp(north)", north="11-15, 4 spades, 5 hearts").average.mean
    assert mean("hcp(north)", "2D", system=FLANNERY) == pytest.approx(limits, abs=0.25)
    assert mean("hearts(ns) > 7", "2D-4H-AP", system=FLANNERY) > 0.85


def test_also_adds_to_the_calls_and_any_other_text_replaces_them():
    assert mean("spades(south) > 3 and hcp(south) > 6", "1NT-2C", south="also 4+ spades") == 1
    assert mean("hcp(south)", "1NT-2C", south="4+ spades") < 9
    assert mean("hcp(south)", "1NT-3NT", south="also 3 spades", system="unknown") > 10


@pytest.mark.parametrize(
    ("text", "shows"),
    [
        ("16+", ["16+"]),
        ("14+ BAL", ["14+ BAL"]),
        ("Minor suit opening -- 3+ !C; 11-21 HCP; 12-22 total points", ["3+ clubs", "11-21 HCP"]),
        ("Stayman -- 3- !S; 8+ HCP", ["0-3 spades", "8+ HCP"]),
        ("6+ hearts, or strong", []),
        ("1 or 4", []),
        ("2H", []),
        ("forcing", []),
    ],
)
def test_what_an_explanation_is_taken_to_say(text, shows):
    assert list(explained(text, True).shows) == shows


def test_explained_calls_in_a_file_are_dealt_as_they_were_explained():
    lin = (
        "md|1SAKQ4HAQ3DKJ52C62,S852H965DT93CAT74,SJT963HK72DQ6CKJ3,|sv|o|mb|1C!|an|16+|mb|p|"
        "mb|1H!|an|8+, 5+ spades|mb|p|mb|2S|mb|p|mb|4S|mb|p|mb|p|mb|p|"
    )
    (board,) = tw.play(lin).boards
    for system in ("unknown", "standard"):
        table = {"auction": board.explained, "dealer": board.dealer, "system": system}
        assert mean("hcp(south) > 15 and spades(north) > 4 and hcp(north) > 7", **table) == 1
        assert mean("clubs(south) < 3", **table) > 0.2 and mean("hearts(north) < 4", **table) > 0.5


def test_an_alerted_call_is_not_read_by_the_system():
    assert tw.read_auction("1NT-2C!").reading.texts[Seat.SOUTH] == ""
    assert (
        str(parse_auction("1C! {16+, any - strong} (P) 1D", Seat.NORTH))
        == "1C!{16+, any - strong} P 1D"
    )


def test_a_call_gives_way_to_the_cards_in_view():
    # North opened 1NT, but shows out on the first spade.
    asked = {"auction": "1NT-3NT", "east": "AKQJ53 Q74 K6 T9", "south": "T2 A86 AQ72 K854"}
    with pytest.warns(tw.TrickwiseWarning, match="North's 1NT clashes.*balanced"):
        cards = tw.card(played="SA S2 S4 H2", deals=5, seed=1, **asked)
    assert (np.bitwise_count(cards.array[:, 0, 0]) == 0).all()


@pytest.mark.parametrize("name", ["hcp", "patterns", "suit-length", "partner-hcp", "hcp-keycards"])
def test_a_table_after_an_auction_is_an_estimate(name):
    table = tw.table(name, auction="1NT-3NT", system="unknown", deals=2000, seed=1)
    assert not table.exact and "Estimate" in repr(table) and "Exact" not in repr(table)
    assert all(cell.se is not None and cell.fraction is None for cell in table)
    if name == "hcp":
        assert table.average.mean > 10.5


def test_even_a_certain_event_is_not_called_exact_and_words_are_still_counted():
    for event in ("hcp(north) > 14", "hcp(north) > 17"):
        assert not tw.probability(event=event, auction="1NT", deals=500).exact
    assert tw.probability(event="hcp(north) > 15", auction="1NT", north="15-17").exact


def points(result):
    return result.usually["south"].points


def test_a_file_of_deals_is_weighed_once(tmp_path):
    asked = {"auction": "1NT-3NT", "system": "unknown"}
    dealt = tw.deal(deals=300, seed=1, **asked)
    assert list(tw.simulate(tw.Setting(**asked), source=dealt).deals) == list(dealt)
    even = tw.deal(tw.Setting(north="15-17 balanced"), 20_000, seed=1)
    kept = tw.simulate(tw.Setting(**asked), source=even).frame("hcp(south)")["hcp(south)"]
    assert len(kept) > 100 and kept.mean() == pytest.approx(mean("hcp(south)", **asked), abs=0.6)
    converted = tw.convert([dealt, even[:300]], tmp_path / "a.pbn", renumber=True, **asked)
    assert 290 < converted.boards < 480  # of the even deals, only those on which 3NT may be bid


def test_a_saved_run_keeps_its_weights_and_gets_them_once(tmp_path):
    path, setting = tmp_path / "run.json", tw.Setting(auction="1NT-3NT", system="unknown")
    run = tw.simulate(setting, 400, seed=1)
    run.save(path)
    assert json.loads(path.read_text())["settings"][0]["hands"]["model"] == fitted_model().name
    for same in (None, setting):
        assert list(tw.simulate(same, 450, source=path).deals) == list(
            tw.deal(setting, 450, seed=1)
        )
    strong = run.frame("hcp(south)")["hcp(south)"] > 11
    narrowed = tw.simulate(
        tw.Setting(auction="1NT-3NT", system="unknown", south="12+"), source=path
    )
    assert list(narrowed.deals) == np.array(list(run.deals))[strong].tolist()
    # Only the further calls weigh: the passes cost a few deals, and a double most of them.
    passed, doubled = (
        len(tw.simulate(tw.Setting(auction=calls, system="unknown"), source=path))
        for calls in ("1NT-3NT-(P)", "1NT-3NT-(X)")
    )
    assert passed > 380 and doubled < 40


def test_a_run_that_was_dealt_evenly_grows_evenly():
    run = tw.Run.load(STORED / "v1.run.json")
    with pytest.warns(tw.TrickwiseWarning, match="fresh deals"):
        run.extend(3000)
    exact = tw.distribution("hcp(north)", setting=tw.Setting(**run.setting.hands.seats), seed=1)
    assert run.constraints.weights is None
    assert run.frame("hcp(north)").iloc[:, 0].mean() == pytest.approx(exact.average.mean, abs=0.2)


def test_a_run_from_another_model_opens_but_does_not_grow():
    with pytest.warns(tw.TrickwiseWarning, match="another model"):
        run = tw.Run.load(STORED / "v2.run.json")
    with pytest.raises(tw.InputError, match="no more"):
        run.extend(1)


def test_each_hand_of_a_decision_is_dealt_to_partners_calls():
    asked = {"auction": "1S-2S", "system": "unknown", "me": "north", "hands": 4, "deals": 3}
    decision = tw.decide(None, "2S", "4S", seed=1, **asked)
    assert all(hand.hand.index(".") > 3 and hand.hcp > 8 for hand in decision.hands)
    assert 5 < decision.usually["south"].points < 10


def test_what_is_dealt_is_said_in_a_players_words():
    answer = dispatch("auction", {"calls": "1S-2S-AP"})
    north = answer["seats"]["north"]["usually"]
    assert "points" in north["words"] and "five spades" in north["words"]
    assert north["points"] == pytest.approx(mean("hcp(north)", "1S-2S-AP"), abs=0.3)
    printed = repr(tw.read_auction("1S-2S-AP"))
    assert "North: usually" in printed and "East  " not in printed and "not (" not in printed


@pytest.mark.parametrize(
    ("calls", "hand", "call"),
    [
        ("", "AQ5.KJ4.A932.Q87", "1NT"),
        ("1NT P", "KJ954.82.Q93.873", "2H"),
        ("1H", "AQ54.8.KJ93.K987", "X"),
        ("1S P 2S P", "AKJ954.A2.KQ3.87", "4S"),
    ],
)
def test_it_says_which_call_a_hand_would_make(calls, hand, call):
    cards = np.array(parse_hand(hand), np.uint16)
    chances = likely_calls(parse_auction(calls, Seat.NORTH), Vul.NONE, cards)
    assert max(chances, key=chances.get).name == call and sum(chances.values()) == pytest.approx(1)


def test_the_model_is_small():
    assert FILE.stat().st_size < 1_000_000
