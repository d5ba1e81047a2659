"""System files: their patterns, their faults, and how fully they cover the hands."""

from fractions import Fraction
from math import comb

import pytest

import trickwise as tw
from trickwise.api.dispatch import dispatch
from trickwise.auctions import coverage
from trickwise.bidding.system_file import shipped_names

HANDS = comb(52, 13)
pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def system(tmp_path):
    def write(text, name="mine.toml"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write


def last_call(calls, system, **options):
    return tw.read_auction(calls, system=system, **options).calls[-1].to_dict()


PATTERNS = """
[after."P-1M"]
2C = "3+M, 9-11"
[after."1M, 1M-(X)"]
2M = "3 M, 0-3 oM"
"jump x" = "6+ x"
"cheapest x" = { shows = "5+ x", vulnerable = "6 x" }
[after."(1x)-(2x|1NT)"]
X = "0-1 x, 4+ unbid"
[after."...-4NT-(any)"]
5D = "1 ace"
[after."1H"]
2H = "13 hearts"
"""


@pytest.mark.parametrize(
    ("calls", "shows"),
    [
        ("1H-2H", "3 hearts, 0-3 spades"),
        ("P 1S X 2S", "3 spades, 0-3 hearts"),
        ("1H-2S", "6+ spades"),
        ("1S-2H", "5+ hearts"),
        ("1S-2C", "5+ clubs"),
        ("P P 1S P 2C", "3+ spades, 9-11"),
        ("1D P 2D X", "0-1 diamonds, 4+ spades, 4+ hearts, 4+ clubs"),
        ("1S P 3S P 4NT X 5D", "1 ace"),
        ("1S 2C 2S", None),
        ("1D P 2H X", None),
        ("1C 1S P 2S", None),
    ],
)
def test_the_first_pattern_that_fits_gives_the_meaning(system, calls, shows):
    call = last_call(calls, system(PATTERNS))
    assert (call["shows"] if call["source"] == "system" else None) == shows


def test_a_rule_may_differ_when_vulnerable(system):
    assert last_call("1S-2H", system(PATTERNS), vul="ns")["shows"] == "6 hearts"


def test_a_changed_opening_changes_what_the_others_deny(system):
    mine = system('extends = "standard"\n[opening]\n1NT = "12-14, balanced"\n2D = "unknown"')
    text = tw.read_auction("1C", system=mine).to_dict()["seats"]["north"]["text"]
    assert "not (12-14, balanced)" in text and "15-17" not in text
    assert last_call("2D", mine)["source"] == "none"
    found = tw.system_coverage(mine).to_dict()
    assert found["uncovered"]["fraction"] == found["doubly_covered"]["fraction"] == "0/1"


def test_a_file_may_extend_another_beside_it_but_not_itself(system):
    system('extends = "acol"\n[opening]\n2D = "4-4 majors"', "club.toml")
    mine = system('extends = "club.toml"\n[after."1S"]\n2NT = "natural"')
    assert last_call("2D", mine)["shows"] == "4-4 majors"
    assert last_call("1NT", mine)["shows"] == "12-14 HCP, balanced"
    assert last_call("1S-2NT", mine)["source"] == "natural"
    with pytest.raises(tw.InputError, match="extends itself"):
        last_call("1S", system('extends = "mine.toml"'))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no rules"),
        ("version = 2", "Upgrade Trickwise"),
        ('extends = "standrad"', "Did you mean 'standard'"),
        ('[openings]\n1S = "5+S"', "Did you mean 'opening'"),
        ("[opening]\n1S = 5+S", "line 2: The system file is not valid TOML"),
        ('[opening]\n1S = { show = "5+S" }', "opening 1S: there is no key 'show'"),
        ('[opening]\n1S = "5+ spadez"', r"(?s)\[opening\], rule 1S: .*spadez"),
        ('[opening]\n1Q = "5+S"', r"rule 1Q: '1Q' is not a call"),
        ('[opening]\n1S = "5+ y"', "rule 1S"),
        ('[opening]\n1S = "7+S, 7+H"', r"No hand has 7\+S, 7\+H"),
        ('[opening]\n1S = "{hcp(west) > 5}"', "more than the caller's own hand"),
        ('[opening]\n1S = "{hcp(south) > 5}"', "more than the caller's own hand"),
        ('[opening]\n1S = "{rnd(2) == 1}"', "more than the caller's own hand"),
        ('[opening]\nP = { denies = "1Z0" }', "rule P: '1Z0' is not a call"),
        ('[after."1S"]\n1H = "5+H"', r'\[after."1S"\], rule 1H: This call is never legal'),
        ('[after."1S-X"]\nXX = "10+"', "No legal auction goes on from 1S-X"),
        ('[after."1S 2S"]\n4S = "16+"', "'1S 2S' is not a call"),
    ],
)
def test_a_fault_names_its_rule_and_place(system, text, message):
    with pytest.raises(tw.InputError, match=message) as caught:
        tw.read_auction("P", system=system(text))
    assert caught.value.field == "system"


def test_a_doubtful_meaning_is_warned_of_each_time(system):
    mine = system('[opening]\n1S = "m11m15"\n1H = "10+, 5+ hearts"')
    for _ in range(2):
        with pytest.warns(tw.TrickwiseWarning, match=r"\[opening\], rule 1S"):
            tw.read_auction("1H", system=mine)
    with pytest.warns(tw.TrickwiseWarning), pytest.raises(tw.ParseError, match="m11M15"):
        tw.read_auction("1S", system=mine)


def test_over_http_a_system_is_a_name_or_a_text_and_never_a_path(system):
    text = '[opening]\n1NT = "10-12, balanced"'
    answer = dispatch("auction", {"calls": "P 1NT", "ew_system": text})
    assert answer["seats"]["east"]["text"] == "10-12 HCP, balanced"
    for source in (str(system(text)), f"extends = '{system(text)}'"):
        with pytest.raises(tw.InputError, match="There is no system"):
            dispatch("auction", {"calls": "1NT", "system": source})


@pytest.mark.parametrize("name", shipped_names())
def test_a_copy_of_a_shipped_system_passes_every_check_and_reads_alike(name, system):
    copy = system(dispatch("system", {"system": name, "text": True})["text"])
    calls = "1H 1S 2C 2S 3C AP"
    assert (
        tw.read_auction(calls, system=copy).to_dict()
        == tw.read_auction(calls, system=name).to_dict()
    )


@pytest.mark.parametrize("name", sorted({*shipped_names()} - {"unknown"}))
def test_every_hand_has_exactly_one_opening_call(name):
    found = tw.system_coverage(name).to_dict()
    assert sum(Fraction(call["fraction"]) for call in found["calls"]) == 1
    assert found["uncovered"]["fraction"] == "0/1" and found["overlaps"] == []


GAPPY = '[opening]\n1NT = "15-17, balanced"\n1C = "12+"\nP = "under 8"'


def test_frequencies_gaps_and_overlaps_are_the_published_counts(system):
    found = tw.system_coverage(system(GAPPY)).to_dict()
    weak, opening, notrump = 181516313264, 221093636000, 30897212184
    assert {call["call"]: Fraction(call["fraction"]) * HANDS for call in found["calls"]} == {
        "P": weak,
        "1C": opening,
        "1NT": notrump,
    }
    assert Fraction(found["uncovered"]["fraction"]) * HANDS == HANDS - weak - opening
    assert Fraction(found["doubly_covered"]["fraction"]) * HANDS == notrump
    assert [overlap["calls"] for overlap in found["overlaps"]] == [["1C", "1NT"]]
    for share, points in (("uncovered", range(8, 12)), ("doubly_covered", range(15, 18))):
        assert sum("JQKA".find(card) + 1 for card in found[share]["example"]) in points


def test_a_figure_too_hard_to_count_is_labelled_as_an_estimate(system, monkeypatch):
    monkeypatch.setattr(coverage, "_COUNTING_SECONDS", 0)
    result = tw.system_coverage(system(GAPPY))
    notrump = result.to_dict()["calls"][-1]
    assert not notrump["exact"] and "is an estimate" in repr(result)
    assert abs(notrump["probability"] - 30897212184 / HANDS) < 4 * notrump["se"]


def test_later_calls_are_shares_of_the_hands_that_bid_so_far():
    found = tw.system_coverage("standard", "1NT-2C").to_dict()
    given = tw.Setting(**tw.read_auction("1NT-2C").setting.hands.seats)
    no_major = tw.probability(given, "spades(north) < 4 and hearts(north) < 4", seed=2)
    assert (found["seat"], found["calls"][0]["call"]) == ("north", "2D")
    assert found["calls"][0]["probability"] == pytest.approx(no_major.probability, abs=0.01)
    seats = [tw.system_coverage("acol", after).to_dict()["seat"] for after in ("2NT", "(4S)")]
    assert seats == ["south", "east"]


def test_the_commands_take_a_file_for_either_side(cli, tmp_path):
    copy = cli("system", "acol", "--text").stdout.replace('1NT = "12-14', '1NT = "13-15')
    (tmp_path / "ours").write_text(copy, "utf-8")
    done = cli("auction", "P", "1NT", "AP", "--ew-system", "ours", "--plot", "a.html")
    assert "East: usually 13–15 points and a balanced hand" in done.stdout
    assert "1NT by East" in done.stdout
    cli("system", "ours", "--after", "1NT-2C", "--csv", "a.csv", "--plot", "b.html")
    assert (tmp_path / "a.csv").read_text("utf-8").splitlines()[1].startswith("2D,0.")
