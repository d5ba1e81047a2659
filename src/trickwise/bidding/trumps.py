"""Which suit a side has agreed, for the rules that ask about keycards."""

from collections.abc import Sequence

from trickwise.bidding.patterns import MAJORS, MINORS
from trickwise.cards.auction import Auction
from trickwise.cards.names import Side, Strain


def agreed_suit(auction: Auction, side: Side, lengths: Sequence[Sequence[int]]) -> Strain | None:
    """`lengths` has the least that each seat has shown in each suit.

    It is one with eight cards shown, or else one that both have bid, with a major first. Failing
    that it is the suit just bid, if that was shown and the opponents are silent.
    """
    ours = [(seat, bid.strain) for seat, bid in auction.bids if seat.side == side]
    theirs = {bid.strain for seat, bid in auction.bids if seat.side != side}
    if not ours:
        return None
    shown = {suit: sum(lengths[seat][suit] for seat in side.seats) for suit in MAJORS + MINORS}
    bid = [strain for _, strain in ours if strain in shown]
    fits = [suit for suit in (*bid[::-1], *shown) if suit is not None and shown[suit] > 7]
    both = [one for one in bid if len({seat for seat, strain in ours if strain == one}) == 2]
    found = fits or [
        one for one in both if one is not None and (one not in theirs or shown[one] > 3)
    ]
    last = ours[-1][1]
    if last == Strain.NOTRUMP:  # with only a minor, 4NT would now be natural
        found = [suit for suit in found if suit in MAJORS]
    elif not found and not theirs and last is not None and shown[last] > 3:
        return last
    return min(found, key=lambda suit: suit in MINORS, default=None)
