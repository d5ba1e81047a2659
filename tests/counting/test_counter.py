import random
from fractions import Fraction
from math import comb

import pytest

import trickwise as tw
from tests import figures, plain
from trickwise.counting import costs

DEALS = 53644737765488792839237440000
SEVERAL = figures.load("several_hands")


@pytest.fixture(scope="module")
def shuffled():
    return plain.Facts(plain.shuffled(100_000, seed=1))


@pytest.mark.parametrize(("text", "hands"), figures.load("short_form").items())
def test_every_term_counts_the_right_hands(text, hands):
    assert tw.probability(tw.Setting(south=text)).fraction == Fraction(hands, comb(52, 13))


@pytest.mark.parametrize("case", SEVERAL["settings"])
def test_settings_of_two_and_four_seats_are_exact(case):
    seats = {seat: text for seat, text in case.items() if seat != "probability"}
    answer = tw.probability(tw.Setting(**seats))
    assert answer.exact
    assert answer.probability == pytest.approx(case["probability"], rel=1e-7)


@pytest.mark.parametrize("case", SEVERAL["bias_checks"])
def test_events_given_a_setting(case):
    setting = tw.Setting(north=case.get("north", ""), south=case["south"])
    digits = len(str(case["probability"])) - 2
    assert (
        round(float(tw.probability(setting, case["event"]).fraction), digits) == case["probability"]
    )


@pytest.mark.parametrize(
    ("each", "joint", "deals"),
    [
        ("shortest({}) == 0", " or ", 9858096432031419875988460800),
        ("shortest({}) >= 2", " and ", 11065866297144810274506240000),
        ("hcp({}) == 10", " and ", 56573366726417417236039680),
    ],
)
def test_shapes_alone_and_points_alone_for_all_four_seats(each, joint, deals):
    where = joint.join(map(each.format, plain.SEATS))
    assert tw.probability(tw.Setting(where=where)).fraction == Fraction(deals, DEALS)


def test_pavliceks_fits_for_a_4333_hand():
    flat = tw.Setting(where="shape(south, 4333)")
    some_suit = " or ".join(f"{suit}(ns) == 8" for suit in plain.SUITS)
    assert round(100 * tw.probability(flat, "spades(ns) == 8").probability, 4) == 22.1941
    assert round(100 * tw.probability(flat, some_suit).probability, 4) == 54.1888


def test_two_given_hands_leave_vacant_places():
    ours = tw.Setting(north="AJT98.432.432.32", south="K765.A5.AKQ.AKQJ", east="h7H7")
    # West has one heart, so 12 of the 18 other cards.
    assert tw.probability(ours, "hascard(west, QS)").fraction == Fraction(12, 18)


@pytest.mark.parametrize(
    "seats",
    [
        {"south": "m12a2Q0|L6x11v2|w01z3t21|i7d:0"},
        {"south": "m8M20a1|l6L9Q1|x21v3|z0t11iTS"},
        {"north": "um11M15x11", "south": "um8L8Q0"},
        {"north": "uM22L11x01x11x21x31", "south": "uM22L11z0z1v2v3iTS"},
        {"where": "hcp(ns)<=28 and losers(ns)<=18 and stops(ns)<=12 and c13(ns)<38 and fit(ns)>7"},
        {"north": "9876.987.987.987", "south": "5432.654.654.654", "east": "uL8", "west": "m9a1"},
        {"south": "uM13{cccc >= 1500}"},
        {"where": "cccc(ns) >= 2500"},
    ],
)
def test_what_is_promised_to_be_exact(seats):
    assert tw.probability(tw.Setting(**seats)).exact


def test_cccc_for_two_seats_is_an_estimate_and_says_so():
    setting = tw.Setting(north="{cccc >= 1200}", south="{cccc >= 1200}")
    assert str(tw.probability(setting, seed=1, deals=1000)).startswith("Estimate")


def test_a_join_in_pieces_gives_the_same_counts(monkeypatch):
    setting = tw.Setting(north="m12.s5Q0|h5", south="L8")
    whole = tw.distribution("aces", None, setting).cells, tw.probability(setting).fraction
    monkeypatch.setattr(costs, "ENTRIES_AT_ONCE", 3000)
    assert (tw.distribution("aces", None, setting).cells, tw.probability(setting).fraction) == whole


@pytest.mark.parametrize("seed", range(60))
def test_random_conditions_agree_with_plain_shuffles(seed, shuffled):
    rng = random.Random(seed)
    seats = rng.choice([[2], [2], [0, 2], [2, 1]])
    text, holds = plain.random_condition(rng, seats, 2 if len(seats) == 1 and seed % 2 else 1)
    yes, no = (tw.probability(None, event, seed=1) for event in (text, f"not {text}"))
    assert plain.is_near(
        holds(shuffled).mean(), yes.probability, 100_000 if yes.exact else 25_000
    ), text
    if yes.exact and no.exact:
        assert yes.fraction + no.fraction == 1
    if yes.exact and yes.fraction:  # as a setting, it is pruned rather than tabulated
        assert tw.probability(tw.Setting(where=text)).fraction == yes.fraction
