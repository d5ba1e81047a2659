"""The rules of an auction, and the ways in which players write one."""

import pytest

import trickwise as tw
from trickwise.bidding.notation import parse_auction
from trickwise.cards.auction import BIDS, DOUBLE, PASS, REDOUBLE, Auction
from trickwise.cards.names import Seat, Side, Strain


def auction(text):
    return parse_auction(text, Seat.NORTH)


@pytest.mark.parametrize(
    ("text", "calls"),
    [
        ("", ""),
        ("1S P 2C P 2H P 3NT AP", "1S P 2C P 2H P 3NT P P P"),
        ("1s pass 2c Pass 3n all pass", "1S P 2C P 3NT P P P"),
        ("1♠ dbl rdbl 2♥️ double", "1S X XX 2H X"),
        ("1 spade, no bid, 2 NT; p\n3 clubs?", "1S P 2NT P 3C"),
        ("AP", "P P P P"),
        ("1S-2C-2H-3NT", "1S P 2C P 2H P 3NT"),
        ("1S – 2C; 2H – 3NT", "1S P 2C P 2H P 3NT"),
        ("P-1S-2S", "P P 1S P 2S"),
        ("1NT-3NT-AP", "1NT P 3NT P P P"),
        ("1S-2S-P", "1S P 2S P P P"),
        ("1S-2S-4S-P-P-P", "1S P 2S P 4S P P P"),
        ("1S-(2H)-X", "1S 2H X"),
        ("1S (2H) X (P) 2S", "1S 2H X P 2S"),
        ("(1H)-1S-2S-(3H)", "1H 1S P 2S 3H"),
        ("(1H)-(2H)-X", "1H P 2H X"),
        ("1S-(X)-XX-(2C)-AP", "1S X XX 2C P P P"),
        # Silent opponents would have ended these, so the dashes are between all four players.
        ("1S-P-2S-P-4S", "1S P 2S P 4S"),
        ("P-P-1S-X", "P P 1S X"),
        ("1S P 2C (2H)", "1S P 2C 2H"),
    ],
)
def test_ways_of_writing(text, calls):
    assert str(auction(text)) == calls


@pytest.mark.parametrize(
    ("text", "reason", "at"),
    [
        ("1S P 1H", "South cannot bid 1♥: it is not higher than 1♠", "1H"),
        ("1S-2C-2C ", "North cannot bid 2♣", "2C "),
        ("X", "North cannot double: nobody has bid", "X"),
        ("1S P X", "South cannot double: the 1♠ is that side's own", "X"),
        ("1S XX", "East cannot redouble: there is no double", "XX"),
        ("1S X P XX", "West cannot redouble: the double is that side's own", "XX"),
        ("1S X P dbl", "1♠ is doubled already", "dbl"),
        ("1S X XX dbl", "1♠ is redoubled already", "dbl"),
        ("1S AP 2S", "the auction is over", "2S"),
        ("1S 8H", "'8H' is not a call", "8H"),
        ("1S-4SX", "'4SX' is not a call", "4SX"),
        ("1S-(2H", "never closed", "(2H"),
        ("1S-2H)", "never opened", ")"),
    ],
)
def test_a_fault_is_named_and_pointed_at(text, reason, at):
    with pytest.raises(tw.ParseError, match=reason) as caught:
        tw.read_auction(text)
    assert (text[caught.value.position :], caught.value.field) == (at, "calls")


@pytest.mark.parametrize(
    ("calls", "dealer", "contract"),
    [
        ("1S P 2C P 2H P 3NT AP", "north", "3NT-S"),
        ("1NT P 2H P 2S P 4S X AP", "east", "4SX-E"),
        ("1H 2H X 2S 4H X XX AP", "west", "4HXX-W"),
        ("1H 2H P 4H AP", "north", "4H-E"),
        ("1C X 2C AP", "south", "2C-S"),
        ("P P P P", "north", "Pass"),
        ("P P P", "north", None),
        ("1S P P", "north", None),
    ],
)
def test_the_contract(calls, dealer, contract):
    assert tw.read_auction(calls, dealer).contract == contract


def test_who_would_declare_each_strain():
    calls = auction("1H 1S 2C 2H 3H P")
    assert calls.declarer(Strain.HEARTS) == Seat.NORTH
    assert calls.declarer(Strain.HEARTS, Side.EW) == Seat.WEST
    assert calls.declarer(Strain.SPADES) == Seat.EAST
    # Nobody has named these, so they fall to whoever would be the next to.
    assert calls.declarer(Strain.NOTRUMP) == Seat.SOUTH
    assert calls.declarer(Strain.NOTRUMP, Side.EW) == Seat.WEST
    assert auction("P").declarer(Strain.CLUBS) == Seat.EAST


def test_a_bidding_box_is_told_the_turn_and_the_legal_calls():
    answer = tw.read_auction("7H X", "west").to_dict()
    assert (answer["turn"], answer["legal"]) == ("east", ["P", "XX", "7S", "7NT"])
    answer = tw.read_auction("7H AP").to_dict()
    assert (answer["turn"], answer["legal"]) == (None, [])


def test_there_are_as_many_auctions_as_the_published_formula_gives():
    def endings(calls):
        if calls.is_finished:
            return 1
        return sum(endings(calls.then(call)) for call in calls.legal_calls() if call in allowed)

    allowed = {PASS, DOUBLE, REDOUBLE, *BIDS[:2]}
    assert endings(Auction()) == (4 * 22**2 - 1) // 3  # with 35 bids, the exponent is 35
