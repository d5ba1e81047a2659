"""Ranges as other programs write them."""

from fractions import Fraction

import pytest

import trickwise as tw
from trickwise import poker

BOARD = "Qh7h2c"


def share(hand, other="JsJd", **options):
    return poker.equity([hand, other], board=BOARD, **options).hands[0]


@pytest.mark.parametrize(
    "text",
    [
        "AKs:0.25, 99",
        "AKs@25,99",
        "AKs:25%,99:1",
        "AKs:.125, 99@50",
        "25%(AKs), 99",
        "0.25(AKs) 99",
        "[25]AKs[/25], 99",
        "AK:0, AKs:0.25, 99",
    ],
)
def test_a_weight_counts_each_holding_by_its_share(text):
    suited, pair = share("AKs").fraction, share("99").fraction
    assert share(text).fraction == (4 * Fraction(1, 4) * suited + 6 * pair) / 7


def test_an_estimate_draws_holdings_by_their_weights():
    def three_way(text):
        return poker.equity([text, "random", "random"], deals=40_000, seed=1).hands[0]

    best, worst, mixed = map(three_way, ("AA", "72o", "AA, 72o:0.125"))
    assert mixed.equity == pytest.approx(0.8 * best.equity + 0.2 * worst.equity, abs=4 * mixed.se)


@pytest.mark.parametrize(
    ("text", "same"),
    [("Ax", "A2+"), ("Kxs", "K2s-KQs"), ("KQs+", "KQs, AKs"), ("AKs, KQs, QJs+", "QJs-AKs")],
)
def test_other_spellings(text, same):
    assert share(text).fraction == share(same).fraction


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("76s+", "Write 76s for that hand alone, or 76s-AKs for both"),
        ("QQ+, JTo+:0.5", "Write JTo:0.5 for that hand alone, or JTo-AKo:0.5 for both"),
        ("QQ@0.5", "Write QQ:0.5 or QQ@0.5%"),
        ("QQ:1.5", "from 0 to 1"),
        ("QQ:0.5, QQ", "two weights"),
    ],
)
def test_what_has_two_readings_is_refused(text, words):
    with pytest.raises(tw.InputError, match=words):
        share(text)


def test_omaha_takes_a_random_hand():
    even = poker.equity(["random", "random"], game="PLO", deals=20_000, seed=1).hands[0]
    assert even.equity == pytest.approx(0.5, abs=3 * even.se)
    # With the nut flush on an unpaired board that allows no straight flush, nothing beats it.
    nuts = poker.equity(["AhKh3c4d", "random"], board="Qh8h2hJs6c", game="plo")
    assert (nuts.exact, nuts.boards, nuts.hands[0].equity) == (True, 123_410, 1)
