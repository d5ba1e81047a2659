"""A study answers the question that a player means by it."""

import json

import pytest

import trickwise as tw
from trickwise.api.dispatch import dispatch

HAND = "K742 6 J8653 T92"
SAVE = {"auction": "(1H) 1S (4H)", "dealer": "west", "vul": "ew", "south": HAND}
SAVE |= {"deals": 40, "seed": 1}


def compared(*contracts, **more):
    return dispatch("contracts", SAVE | {"contracts": list(contracts)} | more)


def test_a_pass_leaves_the_contract_that_stands():
    passing, named = compared("pass", "4SX"), compared("4H-W", "4SX")
    assert passing["imps"] == named["imps"] and passing["imps"][1][0] > 3
    assert passing["answer"].startswith("4SX-N is best") and passing["options"][0]["name"] == "Pass"
    tree = {"name": "a", "branches": [{"contract": "pass"}]}
    study = {"options": [tree, {"name": "b", "contract": "4SX"}]}
    assert dispatch("run", SAVE | {"study": study})["imps"] == named["imps"]
    decided = [dispatch("decide", SAVE | {"low": low, "high": "4SX"}) for low in ("pass", "4H-W")]
    assert decided[0]["overall"] == decided[1]["overall"]


def test_best_chooses_between_passing_and_saving_for_us():
    reading = tw.read_auction(SAVE["auction"], dealer="west", vul="ew")
    run = tw.simulate(reading.setting_with(south=HAND), 40, seed=1)
    rows = run.contracts("4H-W", "4SX", "best(pass,4SX)").to_pandas()
    passing, saving, best = (rows[name] for name in rows if name.endswith("score"))
    assert list(best) == list(map(max, passing, saving)) != list(saving)


def test_with_no_bid_a_pass_scores_nothing():
    for hands in ({}, {"auction": "P P P"}):
        answer = dispatch("contracts", hands | {"contracts": ["pass"], "deals": 3})
        assert answer["options"][0]["score"] == 0
    with pytest.raises(tw.InputError, match="no contract to leave"):
        dispatch("decide", {"low": "pass", "high": "4H", "hands": 1, "deals": 1})


def test_whether_they_double_gives_a_verdict_for_each_case():
    answer = compared("4H", "4S", "4SX")
    undoubled, doubled = compared("4H", "4S")["answer"], compared("4H", "4SX")["answer"]
    assert answer["answer"] == f"If they do not double: {undoubled} If they double: {doubled}"
    assert [one["best"] for one in answer["cases"]] == ["4S-N", "4SX-N"]
    alone = compared("4S", "4SX", why="north")
    assert "best" not in alone["answer"] and alone["why_turns"] == {"imps": None, "mp": None}
    assert compared("4HX", "4HXX")["answer"].startswith("If they do not redouble")
    assert compared("4H", "4HX")["cases"] == compared("4SX", "4SXX")["cases"] == []


def test_nothing_chooses_their_double_for_them():
    with pytest.raises(tw.InputError, match="not theirs to choose"):
        compared("best(4S,4SX)")
    with pytest.raises(tw.InputError, match="the opponents'"):
        dispatch("decide", SAVE | {"low": "4S", "high": "4SX"})


@pytest.mark.parametrize("start", ["3H", "4H", "3NT", "4S-E"])
def test_par_cannot_start_below_the_auction(start):
    asked = {"auction": "1S-(2H)-4S", "deals": 1}
    with pytest.raises(tw.InputError, match=r"Write par\(4S-N\) or a higher bid"):
        dispatch("contracts", asked | {"contracts": [f"par({start})"]})
    assert dispatch("contracts", asked | {"contracts": ["par(4S)", "par(4NT)", "par(5C)"]})


def test_the_hand_goes_to_the_leader_of_a_saved_runs_auction(cli):
    cli("contracts", "3NT", "--auction", "1NT-3NT", "-n", 40, "--seed", 1, "--save-run", "r.json")
    by_hand, by_seat = (
        json.loads(cli("leads", "3NT", flag, "5+ spades", "--from", "r.json", "--json").stdout)
        for flag in ("--hand", "-E")
    )
    assert by_hand["leads"] == by_seat["leads"] and by_hand["contract"] == "3NT-N"


@pytest.mark.parametrize("route", ["leads", "card"])
def test_naming_the_auctions_own_contract_changes_nothing(route):
    asked = {"auction": "1NT-3NT", "east": "J853 Q74 K6 T932", "deals": 6, "seed": 1}
    named, unnamed = dispatch(route, asked | {"contract": "3NT"}), dispatch(route, asked)
    assert (named["answer"], named["setting"]) == (unnamed["answer"], unnamed["setting"])
    assert named["setting"]["auction"] == "1NT P 3NT P P P"
    assert dispatch(route, asked | {"contract": "6NT"})["setting"]["auction"] == "1NT P 3NT"


def test_my_thirteen_cards_have_the_deals_that_were_asked_for():
    assert dispatch("decide", SAVE | {"low": "pass", "high": "4SX", "deals": 5})["deals"] == 5


def test_south_does_not_declare_by_default_when_the_hands_say_otherwise():
    theirs = {"west": "6+ hearts, 14+", "east": "4+ hearts", "deals": 30, "seed": 1}
    with pytest.raises(tw.InputError, match=r"write 4H-W\. If South does, write 4H-S"):
        dispatch("contracts", theirs | {"contracts": ["4H"]})
    assert dispatch("contracts", theirs | {"contracts": ["4H-S"]})["deals"] == 30
    with pytest.raises(tw.InputError, match="If South is on lead, write 3NT-E"):
        dispatch("leads", {"contract": "3NT", "south": HAND, "deals": 1})


@pytest.mark.parametrize("after", ["1S", "1S P"])
def test_a_systems_call_is_counted_opposite_what_has_been_shown(after):
    (jacoby,) = (
        one
        for one in tw.system_coverage("standard", after).to_dict()["calls"]
        if one["call"] == "2NT"
    )
    run = tw.simulate(tw.read_auction(after).setting, 100_000, seed=2)
    share = (run.frame("hcp >= 11 and spades >= 4").iloc[:, 0].astype(int) == 1).mean()
    assert jacoby["probability"] == pytest.approx(share, abs=0.0045)  # four standard errors
    assert 0.06 < jacoby["probability"] < 0.08


@pytest.mark.parametrize("scaled", ["100 * (X)", "(X) ? 100 : 0", "(X) * 50 * 2"])
def test_the_error_of_an_average_scales_with_it(scaled):
    rare = "hcp(north) > 29"
    script = tw.Script(f"produce 20 action average {rare}, average {scaled.replace('X', rare)}")
    plain, large = script.run(seed=1).averages
    assert large["se"] == pytest.approx(100 * plain["se"]) != 0
    texts = ["rnd(99999) == 0", scaled.replace("X", "rnd(99999) == 0")]
    plain, large = (tw.distribution(text, deals=20, seed=1).average for text in texts)
    assert large.mean_se == pytest.approx(100 * plain.mean_se) != 0


def test_the_four_cs_of_a_hand_are_kaplan_and_rubenss():
    from endplay.evaluate import cccc
    from endplay.types import Hand

    assert tw.explain("Q2.AK32.K432.432").four_cs == 11.65
    for hand in ("AQ.KQ.J5432.5432", "Q2.Q2.AK432.K432", "Q.AK32.K432.5432"):
        assert tw.explain(hand).four_cs == pytest.approx(cccc(Hand(hand)))
    setting = tw.Setting(south="Q2.AK32.K432.432")
    assert tw.probability(setting, "cccc(south) == 1190").fraction == 1  # as dealer has it
