"""What the rules of the shipped systems make of an auction."""

import random

import pytest

import trickwise as tw
from trickwise.bidding.phrases import phrase
from trickwise.cards.auction import PASS, Auction
from trickwise.cards.names import Seat
from trickwise.conditions import hand_sets
from trickwise.errors import collecting_warnings

pytestmark = pytest.mark.filterwarnings("error")


def text_of(calls, seat, **options):
    return tw.read_auction(calls, **options).reading.texts[Seat.parse(seat)]


def fits(hand, text):
    """By a count of the hands that are both this one and a match."""
    try:
        return tw.probability(tw.Setting(south=hand, where=f'is(south, "{text}")')).count == 1
    except tw.ImpossibleError:
        return False


@pytest.mark.parametrize(
    ("calls", "seat", "would", "would_not"),
    [
        ("1NT", "north", "AQ5.KJ4.A932.Q87", "AQ5.KJ4.A932.987"),
        ("1C", "north", "AQ5.KJ4.932.K987", "AQ5.KJ4.A93.Q987"),
        ("P", "north", "AQ5.KJ4.932.9876", "AQ5.KJ4.932.K987"),
        ("1S-2C-2H", "north", "AQ954.KJ43.K3.87", "AQ954.KJ4.K32.87"),
        ("1H-2H", "south", "K82.Q95.J642.Q96", "K842.Q9.J642.Q96"),
        ("1NT-2D", "south", "82.J9542.642.963", "82.963.KJ9542.64"),
        ("1NT-2C-2D", "north", "AQ5.KJ4.A932.Q87", "AQ54.KJ4.A93.Q87"),
        ("1C-1S-2H", "north", "5.AKJ4.A93.KQJ87", "5.KJ84.A93.KQ987"),
        ("1D-(1S)-X", "south", "82.KJ94.Q42.K963", "82.KJ9.Q42.K9643"),
        ("(1H)-X", "east", "AQ54.8.KJ93.K987", "54.KJ98.AQ3.K987"),
        ("(1S)-1NT", "east", "AQ5.KJ4.A932.Q87", "875.AKJ.A932.KQ8"),
        ("1H P P 1S", "west", "KJ954.82.Q93.Q87", "KJ95.82.Q932.Q87"),
        ("2S", "north", "KQJ954.82.J93.87", "KQJ954.A2.A93.87"),
        ("1NT-2C", "south", "KJ954.Q932.K3.87", "KJ954.Q93.K32.87"),
        ("1S-3S-4NT-5C", "south", "K954.Q93.QJ32.J7", "K954.A93.QJ32.87"),
        ("1H-1S-3S-4NT-5S", "north", "KQ54.AKJ93.Q32.7", "KJ54.AKQ93.Q32.7"),
        ("1D-1S-2S-4C-4H-4NT-5D", "north", "Q954.KQ3.KQJ32.7", "K954.KQ3.KQJ32.7"),
        ("2NT-4C-4NT", "north", "AQ5.AKJ.A932.Q87", "AQ5.AKJ.KQ92.Q87"),
        ("1H-3S", "south", "2.KJ94.A942.K963", "82.KJ94.A42.K963"),
        ("P-1S-2C", "north", "K82.Q95.AJ42.963", "K8.Q95.J42.AJ963"),
        ("P-1S-2C-2S", "south", "AQ954.K43.Q32.87", "AQ954.KQ3.A32.87"),
        ("1NT-(2S)-2NT-3C-3D", "south", "82.953.KJ9542.64", "82.A53.AKJ954.64"),
        ("1NT-(2S)-3D", "south", "82.A53.AKJ954.64", "82.953.KJ9542.64"),
        ("1D-1S-1NT-2C-2S", "north", "K82.Q95.AQ42.Q96", "K8.Q952.AQ42.Q96"),
        ("1D-1H-1S-2C-2NT", "north", "KJ82.95.AQ42.K96", "KJ82.K5.AQ42.963"),
        ("1S-(2D)-3D-3S", "north", "AQ954.K43.Q32.87", "AQ954.KQ3.A32.K7"),
        ("(1NT)-(2C)-X", "west", "82.953.642.KQJ96", "KQJ96.953.642.82"),
    ],
)
def test_a_seat_has_the_hands_that_would_bid_so(calls, seat, would, would_not):
    text = text_of(calls, seat)
    assert (fits(would, text), fits(would_not, text)) == (True, False)


def test_ranges_are_merged_and_what_is_implied_is_dropped():
    assert text_of("1NT-2C-2S", "north") == "15-17 HCP, 4+ spades, 0-3 hearts, balanced"
    assert text_of("1S-1NT-3S", "north") == "14-18 HCP, 6+ spades"
    assert text_of("P-1S-2S", "north") == "5-10 HCP, 3-4 spades"


def test_each_side_may_have_its_own_system():
    strong, weak = "15-17 HCP, balanced", "12-14 HCP, balanced"
    for system in (("standard", "acol"), {"ew": "acol"}):
        assert text_of("1NT", "north", system=system) == strong
        assert text_of("P 1NT", "east", system=system) == weak
    assert fits("AQ54.KJ4.A93.Q87", text_of("1S", "north", system="acol"))
    assert fits("K2.Q95.J42.KQJ65", text_of("1S-2C", "south", system="sayc"))
    assert not fits("K2.Q95.642.KQ965", text_of("1S-2C", "south"))
    with pytest.raises(tw.InputError, match="Did you mean 'acol'"):
        tw.read_auction("1S", system="akol")


def test_a_jump_overcall_is_sounder_when_vulnerable():
    hand = "QJT954.82.J93.87"
    assert fits(hand, text_of("1C 2S", "east", vul="ns"))
    assert not fits(hand, text_of("1C 2S", "east", vul="ew"))


@pytest.mark.parametrize("system", ["standard", "sayc", "acol"])
@pytest.mark.parametrize(
    "calls", ["1NT-4NT-5H", "1NT-2D-2H-4NT-5H", "1NT-2C-2S-4NT-5S", "(4S)-4NT-5D"]
)
def test_a_natural_4nt_is_not_answered_with_aces(calls, system):
    assert tw.read_auction(calls, system=system).calls[-1].source == "natural"


def test_standard_american_counts_aces_alone():
    assert text_of("1S-3S-4NT-5D", "south", system="sayc").endswith("1 ace")


def test_the_setting_is_the_texts_and_warns_of_a_call_that_is_left_unread():
    reading = tw.read_auction("1S-2D", system='extends = "standard"\n[after."1S"]\n2D = "unknown"')
    with pytest.warns(tw.TrickwiseWarning, match="No meaning was given to South's 2♦"):
        seats = reading.setting.hands.seats
    assert seats == {seat: one.text for seat, one in reading.seats.items()}
    assert [one.call for one in reading.unread] == ["2D"]


@pytest.mark.parametrize(
    ("first", "second", "lost"),
    [
        ("22+ HCP", "19+ HCP, 4+ hearts", "19+ HCP"),
        ("8+ spades", "4+ hearts, 6+ spades", "6+ spades"),
        ("♠A", "4+ hearts, ♠A", "♠A"),
        ("3+ aces", "2+ aces, 4+ hearts", "2+ aces"),
    ],
)
def test_of_two_seats_that_clash_the_later_is_loosened(tmp_path, first, second, lost):
    path = tmp_path / "clash.toml"
    path.write_text(f'[opening]\n1C = "{first}"\n[after."(1C)"]\n1H = "{second}"\n', "utf-8")
    reading = tw.read_auction("1C 1H", system=path)
    answer = reading.to_dict()
    assert [call["loosened"] for call in answer["calls"]] == [[], [lost]]
    assert answer["seats"]["east"]["text"] == "4+ hearts"
    with pytest.warns(tw.TrickwiseWarning, match="East's 1♥ clashes"):
        assert len(tw.deal(reading.setting, 5, seed=1)) == 5


def test_a_pass_gives_way_to_a_later_bid_by_the_same_hand():
    answer = tw.read_auction("P P P 1H P P 2NT").to_dict()
    assert answer["calls"][2]["loosened"] == ["0-11 HCP"]
    assert answer["seats"]["south"]["text"].startswith("18-21 HCP")


def test_a_denial_of_cards_gives_way_to_a_promise_of_them(tmp_path):
    path = tmp_path / "clash.toml"
    path.write_text('[opening]\nP = "not (♠A)"\n[after."P-1S"]\n2S = "♠A"', "utf-8")
    answer = tw.read_auction("P-1S-2S", system=path).to_dict()
    assert answer["calls"][0]["loosened"] == ["not (♠A)"]
    assert fits("A82.Q95.J642.963", answer["seats"]["north"]["text"])


def random_auction(rng):
    auction = Auction()
    while not auction.is_finished:
        others = auction.legal_calls()[1:]
        is_pass = not others or rng.random() < 0.35
        auction = auction.then(PASS if is_pass else rng.choice(others[:8]))
    return auction


@pytest.mark.parametrize("seed", range(30))
def test_any_legal_auction_can_be_dealt_and_reads_with_no_warning(seed):
    rng = random.Random(seed)
    systems = rng.choices(["standard", "sayc", "acol", "unknown"], k=2)
    reading = tw.read_auction(str(random_auction(rng)), system=systems)
    with collecting_warnings():  # of calls that clash
        setting = reading.setting
    assert len(tw.deal(setting, 20, seed=1)) == 20
    assert max(map(len, setting.hands.seats.values())) < 300


@pytest.mark.parametrize(
    "text", ["15-17, balanced", "rule of 20", "5-4 majors or under 8", "not (10+, 6+ clubs)"]
)
def test_the_grid_of_shapes_and_points_agrees_with_the_counter(text):
    assert phrase(text).is_settled
    exact = tw.probability(tw.Setting(south=text)).probability
    assert hand_sets.chance(phrase(text).may) == pytest.approx(exact)


@pytest.mark.parametrize("text", ["heart stopper", "not (12+, good spades)", "2 aces"])
def test_the_grid_brackets_what_it_cannot_settle(text):
    exact = tw.probability(tw.Setting(south=text)).probability
    assert hand_sets.chance(phrase(text).must) < exact < hand_sets.chance(phrase(text).may)
