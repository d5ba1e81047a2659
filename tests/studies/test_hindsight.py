"""Options that depend on the deal."""

import csv
import io
import json

import numpy as np
import pytest

import trickwise as tw
from trickwise.api.dispatch import dispatch
from trickwise.cards.names import Seat, Strain
from trickwise.simulation.run import Declared

GAME = tw.Setting(north="5 spades, 11-15, balanced", south="3 spades, 13-15, balanced")
SAVE = {"auction": "(1H) 1S (4H)", "dealer": "west", "vul": "ew", "south": "K742 6 J8653 T92"}


@pytest.fixture(scope="module")
def run():
    return tw.simulate(GAME, 12, seed=1, solver=tw.Solver(cache=False))


def column(result, name, kind=int):
    return np.array([kind(row[name]) for row in csv.DictReader(io.StringIO(result.to_csv()))])


def test_best_takes_the_higher_score_of_the_declaring_side(run):
    result = run.contracts("3NT", "4S-N", "best(3NT,4S-N)", "BEST( 6S-N , pass )", "6S-N")
    low, high, best, slam_or_pass, slam = (
        column(result, f"{one.name} score") for one in result.options
    )
    assert (best == np.maximum(low, high)).all() and (low != high).any()
    assert (slam_or_pass == np.maximum(slam, 0)).all()
    chosen = column(result, "best(3NT,4S-N) contract", str)
    assert (chosen == np.where(high > low, "4S-N", "3NT")).all()
    ends = {one.contract: one.share for one in result[2].tree.ends_in}
    assert ends == pytest.approx({"3NT": np.mean(high <= low), "4S-N": np.mean(high > low)})
    theirs = run.contracts("best(3NT,4S-N)", side="ew")
    assert theirs[0].score == pytest.approx(-best.mean())


def test_the_output_says_that_they_know_the_cards(run):
    assert "upper bound on judgement" in run.contracts("3NT", "best(3NT,4S-N)").answer
    assert "opponents are perfect too" in run.contracts("par(7S)").answer
    assert "of the time that it is played" in run.contracts("best(4S-N,pass)").answer
    assert "upper bound" not in run.contracts("3NT", "4S-N").answer


def test_only_the_strains_that_they_need_are_solved():
    run = tw.simulate(GAME, 2, seed=2, solver=tw.Solver(cache=False))
    assert run.contracts("best(3NT,4S,6S)").solved == 2 * 2
    # Over South's 7S, only 7NT is left, and South's tricks in it are known.
    assert run.contracts("par(7S)").solved == 2 * 3
    assert run.contracts("par").solved == 2 * 15


@pytest.mark.parametrize("vul", ["none", "ns"])
def test_par_as_an_option_and_as_a_quantity_is_the_par_of_solve(run, vul):
    result, frame = run.contracts("par", vul=vul), run.frame("par", "par(ew)", vul=vul)
    boards = tw.solve(run.deals, vul=vul, dealer="north").to_dict()["boards"]
    expected = [board["par"]["score"] for board in boards]
    assert column(result, "par score").tolist() == frame["par"].tolist() == expected
    assert (-frame["par(ew)"]).tolist() == expected


def test_north_deals_unless_the_auction_or_dealer_says_otherwise():
    """Whichever side bids 1NT first makes it."""
    table = np.full((5, 4), 6, np.int8)
    table[4] = 7

    def par_of(setting, **options):
        run = tw.simulate(setting, 2, seed=1)
        for strain, seat in np.ndindex(5, 4):
            tricks = np.full((2, 1), table[strain, seat])
            run.answers[Declared(Strain(strain), Seat(seat)), False] = tricks
        score = run.contracts("par", side="ns", **options)[0].score
        assert run.frame("par", **options)["par"].tolist() == [score, score]
        return score

    assert par_of(GAME) == par_of(GAME, dealer="south") == 90
    assert par_of(GAME, dealer="east") == -90
    assert par_of(tw.read_auction("(1C)", dealer="west").setting) == -90


def test_a_save_is_doubled_or_overbid_with_no_tree_for_the_opponents():
    answer = dispatch("contracts", SAVE | {"contracts": ["4SX", "par(4S)"], "deals": 12, "seed": 1})
    save, perfect = answer["options"]
    assert (save["name"], perfect["name"]) == ("4SX-N", "par(4S-N)")
    assert perfect["score"] < save["score"]
    ends = [one["contract"] for one in perfect["tree"]["ends_in"]]
    assert "4SX-N" in ends and all(end[0] in "4567" for end in ends)
    # The auction has settled who declares spades and hearts.
    assert all(end[-1] == {"S": "N", "H": "W"}.get(end[1], end[-1]) for end in ends)


def test_they_are_leaves_of_a_tree_and_calls_to_decide_between(run):
    branches = [tw.Branch("north", "13+", "best(3NT,4S-N)"), tw.Branch(contract="3NT")]
    result = run.compare([tw.Option("Ask", branches=branches), "3NT", "best(3NT,4S-N)"])
    tree, plain, best = (column(result, f"{one.name} score") for one in result.options)
    assert (tree == np.where(column(result, "north_hcp") >= 13, best, plain)).all()
    decision = tw.decide(GAME, "3NT", "best(3NT,4S-N)", hands=2, deals=3, extra=0, seed=1)
    assert "upper bound" in decision.answer


def test_the_command_needs_no_auction_for_a_dealer_and_saves_the_study(cli):
    asked = ["best(3NT,", "4S)", "par", "--dealer", "east", "-n", 2, "--seed", 1, "--json"]
    first = json.loads(cli("contracts", *asked, "--save-study", "a.toml").stdout)
    assert [one["name"] for one in first["options"]] == ["best(3NT,4S)", "par"]
    again = json.loads(cli("run", "a.toml", "--seed", 1, "--json").stdout)
    assert (again["options"], again["asked"]["dealer"]) == (first["options"], "east")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("best", "go in brackets"),
        ("best(3NT,4S", "go in brackets"),
        ("best(3NT,8S)", "level"),
        ("best(3NT,par)", "Only plain contracts"),
        ("best(3NT,4H-E)", "contracts of both sides"),
        ("par(4S,5C)", "starts from one bid"),
        ("par(pass)", "starts from one bid"),
    ],
)
def test_a_mistake_is_named(run, text, message):
    with pytest.raises(tw.InputError, match=message):
        run.contracts(text)


def test_a_lead_needs_one_contract(run):
    with pytest.raises(tw.InputError, match="vary by deal"):
        run.leads("best(3NT,4S)")
