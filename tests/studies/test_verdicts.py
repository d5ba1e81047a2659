"""The first line of a study, and what is left out under it."""

import json
import re
from fractions import Fraction

import pytest

import trickwise as tw
from trickwise.seeds import noting_fresh_seeds
from trickwise.studies.study import with_keys
from trickwise.views.figures import one_in

RAISE = {"north": "6-9, 3 hearts", "south": "15-18 balanced, 5 hearts"}
STRONG = {"north": "13-14 balanced, 4 spades", "south": "15-17 balanced, 4 spades"}


def test_the_commands_first_line_is_the_verdict(cli):
    asked = "contracts", "2S", "or", "4S", "-N", STRONG["north"], "--hand", STRONG["south"]
    asked += "-n", 30, "--seed", 1
    found = json.loads(cli(*asked, "--json").stdout)["at_table"]
    assert found["verdict"] == f"4♠ by South, by about {round(found['imps'][1][0])} IMPs"
    printed = cli(*asked).stdout
    assert printed.startswith(found["verdict"] + "\n") and "More deals" not in printed


@pytest.mark.parametrize("words", [["3NT or 4S"], ["3NT", "vs.", "4S"], ["3NT, or", "4S"]])
def test_or_and_vs_are_read(words):
    assert [one.name for one in tw.contracts(*words, deals=2, **STRONG).options] == ["3NT", "4S"]


@pytest.mark.parametrize("words", [["2S or 4S"], ["2S", "vs.", "4S"]])
def test_decide_reads_or_between_its_calls_and_not_in_a_seat(cli, words):
    asked = "-N", "5S or 5H", "--hands", 2, "-n", 2, "--json", "--double-dummy"
    found = json.loads(cli("decide", *asked, *words).stdout)
    assert (found["low"], found["high"], found["setting"]["north"]) == ("2S", "4S", "5S or 5H")


def test_a_suit_may_be_written_opposite_another(cli):
    found = json.loads(cli("suit", "AJ9", "opposite", "xxx", "--json").stdout)
    assert found["answer"] == tw.suit("AJ9", "xxx").answer


def test_a_call_that_the_hand_does_not_fit_says_what_it_denies():
    with pytest.warns(tw.TrickwiseWarning, match="North's 1♠, which denies 15-17 HCP, balanced. "):
        tw.contracts("4S", auction="1S-2S", hand="AKJ85 A74 K6 Q92", deals=2)


def test_card_starts_with_a_verdict_and_offers_no_seed_for_a_play_that_cannot_be(cli):
    asked = "card", "3NT", "-W", "J853 Q74 K6 T932", "-N", "K4 A93 QJ852 J64", "-S", "1NT"
    printed = cli(*asked, "--played", "S3 S4 SQ SA D3", "-n", 60, "--seed", 1).stdout
    assert re.match("♦K, by about .*, double dummy\n", printed)
    with noting_fresh_seeds() as seeds, pytest.raises(tw.InputError, match="with no x"):
        tw.card(tw.Setting(west="Jxxx Qxx Kx Txxx"), "3NT", "")
    assert seeds == []


def test_long_odds_are_written_with_a_power_of_ten():
    assert one_in(Fraction(1, 4_331 * 10**12)) == "1 in 4.33 × 10¹⁵"


@pytest.mark.parametrize(
    ("auction", "seat"), [(None, "south"), ("1NT-2C-2S", "south"), ("1S-2S", "north")]
)
def test_my_hand_is_that_of_our_next_to_call(auction, seat):
    hand, asked = "AKJ74 K83 A92 Q7", {"auction": auction, "deals": 2, "seed": 1}
    for study, given in ((tw.contracts, ("3NT", "4S")), (tw.decide, (None, "3NT", "4S"))):
        mine, seated = (study(*given, **asked, **{key: hand}) for key in ("hand", seat))
        assert (mine.setting, mine.answer) == (seated.setting, seated.answer)
    with pytest.raises(tw.InputError, match="either 'hand' or"):
        tw.contracts("3NT", hand=hand, **asked, **{seat: "15+"})


def test_a_declarer_whom_the_close_contracts_share_is_named_once():
    verdict = tw.contracts("3H", "4H", **RAISE, deals=2, seed=1).at_table.verdict
    assert verdict in {f"Too close to call: {one} by South" for one in ("3♥ or 4♥", "4♥ or 3♥")}


def test_more_deals_are_offered_only_if_they_could_settle_it():
    assert tw.contracts("3H", "4H", **RAISE, deals=5, seed=1).report().more == {
        "deals": 20,
        "seed": 1,
    }
    assert tw.contracts("4H", "4H", **RAISE, deals=5, seed=1).report().more is None
    level = tw.contracts("4S-N", "4S-S", **STRONG, deals=300, seed=1).report()
    assert level.verdict.startswith("Too close to call") and level.more is None
    flat = tw.contracts("2S", "4S", **STRONG, why="east", deals=30, seed=1).report()
    assert "no clear turn" in flat.tables[-1].note and flat.more


def test_each_hand_is_counted_once():
    found = tw.decide(tw.Setting(**RAISE), "2H", "4H", hands=8, deals=25, seed=1).at_table
    clear = [one.imps > 0 for one in found.hands if not one.close]
    assert (
        f"{sum(clear)} of 8 want 4H, and {clear.count(False)} want 2H; {8 - len(clear)} "
        in found.answer
    )


def test_leads_that_do_the_same_share_a_row():
    found = tw.leads("3NT", hand="J853 Q74 K6 T932", **STRONG, deals=10, seed=1)
    tricks = found.to_pandas().groupby("card")["tricks"].apply(list)
    assert tricks["S8"] == tricks["S5"] == tricks["S3"]
    table = found.report().tables[0]
    assert "♠853" in [row[0] for row in table.rows] and "mix" not in table.note
    assert {"♠8", "♠5", "♠3"} <= {one.lead for one in found.leads}


def test_a_rate_of_making_says_how_many_deals_were_played():
    tree = tw.Option("Try", branches=[tw.Branch("north", "8+", "4H"), tw.Branch(contract="pass")])
    found = tw.contracts(tree, **RAISE, deals=20, seed=1)
    played = found.options[0].tree.branches[0].deals
    assert 0 < played < 20 and f"played on {played} deals" in repr(found)
    assert f"% of {played} " in repr(found)


def test_a_hand_is_an_event_and_long_counts_are_shown_on_request(cli):
    assert tw.probability(event="15-17 balanced").count == 30_897_212_184
    assert tw.probability(event="north: 15-17 balanced").count == 30_897_212_184
    for asked in (["--rows", "spades(east)"], ["--event", "spades(east) > 3"]):
        asked += "-N", "3 spades", "-S", "4 spades"
        found = json.loads(cli("odds", *asked, "--json").stdout)
        count = f"{found.get('cells', [found])[0]['count']:,}"
        assert count not in cli("odds", *asked).stdout
        assert count in cli("odds", *asked, "--details").stdout


def test_help_has_the_solving_options_last(cli):
    *_, last = cli("contracts", "--help").stdout.split("\n\n")
    assert last.startswith("Solving:") and "--workers" in last and "--vul" not in last


def test_a_study_files_name_and_why_are_set_and_used_and_its_comments_kept():
    text = '# mine\nname = "Old"\n[[options]]\nname = "a"\ncontract = "2H"\n'
    study = tw.Study.parse(named := with_keys(text, {"name": "New", "why": "north"}))
    assert (study.name, study.options[0].name, "# mine" in named) == ("New", "a", True)
    assert study.run(deals=2, **RAISE).why_quantity == "North's HCP"
